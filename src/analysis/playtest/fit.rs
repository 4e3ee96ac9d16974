//! People's timing from their presses, in a way that stray presses do not spoil.

use super::share::{Z, student};
use crate::model::MeasuredTiming;
use crate::units::number::rounded;

/// Fewer than this are too few to fit.
pub const ENOUGH_PRESSES: usize = 20;
/// A press further than this from the middle of an attack's window was not meant for it, in seconds.
pub const FARTHEST_ATTEMPT: f64 = 0.4;

/// In seconds, against the middle of the parry window.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Fit {
    pub attempts: usize,
    /// The mean of the middle half, which does not jump by whole frames as a median does. Positive is late.
    pub bias: f64,
    /// Half the distance from the 16th to the 84th percentile.
    pub spread: f64,
    /// Half the width of a 95% interval for each; none for a handful of attempts.
    pub bias_margin: Option<f64>,
    pub spread_margin: Option<f64>,
}

impl Fit {
    /// Of one person.
    pub fn of(errors: &[f64]) -> Option<Self> {
        let mut sorted = errors.to_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        Self::of_sorted(&sorted)
    }

    /// Takes each error with its tester. The margins also cover how far the fit moves when people are left out of it.
    pub(super) fn across(mut errors: Vec<(f64, usize)>) -> Option<Self> {
        const MOST_GROUPS: usize = 20;
        errors.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        let mut groups = std::collections::BTreeMap::from_iter(errors.iter().map(|&(_, tester)| (tester, 0)));
        groups.values_mut().zip((0..MOST_GROUPS).cycle()).for_each(|(group, number)| *group = number);
        errors.iter_mut().for_each(|(_, tester)| *tester = groups[tester]);
        let without = |group| Self::of_sorted(&Vec::from_iter(errors.iter().filter(|it| it.1 != group).map(|it| it.0)));
        let (whole, count) = (without(MOST_GROUPS)?, groups.len().min(MOST_GROUPS));
        let rests = Vec::from_iter((0..count).filter_map(without));
        let jackknife = |figure: fn(&Self) -> f64| {
            let squares = rests.iter().map(|rest| (figure(rest) - figure(&whole)).powi(2)).sum::<f64>();
            student(count) * (squares * (count - 1) as f64 / count as f64).sqrt()
        };
        Some(Self {
            bias_margin: whole.bias_margin.map(|own| own.max(jackknife(|it| it.bias))),
            spread_margin: whole.spread_margin.map(|own| own.max(jackknife(|it| it.spread))),
            ..whole
        })
    }

    fn of_sorted(sorted: &[f64]) -> Option<Self> {
        const HANDFUL: usize = 5;
        /// The standard errors of the two estimates, for one draw from a normal distribution of spread 1.
        const STANDARD_ERRORS: [f64; 2] = [1.093, 0.963];
        let (attempts, quarter) = (sorted.len(), (sorted.len() + 1) / 4);
        let middle = &sorted[quarter..attempts - quarter];
        let bias = middle.iter().sum::<f64>() / middle.len() as f64;
        let spread = (percentile(sorted, 0.84)? - percentile(sorted, 0.16)?) / 2.0;
        // As with Student's t, a spread that is itself uncertain widens the interval.
        let count = attempts as f64;
        let margin = |error: f64| (attempts >= HANDFUL).then(|| (Z + 8.0 / count) * error * spread / count.sqrt());
        let [bias_margin, spread_margin] = STANDARD_ERRORS.map(margin);
        Some(Self { attempts, bias, spread, bias_margin, spread_margin })
    }

    /// To the millisecond, and to a tenth of a percent.
    pub fn timing(&self, lapse: Option<f64>) -> MeasuredTiming {
        let short = |amount: f64| (amount * 1e3).round() / 1e3 + 0.0;
        MeasuredTiming {
            bias: short(self.bias),
            spread: short(self.spread),
            lapse: lapse.map(short),
            attempts: self.attempts as u32,
        }
    }

    /// "12 ± 5 ms late".
    pub fn bias_words(&self) -> String {
        format!(
            "{} {}",
            milliseconds(self.bias.abs(), self.bias_margin),
            if self.bias < 0.0 { "early" } else { "late" }
        )
    }

    /// "40 ± 4 ms".
    pub fn spread_words(&self) -> String {
        milliseconds(self.spread, self.spread_margin)
    }
}

fn milliseconds(seconds: f64, margin: Option<f64>) -> String {
    format!("{} ± {} ms", rounded(seconds * 1e3, 0), margin.map_or("?".into(), |margin| rounded(margin * 1e3, 0)))
}

/// Equal values stand at the middle of the ranks that they share, so presses on whole ticks still give a smooth figure.
fn percentile(sorted: &[f64], share: f64) -> Option<f64> {
    let (wanted, mut passed, mut below) = (share * sorted.len() as f64, 0.0, None);
    for equals in sorted.chunk_by(|one, other| other - one < 1e-9) {
        let (rank, value) = (passed + equals.len() as f64 / 2.0, equals[0]);
        if rank >= wanted {
            return Some(below.map_or(value, |(low_rank, low): (f64, f64)| {
                low + (value - low) * (wanted - low_rank) / (rank - low_rank)
            }));
        }
        (passed, below) = (passed + equals.len() as f64, Some((rank, value)));
    }
    sorted.last().copied()
}
