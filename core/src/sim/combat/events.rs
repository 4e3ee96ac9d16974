//! What a run tells whoever watches it.

use std::ops::Range;

use guardsmith_runtime::{Guard, Outcome, State, Transitions};

use super::{Deed, Foe};
use crate::sim::{Cut, Strike};

/// The runtime's outcomes, and the two that only a fight can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum HitOutcome {
    Ignored,
    Unguarded,
    Parried,
    Blocked,
    Broke,
    /// Its attacker was stunned or staggered, or fell.
    Cancelled,
    /// The hero was invulnerable or, in the arena, out of its way.
    Dodged,
}

impl HitOutcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ignored => Outcome::Ignored.name(),
            Self::Unguarded => Outcome::Unguarded.name(),
            Self::Parried => Outcome::Parried.name(),
            Self::Blocked => Outcome::Blocked.name(),
            Self::Broke => Outcome::Broke.name(),
            Self::Cancelled => "cancelled",
            Self::Dodged => "dodged",
        }
    }
}

impl From<Outcome> for HitOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Ignored => Self::Ignored,
            Outcome::Unguarded => Self::Unguarded,
            Outcome::Parried => Self::Parried,
            Outcome::Blocked => Self::Blocked,
            Outcome::Broke => Self::Broke,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    Won,
    Died,
    #[default]
    Timeout,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Died => "died",
            Self::Timeout => "timeout",
        }
    }
}

/// What one hit did to the hero.
#[derive(Clone, Copy, Debug)]
pub struct HitRecord {
    pub strike: Strike,
    pub outcome: HitOutcome,
    pub through: f64,
    /// The state that the hit met.
    pub state: State,
    pub release_owed: bool,
    /// Whether it fell in the raise time.
    pub was_rising: bool,
    /// Seconds of block stun that it leaves the guard with.
    pub stun: f64,
    pub meter_before: f64,
    /// The meter, the damage through so far and health, just after the hit.
    pub meter: f64,
    pub total_through: f64,
    pub health: f64,
    /// Whether hit protection kept it off health.
    pub shielded: bool,
    /// Whether it is the killing blow.
    pub kills: bool,
}

/// What one of the hero's blows did to one foe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlowRecord {
    pub tick: u32,
    pub foe: usize,
    /// `Unguarded`, unless it met a shield.
    pub outcome: HitOutcome,
    /// What got through.
    pub damage: f64,
    /// The foe's, just after it; infinite for one that cannot fall.
    pub health: f64,
}

/// A move that a foe laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Played {
    pub foe: usize,
    /// Its phase's index.
    pub phase: usize,
    pub cut: Cut,
}

/// Is told what a run does. The unit type watches nothing, and costs nothing.
pub trait Observer {
    fn hit(&mut self, _record: &HitRecord) {}
    fn edges(&mut self, _tick: u32, _edges: Transitions) {}
    fn passed(&mut self, _ticks: Range<u32>, _held: bool, _before: &Guard, _after: &Guard) {}
    /// Once for each value of a strike's `attack`, in order.
    fn played(&mut self, _played: Played) {}
    /// The foe's moves that have not begun by `tick` never will.
    fn dropped(&mut self, _foe: usize, _tick: u32) {}
    fn acted(&mut self, _deed: Deed) {}
    fn blow(&mut self, _record: BlowRecord) {}
    fn healed(&mut self, _tick: u32, _health: f64) {}
    fn staggered(&mut self, _tick: u32, _foe: usize) {}
    /// A foe's health or posture has just changed.
    fn foe_changed(&mut self, _tick: u32, _index: usize, _foe: &Foe, _posture: f64) {}
    /// Ends the run early.
    fn has_seen_enough(&self) -> bool {
        false
    }
}

impl Observer for () {}

impl Observer for Vec<HitRecord> {
    fn hit(&mut self, record: &HitRecord) {
        self.push(*record);
    }
}
