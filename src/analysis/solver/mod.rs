//! Finds the nearest slider steps on which every check and goal passes.

mod outcome;
mod proposal;
mod score;
mod search;
mod sieve;
mod space;
mod survey;

use std::collections::BTreeSet;

use super::Judge;
use crate::model::{Factor, Param, Tuning};
use crate::sim::{Cancelled, Mistake, Progress, Setup};
pub use proposal::{Conflict, Proposal, ProposedChange, Unsettled};
use search::Search;
use space::Space;
use survey::Survey;

/// Nearest means the least sum of changes, each over its slider's width. No extra rule is switched on.
pub fn solve(
    tuning: &Tuning,
    mistake: Option<Mistake>,
    locked: &BTreeSet<Param>,
    progress: &Progress,
) -> Result<Proposal, Cancelled> {
    solve_combination(tuning, &[], mistake, locked, progress)
}

/// For a tuning as `combination` sees it. Only amounts that can come out under its factors are tried.
pub fn solve_combination(
    view: &Tuning,
    combination: &[String],
    mistake: Option<Mistake>,
    locked: &BTreeSet<Param>,
    progress: &Progress,
) -> Result<Proposal, Cancelled> {
    let judge = Judge::new(view, Setup::new(view, mistake));
    let may_take = |key: Param| {
        let (is_free, factor) = (!locked.contains(&key), view.factor(combination, Factor::Value(key)));
        move |amount: f64| is_free && key.bounds().contains(amount / factor)
    };
    let space = Space::new(&judge, may_take);
    let mut search = Search::new(Survey { judge: &judge, space: &space, progress });
    search.run()?;
    search.proposal()
}
