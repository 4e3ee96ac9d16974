//! The grid of steps that the solver moves on.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::analysis::{Judge, Slider};
use crate::model::{Metric, Param, Values};
use crate::units::Unit;

/// An index into each axis's steps; 0 past the last axis.
pub type Point = [usize; Param::SIX.len() + Param::RULES.len()];

pub fn moved(mut point: Point, axis: usize, step: usize) -> Point {
    point[axis] = step;
    point
}

pub struct Space {
    pub origin: Point,
    pub axes: Vec<Axis>,
    base: Values,
}

pub struct Axis {
    pub key: Param,
    /// The slider's and those beyond its ends. A locked value has only its current amount.
    pub steps: Vec<f64>,
    /// The steps to search first.
    usual: Range<usize>,
    width: f64,
}

impl Space {
    pub fn new<F: Fn(f64) -> bool>(judge: &Judge, may_take: impl Fn(Param) -> F) -> Self {
        let (tuning, demand) = (judge.tuning, Demand::of(judge));
        let mut origin = Point::default();
        let axis = |(index, key): (usize, Param)| {
            let (slider, current, may_take) = (Slider::new(tuning, key), tuning.values.get(key), may_take(key));
            // The meter's steps are cheap to judge, and a fight often asks for more than its slider has.
            let is_meter = key == Param::GuardMeter;
            let beyond = slider.beyond(tuning, demand.reach(key, tuning.tick_rate), if is_meter { 0.01 } else { 0.1 });
            let below = beyond.iter().rev().map(|step| -step);
            let mut steps = Vec::from_iter(below.chain(slider.steps.iter().copied()).chain(beyond.iter().copied()));
            // A value that need not change stays as written, on a step or not.
            steps.retain(|&step| {
                key.bounds().contains(step) && may_take(step) && !tuning.same_value(key, step, current)
            });
            origin[index] = steps.partition_point(|&step| step < current);
            steps.insert(origin[index], current);
            let start = steps.partition_point(|&step| step < slider.first().min(current));
            let end = steps.partition_point(|&step| is_meter || step <= slider.last().max(current));
            Axis { key, steps, usual: start..end, width: slider.width() }
        };
        let axes = tuning.values.tunable().enumerate().map(axis).collect();
        Self { origin, axes, base: tuning.values }
    }

    pub fn values(&self, point: Point) -> Values {
        self.axes.iter().zip(point).fold(self.base, |values, (axis, step)| values.with(axis.key, axis.steps[step]))
    }

    pub fn distance(&self, point: Point) -> f64 {
        (0..self.axes.len()).map(|axis| self.cost(axis, point[axis])).sum()
    }

    fn cost(&self, axis: usize, step: usize) -> f64 {
        let Axis { steps, width, .. } = &self.axes[axis];
        (steps[step] - steps[self.origin[axis]]).abs() / width
    }
}

/// The part of a space that is being searched.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub space: &'a Space,
    /// Whether it reaches past the sliders' ends.
    pub is_wide: bool,
}

impl Region<'_> {
    pub fn axes(self) -> Range<usize> {
        0..self.space.axes.len()
    }

    pub fn steps_on(self, axis: usize) -> Range<usize> {
        let axis = &self.space.axes[axis];
        if self.is_wide { 0..axis.steps.len() } else { axis.usual.clone() }
    }

    /// Every step of each value by itself.
    pub fn lines(self, through: Point) -> Vec<Point> {
        self.axes().flat_map(|axis| self.steps_on(axis).map(move |step| moved(through, axis, step))).collect()
    }

    /// Steps of each value that thin out with distance from `through`, with both ends and the origin's.
    pub fn sparse_lines(self, through: Point) -> Vec<Point> {
        let line = |axis: usize| {
            let (from, Range { start, end }) = (through[axis], self.steps_on(axis));
            let offsets =
                std::iter::successors(Some(1), |&offset| (offset < end - 1).then_some(offset + 1 + offset / 3));
            let around = offsets.flat_map(|by| [from.saturating_sub(by).max(start), (from + by).min(end - 1)]);
            let steps: BTreeSet<usize> = around.chain([from, self.space.origin[axis]]).collect();
            steps.into_iter().map(move |step| moved(through, axis, step))
        };
        self.axes().flat_map(line).collect()
    }

    /// Nearby points at which one value of `pair` moves towards the origin and the other away from it. A bound that
    /// two values share, such as the meter and its regen, runs diagonally and has notches that sparse lines miss.
    pub fn patch(self, around: Point, [one, other]: [usize; 2]) -> Vec<Point> {
        const REACH: usize = 12;
        let near = |axis: usize| {
            let Range { start, end } = self.steps_on(axis);
            around[axis].saturating_sub(REACH).max(start)..end.min(around[axis] + REACH + 1)
        };
        let gains = |axis: usize, step: usize| self.space.cost(axis, step) < self.space.cost(axis, around[axis]);
        (near(one).flat_map(|x| near(other).map(move |y| (x, y))))
            .filter(|&(x, y)| gains(one, x) != gains(other, y))
            .map(|(x, y)| moved(moved(around, one, x), other, y))
            .collect()
    }

    /// Every point nearer than `radius` that moves only the given axes, unless there are more than `most`.
    pub fn ball(self, axes: impl IntoIterator<Item = usize>, radius: f64, most: usize) -> Option<Vec<Point>> {
        let mut points = vec![self.space.origin];
        for axis in axes {
            let line = |&point: &Point| {
                let left = radius - self.space.distance(point);
                let within = self.steps_on(axis).filter(move |&step| self.space.cost(axis, step) < left);
                within.map(move |step| moved(point, axis, step))
            };
            points = points.iter().flat_map(line).take(most + 1).collect();
            if points.len() > most {
                return None;
            }
        }
        Some(points)
    }
}

/// The most that the goals' fights can call for.
struct Demand {
    meter: f64,
    seconds: f64,
}

impl Demand {
    fn of(judge: &Judge) -> Self {
        const ORDERS: u32 = 16;
        let Values { parry_cost, raise_cost, raised_regen, .. } = judge.tuning.values;
        let mut demand = Self { meter: 0.0, seconds: 0.0 };
        for fight in BTreeSet::from_iter(judge.trials.iter().map(|trial| trial.fight)) {
            let orders = judge.orders(fight);
            let asked = |run| {
                let schedule = crate::sim::order(orders, &judge.setup, run);
                let hits = schedule.strikes.iter().filter(|strike| strike.blockable());
                hits.map(|strike| strike.guard_damage.max(parry_cost).max(0.0) + raise_cost).sum::<f64>()
            };
            // An order that was not looked at may be heavier.
            let hits = if orders.is_encounter() { 2.0 * (0..ORDERS).map(asked).fold(0.0, f64::max) } else { asked(0) };
            let duration = orders.duration;
            demand.meter = demand.meter.max(hits + raise_cost + (-raised_regen).max(0.0) * duration);
            demand.seconds = demand.seconds.max(duration);
        }
        let on_level =
            judge.tuning.goals.iter().filter(|it| matches!(it.metric, Metric::LowestMeter | Metric::FinalMeter));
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
