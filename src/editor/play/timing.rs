//! How early or late a person presses.

use guardsmith_runtime::TOLERANCE;

use super::Take;
use crate::model::{MeasuredTiming, PlayerSettings};
use crate::sim::{HitOutcome, HitRecord, Trace, parry_aim};

/// Fewer attempts than this say too little about a person's spread.
pub const ENOUGH_ATTEMPTS: usize = 20;
/// A press further than this from an attack's aim was not meant for it, in seconds.
const FARTHEST_ATTEMPT: f64 = 0.4;

/// A press that was meant for an attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    /// Seconds after the middle of the ticks that parry.
    pub error: f64,
    /// Ticks outside those that parry: negative is early, and 0 is in time.
    pub missed_by: i64,
}

impl Attempt {
    /// The press nearest to the aim for `hit`, unless it is nearer still to the aim for another.
    pub fn at(trace: &Trace, hit: &HitRecord) -> Option<Self> {
        let aimed_at = |hit: &HitRecord| hit.strike.parryable() && hit.outcome != HitOutcome::Cancelled;
        let error = |press: u32, hit: &HitRecord| f64::from(press) - parry_aim(hit.strike.tick, trace.window_ticks);
        let after = trace.holds.partition_point(|hold| error(hold.start, hit) < 0.0);
        let presses =
            trace.holds[after.saturating_sub(1)..trace.holds.len().min(after + 1)].iter().map(|hold| hold.start);
        let reach = FARTHEST_ATTEMPT * f64::from(trace.rate);
        let span = 2 * reach as u32 + 1;
        let rivals = trace.hits_in(hit.strike.tick.saturating_sub(span)..hit.strike.tick + span);
        let meant = |&press: &u32| {
            let miss = error(press, hit).abs();
            miss <= reach && !rivals.iter().any(|rival| aimed_at(rival) && error(press, rival).abs() < miss)
        };
        let press =
            presses.filter(meant).min_by(|&one, &other| error(one, hit).abs().total_cmp(&error(other, hit).abs()))?;
        let ahead = i64::from(hit.strike.tick) - i64::from(press);
        let missed_by = if ahead < 1 { 1 - ahead } else { (i64::from(trace.window_ticks) - ahead).min(0) };
        (aimed_at(hit) && trace.window_ticks > 0)
            .then(|| Self { error: error(press, hit) / f64::from(trace.rate), missed_by })
    }

    pub fn words(self) -> String {
        match self.missed_by {
            0 => "in time".into(),
            ..0 => format!("{} f early", -self.missed_by),
            _ => format!("{} f late", self.missed_by),
        }
    }
}

/// The errors of every attempt since the editor started, in seconds.
#[derive(Clone, Debug, Default)]
pub struct TimingLog {
    pub errors: Vec<f64>,
}

impl TimingLog {
    /// Attacks too fast to react to are left out, as they are for simulated players.
    pub fn add_played(&mut self, trace: &Trace, end_tick: u32, players: &PlayerSettings) {
        let landed = trace.hits_in(0..end_tick).iter();
        let readable = landed.filter(|hit| hit.strike.startup + TOLERANCE >= players.reaction_time);
        self.errors.extend(readable.filter_map(|hit| Attempt::at(trace, hit)).map(|attempt| attempt.error));
    }

    pub(super) fn add(&mut self, take: &mut Take) {
        if !std::mem::replace(&mut take.logged, true) {
            self.add_played(&take.trace, take.clock.next_tick(), &take.setup.players);
        }
    }

    /// The mean and standard deviation to the millisecond, once there are enough attempts.
    pub fn measured(&self) -> Option<MeasuredTiming> {
        let count = self.errors.len() as f64;
        let bias = self.errors.iter().sum::<f64>() / count;
        let spread = (self.errors.iter().map(|error| (error - bias).powi(2)).sum::<f64>() / (count - 1.0)).sqrt();
        let [bias, spread] = [bias, spread].map(|seconds| (seconds * 1e3).round() / 1e3 + 0.0);
        (self.errors.len() >= ENOUGH_ATTEMPTS).then_some(MeasuredTiming {
            bias,
            spread,
            lapse: None,
            attempts: count as u32,
        })
    }
}
