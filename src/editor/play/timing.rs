//! How early or late a person presses.

use super::Take;
use crate::analysis::playtest::{ENOUGH_PRESSES, FARTHEST_ATTEMPT, Fit};
use crate::model::{MeasuredTiming, PlayerSettings, Skill};
use crate::sim::{HitOutcome, HitRecord, Trace, parry_aim};

fn aim(trace: &Trace, hit: &HitRecord) -> f64 {
    parry_aim(hit.strike.tick, trace.window_ticks) - f64::from(trace.raise_ticks)
}

/// Seconds from the middle of the ticks that parry `hit` to the nearest press, unless that is nearer still to another's.
fn attempt(trace: &Trace, hit: &HitRecord) -> Option<f64> {
    let aimed_at = |hit: &HitRecord| hit.strike.parryable() && hit.outcome != HitOutcome::Cancelled;
    let error = |press: u32, hit: &HitRecord| f64::from(press) - aim(trace, hit);
    let after = trace.holds.partition_point(|hold| error(hold.start, hit) < 0.0);
    let presses = trace.holds[after.saturating_sub(1)..trace.holds.len().min(after + 1)].iter().map(|hold| hold.start);
    let reach = FARTHEST_ATTEMPT * f64::from(trace.rate);
    let span = 2 * reach as u32 + 1;
    let rivals = trace.hits_in(hit.strike.tick.saturating_sub(span)..hit.strike.tick + span);
    let meant = |&press: &u32| {
        let miss = error(press, hit).abs();
        miss <= reach && !rivals.iter().any(|rival| aimed_at(rival) && error(press, rival).abs() < miss)
    };
    let nearest =
        presses.filter(meant).map(|press| error(press, hit)).min_by(|one, other| one.abs().total_cmp(&other.abs()))?;
    (aimed_at(hit) && trace.window_ticks > 0).then(|| nearest / f64::from(trace.rate))
}

/// The errors of every attempt since the editor started, in seconds.
#[derive(Clone, Debug, Default)]
pub struct TimingLog {
    pub errors: Vec<f64>,
}

impl TimingLog {
    /// Leaves out the hits on which a press is late for want of warning, or is a guess at a held pose. The simulation
    /// adds both of those itself, and would count them twice.
    pub fn add_played(&mut self, trace: &Trace, end_tick: u32, players: &PlayerSettings) {
        let needed = players.reaction_time.unwrap_or(Skill::AVERAGE.reaction) + players.lag;
        let warning = |hit: &HitRecord| (aim(trace, hit) - hit.strike.cue as f64) / f64::from(trace.rate);
        let readable = trace.hits_in(0..end_tick).iter().filter(|hit| hit.strike.blind == 0 && warning(hit) >= needed);
        self.errors.extend(readable.filter_map(|hit| attempt(trace, hit)));
    }

    pub(super) fn add(&mut self, take: &mut Take) {
        if !std::mem::replace(&mut take.logged, true) {
            self.add_played(&take.trace, take.clock.next_tick(), &take.setup.players);
        }
    }

    /// The same fit as a playtest's, once there are enough attempts.
    pub fn fit(&self) -> Option<Fit> {
        Fit::of(&self.errors).filter(|fit| fit.attempts >= ENOUGH_PRESSES)
    }

    pub fn measured(&self) -> Option<MeasuredTiming> {
        Some(self.fit()?.timing(None))
    }
}
