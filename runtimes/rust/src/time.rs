/// How far a time in seconds, or a meter level, may fall short and still count.
pub const TOLERANCE: f64 = 0.00001;

/// Absorbs the rounding of a sum of frame times, so that a length exactly on
/// the tolerance's edge lasts the same whether it is stepped or skipped.
const ROUNDING: f64 = 1e-9;

/// How many ticks a length of `seconds` lasts at `rate` ticks a second.
#[must_use]
pub fn ticks_in(seconds: f64, rate: u32) -> u32 {
    round_up(time_left(seconds, 0.0) * f64::from(rate))
}

/// Zero or less once the timer has run out.
#[inline]
pub(crate) fn time_left(length: f64, elapsed: f64) -> f64 {
    length - (TOLERANCE + ROUNDING) - elapsed
}

/// A length that is still running, or else 0.
#[inline]
pub(crate) fn running(seconds: f64) -> f64 {
    if time_left(seconds, 0.0) > 0.0 { seconds } else { 0.0 }
}

/// A length rounded up to whole ticks, so that sums of lengths count as sums of ticks.
#[inline]
pub(crate) fn in_whole_ticks(seconds: f64, frame_time: f64) -> f64 {
    if frame_time > 0.0 { f64::from(round_up(time_left(seconds, 0.0) / frame_time)) * frame_time } else { seconds }
}

/// `ceil`, which `core` lacks; saturates at both ends.
#[inline]
pub(crate) fn round_up(ticks: f64) -> u32 {
    let whole = ticks as u32;
    whole.saturating_add(u32::from(f64::from(whole) < ticks))
}

/// A time or an amount, with 0 for one that is negative or not finite.
#[inline]
pub(crate) fn usable(number: f64) -> f64 {
    if is_positive_and_finite(number) { number } else { 0.0 }
}

/// Two comparisons. With `is_finite`, the compiler classifies the float's bits instead, at several times the cost.
#[inline]
fn is_positive_and_finite(number: f64) -> bool {
    number > 0.0 && number <= f64::MAX
}
