//! Judges points of the solver's grid, as closely as each step of the search needs, and remembers what it saw.

use std::collections::BTreeMap;
use std::sync::Arc;

use guardsmith_runtime::TOLERANCE;
use rayon::prelude::*;

use super::space::{Point, Space};
use crate::analysis::judge::{Effort, Reading, Tactics, failing, stray};
use crate::analysis::{Criterion, GoalResult, Judge};
use crate::model::{Goal, Tuning};
use crate::sim::{Cancelled, Progress, Setup};

/// Fresh draws use up to this many times the tuning's runs, so that their mean is nearer the truth.
const FRESH_RUNS: u32 = 4;
/// A goal this many of the tuning's standard errors inside its bounds should pass with nearly any seed.
const SAFE_ERRORS: f64 = 2.5;
const QUICK_RUNS: u32 = 48;

/// A goal or a check of one view.
pub type Need = (usize, Criterion);

/// From the least telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The first few of the tuning's draws.
    Quick,
    /// The tuning's draws, until each verdict is clear.
    Own,
    /// The same, until each is that of `check`.
    Certain,
    /// Other draws, until it is clear whether each goal has room to spare.
    Fresh,
}

/// How one view fares at one point.
#[derive(Clone, Default)]
pub struct Look {
    pub goals: Vec<GoalResult>,
    /// By goal.
    pub runs: Vec<u32>,
    pub rules: Vec<u8>,
    /// By trial.
    tactics: Vec<Tactics>,
}

impl Look {
    pub fn failing(&self) -> Vec<Criterion> {
        failing(&self.goals, self.rules.iter().copied())
    }
}

/// A combination that must pass.
pub struct View {
    pub variants: Vec<String>,
    /// At the origin.
    pub tuning: Tuning,
}

impl View {
    /// The margin that a goal needs to pass with other seeds too, or as much of it as its bounds leave room for.
    pub fn safety(&self, goal: usize, result: &GoalResult) -> f64 {
        let Goal { min, max, .. } = self.tuning.goals[goal];
        let room = max.zip(min).map_or(f64::INFINITY, |(max, min)| 0.4 * (max - min));
        (SAFE_ERRORS * result.value.spread / f64::from(self.tuning.runs).sqrt()).min(room)
    }

    /// What it weighs to be short of that margin by so much. Goals in different units weigh alike.
    pub fn miss(&self, goal: usize, short: f64) -> f64 {
        let scale = stray(&self.tuning, &self.tuning.goals[goal]).min(f64::MAX / 8.0);
        if short > TOLERANCE { 0.02 + libm::log1p((4.0 * short / scale).min(1e12)) } else { 0.0 }
    }
}

pub struct Bench<'a> {
    pub space: &'a Space<'a>,
    pub progress: &'a Progress,
    pub views: Vec<View>,
    /// Whether nothing is left to chance, so that every depth is the same.
    pub is_exact: bool,
    /// `None` for a point that is not valid.
    pub seen: BTreeMap<(Point, usize, Depth), Option<Arc<Look>>>,
}

impl<'a> Bench<'a> {
    pub fn new(space: &'a Space<'a>, progress: &'a Progress) -> Self {
        let others = if space.task.combination.is_none() { space.document.combinations() } else { Vec::new() };
        let view = |variants: Vec<String>| View { tuning: space.document.with_variants(&variants), variants };
        let views = Vec::from_iter(std::iter::once(space.task.home().to_vec()).chain(others).map(view));
        let is_exact = views.iter().all(|View { tuning, .. }| {
            let judge = Judge::new(tuning, Setup::new(tuning, None));
            (0..judge.trials.len()).all(|trial| !judge.is_random(trial))
        });
        Self { space, progress, views, is_exact, seen: BTreeMap::new() }
    }

    fn key(&self, point: &Point, view: usize, depth: Depth) -> (Point, usize, Depth) {
        (point.clone(), view, if self.is_exact { Depth::Certain } else { depth })
    }

    /// Looks at whichever of these it has not yet.
    pub fn try_all(&mut self, points: &[Point], views: &[usize], depth: Depth) -> Result<(), Cancelled> {
        let keys = points.iter().flat_map(|point| views.iter().map(|&view| self.key(point, view, depth)));
        let new = Vec::from_iter(keys.filter(|key| !self.seen.contains_key(key)));
        let looks = new.into_par_iter().with_max_len(1).map(|key| Ok((self.measure(&key.0, key.1, key.2)?, key)));
        let looks = looks.collect::<Result<Vec<_>, _>>()?;
        self.seen.extend(looks.into_iter().map(|(look, key)| (key, look.map(Arc::new))));
        Ok(())
    }

    pub fn look(&mut self, point: &Point, view: usize, depth: Depth) -> Result<Option<Arc<Look>>, Cancelled> {
        self.try_all(std::slice::from_ref(point), &[view], depth)?;
        Ok(self.seen[&self.key(point, view, depth)].clone())
    }

