//! The verdict on one set of values: every rule check and every goal.

use guardsmith_runtime::TOLERANCE;
use rayon::prelude::*;

use super::checks::Checklist;
use super::{RuleCheck, rule_checks, rule_name};
use crate::model::{Goal, Habit, Metric, Player, Tuning, Values};
use crate::sim::{Cancelled, Estimate, Mistake, Progress, Schedule, Setup, Stats, measure, measure_difference};
use crate::units::number::tidy;

/// Something that can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Criterion {
    /// An index into the tuning's goals.
    Goal(usize),
    /// A check's number.
    Rule(u8),
}

impl Criterion {
    pub fn name(self, goals: &[Goal]) -> &str {
        match self {
            Self::Goal(index) => &goals[index].name,
            Self::Rule(number) => rule_name(number),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GoalResult {
    pub value: Estimate,
    /// The mean's distance from the nearer bound: positive inside, negative outside.
    pub margin: f64,
    /// Under an upper bound on the time until something happens, the share of runs in which it never does.
    pub never: f64,
    /// Whether it rests on a search for perfect play that reached its limit.
    pub is_unproven: bool,
}

impl GoalResult {
    /// For a figure that is a difference between two players, or that is no time until something happens.
    pub fn new(goal: &Goal, value: Estimate) -> Self {
        let above_min = goal.min.map_or(f64::INFINITY, |min| value.mean - min);
        let below_max = goal.max.map_or(f64::INFINITY, |max| max - value.mean);
        Self { value, margin: above_min.min(below_max), never: 0.0, is_unproven: false }
    }

    /// For a goal on one player, from that player's figures.
    pub fn of(goal: &Goal, figure: impl Fn(Metric) -> Estimate) -> Self {
        let result = Self::new(goal, figure(goal.metric));
        let (Some(occurrence), Some(max)) = (goal.metric.occurrence(), goal.max) else { return result };
        // The mean counts such a run as the fight's length, which is less than the truth by an unknown amount.
        match tidy(1.0 - figure(occurrence).mean) {
            0.0 => result,
            never => Self { never, margin: result.margin.min(-never * max.abs().max(1.0)), ..result },
        }
    }

    /// The figure in words: `5.2 s`, or `never`.
    pub fn shown(&self, goal: &Goal) -> String {
        if self.never >= 1.0 { "never".into() } else { goal.metric.show(self.value.mean) }
    }

    pub fn passed(&self) -> bool {
        self.margin >= -TOLERANCE && self.never == 0.0
    }

    /// Whether other draws might well give the other verdict: the mean is within two standard errors of a bound.
    pub fn too_close(&self) -> bool {
        self.never == 0.0 && self.value.error > TOLERANCE && self.margin.abs() <= 2.0 * self.value.error
    }

    /// `6% to spare`, `9 short`, `2 over`.
    pub fn margin_words(&self, goal: &Goal) -> String {
        let amount = goal.metric.show(self.margin.abs());
        let event = if goal.metric == Metric::SurvivalTime { "dies" } else { "breaks" };
        let words: String = match self.passed() {
            false if self.never >= 1.0 => format!("never {event}"),
            false if self.never > 0.0 => format!("never {event} in {} of runs", Metric::BreakShare.show(self.never)),
            true if self.margin <= TOLERANCE => "on the bound".into(),
            true => format!("{amount} to spare"),
            false if goal.min.is_some_and(|min| self.value.mean < min) => format!("{amount} short"),
            false => format!("{amount} over"),
        };
        if self.is_unproven { words + "; search limit reached" } else { words }
    }
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub rules: Vec<RuleCheck>,
    /// One for each of the tuning's goals, in its order.
    pub goals: Vec<GoalResult>,
}

impl Verdict {
    /// Goals first, then rule checks.
    pub fn failing(&self) -> Vec<Criterion> {
        failing(&self.goals, self.rules.iter().filter(|rule| !rule.passed()).map(|rule| rule.number))
    }

    pub fn passed(&self) -> bool {
        self.failing().is_empty()
    }
}

fn failing(goals: &[GoalResult], rules: impl IntoIterator<Item = u8>) -> Vec<Criterion> {
    let goals = goals.iter().enumerate().filter(|(_, goal)| !goal.passed()).map(|(index, _)| Criterion::Goal(index));
    goals.chain(rules.into_iter().map(Criterion::Rule)).collect()
}

/// Checks the tuning as it stands.
pub fn verdict(tuning: &Tuning, mistake: Option<Mistake>, progress: &Progress) -> Result<Verdict, Cancelled> {
    let judge = Judge::new(tuning, Setup::new(tuning, mistake));
    progress.plan(judge.runs_per_verdict());
    judge.verdict(tuning.values, progress)
}

/// One set of runs that goals need: a player in a fight, less another player run by run if one is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Trial {
    pub fight: usize,
    pub player: Player,
    pub less: Option<Player>,
    pub habit: Habit,
    pub counts_attempts: bool,
}

/// A valid tuning's goals, prepared once to judge many sets of values.
pub struct Judge<'a> {
    pub tuning: &'a Tuning,
    pub setup: Setup,
    checklist: Checklist<'a>,
    /// By fight; prepared only where a goal needs it.
    orders: Vec<Option<Schedule>>,
    /// Goals that need the same trial share its runs.
    pub(super) trials: Vec<Trial>,
    /// By goal: its trial and, on a script, that of the player it is set against.
    pub(super) trials_of_goal: Vec<(usize, Option<usize>)>,
}

impl<'a> Judge<'a> {
    pub fn new(tuning: &'a Tuning, setup: Setup) -> Self {
        let mut orders = vec![None; tuning.fights.len()];
        let mut trials = Vec::new();
        let mut trial = |wanted| {
            trials.iter().position(|&trial| trial == wanted).unwrap_or_else(|| {
                trials.push(wanted);
                trials.len() - 1
            })
        };
        let mut trials_of = |goal: &Goal| {
            let fight = tuning.fight_index(&goal.fight).expect("a valid tuning's goals name its fights");
            let counts_attempts = goal.metric == Metric::Attempts;
            let alone = |player| Trial { fight, player, less: None, habit: goal.habit(), counts_attempts };
            // Two players' runs of an encounter share their orders, and so are not independent.
            if orders[fight].get_or_insert_with(|| Schedule::of(tuning, &tuning.fights[fight])).is_encounter() {
                (trial(Trial { less: goal.against, ..alone(goal.player) }), None)
            } else {
                (trial(alone(goal.player)), goal.against.map(|other| trial(alone(other))))
            }
        };
        let trials_of_goal = tuning.goals.iter().map(&mut trials_of).collect();
        Self { tuning, setup, checklist: Checklist::new(tuning), orders, trials, trials_of_goal }
    }

