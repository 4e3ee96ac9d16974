//! Means and errors over many runs, in constant memory and the same on any number of threads.

use std::ops::{Index, Range};

use super::{Cancelled, Progress, Totals};
use crate::model::Metric;

const METRICS: usize = Metric::ALL.len();

/// A figure measured over runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Estimate {
    pub mean: f64,
    /// The standard error of the mean.
    pub error: f64,
    /// The standard deviation of single runs.
    pub spread: f64,
}

impl Estimate {
    /// This less `other`, when the two were measured on independent draws.
    pub fn less(self, other: Self) -> Self {
        Self {
            mean: self.mean - other.mean,
            error: self.error.hypot(other.error),
            spread: self.spread.hypot(other.spread),
        }
    }
}

/// Every metric of one player in one fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Stats {
    estimates: [Estimate; METRICS],
    /// Whether a search for perfect play reached its limit in any run.
    pub is_unproven: bool,
}

impl Index<Metric> for Stats {
    type Output = Estimate;

    fn index(&self, metric: Metric) -> &Estimate {
        &self.estimates[metric as usize]
    }
}

impl Stats {
    pub(super) fn unproven_if(self, is_unproven: bool) -> Self {
        Self { is_unproven, ..self }
    }

    pub(super) fn collect(
        runs: u32,
        progress: &Progress,
        run: &(impl Fn(u32) -> Result<Totals, Cancelled> + Sync),
    ) -> Result<Self, Cancelled> {
        let fill = |number, row: &mut [f64]| run(number).map(|totals| row.copy_from_slice(&totals.0));
        let estimates = Rows { width: METRICS, worth: 1, progress, fill: &fill }.estimates(runs)?;
        Ok(Self { estimates: std::array::from_fn(|metric| estimates[metric]), is_unproven: false })
    }
}

/// A table of figures with a row for each run, of which only a few rows exist at a time.
pub(super) struct Rows<'a> {
    pub width: usize,
    /// How many runs of the progress a row stands for.
    pub worth: u64,
    pub progress: &'a Progress,
    /// Writes the row of the run with this number.
    pub fill: &'a Fill<'a>,
}

type Fill<'a> = dyn Fn(u32, &mut [f64]) -> Result<(), Cancelled> + Sync + 'a;

impl Rows<'_> {
    const RUNS_PER_TASK: usize = 32;

    /// One for each column. A column's does not depend on the others.
    pub fn estimates(&self, runs: u32) -> Result<Vec<Estimate>, Cancelled> {
        let Moments { count, mean, squares } = self.moments(0..runs.max(1))?;
        let estimate = |(mean, squares): (f64, f64)| {
            let spread = (squares.max(0.0) / (count - 1.0).max(1.0)).sqrt();
            Estimate { mean, error: spread / count.sqrt(), spread }
        };
        Ok(mean.into_iter().zip(squares).map(estimate).collect())
    }

    /// Splits by run number alone, so the order of additions is fixed however the halves are scheduled.
    fn moments(&self, runs: Range<u32>) -> Result<Moments, Cancelled> {
        self.progress.advance(0)?;
        if runs.len() <= Self::RUNS_PER_TASK {
            let moments = self.moments_of_few(runs.clone())?;
            return self.progress.advance(self.worth * runs.len() as u64).map(|()| moments);
        }
        let middle = runs.start.midpoint(runs.end);
        let (first, second) = rayon::join(|| self.moments(runs.start..middle), || self.moments(middle..runs.end));
        Ok(first?.merged(&second?))
    }

    /// Sums distances from the first run, which keeps equal runs at an error of exactly 0.
    fn moments_of_few(&self, runs: Range<u32>) -> Result<Moments, Cancelled> {
        let count = runs.len() as f64;
        let [mut mean, mut row, mut sums, mut squares] = [(); 4].map(|()| vec![0.0; self.width]);
        (self.fill)(runs.start, &mut mean)?;
        for number in runs.skip(1) {
            (self.fill)(number, &mut row)?;
            for ((figure, origin), (sum, square)) in row.iter().zip(&mean).zip(sums.iter_mut().zip(&mut squares)) {
                let distance = figure - origin;
                *sum += distance;
                *square += distance * distance;
            }
        }
        for ((mean, square), sum) in mean.iter_mut().zip(&mut squares).zip(sums) {
            *mean += sum / count;
            *square -= sum * sum / count;
        }
        Ok(Moments { count, mean, squares })
    }
}

struct Moments {
    count: f64,
    mean: Vec<f64>,
    /// Sums of squared distances from the mean.
    squares: Vec<f64>,
}

impl Moments {
    fn merged(mut self, other: &Self) -> Self {
        let weight = other.count / (self.count + other.count);
        for column in 0..self.mean.len() {
            let gap = other.mean[column] - self.mean[column];
            self.mean[column] += gap * weight;
            self.squares[column] += other.squares[column] + gap * gap * self.count * weight;
        }
        self.count += other.count;
        self
    }
}
