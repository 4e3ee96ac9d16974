//! Judges points of the solver's grid, as closely as each step of the search needs, and remembers what it saw.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::space::{Point, Space};
use crate::analysis::judge::{Effort, Reading, Tactics};
use crate::analysis::{Criterion, GoalResult, Judge};
use crate::model::{Goal, Tuning};
use crate::sim::{Cancelled, Progress, Setup};

/// Fresh draws use up to this many times the tuning's runs, so that their mean is nearer the truth.
const FRESH_RUNS: u32 = 4;
/// A goal this many of the tuning's standard errors inside its bounds should pass with nearly any seed.
const SAFE_ERRORS: f64 = 2.5;

/// A goal or a check of one view.
pub type Need = (usize, Criterion);
/// A view, and one of its trials.
pub type Test = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// The tuning's draws, until each verdict is clear.
    Own,
    /// The same, until each is that of `check`.
    Certain,
    /// About this many runs on other draws.
    Rough(u32),
    /// Those other draws, until it is clear whether each goal has room to spare.
    Fresh,
}

/// How one view fares at one point.
#[derive(Clone, Default)]
pub struct Look {
    /// By goal, of those that were read: a number of runs and their result.
    pub goals: BTreeMap<usize, (u32, GoalResult)>,
    pub rules: Vec<u8>,
}

impl Look {
    pub fn failing(&self) -> impl Iterator<Item = Criterion> {
        let goals = self.goals.iter().filter(|(_, (_, result))| !result.passed()).map(|it| Criterion::Goal(*it.0));
        goals.chain(self.rules.iter().copied().map(Criterion::Rule))
    }
}

/// A combination that must pass.
pub struct View {
    pub variants: Vec<String>,
    /// At the origin.
    pub tuning: Tuning,
    /// By trial.
    pub goals_of: Vec<Vec<usize>>,
    pub is_random: Vec<bool>,
}

impl View {
    fn new(document: &Tuning, variants: Vec<String>) -> Self {
        let tuning = document.with_variants(&variants);
        let judge = Judge::new(&tuning, Setup::new(&tuning, None));
        let is_random = (0..judge.trials.len()).map(|trial| judge.is_random(trial)).collect();
        Self { variants, goals_of: judge.goals_of, is_random, tuning }
    }

    /// The margin that a goal needs to pass with other seeds too, or as much of it as its bounds leave room for.
    pub fn safety(&self, goal: usize, result: &GoalResult) -> f64 {
        let Goal { min, max, .. } = self.tuning.goals[goal];
        let room = max.zip(min).map_or(f64::INFINITY, |(max, min)| 0.4 * (max - min));
        (SAFE_ERRORS * result.value.spread / f64::from(self.tuning.runs).sqrt()).min(room)
    }

    fn has_read_enough(&self, trial: usize, reading: &Reading, depth: Depth) -> bool {
        /// A run that counts attempts takes several fights, and a hopeless one has little to tell.
        const MOST_FIGHTS_A_RUN: u32 = 8;
        match depth {
            Depth::Own => reading.meets(Effort::Clear),
            Depth::Certain => reading.meets(Effort::Certain),
            Depth::Rough(runs) => reading.played >= runs || reading.fights >= runs * MOST_FIGHTS_A_RUN,
            Depth::Fresh => {
                let spare = |(&goal, it): (&usize, &GoalResult)| {
                    (it.margin - self.safety(goal, it)) / it.value.error.max(f64::MIN_POSITIVE)
                };
                let least = self.goals_of[trial].iter().zip(&reading.results).map(spare).fold(f64::MAX, f64::min);
                // Among hundreds of points, some look safe by the luck of their first few runs.
                let enough_spare = if reading.played >= self.tuning.runs { 2.5 } else { 6.0 };
                least > enough_spare && reading.meets(Effort::Clear) || least < -2.5 && reading.played >= 48
            }
        }
    }
}

/// All that has been read of one view at one point. Each pair is for the tuning's own draws and for fresh ones.
#[derive(Default)]
struct Sight {
    looks: [Look; 2],
    /// By trial, what it takes to read further where chance has a part.
    open: BTreeMap<usize, (Tactics, [Reading; 2])>,
}

pub struct Bench<'a> {
    pub space: &'a Space<'a>,
    pub progress: &'a Progress,
    pub views: Vec<View>,
    /// Whether nothing is left to chance, so that every depth is the same.
    pub is_exact: bool,
    /// `None` for a point that is not valid.
    seen: BTreeMap<(Point, usize), Option<Sight>>,
}

impl Depth {
    fn side(self) -> usize {
        matches!(self, Self::Rough(_) | Self::Fresh).into()
    }
}

impl<'a> Bench<'a> {
    pub fn new(space: &'a Space<'a>, progress: &'a Progress) -> Self {
        let others = if space.task.combination.is_none() { space.document.combinations() } else { Vec::new() };
        let combinations = std::iter::once(space.task.home().to_vec()).chain(others);
        let views = Vec::from_iter(combinations.map(|variants| View::new(space.document, variants)));
        let is_exact = views.iter().all(|view| !view.is_random.contains(&true));
        Self { space, progress, views, is_exact, seen: BTreeMap::new() }
    }

    pub fn tests_of(&self, views: &[usize]) -> Vec<Test> {
        views.iter().flat_map(|&view| (0..self.views[view].goals_of.len()).map(move |trial| (view, trial))).collect()
    }

