//! The search: single values first, then downhill from several starts, then back towards the origin.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::score::Score;
use super::sieve::Sieve;
use super::space::{Point, Region};
use super::survey::{Draws, Survey};
use crate::analysis::Criterion;
use crate::sim::Cancelled;

/// Sets of values that a search usually tries in full; it only scales the progress shown.
const USUAL_TRIES: u64 = 2_500;
/// No new stage starts after this many.
const MOST_TRIES: usize = 30_000;
/// When this few sets are nearer than the best, all of them are tried.
const MOST_LISTED: usize = 8_000;
const SCATTERED: usize = 1_200;
const RESTARTS: usize = 5;
/// How many of the failures that are left get a descent of their own.
const MOST_PURSUED: usize = 5;
/// Sets are tried in batches that double from the first size to the second, whatever the number of threads.
const BATCH: [usize; 2] = [32, 256];
/// Fresh draws are dear, and the nearest set that passes on them makes the rest needless.
const FRESH_BATCH: usize = 8;

pub struct Search<'a> {
    pub survey: Survey<'a>,
    pub region: Region<'a>,
    sieve: Sieve<'a>,
    /// Until something passes firmly, every set tried is here.
    pub scores: BTreeMap<Point, Score>,
    /// On a few draws. They only lead the way.
    rough_scores: BTreeMap<Point, Score>,
    pub tried: HashSet<Point>,
    /// The nearest firm pass so far.
    pub best: Option<Point>,
}

impl<'a> Search<'a> {
    pub fn new(survey: Survey<'a>) -> Self {
        survey.progress.plan(survey.judge.runs_per_verdict() * USUAL_TRIES);
        Self {
            survey,
            region: Region { space: survey.space, is_wide: false },
            sieve: Sieve::new(survey),
            scores: BTreeMap::new(),
            rough_scores: BTreeMap::new(),
            tried: HashSet::new(),
            best: None,
        }
    }

    pub fn run(&mut self) -> Result<(), Cancelled> {
        let origin = self.survey.space.origin;
        if self.score(origin)?.passes() {
            self.best = Some(origin);
            return Ok(());
        }
        self.explore()?;
        self.region.is_wide = true;
        if self.scores[&self.closest()].passes() {
            self.try_nearest_first(self.region.lines(origin))?;
            return self.draw_back();
        }
        self.explore()?;
        self.pursue_failures()?;
        self.draw_back()
    }

    /// In full: on fresh draws too, if it passes on the tuning's own.
    pub fn score(&mut self, point: Point) -> Result<&Score, Cancelled> {
        self.try_all(&[point], Draws::Own)?;
        if self.awaits_fresh_draws(&point) {
            self.confirm(&[point])?;
        }
        Ok(&self.scores[&point])
    }

    fn explore(&mut self) -> Result<(), Cancelled> {
        let origin = self.survey.space.origin;
        self.try_nearest_first(self.region.lines(origin))?;
        if !self.try_all_nearer(self.region.axes(), MOST_LISTED)? {
            self.descend_from(origin, None)?;
            self.scatter()?;
            self.draw_back()?;
            self.try_pairs()?;
            self.draw_back()?;
            self.try_all_nearer(self.region.axes(), MOST_LISTED)?;
        }
        Ok(())
    }

    /// Before two things are said to conflict, starts where one passes and tries to mend the rest.
    fn pursue_failures(&mut self) -> Result<(), Cancelled> {
        for criterion in self.scores[&self.closest()].failing.clone().into_iter().take(MOST_PURSUED) {
            let passing = self.scores.iter().filter(|(_, score)| !score.failing.contains(&criterion));
            let start = passing.min_by(|one, other| one.1.shortfall.total_cmp(&other.1.shortfall));
            if let Some((&start, _)) = start.filter(|_| self.best.is_none()) {
                self.descend_from(start, Some(criterion))?;
            }
        }
        Ok(())
    }

    fn distance(&self, point: Point) -> f64 {
        self.survey.space.distance(point)
    }

    fn radius(&self) -> f64 {
        self.best.map_or(f64::INFINITY, |best| self.distance(best) - 1e-12)
    }

    fn may_go_on(&self) -> bool {
        self.tried.len() < MOST_TRIES
    }

    /// Once something passes, how badly a set fails matters only for finding the way.
    fn guiding_draws(&self) -> Draws {
        if self.best.is_some() { Draws::Few } else { Draws::Own }
    }

    fn scores_on(&self, draws: Draws) -> &BTreeMap<Point, Score> {
        if draws == Draws::Few { &self.rough_scores } else { &self.scores }
    }

    /// Shortfall, with distance to settle ties and to keep a descent from wandering.
    fn height(&self, point: Point, draws: Draws) -> f64 {
        self.scores_on(draws)[&point].shortfall + 0.05 * self.distance(point).min(self.region.axes().len() as f64)
    }

    /// Those nearer than the best.
    fn nearest_first(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let (radius, measured) = (self.radius(), points.into_iter().map(|point| (self.distance(point), point)));
        let mut nearer = Vec::from_iter(measured.filter(|(distance, _)| *distance < radius));
        nearer.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        nearer.dedup();
        nearer.into_iter().map(|(_, point)| point).collect()
    }

