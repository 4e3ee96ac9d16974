use schemars::JsonSchema;
use serde::Serialize;

use super::attack::{SavedAttack, attack};
use super::fields::{Read, amount, changed, degrees, fields, points, text, within};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, Fight, Hold, limits};
use crate::units::Unit;

/// A scripted fight. Times are in seconds.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SavedFight<'a> {
    /// Unique among the fights.
    name: &'a str,
    #[schemars(transform = within(Bounds::DURATION))]
    duration: f64,
    /// Full when left out, or when larger than the meter.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    start_meter: Option<f64>,
    /// The guarded arc in degrees. An attack is from the front when it is strictly inside.
    #[schemars(transform = within(Bounds::ARC))]
    front_arc: Option<f64>,
    #[schemars(transform = within(Bounds::POSITIVE))]
    health: Option<f64>,
    /// How long a loss of health shields health.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    hit_protection: Option<f64>,
    /// How long a parry cancels that attacker's further attacks.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    parry_stun: Option<f64>,
    #[schemars(default, length(max = limits::ATTACKS))]
    attacks: Vec<SavedAttack<'a>>,
    #[schemars(default, length(max = limits::HOLDS))]
    holds: Vec<SavedHold>,
}

/// A stretch of time in which the guard button is down.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedHold {
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    from: f64,
    /// Later than from.
    #[schemars(transform = within(Bounds::POSITIVE))]
    to: f64,
}

impl<'a> From<&'a Fight> for SavedFight<'a> {
    fn from(fight: &'a Fight) -> Self {
        let base = Fight::new("", 0.0);
        Self {
            name: &fight.name,
            duration: fight.duration,
            start_meter: fight.start_meter,
            front_arc: changed(fight.front_arc, base.front_arc),
            health: changed(fight.health, base.health),
            hit_protection: changed(fight.hit_protection, base.hit_protection),
            parry_stun: changed(fight.parry_stun, base.parry_stun),
            attacks: fight.attacks.iter().map(SavedAttack::from).collect(),
            holds: fight.holds.iter().map(|hold| SavedHold { from: hold.from, to: hold.to }).collect(),
        }
    }
}

pub fn fight(node: &Node, rate: u32) -> Read<Fight> {
    let [name, duration, start_meter, front_arc, health, hit_protection, parry_stun, attacks, holds] = fields(
        node,
        ["name", "duration", "startMeter", "frontArc", "health", "hitProtection", "parryStun", "attacks", "holds"],
    )?;
    let seconds = amount(Unit::Seconds, rate);
    let base = Fight::new(name.required(text)?, duration.required(seconds)?);
    Ok(Fight {
        start_meter: start_meter.unless("full").optional(points)?,
        front_arc: front_arc.or(base.front_arc, degrees)?,
        health: health.or(base.health, points)?,
        hit_protection: hit_protection.or(base.hit_protection, seconds)?,
        parry_stun: parry_stun.or(base.parry_stun, seconds)?,
        attacks: attacks.list(|node| attack(node, rate))?,
        holds: holds.list(|node| {
            let [from, to] = fields(node, ["from", "to"])?;
            Ok(Hold { from: from.required(seconds)?, to: to.required(seconds)? })
        })?,
        ..base
    })
}
