//! Goals on encounters, judged on as few steps and runs as find a band's edges.
//!
//! Each trial is first read on a few steps. A gap between two readings is halved until they agree with room to spare,
//! unless something else already keeps all of it out of the band. Last, both sides of each edge are made certain.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::{Column, Way};
use crate::analysis::judge::{Effort, Reading, Tactics};
use crate::analysis::{GoalResult, Judge};
use crate::model::{Address, Param, Part, Player};
use crate::sim::{Cancelled, Progress};
use crate::units::Unit;

/// By step and trial.
type Wanted = BTreeMap<usize, BTreeMap<usize, Effort>>;

pub(super) struct Survey<'a> {
    way: &'a Way<'a>,
    trials: Vec<usize>,
    /// By step, how many things fail that are not surveyed.
    others_failing: Vec<usize>,
    /// By step.
    stops: Vec<Stop>,
    /// Of what was planned for the progress.
    unspent: u64,
}

#[derive(Default)]
struct Stop {
    tactics: Tactics,
    /// By trial.
    readings: BTreeMap<usize, Reading>,
}

impl<'a> Survey<'a> {
    pub fn new(way: &'a Way<'a>, trials: Vec<usize>, others_failing: Vec<usize>) -> Self {
        let (judge, count) = (way.judge, others_failing.len());
        let unspent = trials.iter().map(|&trial| u64::from(judge.runs(trial, &judge.setup)) * count as u64).sum();
        Self { way, trials, others_failing, stops: (0..count).map(|_| Stop::default()).collect(), unspent }
    }

    /// Calls `so_far` each time that the picture has sharpened, and more is to come.
    pub fn run(&mut self, so_far: impl Fn(&Self), progress: &Progress) -> Result<(), Cancelled> {
        let mut wanted = self.first_steps();
        while !wanted.is_empty() {
            self.read(&wanted, progress)?;
            wanted = self.next_steps();
            if !wanted.is_empty() {
                so_far(self);
            }
        }
        progress.advance(self.unspent)
    }

    /// Each trial with its results. Between two readings they lie on a straight line.
    pub fn columns(&self) -> impl Iterator<Item = (usize, Column)> {
        let Judge { tuning, goals_of, .. } = self.way.judge;
        self.trials.iter().map(move |&trial| {
            let readings = Vec::from_iter(self.readings(trial));
            let mut column = vec![readings[0].1.results.clone()];
            for &[(from, one), (to, other)] in readings.array_windows() {
                let between = |step: usize| -> Vec<GoalResult> {
                    let part = (step - from) as f64 / (to - from) as f64;
                    let goals = one.results.iter().zip(&other.results).zip(&goals_of[trial]);
                    goals.map(|((one, other), &goal)| one.towards(other, part, &tuning.goals[goal])).collect()
                };
                column.extend((from + 1..to).map(between).chain([other.results.clone()]));
            }
            (trial, column)
        })
    }

    fn readings(&self, trial: usize) -> impl Iterator<Item = (usize, &Reading)> {
        self.stops.iter().enumerate().filter_map(move |(step, stop)| Some((step, stop.readings.get(&trial)?)))
    }

    fn first_steps(&self) -> Wanted {
        let (Way { judge, slider }, last) = (self.way, self.stops.len() - 1);
        let present = judge.tuning.number(&slider.key).map(|amount| slider.position(judge.tuning, amount));
        let mut wanted = Wanted::new();
        for &trial in &self.trials {
            let gaps = if judge.trials[trial].has(Player::Perfect) { 2 } else { 8 };
            for step in (0..=gaps).map(|index| index * last / gaps).chain(present) {
                wanted.entry(step).or_default().insert(trial, Effort::Clear);
            }
        }
        wanted
    }

    /// A masher's rhythm falls in and out of step with the hits from one tick of its cycle, or of their gaps, to the next.
    fn is_jagged(&self, trial: usize) -> bool {
        let sets_a_beat = match &self.way.slider.key {
            Address::Value(key) => matches!(key, Param::ParryWindow | Param::LowerTime | Param::RaiseTime),
            key @ Address::Number(part, _) => matches!(part, Part::FollowUp(..)) && key.row().unit == Unit::Seconds,
        };
        sets_a_beat && self.way.judge.trials[trial].has(Player::Tapper)
    }

