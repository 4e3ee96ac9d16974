//! A value's sweep: the band where it passes, and the goals that bound it.

use std::ops::Range;

use super::figure::{Figure, Outline, Scale, axis_number, joined, thinned};
use super::{name, sentence};
use crate::analysis::{Criterion, PassingRange, Sweep, SweepStep};
use crate::model::Row;
use crate::sim::Estimate;
use crate::units::{Unit, ticks};

const MOST_PLOTS: usize = 3;

pub struct SweepPlots<'a> {
    sweep: &'a Sweep,
    /// What passes for better and for worse players too.
    firm: &'a [PassingRange],
    info: &'static Row,
    value: f64,
    baseline: Option<f64>,
    /// The fewest things that fail on any step.
    fewest: usize,
}

pub struct GoalPlot {
    pub name: String,
    pub sentence: String,
    pub figure: Figure,
}

impl<'a> SweepPlots<'a> {
    pub fn new(sweep: &'a Sweep, firm: &'a [PassingRange], value: f64, baseline: Option<f64>) -> Self {
        Self { sweep, firm, info: sweep.key.row(), value, baseline, fewest: sweep.least_failing().0 }
    }

    /// The slider, small enough for a table's cell.
    pub fn small_band(&self) -> Figure {
        let mut figure = Figure::new(200.0, 18.0, self.band_label());
        self.draw_band(&mut figure, &self.scale(7.0..193.0), 9.0);
        figure
    }

    /// The slider with its axis.
    pub fn band(&self) -> Figure {
        let mut figure = Figure::new(920.0, 42.0, self.band_label());
        let x = self.scale(20.0..896.0);
        self.draw_band(&mut figure, &x, 10.0);
        self.draw_axis(&mut figure, &x, 10, 18.0);
        figure
    }

    /// The goals that this value moves, starting with those that end its passing range on each side.
    pub fn goals(&self) -> Vec<GoalPlot> {
        let steps = &self.sweep.steps;
        let gap = |step: &usize| (steps[*step].value - self.value).abs();
        let here = self.best_steps().min_by(|one, other| gap(one).total_cmp(&gap(other))).unwrap_or(0);
        let distance = |goal: usize, side: Range<usize>| {
            let failing = side.filter(|&step| steps[step].failing.contains(&Criterion::Goal(goal)));
            failing.map(|step| step.abs_diff(here)).min()
        };
        let mut moved: Vec<usize> = (0..self.sweep.goals.len()).filter(|&goal| self.sweep.moves(goal)).collect();
        moved.sort_by_cached_key(|&goal| distance(goal, 0..steps.len()).unwrap_or(usize::MAX));
        let nearest = |side: Range<usize>| {
            let passing_here = moved.iter().filter(|&&goal| steps[here].goals[goal].passed());
            passing_here.filter_map(|&goal| Some((distance(goal, side.clone())?, goal))).min().map(|(_, goal)| goal)
        };
        let mut shown = Vec::new();
        for goal in [nearest(0..here), nearest(here..steps.len())].into_iter().flatten().chain(moved) {
            if shown.len() < MOST_PLOTS && !shown.contains(&goal) {
                shown.push(goal);
            }
        }
        shown.into_iter().map(|goal| self.goal(goal)).collect()
    }

    fn best_steps(&self) -> impl Iterator<Item = usize> {
        (0..self.sweep.steps.len()).filter(|&step| self.sweep.steps[step].failing.len() == self.fewest)
    }

    fn goal(&self, index: usize) -> GoalPlot {
        let goal = &self.sweep.goals[index];
        let (factor, suffix) = reading(goal.metric.unit());
        let curve = |steps: &[SweepStep], errors: f64| {
            let amount = |Estimate { mean, error, .. }| factor * (mean + errors * error);
            Vec::from_iter(steps.iter().map(|step| (step.value, amount(step.goals[index].value))))
        };
        let [min, max] = [goal.min, goal.max].map(|bound| bound.map(|bound| factor * bound));
        let amounts =
            [-2.0, 2.0].into_iter().flat_map(|errors| curve(&self.sweep.steps, errors)).map(|(_, amount)| amount);
        let (least, most) = extent(amounts);
        // A bound far from the curve would flatten it, so it stays off the plot.
        let reach = 5.0 * (most - least).max(least.abs()).max(most.abs());
        let bounds = min.into_iter().chain(max).filter(|bound| (least - reach..=most + reach).contains(bound));
        let (least, most) = extent(bounds.clone().chain([least, most]));
        let margin = 0.1 * (most - least);
        let (left, right, top, bottom) = (46.0, 280.0, 6.0, 116.0);
        let (x, y) = (self.scale(left..right), Scale { amounts: least - margin..most + margin, places: bottom..top });
        let placed = |steps: &[SweepStep], errors| {
            thinned(curve(steps, errors).into_iter().map(|(value, amount)| (self.place(&x, value), y.at(amount))))
        };

        let label = format!("{} against {}", goal.metric.title(), self.info.title.to_lowercase());
        let mut figure = Figure::new(300.0, 140.0, label);
        let forbidden = [min.map(|min| y.at(min)..bottom), max.map(|max| top..y.at(max))];
        figure.shape("forbidden", forbidden.into_iter().flatten().map(|zone| Outline::rectangle(left..right, zone)));
        let level = |amount| Outline::line([(left, y.at(amount)), (right, y.at(amount))]);
        figure.shape("grid", y.marks(6, 1e-4).map(level));
        for amount in y.marks(6, 1e-4) {
            figure.text("end", (left - 6.0, y.at(amount) + 4.0), axis_number(amount) + suffix);
        }
        figure.shape("bound", bounds.map(level));
        let is_never = |step: &SweepStep| step.goals[index].never >= 1.0;
        for steps in self.sweep.steps.chunk_by(|one, next| is_never(one) == is_never(next)) {
            if is_never(&steps[0]) {
                let [from, to] = [0, steps.len() - 1].map(|step| self.place(&x, steps[step].value));
                figure.shape("forbidden", [Outline::rectangle(from..to.max(from + 1.0), top..bottom)]);
                if to - from > 36.0 {
                    figure.text("middle", (from.midpoint(to), top + 16.0), "never");
                }
                continue;
            }
            if steps.iter().any(|step| step.goals[index].value.error > 0.0) {
                let outline = placed(steps, -2.0).into_iter().chain(placed(steps, 2.0).into_iter().rev());
                figure.shape("error", [Outline::polygon(outline)]);
            }
            figure.shape("curve", [Outline::line(placed(steps, 0.0))]);
        }
        let upright = |value| Outline::line([top, bottom].map(|y| (self.place(&x, value), y)));
        figure.shape("ghost", self.baseline.map(upright));
        figure.shape("now", [upright(self.value)]);
        self.draw_passing(&mut figure, &x, bottom..bottom + 4.0);
        self.draw_axis(&mut figure, &x, 5, bottom + 4.0);
        GoalPlot { name: name(&goal.name), sentence: sentence(&goal.sentence()), figure }
    }

