use rayon::prelude::*;

use crate::model::{Metric, Player};
use crate::sim::{Cancelled, Orders, Progress, Setup, Stats, measure};

/// The metrics that a player table shows. Damage and survival can rank players differently.
pub const TABLE_METRICS: [Metric; 4] =
    [Metric::DamageShare, Metric::SurvivalTime, Metric::ParryShare, Metric::BreaksPerMinute];

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct PlayerRow {
    pub player: Player,
    pub stats: Stats,
}

/// Every player on one fight.
pub fn player_table(orders: &Orders, setup: &Setup, progress: &Progress) -> Result<Vec<PlayerRow>, Cancelled> {
    let players: Vec<Player> = setup.players.players().collect();
    progress.plan(players.iter().map(|&player| u64::from(orders.runs_of(setup, player))).sum());
    players
        .into_par_iter()
        .map(|player| Ok(PlayerRow { player, stats: measure(orders, setup, player, progress)? }))
        .collect()
}
