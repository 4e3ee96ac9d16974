//! How each player works the button.

use std::ops::Range;

use super::aim::{aim, draws};
use super::bout::{Bout, Observer};
use super::rhythm::Rhythm;
use super::{Schedule, Setup, Totals, perfect};
use crate::model::Player;

/// Plays run number `run` of a fight.
pub fn run(schedule: &Schedule, setup: &Setup, player: Player, run: u32) -> Totals {
    play(schedule, setup, player, run, ()).totals()
}

pub(super) fn play<'a, O: Observer>(
    schedule: &'a Schedule,
    setup: &Setup,
    player: Player,
    run: u32,
    observer: O,
) -> Bout<'a, O> {
    let mut bout = Bout::new(schedule, setup, observer);
    let rhythm = Rhythm::new(schedule, setup);
    match player {
        Player::Idle => {}
        Player::Script => replay(&mut bout, &schedule.holds),
        Player::Perfect => replay(&mut bout, &perfect::holds(schedule, setup)),
        Player::Turtle => turtle(&mut bout),
        Player::Tapper => rhythm.tap(&mut bout, rhythm.phase(setup, run)),
        Player::Blocker
        | Player::BreakDodger
        | Player::Novice
        | Player::Average
        | Player::Expert
        | Player::Me
        | Player::Testers => {
            aim(&mut bout, setup, player, rhythm, draws(schedule, setup, player, run));
        }
    }
    bout.button(false, u32::MAX);
    bout
}

fn replay(bout: &mut Bout<impl Observer>, holds: &[Range<u32>]) {
    for hold in holds {
        bout.button(false, hold.start);
        bout.button(true, hold.end);
    }
}

fn turtle(bout: &mut Bout<impl Observer>) {
    while !bout.is_over() {
        if bout.guard().release_owed() {
            bout.button(false, bout.tick + 1);
        } else {
            bout.button(true, bout.next_strike_tick().saturating_add(1));
        }
    }
}
