//! Rough looks at many points, which show a search the way.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::bench::{Depth, Look};
use super::gauge::{Rooms, room_of_the_rest, shortfall};
use super::lead::Line;
use super::search::Search;
use super::space::{Point, moved};
use crate::analysis::Criterion;
use crate::model::Goal;
use crate::sim::Cancelled;

/// Rooms, but for those of goals that were not played.
type Readout = Vec<Option<f64>>;

/// A point that has been read closely, to search from.
pub struct Centre {
    pub point: Point,
    pub rooms: Rooms,
}

/// How some numbers are glanced along.
#[derive(Clone, Copy)]
pub struct Pass {
    pub each_way: usize,
    pub runs: u32,
    /// Whether it reaches past each number's usual steps.
    pub is_wide: bool,
}

impl Search<'_> {
    /// Reads every goal at a point, and from then on watches those that have little room there.
    pub fn visit(&mut self, point: &Point) -> Result<Centre, Cancelled> {
        const LITTLE_ROOM: f64 = 0.4;
        /// Beside a shortfall of more than this, the noise of a few runs is no matter.
        const NEAR: f64 = 0.5;
        let (tests, points, depth) = (self.bench.tests_of(&self.views), std::slice::from_ref(point), Depth::Rough(32));
        self.bench.read(points, &self.views, &tests, depth)?;
        for test @ (index, trial) in tests {
            let (view, look) = (&self.bench.views[index], self.bench.look(point, index, depth).expect("it is valid"));
            let is_tight = |goal: &usize| {
                let result = &look.goals[goal].1;
                !self.is_given_up((index, Criterion::Goal(*goal)))
                    && (!result.passed() || view.rooms(*goal, result).any(|room| room < LITTLE_ROOM))
            };
            if !self.watched.contains(&test) && (!view.is_random[trial] || view.goals_of[trial].iter().any(is_tight)) {
                self.watched.push(test);
            }
        }
        let rooms = |search: &Self| {
            Vec::from_iter(search.rooms(&search.fresh_looks(point).expect("it is valid")).into_iter().flatten())
        };
        if shortfall(&rooms(self)) < NEAR {
            self.bench.read(points, &self.views, &self.watched, Depth::Rough(512))?;
        }
        Ok(Centre { point: point.clone(), rooms: rooms(self) })
    }

    /// By view, all that has been read on fresh draws; `None` if the point is not valid.
    fn fresh_looks(&self, point: &Point) -> Option<Vec<Look>> {
        self.views.iter().map(|&view| self.bench.look(point, view, Depth::Fresh).cloned()).collect()
    }

    /// From a look at each of the search's views.
    fn rooms(&self, looks: &[Look]) -> Readout {
        let mut rooms = Vec::from_iter(looks.iter().map(|look| Some(room_of_the_rest(look))));
        for (&index, look) in self.views.iter().zip(looks) {
            let view = &self.bench.views[index];
            for (goal, Goal { min, max, .. }) in view.tuning.goals.iter().enumerate() {
                match look.goals.get(&goal) {
                    _ if self.is_given_up((index, Criterion::Goal(goal))) => {}
                    Some((_, result)) => rooms.extend(view.rooms(goal, result).map(Some)),
                    None => rooms.extend(min.iter().chain(max).map(|_| None)),
                }
            }
        }
        rooms
    }

    /// By point, the centre's rooms and what the same few runs add to them there, so that most of their noise cancels.
    /// Only the watched goals are played, and the players keep the centre's tactics. `None` where it is not valid.
    pub fn glance(&mut self, points: &[Point], runs: u32, centre: &Centre) -> Result<Vec<Option<Rooms>>, Cancelled> {
        if self.bench.is_exact {
            return self.inspect(points, runs);
        }
        let points = [points, std::slice::from_ref(&centre.point)].concat();
        let look = |point, view| self.bench.glance((point, view), &self.watched, runs, &centre.point);
        let looks = |point| self.views.iter().map(|&view| look(point, view)).collect();
        let looks = points.par_iter().with_max_len(1).map(looks).collect::<Result<_, _>>()?;
        let mut readouts = self.noted(&points, looks);
        let at_centre = readouts.pop().flatten().expect("a centre is valid");
        let rooms = |readout: Readout| {
            let effects = readout.iter().zip(&at_centre).map(|(there, here)| there.zip(*here).map(|it| it.0 - it.1));
            centre.rooms.iter().zip(effects).map(|(room, effect)| room + effect.unwrap_or(0.0)).collect()
        };
        Ok(readouts.into_iter().map(|readout| readout.map(rooms)).collect())
    }

    /// As [`Self::glance`], for every goal and with tactics that are settled there.
    pub fn inspect(&mut self, points: &[Point], runs: u32) -> Result<Vec<Option<Rooms>>, Cancelled> {
        /// Enough to tell that a goal which had room to spare still has.
        const UNWATCHED_RUNS: u32 = 24;
        self.bench.read(points, &self.views, &self.watched, Depth::Rough(runs))?;
        self.bench.read(points, &self.views, &self.bench.tests_of(&self.views), Depth::Rough(UNWATCHED_RUNS))?;
        let looks = points.iter().map(|point| self.fresh_looks(point)).collect();
        Ok(self.noted(points, looks).into_iter().map(|readout| readout?.into_iter().collect()).collect())
    }

    /// `looks` are by point and view.
    fn noted(&mut self, points: &[Point], looks: Vec<Option<Vec<Look>>>) -> Vec<Option<Readout>> {
        for (point, looks) in points.iter().zip(&looks) {
            self.tried.extend(looks.is_some().then(|| point.clone()));
            for (&view, look) in self.views.iter().zip(looks.iter().flatten()) {
                for (&goal, (_, result)) in &look.goals {
                    let kindest = self.kindest.entry((view, goal)).or_insert((f64::MIN, point.clone()));
                    if result.margin > kindest.0 {
                        *kindest = (result.margin, point.clone());
                    }
                }
            }
        }
        looks.iter().map(|looks| looks.as_ref().map(|looks| self.rooms(looks))).collect()
    }

    /// What each of these numbers does by itself from `centre`.
    pub fn survey(&mut self, centre: &Centre, axes: &[usize], pass: Pass) -> Result<BTreeMap<usize, Line>, Cancelled> {
        let steps = |&axis: &usize| self.probes(&centre.point, axis, pass).into_iter().map(move |step| (axis, step));
        let moves = Vec::from_iter(axes.iter().flat_map(steps));
        let points = Vec::from_iter(moves.iter().map(|&it| moved(&centre.point, &[it])));
        let unmoved = |&axis: &usize| (axis, Line::from([(centre.point[axis], centre.rooms.clone())]));
        let mut lines = BTreeMap::from_iter(axes.iter().map(unmoved));
        for ((axis, step), rooms) in moves.into_iter().zip(self.glance(&points, pass.runs, centre)?) {
            lines.entry(axis).or_default().extend(rooms.map(|rooms| (step, rooms)));
        }
        Ok(lines)
    }

    /// Steps that thin out with distance from the centre, with both ends, the origin's and the default's.
    fn probes(&self, centre: &Point, axis: usize, Pass { each_way, is_wide, .. }: Pass) -> BTreeSet<usize> {
        let (own, from) = (&self.bench.space.axes[axis], centre[axis]);
        let mut steps = BTreeSet::from_iter(own.default.into_iter().chain([self.bench.space.origin[axis]]));
        let has_outgrown =
            from != self.bench.space.origin[axis] && !(own.usual.start + 1..own.usual.end - 1).contains(&from);
        for range in [own.usual.clone()].into_iter().chain((is_wide || has_outgrown).then_some(0..own.steps.len())) {
            for end in [range.start, range.end - 1] {
                let (span, each_way) = (end as f64 - from as f64, each_way.min(2 * end.abs_diff(from)));
                let parts = (1..=each_way).map(|index| index as f64 / each_way as f64);
                steps.extend(parts.map(|part| (from as f64 + span * part * part.sqrt()).round() as usize));
            }
        }
        steps.remove(&from);
        steps
    }
}
