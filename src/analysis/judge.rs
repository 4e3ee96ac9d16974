//! The verdict on one set of values: every rule check and every goal.

use guardsmith_runtime::TOLERANCE;
use rayon::prelude::*;

use super::{RuleCheck, rule_checks, rule_name};
use crate::model::{Goal, Player, Tuning, Values};
use crate::sim::{Cancelled, Estimate, Mistake, Progress, Schedule, Setup, Stats, measure};

/// Something that can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoalResult {
    pub value: Estimate,
    /// The mean's distance from the nearer bound: positive inside, negative outside.
    pub margin: f64,
}

impl GoalResult {
    pub fn new(goal: &Goal, value: Estimate) -> Self {
        let above_min = goal.min.map_or(f64::INFINITY, |min| value.mean - min);
        let below_max = goal.max.map_or(f64::INFINITY, |max| max - value.mean);
        Self { value, margin: above_min.min(below_max) }
    }

    pub fn passed(&self) -> bool {
        self.margin >= -TOLERANCE
    }

    /// Whether other draws might well give the other verdict: the mean is within two standard errors of a bound.
    pub fn too_close(&self) -> bool {
        self.value.error > TOLERANCE && self.margin.abs() <= 2.0 * self.value.error
    }

    /// `6% to spare`, `9 short`, `2 over`.
    pub fn margin_words(&self, goal: &Goal) -> String {
        let amount = goal.metric.show(self.margin.abs());
        match self.passed() {
            true if self.margin <= TOLERANCE => "on the bound".into(),
            true => format!("{amount} to spare"),
            false if goal.min.is_some_and(|min| self.value.mean < min) => format!("{amount} short"),
            false => format!("{amount} over"),
        }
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
        let goals =
            self.goals.iter().enumerate().filter(|(_, goal)| !goal.passed()).map(|(index, _)| Criterion::Goal(index));
        goals.chain(self.rules.iter().filter(|rule| !rule.passed()).map(|rule| Criterion::Rule(rule.number))).collect()
    }

    pub fn passed(&self) -> bool {
        self.failing().is_empty()
    }
}

/// Checks the tuning as it stands.
pub fn verdict(tuning: &Tuning, mistake: Option<Mistake>, progress: &Progress) -> Result<Verdict, Cancelled> {
    let judge = Judge::new(tuning, Setup::new(tuning, mistake));
    progress.plan(judge.runs_per_verdict());
    judge.verdict(tuning.values, progress)
}

/// A valid tuning's goals, prepared once to judge many sets of values.
pub struct Judge<'a> {
    pub tuning: &'a Tuning,
    pub setup: Setup,
    /// By fight; laid out only where a goal needs it.
    schedules: Vec<Option<Schedule>>,
    /// Each fight and player that some goal needs. Goals that name the same pair share its runs.
    pairs: Vec<(usize, Player)>,
    /// By goal: its player's pair, and that of the player it is set against.
    pairs_of_goal: Vec<(usize, Option<usize>)>,
}

impl<'a> Judge<'a> {
    pub fn new(tuning: &'a Tuning, setup: Setup) -> Self {
        let mut schedules = vec![None; tuning.fights.len()];
        let mut pairs = Vec::new();
        let mut pair = |wanted| {
            pairs.iter().position(|&pair| pair == wanted).unwrap_or_else(|| {
                pairs.push(wanted);
                pairs.len() - 1
            })
        };
        let mut pairs_of = |goal: &Goal| {
            let fight = tuning.fight_index(&goal.fight).expect("a valid tuning's goals name its fights");
            schedules[fight].get_or_insert_with(|| Schedule::new(&tuning.fights[fight], tuning.tick_rate));
            (pair((fight, goal.player)), goal.against.map(|other| pair((fight, other))))
        };
        let pairs_of_goal = tuning.goals.iter().map(&mut pairs_of).collect();
        Self { tuning, setup, schedules, pairs, pairs_of_goal }
    }

    /// What one verdict adds to a [`Progress`].
    pub fn runs_per_verdict(&self) -> u64 {
        1 + self.pairs.iter().map(|&(_, player)| u64::from(self.setup.runs_of(player))).sum::<u64>()
    }

    pub fn verdict(&self, values: Values, progress: &Progress) -> Result<Verdict, Cancelled> {
        let setup = Setup { values, ..self.setup };
        Ok(Verdict { goals: self.goals(&setup, progress)?, rules: rule_checks(self.tuning, &setup) })
    }

    pub fn goals(&self, setup: &Setup, progress: &Progress) -> Result<Vec<GoalResult>, Cancelled> {
        let figures = self.figures(progress, |fight, player| measure(self.schedule(fight), setup, player, progress))?;
        Ok(self.tuning.goals.iter().zip(figures).map(|(goal, value)| GoalResult::new(goal, value)).collect())
    }

    /// Whether everything passes. It stops at the first failure, taking goals in `order` and the rule checks just
    /// before the first goal that needs many runs.
    pub(super) fn passes(&self, values: Values, order: &[usize], progress: &Progress) -> Result<bool, Cancelled> {
        let setup = Setup { values, ..self.setup };
        let mut measured = vec![None; self.pairs.len()];
        let mut meets = |goals: &[usize]| {
            for &goal in goals {
                let (own, other) = self.pairs_of_goal[goal];
                for pair in [Some(own), other].into_iter().flatten() {
                    let (fight, player) = self.pairs[pair];
                    if measured[pair].is_none() {
                        measured[pair] = Some(measure(self.schedule(fight), &setup, player, progress)?);
                    }
                }
                let figure = self.figure(goal, |pair| measured[pair].as_ref().expect("just measured"));
                if !GoalResult::new(&self.tuning.goals[goal], figure).passed() {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let (cheap, costly) = order.split_at(order.iter().take_while(|&&goal| !self.is_random(goal)).count());
        progress.advance(1)?;
        Ok(meets(cheap)? && rule_checks(self.tuning, &setup).iter().all(RuleCheck::passed) && meets(costly)?)
    }

    /// Whether a goal's figure depends on the draws.
    pub(super) fn is_random(&self, goal: usize) -> bool {
        let Goal { player, against, .. } = self.tuning.goals[goal];
        self.setup.is_random(player) || against.is_some_and(|other| self.setup.is_random(other))
    }

    pub(super) fn schedule(&self, fight: usize) -> &Schedule {
        self.schedules[fight].as_ref().expect("only fights that a goal names are measured")
    }

    /// Each goal's figure, with `measure` called once for each fight and player.
    pub(super) fn figures(
        &self,
        progress: &Progress,
        measure: impl Fn(usize, Player) -> Result<Stats, Cancelled> + Sync,
    ) -> Result<Vec<Estimate>, Cancelled> {
        progress.advance(1)?;
        let stats: Vec<Stats> =
            self.pairs.par_iter().map(|&(fight, player)| measure(fight, player)).collect::<Result<_, _>>()?;
        Ok((0..self.pairs_of_goal.len()).map(|goal| self.figure(goal, |pair| &stats[pair])).collect())
    }

    fn figure<'s>(&self, goal: usize, stats: impl Fn(usize) -> &'s Stats) -> Estimate {
        let metric = self.tuning.goals[goal].metric;
        match self.pairs_of_goal[goal] {
            (own, None) => stats(own)[metric],
            (own, Some(other)) if other == own => Estimate::default(),
            (own, Some(other)) => stats(own)[metric].less(stats(other)[metric]),
        }
    }
}
