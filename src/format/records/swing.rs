//! The keys that a move and a scripted attack share.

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
    pub fn new(swing: &Swing, rate: u32, is_written: impl Fn(SwingKey) -> bool) -> Self {
        let written = Vec::from_iter(SwingKey::ALL.into_iter().filter(|&key| is_written(key)).map(SwingKey::name));
        let follow_ups = || swing.follow_ups.iter().map(|hit| Saved::new(hit, &BARE_HIT, rate)).collect();
        Self {
            numbers: Saved::chosen(swing, rate, |slot| written.contains(&slot.key)),
            follow_ups: is_written(SwingKey::FollowUps).then(follow_ups),
        }
    }
}

/// Whether a swing that follows no move has to write `key`.
pub fn is_unusual(swing: &Swing, key: SwingKey) -> bool {
    key == SwingKey::Damage || swing.differs(key, &Swing::new(0.0))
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
