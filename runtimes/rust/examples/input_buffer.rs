//! Why guard presses must never pass through an input buffer.
//!
//! A buffer keeps a press until it can act. The parry window then opens at a moment that the player did not choose,
//! and more presses parry than the designer allowed.

use guardsmith_runtime::{Guard, Outcome, State, Values};

const TICK: f64 = 1.0 / 60.0;
const BUFFER_TICKS: u32 = 12;
const TAP_TICKS: u32 = 6;
/// The defender lets go on tick 0, so the guard can rise again on tick 19.
const HIT_TICK: u32 = 22;

/// Whether a short tap that starts on tick `press` parries the hit.
fn tap_parries(press: u32, buffered: bool) -> bool {
    let mut guard = Guard::new(Values::default());
    guard.step(true, TICK);
    let (mut tap_start, mut waiting) = (press, buffered);
    for tick in 0..HIT_TICK {
        // The fault: a recent press is played as soon as it can act.
        if waiting && guard.state() == State::Open && (press..=press + BUFFER_TICKS).contains(&tick) {
            (tap_start, waiting) = (tick, false);
        }
        guard.step((tap_start..tap_start + TAP_TICKS).contains(&tick), TICK);
    }
    guard.hit(20.0, true).outcome == Outcome::Parried
}

fn presses_that_parry(buffered: bool) -> Vec<u32> {
    (1..=HIT_TICK).filter(|&press| tap_parries(press, buffered)).collect()
}

fn main() {
    println!("taps that parry a hit on tick {HIT_TICK}, by the tick of the press");
    println!("button's level:   {:?}", presses_that_parry(false));
    println!("through a buffer: {:?}", presses_that_parry(true));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_turns_6_good_presses_into_15() {
        assert_eq!(presses_that_parry(false), Vec::from_iter(16..=21));
        assert_eq!(presses_that_parry(true), Vec::from_iter(7..=21));
    }
}
