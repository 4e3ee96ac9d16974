use std::collections::HashMap;

use guardsmith::model::{Attack, Fight, FollowUp, Metric, Param, Player, Tuning, Values};
use guardsmith::presets::standard;
use guardsmith::sim::perfect::{Best, best, best_within};
use guardsmith::sim::{Cancelled, Mistake, Progress, Schedule, Setup, run};
use guardsmith::units::ticks;
use guardsmith_runtime::{Guard, Outcome, State};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::arbitrary::{mistake, seeded};
use crate::{assert_near, fight, outcomes, played, schedule, set, with_fight};

const RATE: u32 = 10;

fn searched(tuning: &Tuning, mistake: Option<Mistake>) -> Best {
    best(&schedule(tuning), &Setup::new(tuning, mistake), &Progress::default()).unwrap()
}

/// Replays every sequence of presses.
fn brute_force(tuning: &Tuning, mistake: Option<Mistake>) -> f64 {
    let (mut schedule, setup) = (schedule(tuning), Setup::new(tuning, mistake));
    let ticks = schedule.strikes.last().map_or(0, |strike| strike.tick + 1);
    let damage = |presses: u32| {
        schedule.holds = (0..ticks).filter(|tick| presses >> tick & 1 == 1).map(|tick| tick..tick + 1).collect();
        run(&schedule, &setup, Player::Script, 0)[Metric::DamageThrough]
    };
    (0..1 << ticks).map(damage).fold(f64::INFINITY, f64::min)
}

/// Steps the bare runtime both ways on every tick, and joins only ways whose guards and stuns are the very same.
fn every_state(tuning: &Tuning) -> f64 {
    let schedule = schedule(tuning);
    let guard = Guard::new(tuning.values.for_guard()).with_meter(schedule.start_meter.unwrap_or(f64::MAX));
    let mut ways = vec![(guard, [None; 2], (0, u32::MAX), 0.0)];
    for tick in 0..=schedule.last_tick {
        let mut next = HashMap::new();
        for (&(mut guard, mut parried, (age, since_rise), mut damage), held) in
            ways.iter().flat_map(|way| [(way, false), (way, true)])
        {
            for strike in schedule.strikes.iter().filter(|strike| strike.tick == tick) {
                let last: &mut Option<u32> = &mut parried[strike.attacker as usize];
                if !last.is_some_and(|last| last < tick) {
                    let hit = guard.take(strike.blow(), strike.guardable());
                    damage += hit.through;
                    *last = (hit.outcome == Outcome::Parried).then_some(tick).or(*last);
                }
            }
            parried = parried.map(|last| last.filter(|last| tick - last < schedule.stun_ticks));
            // Past every timer's length, time in a state makes no difference.
            let mut edges = guard.step(held, 1.0 / f64::from(RATE));
            let age = if edges.count() > 0 { 0 } else { (age + 1).min(7) };
            let has_risen = tuning.values.mash_penalty > 0.0 && edges.any(|edge| edge.to == State::Parry);
            let age = (age, if has_risen { 0 } else { since_rise.min(7) + 1 });
            let levels = [guard.meter(), guard.regen_wait(), guard.stun_left(), guard.window()];
            let (levels, flags) =
                (levels.map(|it| (it * 1e6).round() as i64), [guard.release_owed(), guard.parried_since_rise()]);
            let known = next.entry((guard.state(), flags, age, levels, parried));
            let known = known.or_insert((guard, parried, age, damage));
            known.3 = f64::min(known.3, damage);
        }
        ways = next.into_values().collect();
    }
    ways.iter().map(|way| way.3).fold(f64::INFINITY, f64::min)
}

fn length(most_ticks: u32) -> impl Strategy<Value = f64> {
    (0..=most_ticks).prop_map(|count| ticks::to_seconds(count, RATE))
}

/// A length that is off half of the time.
fn rule(most_ticks: u32) -> impl Strategy<Value = f64> {
    prop_oneof![Just(0.0), length(most_ticks)]
}

