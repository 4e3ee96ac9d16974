use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, amount, changed, degrees, fields, text, within};
use super::swing::{self, SavedSwing};
use crate::format::syntax::tree::Node;
use crate::model::{Attack, Bounds, MoveLink, SwingKey};
use crate::units::Unit;

/// One scripted attack. It needs a damage or a move.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("anyOf" = [{ "required": ["damage"] }, { "required": ["move"] }]))]
pub struct SavedAttack<'a> {
    /// When its first hit lands.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    at: f64,
    /// With no guard damage either, zero or less is ignored.
    #[schemars(transform = within(Bounds::DAMAGE))]
    damage: Option<f64>,
    /// Degrees from straight ahead; positive is to the defender's right.
    angle: Option<f64>,
    unblockable: Option<bool>,
    /// Attacks that name no attacker share one.
    attacker: Option<&'a str>,
    /// A move of the enemy that is named as the attacker. The attack takes its numbers, but for keys of its own.
    r#move: Option<&'a str>,
    name: Option<&'a str>,
    #[serde(flatten)]
    swing: SavedSwing,
}

impl SavedAttack<'_> {
    pub fn needs_version_2(&self) -> bool {
        self.r#move.is_some() || self.swing.needs_version_2()
    }
}

impl<'a> From<&'a Attack> for SavedAttack<'a> {
    fn from(Attack { at, angle, attacker, name, swing, link }: &'a Attack) -> Self {
        let is_written =
            |key| link.as_ref().map_or_else(|| swing::is_unusual(swing, key), |link| link.own.contains(&key));
        Self {
            at: *at,
            damage: is_written(SwingKey::Damage).then_some(swing.damage),
            angle: changed(*angle, 0.0),
            unblockable: is_written(SwingKey::Unblockable).then_some(swing.unblockable),
            attacker: changed(attacker.as_str(), ""),
            r#move: link.as_ref().map(|link| link.name.as_str()),
            name: changed(name.as_str(), ""),
            swing: SavedSwing::new(swing, is_written),
        }
    }
}

/// An attack that names a move has only its own numbers, until the tuning's moves are followed.
pub fn attack(node: &Node, rate: u32) -> Read<Attack> {
    let [a, b, c, d, e, f, g, h, i] = swing::KEYS;
    let [at, angle, attacker, played, name, numbers @ ..] =
        fields(node, ["at", "angle", "attacker", "move", "name", a, b, c, d, e, f, g, h, i])?;
    let link = played.optional(text)?.map(|name| MoveLink { name, own: swing::given(&numbers) });
    Ok(Attack {
        at: at.required(amount(Unit::Seconds, rate))?,
        angle: angle.or(0.0, degrees)?,
        attacker: attacker.optional(text)?.unwrap_or_default(),
        name: name.optional(text)?.unwrap_or_default(),
        swing: swing::swing(numbers, link.is_some(), rate)?,
        link,
    })
}
