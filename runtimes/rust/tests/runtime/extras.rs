//! The extra rules in literal numbers, at 60 Hz.

use guardsmith_runtime::Key::{BreakReduction, ParryCost, RaiseCost, RaisedRegen, RegenDelay};
use guardsmith_runtime::State::{self, Broken, Open, Parry};
use guardsmith_runtime::{Blow, Guard, Key, Outcome, Values};

use crate::rules::{guarding, raised, run};

fn with(extras: &[(Key, f64)]) -> Values {
    extras.iter().fold(Values::default(), |values, &(extra, value)| values.with(extra, value))
}

fn in_window(values: Values) -> Guard {
    let mut guard = Guard::new(values);
    run(&mut guard, true, 1);
    guard
}

fn rounded(amount: f64) -> f64 {
    (amount * 1e6).round() / 1e6
}

/// The outcome, what got through and the meter.
fn take(guard: &mut Guard, blow: Blow) -> (Outcome, f64, f64) {
    let hit = guard.take(blow, true);
    (hit.outcome, rounded(hit.through), rounded(guard.meter()))
}

fn meter_after(guard: &mut Guard, held: bool, ticks: u32) -> f64 {
    run(guard, held, ticks);
    rounded(guard.meter())
}

#[test]
fn the_meter_pays_the_guard_damage_and_health_the_damage() {
    let mut guard = guarding();
    assert_eq!(take(&mut guard, Blow::new(100.0).with_guard_damage(25.0)), (Outcome::Blocked, 20.0, 35.0));
    assert_eq!(take(&mut guard, Blow::new(5.0).with_guard_damage(36.0)), (Outcome::Broke, 5.0, 0.0));
}

#[test]
fn a_blow_is_ignored_only_without_either_damage() {
    for none in [0.0, -5.0, f64::NAN, f64::INFINITY] {
        assert_eq!(take(&mut guarding(), Blow::new(none).with_guard_damage(10.0)), (Outcome::Blocked, 0.0, 50.0));
        assert_eq!(take(&mut guarding(), Blow::new(10.0).with_guard_damage(none)), (Outcome::Blocked, 2.0, 60.0));
        assert_eq!(take(&mut guarding(), Blow::new(0.0).with_guard_damage(none)), (Outcome::Ignored, 0.0, 60.0));
    }
}

#[test]
fn an_unparryable_blow_is_blocked_and_the_window_stays_open() {
    let mut guard = in_window(Values::default());
    assert_eq!(take(&mut guard, Blow::new(10.0).with_parryable(false)), (Outcome::Blocked, 2.0, 50.0));
    assert_eq!(take(&mut guard, Blow::new(10.0)), (Outcome::Parried, 0.0, 50.0));
}

#[test]
fn a_break_in_the_window_passes_through_guard() {
    let mut guard = in_window(Values::default().with(Key::BreakTime, 0.0));
    assert_eq!(take(&mut guard, Blow::new(61.0).with_parryable(false)), (Outcome::Broke, 61.0, 0.0));
    assert_eq!(run(&mut guard, true, 1), [(Parry, State::Guard), (State::Guard, Broken), (Broken, Open)]);
    assert_eq!(run(&mut guard, true, 5), []);
}

#[test]
fn a_parry_costs_or_gives_back_within_the_meter() {
    for (cost, meters) in [(25.0, [5.0, 0.0]), (-25.0, [55.0, 60.0])] {
        let mut guard = in_window(with(&[(ParryCost, cost)])).with_meter(30.0);
        assert_eq!(
            [(); 2].map(|()| take(&mut guard, Blow::new(9.0))),
            meters.map(|left| (Outcome::Parried, 0.0, left))
        );
    }
}

#[test]
fn a_raise_is_paid_after_that_ticks_refill_and_is_never_refused() {
    for (start, left) in [(60.0, 52.0), (20.0, 12.25), (1.0, 0.0)] {
        let mut guard = Guard::new(with(&[(RaiseCost, 8.0)])).with_meter(start);
        assert_eq!((meter_after(&mut guard, true, 30), guard.state()), (left, State::Guard));
    }
}

