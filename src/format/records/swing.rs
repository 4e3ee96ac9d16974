//! The keys that a move and a scripted attack share.

use std::collections::BTreeSet;

use schemars::{JsonSchema, Schema};
use serde::Serialize;

use super::fields::{Read, Record};
use super::numbers::{Saved, numbers};
use crate::model::{FollowUp, Swing, SwingKey, limits};

const BARE_HIT: FollowUp = FollowUp { after: 0.0, damage: 0.0, guard_damage: None };

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(transform = leave_damage_to_the_owner)]
pub struct SavedSwing {
    #[serde(flatten)]
    numbers: Saved<Swing>,
    /// Further hits.
    #[schemars(length(max = limits::FOLLOW_UPS))]
    follow_ups: Option<Vec<Saved<FollowUp>>>,
}

fn leave_damage_to_the_owner(schema: &mut Schema) {
    schema.remove("required");
}

impl SavedSwing {
    /// One that follows a move has only the keys that are its `own`.
    pub fn new(swing: &Swing, own: Option<&BTreeSet<SwingKey>>, rate: u32) -> Self {
        let numbers = match own {
            Some(own) => Saved::chosen(swing, rate, |slot| own.iter().any(|key| key.name() == slot.key)),
            None => Saved::new(swing, &Swing::new(0.0), rate),
        };
        let has_follow_ups = own.map_or(!swing.follow_ups.is_empty(), |own| own.contains(&SwingKey::FollowUps));
        let follow_ups = || swing.follow_ups.iter().map(|hit| Saved::new(hit, &BARE_HIT, rate)).collect();
        Self { numbers, follow_ups: has_follow_ups.then(follow_ups) }
    }
}

pub fn keys() -> impl Iterator<Item = &'static str> + Clone {
    SwingKey::ALL.into_iter().map(SwingKey::name)
}

/// A swing that follows a move need not have a damage of its own.
pub fn swing(record: &Record, follows_move: bool, rate: u32) -> Read<Swing> {
    let follow_ups = record.field("followUps").list(numbers(BARE_HIT, rate))?;
    let base = Swing { follow_ups, ..Swing::new(0.0) };
    if follows_move { record.some_numbers(base, rate) } else { record.numbers(base, rate) }
}
