//! How far one set of values is from passing.

use crate::analysis::{Criterion, GoalResult};
use crate::model::{Goal, Metric, Tuning};
use crate::units::Unit;

/// Fresh draws use this many times the tuning's runs, so that their mean is nearer the truth.
pub const FRESH_RUNS: u32 = 4;
/// A goal this many of the tuning's standard errors inside its bounds should pass with nearly any seed.
const SAFE_ERRORS: f64 = 2.5;

#[derive(Clone, Debug, Default)]
pub struct Score {
    /// What fails on the tuning's own draws.
    pub failing: Vec<Criterion>,
    /// Known only when nothing does, and the set was worth trying on fresh draws.
    pub fresh: Option<Fresh>,
    /// 0 when nothing fails or is unsure. It falls as figures near their bounds, which gives the search a slope.
    pub shortfall: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Fresh {
    pub failing: Vec<Criterion>,
    /// Goals that pass, but so narrowly that another seed might fail them.
    pub unsure: Vec<Criterion>,
}

impl Score {
    pub fn new(tuning: &Tuning, failing: Vec<Criterion>, goals: &[GoalResult]) -> Self {
        let miss = |criterion: &Criterion| match *criterion {
            Criterion::Rule(_) => 1.0,
            Criterion::Goal(index) => miss(tuning, index, &goals[index]),
        };
        Self { shortfall: failing.iter().map(miss).sum(), failing, fresh: None }
    }

    /// Of a set that passes on the tuning's own draws, from every goal's result on fresh ones.
    pub fn on_fresh_draws(tuning: &Tuning, goals: &[GoalResult]) -> Self {
        let (mut fresh, mut shortfall) = (Fresh::default(), 0.0);
        for (index, result) in goals.iter().enumerate().filter(|(_, result)| !is_firm(result)) {
            if result.passed() { &mut fresh.unsure } else { &mut fresh.failing }.push(Criterion::Goal(index));
            shortfall += if result.passed() { 0.01 } else { miss(tuning, index, result) };
        }
        Self { failing: Vec::new(), fresh: Some(fresh), shortfall }
    }

    pub fn firm_pass() -> Self {
        Self { fresh: Some(Fresh::default()), ..Self::default() }
    }

    /// On the tuning's own draws and on fresh ones.
    pub fn passes(&self) -> bool {
        self.fresh.as_ref().is_some_and(|fresh| fresh.failing.is_empty())
    }

    pub fn is_firm_pass(&self) -> bool {
        self.fresh.as_ref().is_some_and(|fresh| fresh.failing.is_empty() && fresh.unsure.is_empty())
    }

    /// The gravest of what stands between this set and a firm pass.
    pub fn faults(&self) -> &[Criterion] {
        match &self.fresh {
            None => &self.failing,
            Some(fresh) if fresh.failing.is_empty() => &fresh.unsure,
            Some(fresh) => &fresh.failing,
        }
    }
}

/// Of a result on fresh draws.
pub fn is_firm(result: &GoalResult) -> bool {
    let safe = SAFE_ERRORS * result.value.error * f64::from(FRESH_RUNS).sqrt();
    result.passed() && (result.value.error == 0.0 || result.margin >= safe - 1e-9)
}

fn miss(tuning: &Tuning, goal: usize, result: &GoalResult) -> f64 {
    let miss = (-result.margin).clamp(0.0, f64::MAX / 2.0);
    0.1 + miss / (miss + scale(tuning, &tuning.goals[goal]))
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