#[test]
fn a_raised_guard_refills_or_drains_and_does_not_break() {
    for (regen, second, end) in [(12.0, 42.0, 60.0), (-12.0, 18.0, 0.0)] {
        let mut guard = in_window(with(&[(RaisedRegen, regen)])).with_meter(30.0);
        assert_eq!(meter_after(&mut guard, true, 60), second);
        assert_eq!((meter_after(&mut guard, true, 200), guard.state()), (end, State::Guard));
    }
}

#[test]
fn every_charge_holds_the_refill_back_for_its_own_tick_and_the_delay() {
    let mut values = with(&[(RegenDelay, 0.5), (RaisedRegen, 15.0), (ParryCost, 1.0), (RaiseCost, 1.0)]);
    values.refill_while_recovering = true;
    let rested = |mut guard: Guard| {
        guard.set_values(values);
        guard.with_meter(30.0)
    };
    type Charge = fn(&mut Guard);
    let charges: [(Guard, Charge); 5] = [
        (guarding(), |guard| _ = guard.hit(5.0, true)),
        (guarding(), |guard| _ = guard.hit(99.0, true)),
        (in_window(Values::default()), |guard| _ = guard.hit(5.0, true)),
        (guarding(), |guard| _ = guard.spend(5.0)),
        (Guard::new(values), |_| ()), // Its next step raises it.
    ];
    for (guard, charge) in charges {
        let mut guard = rested(guard);
        charge(&mut guard);
        let level = meter_after(&mut guard, true, 1);
        assert_eq!(guard.regen_wait(), 0.5);
        assert_eq!((meter_after(&mut guard, true, 30), guard.regen_wait()), (level, 0.0));
        assert_eq!(meter_after(&mut guard, true, 1), level + 0.25);
    }
}

#[test]
fn a_drain_on_an_empty_meter_is_still_a_charge() {
    let mut guard = raised(with(&[(RaisedRegen, -1000.0), (RegenDelay, 1.0)]));
    run(&mut guard, true, 100);
    assert_eq!([61, 1].map(|ticks| meter_after(&mut guard, false, ticks)), [0.0, 0.25]);
}

#[test]
fn what_asks_nothing_of_the_meter_starts_no_delay() {
    let mut guard = in_window(with(&[(RegenDelay, 1.0), (ParryCost, -5.0)]));
    guard.hit(20.0, true);
    guard.hit(20.0, false);
    guard.take(Blow::new(20.0).with_guard_damage(0.0).with_parryable(false), true);
    assert_eq!((guard.spend(0.0), guard.spend(61.0), guard.regen_wait()), (true, false, 0.0));
}

#[test]
fn without_a_delay_a_charge_keeps_its_ticks_refill() {
    for delay in [0.0, 0.000_01] {
        let mut guard = Guard::new(with(&[(RegenDelay, delay)]));
        guard.spend(10.0);
        assert_eq!(meter_after(&mut guard, false, 1), 50.25);
    }
}

#[test]
fn new_values_cut_a_running_delay_short() {
    let mut guard = Guard::new(with(&[(RegenDelay, 9.0)]));
    guard.spend(10.0);
    guard.set_values(with(&[(RegenDelay, 2.0)]));
    assert_eq!(guard.regen_wait(), 2.0);
    guard.set_values(Values::default());
    assert_eq!(meter_after(&mut guard, false, 1), 50.25);
}

#[test]
fn the_breaking_hit_alone_is_softened() {
    let mut guard = raised(with(&[(BreakReduction, 0.25)]));
    assert_eq!(take(&mut guard, Blow::new(100.0)), (Outcome::Broke, 75.0, 0.0));
    assert_eq!(take(&mut guard, Blow::new(100.0)), (Outcome::Unguarded, 100.0, 0.0));
}