    fn next_steps(&self) -> Wanted {
        let (mut failing, mut is_known) = (self.others_failing.clone(), vec![true; self.stops.len()]);
        let mut gaps = Vec::new();
        for &trial in &self.trials {
            let readings = Vec::from_iter(self.readings(trial));
            readings.iter().for_each(|(step, reading)| failing[*step] += reading.failures());
            for &[(from, one), (to, other)] in readings.array_windows().filter(|[one, next]| next.0 > one.0 + 1) {
                if !self.is_jagged(trial) && self.way.judge.spans(trial, [one, other]) {
                    failing[from + 1..to].iter_mut().for_each(|count| *count += one.failures());
                } else {
                    is_known[from + 1..to].fill(false);
                    gaps.push((trial, from + 1..to));
                }
            }
        }
        let fewest = failing.iter().zip(is_known).filter(|it| it.1).map(|it| *it.0).min().expect("the ends are read");
        let mut wanted = Wanted::new();
        for (trial, gap) in gaps.iter().cloned() {
            let hopeful = Vec::from_iter(gap.filter(|&step| failing[step] <= fewest));
            if let Some(&middle) = hopeful.get(hopeful.len() / 2) {
                wanted.entry(middle).or_default().insert(trial, Effort::Clear);
            }
        }
        if wanted.is_empty() { self.edges(&failing, fewest, &gaps) } else { wanted }
    }

    /// What is missing for every verdict on an edge to be certain, and one failure beyond it. `gaps` are the steps on
    /// which a trial's verdicts are not known.
    fn edges(&self, failing: &[usize], fewest: usize, gaps: &[(usize, Range<usize>)]) -> Wanted {
        let mut wanted = Wanted::new();
        let reading = |step: usize, trial| self.stops[step].readings.get(&trial);
        let mut want = |step, trial, effort| {
            if !reading(step, trial).is_some_and(|it| it.meets(effort)) {
                wanted.entry(step).or_default().insert(trial, effort);
            }
        };
        let neighbours = (1..failing.len()).flat_map(|step| [(step - 1, step), (step, step - 1)]);
        for (edge, beyond) in neighbours.filter(|&(one, other)| failing[one] == fewest && failing[other] > fewest) {
            let is_cause = |&&trial: &&usize| {
                let [on, past] = [edge, beyond].map(|step| reading(step, trial).map(Reading::failures));
                past > on.or(Some(0))
            };
            let is_exact = self.others_failing[beyond] > self.others_failing[edge];
            let cause = self.trials.iter().find(is_cause).filter(|_| !is_exact);
            for trial in &self.trials {
                want(edge, *trial, Effort::Certain);
                if cause == Some(trial) {
                    want(beyond, *trial, Effort::Certain);
                } else if gaps.iter().any(|(own, gap)| own == trial && gap.contains(&beyond)) {
                    want(beyond, *trial, Effort::Clear);
                }
            }
        }
        wanted
    }

    fn read(&mut self, wanted: &Wanted, progress: &Progress) -> Result<(), Cancelled> {
        // How many rounds there will be is not known, so each takes a third of what is left.
        let worth = self.unspent / 3 / wanted.len() as u64;
        self.unspent -= worth * wanted.len() as u64;
        let stops = self.stops.iter_mut().enumerate().filter_map(|(step, stop)| Some((step, stop, wanted.get(&step)?)));
        Vec::from_iter(stops).into_par_iter().with_max_len(1).try_for_each(|(step, stop, trials)| {
            self.way.at(step, |judge, setup| {
                trials.iter().try_for_each(|(&trial, &effort)| {
                    let held = (stop.readings.entry(trial).or_default(), &mut stop.tactics);
                    judge.read((trial, setup), held, |reading| reading.meets(effort), progress)
                })
            })?;
            progress.advance(worth)
        })
    }
}
