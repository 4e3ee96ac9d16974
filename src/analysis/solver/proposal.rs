//! The solver's answer.

use super::Task;
use crate::analysis::GoalResult;
use crate::model::{Address, Goal, Tuning, Values, limits};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Proposal {
    pub task: Task,
    /// Whether everything passes with the changes, on the tuning's own draws and on fresh ones. If not, they are the
    /// closest found.
    pub solved: bool,
    /// With the changes.
    pub values: Values,
    pub changes: Vec<ProposedChange>,
    /// What still fails on the tuning's own draws; empty when solved.
    pub conflicts: Vec<Conflict>,
    /// When nothing does, what fails on fresh ones.
    pub unsettled: Vec<Unsettled>,
    /// Whether the tuning as it stands passes on its own draws and not on fresh ones.
    pub started_lucky: bool,
    /// How many were judged beside the base values.
    pub combinations: usize,
    /// How many sets of numbers were tried. Finding none among them proves nothing about the rest.
    pub tried: usize,
    /// The least and the most that each free number could take.
    pub searched: Vec<(Address, [f64; 2])>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ProposedChange {
    pub key: Address,
    pub from: f64,
    pub to: f64,
    /// What would fail, or pass only by luck, if this one change were left out.
    pub mends: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Conflict {
    /// A goal or check that still fails.
    pub name: String,
    /// The first combination in which it does, when all were judged; empty for the base values.
    pub variants: Vec<String>,
    /// Why it can never pass.
    pub unjudged: Option<String>,
    /// Whether anything that is free has a part in it.
    pub is_in_reach: bool,
    /// Whether any set tried passes it.
    pub ever_passed: bool,
    /// What fails in every set tried that passes this.
    pub conflicts_with: Vec<String>,
    /// Whether such a set fails at least one of those, as opposed to all.
    pub one_of: bool,
}

/// A goal on which the tuning's own draws and fresh ones disagree.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Unsettled {
    pub goal: Goal,
    /// Each a number of runs and their result.
    pub own: (u32, GoalResult),
    pub fresh: (u32, GoalResult),
}

impl Proposal {
    pub fn applied_to(&self, document: &Tuning) -> Tuning {
        let mut changed = self.task.applied(document, self.changes.iter().map(|it| (it.key.clone(), it.to)));
        // Lets the editor and the sheet flag a note that was written for the old value.
        for change in self.changes.iter().filter(|_| self.task.home().is_empty()) {
            if let Address::Value(key) = change.key
                && document.reasons.contains_key(&key)
            {
                changed.reasons_written_for.entry(key).or_insert(change.from);
            }
        }
        changed
    }
}

impl Unsettled {
    /// About how many runs would put the figure two standard errors from its bound, if the fresh draws are right.
    pub fn runs_to_settle(&self) -> u32 {
        let (runs, fresh) = self.fresh;
        // With three times the runs that a rare event takes, it is seen 19 times in 20.
        let needed =
            if fresh.never > 0.0 { 3.0 / fresh.never } else { (2.0 * fresh.value.spread / fresh.margin).powi(2) };
        let needed = (needed as u32).max(runs).min(limits::RUNS);
        needed.next_multiple_of(10_u32.pow(needed.ilog10()))
    }
}
