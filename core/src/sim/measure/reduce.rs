//! The one way in which runs are summed.

use std::ops::Range;

use crate::sim::Cancelled;

const RUNS_PER_TASK: usize = 32;

/// Sums `few` over stretches of the runs. They are split by run number alone, so the order of additions is fixed however
/// the halves are scheduled. `merge` is given the earlier half first.
pub fn reduce<T: Send>(
    runs: Range<u32>,
    few: &(impl Fn(Range<u32>) -> Result<T, Cancelled> + Sync),
    merge: &(impl Fn(T, T) -> T + Sync),
) -> Result<T, Cancelled> {
    if runs.len() <= RUNS_PER_TASK {
        return few(runs);
    }
    let middle = runs.start.midpoint(runs.end);
    let (first, second) =
        rayon::join(|| reduce(runs.start..middle, few, merge), || reduce(middle..runs.end, few, merge));
    Ok(merge(first?, second?))
}
