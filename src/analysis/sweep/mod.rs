//! One number moved along its slider with the others held: where everything passes, and what fails beyond.

mod scripts;
mod survey;

use rayon::prelude::*;
use survey::Survey;

use super::judge::failing;
use super::{Criterion, GoalResult, Judge, Slider};
use crate::model::{Address, Goal, Param, Tuning};
use crate::sim::{Cancelled, Mistake, Progress, Setup};
use crate::units::{Unit, number, ticks};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sweep {
    pub key: Address,
    pub rate: u32,
    /// The goals that were judged, which [`Criterion::Goal`] and [`SweepStep::goals`] index.
    pub goals: Vec<Goal>,
    pub steps: Vec<SweepStep>,
    /// What fails on every step.
    pub out_of_reach: Vec<Criterion>,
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
    sweep_each(tuning, &Vec::from_iter(tuning.values.tunable().map(Address::Value)), mistake, Detail::Edges, progress)
}

/// How much of an encounter's sweep is measured. A script's is always whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The band's edges are exact. Far from them, figures rest on fewer runs, or lie between those of other steps.
    Edges,
    /// Every run of every step.
    Whole,
}

pub fn sweep_each(
    tuning: &Tuning,
    keys: &[Address],
    mistake: Option<Mistake>,
    detail: Detail,
    progress: &Progress,
) -> Result<Vec<Sweep>, Cancelled> {
    let judge = Judge::new(tuning, Setup::new(tuning, mistake));
    let sliders = Vec::from_iter(keys.iter().map(|key| Slider::tried(tuning, key.clone())));
    progress.plan(judge.runs_per_verdict() * sliders.iter().map(|slider| slider.steps.len() as u64).sum::<u64>());
    sliders.par_iter().with_max_len(1).map(|slider| sweep(&judge, slider, detail, &|_| {}, progress)).collect()
}

/// Tries `slider`'s steps, which for a verdict on the present amount must be those of [`Slider::tried`].
/// `so_far` is given a rough sweep early, and then sharper ones.
pub fn sweep(
    judge: &Judge,
    slider: &Slider,
    detail: Detail,
    so_far: &(dyn Fn(Sweep) + Sync),
    progress: &Progress,
) -> Result<Sweep, Cancelled> {
    let way = Way { judge, slider };
    let (surveyed, whole): (Vec<usize>, Vec<usize>) = (0..judge.trials.len())
        .partition(|&trial| detail == Detail::Edges && judge.is_encounter(trial) && way.bears_on(trial));
    let columns = whole.into_par_iter().map(|trial| Ok((trial, way.column(trial, progress)?)));
    let (columns, rules) = (columns.collect::<Result<Vec<_>, _>>()?, way.failing_rules(progress)?);
    let failures = |step: usize| {
        rules[step].len() + columns.iter().flat_map(|(_, column)| &column[step]).filter(|it| !it.passed()).count()
    };
    let mut survey = Survey::new(&way, surveyed, (0..slider.steps.len()).map(failures).collect());
    let picture = |survey: &Survey| way.sweep(&rules, columns.iter().chain(&Vec::from_iter(survey.columns())));
    survey.run(|survey| so_far(picture(survey)), progress)?;
    Ok(picture(&survey))
}

/// By step, the results of one trial's goals.
type Column = Vec<Vec<GoalResult>>;

/// A tuning on its way along a slider.
struct Way<'a> {
    judge: &'a Judge<'a>,
    slider: &'a Slider,
}

impl Way<'_> {
    /// Lends a judge and a setup for the tuning as it is on one step.
    fn at<T>(&self, step: usize, work: impl FnOnce(&Judge, &Setup) -> T) -> T {
        let (judge, amount) = (self.judge, self.slider.steps[step]);
        match self.slider.key {
            Address::Value(key) if !Param::SETTINGS.contains(&key) => {
                work(judge, &Setup { values: judge.setup.values.with(key, amount), ..judge.setup })
            }
            ref key => {
                let mut tuning = judge.tuning.clone();
                tuning.set_number(key, amount);
                let setup = Setup { values: tuning.values, ..judge.setup };
                work(&Judge::new(&tuning, setup), &setup)
            }
        }
    }

    fn bears_on(&self, trial: usize) -> bool {
        self.judge.bears_on(&self.slider.key, trial)
    }

    fn column(&self, trial: usize, progress: &Progress) -> Result<Column, Cancelled> {
        let steps = &self.slider.steps;
        let measured = |step| {
            self.at(step, |judge, setup| {
                let stats = judge.measure(trial, setup, progress)?;
                Ok(judge.goals_of[trial].iter().map(|&goal| judge.of_stats(goal, &stats)).collect())
            })
        };
        match self.judge.shortcut(trial, self.slider) {
            Some(key) => self.judge.along(trial, (key, steps), progress),
            None if self.bears_on(trial) => (0..steps.len()).into_par_iter().map(measured).collect(),
            None => {
                progress.advance(u64::from(self.judge.runs(trial, &self.judge.setup)) * (steps.len() as u64 - 1))?;
                Ok(vec![measured(0)?; steps.len()])
            }
        }
    }

    /// By step. Only the guard's values bear on the rule checks.
    fn failing_rules(&self, progress: &Progress) -> Result<Vec<Vec<u8>>, Cancelled> {
        let count = self.slider.steps.len();
        let at = |step| self.at(step, |judge, setup| judge.failing_rules(setup));
        match self.slider.key {
            Address::Value(_) => {
                (0..count).into_par_iter().map(|step| progress.advance(1).map(|()| at(step))).collect()
            }
            Address::Number(..) => progress.advance(count as u64).map(|()| vec![at(count - 1); count]),
        }
    }

    fn sweep<'c>(&self, rules: &[Vec<u8>], columns: impl Iterator<Item = &'c (usize, Column)>) -> Sweep {
        let Judge { tuning, goals_of, .. } = self.judge;
        let mut sources = Vec::from_iter(columns.flat_map(|(trial, column)| {
            goals_of[*trial].iter().enumerate().map(move |(place, &goal)| (goal, column, place))
        }));
        sources.sort_by_key(|source| source.0);
        let step = |(index, &value): (usize, &f64)| {
            let goals = Vec::from_iter(sources.iter().map(|&(_, column, place)| column[index][place]));
            SweepStep { value, failing: failing(&goals, rules[index].iter().copied()), goals }
        };
        let steps = Vec::from_iter(self.slider.steps.iter().enumerate().map(step));
        let mut out_of_reach = steps[0].failing.clone();
        out_of_reach.retain(|criterion| steps.iter().all(|step| step.failing.contains(criterion)));
        Sweep { key: self.slider.key.clone(), rate: tuning.tick_rate, goals: tuning.goals.clone(), steps, out_of_reach }
    }
}

impl Sweep {
    /// Where all checks and goals pass. There may be several pieces, or none.
    pub fn passing(&self) -> Vec<PassingRange> {
        self.ranges_failing(0)
    }

    /// Where all pass but what is out of this slider's reach.
    pub fn band(&self) -> Vec<PassingRange> {
        self.ranges_failing(self.out_of_reach.len())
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

    /// Whether this number moves the goal's figure by more than the noise.
    pub fn moves(&self, goal: usize) -> bool {
        let results = || self.steps.iter().map(|step| step.goals[goal]);
        let highest = results().map(|it| it.value.mean - it.value.error).fold(f64::MIN, f64::max);
        results()
            .any(|it| it.value.mean + it.value.error + 1e-9 < highest || it.never != self.steps[0].goals[goal].never)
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
