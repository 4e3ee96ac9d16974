//! The grid of steps that the solver moves on.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Task;
use crate::analysis::Slider;
use crate::model::{Address, Factor, Metric, Param, Part, Tuning, Values, validate};
use crate::sim::{Schedule, Setup, order};
use crate::units::Unit;

/// How many times its health an enemy may be given.
const MOST_HEALTH: f64 = 10.0;

/// An enemy's or the hero's number is first searched within this factor of itself, where a move keeps its character.
const NEARBY: f64 = 4.0;

/// An index into each axis's steps.
pub type Point = Vec<usize>;

pub fn moved(point: &Point, moves: &[(usize, usize)]) -> Point {
    let mut point = point.clone();
    moves.iter().for_each(|&(axis, step)| point[axis] = step);
    point
}

pub struct Space<'a> {
    pub document: &'a Tuning,
    pub task: &'a Task,
    pub origin: Point,
    pub axes: Vec<Axis>,
}

pub struct Axis {
    pub key: Address,
    /// The slider's, those beyond its ends, and the present amount as it is written.
    pub steps: Vec<f64>,
    /// The steps to search first.
    pub usual: Range<usize>,
    /// The step of a value's default, which is a good guess from far away.
    pub default: Option<usize>,
    width: f64,
}

impl<'a> Space<'a> {
    pub fn new(document: &'a Tuning, task: &'a Task) -> Self {
        let view = document.with_variants(task.home());
        let demand = Demand::of(&view);
        let mut seen = BTreeSet::new();
        let free = task.free.iter().filter(|&key| seen.insert(key));
        let (axes, origin) = free.map(|key| Axis::new(key, document, (&view, task.home()), &demand)).unzip();
        Self { document, task, origin, axes }
    }

    /// The axes on which `point` is not at the origin.
    pub fn changed(&self, point: &Point) -> Vec<usize> {
        (0..self.axes.len()).filter(|&axis| point[axis] != self.origin[axis]).collect()
    }

    /// `None` if the changes leave it invalid, or would move a number that they do not list.
    pub fn document_at(&self, point: &Point) -> Option<Tuning> {
        let changed = self.changed(point);
        let amounts = changed.iter().map(|&axis| (self.axes[axis].key.clone(), self.axes[axis].steps[point[axis]]));
        let only_values = changed.iter().all(|&axis| matches!(self.axes[axis].key, Address::Value(_)));
        let document = self.task.applied(self.document, amounts);
        let drags_another = changed.iter().any(|&axis| self.drags_other_end(&document, point, axis));
        (only_values || !drags_another && validate(&document).is_ok()).then_some(document)
    }

    /// One end of a pause that is set past the other takes it along.
    fn drags_other_end(&self, changed: &Tuning, point: &Point, axis: usize) -> bool {
        let Address::Number(part @ (Part::Pause(_) | Part::PhasePause(..)), end) = &self.axes[axis].key else {
            return false;
        };
        let other = Address::Number(part.clone(), 1 - end);
        let listed =
            self.axes.iter().zip(point).find(|(axis, _)| axis.key == other).map(|(axis, &step)| axis.steps[step]);
        listed.or(self.document.number(&other)).is_some_and(|amount| changed.number(&other) != Some(amount))
    }

    pub fn cost(&self, point: &Point) -> Cost {
        point.iter().enumerate().map(|(axis, &step)| self.cost_on(axis, step)).fold(Cost::default(), Cost::plus)
    }

    pub fn cost_on(&self, axis: usize, step: usize) -> Cost {
        let (Axis { steps, width, .. }, origin) = (&self.axes[axis], self.origin[axis]);
        Cost { changes: (step != origin).into(), distance: (steps[step] - steps[origin]).abs() / width }
    }
}

/// Fewer changes come first, and then a smaller sum of them, each over its slider's width.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Cost {
    pub changes: i32,
    pub distance: f64,
}

impl Cost {
    pub fn plus(self, other: Self) -> Self {
        Self { changes: self.changes + other.changes, distance: self.distance + other.distance }
    }

    pub fn less(self, other: Self) -> Self {
        Self { changes: self.changes - other.changes, distance: self.distance - other.distance }
    }

    /// By more than rounding.
    pub fn beats(self, other: Self) -> bool {
        Self { distance: self.distance + 1e-9, ..self } < other
    }

    /// As one number, in the same order.
    pub fn size(self) -> f64 {
        f64::from(self.changes) + self.distance / (1.0 + self.distance)
    }
}

