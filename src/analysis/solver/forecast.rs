//! Guesses how several changes will do together, by adding up what each did alone.

use std::collections::{BTreeMap, BTreeSet};

use super::bench::{Look, View};
use super::space::{Cost, Point, Space, moved};
use crate::analysis::judge::extremes;

/// What a change is worth beside a goal's miss.
pub const THRIFT: f64 = 0.015;
/// Answers are aimed this much further inside than they must be, as a forecast is rough.
const CAUTION: f64 = 1.4;

/// One figure that the search steers by: a goal's, or how many things of a view fail that have none.
struct Dial<'a> {
    view: &'a View,
    /// The place of its view's look among those at one point.
    look: usize,
    goal: Option<usize>,
    /// Where the figure should lie.
    aim: [f64; 2],
    /// For a figure with both ends, near which changes add up only on a stretched scale.
    ends: Option<[f64; 2]>,
}

impl Dial<'_> {
    fn read(&self, looks: &[Look]) -> f64 {
        let look = &looks[self.look];
        let never = || look.goals.iter().filter(|it| it.never > 0.0).map(|it| 0.2 + it.never).sum::<f64>();
        let figure = self.goal.map_or_else(|| look.rules.len() as f64 + never(), |goal| look.goals[goal].value.mean);
        self.stretched(figure)
    }

    fn stretched(&self, figure: f64) -> f64 {
        self.ends.map_or(figure, |[low, high]| libm::log((figure - low).max(1e-9) / (high - figure).max(1e-9)))
    }

    fn miss(&self, reading: f64) -> f64 {
        let figure = self.ends.map_or(reading, |[low, high]| low + (high - low) / (1.0 + libm::exp(-reading)));
        let short = (self.aim[0] - figure).max(figure - self.aim[1]);
        self.goal.map_or(short.max(0.0), |goal| self.view.miss(goal, short))
    }
}

/// One axis set to one step.
struct Move {
    to: (usize, usize),
    /// By dial.
    effect: Vec<f64>,
    cost: Cost,
}

/// By axis, the steps that were glanced at, each with a look for every view. The centre's step is among them.
pub type Glances = BTreeMap<usize, BTreeMap<usize, Vec<Look>>>;

/// By axis and step, what it adds to each dial.
#[derive(Default)]
pub struct Effects(BTreeMap<usize, BTreeMap<usize, Vec<f64>>>);

pub struct Forecast<'a> {
    space: &'a Space<'a>,
    centre: Point,
    dials: Vec<Dial<'a>>,
    /// By dial, at the centre.
    readings: Vec<f64>,
    moves: Vec<Move>,
}

