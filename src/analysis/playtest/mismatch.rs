//! Hits whose logged outcome is not what the rules give for the logged presses.

use serde::{Deserialize, Serialize};

use super::replay::Replayer;
use crate::format::table::log::{Attempt, Outcome};
use crate::model::Param;
use crate::sim::{Cancelled, Progress, Setup, Trace};
use crate::units::ticks;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mismatch {
    /// Indices into the log's attempts, and that attempt's hits.
    pub attempt: usize,
    pub hit: usize,
    pub tester: String,
    /// Seconds on the log's clock.
    pub time: f64,
    pub name: String,
    pub game: Outcome,
    pub rules: Outcome,
}

/// A change under which the game and the rules would agree on every hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// The game's guard acts a tick ahead of the logged presses.
    Early,
    Late,
    /// The game's parry window has this many of the tuning's ticks.
    Window(u32),
}

impl Replayer<'_> {
    /// The rate at which the game stepped its guard.
    pub fn rate(&self) -> u32 {
        self.log.rate.unwrap_or(self.tuning.tick_rate)
    }

    /// `trace` is the attempt's replay.
    pub fn mismatches(&self, index: usize, trace: &Trace) -> Vec<Mismatch> {
        let (attempt, hero) = (&self.log.attempts[index], &self.tuning.hero);
        // A log does not tell of blows and heals. If they cost meter, it cannot say when a guard should have broken.
        let costs = [hero.light.map(|it| it.cost), hero.heavy.map(|it| it.cost), hero.heal.map(|it| it.cost)];
        let is_meter_unknown = costs.into_iter().flatten().any(|cost| cost > 0.0);
        let (mut found, mut unsure_until) = (Vec::new(), f64::MIN);
        for (place, (hit, record)) in attempt.hits.iter().zip(&trace.hits).enumerate() {
            let Some((game, rules)) = hit.outcome.zip(Outcome::named(record.outcome.name())) else { continue };
            let is_about_meter =
                matches!((game, rules), (Outcome::Blocked, Outcome::Broke) | (Outcome::Broke, Outcome::Blocked));
            if is_meter_unknown && is_about_meter {
                let values = &self.tuning.values;
                unsure_until = hit.time + values.break_time + values.lower_time + values.parry_window;
            } else if game != rules && hit.time > unsure_until {
                let (tester, name) =
                    (self.log.testers[attempt.tester].clone(), self.log.moves[hit.played].name.clone());
                found.push(Mismatch { attempt: index, hit: place, tester, time: hit.time, name, game, rules });
            }
        }
        found
    }

    pub fn replay(&self, attempt: &Attempt, setup: &Setup, delay: i32) -> Trace {
        self.stage(attempt, self.rate(), delay).immortal().play(setup)
    }

    /// Tries each cause on these attempts. `window` is the one that fits the game's outcomes best.
    pub fn causes(
        &self,
        attempts: &[usize],
        setup: &Setup,
        window: u32,
        progress: &Progress,
    ) -> Result<Vec<Cause>, Cancelled> {
        let seconds = ticks::to_seconds(window, self.tuning.tick_rate);
        let other = Setup { values: setup.values.with(Param::ParryWindow, seconds), ..*setup };
        let mut causes = Vec::new();
        for (cause, setup, delay) in
            [(Cause::Early, setup, -1), (Cause::Late, setup, 1), (Cause::Window(window), &other, 0)]
        {
            let agrees = |&index: &usize| {
                let trace = || self.replay(&self.log.attempts[index], setup, delay);
                progress.advance(0).is_ok() && self.mismatches(index, &trace()).is_empty()
            };
            causes.extend(attempts.iter().all(agrees).then_some(cause));
        }
        progress.advance(0).map(|()| causes)
    }
}