    fn band_label(&self) -> String {
        format!("Where {} passes along its slider", self.info.title.to_lowercase())
    }

    fn draw_band(&self, figure: &mut Figure, x: &Scale, middle: f64) {
        self.draw_passing(figure, x, middle - 4.0..middle + 4.0);
        let dot = |value| Outline::circle((self.place(x, value), middle), 5.5);
        figure.shape("ring", self.baseline.map(dot));
        figure.shape("knob", [dot(self.value)]);
    }

    /// Each step owns the stretch halfway to its neighbours, so that a range of one step shows.
    fn draw_passing(&self, figure: &mut Figure, x: &Scale, y: Range<f64>) {
        let steps = &self.sweep.steps;
        let between = |one: usize, other: usize| {
            let [one, other] = [one, other].map(|step| self.place(x, steps[step.min(steps.len() - 1)].value));
            one.midpoint(other)
        };
        let bars = |only_firm: bool| {
            let is_firm = |step: usize| self.firm.iter().any(|range| self.sweep.contains(range, steps[step].value));
            let chosen = self.best_steps().filter(|&step| !only_firm || is_firm(step));
            let stretches = joined(chosen.map(|step| between(step.saturating_sub(1), step)..between(step, step + 1)));
            stretches.into_iter().map(|stretch| Outline::rectangle(stretch, y.clone()))
        };
        figure.shape("track", [Outline::rectangle(x.places.clone(), y.clone())]);
        figure.shape(if self.fewest == 0 { "passing" } else { "nearly" }, bars(false));
        figure.shape("firm", bars(true));
    }

    fn draw_axis(&self, figure: &mut Figure, x: &Scale, most: u32, top: f64) {
        let (finest, suffix) = match self.info.unit {
            Unit::Seconds => (1.0, " f"),
            unit => (1e-4, reading(unit).1),
        };
        let dash = |mark| Outline::line([(x.at(mark), top), (x.at(mark), top + 4.0)]);
        figure.shape("axis", x.marks(most, finest).map(dash));
        for mark in x.marks(most, finest) {
            figure.text("middle", (x.at(mark), top + 17.0), axis_number(mark) + suffix);
        }
    }

    /// The axis reads lengths in ticks and shares in percent.
    fn on_axis(&self, value: f64) -> f64 {
        match self.info.unit {
            Unit::Seconds => ticks::in_length(value, self.sweep.rate).into(),
            unit => value * reading(unit).0,
        }
    }

    fn scale(&self, places: Range<f64>) -> Scale {
        let values = self.sweep.steps.iter().map(|step| step.value).chain(self.baseline);
        let (least, most) = extent(values.chain([0.0]));
        Scale { amounts: self.on_axis(least)..self.on_axis(most), places }
    }

    fn place(&self, x: &Scale, value: f64) -> f64 {
        x.at(self.on_axis(value))
    }
}

/// What to multiply an amount by for an axis, and what to write after it.
fn reading(unit: Unit) -> (f64, &'static str) {
    match unit {
        Unit::Seconds => (1.0, " s"),
        Unit::Share => (100.0, "%"),
        Unit::Points | Unit::Metres | Unit::Factor | Unit::Count | Unit::Switch => (1.0, ""),
        Unit::Degrees => (1.0, "°"),
        Unit::PointsPerSecond => (1.0, "/s"),
    }
}

fn extent(amounts: impl Iterator<Item = f64>) -> (f64, f64) {
    amounts.fold((f64::MAX, f64::MIN), |(least, most), amount| (least.min(amount), most.max(amount)))
}