    /// The most telling look that has been taken.
    pub fn closest_look(&self, point: &Point, view: usize) -> Option<&Arc<Look>> {
        let depths = (point.clone(), view, Depth::Quick)..=(point.clone(), view, Depth::Fresh);
        self.seen.range(depths).next_back()?.1.as_ref()
    }

    fn measure(&self, point: &Point, view: usize, depth: Depth) -> Result<Option<Look>, Cancelled> {
        let Some(tuning) = self.view_at(point, view) else { return Ok(None) };
        let judge = Judge::new(&tuning, Setup::new(&tuning, None));
        let own = judge.setup;
        let setup =
            if depth == Depth::Fresh { Setup { seed: !own.seed, runs: own.runs * FRESH_RUNS, ..own } } else { own };
        let is_enough = |trial: usize, reading: &Reading| match depth {
            Depth::Quick => reading.played >= QUICK_RUNS || reading.meets(Effort::Clear),
            Depth::Own => reading.meets(Effort::Clear),
            Depth::Certain => reading.meets(Effort::Certain),
            Depth::Fresh => {
                let spare = |(&goal, it): (&usize, &GoalResult)| {
                    (it.margin - self.views[view].safety(goal, it)) / it.value.error.max(f64::MIN_POSITIVE)
                };
                let least = judge.goals_of[trial].iter().zip(&reading.results).map(spare).fold(f64::MAX, f64::min);
                // Among hundreds of points, some look safe by the luck of their first few runs.
                let enough_spare = if reading.played >= own.runs { 2.0 } else { 6.0 };
                least > enough_spare && reading.meets(Effort::Clear) || least < -2.0 && reading.played >= QUICK_RUNS
            }
        };
        let earlier = self.closest_look(point, view);
        let tactics = |trial: usize| earlier.map(|it| it.tactics[trial].clone()).unwrap_or_default();
        self.read(&judge, &setup, tactics, is_enough).map(Some)
    }

    /// A few runs, which only show the way. Every glance from one `centre` plays the same ones, so that their noise
    /// cancels. The players keep the centre's tactics unless `settles`.
    pub fn glance(
        &self,
        (point, view): (&Point, usize),
        centre: &Look,
        runs: u32,
        settles: bool,
    ) -> Result<Option<Look>, Cancelled> {
        /// Attempts are given as many fights as if each run took this many, so that an expert's few are well measured.
        const USUAL_ATTEMPTS: f64 = 8.0;
        const LONG_STRUGGLE: f64 = 20.0;
        let Some(tuning) = self.view_at(point, view) else { return Ok(None) };
        let judge = Judge::new(&tuning, Setup::new(&tuning, None));
        let tactics =
            |trial: usize| if settles { Tactics::default() } else { centre.tactics[trial].carried_to(&judge) };
        // A fight that is far too hard takes longest to play, and has least to tell.
        let is_far = |it: &GoalResult| it.value.mean > LONG_STRUGGLE && it.margin < -4.0 * it.value.error;
        let is_enough = |trial: usize, reading: &Reading| {
            if !judge.trials[trial].counts_attempts {
                return reading.played >= runs;
            }
            let attempts = centre.goals[judge.goals_of[trial][0]].value.mean.abs().max(1.0);
            f64::from(reading.played) * attempts >= f64::from(runs) * USUAL_ATTEMPTS
                || reading.results.iter().all(is_far)
        };
        let look = self.read(&judge, &judge.setup, tactics, is_enough)?;
        Ok(Some(Look { tactics: Vec::new(), ..look }))
    }

    fn view_at(&self, point: &Point, view: usize) -> Option<Tuning> {
        Some(self.space.document_at(point)?.with_variants(&self.views[view].variants))
    }

    fn read(
        &self,
        judge: &Judge,
        setup: &Setup,
        tactics: impl Fn(usize) -> Tactics + Sync,
        is_enough: impl Fn(usize, &Reading) -> bool + Sync,
    ) -> Result<Look, Cancelled> {
        self.progress.advance(0)?;
        let read = |trial| {
            let (mut reading, mut tactics) = (Reading::default(), tactics(trial));
            judge.read((trial, setup), (&mut reading, &mut tactics), |it| is_enough(trial, it), self.progress)?;
            Ok((reading, tactics))
        };
        let (readings, tactics): (Vec<Reading>, _) =
            (0..judge.trials.len()).into_par_iter().with_max_len(1).map(read).collect::<Result<(_, _), _>>()?;
        let of_goal = |(goal, &trial): (usize, &usize)| {
            let place = judge.goals_of[trial].partition_point(|&other| other < goal);
            (readings[trial].results[place], readings[trial].played)
        };
        let (goals, runs) = judge.trial_of.iter().enumerate().map(of_goal).unzip();
        Ok(Look { goals, runs, rules: judge.failing_rules(setup), tactics })
    }
}
