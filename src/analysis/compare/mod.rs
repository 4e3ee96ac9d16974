//! A tuning against a baseline, on the same random draws.

mod baseline;
mod differences;
mod facts;

use std::collections::HashMap;

use guardsmith_runtime::TOLERANCE;
use rayon::prelude::*;

pub use baseline::{Baseline, Snapshot, ValueChange};
pub use differences::{Difference, Topic};

use super::{GoalResult, Judge, player_table};
use crate::model::{Goal, Metric, Player, Tuning};
use crate::sim::{
    Cancelled, Estimate, HitOutcome, HitRecord, Mistake, Progress, Schedule, Setup, Stats, Trace,
    measure_change_of_gap, measure_difference,
};

/// The tuning's figure less the baseline's, measured run by run.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Change(pub Estimate);

impl Change {
    /// Whether the difference is within two standard errors of nothing.
    pub fn is_tie(self) -> bool {
        self.0.mean.abs() <= 2.0 * self.0.error + TOLERANCE
    }

    /// `+4%`, `−1.2 s` or `tie`.
    pub fn words(self, metric: Metric) -> String {
        let sign = if self.0.mean > 0.0 { '+' } else { '−' };
        match metric.show(self.0.mean.abs()) {
            _ if self.is_tie() => "tie".into(),
            amount if amount == metric.show(0.0) => format!("≈{amount}"),
            amount => format!("{sign}{amount}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GoalChange {
    pub goal: Goal,
    /// With the bounds that `before` was judged by.
    pub earlier_goal: Goal,
    pub before: GoalResult,
    pub after: GoalResult,
    pub change: Change,
}

impl GoalChange {
    /// Whether its figure moved by more than the noise, or its bounds or its verdict changed.
    pub fn is_news(&self) -> bool {
        let verdict = |result: GoalResult| (result.passed(), result.never >= 1.0);
        !self.change.is_tie() || verdict(self.before) != verdict(self.after) || self.goal != self.earlier_goal
    }

    /// The change in words. There is no amount between a time and never.
    pub fn words(&self) -> Option<String> {
        (!self.change.is_tie() && self.before.never < 1.0 && self.after.never < 1.0)
            .then(|| self.change.words(self.goal.metric))
    }
}

/// What the change to one variant does to the goals, with everything else as the tuning has it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct VariantChange {
    pub name: String,
    pub goals: Vec<GoalChange>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PlayerChange {
    pub player: Player,
    pub before: Stats,
    pub after: Stats,
    difference: Stats,
}

impl PlayerChange {
    pub fn change(&self, metric: Metric) -> Change {
        Change(self.difference[metric])
    }

    /// Whether this figure moved by more than the noise.
    pub fn moved(&self, metric: Metric) -> bool {
        !self.change(metric).is_tie()
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Comparison {
    pub baseline: Baseline,
    pub values: Vec<ValueChange>,
    pub goals: Vec<GoalChange>,
    /// For each fight asked for: its index, and every player's figures.
    pub players: Vec<(usize, Vec<PlayerChange>)>,
    /// Empty until it is filled from [`variant_changes`], which needs the document.
    pub variants: Vec<VariantChange>,
}

impl Comparison {
    /// In the first of the fights.
    pub fn of_player(&self, player: Player) -> Option<&PlayerChange> {
        self.players.first()?.1.iter().find(|change| change.player == player)
    }
}

/// Compares every goal, and every player on the `fights` given by index.
pub fn compare(
    tuning: &Tuning,
    baseline: &Baseline,
    mistake: Option<Mistake>,
    fights: &[usize],
    progress: &Progress,
) -> Result<Comparison, Cancelled> {
    let earlier = baseline.applied_to(tuning);
    let [before, after] = [&earlier, tuning].map(|tuning| Judge::new(tuning, Setup::new(tuning, mistake)));
    let goals = goal_changes(&before, &after, progress)?;
    let players = fights.par_iter().map(|&fight| Ok((fight, player_changes(&before, &after, fight, progress)?)));
    Ok(Comparison {
        baseline: baseline.clone(),
        values: baseline.changes(tuning),
        goals,
        players: players.collect::<Result<_, _>>()?,
        variants: Vec::new(),
    })
}

/// For each variant whose values or factors are others in the baseline. `document` has no variant applied.
pub fn variant_changes(
    document: &Tuning,
    baseline: &Baseline,
    progress: &Progress,
) -> Result<Vec<VariantChange>, Cancelled> {
    let changed = document.variants.par_iter().enumerate().filter_map(|(index, variant)| {
        let earlier = baseline.rest.variant(&variant.name)?;
        (earlier.values != variant.values || earlier.scale != variant.scale).then_some((index, earlier))
    });
    let changes = changed.map(|(index, earlier)| {
        let mut reverted = document.clone();
        reverted.variants[index] = earlier.clone();
        let sides = [&reverted, document].map(|side| side.with_variants(std::slice::from_ref(&earlier.name)));
        let [before, after] = sides.each_ref().map(|side| Judge::new(side, Setup::new(side, None)));
        Ok(VariantChange { name: earlier.name.clone(), goals: goal_changes(&before, &after, progress)? })
    });
    changes.collect()
}

/// The two sides have the same goals, but for their bounds.
fn goal_changes(before: &Judge, after: &Judge, progress: &Progress) -> Result<Vec<GoalChange>, Cancelled> {
    progress.plan(before.runs_per_verdict() + after.runs_per_verdict());
    let (earlier, later) = (before.goals(&before.setup, progress)?, after.goals(&after.setup, progress)?);
    let changes = after.tuning.goals.par_iter().enumerate().map(|(index, goal)| {
        let trial = after.trial_of[index];
        let setups = [before, after].map(|judge| judge.setup_of(trial, &judge.setup));
        let [was, is] = [(before, &setups[0]), (after, &setups[1])]
            .map(|(judge, setup)| move |player| (judge.schedule(after.trials[trial].fight), setup, player));
        progress.plan(before.runs(trial, &before.setup).max(after.runs(trial, &after.setup)).into());
        // Two players meet the same draws, and so their changes are not independent.
        let change = match goal.against.map(|other| [other, goal.player]) {
            None => measure_difference(was(goal.player), is(goal.player), progress)?,
            Some(players) => measure_change_of_gap(players.map(was), players.map(is), progress)?,
        }[goal.metric];
        let (goal, earlier_goal) = (goal.clone(), before.tuning.goals[index].clone());
        Ok(GoalChange { goal, earlier_goal, before: earlier[index], after: later[index], change: Change(change) })
    });
    changes.collect()
}

fn player_changes(
    before: &Judge,
    after: &Judge,
    fight: usize,
    progress: &Progress,
) -> Result<Vec<PlayerChange>, Cancelled> {
    let orders = [before, after].map(|judge| Schedule::of(judge.tuning, &judge.tuning.fights[fight]));
    let (before, after) = ((&orders[0], &before.setup), (&orders[1], &after.setup));
    let rows = player_table(before.0, before.1, progress)?.into_iter().zip(player_table(after.0, after.1, progress)?);
    rows.map(|(earlier, row)| {
        progress.plan(after.1.runs_of(after.0, row.player).into());
        let difference =
            measure_difference((before.0, before.1, row.player), (after.0, after.1, row.player), progress)?;
        Ok(PlayerChange { player: row.player, before: earlier.stats, after: row.stats, difference })
    })
    .collect()
}

/// By the index of an attack in `current`, the outcome that it had under the baseline, where that is another.
/// Two runs of the same attacks are matched attack by attack, and any others by when their hits land.
pub fn changed_hits(baseline: &Trace, current: &Trace) -> HashMap<usize, HitOutcome> {
    let identity = |hit: &HitRecord| (hit.strike.attack, hit.strike.part, hit.strike.source);
    let by_identity: HashMap<_, &HitRecord> = baseline.hits.iter().map(|hit| (identity(hit), hit)).collect();
    let are_alike = baseline.hits.len() == current.hits.len()
        && current.hits.iter().all(|hit| by_identity.contains_key(&identity(hit)));
    let slack = 0.75 / f64::from(baseline.rate.min(current.rate));
    let mut earlier = baseline.hits.iter().peekable();
    let mut changed = HashMap::new();
    for hit in &current.hits {
        let lead = |other: &&HitRecord| current.seconds(hit.strike.tick) - baseline.seconds(other.strike.tick);
        let partner = if are_alike {
            Some(by_identity[&identity(hit)])
        } else {
            while earlier.next_if(|other| lead(other) > slack).is_some() {}
            earlier.next_if(|other| lead(other) >= -slack)
        };
        if let Some(partner) = partner.filter(|partner| partner.outcome != hit.outcome) {
            changed.entry(hit.strike.attack).or_insert(partner.outcome);
        }
    }
    changed
}
