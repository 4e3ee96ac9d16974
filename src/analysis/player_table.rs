use rayon::prelude::*;

use crate::model::{Metric, Player};
use crate::sim::{Cancelled, Progress, Schedule, Setup, Stats, measure};

/// The metrics that a player table shows. Damage and survival can rank players differently.
pub const TABLE_METRICS: [Metric; 4] =
    [Metric::DamageShare, Metric::SurvivalTime, Metric::ParryShare, Metric::BreaksPerMinute];

/// Where a fight can be won, that comes first.
pub fn table_metrics(can_be_won: bool) -> [Metric; 4] {
    if can_be_won {
        [Metric::WinShare, Metric::Attempts, Metric::FightTime, Metric::FinalHealth]
    } else {
        TABLE_METRICS
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PlayerRow {
    pub player: Player,
    pub stats: Stats,
}

/// Every player on one fight.
pub fn player_table(orders: &Schedule, setup: &Setup, progress: &Progress) -> Result<Vec<PlayerRow>, Cancelled> {
    let players: Vec<Player> = setup.players.players().collect();
    progress.plan(players.iter().map(|&player| u64::from(setup.runs_of(orders, player))).sum());
    players
        .into_par_iter()
        .map(|player| Ok(PlayerRow { player, stats: measure(orders, setup, player, progress)? }))
        .collect()
}
