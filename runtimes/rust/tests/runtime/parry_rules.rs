//! The parry rules in literal numbers, at 60 Hz.

use std::ops::Range;

use guardsmith_runtime::Key::{self, BlockStun, LowerAfterParry, LowerTime, MashPenalty, MashReset, RaiseTime};
use guardsmith_runtime::Outcome::{self, Blocked, Broke, Parried, Unguarded};
use guardsmith_runtime::State::{self, Lowering, Open, Parry};
use guardsmith_runtime::{Blow, Guard, Values, ticks_in};

use crate::rules::{raised, run};

const PLAIN: Blow = Blow::new(20.0);

fn with(rules: &[(Key, f64)]) -> Values {
    rules.iter().fold(Values::default(), |values, &(key, value)| values.with(key, value))
}

struct Played {
    outcomes: Vec<Outcome>,
    edges: Vec<(u32, State)>,
    windows: Vec<u32>,
}

impl Played {
    fn entered(&self, state: State) -> Vec<u32> {
        self.edges.iter().filter(|edge| edge.1 == state).map(|edge| edge.0).collect()
    }
}

/// Holds are `(from, to)`, in ticks.
fn play(values: Values, holds: &[(u32, u32)], blows: &[(u32, Blow)]) -> Played {
    let mut guard = Guard::new(values);
    let mut played = Played { outcomes: Vec::new(), edges: Vec::new(), windows: Vec::new() };
    for tick in 0..120 {
        let due = blows.iter().filter(|blow| blow.0 == tick);
        played.outcomes.extend(due.map(|blow| guard.take(blow.1, true).outcome));
        for edge in guard.step(holds.iter().any(|&(start, end)| Range { start, end }.contains(&tick)), 1.0 / 60.0) {
            played.edges.push((tick, edge.to));
            played.windows.extend((edge.to == Parry).then(|| ticks_in(guard.window(), 60)));
        }
    }
    played
}

#[test]
fn a_hit_in_the_raise_time_is_unguarded_and_the_whole_window_follows() {
    let played = play(with(&[(RaiseTime, 0.0666)]), &[(10, 60)], &[14, 15, 23, 24].map(|tick| (tick, PLAIN)));
    assert_eq!(played.outcomes, [Unguarded, Parried, Parried, Blocked]);
    assert_eq!(played.entered(State::Guard), [23]);
}

#[test]
fn the_raise_time_and_the_window_are_each_rounded_up() {
    let played = play(with(&[(RaiseTime, 0.02), (Key::ParryWindow, 0.02)]), &[(10, 60)], &[]);
    assert_eq!(played.entered(State::Guard), [14]);
}

#[test]
fn a_parry_shortens_the_wait_of_its_own_rise_alone() {
    let values = with(&[(LowerTime, 0.5), (LowerAfterParry, 0.0333)]);
    let played = play(values, &[(10, 16), (24, 30), (40, 46), (52, 58)], &[14, 28, 56].map(|tick| (tick, PLAIN)));
    assert_eq!(played.outcomes, [Parried, Parried, Unguarded]);
    assert_eq!(played.entered(Open), [18, 32, 76]);
}

#[test]
fn each_quick_rise_loses_whole_ticks_of_window_until_a_pause() {
    let values = with(&[(LowerTime, 0.0333), (MashPenalty, 0.0666)]);
    let played = play(values, &[(10, 14), (20, 24), (30, 35), (40, 44), (80, 92)], &[(32, PLAIN), (89, PLAIN)]);
    assert_eq!(played.windows, [9, 5, 1, 0, 9]);
    assert_eq!(played.entered(State::Guard), [31, 40, 89]);
    assert_eq!(played.outcomes, [Blocked, Parried]);
}

#[test]
fn a_rise_is_quick_up_to_the_reset_time_and_not_after_a_parry() {
    let values = with(&[(LowerTime, 0.0), (MashPenalty, 0.05), (MashReset, 0.25)]);
    assert_eq!(play(values, &[(10, 12), (25, 27), (41, 43)], &[]).windows, [9, 6, 9]);
    assert_eq!(play(values, &[(10, 12), (15, 17), (20, 22)], &[(16, PLAIN)]).windows, [9, 6, 9]);
    assert_eq!(play(values.with(MashReset, 0.0), &[(10, 11), (12, 13)], &[]).windows, [9, 9]);
}

#[test]
fn the_tick_of_a_break_counts_towards_the_reset_time() {
    let values = with(&[(Key::BreakTime, 0.0), (MashPenalty, 0.05), (MashReset, 0.25)]);
    let breaker = [(20, Blow::new(99.0))];
    assert_eq!(play(values, &[(10, 21), (25, 27)], &breaker).windows, [9, 6]);
    assert_eq!(play(values, &[(10, 21), (26, 27)], &breaker).windows, [9, 9]);
}

#[test]
fn a_block_holds_the_button_down_and_a_longer_stun_stays() {
    let values = with(&[(BlockStun, 0.2)]);
    let long = PLAIN.with_block_stun(Some(0.3333));
    assert_eq!(play(values, &[(10, 30)], &[(30, PLAIN)]).entered(Lowering), [42]);
    assert_eq!(play(values, &[(10, 30)], &[(30, PLAIN), (40, long)]).entered(Lowering), [60]);
    assert_eq!(play(values, &[(10, 30)], &[(30, long), (32, PLAIN)]).entered(Lowering), [50]);
    assert_eq!(play(values, &[(10, 30)], &[(30, PLAIN.with_block_stun(Some(0.0)))]).entered(Lowering), [30]);
}

#[test]
fn a_stun_runs_from_the_hit_and_a_break_ends_it() {
    let mut guard = raised(with(&[(BlockStun, 0.2)]));
    guard.take(PLAIN, true);
    assert_eq!(guard.stun_left(), 0.2);
    let mut waited = guard;
    run(&mut waited, false, 12);
    assert_eq!((waited.state(), waited.stun_left()), (State::Guard, 0.0));

    assert_eq!(guard.hit(99.0, true).outcome, Broke);
    run(&mut guard, false, 1);
    assert_eq!((guard.stun_left(), guard.release_owed()), (0.0, false));
}

#[test]
fn only_a_parry_stops_a_parry_only_blow() {
    let blow = PLAIN.with_parry_only(true);
    let played = play(Values::default(), &[(10, 80)], &[(15, blow), (16, blow.with_parryable(false)), (30, blow)]);
    assert_eq!(played.outcomes, [Parried, Unguarded, Unguarded]);
}

#[test]
fn a_chip_from_0_to_1_takes_the_place_of_the_reduction() {
    let guard = raised(with(&[(Key::GuardReduction, 0.75)]));
    let through = |chip| { guard }.take(PLAIN.with_chip(Some(chip)), true).through;
    assert_eq!([0.0, 0.5, 1.0, -1.0, 1.5, f64::NAN].map(through), [0.0, 10.0, 20.0, 5.0, 5.0, 5.0]);
}
