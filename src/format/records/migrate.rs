//! Everything that is known about older versions of the tuning file.
//!
//! Version 2 only added keys to version 1. Version 3 has one model of players, and a hero in place of the arena's player.

use super::fields::{Read, amount, points};
use crate::format::syntax::tree::Node;
use crate::model::{Fight, Problem};
use crate::units::Unit;

pub const TUNING_VERSION: u32 = 3;

/// What the arena gave an enemy that stated no health.
const ARENA_HEALTH: u64 = 150;

/// Makes the tree of a tuning that states `version` into one of the newest.
pub fn migrate(root: &mut Node, version: u32) -> Read<()> {
    let model = root.get_mut("players").and_then(|players| players.remove("model"));
    if model.is_some() && matches!(root.get("players"), Some(Node::Record(rest)) if rest.items.is_empty()) {
        root.remove("players");
    }
    let has_health = root.items("enemies").any(|enemy| enemy.get("health").is_some());
    match (root.get("hero"), root.get("sparring")) {
        (Some(_), Some(_)) => {
            Err(Problem::new("sparring is the old name of hero, and the file has both; keep one").under("sparring"))
        }
        (None, sparring) if sparring.is_some() || has_health && version < 3 => {
            arm_the_hero(root);
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Makes a migrated tree say so. Returns whether it did not before.
pub fn state_newest_version(root: &mut Node) -> bool {
    let stated = root.get("version").and_then(|node| points(node).ok());
    let is_older = stated != Some(TUNING_VERSION.into());
    if let (true, Node::Record(record)) = (is_older, &*root) {
        let first = record.items.iter().map(|item| item.key.clone()).find(|key| key != "$schema").unwrap_or_default();
        root.set("version", Node::Whole(TUNING_VERSION.into()), &[&first]);
    }
    is_older
}

/// Gives the file what the arena used to assume.
fn arm_the_hero(root: &mut Node) {
    root.rename("sparring", "hero");
    root.add("hero", Node::record(), &["enemies"]);
    let Some(hero) = root.get_mut("hero") else { return };
    let stun = hero.remove("parryStun");
    ["light", "heavy", "dodge"].into_iter().for_each(|action| hero.add(action, Node::record(), &[]));
    for enemy in root.items_mut("enemies") {
        enemy.add("health", Node::Whole(ARENA_HEALTH), &["moves"]);
    }
    // Only whether a length is above another matters here, and the readers report what is wrong with one.
    let rate = root.get("tickRate").and_then(|node| points(node).ok()).unwrap_or(60.0) as u32;
    let seconds = |node: Option<&Node>| node.and_then(|node| amount(Unit::Seconds, rate)(node).ok());
    let guards_stun = seconds(root.get("values").and_then(|values| values.get("parryStun")));
    for fight in root.items_mut("fights").filter(|fight| fight.items("enemies").next().is_some()) {
        if seconds(fight.get("duration")).is_some_and(|it| it > 0.0 && it < Fight::TIME_TO_WIN) {
            fight.set("duration", Node::Whole(Fight::TIME_TO_WIN as u64), &[]);
        }
        if let (Some(stun), 0.0) = (&stun, seconds(fight.get("parryStun")).or(guards_stun).unwrap_or(0.0)) {
            fight.set("parryStun", stun.clone(), &["enemies"]);
        }
    }
}
