//! How each player works the button.

use std::ops::Range;

use super::aim::{Draw, aim, draws};
use super::bout::{Bout, Observer};
use super::rhythm::Rhythm;
use super::{HitRecord, Schedule, Setup, Totals, perfect};
use crate::model::Player;

/// Plays run number `run` of a fight.
pub fn run(schedule: &Schedule, setup: &Setup, player: Player, run: u32) -> Totals {
    play(schedule, setup, player, run, ()).totals()
}

/// What each hit of run number `run` did, in landing order.
pub fn hits(schedule: &Schedule, setup: &Setup, player: Player, run: u32) -> Vec<HitRecord> {
    play(schedule, setup, player, run, Vec::with_capacity(schedule.strikes.len())).observer
}

pub(super) fn play<'a, O: Observer>(
    schedule: &'a Schedule,
    setup: &Setup,
    player: Player,
    run: u32,
    observer: O,
) -> Bout<'a, O> {
    let mut bout = Bout::new(schedule, setup, observer);
    let phase = |rhythm: Rhythm| rhythm.phase(Rhythm::start(setup, run));
    drive(&mut bout, setup, player, phase, draws(schedule, setup, player, run));
    bout
}

/// Plays a bout to its end. Chance comes in by `phase` for the tapper, and by `draws` for those who aim.
pub(super) fn drive(
    bout: &mut Bout<impl Observer>,
    setup: &Setup,
    player: Player,
    phase: impl FnOnce(Rhythm) -> u32,
    draws: impl Iterator<Item = Draw>,
) {
    let (schedule, rhythm) = (bout.schedule, Rhythm::new(bout.schedule, setup));
    match player {
        Player::Idle => {}
        Player::Script => replay(bout, &schedule.holds),
        Player::Perfect => replay(bout, &perfect::holds(schedule, setup)),
        Player::Turtle => turtle(bout),
        Player::Tapper => rhythm.tap(bout, phase(rhythm)),
        Player::Blocker
        | Player::BreakDodger
        | Player::Novice
        | Player::Average
        | Player::Expert
        | Player::Me
        | Player::Testers => aim(bout, setup, player, rhythm, draws),
    }
    bout.button(false, u32::MAX);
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
