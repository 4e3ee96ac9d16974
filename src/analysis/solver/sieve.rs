//! Finds the firm passes among many sets of values, dropping each set at its first failure.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::score::is_firm;
use super::space::{Point, moved};
use super::survey::{Draws, Survey};
use crate::analysis::GoalResult;
use crate::sim::{Cancelled, can_move};

pub struct Sieve<'a> {
    survey: Survey<'a>,
    tests: Vec<Test>,
}

/// Goals that share their runs or, with no goals, the rule checks.
struct Test {
    goals: Vec<usize>,
    draws: Draws,
    /// In runs, roughly.
    cost: f64,
    /// The axes that make no difference to it.
    blind_to: Vec<usize>,
    known: BTreeMap<Point, bool>,
    met: u32,
    dropped: u32,
}

impl<'a> Sieve<'a> {
    pub fn new(survey: Survey<'a>) -> Self {
        const COST_OF_THE_CHECKS: f64 = 15.0;
        let (judge, axes) = (survey.judge, &survey.space.axes);
        let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        survey
            .every_goal()
            .into_iter()
            .for_each(|goal| groups.entry(judge.trials_of_goal[goal]).or_default().push(goal));
        let test = |goals, draws, cost, blind_to| Test {
            goals,
            draws,
            cost,
            blind_to,
            known: BTreeMap::new(),
            met: 0,
            dropped: 0,
        };
        let mut tests = vec![test(Vec::new(), Draws::Own, COST_OF_THE_CHECKS, Vec::new())];
        for goals in groups.into_values() {
            let matters = |axis: usize| {
                goals.iter().map(|&goal| &judge.tuning.goals[goal]).any(|goal| {
                    std::iter::once(goal.player).chain(goal.against).any(|it| can_move(axes[axis].key, it, goal.metric))
                })
            };
            let blind_to = Vec::from_iter((0..axes.len()).filter(|&axis| !matters(axis)));
            if judge.is_random(goals[0]) {
                let on = |draws| test(goals.clone(), draws, survey.setup(draws).runs.into(), blind_to.clone());
                tests.extend([Draws::Own, Draws::Fresh].map(on));
            } else {
                tests.push(test(goals, Draws::Own, 1.0, blind_to));
            }
        }
        Self { survey, tests }
    }

    /// Keeps those that pass firmly, in their order.
    pub fn sift(&mut self, mut points: Vec<Point>) -> Result<Vec<Point>, Cancelled> {
        // What has dropped most for its cost goes first. The order changes only the time taken.
        let promise = |test: &Test| f64::from(test.dropped + 1) / f64::from(test.met + 2) / test.cost;
        self.tests.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
        for test in &mut self.tests {
            test.sift(&self.survey, &mut points)?;
        }
        Ok(points)
    }
}

impl Test {
    fn sift(&mut self, survey: &Survey, points: &mut Vec<Point>) -> Result<(), Cancelled> {
        let Survey { judge, space, progress } = *survey;
        let alike = |point: &Point| self.blind_to.iter().fold(*point, |it, &axis| moved(it, axis, space.origin[axis]));
        let unknown: BTreeSet<Point> =
            points.iter().map(alike).filter(|point| !self.known.contains_key(point)).collect();
        if self.goals.is_empty() {
            let passes =
                |&it: &Point| progress.advance(1).map(|()| (it, judge.failing(space.values(it), &[]).is_empty()));
            self.known.extend(unknown.par_iter().map(passes).collect::<Result<Vec<_>, _>>()?);
        } else {
            let passes = if self.draws == Draws::Fresh { is_firm } else { GoalResult::passed };
            let results = survey.results(&unknown, &self.goals, self.draws)?;
            self.known.extend(results.into_iter().map(|(point, goals)| (point, goals.iter().all(passes))));
        }
        let met = points.len() as u32;
        points.retain(|point| self.known[&alike(point)]);
        self.met += met;
        self.dropped += met - points.len() as u32;
        Ok(())
    }
}