impl Axis {
    /// 0 on step `from`, and 1 on step `to`.
    pub fn part_of_the_way(&self, from: usize, step: usize, to: usize) -> f64 {
        (self.steps[step] - self.steps[from]) / (self.steps[to] - self.steps[from])
    }

    /// With the present amount's step.
    fn new(key: &Address, document: &Tuning, (view, home): (&Tuning, &[String]), demand: &Demand) -> (Self, usize) {
        let value = if let Address::Value(key) = *key { Some(key) } else { None };
        let tuning = if value.is_some() { view } else { document };
        let (slider, row) = (Slider::new(tuning, key.clone()), key.row());
        let present = tuning.number(key).unwrap_or_else(|| row.first_amount(tuning.typical_hit));
        // A fight often asks for more meter than the slider has.
        let is_meter = value == Some(Param::GuardMeter);
        // Health is the plainest way to make a fight harder, and may have to grow many times over.
        let is_health = row.key == "health";
        let furthest = if is_health { MOST_HEALTH * present } else { 2.0 * slider.last() };
        let reach = value.map_or(furthest, |key| demand.reach(key, tuning.tick_rate));
        let beyond = slider.beyond(tuning, reach, if is_meter { 0.01 } else { 0.1 });
        let below = beyond.iter().rev().map(|step| -step).filter(|_| slider.first() < 0.0);
        let mut steps = Vec::from_iter(below.chain(slider.steps.iter().copied()).chain(beyond.iter().copied()));
        let factor = value.map_or(1.0, |key| document.factor(home, Factor::Value(key)));
        let can_be_stated = |step: f64| row.bounds.contains(step) && row.bounds.contains(step / factor);
        // A number that is not set has no amount to act alike.
        let is_set = tuning.number(key).is_some();
        steps.retain(|&step| can_be_stated(step) && !(is_set && slider.same(tuning, step, present)));
        let place = |steps: &[f64], amount: f64| steps.partition_point(|&step| step < amount);
        let origin = place(&steps, present);
        steps.insert(origin, present);
        let (mut least, mut most) = (slider.first().min(present), slider.last().max(present));
        if value.is_none() && present > 0.0 {
            (least, most) = (present / NEARBY, most.min(present * NEARBY));
        }
        let usual = place(&steps, least)..steps.partition_point(|&step| is_health || step <= most);
        let default = value.map(|key| place(&steps, Slider::default_value(key)).min(steps.len() - 1));
        (Self { key: key.clone(), steps, usual, default, width: slider.width() }, origin)
    }
}

/// The most that the goals' fights can call for.
struct Demand {
    meter: f64,
    seconds: f64,
}

impl Demand {
    fn of(tuning: &Tuning) -> Self {
        const ORDERS: u32 = 4;
        let (Values { parry_cost, raise_cost, raised_regen, .. }, setup) = (tuning.values, Setup::new(tuning, None));
        let mut demand = Self { meter: 0.0, seconds: 0.0 };
        for fight in tuning.fights.iter().filter(|fight| tuning.goals.iter().any(|goal| goal.fight == fight.name)) {
            let schedule = Schedule::of(tuning, fight);
            let asked = |run| {
                let script = order(&schedule, &setup, run);
                let hits = script.strikes.iter().filter(|strike| strike.blockable());
                hits.map(|strike| strike.guard_damage.max(parry_cost).max(0.0) + raise_cost).sum::<f64>()
            };
            // An order that was not looked at may be heavier.
            let hits = if fight.is_encounter() { 2.0 * (0..ORDERS).map(asked).fold(0.0, f64::max) } else { asked(0) };
            demand.meter = demand.meter.max(hits + raise_cost + (-raised_regen).max(0.0) * fight.duration);
            demand.seconds = demand.seconds.max(fight.duration);
        }
        let on_level = tuning.goals.iter().filter(|it| matches!(it.metric, Metric::LowestMeter | Metric::FinalMeter));
        demand.meter += on_level.filter_map(|goal| goal.min).fold(0.0, f64::max);
        demand
    }

    /// Past this, more of a value changes nothing.
    fn reach(&self, key: Param, rate: u32) -> f64 {
        match key.row().unit {
            Unit::Points => self.meter,
            Unit::PointsPerSecond => self.meter * f64::from(rate),
            Unit::Seconds => self.seconds,
            _ => 0.0,
        }
    }
}
