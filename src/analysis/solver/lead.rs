//! A few numbers that may mend a tuning together. Their effects are added up to aim them, and each try corrects the sum.

use std::collections::{BTreeMap, BTreeSet};

use super::gauge::{Rooms, height, miss, shortfall};
use super::space::{Axis, Cost, Point, Space};

/// What one number adds to each room, by the steps at which that is known. Between them it is taken as straight.
pub type Line = BTreeMap<usize, Rooms>;

fn effect_at(axis: &Axis, line: &Line, step: usize) -> Rooms {
    match (line.range(..=step).next_back(), line.range(step..).next()) {
        (Some((&from, one)), Some((&to, other))) if from < to => {
            let part = axis.part_of_the_way(from, step, to);
            one.iter().zip(other).map(|(one, other)| one + (other - one) * part).collect()
        }
        (below, above) => below.or(above).expect("a line has a step").1.clone(),
    }
}

fn change(axis: &Axis, line: &Line, from: usize, to: usize) -> Rooms {
    effect_at(axis, line, to).iter().zip(effect_at(axis, line, from)).map(|(there, here)| there - here).collect()
}

/// One step that an axis could take.
struct Choice {
    step: usize,
    effect: Rooms,
    cost: Cost,
    /// What it weighs that a large effect may not add up as forecast.
    doubt: f64,
}

pub struct Lead {
    /// Where it was last tried, and how that went.
    pub point: Point,
    pub rooms: Rooms,
    /// Where to try next, and the height that is forecast there.
    pub aim: Point,
    pub hope: f64,
    /// By axis.
    lines: BTreeMap<usize, Line>,
}

impl Lead {
    /// Moves the axes of `lines`, from a point at which the rooms are known or forecast.
    pub fn new(space: &Space, point: Point, rooms: Rooms, lines: BTreeMap<usize, Line>) -> Self {
        let mut lead = Self { aim: point.clone(), point, rooms, hope: 0.0, lines };
        lead.take_aim(space);
        lead
    }

    /// As [`Self::new`], with one of the axes put back for good.
    pub fn without(
        space: &Space,
        mut point: Point,
        rooms: &Rooms,
        mut lines: BTreeMap<usize, Line>,
        axis: usize,
    ) -> Self {
        let undoing =
            change(&space.axes[axis], &lines.remove(&axis).expect("it has the axis"), point[axis], space.origin[axis]);
        point[axis] = space.origin[axis];
        Self::new(space, point, rooms.iter().zip(undoing).map(|(room, by)| room + by).collect(), lines)
    }

    /// Takes in how its aim went. Each line is blamed for the surprise as far as it was to move the rooms.
    pub fn learn(&mut self, space: &Space, rooms: Rooms) {
        /// The blame that goes to the noise of the two tries.
        const NOISE: f64 = 0.2;
        let changes =
            self.lines.iter().map(|(&axis, line)| change(&space.axes[axis], line, self.point[axis], self.aim[axis]));
        let changes = Vec::from_iter(changes);
        let surprise = |dial: usize| rooms[dial] - self.rooms[dial] - changes.iter().map(|it| it[dial]).sum::<f64>();
        let size = |change: &Rooms| change.iter().map(|by| by.abs()).sum::<f64>();
        let all = NOISE + changes.iter().map(size).sum::<f64>();
        for ((&axis, line), change) in self.lines.iter_mut().zip(&changes) {
            let (from, to) = (self.point[axis], self.aim[axis]);
            line.extend([from, to].map(|step| (step, effect_at(&space.axes[axis], line, step))));
            for (&step, effect) in line.iter_mut().filter(|_| from != to) {
                let way = space.axes[axis].part_of_the_way(from, step, to).clamp(0.0, 1.0);
                (0..).zip(effect).for_each(|(dial, by)| *by += surprise(dial) * way * size(change) / all);
            }
        }
        (self.point, self.rooms) = (self.aim.clone(), rooms);
        self.take_aim(space);
    }

    /// Moves two axes at a time, as one change may do harm until another makes up for it.
    fn take_aim(&mut self, space: &Space) {
        const MOST_PAIRED: usize = 32;
        let choices = Vec::from_iter(self.lines.keys().map(|&axis| self.choices(space, axis)));
        let mut chosen = Vec::from_iter(choices.iter().map(|choices| &choices[0]));
        let (mut rooms, mut cost) = (self.rooms.clone(), space.cost(&self.point));
        self.hope = height(shortfall(&rooms), cost);
        let singles = || (0..choices.len()).map(|axis| (axis, axis));
        let pairs = (0..choices.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        for (one, other) in singles().chain(pairs).chain(singles()) {
            let strides = choices[one].iter().step_by(choices[one].len().div_ceil(MOST_PAIRED));
            let swap = |rooms: &Rooms, from: &Choice, to: &Choice| {
                Vec::from_iter((0..rooms.len()).map(|dial| rooms[dial] - from.effect[dial] + to.effect[dial]))
            };
            for first in strides.take(if one == other { 1 } else { MOST_PAIRED }) {
                let first = if one == other { chosen[one] } else { first };
                let (between, left) = (swap(&rooms, chosen[one], first), chosen[other]);
                let spent = cost.less(chosen[one].cost).plus(first.cost).less(left.cost);
                let others = chosen.iter().enumerate().filter(|it| it.0 != one && it.0 != other).map(|it| it.1.doubt);
                let doubt = others.sum::<f64>() + if one == other { 0.0 } else { first.doubt };
                for second in &choices[other] {
                    let mut sum = height(doubt + second.doubt, spent.plus(second.cost));
                    let is_lower = (0..between.len()).all(|dial| {
                        sum += miss(between[dial] - left.effect[dial] + second.effect[dial]);
                        sum < self.hope - 1e-12
                    });
                    if is_lower {
                        (self.hope, rooms, cost) = (sum, swap(&between, left, second), spent.plus(second.cost));
                        chosen[one] = first;
                        chosen[other] = second;
                    }
                }
            }
        }
        self.lines.keys().zip(chosen).for_each(|(&axis, choice)| self.aim[axis] = choice.step);
    }

    /// The present step first. Of a run of steps that act alike, only the cheapest.
    fn choices(&self, space: &Space, axis: usize) -> Vec<Choice> {
        const MOST_BETWEEN: usize = 6;
        const DOUBT: f64 = 0.06;
        let (line, here) = (&self.lines[&axis], self.point[axis]);
        let mut steps = BTreeSet::from_iter(line.keys().copied());
        for (&from, &to) in line.keys().zip(line.keys().skip(1)) {
            steps.extend((from..to).step_by((to - from).div_ceil(MOST_BETWEEN)));
            steps.extend(
                [1, 2, 4]
                    .iter()
                    .flat_map(|by| [here + by, here.wrapping_sub(*by)])
                    .filter(|it| (from..to).contains(it)),
            );
        }
        let choice = |step| {
            let effect = change(&space.axes[axis], line, here, step);
            let doubt = DOUBT * effect.iter().map(|by| by.abs()).fold(0.0, f64::max).min(3.0).powi(2);
            Choice { step, effect, cost: space.cost_on(axis, step), doubt }
        };
        let mut choices = Vec::from_iter(steps.into_iter().map(choice));
        choices.dedup_by(|next, kept| {
            let is_alike = next.effect == kept.effect;
            if is_alike && next.cost.beats(kept.cost) {
                std::mem::swap(next, kept);
            }
            is_alike
        });
        choices.insert(0, choice(here));
        choices
    }
}
