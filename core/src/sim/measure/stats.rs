//! Means and errors.

use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};

use super::reduce;
use crate::model::Metric;
use crate::sim::{Cancelled, Progress, Totals};

/// A figure measured over runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
            error: libm::hypot(self.error, other.error),
            spread: libm::hypot(self.spread, other.spread),
        }
    }
}

/// Every metric of one player in one fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    estimates: [Estimate; Metric::ALL.len()],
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
    /// From rows that begin with a run's totals.
    pub(super) fn of(moments: &Moments, is_unproven: bool) -> Self {
        Self { estimates: std::array::from_fn(|metric| moments.estimate(metric)), is_unproven }
    }

    pub(super) fn collect(
        runs: u32,
        progress: &Progress,
        run: &(impl Fn(u32) -> Result<Totals, Cancelled> + Sync),
    ) -> Result<Self, Cancelled> {
        let fill = |number, row: &mut [f64]| run(number).map(|totals| row.copy_from_slice(&totals.0));
        Ok(Self::of(&Moments::over(0..runs.max(1), Metric::ALL.len(), (progress, 1), &fill)?, false))
    }

    pub(super) fn unproven_if(self, is_unproven: bool) -> Self {
        Self { is_unproven, ..self }
    }
}

/// What is kept of a table with a row of figures for each run. A column's does not depend on the others.
#[derive(Clone, Debug)]
pub struct Moments {
    count: f64,
    mean: Vec<f64>,
    /// Sums of squared distances from the mean.
    squares: Vec<f64>,
}

impl Moments {
    /// Of some runs, at least one, whose rows `fill` writes. Each adds `worth` to the progress.
    pub fn over(
        runs: Range<u32>,
        width: usize,
        (progress, worth): (&Progress, u64),
        fill: &(impl Fn(u32, &mut [f64]) -> Result<(), Cancelled> + Sync),
    ) -> Result<Self, Cancelled> {
        let few = |runs: Range<u32>| {
            progress.advance(worth * runs.len() as u64)?;
            Self::of_few(runs, width, fill)
        };
        reduce(runs, &few, &Self::merged)
    }

    /// Sums distances from the first run, which keeps equal runs at an error of exactly 0.
    pub(super) fn of_few(
        runs: Range<u32>,
        width: usize,
        mut fill: impl FnMut(u32, &mut [f64]) -> Result<(), Cancelled>,
    ) -> Result<Self, Cancelled> {
        let count = runs.len() as f64;
        let [mut mean, mut row, mut sums, mut squares] = [(); 4].map(|()| vec![0.0; width]);
        fill(runs.start, &mut mean)?;
        for number in runs.skip(1) {
            fill(number, &mut row)?;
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
        Ok(Self { count, mean, squares })
    }

    pub fn merged(mut self, other: Self) -> Self {
        let weight = other.count / (self.count + other.count);
        for column in 0..self.mean.len() {
            let gap = other.mean[column] - self.mean[column];
            self.mean[column] += gap * weight;
            self.squares[column] += other.squares[column] + gap * gap * self.count * weight;
        }
        self.count += other.count;
        self
    }

    pub fn estimate(&self, column: usize) -> Estimate {
        let spread = (self.squares[column].max(0.0) / (self.count - 1.0).max(1.0)).sqrt();
        Estimate { mean: self.mean[column], error: spread / self.count.sqrt(), spread }
    }

    pub fn estimates(&self) -> Vec<Estimate> {
        (0..self.mean.len()).map(|column| self.estimate(column)).collect()
    }
}
