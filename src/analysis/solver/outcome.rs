//! What a search has shown, and no more than that.

use std::collections::BTreeSet;

use super::score::Score;
use super::search::Search;
use super::space::{Point, moved};
use super::survey::Draws;
use super::{Conflict, Proposal, ProposedChange, Unsettled};
use crate::analysis::Criterion;
use crate::sim::Cancelled;

impl Search<'_> {
    /// The best, or else the set that comes closest without failing anything that the origin passes.
    pub fn closest(&self) -> Point {
        let space = self.survey.space;
        let at_origin = &self.scores[&space.origin].failing;
        let rank = |(point, score): &(&Point, &Score)| {
            let shortfall = if score.failing.is_empty() { 0.0 } else { score.shortfall };
            (!score.passes(), shortfall, space.distance(**point))
        };
        let no_worse = self.scores.iter().filter(|(_, score)| score.failing.iter().all(|it| at_origin.contains(it)));
        let closest = || no_worse.min_by(|one, other| rank(one).partial_cmp(&rank(other)).expect("scores are finite"));
        self.best.or_else(|| closest().map(|(&point, _)| point)).unwrap_or(space.origin)
    }

    pub fn proposal(mut self) -> Result<Proposal, Cancelled> {
        let (space, point) = (self.survey.space, self.closest());
        let score = self.score(point)?.clone();
        let mut changes = Vec::new();
        for (index, axis) in space.axes.iter().enumerate().filter(|&(index, _)| point[index] != space.origin[index]) {
            let mut mends = self.score(moved(point, index, space.origin[index]))?.faults().to_vec();
            mends.retain(|criterion| !score.failing.contains(criterion));
            let [from, to] = [space.origin, point].map(|point| axis.steps[point[index]]);
            changes.push(ProposedChange { key: axis.key, from, to, mends: self.names(&mends) });
        }
        // Leaving a change out may have turned up something nearer.
        if self.closest() != point {
            return self.proposal();
        }
        let at_origin = &self.scores[&space.origin];
        let free = space.axes.iter().filter(|axis| axis.steps.len() > 1);
        Ok(Proposal {
            solved: score.passes(),
            values: space.values(point),
            changes,
            conflicts: score.failing.iter().map(|&criterion| self.conflict(criterion, &score.failing)).collect(),
            unsettled: self.unsettled(point, &score)?,
            started_lucky: at_origin.failing.is_empty() && !at_origin.passes(),
            tried: self.tried.len(),
            searched: free.map(|axis| (axis.key, [axis.steps[0], axis.steps[axis.steps.len() - 1]])).collect(),
        })
    }

    fn names(&self, criteria: &[Criterion]) -> Vec<String> {
        criteria.iter().map(|criterion| criterion.name(&self.survey.judge.tuning.goals).to_owned()).collect()
    }

    fn conflict(&self, criterion: Criterion, failing: &[Criterion]) -> Conflict {
        let passing = self.scores.values().filter(|score| !score.failing.contains(&criterion));
        let always_failing = passing.map(|score| score.failing.clone()).reduce(|mut so_far, failing| {
            so_far.retain(|other| failing.contains(other));
            so_far
        });
        let others = Vec::from_iter(always_failing.iter().flatten().copied().filter(|other| !failing.contains(other)));
        let name = criterion.name(&self.survey.judge.tuning.goals).to_owned();
        Conflict { name, ever_passed: always_failing.is_some(), conflicts_with: self.names(&others) }
    }

    fn unsettled(&self, point: Point, score: &Score) -> Result<Vec<Unsettled>, Cancelled> {
        let is_lucky =
            |&goal: &usize| score.fresh.as_ref().is_some_and(|it| it.failing.contains(&Criterion::Goal(goal)));
        let describe = |goal: usize| {
            let on = |draws| {
                let results = self.survey.results(&BTreeSet::from([point]), &[goal], draws)?;
                Ok((self.survey.setup(draws).runs, results[0].1[0]))
            };
            let goal = self.survey.judge.tuning.goals[goal].clone();
            Ok(Unsettled { goal, own: on(Draws::Own)?, fresh: on(Draws::Fresh)? })
        };
        self.survey.every_goal().into_iter().filter(is_lucky).map(describe).collect()
    }
}
