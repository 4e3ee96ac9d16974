//! Goals on scripts, judged on every step of one of the guard's values at once.

use super::Column as Results;
use crate::analysis::judge::{Trial, awaited};
use crate::analysis::{Judge, Slider};
use crate::model::{Address, Param, Player};
use crate::sim::{Cancelled, Column, Line, Progress};

impl Judge<'_> {
    /// The value along which a trial's runs can be taken whole. That rests on attacks that are known beforehand, and
    /// on presses that need no search.
    pub(super) fn shortcut(&self, trial: usize, slider: &Slider) -> Option<Param> {
        let Address::Value(key) = slider.key else { return None };
        let is_known = !self.is_encounter(trial) && !self.trials[trial].has(Player::Perfect);
        (is_known && !Param::SETTINGS.contains(&key)).then_some(key)
    }

    /// Exactly the results that [`Self::goals`] gives on each step.
    pub(super) fn along(
        &self,
        trial: usize,
        (key, steps): (Param, &[f64]),
        progress: &Progress,
    ) -> Result<Results, Cancelled> {
        let (Trial { fight, player, less, habit, .. }, goals) = (self.trials[trial], &self.goals_of[trial]);
        let mut metrics = Vec::new();
        for goal in goals.iter().map(|&goal| &self.tuning.goals[goal]) {
            for metric in std::iter::once(goal.metric).chain(awaited(goal)) {
                metrics.extend((!metrics.contains(&metric)).then_some(metric));
            }
        }
        let columns = Vec::from_iter(metrics.iter().map(|&metric| Column { player, less, habit, metric }));
        let line = Line::new(self.schedule(fight), &self.setup, (key, steps), &columns, progress)?;
        let (figures, runs) = (line.measure(progress)?, self.runs(trial, &self.setup));
        let column = |metric| metrics.iter().position(|&it| it == metric).expect("every metric needed is measured");
        let result = |step, goal| self.result(goal, runs, |metric| figures[column(metric) * steps.len() + step]);
        Ok((0..steps.len()).map(|step| goals.iter().map(|&goal| result(step, goal)).collect()).collect())
    }
}
