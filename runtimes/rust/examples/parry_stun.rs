//! A parry stuns the attacker. A raised guard locks facing and cuts movement to a third.

use guardsmith_runtime::{Guard, Outcome, Values, inside_arc, ticks_in};

const RATE: u32 = 60;
const STUN_SECONDS: f64 = 0.5;
const FRONT_ARC: f64 = 180.0;
const WALK_SPEED: f64 = 6.0;

/// Directions are in degrees.
struct Duel {
    tick: u32,
    guard: Guard,
    facing: f64,
    attacker_direction: f64,
    last_stunned_tick: Option<u32>,
}

impl Duel {
    fn new() -> Self {
        let guard = Guard::new(Values::default());
        Self { tick: 0, guard, facing: 0.0, attacker_direction: 0.0, last_stunned_tick: None }
    }

    /// Nothing lands while the attacker is stunned.
    fn attack(&mut self, damage: f64) -> Option<Outcome> {
        if self.last_stunned_tick.is_some_and(|last| self.tick <= last) {
            return None;
        }
        let outcome = self.guard.hit(damage, inside_arc(self.attacker_direction - self.facing, FRONT_ARC)).outcome;
        if outcome == Outcome::Parried {
            self.last_stunned_tick = Some(self.tick + ticks_in(STUN_SECONDS, RATE));
        }
        Some(outcome)
    }

    /// Ends the tick with the stick pushed towards `stick`, and returns the defender's speed.
    fn step(&mut self, held: bool, stick: f64) -> f64 {
        self.guard.step(held, 1.0 / f64::from(RATE));
        self.tick += 1;
        if self.guard.state().is_raised() {
            return WALK_SPEED / 3.0;
        }
        self.facing = stick;
        WALK_SPEED
    }
}

/// What becomes of attacks on these ticks, when the defender presses on tick 0 and backs away.
fn combo<const N: usize>(ticks: [u32; N]) -> [&'static str; N] {
    let mut duel = Duel::new();
    ticks.map(|tick| {
        while duel.tick < tick {
            duel.step(true, 180.0);
        }
        duel.attack(20.0).map_or("cancelled", Outcome::name)
    })
}

fn main() {
    println!("attacks on ticks 5, 20 and 40: {:?}", combo([5, 20, 40]));
    for held in [false, true] {
        let mut duel = Duel::new();
        let speed = duel.step(held, 180.0);
        println!("backing away with the guard {}: speed {speed}, facing {}", duel.guard.state().name(), duel.facing);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parry_cancels_the_next_30_ticks_and_a_block_none() {
        assert_eq!(combo([5, 6, 35, 36]), ["parried", "cancelled", "cancelled", "blocked"]);
        assert_eq!(combo([10, 11]), ["blocked", "blocked"]);
    }

    #[test]
    fn a_raised_guard_is_slow_and_cannot_turn_to_a_flank() {
        let mut duel = Duel::new();
        duel.attacker_direction = 120.0;
        assert_eq!((duel.step(true, 120.0), duel.facing), (2.0, 0.0));
        assert_eq!(duel.attack(20.0), Some(Outcome::Unguarded));
        assert_eq!((duel.step(false, 120.0), duel.facing), (6.0, 120.0));
    }
}
