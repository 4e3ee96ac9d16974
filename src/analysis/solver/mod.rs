//! Finds the nearest slider steps on which every check and goal passes.

mod score;
mod search;
mod space;

use std::collections::BTreeSet;

use super::{Criterion, Judge};
use crate::model::{Param, Tuning, Values};
use crate::sim::{Cancelled, Mistake, Progress, Setup};
use search::Search;
use space::{Point, Space};

#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    /// Whether `values` pass, on the tuning's own draws and on fresh ones. If not, they are the closest found.
    pub solved: bool,
    pub values: Values,
    pub changes: Vec<ProposedChange>,
    /// What still fails; empty when solved.
    pub conflicts: Vec<Conflict>,
    /// How many sets of values were tried. Finding none among them proves nothing about the rest.
    pub tried: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProposedChange {
    pub key: Param,
    pub from: f64,
    pub to: f64,
    /// What would fail if this one change were left out.
    pub mends: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    /// A goal or check that fails with the closest values.
    pub name: String,
    /// What fails instead in the best set found that passes it; empty if no set tried passes it.
    pub conflicts_with: Vec<String>,
}

/// Nearest means the least sum of changes, each over its slider's width.
pub fn solve(
    tuning: &Tuning,
    mistake: Option<Mistake>,
    locked: &BTreeSet<Param>,
    progress: &Progress,
) -> Result<Proposal, Cancelled> {
    let judge = Judge::new(tuning, Setup::new(tuning, mistake));
    let space = Space::new(tuning, locked);
    let mut search = Search::new(&judge, &space, progress);
    let best = search.run()?;
    let names =
        |criteria: &[Criterion]| criteria.iter().map(|criterion| criterion.name(&tuning.goals).to_owned()).collect();
    let failing = search.score(best)?.failing;
    let conflict = |&criterion: &Criterion| {
        let mut price = search.price_of_passing(criterion);
        price.retain(|other| !failing.contains(other));
        Conflict { name: criterion.name(&tuning.goals).to_owned(), conflicts_with: names(&price) }
    };
    let conflicts = failing.iter().map(conflict).collect();
    let values = space.values(best);
    let mut changes = Vec::new();
    for (axis, key) in Param::SIX.into_iter().enumerate().filter(|&(axis, _)| best[axis] != space.origin[axis]) {
        let without = search.score(moved(best, axis, space.origin[axis]))?;
        let mut mends = if without.failing.is_empty() { without.unsure } else { without.failing };
        mends.retain(|criterion| !failing.contains(criterion));
        changes.push(ProposedChange { key, from: tuning.values.get(key), to: values.get(key), mends: names(&mends) });
    }
    Ok(Proposal { solved: failing.is_empty(), values, changes, conflicts, tried: search.tried() })
}

fn moved(mut point: Point, axis: usize, step: usize) -> Point {
    point[axis] = step;
    point
}
