use schemars::JsonSchema;
use serde::Serialize;

use super::attack::{SavedAttack, attack};
use super::fields::{Read, amount, changed, degrees, fields, points, text, whole, within};
use super::sparring::{SavedPoint, point};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, Fight, Foe, Hold, Param, Values, limits};
use crate::units::Unit;

/// A script of attacks or, with enemies, an encounter. Times are in seconds.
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
    /// The guarded arc in degrees. An attack is from the front when it is strictly inside. It wins over values.frontArc.
    #[schemars(transform = within(Bounds::ARC))]
    front_arc: Option<f64>,
    #[schemars(transform = within(Bounds::POSITIVE))]
    health: Option<f64>,
    /// How long a loss of health shields health.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    hit_protection: Option<f64>,
    /// How long a parry cancels that attacker's further attacks. It wins over values.parryStun.
    #[schemars(transform = within(Bounds::NOT_NEGATIVE))]
    parry_stun: Option<f64>,
    /// In place of attacks: each run then meets another order of their moves.
    #[schemars(length(max = limits::FOES))]
    enemies: Option<Vec<SavedFoe<'a>>>,
    /// How many of the enemies may attack at a time; all of them when left out.
    #[schemars(transform = within(Bounds::AT_ONCE))]
    at_once: Option<u32>,
    #[schemars(length(max = limits::ATTACKS))]
    attacks: Option<Vec<SavedAttack<'a>>>,
    #[schemars(length(max = limits::HOLDS))]
    holds: Option<Vec<SavedHold>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedFoe<'a> {
    /// The name of one of the file's enemies.
    enemy: &'a str,
    /// Degrees from straight ahead; positive is to the defender's right.
    angle: Option<f64>,
    /// In the arena it starts on the first point and walks round them. One point is a post.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::PATROL_POINTS))]
    patrol: Vec<SavedPoint>,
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

impl<'a> SavedFight<'a> {
    /// An arc or a stun at its default is written only if it overrides one that is `inherited` from the guard.
    pub fn new(fight: &'a Fight, inherited: impl Fn(Param) -> bool) -> Self {
        let Fight {
            name,
            duration,
            start_meter,
            front_arc,
            health,
            hit_protection,
            parry_stun,
            enemies,
            at_once,
            attacks,
            holds,
        } = fight;
        let base = Fight::new("", 0.0);
        let setting =
            |own: Option<f64>, param| own.filter(|&own| inherited(param) || own != Values::default().get(param));
        let foe = |Foe { enemy, angle, patrol }: &'a Foe| SavedFoe {
            enemy,
            angle: changed(*angle, 0.0),
            patrol: patrol.iter().map(SavedPoint::from).collect(),
        };
        let is_script = !fight.is_encounter();
        Self {
            name,
            duration: *duration,
            start_meter: *start_meter,
            front_arc: setting(*front_arc, Param::FrontArc),
            health: changed(*health, base.health),
            hit_protection: changed(*hit_protection, base.hit_protection),
            parry_stun: setting(*parry_stun, Param::ParryStun),
            enemies: (!is_script).then(|| enemies.iter().map(foe).collect()),
            at_once: *at_once,
            attacks: is_script.then(|| attacks.iter().map(SavedAttack::from).collect()),
            holds: (is_script || !holds.is_empty())
                .then(|| holds.iter().map(|&Hold { from, to }| SavedHold { from, to }).collect()),
        }
    }

    pub fn needs_version_2(&self) -> bool {
        self.enemies.is_some()
            || self.at_once.is_some()
            || self.attacks.iter().flatten().any(SavedAttack::needs_version_2)
    }
}

pub fn fight(node: &Node, rate: u32) -> Read<Fight> {
    #[rustfmt::skip]
    let [name, duration, start_meter, front_arc, health, hit_protection, parry_stun, enemies, at_once, attacks, holds] =
        fields(node, [
            "name", "duration", "startMeter", "frontArc", "health", "hitProtection", "parryStun", "enemies", "atOnce",
            "attacks", "holds",
        ])?;
    let seconds = amount(Unit::Seconds, rate);
    let base = Fight::new(name.required(text)?, duration.required(seconds)?);
    Ok(Fight {
        start_meter: start_meter.unless("full").optional(points)?,
        front_arc: front_arc.get(degrees)?,
        health: health.or(base.health, points)?,
        hit_protection: hit_protection.or(base.hit_protection, seconds)?,
        parry_stun: parry_stun.get(seconds)?,
        enemies: enemies.list(|node| {
            let [enemy, angle, patrol] = fields(node, ["enemy", "angle", "patrol"])?;
            Ok(Foe { enemy: enemy.required(text)?, angle: angle.or(0.0, degrees)?, patrol: patrol.list(point)? })
        })?,
        at_once: at_once.optional(whole(Bounds::AT_ONCE))?,
        attacks: attacks.list(|node| attack(node, rate))?,
        holds: holds.list(|node| {
            let [from, to] = fields(node, ["from", "to"])?;
            Ok(Hold { from: from.required(seconds)?, to: to.required(seconds)? })
        })?,
        ..base
    })
}
