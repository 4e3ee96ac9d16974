//! A trial played a few runs at a time, and no further than a verdict needs.

use guardsmith_runtime::TOLERANCE;

use super::result::{awaited, extremes, stray};
use super::{GoalResult, Judge, Trial};
use crate::model::{Goal, Habit, Metric, Player};
use crate::sim::{self, Cancelled, Contender, Moments, Progress, Setup};

const FEWEST_RUNS: u32 = 16;
/// A margin of this many standard errors is clear. It is high because the margin is looked at again and again.
const CLEAR_ERRORS: f64 = 3.5;
/// The runs so far are taken to have missed this many unusual ones.
const UNSEEN_STRAYS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Until more runs are very unlikely to change a verdict.
    Clear,
    /// Until they cannot.
    Certain,
}

/// The timed players who have tried out their best tactic under one set of numbers, which is dear, by fight.
#[derive(Clone, Default)]
pub struct Tactics(Vec<((usize, Player), Contender)>);

impl Tactics {
    /// The same tactics under other numbers, for which they may not be the best.
    pub fn carried_to(&self, judge: &Judge) -> Self {
        let carried = |&(key @ (fight, player), ref contender): &(_, Contender)| {
            (key, Contender::with_tactic(judge.schedule(fight), &judge.setup, player, contender.tactic.clone()))
        };
        Self(self.0.iter().map(carried).collect())
    }
}

/// The first runs of a trial.
#[derive(Clone, Default)]
pub struct Reading {
    /// One for each of the trial's goals.
    pub results: Vec<GoalResult>,
    pub played: u32,
    /// More than its runs, where they count attempts.
    pub fights: u32,
    is_whole: bool,
    is_certain: bool,
    /// By goal.
    clear: Vec<bool>,
    moments: Option<Moments>,
    /// The runs in batches, which are the same in every reading: how many, the mean damage, and each goal's mean.
    batches: Vec<(u32, f64, Vec<f64>)>,
}

impl Reading {
    pub fn meets(&self, effort: Effort) -> bool {
        self.is_certain || effort == Effort::Clear && self.played >= FEWEST_RUNS && !self.clear.contains(&false)
    }

    /// Whether there is no call to play more runs, or none to play.
    pub fn is_over(&self, is_enough: impl Fn(&Self) -> bool) -> bool {
        self.is_whole || self.played > 0 && is_enough(self)
    }

    pub fn failures(&self) -> usize {
        self.results.iter().filter(|result| !result.passed()).count()
    }

    /// The standard error of the change in a goal's figure from here to `other`, where enough runs tell.
    fn error_of_change(&self, other: &Self, goal: usize, stray: f64) -> Option<f64> {
        const FEWEST_BATCHES: usize = 4;
        let pairs = || self.batches.iter().zip(&other.batches);
        let changes = || pairs().map(|(one, other)| (f64::from(one.0), other.2[goal] - one.2[goal]));
        let (count, shared) = (pairs().count(), f64::from(self.played.min(other.played)));
        let mean = changes().map(|(runs, change)| runs * change).sum::<f64>() / shared;
        let squares = changes().map(|(runs, change)| runs * (change - mean).powi(2)).sum::<f64>();
        // Runs that went otherwise may hide a change that is rare, where runs that went alike hide none.
        let hidden = if pairs().all(|(one, other)| one.1 == other.1) { 0.0 } else { stray * stray / shared };
        let all_runs = f64::from(self.played.max(other.played));
        (count >= FEWEST_BATCHES).then(|| ((squares / (count - 1) as f64 + hidden) / all_runs).sqrt())
    }
}

