//! Means and errors over many runs, in constant memory and the same on any number of threads.

use std::ops::{Index, Range};

use super::{Cancelled, Progress, Totals};
use crate::model::Metric;

const METRICS: usize = Metric::ALL.len();

/// A figure measured over runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats([Estimate; METRICS]);

impl Index<Metric> for Stats {
    type Output = Estimate;

    fn index(&self, metric: Metric) -> &Estimate {
        &self.0[metric as usize]
    }
}

impl Stats {
    pub(super) fn collect(
        runs: u32,
        progress: &Progress,
        run: &(impl Fn(u32) -> Totals + Sync),
    ) -> Result<Self, Cancelled> {
        let Moments { count, mean, squares } = Moments::over(0..runs.max(1), progress, run)?;
        Ok(Self(std::array::from_fn(|metric| {
            let spread = (squares[metric].max(0.0) / (count - 1.0).max(1.0)).sqrt();
            Estimate { mean: mean[metric], error: spread / count.sqrt(), spread }
        })))
    }
}

struct Moments {
    count: f64,
    mean: [f64; METRICS],
    /// Sums of squared distances from the mean.
    squares: [f64; METRICS],
}

impl Moments {
    const RUNS_PER_TASK: usize = 32;

    /// Splits by run number alone, so the order of additions is fixed however the halves are scheduled.
    fn over(runs: Range<u32>, progress: &Progress, run: &(impl Fn(u32) -> Totals + Sync)) -> Result<Self, Cancelled> {
        if runs.len() <= Self::RUNS_PER_TASK {
            progress.advance(runs.len() as u64)?;
            return Ok(Self::of_few(runs, run));
        }
        let middle = runs.start.midpoint(runs.end);
        let half = |runs| move || Self::over(runs, progress, run);
        let (first, second) = rayon::join(half(runs.start..middle), half(middle..runs.end));
        Ok(first?.merged(&second?))
    }

    /// Sums distances from the first run, which keeps equal runs at an error of exactly 0.
    fn of_few(runs: Range<u32>, run: &impl Fn(u32) -> Totals) -> Self {
        let count = runs.len() as f64;
        let Totals(origin) = run(runs.start);
        let (mut sums, mut squares) = ([0.0; METRICS], [0.0; METRICS]);
        for Totals(totals) in runs.skip(1).map(run) {
            for metric in 0..METRICS {
                let distance = totals[metric] - origin[metric];
                sums[metric] += distance;
                squares[metric] += distance * distance;
            }
        }
        Self {
            count,
            mean: std::array::from_fn(|metric| origin[metric] + sums[metric] / count),
            squares: std::array::from_fn(|metric| squares[metric] - sums[metric] * sums[metric] / count),
        }
    }

    fn merged(mut self, other: &Self) -> Self {
        let weight = other.count / (self.count + other.count);
        for metric in 0..METRICS {
            let gap = other.mean[metric] - self.mean[metric];
            self.mean[metric] += gap * weight;
            self.squares[metric] += other.squares[metric] + gap * gap * self.count * weight;
        }
        self.count += other.count;
        self
    }
}
