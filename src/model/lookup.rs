//! Finds a tuning's things by name.

use super::{Metric, Param, Player, Tuning};
use crate::units::names::{UnknownName, find};

use crate::model::PlayerModel;

pub fn key(name: &str) -> Result<Param, UnknownName> {
    find("value", name, Param::ALL.map(Param::name)).map(|index| Param::ALL[index])
}

pub fn player(name: &str) -> Result<Player, UnknownName> {
    find("player", name, Player::ALL.map(Player::name)).map(|index| Player::ALL[index])
}

pub fn metric(name: &str) -> Result<Metric, UnknownName> {
    find("metric", name, Metric::ALL.map(Metric::name)).map(|index| Metric::ALL[index])
}

/// The index of the fight.
pub fn fight(tuning: &Tuning, name: &str) -> Result<usize, UnknownName> {
    find("fight", name, tuning.fights.iter().map(|fight| fight.name.as_str()))
}

pub fn player_model(name: &str) -> Result<PlayerModel, UnknownName> {
    find("model", name, PlayerModel::ALL.map(PlayerModel::name)).map(|index| PlayerModel::ALL[index])
}