fn one_of(amounts: &[f64]) -> impl Strategy<Value = f64> + use<> {
    select(amounts.to_vec())
}

prop_compose! {
    fn values()(
        (parry_window, lower_time, break_time, regen_delay) in (length(3), length(6), length(4), length(3)),
        guard_reduction in one_of(&[0.0, 0.3, 0.8, 1.0]), break_reduction in one_of(&[0.0, 0.0, 0.5, 1.0]),
        guard_meter in one_of(&[10.0, 25.0, 40.0]), meter_regen in one_of(&[0.0, 20.0, 50.0]),
        parry_cost in one_of(&[0.0, 0.0, 12.0, -10.0]), raise_cost in one_of(&[0.0, 0.0, 6.0]),
        raised_regen in one_of(&[0.0, 0.0, -30.0, 80.0]), refill_while_recovering: bool,
        (raise_time, mash_penalty, block_stun) in (rule(2), rule(2), rule(4)), mash_reset in length(7),
        lower_after_parry in proptest::option::of(length(4)),
    ) -> Values {
        Values {
            parry_window, guard_reduction, guard_meter, meter_regen, break_time, lower_time, refill_while_recovering,
            parry_cost, raise_cost, raised_regen, regen_delay, break_reduction, raise_time, lower_after_parry,
            mash_penalty, mash_reset, block_stun, ..Values::default()
        }
    }
}

prop_compose! {
    fn attack(last_tick: u32)(
        at in length(last_tick), damage in one_of(&[0.0, 4.0, 10.0, 17.0, 30.0]),
        guard_damage in proptest::option::weighted(0.3, one_of(&[0.0, 8.0, 22.0])), parryable in any::<bool>(),
        unblockable in proptest::bool::weighted(0.08), angle in one_of(&[0.0, 0.0, 0.0, 0.0, 0.0, 180.0]),
        attacker in select(vec!["a", "b"]), parry_only in proptest::bool::weighted(0.15),
        chip in proptest::option::weighted(0.2, one_of(&[0.0, 0.6])), stun in proptest::option::weighted(0.2, length(5)),
    ) -> Attack {
        Attack { angle, attacker: attacker.into(), ..Attack::new(at, damage) }
            .with(|it| (it.guard_damage, it.parryable, it.unblockable) = (guard_damage, parryable, unblockable))
            .with(|it| (it.parry_only, it.chip, it.block_stun) = (parry_only, chip, stun))
    }
}