    /// What one verdict adds to a [`Progress`].
    pub fn runs_per_verdict(&self) -> u64 {
        1 + self.trials.iter().map(|it| u64::from(self.setup.runs_of(self.orders(it.fight), it.player))).sum::<u64>()
    }

    pub fn verdict(&self, values: Values, progress: &Progress) -> Result<Verdict, Cancelled> {
        let setup = Setup { values, ..self.setup };
        Ok(Verdict { goals: self.goals(&setup, progress)?, rules: rule_checks(self.tuning, &setup) })
    }

    pub fn goals(&self, setup: &Setup, progress: &Progress) -> Result<Vec<GoalResult>, Cancelled> {
        progress.advance(1)?;
        let stats: Vec<Stats> =
            self.trials.par_iter().map(|&trial| self.measure(trial, setup, progress)).collect::<Result<_, _>>()?;
        let result = |goal| GoalResult {
            is_unproven: self.trials_of(goal).any(|trial| stats[trial].is_unproven),
            ..self.result(goal, |trial, metric| stats[trial][metric])
        };
        Ok((0..self.trials_of_goal.len()).map(result).collect())
    }

    /// What fails with `values`, given every goal's result with them.
    pub(super) fn failing(&self, values: Values, goals: &[GoalResult]) -> Vec<Criterion> {
        failing(goals, self.checklist.failing(&Setup { values, ..self.setup }))
    }

    pub(super) fn trials_of(&self, goal: usize) -> impl Iterator<Item = usize> + use<> {
        let (own, other) = self.trials_of_goal[goal];
        std::iter::once(own).chain(other)
    }

    /// Whether a goal's figure depends on the draws.
    pub(super) fn is_random(&self, goal: usize) -> bool {
        let mut trials = self.trials_of(goal).map(|trial| self.trials[trial]);
        trials.any(|trial| self.setup.is_random(self.orders(trial.fight), trial.player))
    }

    pub(super) fn orders(&self, fight: usize) -> &Schedule {
        self.orders[fight].as_ref().expect("only fights that a goal names are measured")
    }

    pub(super) fn measure(&self, trial: Trial, setup: &Setup, progress: &Progress) -> Result<Stats, Cancelled> {
        let orders = self.orders(trial.fight);
        let setup = &Setup { habit: trial.habit, counts_attempts: trial.counts_attempts, ..*setup };
        match trial.less {
            Some(other) => measure_difference((orders, setup, other), (orders, setup, trial.player), progress),
            None => measure(orders, setup, trial.player, progress),
        }
    }

    /// A goal's result, from the figures of its trials.
    pub(super) fn result(&self, index: usize, figure: impl Fn(usize, Metric) -> Estimate) -> GoalResult {
        let goal = &self.tuning.goals[index];
        match self.trials_of_goal[index] {
            (own, None) if goal.against.is_none() => GoalResult::of(goal, |metric| figure(own, metric)),
            (own, None) => GoalResult::new(goal, figure(own, goal.metric)),
            (own, Some(other)) if other == own => GoalResult::new(goal, Estimate::default()),
            (own, Some(other)) => GoalResult::new(goal, figure(own, goal.metric).less(figure(other, goal.metric))),
        }
    }
}
