//! How far one set of values is from passing.

use crate::analysis::{Criterion, GoalResult, Judge};
use crate::model::{Goal, Metric, Tuning, Values};
use crate::sim::{Cancelled, Progress, Setup};
use crate::units::Unit;

/// Fresh draws use this many times the tuning's runs, so that their mean is nearer the truth.
const FRESH_RUNS: u32 = 4;
/// A goal this many of the tuning's standard errors inside its bounds should pass with nearly any seed.
const SAFE_ERRORS: f64 = 2.5;

#[derive(Clone, Debug)]
pub struct Score {
    /// What fails on the tuning's own draws or, when nothing does, on fresh ones.
    pub failing: Vec<Criterion>,
    /// Goals that pass on both, but so narrowly that another seed might fail them.
    pub unsure: Vec<Criterion>,
    /// 0 when nothing fails or is unsure. It falls as figures near their bounds, which gives the search a slope.
    pub shortfall: f64,
}

impl Score {
    pub fn of(judge: &Judge, values: Values, progress: &Progress) -> Result<Self, Cancelled> {
        let mut verdict = judge.verdict(values, progress)?;
        let mut unsure = Vec::new();
        if verdict.passed() && (0..verdict.goals.len()).any(|goal| judge.is_random(goal)) {
            let own = judge.setup;
            let fresh = Setup { values, seed: !own.seed, runs: own.runs * FRESH_RUNS, ..own };
            verdict.goals = judge.goals(&fresh, progress)?;
            let narrow = |result: &GoalResult| {
                result.margin < SAFE_ERRORS * result.value.error * f64::from(FRESH_RUNS).sqrt() - 1e-9
            };
            let goals =
                verdict.goals.iter().enumerate().filter(|(_, result)| result.value.error > 0.0 && narrow(result));
            unsure = goals.map(|(index, _)| Criterion::Goal(index)).collect();
        }
        let failing = verdict.failing();
        let miss = |criterion: &Criterion| match *criterion {
            Criterion::Rule(_) => 1.0,
            Criterion::Goal(index) => {
                let miss = -verdict.goals[index].margin;
                0.1 + miss / (miss + scale(judge.tuning, &judge.tuning.goals[index]))
            }
        };
        let shortfall = failing.iter().map(miss).sum::<f64>() + 0.01 * unsure.len() as f64;
        Ok(Self { failing, unsure, shortfall })
    }

    pub fn is_firm_pass(&self) -> bool {
        self.failing.is_empty() && self.unsure.is_empty()
    }
}

/// What counts as a large miss of this goal, so that goals in different units weigh alike.
fn scale(tuning: &Tuning, goal: &Goal) -> f64 {
    let least = match (goal.metric.unit(), goal.metric) {
        (Unit::Share, _) => 0.2,
        (Unit::Seconds, _) | (_, Metric::Parries | Metric::Blocks | Metric::Breaks | Metric::BreaksPerMinute) => 3.0,
        _ => tuning.typical_hit,
    };
    [goal.min, goal.max].into_iter().flatten().map(|bound| bound.abs() / 2.0).fold(least, f64::max)
}
