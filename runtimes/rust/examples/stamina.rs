//! Stamina as the meter: other actions spend from it through the runtime, so there is one number and one refill.

use guardsmith_runtime::{Guard, Outcome, Values};

const TICK: f64 = 1.0 / 60.0;
const SWING_COST: f64 = 25.0;
const SPRINT_COST_A_SECOND: f64 = 40.0;

/// All or nothing: a swing that the meter cannot pay for does not happen.
fn try_swing(guard: &mut Guard) -> bool {
    guard.spend(SWING_COST)
}

/// A steady drain takes what is left, and the sprint ends at 0.
fn sprint_for_a_tick(guard: &mut Guard) -> bool {
    guard.spend((SPRINT_COST_A_SECOND * TICK).min(guard.meter()));
    guard.meter() > 0.0
}

fn raise_and_take(guard: &mut Guard, damage: f64) -> Outcome {
    for _ in 0..10 {
        guard.step(true, TICK);
    }
    guard.hit(damage, true).outcome
}

fn main() {
    let mut guard = Guard::new(Values::default());
    for _ in 0..3 {
        let verdict = if try_swing(&mut guard) { "paid" } else { "refused" };
        println!("swing {verdict}: stamina {}", guard.meter());
    }
    println!("a hit of 20 on the raised guard: {}", raise_and_take(&mut { guard }, 20.0).name());

    let mut ticks = 1;
    while sprint_for_a_tick(&mut guard) {
        guard.step(false, TICK);
        ticks += 1;
    }
    println!("or a sprint of {ticks} ticks: stamina {}", guard.meter());
}

#[cfg(test)]
mod tests {
    use super::*;
    use guardsmith_runtime::State;

    #[test]
    fn swings_leave_less_to_block_with() {
        let mut guard = Guard::new(Values::default());
        assert_eq!([(); 3].map(|()| try_swing(&mut guard)), [true, true, false]);
        assert_eq!(guard.meter(), 10.0);
        assert_eq!(raise_and_take(&mut guard, 20.0), Outcome::Broke);
    }

    #[test]
    fn a_sprint_stops_at_0_and_breaks_nothing() {
        let mut guard = Guard::new(Values::default()).with_meter(1.0);
        assert_eq!([(); 3].map(|()| sprint_for_a_tick(&mut guard)), [true, false, false]);
        assert_eq!((guard.meter(), guard.state()), (0.0, State::Open));
    }
}
