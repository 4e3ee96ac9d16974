use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, Record, changed, text};
use super::numbers::Saved;
use super::swing::{self, SavedSwing};
use crate::format::syntax::tree::Node;
use crate::model::{Attack, MoveLink, Numbers, SwingKey};

/// One scripted attack. It needs a damage or a move.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("anyOf" = [{ "required": ["damage"] }, { "required": ["move"] }]))]
pub struct SavedAttack<'a> {
    #[serde(flatten)]
    numbers: Saved<Attack>,
    /// Attacks that name no attacker share one.
    attacker: Option<&'a str>,
    /// A move of the enemy that is named as the attacker. The attack takes its numbers, but for keys of its own.
    r#move: Option<&'a str>,
    name: Option<&'a str>,
    #[serde(flatten)]
    swing: SavedSwing,
}

impl<'a> SavedAttack<'a> {
    pub fn new(attack: &'a Attack, rate: u32) -> Self {
        let Attack { attacker, name, swing, link, .. } = attack;
        Self {
            numbers: Saved::new(attack, &Attack::new(0.0, 0.0), rate),
            attacker: changed(attacker.as_str(), ""),
            r#move: link.as_ref().map(|link| link.name.as_str()),
            name: changed(name.as_str(), ""),
            swing: SavedSwing::new(swing, link.as_ref().map(|link| &link.own), rate),
        }
    }
}

/// An attack that names a move has only its own numbers, until the tuning's moves are followed.
pub fn attack(node: &Node, rate: u32) -> Read<Attack> {
    let record = Record::new(node, Attack::keys().chain(["attacker", "move", "name"]).chain(swing::keys()))?;
    let own = || SwingKey::ALL.into_iter().filter(|key| record.field(key.name()).is_given()).collect();
    let link = record.field("move").optional(text)?.map(|name| MoveLink { name, own: own() });
    let placed = record.numbers(Attack::new(0.0, 0.0), rate)?;
    Ok(Attack {
        attacker: record.field("attacker").optional(text)?.unwrap_or_default(),
        name: record.field("name").optional(text)?.unwrap_or_default(),
        swing: swing::swing(&record, link.is_some(), rate)?,
        link,
        ..placed
    })
}
