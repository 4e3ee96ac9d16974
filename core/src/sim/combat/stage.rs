//! Where a fight takes place. A stage says only who can reach whom, and from what angle.

use super::{Foe, Hero, HitOutcome};
use crate::sim::{Schedule, Strike};

/// Angles are in degrees to the right of straight ahead, from −180 to 180. The defaults have everyone within reach.
pub trait Stage {
    /// Whether anything moves, so that every tick must be run.
    const MOVES: bool;

    /// The direction from the hero to a foe.
    #[inline]
    fn bearing(&self, fight: &Schedule, foe: usize) -> f64 {
        fight.entries[foe].angle
    }

    /// How far the hero must still walk for a blow of this reach to touch the foe.
    #[inline]
    fn gap(&self, _foe: usize, _reach: f64) -> f64 {
        0.0
    }

    /// Whether a foe is near enough to begin a move.
    #[inline]
    fn may_attack(&self, _fight: &Schedule, _foe: usize) -> bool {
        true
    }

    /// Whether the move that a foe is making covers the hero.
    #[inline]
    fn reaches_hero(&self, _foe: usize) -> bool {
        true
    }

    /// Whether the hero is inside the arc of a foe's shield.
    #[inline]
    fn faces_hero(&self, _fight: &Schedule, _foe: usize) -> bool {
        true
    }

    /// Called on every tick of a stage that moves, ahead of its hits.
    fn aim(&mut self, _fight: &Schedule, _foes: &[Foe], _tick: u32) {}

    /// With how far the hit throws the hero.
    fn hero_was_hit(&mut self, _strike: &Strike, _outcome: HitOutcome, _throw: f64) {}

    /// With how far the blow throws it.
    fn foe_was_hit(&mut self, _foe: usize, _knockback: f64) {}

    /// Ends every tick of a stage that moves.
    fn step(&mut self, _fight: &Schedule, _hero: &Hero, _foes: &[Foe], _tick: u32) {}
}

/// Every foe stays within reach, at its angle, so a run can jump from one event to the next.
#[derive(Clone, Copy, Debug)]
pub struct Standing;

impl Stage for Standing {
    const MOVES: bool = false;
}

/// How far `bearing` lies to the right of `facing`, from −180 to 180.
#[inline]
pub fn turn_between(facing: f64, bearing: f64) -> f64 {
    match bearing - facing {
        turn if turn > 180.0 => turn - 360.0,
        turn if turn <= -180.0 => turn + 360.0,
        turn => turn,
    }
}
