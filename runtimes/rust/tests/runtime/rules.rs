//! The rules in literal numbers, at the default values and 60 Hz.

use guardsmith_runtime::State::{self, Broken, Lowering, Open, Parry};
use guardsmith_runtime::{Guard, Key, Outcome, Values, inside_arc, ticks_in};

const TICK: f64 = 1.0 / 60.0;

pub fn run(guard: &mut Guard, held: bool, ticks: u32) -> Vec<(State, State)> {
    (0..ticks).flat_map(|_| guard.step(held, TICK)).map(|edge| (edge.from, edge.to)).collect()
}

pub fn raised(values: Values) -> Guard {
    let mut guard = Guard::new(values);
    run(&mut guard, true, 10);
    guard
}

pub fn guarding() -> Guard {
    raised(Values::default())
}

#[track_caller]
fn assert_hit(guard: &mut Guard, damage: f64, guardable: bool, (outcome, through, meter): (Outcome, f64, f64)) {
    let hit = guard.hit(damage, guardable);
    assert_eq!(hit.outcome, outcome);
    assert!((hit.through - through).abs() < 1e-9, "{} got through", hit.through);
    assert!((guard.meter() - meter).abs() < 1e-9, "the meter holds {}", guard.meter());
}

#[test]
fn three_hits_of_20_are_blocked_and_the_fourth_breaks() {
    let mut guard = guarding();
    for meter in [40.0, 20.0, 0.0] {
        assert_hit(&mut guard, 20.0, true, (Outcome::Blocked, 4.0, meter));
    }
    assert_eq!(guard.state(), State::Guard);
    assert_hit(&mut guard, 20.0, true, (Outcome::Broke, 20.0, 0.0));
    assert_hit(&mut guard, 20.0, true, (Outcome::Unguarded, 20.0, 0.0));
    assert_eq!(run(&mut guard, true, 1), [(State::Guard, Broken)]);
}

#[test]
fn a_hit_that_cannot_be_guarded_lands_in_full() {
    assert_hit(&mut guarding(), 20.0, false, (Outcome::Unguarded, 20.0, 60.0));
}

#[test]
fn damage_that_is_no_positive_number_is_ignored() {
    for damage in [0.0, -20.0, f64::NAN, f64::INFINITY] {
        assert_hit(&mut guarding(), damage, true, (Outcome::Ignored, 0.0, 60.0));
        assert_hit(&mut Guard::new(Values::default()), damage, false, (Outcome::Ignored, 0.0, 60.0));
    }
}

#[test]
fn a_press_on_tick_0_and_a_release_on_tick_30() {
    let mut guard = Guard::new(Values::default());
    for tick in 0..=50 {
        let expected = match tick {
            0 | 49 => Open,
            1..=9 | 50 => Parry,
            10..=30 => State::Guard,
            _ => Lowering,
        };
        assert_eq!(guard.state(), expected, "tick {tick}");
        guard.step(tick != 30, TICK);
    }
}

#[test]
fn a_parry_is_free_even_with_an_empty_meter() {
    let mut guard = Guard::new(Values::default().with(Key::MeterRegen, 0.0)).with_meter(0.0);
    guard.step(true, TICK);
    assert_hit(&mut guard, 40.0, true, (Outcome::Parried, 0.0, 0.0));
}

#[test]
fn the_meter_pays_within_the_tolerance_and_no_further() {
    assert_eq!(guarding().hit(60.000_009, true).outcome, Outcome::Blocked);
    assert_eq!(guarding().hit(60.000_011, true).outcome, Outcome::Broke);
}

#[test]
fn a_break_lasts_72_ticks_and_needs_a_new_press() {
    let mut guard = guarding();
    guard.hit(61.0, true);
    assert_eq!(run(&mut guard, true, 72), [(State::Guard, Broken)]);
    assert_eq!(guard.meter(), 0.0);
    assert_eq!(run(&mut guard, true, 1), [(Broken, Open)]);
    assert_eq!(run(&mut guard, true, 100), []);
    assert!(guard.release_owed());
    run(&mut guard, false, 1);
    assert_eq!(run(&mut guard, true, 1), [(Open, Parry)]);
}

#[test]
fn an_open_guard_gains_15_a_second_and_stops_at_full() {
    let mut guard = Guard::new(Values::default()).with_meter(0.0);
    run(&mut guard, false, 60);
    assert!((guard.meter() - 15.0).abs() < 1e-9);
    run(&mut guard, false, 200);
    assert_eq!(guard.meter(), 60.0);
}

#[test]
fn the_switch_refills_while_lowering() {
    for (switch, meter) in [(false, 40.0), (true, 44.5)] {
        let mut values = Values::default();
        values.refill_while_recovering = switch;
        let mut guard = raised(values);
        guard.hit(20.0, true);
        assert_eq!(run(&mut guard, false, 19), [(State::Guard, Lowering), (Lowering, Open)]);
        assert!((guard.meter() - meter).abs() < 1e-9);
    }
}

#[test]
fn a_state_of_no_length_reports_both_edges_on_one_tick() {
    let lengths = [Key::ParryWindow, Key::BreakTime, Key::LowerTime];
    let mut guard = Guard::new(lengths.iter().fold(Values::default(), |values, &key| values.with(key, 0.0)));
    assert_eq!(run(&mut guard, true, 1), [(Open, Parry), (Parry, State::Guard)]);
    assert_eq!(run(&mut { guard }, false, 1), [(State::Guard, Lowering), (Lowering, Open)]);
    guard.hit(61.0, true);
    assert_eq!(run(&mut guard, true, 1), [(State::Guard, Broken), (Broken, Open)]);
}

#[test]
fn a_frame_time_that_is_unusable_counts_as_0() {
    for frame_time in [-1.0, f64::NAN, f64::INFINITY] {
        let mut guard = Guard::new(Values::default()).with_meter(10.0);
        guard.step(true, frame_time);
        guard.step(true, frame_time);
        assert_eq!((guard.state(), guard.meter()), (Parry, 10.0));
    }
}

#[test]
fn new_values_keep_the_running_timer() {
    let mut guard = Guard::new(Values::default());
    run(&mut guard, true, 4);
    guard.set_values(Values::default().with(Key::ParryWindow, 0.1).with(Key::GuardMeter, 25.0));
    assert_eq!(guard.meter(), 25.0);
    assert_eq!(run(&mut guard, true, 2), []);
    assert_eq!(run(&mut guard, true, 1), [(Parry, State::Guard)]);
}

#[test]
fn lengths_round_up_to_whole_ticks() {
    assert_eq!([30, 50, 60, 64, 144].map(|rate| ticks_in(0.15, rate)), [5, 8, 9, 10, 22]);
    assert_eq!([0.0, 0.000_01, 0.1666, 0.150_01, 0.150_02].map(|length| ticks_in(length, 60)), [0, 0, 10, 9, 10]);
}

#[test]
fn the_arc_is_strict_and_wraps() {
    for angle in [0.0, 89.9, -89.9, 271.0, 360.0, -725.0] {
        assert!(inside_arc(angle, 180.0), "{angle}");
    }
    for angle in [90.0, -90.0, 180.0, 270.0, 450.0, f64::NAN, f64::INFINITY] {
        assert!(!inside_arc(angle, 180.0), "{angle}");
    }
    assert!(inside_arc(180.0, 360.0));
    assert!(!inside_arc(0.0, 0.0));
}