    /// Scores every one, and follows up those that might be the next best.
    fn try_all(&mut self, points: &[Point], draws: Draws) -> Result<(), Cancelled> {
        let unscored = points.iter().copied().filter(|point| !self.scores_on(draws).contains_key(point)).collect();
        let scores = self.survey.scores(&unscored, draws)?;
        let passing = self.nearest_first(scores.iter().filter(|it| it.1.failing.is_empty()).map(|it| it.0));
        self.tried.extend(unscored);
        if draws == Draws::Few {
            self.rough_scores.extend(scores);
            return self.try_nearest_first(passing);
        }
        self.scores.extend(scores);
        for batch in passing.chunks(FRESH_BATCH) {
            if self.distance(batch[0]) < self.radius() {
                self.confirm(batch)?;
            }
        }
        Ok(())
    }

    fn awaits_fresh_draws(&self, point: &Point) -> bool {
        self.scores[point].failing.is_empty() && self.scores[point].fresh.is_none()
    }

    fn confirm(&mut self, points: &[Point]) -> Result<(), Cancelled> {
        self.scores.extend(self.survey.scores(&BTreeSet::from_iter(points.iter().copied()), Draws::Fresh)?);
        let firm = points.iter().copied().filter(|point| self.scores[point].is_firm_pass());
        self.best = self.nearest_first(firm).first().copied().or(self.best);
        Ok(())
    }

    /// Stops as soon as the rest could not improve on the best.
    fn try_nearest_first(&mut self, points: Vec<Point>) -> Result<(), Cancelled> {
        let points = self.nearest_first(points);
        let (mut rest, mut size) = (points.as_slice(), BATCH[0]);
        while rest.first().is_some_and(|&nearest| self.distance(nearest) < self.radius()) {
            let batch;
            (batch, rest) = rest.split_at(size.min(rest.len()));
            size = BATCH[1].min(2 * size);
            if self.best.is_none() {
                self.try_all(batch, Draws::Own)?;
                continue;
            }
            self.tried.extend(batch);
            if let Some(&nearest) = self.sieve.sift(self.nearest_first(batch.iter().copied()))?.first() {
                self.scores.insert(nearest, Score::firm_pass());
                self.best = Some(nearest);
            }
        }
        Ok(())
    }

    /// Tries everything nearer than the best along `axes`, if that is few enough. Returns whether it was.
    fn try_all_nearer(&mut self, axes: impl IntoIterator<Item = usize>, most: usize) -> Result<bool, Cancelled> {
        let Some(points) = self.region.ball(axes, self.radius(), most) else { return Ok(false) };
        self.try_nearest_first(points)?;
        Ok(true)
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        self.region.axes().flat_map(|second| (0..second).map(move |first| [first, second]))
    }

    fn try_pairs(&mut self) -> Result<(), Cancelled> {
        for pair in self.pairs() {
            if self.best.is_some() && self.may_go_on() {
                self.try_all_nearer(pair, MOST_LISTED / 8)?;
            }
        }
        Ok(())
    }

    /// Moves one value at a time, each time the one that helps most and leaves `kept` passing.
    fn descend_from(&mut self, mut point: Point, kept: Option<Criterion>) -> Result<(), Cancelled> {
        let draws = self.guiding_draws();
        self.try_all(&[point], draws)?;
        while (self.may_go_on() || kept.is_some()) && self.scores_on(draws)[&point].shortfall > 0.0 {
            let mut moves = self.region.sparse_lines(point);
            self.try_all(&moves, draws)?;
            moves.retain(|to| kept.is_none_or(|kept| !self.scores_on(draws)[to].failing.contains(&kept)));
            match moves.into_iter().min_by(|&one, &other| self.height(one, draws).total_cmp(&self.height(other, draws)))
            {
                Some(lower) if self.height(lower, draws) < self.height(point, draws) - 1e-9 => point = lower,
                _ => break,
            }
        }
        Ok(())
    }

    /// Some goals yield only when several values move at once: samples the grid, and descends from the best samples.
    fn scatter(&mut self) -> Result<(), Cancelled> {
        let (region, radius, draws) = (self.region, self.radius(), self.guiding_draws());
        let mut chance = Pcg64Mcg::seed_from_u64(self.survey.judge.setup.seed);
        let sample = || {
            let (mut point, reach) = (region.space.origin, chance.random::<f64>().sqrt());
            for axis in region.axes() {
                let (from, to) = (point[axis] as f64, chance.random_range(region.steps_on(axis)) as f64);
                if !chance.random_bool(0.35) {
                    point[axis] = (from + (to - from) * reach).round() as usize;
                }
            }
            point
        };
        let samples = std::iter::repeat_with(sample).take(50 * SCATTERED);
        let mut samples: Vec<Point> = samples.filter(|&point| self.distance(point) < radius).take(SCATTERED).collect();
        self.try_all(&samples, draws)?;
        samples.sort_by(|&one, &other| self.height(one, draws).total_cmp(&self.height(other, draws)));
        samples.dedup();
        samples.into_iter().take(RESTARTS).try_for_each(|start| self.descend_from(start, None))
    }

    /// Gives back part of one change, with or without paying for it in another value, for as long as that gains.
    fn draw_back(&mut self) -> Result<(), Cancelled> {
        let region = self.region;
        while let Some(best) = self.best.filter(|_| self.may_go_on()) {
            let given_back = self.nearest_first(region.sparse_lines(best));
            self.try_nearest_first(region.lines(best))?;
            if self.best == Some(best) {
                self.try_nearest_first(given_back.into_iter().flat_map(|point| region.sparse_lines(point)).collect())?;
            }
            if self.best == Some(best) {
                let both_changed =
                    self.pairs().filter(|pair| pair.iter().all(|&it| best[it] != region.space.origin[it]));
                self.try_nearest_first(both_changed.flat_map(|pair| region.patch(best, pair)).collect())?;
            }
            if self.best == Some(best) {
                break;
            }
        }
        Ok(())
    }
}
