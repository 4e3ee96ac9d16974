//! Turns real time into ticks, whatever the display's rate.

use crate::sim::{HitOutcome, Trace};

/// Hit-stop for the lightest and the heaviest hits, in seconds.
const SHORTEST_STOP: f64 = 0.035;
const LONGEST_STOP: f64 = 0.09;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    /// How many ticks have been run.
    ticks_run: u32,
    /// The part of the next tick that has passed.
    fraction: f64,
    /// Seconds of hit-stop left, in which no tick runs.
    frozen: f64,
}

impl Clock {
    /// With `tick` just run.
    pub fn at(tick: u32) -> Self {
        Self { ticks_run: tick + 1, ..Self::default() }
    }

    /// The last tick that was run.
    pub fn tick(&self) -> u32 {
        self.ticks_run.saturating_sub(1)
    }

    pub fn next_tick(&self) -> u32 {
        self.ticks_run
    }

    pub fn has_run(&self, tick: u32) -> bool {
        self.ticks_run > tick
    }

    /// The moment on show, moving smoothly between ticks.
    pub fn seconds(&self, rate: u32) -> f64 {
        (f64::from(self.ticks_run) - 1.0 + self.fraction).max(0.0) / f64::from(rate)
    }

    /// The hit-stop left, as a share of the longest.
    pub fn shock(&self) -> f64 {
        self.frozen / LONGEST_STOP
    }

    /// Calls `run` for each tick that falls due, up to `last_tick`. It returns the hit-stop that its tick causes.
    pub(in crate::editor) fn advance(
        &mut self,
        mut seconds: f64,
        rate: u32,
        last_tick: u32,
        mut run: impl FnMut(u32) -> f64,
    ) {
        let rate = f64::from(rate);
        while !self.has_run(last_tick) {
            let thawed = seconds.min(self.frozen);
            self.frozen -= thawed;
            seconds -= thawed;
            let to_next_tick = (1.0 - self.fraction) / rate;
            // The slack keeps a 32-bit frame time that equals a tick from falling just short of one.
            if self.frozen > 0.0 || seconds + 1e-7 < to_next_tick {
                self.fraction += seconds * rate;
                return;
            }
            seconds = (seconds - to_next_tick).max(0.0);
            self.fraction = 0.0;
            self.frozen = run(self.ticks_run);
            self.ticks_run += 1;
        }
        self.frozen = 0.0;
    }
}

/// The pause for the heaviest hit of `tick`.
pub(super) fn hit_stop(trace: &Trace, tick: u32, typical_hit: Option<f64>) -> f64 {
    let landed = trace
        .hits_in(tick..tick + 1)
        .iter()
        .filter(|hit| !matches!(hit.outcome, HitOutcome::Cancelled | HitOutcome::Ignored));
    stop_for(landed.map(|hit| hit.strike.damage).reduce(f64::max), typical_hit)
}

/// Twice the typical hit gives the longest pause. There is none without a typical hit.
pub(in crate::editor) fn stop_for(damage: Option<f64>, typical_hit: Option<f64>) -> f64 {
    match (damage, typical_hit) {
        (Some(damage), Some(typical)) => {
            SHORTEST_STOP + (LONGEST_STOP - SHORTEST_STOP) * (damage / (2.0 * typical)).clamp(0.0, 1.0)
        }
        _ => 0.0,
    }
}
