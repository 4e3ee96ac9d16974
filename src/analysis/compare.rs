//! A tuning against a baseline, on the same fights and the same random draws.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use guardsmith_runtime::TOLERANCE;
use rayon::prelude::*;

use super::{GoalResult, Judge, player_table};
use crate::model::{Goal, Metric, Param, Player, Tuning, ValueInfo, Values};
use crate::sim::{Cancelled, Estimate, HitOutcome, Mistake, Progress, Setup, Stats, Trace, measure_difference};
use crate::units::{Unit, ticks};

use crate::sim::Orders;

/// A tuning that is cheap to clone, and to compare with its own clones.
#[derive(Clone, Debug)]
pub struct Snapshot(Arc<Tuning>);

impl From<Arc<Tuning>> for Snapshot {
    fn from(tuning: Arc<Tuning>) -> Self {
        Self(tuning)
    }
}

impl Deref for Snapshot {
    type Target = Tuning;

    fn deref(&self) -> &Tuning {
        &self.0
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// Values to compare against, with the tick rate that they run at.
#[derive(Clone, Debug, PartialEq)]
pub struct Baseline {
    pub name: String,
    pub values: Values,
    pub tick_rate: u32,
}

impl Baseline {
    pub fn of(tuning: &Tuning) -> Self {
        Self { name: tuning.name.clone(), values: tuning.values, tick_rate: tuning.tick_rate }
    }

    /// The tuning's fights, goals, players and draws, under this baseline's values and rate.
    pub fn applied_to(&self, tuning: &Tuning) -> Tuning {
        Tuning { name: self.name.clone(), values: self.values, tick_rate: self.tick_rate, ..tuning.clone() }
    }

    /// The values that act differently in `tuning`.
    pub fn changes(&self, tuning: &Tuning) -> Vec<ValueChange> {
        let change = |key| ValueChange { key, before: self.values.get(key), after: tuning.values.get(key) };
        let differs = |change: &ValueChange| match ValueInfo::of(change.key).unit {
            Unit::Seconds if self.tick_rate != tuning.tick_rate => {
                let lasts = |seconds, rate| f64::from(ticks::in_length(seconds, rate)) / f64::from(rate);
                (lasts(change.before, self.tick_rate) - lasts(change.after, tuning.tick_rate)).abs() > TOLERANCE
            }
            _ => !tuning.same_value(change.key, change.before, change.after),
        };
        Param::ALL.into_iter().map(change).filter(differs).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueChange {
    pub key: Param,
    pub before: f64,
    pub after: f64,
}

/// The tuning's figure less the baseline's, measured run by run.
#[derive(Clone, Copy, Debug, PartialEq)]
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

#[derive(Clone, Debug, PartialEq)]
pub struct GoalChange {
    pub goal: Goal,
    pub before: GoalResult,
    pub after: GoalResult,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub baseline: Baseline,
    pub values: Vec<ValueChange>,
    pub goals: Vec<GoalChange>,
    /// For each fight asked for: its index, and every player's figures.
    pub players: Vec<(usize, Vec<PlayerChange>)>,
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
    progress.plan(3 * after.runs_per_verdict());
    let change = |goal: &Goal| {
        let fight = tuning.fight_index(&goal.fight).expect("a valid tuning's goals name its fights");
        let of = |player| {
            let [before, after] = [&before, &after].map(|judge| (judge.orders(fight), &judge.setup, player));
            Ok(measure_difference(before, after, progress)?[goal.metric])
        };
        match goal.against {
            None => of(goal.player),
            Some(other) if other == goal.player => Ok(Estimate::default()),
            Some(other) => Ok(of(goal.player)?.less(of(other)?)),
        }
    };
    let changes: Vec<Estimate> = tuning.goals.par_iter().map(change).collect::<Result<_, _>>()?;
    let results = before.goals(&before.setup, progress)?.into_iter().zip(after.goals(&after.setup, progress)?);
    let goals = (tuning.goals.iter().zip(results).zip(changes))
        .map(|((goal, (before, after)), change)| GoalChange {
            goal: goal.clone(),
            before,
            after,
            change: Change(change),
        })
        .collect();
    let players = fights.par_iter().map(|&fight| Ok((fight, player_changes(&before, &after, fight, progress)?)));
    Ok(Comparison {
        baseline: baseline.clone(),
        values: baseline.changes(tuning),
        goals,
        players: players.collect::<Result<_, _>>()?,
    })
}

fn player_changes(
    before: &Judge,
    after: &Judge,
    fight: usize,
    progress: &Progress,
) -> Result<Vec<PlayerChange>, Cancelled> {
    let orders = [before, after].map(|judge| Orders::new(judge.tuning, &judge.tuning.fights[fight]));
    let (before, after) = ((&orders[0], &before.setup), (&orders[1], &after.setup));
    let rows = player_table(before.0, before.1, progress)?.into_iter().zip(player_table(after.0, after.1, progress)?);
    rows.map(|(earlier, row)| {
        progress.plan(after.0.runs_of(after.1, row.player).into());
        let difference =
            measure_difference((before.0, before.1, row.player), (after.0, after.1, row.player), progress)?;
        Ok(PlayerChange { player: row.player, before: earlier.stats, after: row.stats, difference })
    })
    .collect()
}

/// By attack index, the outcome that an attack had under the baseline, where it is another now.
pub fn changed_hits(baseline: &Trace, current: &Trace) -> HashMap<usize, HitOutcome> {
    let mut changed: HashMap<usize, HitOutcome> =
        baseline.hits.iter().map(|hit| (hit.strike.attack, hit.outcome)).collect();
    for hit in &current.hits {
        if changed.get(&hit.strike.attack) == Some(&hit.outcome) {
            changed.remove(&hit.strike.attack);
        }
    }
    changed
}
