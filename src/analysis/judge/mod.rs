//! The verdict on a tuning: every rule check and every goal.

mod reading;
mod result;

use std::sync::OnceLock;

use rayon::prelude::*;
pub(super) use reading::{Effort, Reading, Tactics};
pub use result::GoalResult;
pub(super) use result::{awaited, extremes, stray};

use super::checks::Checklist;
use super::{RuleCheck, rule_checks, rule_name};
use crate::model::{Address, Goal, Habit, Metric, Player, Tuning, Unjudged, Values};
use crate::sim::{Cancelled, Estimate, Mistake, Progress, Schedule, Setup, Stats, measure, measure_difference};

/// A goal on perfect play in an encounter is judged on no more orders than this: each search costs some 300 runs.
pub const PERFECT_ORDERS: u32 = 32;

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

pub(super) fn failing(goals: &[GoalResult], rules: impl IntoIterator<Item = u8>) -> Vec<Criterion> {
    let goals = goals.iter().enumerate().filter(|(_, goal)| !goal.passed()).map(|(index, _)| Criterion::Goal(index));
    goals.chain(rules.into_iter().map(Criterion::Rule)).collect()
}

/// Checks the tuning as it stands.
pub fn verdict(tuning: &Tuning, mistake: Option<Mistake>, progress: &Progress) -> Result<Verdict, Cancelled> {
    let judge = Judge::new(tuning, Setup::new(tuning, mistake));
    progress.plan(judge.runs_per_verdict());
    judge.verdict(tuning.values, progress)
}

/// The verdict on one combination of variants.
#[derive(Clone, Debug)]
pub struct Judged {
    /// Empty for the base values.
    pub variants: Vec<String>,
    /// As the combination sees it.
    pub tuning: Tuning,
    pub verdict: Verdict,
}

impl Judged {
    /// The names of goals and rule checks.
    pub fn failing(&self) -> Vec<&str> {
        self.verdict.failing().into_iter().map(|it| it.name(&self.tuning.goals)).collect()
    }
}

/// The base values first, and then every combination. `document` has no variant applied.
pub fn every_combination(
    document: &Tuning,
    mistake: Option<Mistake>,
    progress: &Progress,
) -> Result<Vec<Judged>, Cancelled> {
    let views = std::iter::once(Vec::new()).chain(document.combinations()).map(|it| (document.with_variants(&it), it));
    judge_each(views.collect(), mistake, progress)
}

/// Each view comes with its combination.
pub fn judge_each(
    views: Vec<(Tuning, Vec<String>)>,
    mistake: Option<Mistake>,
    progress: &Progress,
) -> Result<Vec<Judged>, Cancelled> {
    progress.plan(views.iter().map(|(view, _)| Judge::new(view, Setup::new(view, mistake)).runs_per_verdict()).sum());
    let judged = |(tuning, variants): (Tuning, _)| {
        let verdict = Judge::new(&tuning, Setup::new(&tuning, mistake)).verdict(tuning.values, progress)?;
        Ok(Judged { variants, tuning, verdict })
    };
    views.into_par_iter().map(judged).collect()
}

/// Whether the goal needs a search for perfect play, which takes far longer than any other run.
pub fn is_on_perfect_play(goal: &Goal) -> bool {
    goal.player == Player::Perfect || goal.against == Some(Player::Perfect)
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

impl Trial {
    pub fn players(self) -> impl Iterator<Item = Player> {
        std::iter::once(self.player).chain(self.less)
    }

    pub fn has(self, player: Player) -> bool {
        self.players().any(|it| it == player)
    }
}

/// A valid tuning's goals, prepared once to judge many sets of values.
pub struct Judge<'a> {
    pub tuning: &'a Tuning,
    pub setup: Setup,
    /// By fight; laid out when first needed.
    schedules: Vec<OnceLock<Schedule>>,
    /// Goals that need the same trial share its runs.
    pub(super) trials: Vec<Trial>,
    /// By trial.
    pub(super) goals_of: Vec<Vec<usize>>,
    /// By goal.
    pub(super) trial_of: Vec<usize>,
    unjudged: Vec<Option<Unjudged>>,
}

impl<'a> Judge<'a> {
    pub fn new(tuning: &'a Tuning, setup: Setup) -> Self {
        let (mut trials, mut goals_of, mut trial_of) = (Vec::new(), Vec::<Vec<usize>>::new(), Vec::new());
        for (index, goal) in tuning.goals.iter().enumerate() {
            let fight = tuning.fight_index(&goal.fight).expect("a valid tuning's goals name its fights");
            let counts_attempts = goal.metric == Metric::Attempts;
            let wanted = Trial { fight, player: goal.player, less: goal.against, habit: goal.habit(), counts_attempts };
            let trial = trials.iter().position(|&trial| trial == wanted).unwrap_or_else(|| {
                trials.push(wanted);
                goals_of.push(Vec::new());
                trials.len() - 1
            });
            goals_of[trial].push(index);
            trial_of.push(trial);
        }
        let unjudged = tuning.goals.iter().map(|goal| goal.unjudged(tuning)).collect();
        let schedules = vec![OnceLock::new(); tuning.fights.len()];
        Self { tuning, setup, schedules, trials, goals_of, trial_of, unjudged }
    }

