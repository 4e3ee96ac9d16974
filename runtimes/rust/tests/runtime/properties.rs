use std::ops::Range;

use guardsmith_runtime::State::{self, Broken, Lowering, Open, Parry};
use guardsmith_runtime::{Blow, Guard, Key, Outcome, TOLERANCE, Values, ticks_in};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const EDGES: [(State, State); 7] = [
    (Open, Parry),
    (Parry, State::Guard),
    (Parry, Lowering),
    (State::Guard, Lowering),
    (State::Guard, Broken),
    (Lowering, Open),
    (Broken, Open),
];

#[derive(Clone, Debug)]
enum Call {
    Hit(Blow, bool),
    Steps(bool, f64, u32),
    Spend(f64),
    SetValues(Values),
}

fn plain_values() -> impl Strategy<Value = Values> {
    let length = length_or_off;
    ((length(), 0.0..=1.0, 1.0..200.0, 0.0..100.0, length(), length()), any::<bool>()).prop_map(|(six, switch)| {
        let pairs = Key::ALL.iter().copied().zip(<[f64; 6]>::from(six));
        let mut values = pairs.fold(Values::default(), |values, (key, value)| values.with(key, value));
        values.refill_while_recovering = switch;
        values
    })
}

fn length_or_off() -> impl Strategy<Value = f64> {
    prop_oneof![1 => Just(0.0), 4 => (0..5000).prop_map(|steps| f64::from(steps) / 10_000.0)]
}

/// Each extra rule is often on and often off.
fn values() -> impl Strategy<Value = Values> {
    let or_off = |range: Range<f64>| prop_oneof![Just(0.0), range];
    let extras = (or_off(-30.0..30.0), or_off(0.0..30.0), or_off(-200.0..100.0), length_or_off(), or_off(0.0..1.0));
    let parry_rules = [(); 5].map(|()| prop::option::of(length_or_off()));
    (plain_values(), extras, parry_rules).prop_map(|(values, five, parry_rules)| {
        let pairs = Key::ALL[6..].iter().zip(<[f64; 5]>::from(five).map(Some).into_iter().chain(parry_rules));
        pairs.fold(values, |values, (&key, value)| value.map_or(values, |value| values.with(key, value)))
    })
}

/// Mostly up to `largest`, sometimes nonsense.
fn amount(largest: f64) -> impl Strategy<Value = f64> {
    let nonsense = prop::sample::select(&[0.0, -1.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX][..]);
    prop_oneof![8 => 0.0..largest, 1 => nonsense]
}

fn blow() -> impl Strategy<Value = Blow> {
    let own = || prop::option::weighted(0.3, amount(1.0));
    let rules = (prop::bool::weighted(0.7), prop::bool::weighted(0.2), own(), own());
    (amount(120.0), prop::option::of(amount(120.0)), rules).prop_map(|(damage, cost, (parryable, only, chip, stun))| {
        let blow = Blow::new(damage).with_guard_damage(cost.unwrap_or(damage)).with_parryable(parryable);
        blow.with_parry_only(only).with_chip(chip).with_block_stun(stun)
    })
}

fn calls() -> impl Strategy<Value = Vec<Call>> {
    let call = prop_oneof![
        4 => (blow(), prop::bool::weighted(0.8)).prop_map(|(blow, front)| Call::Hit(blow, front)),
        6 => (prop::bool::weighted(0.7), amount(0.05), 1..20u32).prop_map(|(held, time, n)| Call::Steps(held, time, n)),
        1 => amount(50.0).prop_map(Call::Spend),
        1 => values().prop_map(Call::SetValues),
    ];
    prop::collection::vec(call, 0..60)
}

/// Makes the call, and returns the edges that it reported.
fn make(guard: &mut Guard, call: &Call) -> Vec<(State, State)> {
    match *call {
        Call::Hit(blow, guardable) => _ = guard.take(blow, guardable),
        Call::Spend(amount) => _ = guard.spend(amount),
        Call::SetValues(values) => guard.set_values(values),
        Call::Steps(held, time, ticks) => {
            return (0..ticks).flat_map(|_| guard.step(held, time)).map(|edge| (edge.from, edge.to)).collect();
        }
    }
    Vec::new()
}

