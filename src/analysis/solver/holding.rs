//! Whether a point is an answer, and how much of its changes it can do without.

use guardsmith_runtime::TOLERANCE;

use super::bench::{Depth, Look, Need, Test};
use super::search::Search;
use super::space::{Point, moved};
use crate::analysis::Criterion;
use crate::sim::Cancelled;

/// Why a point is no answer.
enum Flaw {
    /// It is not valid, or a check fails.
    Plain,
    In(Test),
}

impl Search<'_> {
    pub fn is_given_up(&self, need: Need) -> bool {
        self.concessions.get(&need) == Some(&f64::NEG_INFINITY)
    }

    pub fn is_cheaper(&self, point: &Point) -> bool {
        self.best.as_ref().is_none_or(|best| self.bench.space.cost(point).beats(self.bench.space.cost(best)))
    }

    /// Makes it the best, if it is cheaper and holds.
    pub fn accept(&mut self, point: &Point) -> Result<(), Cancelled> {
        if self.is_cheaper(point) && self.flaw(point)?.is_none() {
            self.best = Some(point.clone());
        }
        Ok(())
    }

    /// What keeps a view from holding, as far as a look shows. On fresh draws a goal must have room to spare.
    pub fn faults(&self, view: usize, look: &Look, depth: Depth) -> Vec<Criterion> {
        let is_short = |&(&goal, (_, result)): &(&usize, &(u32, _))| {
            let safety = self.bench.views[view].safety(goal, result);
            let needed = self.concessions.get(&(view, Criterion::Goal(goal))).map_or(safety, |it| it.min(safety));
            !result.passed() || depth == Depth::Fresh && result.margin < needed - TOLERANCE
        };
        let goals = look.goals.iter().filter(is_short).map(|(&goal, _)| Criterion::Goal(goal));
        let faults = goals.chain(look.rules.iter().copied().map(Criterion::Rule));
        faults.filter(|&it| !self.is_given_up((view, it))).collect()
    }

    /// The first that is found. A trial that has one is watched from then on.
    fn flaw(&mut self, point: &Point) -> Result<Option<Flaw>, Cancelled> {
        let Some(flaw) = self.flaw_among(point, &self.watched.clone())? else {
            let flaw = self.flaw_among(point, &self.bench.tests_of(&self.views))?;
            self.watched.extend(if let Some(Flaw::In(test)) = flaw { Some(test) } else { None });
            return Ok(flaw);
        };
        Ok(Some(flaw))
    }

    fn flaw_among(&mut self, point: &Point, tests: &[Test]) -> Result<Option<Flaw>, Cancelled> {
        for depth in [Depth::Fresh, Depth::Own] {
            self.bench.read(std::slice::from_ref(point), &self.views, tests, depth)?;
            for &view in &self.views {
                let Some(look) = self.bench.look(point, view, depth) else { return Ok(Some(Flaw::Plain)) };
                let test_of = |goal| {
                    tests.iter().find(|it| it.0 == view && self.bench.views[view].goals_of[it.1].contains(&goal))
                };
                let flaw = self.faults(view, look, depth).into_iter().find_map(|fault| match fault {
                    Criterion::Goal(goal) => test_of(goal).copied().map(Flaw::In),
                    Criterion::Rule(_) => Some(Flaw::Plain),
                });
                if flaw.is_some() {
                    return Ok(flaw);
                }
            }
        }
        Ok(None)
    }

    /// Undoes each change that is not needed, and shortens the others as far as the point still holds.
    pub fn drawn_back(&mut self, mut point: Point) -> Result<Point, Cancelled> {
        let space = self.bench.space;
        self.undo_the_needless(&mut point)?;
        for axis in space.changed(&point) {
            self.advance()?;
            point = self.shortened(point, axis)?;
        }
        self.undo_the_needless(&mut point)?;
        Ok(point)
    }

    fn undo_the_needless(&mut self, point: &mut Point) -> Result<(), Cancelled> {
        let space = self.bench.space;
        for axis in space.changed(point) {
            let undone = moved(point, &[(axis, space.origin[axis])]);
            if self.flaw(&undone)?.is_none() {
                *point = undone;
            }
        }
        Ok(())
    }

    /// Halves the change on the trials alone that have stood in the way, and plays the others where that ends.
    fn shortened(&mut self, point: Point, axis: usize) -> Result<Point, Cancelled> {
        let (at, mut suspects) = (|step| moved(&point, &[(axis, step)]), Vec::new());
        let mut edge = self.bench.space.origin[axis];
        while edge != point[axis] {
            match self.flaw(&at(edge))? {
                Some(Flaw::In(test)) => suspects.push(test),
                Some(Flaw::Plain) => {}
                None => break,
            }
            let mut failing = std::mem::replace(&mut edge, point[axis]);
            while failing.abs_diff(edge) > 1 {
                let middle = failing.midpoint(edge);
                *if self.flaw_among(&at(middle), &suspects)?.is_none() { &mut edge } else { &mut failing } = middle;
            }
        }
        Ok(at(edge))
    }

    /// Where trying is cheap: every cheaper way to share the best's changes between two of its numbers, nearest first.
    pub fn trade(&mut self) -> Result<(), Cancelled> {
        const MOST_LISTED: usize = 4_000;
        let space = self.bench.space;
        let changed = self.best.as_ref().map(|best| space.changed(best)).unwrap_or_default();
        for (&one, &other) in
            changed.iter().flat_map(|one| changed.iter().filter(move |&it| one < it).map(move |it| (one, it)))
        {
            let Some(best) = self.best.clone() else { break };
            let around = |axis: usize| 0..space.axes[axis].steps.len();
            let both = around(one).flat_map(|x| around(other).map(move |y| [(one, x), (other, y)]));
            let cost =
                |moves: &[(usize, usize); 2]| space.cost_on(one, moves[0].1).plus(space.cost_on(other, moves[1].1));
            let bound = cost(&[(one, best[one]), (other, best[other])]);
            let mut cheaper = Vec::from_iter(both.filter(|moves| cost(moves).beats(bound)));
            cheaper.sort_by_key(|moves| moves[0].1.abs_diff(best[one]) + moves[1].1.abs_diff(best[other]));
            let points = Vec::from_iter(cheaper.iter().take(MOST_LISTED).map(|moves| moved(&best, moves)));
            self.advance()?;
            self.inspect(&points, 1)?;
            points.iter().try_for_each(|point| self.accept(point))?;
        }
        self.best = self.best.clone().map(|best| self.drawn_back(best)).transpose()?;
        Ok(())
    }
}
