//! One check for each extra rule about when the guard rises, parries and comes down.

use super::bench::{Bench, Blow, Observation, entries};
use crate::model::{Fight, Param};
use crate::sim::{HitOutcome, State, Trace};

/// Plays each fight and compares what `read` finds in it with the number beside it.
fn expect_ticks<const N: usize>(
    bench: &Bench,
    cases: [(Fight, u32); N],
    read: impl Fn(&Trace) -> Option<u32>,
    words: impl Fn([String; N]) -> String,
) -> Observation {
    let expected = cases.each_ref().map(|case| Some(case.1));
    let actual = cases.each_ref().map(|case| read(&bench.run(&case.0)));
    let frames = |ticks: Option<u32>| ticks.map_or("no end".into(), |ticks| format!("{ticks} f"));
    let fights = cases.map(|case| case.0).into();
    bench.observed(expected == actual, fights, || [expected, actual].map(|ticks| words(ticks.map(frames))))
}

/// The ticks of parry window that the last rise had.
fn last_window(bench: &Bench, trace: &Trace) -> Option<u32> {
    let risen = entries(trace, State::Parry).last()? + bench.risen - bench.press;
    entries(trace, State::Guard).last()?.checked_sub(risen)
}

pub fn rising_takes_time(bench: &Bench) -> Observation {
    let blows = [bench.risen, bench.risen + 1].map(|tick| bench.blockable_hit(tick).0);
    let fight = bench.fight(&[(bench.press, bench.guarding)], &blows);
    let trace = bench.run(&fight);
    let seen = bench.compare(fight, &trace.hits[0], (HitOutcome::Unguarded, bench.hit, bench.level(bench.risen)));
    let is_whole = last_window(bench, &trace) == Some(bench.window);
    seen.and(trace.hits[1].outcome != HitOutcome::Unguarded, "guarded a tick later", "unguarded a tick later too")
        .and(is_whole, "with the whole window", "with another window")
        .empty_if(bench.risen == bench.press, Param::RaiseTime, "lasts 0 ticks", ["a time to rise", "none"])
}

pub fn parry_changes_the_wait(bench: &Bench) -> Observation {
    let release = bench.risen + 1;
    let case = |blows: &[Blow], wait: Param| {
        let wait = bench.ticks(wait);
        (bench.fight(&[(bench.press, release), (release + 1, release + 1 + wait + bench.gap)], blows), wait)
    };
    let cases = [case(&[Blow::new(release, bench.hit)], Param::LowerAfterParry), case(&[], Param::LowerTime)];
    let wait = |trace: &Trace| entries(trace, State::Parry).nth(1)?.checked_sub(release + 1);
    expect_ticks(bench, cases, wait, |[parry, miss]| format!("a wait of {parry} after a parry, {miss} after a miss"))
        .impossible_if(bench.window == 0, Param::ParryWindow, "lasts 0 ticks")
}

/// The fewest ticks from one rise to the next, when nothing is parried.
fn fastest_tapping(bench: &Bench) -> u32 {
    bench.ticks(Param::LowerTime) + 2
}

/// `taps` taps that are `period` ticks apart and then a press that is held, with the window that this one should have.
fn tapping(bench: &Bench, taps: u32, period: u32) -> (Fight, u32) {
    let rise = |number| bench.press + number * period;
    let hold = |number| (rise(number), rise(number) + if number < taps { 1 } else { bench.guarding - bench.press });
    let quick_rises = if period <= bench.ticks(Param::MashReset) { taps } else { 0 };
    let window = bench.window.saturating_sub(quick_rises * bench.ticks(Param::MashPenalty));
    (bench.fight(&Vec::from_iter((0..=taps).map(hold)), &[]), window)
}

pub fn mashing_shrinks_the_window(bench: &Bench) -> Observation {
    let cases = [1, 2].map(|taps| tapping(bench, taps, fastest_tapping(bench)));
    let words = |[one, two]: [String; 2]| format!("a window of {one} after one tap, {two} after two");
    let is_empty = bench.ticks(Param::MashPenalty) == 0;
    let seen = expect_ticks(bench, cases, |trace| last_window(bench, trace), words);
    seen.empty_if(is_empty, Param::MashPenalty, "lasts 0 ticks", ["a window that shrinks", "the whole window"])
}

pub fn window_is_restored(bench: &Bench) -> Observation {
    let (reset, parry) = (bench.ticks(Param::MashReset), bench.risen + 1);
    let [soon, late] = [reset, reset + 1].map(|period| period.max(fastest_tapping(bench)));
    let rise = parry + 1 + bench.ticks(Param::LowerAfterParry);
    let holds = [(bench.press, parry), (rise, rise + bench.guarding - bench.press)];
    let after_parry = (bench.fight(&holds, &[Blow::new(parry, bench.hit)]), bench.window);
    let cases = [tapping(bench, 1, soon), tapping(bench, 1, late), after_parry];
    let words = |[quick, paused, parried]: [String; 3]| {
        format!("a window of {quick} after {soon} f, {paused} after {late} f, {parried} after a parry")
    };
    expect_ticks(bench, cases, |trace| last_window(bench, trace), words).impossible_if(
        bench.window == 0,
        Param::ParryWindow,
        "lasts 0 ticks",
    )
}

/// Blocks of hits with these stuns of their own, all on the tick of letting go, which should pin the guard for `ticks`.
fn pinned(bench: &Bench, stuns: &[Option<u32>], ticks: u32) -> (Fight, u32) {
    let (first, _) = bench.blockable_hit(bench.guarding);
    let blow = |(index, &stun_ticks)| Blow {
        stun_ticks,
        guard_damage: if index == 0 { first.guard_damage } else { Some(0.0) },
        ..first
    };
    let blows = Vec::from_iter(stuns.iter().enumerate().map(blow));
    (bench.until(bench.guarding + ticks, bench.fight(&[(bench.press, bench.guarding)], &blows)), ticks)
}

fn ticks_pinned(bench: &Bench, trace: &Trace) -> Option<u32> {
    entries(trace, State::Lowering).next()?.checked_sub(bench.guarding)
}

pub fn block_pins_the_guard(bench: &Bench) -> Observation {
    let stun = bench.ticks(Param::BlockStun);
    let words = |[ticks]: [String; 1]| format!("a guard held up for {ticks} after a block");
    let seen = expect_ticks(bench, [pinned(bench, &[None], stun)], |trace| ticks_pinned(bench, trace), words);
    seen.empty_if(stun == 0, Param::BlockStun, "lasts 0 ticks", ["a stun after a block", "no stun"])
}

pub fn move_has_its_own_stun(bench: &Bench) -> Observation {
    let long = bench.ticks(Param::BlockStun) + bench.gap;
    let cases = [pinned(bench, &[Some(long), Some(0)], long), pinned(bench, &[Some(0)], 0)];
    let words = |[long, none]: [String; 2]| format!("a guard held up for {long} by a long stun, {none} by none");
    expect_ticks(bench, cases, |trace| ticks_pinned(bench, trace), words)
}
