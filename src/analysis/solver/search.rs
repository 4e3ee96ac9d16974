//! The search: single values first, then downhill from several starts, then back towards the origin.

use std::collections::{BTreeMap, HashSet};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::score::Score;
use super::space::{AXES, Point, Space};
use crate::analysis::{Criterion, Judge};
use crate::sim::{Cancelled, Progress};

/// Sets of values that a search usually tries; it only scales the progress shown.
const USUAL_TRIES: u64 = 6_000;
/// No new stage starts after this many.
const MOST_TRIES: usize = 30_000;
/// When this few sets are nearer than the best, all of them are tried.
const MOST_LISTED: usize = 8_000;
const SCATTERED: usize = 1_200;
const RESTARTS: usize = 5;
/// Tried together, in parallel. A fixed size keeps the answer the same on any number of threads.
const BATCH: usize = 32;

pub struct Search<'a> {
    judge: &'a Judge<'a>,
    space: &'a Space,
    progress: &'a Progress,
    scores: BTreeMap<Point, Score>,
    /// Sets that were dropped at their first failure, and so have no score.
    rejected: HashSet<Point>,
    /// Goals in the order that finds a failure soonest.
    order: Vec<usize>,
    /// The nearest firm pass so far.
    best: Option<Point>,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge<'a>, space: &'a Space, progress: &'a Progress) -> Self {
        progress.plan(judge.runs_per_verdict() * USUAL_TRIES);
        Self {
            judge,
            space,
            progress,
            scores: BTreeMap::new(),
            rejected: HashSet::new(),
            order: Vec::new(),
            best: None,
        }
    }

    pub fn tried(&self) -> usize {
        self.scores.len() + self.rejected.len()
    }

    pub fn score(&mut self, point: Point) -> Result<Score, Cancelled> {
        self.try_all(&[point])?;
        Ok(self.scores[&point].clone())
    }

    /// What fails in the best set tried that passes `criterion`.
    pub fn price_of_passing(&self, criterion: Criterion) -> Vec<Criterion> {
        let passing = self.scores.values().filter(|score| !score.failing.contains(&criterion));
        passing
            .min_by(|one, other| one.shortfall.total_cmp(&other.shortfall))
            .map_or(Vec::new(), |score| score.failing.clone())
    }

    /// The nearest set that passes, or else the one that comes closest to passing.
    pub fn run(&mut self) -> Result<Point, Cancelled> {
        let (space, origin) = (self.space, self.space.origin);
        let failing = self.score(origin)?.failing;
        if failing.is_empty() {
            return Ok(origin);
        }
        self.order = (0..self.judge.tuning.goals.len()).collect();
        self.order.sort_by_key(|&goal| (self.judge.is_random(goal), !failing.contains(&Criterion::Goal(goal))));
        self.try_nearest_first((0..AXES).flat_map(|axis| space.line(origin, axis)).collect())?;
        if !self.try_all_nearer(&[0, 1, 2, 3, 4, 5], MOST_LISTED)? {
            self.descend_from(origin)?;
            self.scatter()?;
            self.draw_back()?;
            self.try_pairs()?;
            self.draw_back()?;
            self.try_all_nearer(&[0, 1, 2, 3, 4, 5], MOST_LISTED)?;
        }
        let rank = |point: &Point| {
            let score = &self.scores[point];
            (if score.failing.is_empty() { 0.0 } else { score.shortfall }, space.distance(*point))
        };
        let closest =
            self.scores.keys().min_by(|one, other| rank(one).partial_cmp(&rank(other)).expect("scores are finite"));
        Ok(self.best.or(closest.copied()).unwrap_or(origin))
    }

    fn radius(&self) -> f64 {
        self.best.map_or(f64::INFINITY, |best| self.space.distance(best) - 1e-12)
    }

    /// Shortfall, with distance to settle ties and to keep a descent from wandering.
    fn height(&self, point: Point) -> f64 {
        self.scores[&point].shortfall + 0.05 * self.space.distance(point)
    }

    fn try_all(&mut self, points: &[Point]) -> Result<(), Cancelled> {
        let untried = points.par_iter().filter(|point| !self.scores.contains_key(*point));
        let score = |&point: &Point| Ok((point, Score::of(self.judge, self.space.values(point), self.progress)?));
        for (point, score) in untried.map(score).collect::<Result<Vec<_>, _>>()? {
            if score.is_firm_pass() && self.space.distance(point) < self.radius() {
                self.best = Some(point);
            }
            self.rejected.remove(&point);
            self.scores.insert(point, score);
        }
        Ok(())
    }

    /// Stops as soon as the rest could not improve on the best.
    fn try_nearest_first(&mut self, mut points: Vec<Point>) -> Result<(), Cancelled> {
        points.sort_by(|one, other| {
            self.space.distance(*one).total_cmp(&self.space.distance(*other)).then(one.cmp(other))
        });
        points.dedup();
        for batch in points.chunks(BATCH) {
            if self.space.distance(batch[0]) >= self.radius() {
                break;
            }
            // Until something passes, how badly a set fails still matters.
            if self.best.is_some() { self.screen(batch)? } else { self.try_all(batch)? }
        }
        Ok(())
    }

    /// Scores only those that pass on the tuning's own draws.
    fn screen(&mut self, points: &[Point]) -> Result<(), Cancelled> {
        let untried =
            points.par_iter().filter(|point| !self.scores.contains_key(*point) && !self.rejected.contains(*point));
        let passes =
            |&point: &Point| Ok((point, self.judge.passes(self.space.values(point), &self.order, self.progress)?));
        let screened: Vec<(Point, bool)> = untried.map(passes).collect::<Result<_, _>>()?;
        self.rejected.extend(screened.iter().map(|&(point, _)| point));
        let passing: Vec<Point> = screened.iter().filter(|(_, passes)| *passes).map(|&(point, _)| point).collect();
        self.try_all(&passing)
    }

    /// Tries everything nearer than the best along `axes`, if that is few enough. Returns whether it was.
    fn try_all_nearer(&mut self, axes: &[usize], most: usize) -> Result<bool, Cancelled> {
        let Some(points) = self.space.ball(axes, self.radius(), most) else { return Ok(false) };
        self.try_nearest_first(points)?;
        Ok(true)
    }

    fn try_pairs(&mut self) -> Result<(), Cancelled> {
        for pair in pairs() {
            if self.best.is_some() && self.tried() < MOST_TRIES {
                self.try_all_nearer(&pair, MOST_LISTED / 8)?;
            }
        }
        Ok(())
    }

    /// Moves one value at a time, each time the one that helps most.
    fn descend_from(&mut self, mut point: Point) -> Result<(), Cancelled> {
        while self.tried() < MOST_TRIES && !self.scores[&point].is_firm_pass() {
            let moves: Vec<Point> = (0..AXES).flat_map(|axis| self.space.sparse_line(point, axis)).collect();
            self.try_all(&moves)?;
            match moves.into_iter().min_by(|one, other| self.height(*one).total_cmp(&self.height(*other))) {
                Some(lower) if self.height(lower) < self.height(point) - 1e-9 => point = lower,
                _ => break,
            }
        }
        Ok(())
    }

    /// Some goals yield only when several values move at once: samples the grid, and descends from the best samples.
    fn scatter(&mut self) -> Result<(), Cancelled> {
        let (space, radius) = (self.space, self.radius());
        let mut draws = Pcg64Mcg::seed_from_u64(self.judge.setup.seed);
        let sample = || -> Point {
            let reach: f64 = draws.random();
            std::array::from_fn(|axis| {
                let (from, to) = (space.origin[axis] as f64, draws.random_range(0..space.steps_on(axis)) as f64);
                if draws.random_bool(0.35) {
                    space.origin[axis]
                } else {
                    (from + (to - from) * reach.sqrt()).round() as usize
                }
            })
        };
        let samples = std::iter::repeat_with(sample).take(50 * SCATTERED);
        let mut samples: Vec<Point> = samples.filter(|&point| space.distance(point) < radius).take(SCATTERED).collect();
        self.try_all(&samples)?;
        samples.sort_by(|one, other| self.height(*one).total_cmp(&self.height(*other)));
        samples.dedup();
        samples.into_iter().take(RESTARTS).try_for_each(|start| self.descend_from(start))
    }

    /// Gives back part of one change, with or without paying for it in another value, for as long as that gains.
    fn draw_back(&mut self) -> Result<(), Cancelled> {
        let space = self.space;
        while let Some(best) = self.best.filter(|_| self.tried() < MOST_TRIES) {
            let given_back = (0..AXES).flat_map(|axis| space.sparse_line(best, axis));
            let nearer: Vec<Point> = given_back.filter(|&point| space.distance(point) < self.radius()).collect();
            self.try_nearest_first((0..AXES).flat_map(|axis| space.line(best, axis)).collect())?;
            if self.best == Some(best) {
                let traded =
                    nearer.iter().flat_map(|&point| (0..AXES).flat_map(move |axis| space.sparse_line(point, axis)));
                self.try_nearest_first(traded.collect())?;
            }
            if self.best == Some(best) {
                let changed = |axis: &usize| best[*axis] != space.origin[*axis];
                let both_changed = pairs().filter(|pair| pair.iter().all(changed));
                self.try_nearest_first(both_changed.flat_map(|pair| space.patch(best, pair)).collect())?;
            }
            if self.best == Some(best) {
                break;
            }
        }
        Ok(())
    }
}

fn pairs() -> impl Iterator<Item = [usize; 2]> {
    (0..AXES).flat_map(|second| (0..second).map(move |first| [first, second]))
}