impl<'a> Forecast<'a> {
    /// Each view comes with the goals that count, and has a close look at the centre.
    pub fn new(space: &'a Space<'a>, centre: &Point, views: &[(&'a View, Vec<usize>)], looks: &[Look]) -> Self {
        let mut dials = Vec::new();
        for (look, (view, goals)) in views.iter().enumerate() {
            let of_goal = |&index: &usize| {
                let (goal, inset) = (&view.tuning.goals[index], view.safety(index, &looks[look].goals[index]));
                let (min, max) = (goal.min.unwrap_or(f64::NEG_INFINITY), goal.max.unwrap_or(f64::INFINITY));
                let (inset, [low, high]) = ((CAUTION * inset).min(0.45 * (max - min)), extremes(goal));
                let ends = (high - low).is_finite().then_some([low - 0.02 * (high - low), high + 0.02 * (high - low)]);
                Dial { view, look, goal: Some(index), aim: [min + inset, max - inset], ends }
            };
            let of_the_rest = Dial { view, look, goal: None, aim: [f64::MIN, 0.0], ends: None };
            dials.extend(goals.iter().map(of_goal).chain([of_the_rest]));
        }
        let readings = dials.iter().map(|dial| dial.read(looks)).collect();
        Self { space, centre: centre.clone(), dials, readings, moves: Vec::new() }
    }

    /// Replaces what is known of these axes. Steps between the glances are filled in.
    pub fn learn(&self, glances: &Glances, effects: &mut Effects) {
        const MOST_BETWEEN: usize = 4;
        for (&axis, glances) in glances {
            let effect = |looks: &[Look]| {
                let of_dial = |(dial, close): (&Dial, &f64)| {
                    // A change counts as far as it stands out from both readings, or their noise would seem an effect.
                    let [one, other] =
                        [*close, dial.read(&glances[&self.centre[axis]])].map(|it| dial.read(looks) - it);
                    if one * other <= 0.0 { 0.0 } else { one.signum() * one.abs().min(other.abs()) }
                };
                Vec::from_iter(self.dials.iter().zip(&self.readings).map(of_dial))
            };
            let known = BTreeMap::from_iter(glances.iter().map(|(&step, looks)| (step, effect(looks))));
            let mut line = known.clone();
            for ((&from, one), (&to, other)) in known.iter().zip(known.iter().skip(1)) {
                for step in (from..to).step_by((to - from).div_ceil(MOST_BETWEEN)).skip(1) {
                    let part = (step - from) as f64 / (to - from) as f64;
                    line.insert(step, one.iter().zip(other).map(|(one, other)| one + (other - one) * part).collect());
                }
            }
            effects.0.insert(axis, line);
        }
    }

    /// The effects may have been learnt around another centre.
    pub fn with(mut self, effects: &Effects) -> Self {
        for (&axis, line) in &effects.0 {
            let (here, origin) = (self.centre[axis], self.space.origin[axis]);
            let Some((_, at_centre)) = line.iter().min_by_key(|it| it.0.abs_diff(here)) else { continue };
            let cost = |step| self.space.cost_on(axis, step).less(self.space.cost_on(axis, here));
            for alike in Vec::from_iter(line).chunk_by(|one, next| one.1 == next.1) {
                let &(&step, effect) =
                    alike.iter().min_by_key(|it| it.0.abs_diff(origin)).expect("chunks have a member");
                let effect = effect.iter().zip(at_centre).map(|(there, here)| there - here).collect();
                self.moves.extend((step != here).then(|| Move { to: (axis, step), effect, cost: cost(step) }));
            }
        }
        self
    }

    /// The most promising points that change up to three more numbers, one for each set of them, and none that costs
    /// `bound` or more.
    pub fn promising(&self, bound: Option<Cost>) -> Vec<Point> {
        const MOST_PAIRED: usize = 200;
        const EXTENDED: usize = 12;
        let here = self.space.cost(&self.centre);
        let mut best: BTreeMap<Vec<usize>, (f64, Vec<&Move>)> = BTreeMap::new();
        let mut layer: Vec<Vec<&Move>> = vec![Vec::new()];
        for size in 1..=3 {
            for chosen in &layer {
                let start = Vec::from_iter(
                    (self.readings.iter().enumerate())
                        .map(|(dial, centre)| centre + chosen.iter().map(|it| it.effect[dial]).sum::<f64>()),
                );
                let spent = chosen.iter().fold(here, |sum, it| sum.plus(it.cost));
                let axes = self.moves.chunk_by(|one, next| one.to.0 == next.to.0);
                let is_new = |axis| chosen.iter().all(|it| it.to.0 != axis);
                for moves in axes.filter(|moves| is_new(moves[0].to.0)) {
                    let mut key = Vec::from_iter(chosen.iter().map(|it| it.to.0).chain([moves[0].to.0]));
                    key.sort_unstable();
                    let mut lowest = best.get(&key).map_or(f64::INFINITY, |it| it.0);
                    for next in moves.iter().filter(|it| bound.is_none_or(|bound| spent.plus(it.cost).beats(bound))) {
                        if let Some(height) = self.height(&start, next, spent.plus(next.cost), lowest) {
                            lowest = height;
                            best.insert(key.clone(), (height, [&chosen[..], &[next]].concat()));
                        }
                    }
                }
            }
            layer = match size {
                // Two changes may help together where each alone does harm, so pairs do not start from the best.
                1 => self
                    .moves
                    .iter()
                    .step_by(self.moves.len().div_ceil(MOST_PAIRED).max(1))
                    .map(|it| vec![it])
                    .collect(),
                _ => lowest_first(best.values().filter(|it| it.1.len() == size)).take(EXTENDED).collect(),
            };
        }
        // One change is forecast best, so the best few go among the first whatever the others promise.
        let singles = lowest_first(best.values().filter(|it| it.1.len() == 1)).take(2);
        let mut points: Vec<Point> = Vec::new();
        for moves in singles.chain(lowest_first(best.values())).take(200) {
            let point = moved(&self.centre, &Vec::from_iter(moves.iter().map(|it| it.to)));
            points.extend((!points.contains(&point)).then_some(point));
        }
        points
    }

    /// If it is under `ceiling`.
    fn height(&self, start: &[f64], next: &Move, cost: Cost, ceiling: f64) -> Option<f64> {
        let mut misses = self.dials.iter().zip(start).zip(&next.effect).map(|((it, from), by)| it.miss(from + by));
        misses.try_fold(THRIFT * cost.size(), |sum, miss| Some(sum + miss).filter(|&sum| sum < ceiling))
    }

    /// The axes worth a closer look: those of the most promising points, and those that move the figures most.
    pub fn levers(&self, count: usize) -> BTreeSet<usize> {
        let strength = |it: &Move| it.effect.iter().map(|by| by.abs()).sum::<f64>() / (0.3 + it.cost.distance.abs());
        let axes = self.moves.chunk_by(|one, next| one.to.0 == next.to.0);
        let mut strongest = Vec::from_iter(axes.map(|it| (it.iter().map(strength).fold(0.0, f64::max), it[0].to.0)));
        strongest.sort_by(|one, other| other.0.total_cmp(&one.0));
        let moved = |point: Point| (0..point.len()).filter(move |&axis| point[axis] != self.centre[axis]);
        let promised = self.promising(None).into_iter().flat_map(moved);
        let mut seen = BTreeSet::new();
        let promised = Vec::from_iter(promised.filter(|&axis| seen.insert(axis)).take(count / 2));
        let others = strongest.into_iter().map(|it| it.1).filter(|axis| !promised.contains(axis));
        promised.iter().copied().chain(others).take(count).collect()
    }
}

fn lowest_first<'a, 'm: 'a>(
    all: impl Iterator<Item = &'a (f64, Vec<&'m Move>)>,
) -> impl Iterator<Item = Vec<&'m Move>> {
    let mut all = Vec::from_iter(all);
    all.sort_by(|one, other| one.0.total_cmp(&other.0));
    all.into_iter().map(|it| it.1.clone())
}
