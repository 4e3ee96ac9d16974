//! The search: glance along each number, try the changes that promise most, and take back all that is not needed.

use std::collections::{BTreeMap, BTreeSet};

use guardsmith_runtime::TOLERANCE;
use rayon::prelude::*;

use super::bench::{Bench, Depth, Look, Need};
use super::forecast::{Forecast, THRIFT};
use super::space::{Cost, Point, moved};
use crate::analysis::Criterion;
use crate::sim::{Cancelled, Luck};

/// How many numbers are still looked along once it is known which matter.
const LEVERS: usize = 8;
/// The glances of one round, which the numbers share.
const GLANCES: usize = 64;
const MOST_ROUNDS: usize = 8;
/// What a search adds to a progress.
const WORK: u64 = 1 << 20;

/// How hard a round looks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Care {
    /// Few runs, with the players' tactics carried over, along the sliders of the numbers that matter most.
    Brisk,
    /// More runs, with tactics settled anew, along every number and past its slider's ends.
    Thorough,
}

pub struct Search<'a> {
    pub bench: Bench<'a>,
    /// The views that are judged at every point. Another joins them when an answer fails in it.
    pub views: Vec<usize>,
    /// The margins that will do where the safe one is not to be had; minus infinity for what is given up.
    pub concessions: BTreeMap<Need, f64>,
    /// The cheapest point so far that holds.
    pub best: Option<Point>,
    /// Of the points glanced at, how many, and the one on which each goal had most to spare.
    pub glances: usize,
    pub kindest: BTreeMap<Need, (f64, Point)>,
    levers: Vec<usize>,
    work_left: u64,
}

impl<'a> Search<'a> {
    pub fn new(bench: Bench<'a>) -> Self {
        bench.progress.plan(WORK);
        let (views, concessions, kindest, levers) = Default::default();
        Self { bench, views, concessions, best: None, glances: 0, kindest, levers, work_left: WORK }
    }

    /// Looks for a point that holds, and then for cheaper ones.
    pub fn run(&mut self, start: &Point) -> Result<(), Cancelled> {
        self.best = None;
        self.accept(start)?;
        let stuck = self.descend(start.clone(), Care::Brisk)?;
        if self.best.is_none() {
            self.descend(stuck, Care::Thorough)?;
        }
        if self.best.is_none() {
            for start in self.scattered_starts()? {
                self.accept(&start)?;
                self.descend(self.best.clone().unwrap_or(start), Care::Brisk)?;
                if self.best.is_some() {
                    break;
                }
            }
        }
        if self.bench.is_exact { self.trade() } else { Ok(()) }
    }

    /// Returns where it came to rest.
    fn descend(&mut self, mut centre: Point, mut care: Care) -> Result<Point, Cancelled> {
        for _ in 0..MOST_ROUNDS {
            let (before, space) = (self.best.clone(), self.bench.space);
            self.bench.try_all(&[centre.clone()], &self.views, Depth::Quick)?;
            let mut hopes = self.survey(&centre, care)?;
            hopes.truncate(if self.bench.is_exact { usize::MAX } else { 6 });
            self.bench.try_all(&hopes, &self.views, Depth::Quick)?;
            hopes.sort_by(|one, other| space.cost(one).size().total_cmp(&space.cost(other).size()));
            hopes.iter().try_for_each(|point| self.accept(point))?;
            let lowest = hopes.iter().min_by(|one, other| self.height(one).total_cmp(&self.height(other)));
            centre = match &self.best {
                // Every other single change has just been weighed against it.
                Some(best) if space.cost(best).changes <= 1 && centre == space.origin => break,
                Some(best) if self.best != before => best.clone(),
                Some(_) => break,
                None => match lowest.filter(|it| self.height(it) < 0.97 * self.height(&centre)) {
                    Some(lower) => lower.clone(),
                    None => break,
                },
            };
            care = Care::Brisk;
        }
        Ok(centre)
    }