impl Judge<'_> {
    /// Plays more runs until `is_enough`, or none is left. The same `setup` and `tactics` go with a reading throughout.
    pub(in crate::analysis) fn read(
        &self,
        (trial, setup): (usize, &Setup),
        (reading, tactics): (&mut Reading, &mut Tactics),
        is_enough: impl Fn(&Reading) -> bool,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if reading.is_over(&is_enough) {
            return Ok(());
        }
        let (spec @ Trial { fight, habit, .. }, runs) = (self.trials[trial], self.runs(trial, setup));
        let (schedule, setup) = (self.schedule(fight), self.setup_of(trial, setup));
        let mut sides = Vec::new();
        for player in spec.players() {
            // The tries that settle a tactic go by the tuning's runs, of which a goal on perfect play has fewer.
            let settling = Setup { runs: self.setup_of(trial, &self.setup).runs, ..setup };
            let is_kept = habit == Habit::Best && setup.skill(player).is_some() && !spec.has(Player::Perfect);
            let contender = match tactics.0.iter().find(|(key, _)| is_kept && *key == (fight, player)) {
                Some((_, known)) => known.clone(),
                None => {
                    let settled = Contender::new(schedule, &settling, player, progress)?;
                    tactics.0.extend(is_kept.then(|| ((fight, player), settled.clone())));
                    settled
                }
            };
            sides.push(sim::Trial::of(schedule, &setup, contender, progress));
        }
        let goals = || self.goals_of[trial].iter().map(|&index| &self.tuning.goals[index]);
        loop {
            let next = reading.played..runs.min(reading.played + (reading.played / 4).max(FEWEST_RUNS / 2));
            let batch = sides[0].batch(sides.get(1), next.clone())?;
            let mean = |metric: Metric| batch.estimate(metric as usize).mean;
            let means = goals().map(|goal| mean(goal.metric)).collect();
            reading.batches.push((next.len() as u32, mean(Metric::DamageThrough), means));
            let fights_a_run = if spec.counts_attempts { mean(Metric::Attempts).abs().max(1.0) } else { 1.0 };
            reading.fights += (fights_a_run * next.len() as f64) as u32;
            let moments = match reading.moments.take() {
                Some(earlier) => earlier.merged(batch),
                None => batch,
            };
            let is_unproven =
                reading.results.iter().any(|it| it.is_unproven) || sides.iter().any(|it| it.is_unproven());
            let result = |&goal| self.result(goal, next.end, |metric| moments.estimate(metric as usize));
            reading.results = self.goals_of[trial].iter().map(|it| GoalResult { is_unproven, ..result(it) }).collect();
            (reading.moments, reading.played, reading.is_whole) = (Some(moments), next.end, next.end == runs);
            let judged = || goals().zip(&reading.results);
            reading.clear = judged().map(|(goal, result)| self.is_clear(goal, result, next.end, runs)).collect();
            reading.is_certain = judged().all(|(goal, result)| is_certain(goal, result, next.end, runs));
            if reading.is_whole || is_enough(reading) {
                return Ok(());
            }
        }
    }

    fn is_clear(&self, goal: &Goal, result: &GoalResult, played: u32, runs: u32) -> bool {
        const CLEAR_MISSES: f64 = 6.0;
        let (margin, count) = (GoalResult::new(goal, result.value).margin, f64::from(played));
        let unseen = UNSEEN_STRAYS * (stray(self.tuning, goal) / count).powi(2);
        let reach = CLEAR_ERRORS * (result.value.error.powi(2) + unseen).sqrt();
        // One run in which what is awaited never comes fails the goal.
        let may_pass = result.never == 0.0 && (awaited(goal).is_none() || played == runs);
        result.unjudged.is_some()
            || result.never * count >= CLEAR_MISSES
            || margin < -reach
            || may_pass && margin > reach
    }

    /// Whether the steps between two readings of a trial can be taken to have the verdicts that both have.
    pub(in crate::analysis) fn spans(&self, trial: usize, ends: [&Reading; 2]) -> bool {
        const ERRORS: f64 = 2.5;
        self.goals_of[trial].iter().enumerate().all(|(index, &goal)| {
            let goal = &self.tuning.goals[goal];
            let [one, other] = ends.map(|end| {
                let result = end.results[index];
                (result.passed(), result.never > 0.0, !result.passed() && Some(result.value.mean) < goal.min)
            });
            // Steps share their draws, so a figure near its bound wanders no more than the runs change on the way.
            let change = || ends[0].error_of_change(ends[1], index, stray(self.tuning, goal));
            let is_safe = |end: &&Reading| {
                let GoalResult { margin, doubt, .. } = end.results[index];
                end.clear[index] || end.is_whole && margin.abs() + TOLERANCE >= ERRORS * change().unwrap_or(doubt / 2.0)
            };
            ends[0].results[index].unjudged.is_some() || one == other && ends.iter().all(is_safe)
        })
    }
}

/// Whether the verdict stands however the remaining runs go.
fn is_certain(goal: &Goal, result: &GoalResult, played: u32, runs: u32) -> bool {
    if played == runs || result.unjudged.is_some() || result.never > 0.0 {
        return true;
    }
    let (done, mean) = (f64::from(played) / f64::from(runs), result.value.mean);
    let [low, high] = extremes(goal).map(|rest| mean * done + rest * (1.0 - done));
    let (min, max) = (goal.min.unwrap_or(f64::NEG_INFINITY), goal.max.unwrap_or(f64::INFINITY));
    high < min - 2.0 * TOLERANCE || low > max + 2.0 * TOLERANCE || awaited(goal).is_none() && min <= low && high <= max
}
