//! Where the copies of a repeated attack fall.

use crate::units::ticks;

/// For each copy, how many ticks after the original it lands.
///
/// The gap, in seconds, eases from `first_gap` to `last_gap` along a smoothstep curve. Gaps are summed before they are
/// rounded, so equal ones do not drift, and each is at least a tick.
pub fn offsets(copies: u32, first_gap: f64, last_gap: f64, rate: u32) -> Vec<u32> {
    let [first, last] = [first_gap, last_gap].map(|gap| gap_in_ticks(gap, rate));
    let mut elapsed = 0.0;
    (0..copies)
        .map(|copy| {
            let along = f64::from(copy) / f64::from((copies - 1).max(1));
            elapsed += first + (last - first) * along * along * (3.0 - 2.0 * along);
            ticks::at_moment(elapsed / f64::from(rate), rate)
        })
        .collect()
}

/// A gap typed as `10f` is stored as 0.1666, and must count as 10 ticks rather than 9.996.
fn gap_in_ticks(seconds: f64, rate: u32) -> f64 {
    let whole = ticks::at_moment(seconds, rate);
    let exact = if ticks::to_seconds(whole, rate) == seconds { f64::from(whole) } else { seconds * f64::from(rate) };
    exact.max(1.0)
}
