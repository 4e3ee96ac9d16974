//! A dodge roll lets go of a raised guard, but is refused during a break.

use guardsmith_runtime::{Guard, State, Values};

const TICK: f64 = 1.0 / 60.0;
const ROLL_TICKS: u32 = 12;

struct Fighter {
    guard: Guard,
    roll_ticks_left: u32,
}

impl Fighter {
    fn guarding() -> Self {
        let mut fighter = Self { guard: Guard::new(Values::default()), roll_ticks_left: 0 };
        fighter.hold_for(20);
        fighter
    }

    /// A break is the price of an empty meter. Rolling out of it would cancel that price.
    fn try_roll(&mut self) -> bool {
        let allowed = self.roll_ticks_left == 0 && self.guard.state() != State::Broken && self.guard.stun_left() == 0.0;
        if allowed {
            self.roll_ticks_left = ROLL_TICKS;
        }
        allowed
    }

    /// The roll acts on the guard only through the button, so the wait after letting go applies as ever.
    fn step(&mut self, held: bool) {
        self.guard.step(held && self.roll_ticks_left == 0, TICK);
        self.roll_ticks_left = self.roll_ticks_left.saturating_sub(1);
    }

    fn hold_for(&mut self, ticks: u32) -> State {
        for _ in 0..ticks {
            self.step(true);
        }
        self.guard.state()
    }
}

fn main() {
    let mut fighter = Fighter::guarding();
    println!("roll while guarding: {}", fighter.try_roll());
    println!("a tick later, button still down: {}", fighter.hold_for(1).name());

    let mut fighter = Fighter::guarding();
    fighter.guard.hit(100.0, true);
    println!("roll while {}: {}", fighter.guard.state().name(), fighter.try_roll());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_is_no_shortcut_to_a_new_parry_window() {
        let mut fighter = Fighter::guarding();
        assert!(fighter.try_roll());
        assert_eq!(
            [1, 17, 1, 1].map(|ticks| fighter.hold_for(ticks).name()),
            ["lowering", "lowering", "open", "parry"]
        );
    }

    #[test]
    fn a_roll_is_refused_until_the_break_ends() {
        let mut fighter = Fighter::guarding();
        fighter.guard.hit(100.0, true);
        for _ in 0..=72 {
            assert!(!fighter.try_roll());
            fighter.step(false);
        }
        assert!(fighter.try_roll());
    }
}
