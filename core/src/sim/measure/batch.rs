//! A few of a trial's runs, for work that stops as soon as it has seen enough.

use std::ops::Range;

use super::{Moments, Trial};
use crate::model::Metric;
use crate::sim::Cancelled;

impl Trial<'_> {
    /// A column for each metric, less `other`'s run by run. A trial that counts attempts measures nothing else.
    pub fn batch(&self, other: Option<&Self>, runs: Range<u32>) -> Result<Moments, Cancelled> {
        let fill = |run, row: &mut [f64]| {
            row.fill(0.0);
            for (side, sign) in std::iter::once(self).chain(other).zip([1.0, -1.0]) {
                if side.setup.counts_attempts {
                    row[Metric::Attempts as usize] += sign * f64::from(side.attempts(run)?);
                } else {
                    row.iter_mut().zip(side.totals(run)?.0).for_each(|(cell, figure)| *cell += sign * figure);
                }
            }
            Ok(())
        };
        Moments::over(runs, Metric::ALL.len(), (self.progress, 0), &fill)
    }
}
