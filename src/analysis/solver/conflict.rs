//! What stands in the way of each thing that still fails. It claims no more than was seen.

use std::collections::{BTreeMap, BTreeSet};

use super::Conflict;
use super::bench::{Depth, Need};
use super::search::Search;
use super::space::Point;
use crate::analysis::Criterion;
use crate::sim::Cancelled;

impl Search<'_> {
    /// For each of the needs that are `failing` at the `closest` point.
    pub fn conflicts(&mut self, closest: &Point, failing: &BTreeSet<Need>) -> Result<Vec<Conflict>, Cancelled> {
        if failing.is_empty() {
            return Ok(Vec::new());
        }
        // A glance is too rough to say that a goal can be met.
        let kindest = Vec::from_iter(self.kindest.values().map(|(_, point)| point.clone()));
        self.bench.read(&kindest, &self.views, &self.bench.tests_of(&self.views), Depth::Own)?;
        self.clear_bystanders(closest, failing)?;
        let mut conflicts: Vec<Conflict> = Vec::new();
        for (need @ (view, criterion), rivals) in self.rivals_of(failing) {
            let (name, view) = (self.names([need]).remove(0), &self.bench.views[view]);
            let unjudged = match criterion {
                Criterion::Goal(goal) => view.tuning.goals[goal].why_unjudged(&view.tuning),
                Criterion::Rule(_) => None,
            };
            if conflicts.iter().all(|earlier| earlier.name != name) {
                let variants =
                    if self.bench.space.task.combination.is_none() { &view.variants[..] } else { &[] }.into();
                let (ever_passed, (rivals, one_of)) = (rivals.is_some(), rivals.unwrap_or_default());
                let (is_in_reach, conflicts_with) = (self.is_in_reach(need), self.names(rivals));
                conflicts.push(Conflict { name, variants, unjudged, is_in_reach, ever_passed, conflicts_with, one_of });
            }
        }
        Ok(conflicts)
    }

    /// A goal that has passed only at extremes seems to conflict with all that failed there. So it is searched for with
    /// one of those given up at a time, and a point that holds clears the others.
    fn clear_bystanders(&mut self, closest: &Point, failing: &BTreeSet<Need>) -> Result<(), Cancelled> {
        const MOST_RIVALS: usize = 4;
        let pairs =
            self.rivals_of(failing).into_iter().filter(|it| self.views.contains(&it.0.0)).flat_map(|(need, rivals)| {
                let in_doubt = rivals.filter(|(rivals, one_of)| rivals.len() > 1 && !one_of).unwrap_or_default();
                in_doubt.0.into_iter().map(move |rival| (need, rival))
            });
        let conceded = self.concessions.clone();
        for (need, rival) in Vec::from_iter(pairs.take(MOST_RIVALS)) {
            self.concessions.clone_from(&conceded);
            self.concessions.extend([(need, 0.0), (rival, f64::NEG_INFINITY)]);
            let passes = |(_, by_view): &(Point, BTreeMap<usize, Vec<Need>>)| {
                by_view.get(&need.0).is_some_and(|failing| !failing.contains(&need))
            };
            let passing = self.failing_by_point().into_iter().filter(passes).map(|(point, _)| point);
            let size = |point: &Point| self.bench.space.cost(point).size();
            let cheapest = passing.min_by(|one, other| size(one).total_cmp(&size(other)));
            self.look_around(cheapest.into_iter().chain([closest.clone()]))?;
        }
        self.concessions = conceded;
        Ok(())
    }

    /// Each with its [`rivals`], or with `None` if it has never passed.
    fn rivals_of(&self, failing: &BTreeSet<Need>) -> Vec<(Need, Option<Rivals>)> {
        let seen = self.failing_by_point();
        let passing = |need: Need| {
            let passing = seen.values().filter(|by_view| by_view.get(&need.0).is_some_and(|it| !it.contains(&need)));
            Vec::from_iter(passing.map(|by_view| BTreeSet::from_iter(by_view.values().flatten().copied())))
        };
        let never = BTreeSet::from_iter(failing.iter().copied().filter(|&need| passing(need).is_empty()));
        let of = |need| rivals(passing(need).into_iter().map(|failing| &failing - &never).collect());
        failing.iter().map(|&need| (need, (!never.contains(&need)).then(|| of(need)))).collect()
    }
}

type Rivals = (Vec<Need>, bool);

/// What is in all of these sets or, failing that, a few things of which each set has one. The flag tells the second.
fn rivals(mut sets: Vec<BTreeSet<Need>>) -> Rivals {
    let in_all = sets.iter().cloned().reduce(|all, next| &all & &next).unwrap_or_default();
    if !in_all.is_empty() || sets.is_empty() || sets.iter().any(BTreeSet::is_empty) {
        return (in_all.into_iter().collect(), false);
    }
    let mut cover = Vec::new();
    let commonest = |sets: &[BTreeSet<Need>]| {
        let all = BTreeSet::from_iter(sets.iter().flatten().copied());
        all.into_iter().rev().max_by_key(|need| sets.iter().filter(|set| set.contains(need)).count())
    };
    while let Some(need) = commonest(&sets) {
        sets.retain(|set| !set.contains(&need));
        cover.push(need);
    }
    (cover, true)
}
