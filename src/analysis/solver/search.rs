//! The search: glance along each number, try the changes that promise most, and take back all that is not needed.

use std::collections::{BTreeMap, BTreeSet};

use guardsmith_runtime::TOLERANCE;
use rayon::prelude::*;

use super::bench::{Bench, Depth, Look, Need};
use super::forecast::{Effects, Forecast, Glances, THRIFT};
use super::space::{Cost, Point, moved};
use crate::analysis::Criterion;
use crate::sim::{Cancelled, Luck};

/// How many numbers are still looked along once it is known which matter.
const LEVERS: usize = 8;
/// The glances of one round, which the numbers share.
const GLANCES: usize = 64;
const MOST_ROUNDS: usize = 5;
/// No round starts after this many close looks at each view, for each view that has joined.
const MOST_LOOKS: usize = 300;
/// What a search adds to a progress.
const WORK: u64 = 1 << 20;

/// How hard a round looks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Care {
    Brisk,
    /// More runs and more numbers, and past the sliders' ends.
    Thorough,
}

/// How some numbers are glanced along.
#[derive(Clone, Copy)]
struct Pass {
    each_way: usize,
    runs: u32,
    /// Whether it reaches past the sliders' ends.
    is_wide: bool,
    /// Whether the players settle on a tactic anew, as opposed to keeping the centre's.
    settles: bool,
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
    /// Those of the last survey of many numbers.
    levers: BTreeSet<usize>,
    /// The axes that a survey looks along.
    movable: BTreeSet<usize>,
    work_left: u64,
}

impl<'a> Search<'a> {
    pub fn new(bench: Bench<'a>) -> Self {
        bench.progress.plan(WORK);
        let (views, concessions, kindest, levers) = Default::default();
        let movable = (0..bench.space.axes.len()).collect();
        Self { bench, views, concessions, best: None, glances: 0, kindest, levers, movable, work_left: WORK }
    }

    /// Looks for a point that holds, and then for cheaper ones.
    pub fn run(&mut self, start: &Point) -> Result<(), Cancelled> {
        self.best = None;
        self.accept(start)?;
        if self.best.as_ref() == Some(&self.bench.space.origin) {
            return Ok(());
        }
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
        if self.bench.is_exact { self.trade() } else { self.pare() }
    }

    /// A descent on noisy figures gathers changes on its way. This does without the least needed one, and
    /// searches again among the others, for as long as that works.
    fn pare(&mut self) -> Result<(), Cancelled> {
        let space = self.bench.space;
        // Among a few numbers, a survey has already weighed every set of three.
        let few = if self.is_crowded() { 2 } else { 3 };
        while let Some(best) = self.best.take_if(|best| space.changed(best).len() > few) {
            let tried = space.changed(&best).len().div_ceil(2);
            let undone = space.changed(&best).into_iter().map(|axis| moved(&best, &[(axis, space.origin[axis])]));
            for start in self.ranked(undone.collect(), &best, 32, false)?.into_iter().take(tried) {
                if self.best.is_none() {
                    self.movable = space.changed(&start).into_iter().collect();
                    self.descend(start, Care::Brisk)?;
                }
            }
            self.movable = (0..space.axes.len()).collect();
            if self.best.is_none() {
                self.best = Some(best);
                break;
            }
        }
        Ok(())
    }

    /// Returns where it came to rest.
    fn descend(&mut self, mut centre: Point, care: Care) -> Result<Point, Cancelled> {
        /// How often one survey is forecast from, each time from where the last forecast led.
        const USES: usize = 3;
        let space = self.bench.space;
        for _ in 0..MOST_ROUNDS {
            if !self.bench.is_exact && self.bench.seen.len() > MOST_LOOKS * self.views.len().pow(2) {
                break;
            }
            let (surveyed, effects) = (centre.clone(), self.survey(&centre, care)?);
            for _ in 0..USES {
                let Some(next) = self.step(&centre, &effects, care)? else { break };
                centre = next;
            }
            // Every other single change has just been weighed against it.
            let is_least = self.bound().is_some_and(|it| it.changes <= 1) && surveyed == space.origin;
            // Another survey of an enemy seldom betters an answer, and paring it costs less.
            let is_enough = self.best.is_some() && self.is_crowded();
            if centre == surveyed || is_least || is_enough {
                break;
            }
        }
        Ok(centre)
    }