prop_compose! {
    fn tuning(last_tick: u32, most_attacks: usize)(
        values in values(), attacks in vec(attack(last_tick), 0..=most_attacks), stun in length(4),
        start_meter in proptest::option::of(one_of(&[0.0, 9.0])),
    ) -> Tuning {
        let duration = ticks::to_seconds(last_tick, RATE);
        let fight = Fight { attacks, start_meter, parry_stun: Some(stun), ..Fight::new("Fight", duration) };
        Tuning { tick_rate: RATE, values, ..with_fight(fight) }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_sequence_of_presses_does_better(tuning in tuning(9, 8), mistake in mistake()) {
        let found = searched(&tuning, mistake);
        prop_assert!(found.is_proven);
        assert_near(found.damage(), brute_force(&tuning, mistake));
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn nor_in_longer_fights_does_any_state_that_can_be_reached(tuning in tuning(40, 24)) {
        let found = searched(&tuning, None);
        prop_assert!(found.is_proven);
        assert_near(found.damage(), every_state(&tuning));
    }
}

#[test]
fn two_hits_nine_to_nineteen_ticks_apart_cannot_both_be_parried() {
    let is_dead = |gap: &u32| searched(&with_fight(fight(&[(60, 10.0), (60 + gap, 10.0)], &[])), None).damage() > 0.0;
    assert_eq!(Vec::from_iter((0..30).filter(is_dead)), Vec::from_iter(9..=19));
}

#[test]
fn the_parry_rules_move_that_gap() {
    let dead = |changes: &[(Param, f64)]| {
        let pair = |gap: u32| set(&with_fight(fight(&[(60, 10.0), (60 + gap, 10.0)], &[])), changes);
        Vec::from_iter((0..40).filter(|&gap| searched(&pair(gap), None).damage() > 0.0))
    };
    assert_eq!(dead(&[(Param::RaiseTime, 0.05)]), Vec::from_iter(9..=22));
    assert_eq!(dead(&[(Param::LowerAfterParry, 0.15)]), [9, 10]);
    assert_eq!(dead(&[(Param::LowerAfterParry, 0.1), (Param::MashPenalty, 0.1)]), [0; 0]);
}

#[test]
fn a_stun_answers_a_follow_up_in_the_dead_gap() {
    let mut tuning = with_fight(fight(&[(60, 10.0)], &[]));
    tuning.fights[0].attacks[0].swing.follow_ups = vec![FollowUp { after: 0.2, damage: 10.0, guard_damage: None }];
    assert_near(searched(&tuning, None).damage(), 2.0);
    assert_eq!(outcomes(&played(&set(&tuning, &[(Param::ParryStun, 0.2)]), Player::Perfect)), ["parried", "cancelled"]);
}

fn unparryable(attacks: &[(u32, f64)]) -> Tuning {
    let mut tuning = with_fight(fight(attacks, &[]));
    tuning.fights[0].attacks.iter_mut().for_each(|attack| attack.swing.parryable = false);
    tuning
}

#[test]
fn it_spends_its_meter_where_a_break_stops_more_than_a_block() {
    let tuning = set(&unparryable(&[(300, 40.0)]), &[(Param::BreakReduction, 1.0)]);
    assert_eq!(outcomes(&played(&tuning, Player::Perfect)), ["blocked"], "nothing can empty this meter");
    assert!(searched(&tuning, None).is_proven);
    let costly = set(&tuning, &[(Param::RaiseCost, 15.0)]);
    assert_eq!(outcomes(&played(&costly, Player::Perfect)), ["broke"]);
    assert_eq!(searched(&costly, None).damage(), 0.0);
}

#[test]
fn it_takes_a_small_hit_to_keep_the_meter_for_a_large_one() {
    let tuning = set(&unparryable(&[(60, 20.0), (120, 55.0)]), &[(Param::MeterRegen, 0.0)]);
    assert_eq!(outcomes(&played(&tuning, Player::Perfect)), ["unguarded", "blocked"]);
}

#[test]
fn its_holds_replay_and_no_other_player_does_better() {
    let tuning = standard();
    let setup = Setup::new(&tuning, None);
    for (fight, number) in tuning.fights.iter().flat_map(|fight| (0..3).map(move |number| (fight, number))) {
        let schedule = guardsmith::sim::order(&Schedule::of(&tuning, fight), &setup, number).into_owned();
        let perfect = guardsmith::sim::trace(&schedule, &setup, Player::Perfect, number);
        let script =
            Fight { holds: perfect.holds_in_seconds(), ..guardsmith::sim::script(&tuning, fight, number).into_owned() };
        let kept = Schedule::new(&script, tuning.tick_rate, &tuning.values);
        assert_eq!(run(&kept, &setup, Player::Script, 0), perfect.totals);
        for player in tuning.players.players() {
            let other = run(&schedule, &setup, player, number)[Metric::DamageThrough];
            assert!(perfect.totals[Metric::DamageThrough] <= other + 1e-9, "{player:?} in {}", fight.name);
        }
    }
}

#[test]
fn past_its_limit_it_plays_on_and_claims_nothing() {
    let tuning = unparryable(&[(60, 20.0), (120, 30.0), (400, 20.0)]);
    let found = best_within(&schedule(&tuning), &Setup::new(&tuning, None), 10, &Progress::default()).unwrap();
    assert!(!found.is_proven && found.damage() < 70.0 && found.damage() >= searched(&tuning, None).damage() - 1e-9);
}

#[test]
fn it_can_be_cancelled() {
    let (tuning, progress) = (standard(), Progress::default());
    progress.cancel();
    assert_eq!(best(&schedule(&tuning), &Setup::new(&tuning, None), &progress), Err(Cancelled));
}
