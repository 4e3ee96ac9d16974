//! Finds the fewest and smallest changes with which every check and goal passes.

mod bench;
mod conflict;
mod gauge;
mod holding;
mod lead;
mod outcome;
mod proposal;
mod search;
mod space;
mod survey;

use bench::Bench;
pub use proposal::{Conflict, Proposal, ProposedChange, Unsettled};
use search::Search;
use space::Space;

use crate::model::{Address, Tuning};
use crate::sim::{Cancelled, Progress};

/// What the solver is asked.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Task {
    /// The only numbers that may move.
    pub free: Vec<Address>,
    /// The one combination to judge, which takes any change of a value. With none, the base values take it, and they
    /// and every combination are judged.
    pub combination: Option<Vec<String>>,
}

impl Task {
    fn home(&self) -> &[String] {
        self.combination.as_deref().unwrap_or_default()
    }

    /// A value's amount is as the combination sees it, and any other number's as the document states it.
    pub fn applied(&self, document: &Tuning, amounts: impl IntoIterator<Item = (Address, f64)>) -> Tuning {
        let mut changed = document.clone();
        for (key, amount) in amounts {
            match key {
                Address::Value(key) => changed.set_value(self.home(), key, amount),
                key => changed.set_number(&key, amount),
            }
        }
        changed
    }
}

/// `document` has no variant applied. The same input gives the same answer on any number of threads.
pub fn solve(document: &Tuning, task: &Task, progress: &Progress) -> Result<Proposal, Cancelled> {
    let space = Space::new(document, task);
    // Inside the pool, handing out each of its many small tasks takes no thread's waking.
    rayon::scope(|_| Search::new(Bench::new(&space, progress)).proposal())
}
