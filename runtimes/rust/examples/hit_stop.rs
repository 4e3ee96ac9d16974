//! Hit-stop freezes the guard's clock: a frozen frame is no tick, so the guard is not stepped.

use guardsmith_runtime::{Guard, Outcome, Values};

const TICK: f64 = 1.0 / 60.0;
const HIT_STOP_FRAMES: u32 = 6;

/// Presses on tick 0, and returns the outcomes of hits on these ticks of the fight.
fn fight(hit_ticks: &[u32], guard_freezes: bool) -> Vec<Outcome> {
    let mut guard = Guard::new(Values::default());
    let (mut tick, mut frozen_frames, mut outcomes) = (0, 0, Vec::new());
    while tick < 60 {
        if frozen_frames > 0 {
            frozen_frames -= 1;
            if !guard_freezes {
                // The fault: the attacker's swing stands still while the window runs out.
                guard.step(true, TICK);
            }
            continue;
        }
        if hit_ticks.contains(&tick) {
            outcomes.push(guard.hit(20.0, true).outcome);
            frozen_frames = HIT_STOP_FRAMES;
        }
        // The tick of the hit is finished first, so that a break is reported before the freeze.
        guard.step(true, TICK);
        tick += 1;
    }
    outcomes
}

fn main() {
    println!("hits on ticks 2 and 8, both inside the window of 9");
    println!("guard frozen with the fight: {:?}", fight(&[2, 8], true));
    println!("guard left running:          {:?}", fight(&[2, 8], false));
}

#[cfg(test)]
mod tests {
    use super::*;
    use Outcome::{Blocked, Parried};

    #[test]
    fn a_frozen_guard_keeps_exactly_its_9_ticks() {
        assert_eq!(fight(&[2, 9, 10], true), [Parried, Parried, Blocked]);
    }

    #[test]
    fn a_running_guard_loses_6_of_them() {
        assert_eq!(fight(&[2, 3], false), [Parried, Parried]);
        assert_eq!(fight(&[2, 4], false), [Parried, Blocked]);
    }
}
