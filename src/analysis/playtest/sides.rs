//! Two tunings that the same people played, held against each other.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::meeting::Meeting;
use super::share::{Difference, Tally};
use crate::format::table::log::{Ending, Log};

/// With fewer testers than this on a side, the margin speaks of these people alone.
const FEW_TESTERS: usize = 3;
const MOST_SIDES: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sides {
    pub names: [String; 2],
    pub attempts: [usize; 2],
    pub wins: Option<Difference>,
    pub parries: Option<Difference>,
    /// Whether the margins hold for other people too.
    pub is_across_testers: bool,
}

impl Sides {
    /// Each side against the first by name, over these attempts.
    pub(super) fn of(log: &Log, attempts: &[usize], meetings: &[Meeting]) -> Vec<Self> {
        let played = BTreeSet::from_iter(attempts.iter().map(|&index| log.attempts[index].side));
        let mut sides = Vec::from_iter(played.into_iter().filter(|&side| !log.sides[side].is_empty()));
        sides.sort_by_key(|&side| &log.sides[side]);
        let mut parries = vec![Tally::default(); log.attempts.len()];
        meetings.iter().for_each(|meeting| parries[meeting.attempt].note(meeting.parried));
        let compare = |&other: &usize| {
            let pair = [sides[0], other];
            let on = |side: usize| attempts.iter().copied().filter(move |&index| log.attempts[index].side == side);
            let testers = |side| BTreeSet::from_iter(on(side).map(|index| log.attempts[index].tester)).len();
            let is_across_testers = pair.into_iter().all(|side| testers(side) >= FEW_TESTERS);
            let difference = |tally: &dyn Fn(usize) -> Tally| {
                let mut parts = BTreeMap::<usize, [Tally; 2]>::new();
                for (place, index) in (0..2).flat_map(|place| on(pair[place]).map(move |index| (place, index))) {
                    let part =
                        parts.entry(if is_across_testers { log.attempts[index].tester } else { index }).or_default();
                    part[place] = Tally::sum([part[place], tally(index)]);
                }
                Difference::across(&Vec::from_iter(parts.into_values()))
            };
            let won = |index: usize| {
                let ending = log.attempts[index].ending;
                Tally { count: usize::from(ending == Some(Ending::Won)), of: usize::from(ending.is_some()) }
            };
            Self {
                names: pair.map(|side| log.sides[side].clone()),
                attempts: pair.map(|side| on(side).count()),
                wins: difference(&won),
                parries: difference(&|index| parries[index]),
                is_across_testers,
            }
        };
        sides.iter().take(MOST_SIDES).skip(1).map(compare).collect()
    }
}