    /// Glances along the axes through `centre`, and gives the points that then seem most promising.
    fn survey(&mut self, centre: &Point, care: Care) -> Result<Vec<Point>, Cancelled> {
        self.advance()?;
        let (space, is_exact) = (self.bench.space, self.bench.is_exact);
        let axes = match self.levers.is_empty() || care == Care::Thorough || is_exact {
            true => BTreeSet::from_iter(0..space.axes.len()),
            false => self.levers.iter().copied().take(LEVERS).chain(space.changed(centre)).collect(),
        };
        let is_crowded = axes.len() > 2 * LEVERS;
        let runs = if is_crowded { 8 } else { 16 } * if care == Care::Thorough { 2 } else { 1 };
        let each_way = match is_exact {
            true => 100 * GLANCES,
            false if care == Care::Thorough => GLANCES,
            false => GLANCES / 2,
        } / axes.len().max(1);
        let steps = |axis| self.probes(centre, axis, each_way.max(2), is_exact || care == Care::Thorough);
        let moves = Vec::from_iter(axes.iter().flat_map(|&axis| steps(axis).into_iter().map(move |step| (axis, step))));
        let points = Vec::from_iter(moves.iter().map(|&it| moved(centre, &[it])).chain([centre.clone()]));
        let mut glances = self.glance(&points, runs, Some(centre).filter(|_| care == Care::Brisk))?;
        let Some(Some(at_centre)) = glances.pop() else { return Ok(Vec::new()) };
        let views = self.views.iter().zip(&at_centre).map(|(&view, glance)| {
            let close: &Look = self.bench.closest_look(centre, view).expect("the centre has been looked at");
            let counts = |&goal: &usize| !self.is_given_up((view, Criterion::Goal(goal)));
            (&self.bench.views[view], [close, glance], (0..close.goals.len()).filter(counts).collect())
        });
        let mut forecast = Forecast::new(space, centre, &Vec::from_iter(views));
        let mut lines: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for ((axis, step), looks) in moves.into_iter().zip(glances) {
            lines.entry(axis).or_default().extend(looks.map(|looks| (step, looks)));
        }
        lines.iter().for_each(|(&axis, glances)| forecast.learn(axis, glances));
        let (hopes, levers) = (forecast.promising(self.bound()), forecast.levers());
        if is_crowded {
            self.levers = levers;
        }
        Ok(hopes)
    }

    /// Steps that thin out with distance from the centre, with both ends, the origin's and the default's.
    fn probes(&self, centre: &Point, axis: usize, each_way: usize, is_wide: bool) -> BTreeSet<usize> {
        let (own, from) = (&self.bench.space.axes[axis], centre[axis]);
        let mut steps = BTreeSet::from_iter(own.default.into_iter().chain([self.bench.space.origin[axis]]));
        for range in [own.usual.clone()].into_iter().chain(is_wide.then_some(0..own.steps.len())) {
            for end in [range.start, range.end - 1] {
                let (span, each_way) = (end as f64 - from as f64, each_way.min(2 * end.abs_diff(from)));
                let parts = (1..=each_way).map(|index| index as f64 / each_way as f64);
                steps.extend(parts.map(|part| (from as f64 + span * part * part.sqrt()).round() as usize));
            }
        }
        steps.remove(&from);
        steps
    }

    /// By point, a look for each view; none where it is not valid.
    fn glance(
        &mut self,
        points: &[Point],
        runs: u32,
        like: Option<&Point>,
    ) -> Result<Vec<Option<Vec<Look>>>, Cancelled> {
        if self.bench.is_exact {
            self.bench.try_all(points, &self.views, Depth::Certain)?;
            let look = |point, view| self.bench.closest_look(point, view).map(|it| Look::clone(it));
            return Ok(points.iter().map(|point| self.views.iter().map(|&view| look(point, view)).collect()).collect());
        }
        let (bench, views) = (&self.bench, &self.views);
        let like = |view| like.and_then(|point| bench.closest_look(point, view)).map(|it| &**it);
        let looks = |point| views.iter().map(|&view| bench.glance(point, view, runs, like(view))).collect();
        let glances: Vec<Option<Vec<Look>>> = points.par_iter().with_max_len(1).map(looks).collect::<Result<_, _>>()?;
        for (point, looks) in points.iter().zip(&glances) {
            for (&view, look) in self.views.iter().zip(looks.iter().flatten()) {
                for (goal, result) in look.goals.iter().enumerate() {
                    let kindest =
                        self.kindest.entry((view, Criterion::Goal(goal))).or_insert((f64::MIN, point.clone()));
                    if result.margin > kindest.0 {
                        *kindest = (result.margin, point.clone());
                    }
                }
            }
        }
        self.glances += points.len();
        Ok(glances)
    }

    /// Some goals yield only when several numbers move at once: samples the grid, and gives the best samples.
    fn scattered_starts(&mut self) -> Result<Vec<Point>, Cancelled> {
        self.advance()?;
        let space = self.bench.space;
        let (count, starts) = if self.bench.is_exact { (1200, 5) } else { (GLANCES as u64, 2) };
        let sample = |number: u64| -> Point {
            let step = |(index, &origin): (usize, &usize)| {
                let (axis, [chance, place]) = (&space.axes[index], Luck::of_run(number, index as u32).shares());
                match self.levers.iter().take(LEVERS).any(|&it| it == index) || self.levers.is_empty() {
                    true if number == 0 => axis.default.unwrap_or(origin),
                    true if chance < 0.6 => axis.usual.start + (place * axis.usual.len() as f64) as usize,
                    _ => origin,
                }
            };
            space.origin.iter().enumerate().map(step).collect()
        };
        let samples = Vec::from_iter(BTreeSet::from_iter((0..count).map(sample)));
        let glances = self.glance(&samples, 16, None)?;
        let height = |looks: Vec<Look>| self.views.iter().zip(&looks).map(|(&view, it)| self.shortfall(view, it)).sum();
        let mut ranked =
            Vec::from_iter(glances.into_iter().zip(samples).filter_map(|(it, at)| Some((height(it?), at))));
        ranked.sort_by(|one: &(f64, _), other| one.0.total_cmp(&other.0));
        Ok(ranked.into_iter().take(starts).map(|(_, point)| point).collect())
    }