    /// Tries the most promising points near `centre`, and gives one that is better.
    fn step(&mut self, centre: &Point, effects: &Effects, care: Care) -> Result<Option<Point>, Cancelled> {
        const TRIED: usize = 3;
        let (space, before) = (self.bench.space, self.best.clone());
        let mut hopes = self.forecast(centre).with(effects).promising(self.bound());
        if !self.bench.is_exact {
            hopes.retain(|point| self.bench.closest_look(point, self.views[0]).is_none());
            hopes.truncate(4 * TRIED);
            // Settling the players' tactics costs as much as hundreds of runs, so most hopes get only a glance.
            hopes = self
                .ranked(hopes, centre, if self.is_fine(care) { 128 } else { 32 }, false)?
                .into_iter()
                .take(TRIED)
                .collect();
        }
        self.bench.try_all(&hopes, &self.views, Depth::Quick)?;
        hopes.sort_by(|one, other| space.cost(one).size().total_cmp(&space.cost(other).size()));
        hopes.iter().try_for_each(|point| self.accept(point))?;
        if self.best.is_some() {
            return Ok(self.best.clone().filter(|_| self.best != before));
        }
        // The best of several quick looks is partly luck, which fresh draws take away.
        hopes.sort_by(|one, other| self.height(one).total_cmp(&self.height(other)));
        hopes.truncate(if self.is_fine(care) { TRIED } else { 1 });
        self.bench.try_all(&hopes, &self.views, Depth::Fresh)?;
        let lowest = hopes.into_iter().min_by(|one, other| self.height(one).total_cmp(&self.height(other)));
        Ok(lowest.filter(|point| self.height(point) < 0.97 * self.height(centre)))
    }

