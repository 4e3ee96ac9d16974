//! Between seconds, which files hold, and ticks, which fights run on.

use guardsmith_runtime::TOLERANCE;
/// How many ticks a length lasts.
pub use guardsmith_runtime::ticks_in as in_length;

/// The tick on which a moment of a fight falls.
pub fn at_moment(seconds: f64, rate: u32) -> u32 {
    ((seconds + TOLERANCE) * f64::from(rate) + 0.5) as u32
}

/// The seconds to store for a number of ticks: rounded down to four decimals,
/// which reads back as the same tick both as a length and as a moment.
pub fn to_seconds(ticks: u32, rate: u32) -> f64 {
    (u64::from(ticks) * 10_000 / u64::from(rate)) as f64 / 10_000.0
}

/// The ticks that a length lasts, if it fills them all.
pub fn exactly(seconds: f64, rate: u32) -> Option<u32> {
    let count = in_length(seconds, rate);
    (seconds + TOLERANCE >= to_seconds(count, rate)).then_some(count)
}

/// As [`exactly`], for a length such as 0.4333 s that reads well only in ticks.
pub fn if_awkward(seconds: f64, rate: u32) -> Option<u32> {
    exactly(seconds, rate).filter(|_| super::number::tidy(seconds * 1000.0).fract() != 0.0)
}