    /// Where trying is cheap: every cheaper way to share the best's changes between two of its numbers, nearest first.
    fn trade(&mut self) -> Result<(), Cancelled> {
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
            self.bench.try_all(&points, &self.views, Depth::Certain)?;
            points.iter().try_for_each(|point| self.accept(point))?;
        }
        Ok(())
    }

    fn bound(&self) -> Option<Cost> {
        self.best.as_ref().map(|best| self.bench.space.cost(best))
    }

    /// Makes it the best, less what it does not need, if it holds and that is cheaper.
    fn accept(&mut self, point: &Point) -> Result<(), Cancelled> {
        let (space, bound) = (self.bench.space, self.bound());
        if bound.is_none_or(|bound| space.cost(point).beats(bound)) && self.holds(point)? {
            self.best = Some(self.drawn_back(point.clone())?);
        }
        Ok(())
    }

    /// Undoes each change that is not needed, and shortens the others as far as the point still holds.
    pub fn drawn_back(&mut self, mut point: Point) -> Result<Point, Cancelled> {
        let space = self.bench.space;
        let undo = |search: &mut Self, point: &mut Point| {
            space.changed(point).into_iter().try_for_each(|axis| {
                let undone = moved(point, &[(axis, space.origin[axis])]);
                search.holds(&undone).map(|holds| {
                    if holds {
                        *point = undone
                    }
                })
            })
        };
        undo(self, &mut point)?;
        for axis in space.changed(&point) {
            self.advance()?;
            let mut failing = space.origin[axis];
            while failing.abs_diff(point[axis]) > 1 {
                let middle = moved(&point, &[(axis, failing.midpoint(point[axis]))]);
                if self.holds(&middle)? { point = middle } else { failing = middle[axis] }
            }
        }
        undo(self, &mut point)?;
        Ok(point)
    }

    fn holds(&mut self, point: &Point) -> Result<bool, Cancelled> {
        for depth in [Depth::Quick, Depth::Fresh, Depth::Own] {
            for view in self.views.clone() {
                if self.faults(point, view, depth)?.is_none_or(|faults| !faults.is_empty()) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// What keeps a point from holding, as far as this depth shows; `None` if it is not valid.
    pub fn faults(&mut self, point: &Point, view: usize, depth: Depth) -> Result<Option<Vec<Criterion>>, Cancelled> {
        let Some(look) = self.bench.look(point, view, depth)? else { return Ok(None) };
        let is_short = |&goal: &usize| {
            let (result, short) = (&look.goals[goal], self.short(view, goal, &look));
            match depth {
                Depth::Quick => short > TOLERANCE + 1.5 * result.value.error,
                Depth::Fresh => short > TOLERANCE || !result.passed(),
                Depth::Own | Depth::Certain => !result.passed(),
            }
        };
        let goals = (0..look.goals.len()).filter(is_short).map(Criterion::Goal);
        let faults = goals.chain(look.rules.iter().copied().map(Criterion::Rule));
        Ok(Some(faults.filter(|&it| !self.is_given_up((view, it))).collect()))
    }

    pub fn is_given_up(&self, need: Need) -> bool {
        self.concessions.get(&need) == Some(&f64::NEG_INFINITY)
    }

    /// By how much a goal's margin is less than it should be.
    fn short(&self, view: usize, goal: usize, look: &Look) -> f64 {
        let safety = self.bench.views[view].safety(goal, &look.goals[goal]);
        self.concessions.get(&(view, Criterion::Goal(goal))).map_or(safety, |it| it.min(safety))
            - look.goals[goal].margin
    }

    /// 0 when a view holds. It falls as figures near their bounds, which gives the search a slope.
    fn shortfall(&self, view: usize, look: &Look) -> f64 {
        let misses = (0..look.goals.len()).map(|goal| self.bench.views[view].miss(goal, self.short(view, goal, look)));
        look.rules.len() as f64 + misses.sum::<f64>()
    }

    /// Shortfall, with the cost to settle ties and to keep a descent from wandering.
    pub fn height(&self, point: &Point) -> f64 {
        let of_view =
            |&view: &usize| self.bench.closest_look(point, view).map_or(f64::INFINITY, |it| self.shortfall(view, it));
        self.views.iter().map(of_view).sum::<f64>() + THRIFT * self.bench.space.cost(point).size()
    }

    /// How long a search will take is not known, so each stage counts for a share of what is left.
    fn advance(&mut self) -> Result<(), Cancelled> {
        let share = self.work_left / 6;
        self.work_left -= share;
        self.bench.progress.advance(share)
    }
}