    /// Checks the rules of each view at each point, and reads `tests` there as far as is still needed.
    pub fn read(&mut self, points: &[Point], views: &[usize], tests: &[Test], depth: Depth) -> Result<(), Cancelled> {
        let keys = points.iter().flat_map(|point| views.iter().map(|&view| (point.clone(), view)));
        let mut taken = BTreeMap::new();
        for key in keys {
            taken.entry(key).or_insert_with_key(|key| self.seen.remove(key));
        }
        let deepened = |((point, view), sight): ((Point, usize), Option<Option<Sight>>)| {
            let sight = match sight {
                Some(None) => None,
                sight => self.deepened(sight.flatten(), (&point, view), tests, depth, None)?,
            };
            Ok(((point, view), sight))
        };
        let read = Vec::from_iter(taken).into_par_iter().with_max_len(1).map(deepened);
        let read = read.collect::<Result<Vec<_>, _>>()?;
        self.seen.extend(read);
        Ok(())
    }

    /// What has been read on the draws of this depth; `None` if the point is not valid.
    pub fn look(&self, point: &Point, view: usize, depth: Depth) -> Option<&Look> {
        Some(&self.seen.get(&(point.clone(), view))?.as_ref()?.looks[depth.side()])
    }

    /// Of every goal.
    pub fn whole_look(&mut self, point: &Point, view: usize, depth: Depth) -> Result<Option<Look>, Cancelled> {
        self.read(std::slice::from_ref(point), &[view], &self.tests_of(&[view]), depth)?;
        Ok(self.look(point, view, depth).cloned())
    }

    /// The points and views at which every goal has been read, each with whichever draws have had more runs.
    pub fn whole_looks(&self) -> impl Iterator<Item = (&Point, usize, &Look)> {
        self.seen.iter().filter_map(|((point, view), sight)| {
            let looks = sight.iter().flat_map(|sight| &sight.looks);
            let whole = looks.filter(|look| look.goals.len() == self.views[*view].tuning.goals.len());
            Some((point, *view, whole.max_by_key(|look| look.goals.values().map(|it| it.0).sum::<u32>())?))
        })
    }

    /// Settling a tactic costs as much as hundreds of runs, so here the players keep those that they have at `centre`.
    pub fn glance(
        &self,
        (point, view): (&Point, usize),
        tests: &[Test],
        runs: u32,
        centre: &Point,
    ) -> Result<Option<Look>, Cancelled> {
        let centre = self.seen[&(centre.clone(), view)].as_ref();
        let sight = self.deepened(None, (point, view), tests, Depth::Rough(runs), centre)?;
        Ok(sight.map(|Sight { looks: [_, fresh], .. }| fresh))
    }

    fn deepened(
        &self,
        sight: Option<Sight>,
        (point, index): (&Point, usize),
        tests: &[Test],
        depth: Depth,
        tactics_of: Option<&Sight>,
    ) -> Result<Option<Sight>, Cancelled> {
        self.progress.advance(0)?;
        let (view, side, is_new) = (&self.views[index], depth.side(), sight.is_none());
        let mut sight = sight.unwrap_or_default();
        let is_wanted = |&trial: &usize| match sight.open.get(&trial) {
            Some((_, readings)) => !readings[side].is_over(|it| view.has_read_enough(trial, it, depth)),
            None => !sight.looks[side].goals.contains_key(&view.goals_of[trial][0]),
        };
        let trials = Vec::from_iter(tests.iter().filter(|test| test.0 == index).map(|test| test.1).filter(is_wanted));
        if trials.is_empty() && !is_new {
            return Ok(Some(sight));
        }
        let Some(document) = self.space.document_at(point) else { return Ok(None) };
        let tuning = document.with_variants(&view.variants);
        let judge = Judge::new(&tuning, Setup::new(&tuning, None));
        let own = judge.setup;
        let setup = [own, Setup { seed: !own.seed, runs: own.runs * FRESH_RUNS, ..own }][side];
        if is_new {
            sight.looks[0].rules = judge.failing_rules(&own);
            sight.looks[1].rules = sight.looks[0].rules.clone();
        }
        let held = Vec::from_iter(trials.into_iter().map(|trial| (trial, sight.open.remove(&trial))));
        let read = |(trial, held): (usize, Option<(Tactics, [Reading; 2])>)| {
            let carried = || Some((tactics_of?.open.get(&trial)?.0.carried_to(&judge), Default::default()));
            let (mut tactics, mut readings) = held.or_else(carried).unwrap_or_default();
            let is_enough = |reading: &Reading| view.has_read_enough(trial, reading, depth);
            judge.read((trial, &setup), (&mut readings[side], &mut tactics), is_enough, self.progress)?;
            Ok((trial, (tactics, readings)))
        };
        for (trial, held) in held.into_par_iter().with_max_len(1).map(read).collect::<Result<Vec<_>, _>>()? {
            let (reading, is_random) = (&held.1[side], view.is_random[trial]);
            for look in &mut sight.looks[if is_random { side..=side } else { 0..=1 }] {
                let results = reading.results.iter().map(|&result| (reading.played, result));
                look.goals.extend(view.goals_of[trial].iter().copied().zip(results));
            }
            sight.open.extend(is_random.then_some((trial, held)));
        }
        Ok(Some(sight))
    }
}
