use std::ops::Range;

use crate::units::ticks;

/// A scripted fight. Times are in seconds and angles in degrees.
#[derive(Clone, Debug, PartialEq)]
pub struct Fight {
    pub name: String,
    pub duration: f64,
    /// Full when absent, or when larger than the meter.
    pub start_meter: Option<f64>,
    pub front_arc: f64,
    pub health: f64,
    pub hit_protection: f64,
    pub parry_stun: f64,
    pub attacks: Vec<Attack>,
    pub holds: Vec<Hold>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub at: f64,
    pub damage: f64,
    /// From straight ahead; positive is to the defender's right.
    pub angle: f64,
    pub unblockable: bool,
    pub attacker: String,
    pub name: String,
    pub startup: f64,
    pub active: f64,
    pub recovery: f64,
}

/// A stretch of time in which the guard button is down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub from: f64,
    pub to: f64,
}

impl Fight {
    pub fn new(name: impl Into<String>, duration: f64) -> Self {
        Self {
            name: name.into(),
            duration,
            start_meter: None,
            front_arc: 180.0,
            health: 100.0,
            hit_protection: 0.0,
            parry_stun: 0.0,
            attacks: Vec::new(),
            holds: Vec::new(),
        }
    }
}

impl Attack {
    pub fn new(at: f64, damage: f64) -> Self {
        Self {
            at,
            damage,
            angle: 0.0,
            unblockable: false,
            attacker: String::new(),
            name: String::new(),
            startup: 0.4,
            active: 0.1,
            recovery: 0.2,
        }
    }

    /// The angle wrapped into −180 to 180.
    pub fn bearing(&self) -> f64 {
        180.0 - (180.0 - self.angle).rem_euclid(360.0)
    }

    /// The attack's name, or a stand-in when it has none.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { "Attack" } else { &self.name }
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
