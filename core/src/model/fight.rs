use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::row::rows;
use super::{Bounds, Move, Param, Point, Row, Swing, SwingKey, Values};
use crate::units::Unit::{Count, Degrees, Points, Seconds};
use crate::units::ticks;

/// A script of attacks or, when it names enemies, an encounter. Times are in seconds and angles in degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub name: String,
    pub duration: f64,
    pub start_meter: Option<f64>,
    pub front_arc: Option<f64>,
    pub health: f64,
    pub hit_protection: f64,
    pub parry_stun: Option<f64>,
    pub enemies: Vec<Spawn>,
    pub at_once: Option<u32>,
    pub attacks: Vec<Attack>,
    pub holds: Vec<Hold>,
}

/// One of an encounter's enemies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    pub enemy: String,
    pub angle: f64,
    /// In the arena it starts on the first point and walks round them. One point is a post.
    pub patrol: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub at: f64,
    pub angle: f64,
    pub attacker: String,
    pub name: String,
    /// With a link, [`super::Tuning::follow_moves`] keeps this in step with the move.
    pub swing: Swing,
    pub link: Option<MoveLink>,
}

/// Ties an attack to one of its attacker's moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveLink {
    pub name: String,
    /// Where the attack overrides the move.
    pub own: BTreeSet<SwingKey>,
}

/// A stretch of time in which the guard button is down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    pub from: f64,
    pub to: f64,
}

const ANGLE: Row =
    Row::new("angle", "Angle", Degrees, Bounds::FINITE).means("From straight ahead; positive is to the hero's right");

rows!(Fight {
    duration: Row::new("duration", "Duration", Seconds, Bounds::DURATION)
        .in_seconds()
        .required()
        .means("A script's length, or the time limit of an encounter"),
    start_meter: Row::new("startMeter", "Starting meter", Points, Bounds::NOT_NEGATIVE)
        .or("full")
        .means("More than the meter holds means full"),
    front_arc: Row::new("frontArc", "Front arc", Degrees, Bounds::ARC)
        .or("the guard's")
        .means("How wide the guard is in this fight"),
    health: Row::new("health", "Hero's health", Points, Bounds::POSITIVE).means("At the start, and at most"),
    hit_protection: Row::new("hitProtection", "Safe after a hit", Seconds, Bounds::NOT_NEGATIVE)
        .up_to(3.0)
        .means("How long after losing health the hero can lose no more"),
    parry_stun: Row::new("parryStun", "Parry stun", Seconds, Bounds::NOT_NEGATIVE)
        .up_to(3.0)
        .or("the guard's")
        .means("How long a parried enemy is stunned in this fight"),
    at_once: Row::new("atOnce", "At once", Count, Bounds::AT_ONCE)
        .or("all")
        .means("How many of the enemies may attack at a time"),
});

rows!(Spawn { angle: ANGLE });

rows!(Attack {
    at: Row::new("at", "Lands at", Seconds, Bounds::NOT_NEGATIVE)
        .in_seconds()
        .required()
        .means("When its first hit lands"),
    angle: ANGLE,
});

rows!(Hold {
    from: Row::new("from", "From", Seconds, Bounds::NOT_NEGATIVE)
        .in_seconds()
        .required()
        .means("When the button goes down"),
    to: Row::new("to", "To", Seconds, Bounds::NOT_NEGATIVE).in_seconds().required().means("When it comes up"),
});

impl Fight {
    /// The time limit that a fight gets when it becomes one that can be won.
    pub const TIME_TO_WIN: f64 = 120.0;

    pub fn new(name: impl Into<String>, duration: f64) -> Self {
        Self {
            name: name.into(),
            duration,
            start_meter: None,
            front_arc: None,
            health: 100.0,
            hit_protection: 0.0,
            parry_stun: None,
            enemies: Vec::new(),
            at_once: None,
            attacks: Vec::new(),
            holds: Vec::new(),
        }
    }

    /// An encounter with one enemy, straight ahead.
    pub fn against(enemy: &str) -> Self {
        const SECONDS: f64 = 30.0;
        Self { enemies: vec![Spawn::new(enemy)], ..Self::new(enemy, SECONDS) }
    }

    pub fn is_encounter(&self) -> bool {
        !self.enemies.is_empty()
    }

    pub fn arc(&self, values: &Values) -> f64 {
        self.front_arc.unwrap_or_else(|| values.get(Param::FrontArc))
    }

    pub fn stun(&self, values: &Values) -> f64 {
        self.parry_stun.unwrap_or_else(|| values.get(Param::ParryStun))
    }
}

impl Spawn {
    pub fn new(enemy: impl Into<String>) -> Self {
        Self { enemy: enemy.into(), angle: 0.0, patrol: Vec::new() }
    }
}

impl Attack {
    pub fn new(at: f64, damage: f64) -> Self {
        Self { at, angle: 0.0, attacker: String::new(), name: String::new(), swing: Swing::new(damage), link: None }
    }

    /// An attack that follows one of `attacker`'s moves.
    pub fn of_move(at: f64, attacker: &str, played: &Move) -> Self {
        let link = Some(MoveLink { name: played.name.clone(), own: BTreeSet::new() });
        Self { attacker: attacker.into(), swing: played.swing.clone(), link, ..Self::new(at, 0.0) }
    }

    /// The numbers that were changed since `before` stop following its move.
    pub fn override_where_it_differs(&mut self, before: &Swing) {
        if let Some(link) = &mut self.link {
            link.own.extend(SwingKey::ALL.into_iter().filter(|&key| self.swing.differs(key, before)));
        }
    }

    /// This attack with its numbers changed.
    #[must_use]
    pub fn with(mut self, change: impl FnOnce(&mut Swing)) -> Self {
        let before = self.swing.clone();
        change(&mut self.swing);
        self.override_where_it_differs(&before);
        self
    }

    /// Keeps its numbers and its name, and stops following its move.
    pub fn unlink(&mut self) {
        (self.name, self.link) = (self.label().into(), None);
    }

    /// Its own name or else its move's. It may be empty.
    pub fn label(&self) -> &str {
        self.link.as_ref().filter(|_| self.name.is_empty()).map_or(&self.name, |link| &link.name)
    }

    /// The angle wrapped into −180 to 180.
    pub fn bearing(&self) -> f64 {
        180.0 - (180.0 - self.angle).rem_euclid(360.0)
    }

    /// "Knight: Slash".
    pub fn credited(&self) -> String {
        if self.attacker.is_empty() { self.title().into() } else { format!("{}: {}", self.attacker, self.title()) }
    }

    /// The attack's name, or a stand-in when it has none.
    pub fn title(&self) -> &str {
        if self.label().is_empty() { "Attack" } else { self.label() }
    }
}

impl Hold {
    pub fn of_ticks(held: Range<u32>, rate: u32) -> Self {
        Self { from: ticks::to_seconds(held.start, rate), to: ticks::to_seconds(held.end, rate) }
    }

    /// The ticks on which the button is down: always at least one.
    pub fn ticks(&self, rate: u32) -> Range<u32> {
        let from = ticks::at_moment(self.from, rate);
        from..ticks::at_moment(self.to, rate).max(from.saturating_add(1))
    }
}
