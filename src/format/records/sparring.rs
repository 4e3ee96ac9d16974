//! The arena's keys: the player's, an enemy's, and a patrol's.

use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Field, Read, amount, changed, degrees, fields, named, points, switch, within};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, Build, Dodge, Formation, PlayerAttack, Point, Sparring};
use crate::units::Unit;
use crate::units::names::{self, UnknownName};

pub const BUILD_KEYS: [&str; 10] = [
    "health",
    "speed",
    "reach",
    "sight",
    "shield",
    "parryChance",
    "retreats",
    "flinches",
    "formation",
    "defensiveBelow",
];

/// The player in the arena. Lengths of time are in seconds, and distances in metres.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SavedSparring {
    /// Metres a second, with the guard down.
    #[schemars(transform = within(Bounds::DISTANCE))]
    speed: Option<f64>,
    /// How long a parry stuns in the arena, where neither the fight nor the values give a stun.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    parry_stun: Option<f64>,
    light: Option<SavedPlayerAttack>,
    heavy: Option<SavedPlayerAttack>,
    dodge: Option<SavedDodge>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedPlayerAttack {
    #[schemars(transform = within(Bounds::TYPICAL_HIT))]
    damage: Option<f64>,
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    startup: Option<f64>,
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    active: Option<f64>,
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    recovery: Option<f64>,
    #[schemars(transform = within(Bounds::REACH))]
    reach: Option<f64>,
    /// Its width in degrees.
    #[schemars(transform = within(Bounds::ARC))]
    arc: Option<f64>,
    /// How far it throws an enemy that flinches.
    #[schemars(transform = within(Bounds::DISTANCE))]
    knockback: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedDodge {
    /// For how long from its start nothing hits.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    invulnerable: Option<f64>,
    /// For how long after that nothing else can be done.
    #[schemars(transform = within(Bounds::PLAYER_TIME))]
    recovery: Option<f64>,
    #[schemars(transform = within(Bounds::DISTANCE))]
    distance: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SavedBuild {
    /// In the arena.
    #[schemars(transform = within(Bounds::POSITIVE))]
    health: Option<f64>,
    /// Metres a second, in the arena.
    #[schemars(transform = within(Bounds::DISTANCE))]
    speed: Option<f64>,
    /// Of its moves, in metres.
    #[schemars(transform = within(Bounds::REACH))]
    reach: Option<f64>,
    /// It keeps to its post or patrol until the player is this near and in front of it. Left out, it attacks at once.
    #[schemars(transform = within(Bounds::DISTANCE))]
    sight: Option<f64>,
    /// Whether it carries the tuned guard.
    shield: Option<bool>,
    /// The chance that, having blocked a blow, it tries to parry the next.
    #[schemars(transform = within(Bounds::SHARE))]
    parry_chance: Option<f64>,
    /// Whether it backs off after attacking.
    retreats: Option<bool>,
    /// Whether a hit stops its attack and throws it back.
    flinches: Option<bool>,
    /// Where it stands when it has company. In a wall, one attacks at a time.
    #[schemars(extend("enum" = Formation::ALL.map(Formation::name)))]
    formation: Option<&'static str>,
    /// The share of its health at which it turns defensive and boxes the player in.
    #[schemars(transform = within(Bounds::SHARE))]
    defensive_below: Option<f64>,
}

/// Metres from the middle of the arena: x is to the right, and y is ahead.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedPoint {
    #[schemars(transform = within(Bounds::FLOOR_X))]
    x: f64,
    #[schemars(transform = within(Bounds::FLOOR_Y))]
    y: f64,
}

impl From<Sparring> for SavedSparring {
    fn from(Sparring { speed, parry_stun, light, heavy, dodge }: Sparring) -> Self {
        let usual = Sparring::default();
        Self {
            speed: changed(speed, usual.speed),
            parry_stun: changed(parry_stun, usual.parry_stun),
            light: changed(light, usual.light).map(|own| SavedPlayerAttack::new(own, usual.light)),
            heavy: changed(heavy, usual.heavy).map(|own| SavedPlayerAttack::new(own, usual.heavy)),
            dodge: changed(dodge, usual.dodge).map(|Dodge { invulnerable, recovery, distance }| SavedDodge {
                invulnerable: changed(invulnerable, usual.dodge.invulnerable),
                recovery: changed(recovery, usual.dodge.recovery),
                distance: changed(distance, usual.dodge.distance),
            }),
        }
    }
}

impl SavedPlayerAttack {
    fn new(own: PlayerAttack, usual: PlayerAttack) -> Self {
        let PlayerAttack { damage, startup, active, recovery, reach, arc, knockback } = own;
        Self {
            damage: changed(damage, usual.damage),
            startup: changed(startup, usual.startup),
            active: changed(active, usual.active),
            recovery: changed(recovery, usual.recovery),
            reach: changed(reach, usual.reach),
            arc: changed(arc, usual.arc),
            knockback: changed(knockback, usual.knockback),
        }
    }
}

impl From<Build> for SavedBuild {
    fn from(build: Build) -> Self {
        let Build { health, speed, reach, sight, shield, parry_chance, retreats, flinches, formation, defensive_below } =
            build;
        let usual = Build::default();
        Self {
            health: changed(health, usual.health),
            speed: changed(speed, usual.speed),
            reach: changed(reach, usual.reach),
            sight,
            shield: changed(shield, usual.shield),
            parry_chance: changed(parry_chance, usual.parry_chance),
            retreats: changed(retreats, usual.retreats),
            flinches: changed(flinches, usual.flinches),
            formation: changed(formation, usual.formation).map(Formation::name),
            defensive_below: changed(defensive_below, usual.defensive_below),
        }
    }
}

impl From<&Point> for SavedPoint {
    fn from(&Point { x, y }: &Point) -> Self {
        Self { x, y }
    }
}

pub fn sparring(node: &Node, rate: u32) -> Read<Sparring> {
    let [speed, parry_stun, light, heavy, dodge] = fields(node, ["speed", "parryStun", "light", "heavy", "dodge"])?;
    let (usual, seconds) = (Sparring::default(), amount(Unit::Seconds, rate));
    Ok(Sparring {
        speed: speed.or(usual.speed, points)?,
        parry_stun: parry_stun.or(usual.parry_stun, seconds)?,
        light: light.or(usual.light, |node| attack(node, usual.light, rate))?,
        heavy: heavy.or(usual.heavy, |node| attack(node, usual.heavy, rate))?,
        dodge: dodge.or(usual.dodge, |node| {
            let [invulnerable, recovery, distance] = fields(node, ["invulnerable", "recovery", "distance"])?;
            Ok(Dodge {
                invulnerable: invulnerable.or(usual.dodge.invulnerable, seconds)?,
                recovery: recovery.or(usual.dodge.recovery, seconds)?,
                distance: distance.or(usual.dodge.distance, points)?,
            })
        })?,
    })
}

fn attack(node: &Node, usual: PlayerAttack, rate: u32) -> Read<PlayerAttack> {
    let [damage, startup, active, recovery, reach, arc, knockback] =
        fields(node, ["damage", "startup", "active", "recovery", "reach", "arc", "knockback"])?;
    let seconds = amount(Unit::Seconds, rate);
    Ok(PlayerAttack {
        damage: damage.or(usual.damage, points)?,
        startup: startup.or(usual.startup, seconds)?,
        active: active.or(usual.active, seconds)?,
        recovery: recovery.or(usual.recovery, seconds)?,
        reach: reach.or(usual.reach, points)?,
        arc: arc.or(usual.arc, degrees)?,
        knockback: knockback.or(usual.knockback, points)?,
    })
}

/// `given` is in the order of [`BUILD_KEYS`].
pub fn build(given: [Field; 10]) -> Read<Build> {
    let [health, speed, reach, sight, shield, parry_chance, retreats, flinches, stands, defensive_below] = given;
    let (usual, share) = (Build::default(), amount(Unit::Share, 1));
    Ok(Build {
        health: health.or(usual.health, points)?,
        speed: speed.or(usual.speed, points)?,
        reach: reach.or(usual.reach, points)?,
        sight: sight.optional(points)?,
        shield: shield.or(usual.shield, switch)?,
        parry_chance: parry_chance.or(usual.parry_chance, share)?,
        retreats: retreats.or(usual.retreats, switch)?,
        flinches: flinches.or(usual.flinches, switch)?,
        formation: stands.or(usual.formation, named(formation))?,
        defensive_below: defensive_below.or(usual.defensive_below, share)?,
    })
}

fn formation(name: &str) -> Result<Formation, UnknownName> {
    names::find("formation", name, Formation::ALL.map(Formation::name)).map(|index| Formation::ALL[index])
}

pub fn point(node: &Node) -> Read<Point> {
    let [x, y] = fields(node, ["x", "y"])?;
    Ok(Point { x: x.required(points)?, y: y.required(points)? })
}
