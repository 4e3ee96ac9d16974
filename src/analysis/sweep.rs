//! One value moved along its slider with the others held: where everything passes, and what fails beyond.

use rayon::prelude::*;

use super::{Criterion, GoalResult, Judge, Slider};
use crate::model::{Goal, Param, Tuning, Values};
use crate::sim::{Cancelled, Mistake, Progress, Setup};
use crate::units::{Unit, number, ticks};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sweep {
    pub key: Param,
    pub rate: u32,
    /// The goals that were judged, which [`Criterion::Goal`] and [`SweepStep::goals`] index.
    pub goals: Vec<Goal>,
    pub steps: Vec<SweepStep>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct SweepStep {
    pub value: f64,
    pub goals: Vec<GoalResult>,
    pub failing: Vec<Criterion>,
}

/// An unbroken run of slider steps.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PassingRange {
    pub from: f64,
    pub to: f64,
    /// What fails one step outside; empty at the slider's end.
    pub below: Vec<String>,
    pub above: Vec<String>,
}

/// The sweeps of the six values, then of the extra rules that are on.
pub fn sweeps(tuning: &Tuning, mistake: Option<Mistake>, progress: &Progress) -> Result<Vec<Sweep>, Cancelled> {
    let judge = Judge::new(tuning, Setup::new(tuning, mistake));
    let sliders = Vec::from_iter(tuning.values.tunable().map(|key| Slider::tried(tuning, key)));
    progress.plan(judge.runs_per_verdict() * sliders.iter().map(|slider| slider.steps.len() as u64).sum::<u64>());
    sliders.par_iter().map(|slider| sweep(&judge, slider, progress)).collect()
}

/// Tries `slider`'s steps, which for a verdict on the current value must be those of [`Slider::tried`].
pub fn sweep(judge: &Judge, slider: &Slider, progress: &Progress) -> Result<Sweep, Cancelled> {
    let steps = sweep_steps(judge, judge.setup.values, slider, progress)?;
    Ok(Sweep { key: slider.key, rate: judge.tuning.tick_rate, goals: judge.tuning.goals.clone(), steps })
}

pub(super) fn sweep_steps(
    judge: &Judge,
    values: Values,
    slider: &Slider,
    progress: &Progress,
) -> Result<Vec<SweepStep>, Cancelled> {
    let every_goal = Vec::from_iter(0..judge.tuning.goals.len());
    let results = judge.along(&Setup { values, ..judge.setup }, slider, &every_goal, progress)?;
    let step = |(&value, goals): (&f64, Vec<GoalResult>)| {
        progress.advance(1)?;
        Ok(SweepStep { value, failing: judge.failing(values.with(slider.key, value), &goals), goals })
    };
    slider.steps.par_iter().zip(results).map(step).collect()
}

impl Sweep {
    /// Where all checks and goals pass. There may be several pieces, or none.
    pub fn passing(&self) -> Vec<PassingRange> {
        self.ranges_failing(0)
    }

    /// The fewest things that fail on any step, and where that is. The same things fail throughout each range.
    pub fn least_failing(&self) -> (usize, Vec<PassingRange>) {
        let fewest = self.steps.iter().map(|step| step.failing.len()).min().unwrap_or(0);
        (fewest, self.ranges_failing(fewest))
    }

    pub fn names(&self, criteria: &[Criterion]) -> Vec<String> {
        criteria.iter().map(|criterion| criterion.name(&self.goals).to_owned()).collect()
    }

    /// Whether `value` lies in `range`. Lengths compare by their tick counts.
    pub fn contains(&self, range: &PassingRange, value: f64) -> bool {
        let comparable = |amount| match self.key.row().unit {
            Unit::Seconds => f64::from(ticks::in_length(amount, self.rate)),
            _ => amount,
        };
        (comparable(range.from) - 1e-9..=comparable(range.to) + 1e-9).contains(&comparable(value))
    }

    /// `50–70`, `60–90%`, `7–10 f`, `-15 to 5`.
    pub fn range_words(&self, range: &PassingRange) -> String {
        let unit = self.key.row().unit;
        let (scale, suffix) = match unit {
            Unit::Seconds => (1.0, " f"),
            Unit::Share => (100.0, "%"),
            Unit::Points | Unit::Metres | Unit::Factor | Unit::Count | Unit::Switch => (1.0, ""),
            Unit::Degrees => (1.0, "°"),
            Unit::PointsPerSecond => (1.0, "/s"),
        };
        let [from, to] = [range.from, range.to].map(|amount| match unit {
            Unit::Seconds => ticks::in_length(amount, self.rate).to_string(),
            _ => number::rounded(amount * scale, 4),
        });
        let dash = if range.from < 0.0 { " to " } else { "–" };
        if from == to { format!("{from}{suffix}") } else { format!("{from}{dash}{to}{suffix}") }
    }

    /// Whether this value moves the goal's figure at all.
    pub fn moves(&self, goal: usize) -> bool {
        let differ =
            |[one, next]: [GoalResult; 2]| (one.value.mean - next.value.mean).abs() > 1e-9 || one.never != next.never;
        self.steps.windows(2).any(|pair| differ([pair[0].goals[goal], pair[1].goals[goal]]))
    }

    fn ranges_failing(&self, count: usize) -> Vec<PassingRange> {
        let mut ranges = Vec::new();
        let mut start = 0_usize;
        for run in self.steps.chunk_by(|one, next| one.failing == next.failing) {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            if first.failing.len() == count {
                let beyond = |index: Option<usize>, inside: &SweepStep| {
                    let mut failing =
                        index.and_then(|index| self.steps.get(index)).map_or(Vec::new(), |step| step.failing.clone());
                    failing.retain(|criterion| !inside.failing.contains(criterion));
                    self.names(&failing)
                };
                let (below, above) = (beyond(start.checked_sub(1), first), beyond(Some(start + run.len()), last));
                ranges.push(PassingRange { from: first.value, to: last.value, below, above });
            }
            start += run.len();
        }
        ranges
    }
}
