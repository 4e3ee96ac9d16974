//! Goals judged on many steps of one value at once.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::judge::Trial;
use super::{GoalResult, Judge, Slider};
use crate::model::{Metric, Param, Player};
use crate::sim::{Cancelled, Column, Estimate, Line, Progress, Setup, Stats};

/// A trial's number, and one of its figures.
type Need = (usize, Metric);

impl Judge<'_> {
    /// By step, the results of the goals at these indices: exactly those that [`Self::goals`] gives there.
    pub(super) fn along(
        &self,
        setup: &Setup,
        slider: &Slider,
        goals: &[usize],
        progress: &Progress,
    ) -> Result<Vec<Vec<GoalResult>>, Cancelled> {
        let count = slider.steps.len();
        if count == 0 {
            return Ok(Vec::new());
        }
        let (searched, shared): (Vec<_>, Vec<_>) =
            self.needs(goals).into_iter().partition(|needs| self.goes_step_by_step(self.trials[needs[0].0]));
        let lines = shared.par_iter().map(|needs| self.measure_line(setup, slider, needs, progress));
        let lines = lines.collect::<Result<Vec<_>, _>>()?;
        let mut by_trial: Vec<[&[Estimate]; Metric::ALL.len()]> = vec![Default::default(); self.trials.len()];
        for (needs, figures) in shared.iter().zip(&lines) {
            for (&(trial, metric), figures) in needs.iter().zip(figures.chunks(count)) {
                by_trial[trial][metric as usize] = figures;
            }
        }
        let mut step_by_step: BTreeMap<usize, Vec<Stats>> = BTreeMap::new();
        for trial in searched.iter().map(|needs| needs[0].0) {
            let at = |&step: &f64| Setup { values: setup.values.with(slider.key, step), ..*setup };
            let stats = slider.steps.par_iter().map(|step| self.measure(self.trials[trial], &at(step), progress));
            step_by_step.insert(trial, stats.collect::<Result<_, _>>()?);
        }
        let result = |step: usize, goal| {
            let stats = |trial| step_by_step.get(&trial).map(|stats| &stats[step]);
            let figure =
                |trial, metric| stats(trial).map_or_else(|| by_trial[trial][metric as usize][step], |it| it[metric]);
            let is_unproven = self.trials_of(goal).filter_map(stats).any(|it| it.is_unproven);
            GoalResult { is_unproven, ..self.result(goal, figure) }
        };
        Ok((0..count).map(|step| goals.iter().map(|&goal| result(step, goal)).collect()).collect())
    }

    /// Roughly how many steps of this value are judged for the price of one.
    pub(super) fn thrift(key: Param) -> usize {
        match key {
            Param::ParryWindow => 1,
            Param::LowerTime => 2,
            Param::GuardReduction | Param::BreakReduction => 20,
            _ => 10,
        }
    }

    /// In groups that are measured together.
    fn needs(&self, goals: &[usize]) -> Vec<Vec<Need>> {
        let mut groups: BTreeMap<(usize, usize), Vec<Need>> = BTreeMap::new();
        for &index in goals {
            let goal = &self.tuning.goals[index];
            for trial in self.trials_of(index) {
                let fight = self.trials[trial].fight;
                let group = groups.entry((fight, trial)).or_default();
                for metric in std::iter::once(goal.metric).chain(goal.metric.occurrence()) {
                    if !group.contains(&(trial, metric)) {
                        group.push((trial, metric));
                    }
                }
            }
        }
        groups.into_values().collect()
    }

    /// Every step of the first need, then of the second, and so on.
    fn measure_line(
        &self,
        setup: &Setup,
        slider: &Slider,
        needs: &[Need],
        progress: &Progress,
    ) -> Result<Vec<Estimate>, Cancelled> {
        let first = self.trials[needs[0].0];
        let column = |&(trial, metric): &Need| {
            let Trial { player, less, habit, .. } = self.trials[trial];
            Column { player, less, habit, metric }
        };
        let columns = Vec::from_iter(needs.iter().map(column));
        let trials = BTreeSet::from_iter(needs.iter().map(|need| need.0)).len();
        let line = Line::new(self.orders(first.fight), setup, (slider.key, &slider.steps), &columns, progress)?;
        line.measure(trials as u64, progress)
    }

    /// Perfect play searches anew for every set of values, and an encounter's attacks are not known beforehand.
    fn goes_step_by_step(&self, trial: Trial) -> bool {
        trial.player == Player::Perfect
            || trial.less == Some(Player::Perfect)
            || self.orders(trial.fight).is_encounter()
    }
}