    fn forecast(&self, centre: &Point) -> Forecast<'_> {
        let counted = |&view: &usize| {
            let counts = |&goal: &usize| !self.is_given_up((view, Criterion::Goal(goal)));
            (&self.bench.views[view], (0..self.bench.views[view].tuning.goals.len()).filter(counts).collect())
        };
        let close = |&view: &usize| Look::clone(self.bench.closest_look(centre, view).expect("a centre is valid"));
        let (views, looks) = (self.views.iter().map(counted), self.views.iter().map(close));
        Forecast::new(self.bench.space, centre, &Vec::from_iter(views), &Vec::from_iter(looks))
    }

    /// What each number does by itself from `centre`. Of many, a first pass picks those that get a second.
    fn survey(&mut self, centre: &Point, care: Care) -> Result<Effects, Cancelled> {
        self.advance()?;
        self.bench.try_all(std::slice::from_ref(centre), &self.views, Depth::Fresh)?;
        let (space, mut effects, is_thorough) = (self.bench.space, Effects::default(), care == Care::Thorough);
        let (mut axes, more) = (self.movable.clone(), 1 + u32::from(is_thorough));
        let is_crowded = self.is_crowded() && axes.len() > LEVERS;
        if is_crowded {
            let pass = Pass { each_way: 2, runs: 8, is_wide: false, settles: false };
            let glances = self.glance_along(centre, &axes, pass)?;
            self.forecast(centre).learn(&glances, &mut effects);
            axes = self.forecast(centre).with(&effects).levers(LEVERS * more as usize);
            axes.extend(space.changed(centre));
            self.levers = axes.clone();
        }
        let (glances, is_wide) = if self.bench.is_exact { (200 * GLANCES, true) } else { (GLANCES, is_thorough) };
        let each_way = (glances / 2 / axes.len().max(1)).max(4);
        let (each_way, runs) = if self.is_fine(care) { (2, 64) } else { (each_way, 16 * more) };
        let pass = Pass { each_way, runs, is_wide, settles: is_thorough && !is_crowded };
        let glances = self.glance_along(centre, &axes, pass)?;
        self.forecast(centre).learn(&glances, &mut effects);
        Ok(effects)
    }

    fn glance_along(&mut self, centre: &Point, axes: &BTreeSet<usize>, pass: Pass) -> Result<Glances, Cancelled> {
        let steps = |axis| self.probes(centre, axis, pass).into_iter().map(move |step| (axis, step));
        let moves = Vec::from_iter(axes.iter().copied().flat_map(steps));
        let points = Vec::from_iter(moves.iter().map(|&it| moved(centre, &[it])).chain([centre.clone()]));
        let mut looks = self.glance(&points, centre, pass.runs, pass.settles)?;
        let at_centre = looks.pop().flatten().expect("a centre is valid");
        let mut glances =
            Glances::from_iter(axes.iter().map(|&axis| (axis, [(centre[axis], at_centre.clone())].into())));
        for ((axis, step), looks) in moves.into_iter().zip(looks) {
            glances.entry(axis).or_default().extend(looks.map(|looks| (step, looks)));
        }
        Ok(glances)
    }

    /// Steps that thin out with distance from the centre, with both ends, the origin's and the default's.
    fn probes(&self, centre: &Point, axis: usize, Pass { each_way, is_wide, .. }: Pass) -> BTreeSet<usize> {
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
        centre: &Point,
        runs: u32,
        settles: bool,
    ) -> Result<Vec<Option<Vec<Look>>>, Cancelled> {
        if self.bench.is_exact {
            self.bench.try_all(points, &self.views, Depth::Certain)?;
            let look = |point, view| self.bench.closest_look(point, view).map(|it| Look::clone(it));
            return Ok(points.iter().map(|point| self.views.iter().map(|&view| look(point, view)).collect()).collect());
        }
        let (bench, views) = (&self.bench, &self.views);
        let centre = |view| bench.closest_look(centre, view).expect("a centre is valid");
        let looks =
            |point| views.iter().map(|&view| bench.glance((point, view), centre(view), runs, settles)).collect();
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
                match self.levers.contains(&index) || self.levers.is_empty() {
                    true if number == 0 => axis.default.unwrap_or(origin),
                    true if chance < 0.6 => axis.usual.start + (place * axis.usual.len() as f64) as usize,
                    _ => origin,
                }
            };
            space.origin.iter().enumerate().map(step).collect()
        };
        let samples = Vec::from_iter(BTreeSet::from_iter((0..count).map(sample)));
        Ok(self.ranked(samples, &space.origin, 16, !self.is_crowded())?.into_iter().take(starts).collect())
    }

    /// Those that are valid, by their height at a glance.
    fn ranked(
        &mut self,
        points: Vec<Point>,
        centre: &Point,
        runs: u32,
        settles: bool,
    ) -> Result<Vec<Point>, Cancelled> {
        let mut ranked = Vec::new();
        for (looks, point) in self.glance(&points, centre, runs, settles)?.into_iter().zip(points) {
            let Some(looks) = looks else { continue };
            let shortfall: f64 = self.views.iter().zip(&looks).map(|(&view, look)| self.shortfall(view, look)).sum();
            ranked.push((shortfall + THRIFT * self.bench.space.cost(&point).size(), point));
        }
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        Ok(ranked.into_iter().map(|(_, point)| point).collect())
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

    fn is_crowded(&self) -> bool {
        self.bench.space.axes.len() > 2 * LEVERS && !self.bench.is_exact
    }

    /// Near an answer for an enemy, a few well measured probes tell more than many rough ones.
    fn is_fine(&self, care: Care) -> bool {
        care == Care::Thorough && self.is_crowded()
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
                // A quick look can be unlucky, and must not keep a change that nothing needs.
                search.holds_at(&undone, &[Depth::Own, Depth::Fresh]).map(|holds| {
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
            // Among an enemy's many numbers, noise blurs the last few steps of a long change.
            let blur = if self.is_crowded() { failing.abs_diff(point[axis]) / 24 } else { 0 };
            while failing.abs_diff(point[axis]) > blur.max(1) {
                let middle = moved(&point, &[(axis, failing.midpoint(point[axis]))]);
                if self.holds(&middle)? { point = middle } else { failing = middle[axis] }
            }
        }
        undo(self, &mut point)?;
        Ok(point)
    }

    fn holds(&mut self, point: &Point) -> Result<bool, Cancelled> {
        self.holds_at(point, &[Depth::Quick, Depth::Fresh, Depth::Own])
    }

    fn holds_at(&mut self, point: &Point, depths: &[Depth]) -> Result<bool, Cancelled> {
        for &depth in depths {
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
