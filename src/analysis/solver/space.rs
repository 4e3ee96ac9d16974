//! The grid of slider steps that the solver moves on.

use std::collections::BTreeSet;

use super::moved;
use crate::analysis::Slider;
use crate::model::{Param, Tuning, Values};

pub const AXES: usize = Param::SIX.len();

/// An index into each value's steps.
pub type Point = [usize; AXES];

pub struct Space {
    pub origin: Point,
    base: Values,
    /// A locked value has only its current amount.
    steps: [Vec<f64>; AXES],
    widths: [f64; AXES],
}

impl Space {
    pub fn new(tuning: &Tuning, locked: &BTreeSet<Param>) -> Self {
        let sliders = Param::SIX.map(|key| Slider::new(tuning, key));
        let widths = sliders.each_ref().map(Slider::width);
        // A value that need not change stays as written, on a step or not.
        let steps = sliders.map(|Slider { key, mut steps }| {
            let current = tuning.values.get(key);
            steps.retain(|&step| !locked.contains(&key) && !tuning.same_value(key, step, current));
            steps.insert(steps.partition_point(|&step| step < current), current);
            steps
        });
        let origin =
            std::array::from_fn(|axis| steps[axis].partition_point(|&step| step < tuning.values.get(Param::SIX[axis])));
        Self { origin, base: tuning.values, steps, widths }
    }

    pub fn steps_on(&self, axis: usize) -> usize {
        self.steps[axis].len()
    }

    pub fn values(&self, point: Point) -> Values {
        (0..AXES).fold(self.base, |values, axis| values.with(Param::SIX[axis], self.steps[axis][point[axis]]))
    }

    pub fn distance(&self, point: Point) -> f64 {
        (0..AXES).map(|axis| self.cost(axis, point[axis])).sum()
    }

    fn cost(&self, axis: usize, step: usize) -> f64 {
        (self.steps[axis][step] - self.steps[axis][self.origin[axis]]).abs() / self.widths[axis]
    }

    /// Every step of one value.
    pub fn line(&self, through: Point, axis: usize) -> impl Iterator<Item = Point> + use<> {
        (0..self.steps_on(axis)).map(move |step| moved(through, axis, step))
    }

    /// Steps of one value that thin out with distance from `through`, with both ends and the origin's.
    pub fn sparse_line(&self, through: Point, axis: usize) -> Vec<Point> {
        let (from, last) = (through[axis], self.steps_on(axis) - 1);
        let offsets = std::iter::successors(Some(1), |&offset| (offset < last).then_some(offset + 1 + offset / 3));
        let around = offsets.flat_map(|offset| [from.saturating_sub(offset), (from + offset).min(last)]);
        let steps: BTreeSet<usize> = around.chain([from, self.origin[axis]]).collect();
        steps.into_iter().map(|step| moved(through, axis, step)).collect()
    }

    /// Nearby points at which one value of `pair` moves towards the origin and the other away from it. A bound that
    /// two values share, such as the meter and its regen, runs diagonally and has notches that sparse lines miss.
    pub fn patch(&self, around: Point, [one, other]: [usize; 2]) -> Vec<Point> {
        const REACH: usize = 12;
        let near = |axis: usize| around[axis].saturating_sub(REACH)..self.steps_on(axis).min(around[axis] + REACH + 1);
        let gains = |axis: usize, step: usize| self.cost(axis, step) < self.cost(axis, around[axis]);
        (near(one).flat_map(|x| near(other).map(move |y| (x, y))))
            .filter(|&(x, y)| gains(one, x) != gains(other, y))
            .map(|(x, y)| moved(moved(around, one, x), other, y))
            .collect()
    }

    /// Every point nearer than `radius` that moves only the given axes, unless there are more than `most`.
    pub fn ball(&self, axes: &[usize], radius: f64, most: usize) -> Option<Vec<Point>> {
        let mut points = vec![self.origin];
        for &axis in axes {
            let widened = points.iter().flat_map(|&point| self.line(point, axis));
            points = widened.filter(|&point| self.distance(point) < radius).take(most + 1).collect();
            if points.len() > most {
                return None;
            }
        }
        Some(points)
    }
}
