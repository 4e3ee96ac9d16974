//! From a search to an answer for every combination, or to the closest that was found.

use std::collections::{BTreeMap, BTreeSet};

use super::bench::{Depth, Need};
use super::search::Search;
use super::space::{Point, moved};
use super::{Proposal, ProposedChange, Unsettled};
use crate::analysis::{Criterion, Judge};
use crate::model::Address;
use crate::sim::{Cancelled, Setup};

/// How many more combinations are taken into the search at a time.
const JOINING: usize = 3;

impl Search<'_> {
    pub fn proposal(mut self) -> Result<Proposal, Cancelled> {
        let (space, origin) = (self.bench.space, &self.bench.space.origin);
        let is_failing = !self.failing(origin, Depth::Own)?.is_empty();
        let started_lucky = !is_failing && !self.failing(origin, Depth::Fresh)?.is_empty();
        let point = if is_failing || started_lucky { self.answer()? } else { origin.clone() };
        let failing = self.failing(&point, Depth::Certain)?;
        let unsettled = if failing.is_empty() { self.unsettled(&point)? } else { Vec::new() };
        let changes = space.changed(&point).into_iter().map(|axis| self.change(&point, axis));
        let changes = changes.collect::<Result<_, _>>()?;
        let free = space.axes.iter().filter(|axis| axis.steps.len() > 1);
        Ok(Proposal {
            task: space.task.clone(),
            solved: failing.is_empty() && unsettled.is_empty(),
            values: space.document_at(&point).expect("an answer is valid").values_of(space.task.home()),
            changes,
            conflicts: self.conflicts(&point, &failing)?,
            unsettled,
            started_lucky,
            combinations: self.bench.views.len() - 1,
            tried: (&self.tried | &self.failing_by_point().into_keys().collect()).len(),
            searched: free.map(|axis| (axis.key.clone(), [axis.steps[0], axis.steps[axis.steps.len() - 1]])).collect(),
        })
    }

    /// Searches in one view that fails, and takes in others for as long as the answer fails in them.
    fn answer(&mut self) -> Result<Point, Cancelled> {
        let mut point = self.bench.space.origin.clone();
        loop {
            let mut joining = Vec::new();
            let wanted = if self.views.is_empty() { 1 } else { JOINING };
            for depth in [Depth::Own, Depth::Fresh] {
                for view in 0..self.bench.views.len() {
                    let is_open = joining.len() < wanted && !joining.contains(&view) && !self.views.contains(&view);
                    if is_open && self.faults_at(&point, view, depth)?.is_none_or(|faults| !faults.is_empty()) {
                        joining.push(view);
                    }
                }
            }
            if joining.is_empty() {
                return Ok(point);
            }
            self.views.extend(joining);
            self.give_up_the_hopeless()?;
            self.run(&point)?;
            if let Some(best) = self.best.clone() {
                point = best;
                continue;
            }
            let given_up = |search: &Self| search.concessions.keys().filter(|&&need| search.is_given_up(need)).count();
            let hopeless = given_up(self);
            point = self.closest()?;
            // More combinations cannot mend what fails in these.
            if given_up(self) > hopeless {
                return Ok(point);
            }
        }
    }

    /// Those goals that cannot be judged, or that nothing free has a part in.
    fn give_up_the_hopeless(&mut self) -> Result<(), Cancelled> {
        self.concessions.clear();
        let origin = &self.bench.space.origin;
        for view in self.views.clone() {
            let look = self.bench.whole_look(origin, view, Depth::Own)?.expect("the origin is valid");
            let rules = look.rules.iter().copied().map(Criterion::Rule);
            for criterion in (0..look.goals.len()).map(Criterion::Goal).chain(rules) {
                let is_unjudged = matches!(criterion, Criterion::Goal(goal) if look.goals[&goal].1.unjudged.is_some());
                if is_unjudged || !self.is_in_reach((view, criterion)) {
                    self.concessions.insert((view, criterion), f64::NEG_INFINITY);
                }
            }
        }
        Ok(())
    }

    pub fn is_in_reach(&self, (view, criterion): Need) -> bool {
        let (tuning, mut free) = (&self.bench.views[view].tuning, self.bench.space.axes.iter().map(|axis| &axis.key));
        let judge = Judge::new(tuning, Setup::new(tuning, None));
        match criterion {
            Criterion::Goal(goal) => free.any(|key| judge.bears_on(key, judge.trial_of[goal])),
            Criterion::Rule(_) => free.any(|key| matches!(key, Address::Value(_))),
        }
    }

    /// Of the points that fail nothing that the origin passes, one that fails least, drawn back as far as that holds.
    fn closest(&mut self) -> Result<Point, Cancelled> {
        const WEIGHED: usize = 4;
        let (space, views) = (self.bench.space, self.views.clone());
        let at_origin = self.failing_in(&views, &space.origin, Depth::Certain)?;
        let seen =
            self.failing_by_point().into_iter().filter(|(_, by_view)| views.iter().all(|it| by_view.contains_key(it)));
        let seen = seen.map(|(point, by_view)| (point, BTreeSet::from_iter(by_view.into_values().flatten())));
        let hopes = seen.filter(|(_, failing)| failing.is_subset(&at_origin));
        let mut hopes = Vec::from_iter(hopes.map(|(point, failing)| (failing.len(), space.cost(&point).size(), point)));
        hopes.sort_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
        let mut weighed = Vec::new();
        for point in [space.origin.clone()].into_iter().chain(hopes.into_iter().take(WEIGHED).map(|it| it.2)) {
            let [own, fresh] = [Depth::Certain, Depth::Fresh].map(|depth| self.failing_in(&views, &point, depth));
            let (own, fresh) = (own?, fresh?);
            weighed.extend(own.is_subset(&at_origin).then(|| ((own.len(), (&own | &fresh).len()), own, point)));
        }
        let (_, failing, point) = weighed.into_iter().min_by_key(|it| it.0).expect("the origin is among them");
        for view in views {
            let look = self.bench.whole_look(&point, view, Depth::Fresh)?.expect("it is valid");
            let margins = look.goals.iter().map(|(&goal, (_, it))| ((view, Criterion::Goal(goal)), it.margin));
            self.concessions.extend(margins);
        }
        self.concessions.extend(failing.into_iter().map(|need| (need, f64::NEG_INFINITY)));
        self.drawn_back(point)
    }

    fn failing(&mut self, point: &Point, depth: Depth) -> Result<BTreeSet<Need>, Cancelled> {
        self.failing_in(&Vec::from_iter(0..self.bench.views.len()), point, depth)
    }

    fn failing_in(&mut self, views: &[usize], point: &Point, depth: Depth) -> Result<BTreeSet<Need>, Cancelled> {
        self.bench.read(std::slice::from_ref(point), views, &self.bench.tests_of(views), depth)?;
        let looks = views.iter().filter_map(|&view| Some((view, self.bench.look(point, view, depth)?)));
        Ok(looks.flat_map(|(view, look)| look.failing().map(move |criterion| (view, criterion))).collect())
    }

    /// `None` if the point is not valid.
    fn faults_at(&mut self, point: &Point, view: usize, depth: Depth) -> Result<Option<Vec<Criterion>>, Cancelled> {
        Ok(self.bench.whole_look(point, view, depth)?.map(|look| self.faults(view, &look, depth)))
    }

    /// By point, what fails in each view whose goals have all been read there.
    pub fn failing_by_point(&self) -> BTreeMap<Point, BTreeMap<usize, Vec<Need>>> {
        let mut by_point: BTreeMap<Point, BTreeMap<usize, Vec<Need>>> = BTreeMap::new();
        for (point, view, look) in self.bench.whole_looks() {
            by_point.entry(point.clone()).or_default().insert(view, look.failing().map(|it| (view, it)).collect());
        }
        by_point
    }

    /// Each name once.
    pub fn names(&self, needs: impl IntoIterator<Item = Need>) -> Vec<String> {
        let mut seen = BTreeSet::new();
        let names = needs.into_iter().map(|(view, criterion)| criterion.name(&self.bench.views[view].tuning.goals));
        names.filter(|&name| seen.insert(name)).map(String::from).collect()
    }

    fn change(&mut self, point: &Point, axis: usize) -> Result<ProposedChange, Cancelled> {
        let (space, mut mends) = (self.bench.space, Vec::new());
        let undone = moved(point, &[(axis, space.origin[axis])]);
        for depth in [Depth::Own, Depth::Fresh] {
            for view in if mends.is_empty() { self.views.clone() } else { Vec::new() } {
                mends.extend(self.faults_at(&undone, view, depth)?.into_iter().flatten().map(|it| (view, it)));
            }
        }
        let [from, to] = [&space.origin, point].map(|point| space.axes[axis].steps[point[axis]]);
        Ok(ProposedChange { key: space.axes[axis].key.clone(), from, to, mends: self.names(mends) })
    }

    fn unsettled(&mut self, point: &Point) -> Result<Vec<Unsettled>, Cancelled> {
        let mut unsettled: Vec<Unsettled> = Vec::new();
        for (view, criterion) in self.failing(point, Depth::Fresh)? {
            let Criterion::Goal(index) = criterion else { continue };
            let [own, fresh] = [Depth::Certain, Depth::Fresh]
                .map(|depth| Ok(self.bench.whole_look(point, view, depth)?.expect("an answer is valid").goals[&index]));
            let goal = self.bench.views[view].tuning.goals[index].clone();
            if unsettled.iter().all(|earlier| earlier.goal != goal) {
                unsettled.push(Unsettled { goal, own: own?, fresh: fresh? });
            }
        }
        Ok(unsettled)
    }
}