    /// What one verdict adds to a [`Progress`].
    pub fn runs_per_verdict(&self) -> u64 {
        1 + (0..self.trials.len()).map(|trial| u64::from(self.runs(trial, &self.setup))).sum::<u64>()
    }

    pub fn verdict(&self, values: Values, progress: &Progress) -> Result<Verdict, Cancelled> {
        let setup = Setup { values, ..self.setup };
        Ok(Verdict { goals: self.goals(&setup, progress)?, rules: rule_checks(self.tuning, &setup) })
    }

    pub fn goals(&self, setup: &Setup, progress: &Progress) -> Result<Vec<GoalResult>, Cancelled> {
        progress.advance(1)?;
        let stats = (0..self.trials.len()).into_par_iter().map(|trial| self.measure(trial, setup, progress));
        let stats: Vec<Stats> = stats.collect::<Result<_, _>>()?;
        Ok(self.trial_of.iter().enumerate().map(|(goal, &trial)| self.of_stats(goal, &stats[trial])).collect())
    }

    /// The numbers of the rule checks that fail.
    pub(super) fn failing_rules(&self, setup: &Setup) -> Vec<u8> {
        Checklist::new(self.tuning).failing(setup)
    }

    pub(super) fn schedule(&self, fight: usize) -> &Schedule {
        self.schedules[fight].get_or_init(|| Schedule::of(self.tuning, &self.tuning.fights[fight]))
    }

    pub(super) fn is_encounter(&self, trial: usize) -> bool {
        self.tuning.fights[self.trials[trial].fight].is_encounter()
    }

    /// False where the number has no part in the trial's fight.
    pub(super) fn bears_on(&self, key: &Address, trial: usize) -> bool {
        let fight = &self.tuning.fights[self.trials[trial].fight];
        match key {
            _ if key.row().is_for_arena => false,
            Address::Value(_) => true,
            Address::Number(part, _) => part.enemy().map_or(fight.is_encounter(), |enemy| {
                fight.enemies.iter().any(|spawn| spawn.enemy == enemy)
                    || fight.attacks.iter().any(|it| it.link.is_some())
            }),
        }
    }

    /// Whether its figures depend on the draws.
    pub(super) fn is_random(&self, trial: usize) -> bool {
        self.is_encounter(trial) || self.trials[trial].players().any(|player| self.setup.presses_vary(player))
    }

    pub(super) fn runs(&self, trial: usize, setup: &Setup) -> u32 {
        if self.is_random(trial) { self.setup_of(trial, setup).runs } else { 1 }
    }

    pub(super) fn setup_of(&self, trial: usize, setup: &Setup) -> Setup {
        let Trial { habit, counts_attempts, .. } = self.trials[trial];
        let searches_each_run = self.is_encounter(trial) && self.trials[trial].has(Player::Perfect);
        let runs = if searches_each_run { setup.runs.min(PERFECT_ORDERS) } else { setup.runs };
        Setup { habit, counts_attempts, runs, ..*setup }
    }

    pub(super) fn measure(&self, trial: usize, setup: &Setup, progress: &Progress) -> Result<Stats, Cancelled> {
        let Trial { fight, player, less, .. } = self.trials[trial];
        let (fight, setup) = (self.schedule(fight), &self.setup_of(trial, setup));
        match less {
            Some(other) => measure_difference((fight, setup, other), (fight, setup, player), progress),
            None => measure(fight, setup, player, progress),
        }
    }

    pub(super) fn of_stats(&self, goal: usize, stats: &Stats) -> GoalResult {
        let runs = self.runs(self.trial_of[goal], &self.setup);
        GoalResult { is_unproven: stats.is_unproven, ..self.result(goal, runs, |metric| stats[metric]) }
    }

    /// A goal's result, from the figures of this many runs of its trial.
    pub(super) fn result(&self, index: usize, runs: u32, figure: impl Fn(Metric) -> Estimate) -> GoalResult {
        let goal = &self.tuning.goals[index];
        let result = GoalResult { unjudged: self.unjudged[index], ..GoalResult::of(goal, figure) };
        if self.is_random(self.trial_of[index]) { result.doubting_the_unseen(self.tuning, goal, runs) } else { result }
    }
}
