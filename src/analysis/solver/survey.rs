//! Judges many sets of values together, by finding the lines that they lie on.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::score::{FRESH_RUNS, Score};
use super::space::{Point, Space, moved};
use crate::analysis::{GoalResult, Judge, Slider};
use crate::sim::{Cancelled, Progress, Setup};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Draws {
    /// The tuning's.
    Own,
    Fresh,
    /// The first few of the tuning's: enough to tell which way is downhill.
    Few,
}

#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub judge: &'a Judge<'a>,
    pub space: &'a Space,
    pub progress: &'a Progress,
}

impl Survey<'_> {
    pub fn setup(&self, draws: Draws) -> Setup {
        let own = self.judge.setup;
        match draws {
            Draws::Own => own,
            Draws::Fresh => Setup { seed: !own.seed, runs: own.runs * FRESH_RUNS, ..own },
            Draws::Few => Setup { runs: (own.runs / 8).max(16).min(own.runs), ..own },
        }
    }

    pub fn every_goal(&self) -> Vec<usize> {
        (0..self.judge.tuning.goals.len()).collect()
    }

    pub fn scores(&self, points: &BTreeSet<Point>, draws: Draws) -> Result<Vec<(Point, Score)>, Cancelled> {
        let Self { judge, space, progress } = *self;
        let score = |(point, goals): (Point, Vec<GoalResult>)| {
            let score = match draws {
                Draws::Fresh => Score::on_fresh_draws(judge.tuning, &goals),
                Draws::Own | Draws::Few => Score::new(judge.tuning, judge.failing(space.values(point), &goals), &goals),
            };
            progress.advance(1).map(|()| (point, score))
        };
        self.results(points, &self.every_goal(), draws)?.into_par_iter().map(score).collect()
    }

    /// The results of the goals at these indices, at each point.
    pub fn results(
        &self,
        points: &BTreeSet<Point>,
        goals: &[usize],
        draws: Draws,
    ) -> Result<Vec<(Point, Vec<GoalResult>)>, Cancelled> {
        let judge_line = |(axis, points): (usize, Vec<Point>)| {
            let (setup, own) = (self.setup(draws), &self.space.axes[axis]);
            let slider = Slider { key: own.key, steps: points.iter().map(|point| own.steps[point[axis]]).collect() };
            let setup = Setup { values: self.space.values(points[0]), ..setup };
            Ok(points.into_iter().zip(self.judge.along(&setup, &slider, goals, self.progress)?))
        };
        let judged = self.lines(points).into_par_iter().map(judge_line).collect::<Result<Vec<_>, _>>()?;
        Ok(judged.into_iter().flatten().collect())
    }

    /// Puts each point on the line through it that saves most. How they are grouped changes no result.
    fn lines(&self, points: &BTreeSet<Point>) -> Vec<(usize, Vec<Point>)> {
        let through = |point: Point| (0..self.space.axes.len()).map(move |axis| (axis, moved(point, axis, 0)));
        let mut company: BTreeMap<(usize, Point), usize> = BTreeMap::new();
        points.iter().flat_map(|&point| through(point)).for_each(|line| *company.entry(line).or_default() += 1);
        let saving = |line: &(usize, Point)| (company[line] - 1) * Judge::thrift(self.space.axes[line.0].key);
        let mut lines: BTreeMap<(usize, Point), Vec<Point>> = BTreeMap::new();
        for &point in points {
            lines.entry(through(point).max_by_key(saving).expect("there are six axes")).or_default().push(point);
        }
        lines.into_iter().map(|((axis, _), points)| (axis, points)).collect()
    }
}
