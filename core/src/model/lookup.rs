//! Finds a tuning's things by name.

use super::{Formation, Habit, Metric, Param, Player, Tuning};
use crate::units::names::{UnknownName, find};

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

pub fn habit(name: &str) -> Result<Habit, UnknownName> {
    find("habit", name, Habit::ALL.map(Habit::name)).map(|index| Habit::ALL[index])
}

pub fn formation(name: &str) -> Result<Formation, UnknownName> {
    find("formation", name, Formation::ALL.map(Formation::name)).map(|index| Formation::ALL[index])
}
