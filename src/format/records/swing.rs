//! The keys that a move and a scripted attack share.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Field, Read, amount, fields, points, switch, within};
use crate::model::{Bounds, FollowUp, Swing, SwingKey, limits};
use crate::units::Unit;

/// In the order of [`SwingKey::ALL`].
pub const KEYS: [&str; 9] =
    ["damage", "guardDamage", "unblockable", "parryable", "startup", "active", "recovery", "blind", "followUps"];

// All but `damage` and `unblockable`, which version 1 of an attack lists ahead of its other keys.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SavedSwing {
    /// The wind-up before the first hit, which is what a player can react to.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    startup: Option<f64>,
    /// From the last hit on.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    active: Option<f64>,
    /// After the active time.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    recovery: Option<f64>,
    /// For how long before the first hit nothing shows when it will land.
    #[schemars(transform = within(Bounds::LENGTH))]
    blind: Option<f64>,
    /// What the meter must pay to block it; its damage when left out.
    #[schemars(transform = within(Bounds::DAMAGE))]
    guard_damage: Option<f64>,
    /// If false, the parry window only blocks it.
    parryable: Option<bool>,
    /// Further hits.
    #[schemars(length(max = limits::FOLLOW_UPS))]
    follow_ups: Option<Vec<SavedFollowUp>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct SavedFollowUp {
    /// From the hit before.
    #[schemars(transform = within(Bounds::LENGTH))]
    after: f64,
    #[schemars(transform = within(Bounds::DAMAGE))]
    damage: f64,
    #[schemars(transform = within(Bounds::DAMAGE))]
    guard_damage: Option<f64>,
}

impl SavedSwing {
    pub fn new(swing: &Swing, is_written: impl Fn(SwingKey) -> bool) -> Self {
        let follow_up = |&FollowUp { after, damage, guard_damage }| SavedFollowUp { after, damage, guard_damage };
        let Swing { damage, guard_damage, unblockable: _, parryable, startup, active, recovery, blind, follow_ups } =
            swing;
        Self {
            startup: is_written(SwingKey::Startup).then_some(*startup),
            active: is_written(SwingKey::Active).then_some(*active),
            recovery: is_written(SwingKey::Recovery).then_some(*recovery),
            blind: is_written(SwingKey::Blind).then_some(*blind),
            guard_damage: is_written(SwingKey::GuardDamage).then(|| guard_damage.unwrap_or(*damage)),
            parryable: is_written(SwingKey::Parryable).then_some(*parryable),
            follow_ups: is_written(SwingKey::FollowUps).then(|| follow_ups.iter().map(follow_up).collect()),
        }
    }

    pub fn needs_version_2(&self) -> bool {
        self.blind.is_some() || self.guard_damage.is_some() || self.parryable.is_some() || self.follow_ups.is_some()
    }
}

/// Whether a swing that follows no move has to write `key`.
pub fn is_unusual(swing: &Swing, key: SwingKey) -> bool {
    key == SwingKey::Damage || swing.differs(key, &Swing::new(0.0))
}

/// The keys that the file gives. `given` is in the order of [`KEYS`].
pub fn given(given: &[Field; 9]) -> BTreeSet<SwingKey> {
    SwingKey::ALL.into_iter().zip(given).filter(|(_, field)| field.is_given()).map(|(key, _)| key).collect()
}

/// `given` is in the order of [`KEYS`]. A swing that follows a move need not have a damage of its own.
pub fn swing(given: [Field; 9], follows_move: bool, rate: u32) -> Read<Swing> {
    let [damage, guard_damage, unblockable, parryable, startup, active, recovery, blind, follow_ups] = given;
    let seconds = amount(Unit::Seconds, rate);
    let base = Swing::new(if follows_move { damage.or(0.0, points)? } else { damage.required(points)? });
    Ok(Swing {
        damage: base.damage,
        guard_damage: guard_damage.optional(points)?,
        unblockable: unblockable.or(base.unblockable, switch)?,
        parryable: parryable.or(base.parryable, switch)?,
        startup: startup.or(base.startup, seconds)?,
        active: active.or(base.active, seconds)?,
        recovery: recovery.or(base.recovery, seconds)?,
        blind: blind.or(base.blind, seconds)?,
        follow_ups: follow_ups.list(|node| {
            let [after, damage, guard_damage] = fields(node, ["after", "damage", "guardDamage"])?;
            let (after, damage) = (after.required(seconds)?, damage.required(points)?);
            Ok(FollowUp { after, damage, guard_damage: guard_damage.optional(points)? })
        })?,
    })
}
