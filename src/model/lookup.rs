//! Finds a tuning's things by name.

use super::{Key, Metric, Player, Tuning, Variant};
use crate::units::names::{UnknownName, find};

pub fn key(name: &str) -> Result<Key, UnknownName> {
    find("value", name, Key::ALL.map(Key::name)).map(|index| Key::ALL[index])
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

pub fn variant<'a>(tuning: &'a Tuning, name: &str) -> Result<&'a Variant, UnknownName> {
    let names = tuning.variants.iter().map(|variant| variant.name.as_str());
    find("variant", name, names).map(|index| &tuning.variants[index])
}
