use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, amount, changed, degrees, fields, points, switch, text, within};
use crate::format::syntax::tree::Node;
use crate::model::{Attack, Bounds};
use crate::units::Unit;

/// One attack, which lands once.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedAttack<'a> {
    /// When it lands.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    at: f64,
    /// Zero or less is ignored.
    #[schemars(transform = within(Bounds::DAMAGE))]
    damage: f64,
    /// Degrees from straight ahead; positive is to the defender's right.
    angle: Option<f64>,
    unblockable: Option<bool>,
    /// Attacks that name no attacker share one.
    attacker: Option<&'a str>,
    name: Option<&'a str>,
    /// The wind-up before it lands, which is what a player can react to.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    startup: Option<f64>,
    /// Drawn from the landing on.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    active: Option<f64>,
    /// Drawn after the active time.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    recovery: Option<f64>,
}

impl<'a> From<&'a Attack> for SavedAttack<'a> {
    fn from(attack: &'a Attack) -> Self {
        let base = Attack::new(0.0, 0.0);
        Self {
            at: attack.at,
            damage: attack.damage,
            angle: changed(attack.angle, base.angle),
            unblockable: changed(attack.unblockable, base.unblockable),
            attacker: changed(attack.attacker.as_str(), ""),
            name: changed(attack.name.as_str(), ""),
            startup: changed(attack.startup, base.startup),
            active: changed(attack.active, base.active),
            recovery: changed(attack.recovery, base.recovery),
        }
    }
}

pub fn attack(node: &Node, rate: u32) -> Read<Attack> {
    let [at, damage, angle, unblockable, attacker, name, startup, active, recovery] =
        fields(node, ["at", "damage", "angle", "unblockable", "attacker", "name", "startup", "active", "recovery"])?;
    let seconds = amount(Unit::Seconds, rate);
    let base = Attack::new(at.required(seconds)?, damage.required(points)?);
    Ok(Attack {
        angle: angle.or(base.angle, degrees)?,
        unblockable: unblockable.or(base.unblockable, switch)?,
        attacker: attacker.optional(text)?.unwrap_or_default(),
        name: name.optional(text)?.unwrap_or_default(),
        startup: startup.or(base.startup, seconds)?,
        active: active.or(base.active, seconds)?,
        recovery: recovery.or(base.recovery, seconds)?,
        ..base
    })
}