/// A guard in any state that a game can bring it to.
fn guard() -> impl Strategy<Value = Guard> {
    (values(), calls()).prop_map(|(values, calls)| {
        let mut guard = Guard::new(values);
        for call in &calls {
            make(&mut guard, call);
        }
        guard
    })
}

fn plain_guard() -> impl Strategy<Value = Guard> {
    (guard(), plain_values()).prop_map(|(mut guard, values)| {
        guard.set_values(values);
        guard
    })
}

/// How many ticks begin in each timed state, when all three have this length.
fn ticks_spent(length: f64, frame_time: f64) -> [u32; 3] {
    let count = |guard: &mut Guard, held, state| {
        let mut ticks = 0;
        guard.step(held, frame_time);
        while guard.state() == state {
            guard.step(held, frame_time);
            ticks += 1;
        }
        ticks
    };
    let keys = [Key::ParryWindow, Key::LowerTime, Key::BreakTime];
    let mut guard = Guard::new(keys.iter().fold(Values::default(), |values, &key| values.with(key, length)));
    let parry = count(&mut guard, true, Parry);
    let lowering = count(&mut { guard }, false, Lowering);
    guard.hit(1000.0, true);
    [parry, lowering, count(&mut guard, true, Broken)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_meter_stays_within_bounds(values in values(), calls in calls()) {
        let mut guard = Guard::new(values);
        for call in &calls {
            make(&mut guard, call);
            prop_assert!((0.0..=guard.values().guard_meter).contains(&guard.meter()));
        }
    }

    #[test]
    fn every_change_of_state_is_reported_as_one_of_the_seven_edges(values in values(), calls in calls()) {
        let mut guard = Guard::new(values);
        let mut reported = Open;
        for call in &calls {
            for (from, to) in make(&mut guard, call) {
                prop_assert!(from == reported && EDGES.contains(&(from, to)), "{from:?} to {to:?} in {reported:?}");
                reported = to;
            }
            if matches!(call, Call::Steps(..)) {
                prop_assert_eq!(guard.state(), reported);
            }
        }
    }

    #[test]
    fn only_a_hit_that_meets_a_plain_guard_changes_it(before in plain_guard(), damage in amount(120.0), guardable: bool) {
        let mut guard = before;
        let hit = guard.hit(damage, guardable);
        prop_assert!(hit.through == 0.0 || (hit.through > 0.0 && hit.through <= damage));
        let is_first_parry = hit.outcome == Outcome::Parried && !before.parried_since_rise();
        prop_assert_eq!(guard != before, is_first_parry || matches!(hit.outcome, Outcome::Blocked | Outcome::Broke));
    }

    #[test]
    fn whole_ticks_last_that_long_with_32_bit_frame_times(rate in 1..=1000u32, share in 0.0..=1.0) {
        let ticks = (share * 60.0 * f64::from(rate)) as u32;
        let stored = f64::from(ticks * 10_000 / rate) / 10_000.0;
        for length in [stored, f64::from(ticks) / f64::from(rate)] {
            prop_assert_eq!(ticks_in(length, rate), ticks);
            prop_assert_eq!(ticks_spent(length, f64::from(1.0 / rate as f32)), [ticks; 3]);
        }
    }

    #[test]
    fn any_milliseconds_round_up_with_either_float(
        rate in prop::sample::select(&[30u32, 50, 60, 64, 120, 144][..]),
        milliseconds in 0..=3000u32,
    ) {
        let (length, ticks) = (f64::from(milliseconds) / 1000.0, (milliseconds * rate).div_ceil(1000));
        prop_assert_eq!(ticks_in(length, rate), ticks);
        prop_assert_eq!(ticks_spent(length, 1.0 / f64::from(rate)), [ticks; 3]);
        prop_assert_eq!(ticks_spent(length, f64::from(1.0 / rate as f32)), [ticks; 3]);
    }

    #[test]
    fn a_length_on_the_edge_of_the_tolerance_is_counted_as_it_is_stepped(rate in 1..=1000u32, ticks in 0..=60u32) {
        let length = f64::from(ticks) / f64::from(rate) + TOLERANCE;
        prop_assert_eq!(ticks_in(length, rate), ticks);
        prop_assert_eq!(ticks_spent(length, 1.0 / f64::from(rate)), [ticks; 3]);
    }

    #[test]
    fn skipping_equals_stepping(
        start in guard(),
        rate in 1..=1000u32,
        stretches in prop::collection::vec((any::<bool>(), prop_oneof![0..10u32, 0..300u32], prop::option::of(blow())), 1..24),
    ) {
        let (mut skipped, mut stepped, frame_time) = (start, start, 1.0 / f64::from(rate));
        for (held, most, blow) in stretches {
            if let Some(blow) = blow {
                prop_assert_eq!(skipped.take(blow, true), stepped.take(blow, true));
            }
            let (mut ticks, mut edges) = (0, Vec::new());
            while ticks < most && edges.is_empty() {
                edges.extend(stepped.step(held, frame_time));
                ticks += 1;
            }
            let (skipped_ticks, skipped_edges) = skipped.skip(held, frame_time, most);
            prop_assert_eq!((skipped_ticks, skipped_edges.collect::<Vec<_>>()), (ticks, edges));
            prop_assert_eq!((skipped.state(), skipped.release_owed()), (stepped.state(), stepped.release_owed()));
            prop_assert!((skipped.meter() - stepped.meter()).abs() < 1e-9);
            prop_assert!((skipped.regen_wait() - stepped.regen_wait()).abs() < 1e-9);
            prop_assert!((skipped.stun_left() - stepped.stun_left()).abs() < 1e-9);
            prop_assert_eq!((skipped.window(), skipped.is_rising()), (stepped.window(), stepped.is_rising()));
        }
    }

    #[test]
    fn a_regen_delay_lasts_its_whole_ticks_with_either_float(rate in 1..=1000u32, milliseconds in 1..=3000u32) {
        let delay = f64::from(milliseconds) / 1000.0;
        for frame_time in [1.0 / f64::from(rate), f64::from(1.0 / rate as f32)] {
            let mut guard = Guard::new(Values::default().with(Key::RegenDelay, delay));
            guard.spend(60.0);
            let dry = (0..).take_while(|_| guard.step(false, frame_time).count() == 0 && guard.meter() == 0.0).count();
            prop_assert_eq!(dry as u32, 1 + ticks_in(delay, rate));
        }
    }

    #[test]
    fn new_values_clamp_the_meter_and_touch_nothing_else(before in plain_guard(), values in values()) {
        let mut guard = before;
        guard.set_values(values);
        let clamped = before.meter().min(values.guard_meter);
        prop_assert_eq!((guard.values(), guard.meter()), (&values, clamped));
        guard.set_values(*before.values());
        prop_assert_eq!(guard, before.with_meter(clamped));
    }

    #[test]
    fn spending_takes_all_of_the_amount_or_nothing(before in plain_guard(), amount in amount(120.0)) {
        let mut guard = before;
        let affordable = (0.0..=before.meter() + TOLERANCE).contains(&amount);
        prop_assert_eq!(guard.spend(amount), affordable);
        prop_assert_eq!(guard, if affordable { before.with_meter(before.meter() - amount) } else { before });
    }

    #[test]
    fn a_saved_guard_comes_back_bit_for_bit(guard in guard()) {
        let bytes = postcard::to_allocvec(&(guard, 77_u8)).unwrap();
        prop_assert_eq!(postcard::from_bytes::<(Guard, u8)>(&bytes).unwrap(), (guard, 77));
        let saved = serde_json::to_string(&guard).unwrap();
        // JSON has no infinity, which the timer reaches after frames of `f64::MAX` seconds.
        prop_assume!(!saved.contains("null"));
        prop_assert_eq!(serde_json::from_str::<Guard>(&saved).unwrap(), guard);
    }
}
