//! What the hero can do besides guarding. Lengths of time are in seconds, distances in metres and arcs in degrees.

use serde::{Deserialize, Serialize};

use super::row::rows;
use super::{Bounds, Row};
use crate::units::Unit::{Count, Degrees, Metres, Points, PointsPerSecond, Seconds};

/// What it lacks, it cannot do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    pub speed: f64,
    pub light: Option<HeroAttack>,
    pub heavy: Option<HeroAttack>,
    pub dodge: Option<Dodge>,
    pub heal: Option<Heal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeroAttack {
    pub damage: f64,
    pub startup: f64,
    pub active: f64,
    pub recovery: f64,
    pub reach: f64,
    pub arc: f64,
    pub knockback: f64,
    pub posture: f64,
    pub cost: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dodge {
    pub invulnerable: f64,
    pub recovery: f64,
    pub distance: f64,
    pub cost: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heal {
    pub count: u32,
    pub amount: f64,
    pub length: f64,
    pub cost: f64,
}

const COST: Row = Row::new("cost", "Meter cost", Points, Bounds::AMOUNT)
    .up_to(60.0)
    .tuned()
    .means("Taken from the guard meter; with less than this, the hero cannot do it");
const RECOVERY: Row = Row::new("recovery", "Recovery", Seconds, Bounds::PLAYER_TIME)
    .tuned()
    .means("Time at its end in which nothing else can be done");

rows!(Hero {
    speed: Row::new("speed", "Walking speed", PointsPerSecond, Bounds::DISTANCE)
        .up_to(10.0)
        .by(0.1)
        .means("Metres a second; a third of this with the guard up"),
});

rows!(HeroAttack {
    damage: Row::new("damage", "Damage", Points, Bounds::AMOUNT).tuned().means("Taken from the enemy's health"),
    startup: Row::new("startup", "Wind-up", Seconds, Bounds::PLAYER_TIME).tuned().means("From the press to the blow"),
    active: Row::new("active", "Active", Seconds, Bounds::PLAYER_TIME)
        .up_to(0.5)
        .tuned()
        .means("How long the blow lasts"),
    recovery: RECOVERY,
    posture: Row::new("posture", "Posture damage", Points, Bounds::AMOUNT)
        .up_to(50.0)
        .tuned()
        .means("Added to the enemy's posture"),
    cost: COST,
    arc: Row::new("arc", "Arc", Degrees, Bounds::ARC).means("It hits every enemy within this width"),
    reach: Row::new("reach", "Reach", Metres, Bounds::REACH).arena().means("How far it reaches"),
    knockback: Row::new("knockback", "Knockback", Metres, Bounds::DISTANCE)
        .means("How far it throws an enemy that flinches"),
});

rows!(Dodge {
    invulnerable: Row::new("invulnerable", "Invulnerable", Seconds, Bounds::PLAYER_TIME)
        .up_to(0.75)
        .tuned()
        .means("Time from its start in which nothing hits"),
    recovery: RECOVERY,
    cost: COST,
    distance: Row::new("distance", "Distance", Metres, Bounds::DISTANCE).arena().means("How far it carries the hero"),
});

rows!(Heal {
    count: Row::new("count", "Uses", Count, Bounds::HEALS).tuned().means("How many heals there are in one attempt"),
    amount: Row::new("amount", "Amount", Points, Bounds::AMOUNT.without_low())
        .tuned()
        .means("Health that one restores"),
    length: Row::new("length", "Length", Seconds, Bounds::PLAYER_TIME)
        .up_to(3.0)
        .tuned()
        .means("Time that one takes, in which nothing else can be done"),
    cost: COST,
});

impl Hero {
    /// A light and a heavy attack and a dodge, each with its defaults.
    pub fn armed() -> Self {
        let (light, heavy) = (Some(HeroAttack::LIGHT), Some(HeroAttack::HEAVY));
        Self { light, heavy, dodge: Some(Dodge::default()), ..Self::default() }
    }

    pub fn attacks(&self) -> impl Iterator<Item = HeroAttack> + use<> {
        self.light.into_iter().chain(self.heavy)
    }

    pub fn only_guards(&self) -> bool {
        Self { speed: self.speed, ..Self::default() } == *self
    }
}

impl Default for Hero {
    fn default() -> Self {
        Self { speed: 4.0, light: None, heavy: None, dodge: None, heal: None }
    }
}

impl HeroAttack {
    pub const LIGHT: Self = Self {
        damage: 10.0,
        startup: 0.15,
        active: 0.08,
        recovery: 0.16,
        reach: 1.5,
        arc: 60.0,
        knockback: 0.2,
        posture: 0.0,
        cost: 0.0,
    };
    pub const HEAVY: Self = Self {
        damage: 16.0,
        startup: 0.35,
        active: 0.1,
        recovery: 0.34,
        reach: 1.9,
        arc: 240.0,
        knockback: 1.0,
        ..Self::LIGHT
    };
}

impl Default for Dodge {
    fn default() -> Self {
        Self { invulnerable: 0.15, recovery: 0.35, distance: 2.0, cost: 0.0 }
    }
}

impl Default for Heal {
    fn default() -> Self {
        Self { count: 3, amount: 40.0, length: 1.2, cost: 0.0 }
    }
}
