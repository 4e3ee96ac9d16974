//! The checks follow the extra rules, and each rule's own check can fail.

use guardsmith::analysis::{RuleCheck, checks_that_catch, rule_checks, rule_checks_of};
use guardsmith::model::{Fight, Param, Player, Swing, Tuning, Values};
use guardsmith::sim::{Mistake, Schedule, Setup, trace};
use proptest::prelude::*;

use crate::arbitrary::{rate, seeded, values_of, with_rules};
use crate::{fight, set, with_fight};

fn checks(tuning: &Tuning) -> Vec<RuleCheck> {
    rule_checks(tuning, &Setup::new(tuning, None))
}

/// With an attack that has guard damage and cannot be parried.
fn with_hit_rules() -> Tuning {
    let mut tuning = with_fight(fight(&[(60, 20.0)], &[]));
    tuning.fights[0].attacks[0].swing = Swing { guard_damage: Some(5.0), parryable: false, ..Swing::new(20.0) };
    tuning
}

fn all_on() -> Tuning {
    Tuning { values: with_rules(Values::default(), [8.0, 5.0, -6.0, 1.0, 0.5]), ..with_hit_rules() }
}

/// The extra rules' checks that fail in a game that bends the values, or each hit.
fn caught(tuning: &Tuning, values: Values, bend: fn(&mut Swing)) -> Vec<u8> {
    let setup = Setup::new(tuning, None);
    let game = |fight: &Fight| {
        let mut fight = fight.clone();
        fight.attacks.iter_mut().for_each(|attack| bend(&mut attack.swing));
        trace(&Schedule::new(&fight, tuning.tick_rate, &values), &Setup { values, ..setup }, Player::Script, 0)
    };
    let failed = rule_checks_of(tuning, &setup, &game).into_iter().filter(|check| !check.held);
    failed.map(|check| check.number).filter(|&number| number > 12).collect()
}

#[test]
fn each_rule_adds_one_check_with_a_fixed_number() {
    let added = |tuning: &Tuning| Vec::from_iter(checks(tuning).iter().skip(12).map(|check| check.number));
    for (number, key) in (13..).zip(Param::RULES) {
        assert_eq!(added(&set(&Tuning::default(), &[(key, 0.5)])), [number]);
    }
    let mut tuning = with_hit_rules();
    assert_eq!(added(&tuning), [18, 19]);
    tuning.fights[0].attacks[0].swing.guard_damage = None;
    assert_eq!(added(&tuning), [19]);
}

#[test]
fn the_extra_checks_in_figures() {
    let figures = [
        "parried, 0 through, meter 47, and an empty meter parries too",
        "meter 55 once raised, and an empty guard still rises",
        "meter 55 to 49 in 60 f held, with the guard still up",
        "a refill from 61 f after a block",
        "broke, 40 through, meter 0",
        "blocked, 4 through, meter 41.2, then a harmless bash breaks",
        "blocked, 4 through, meter 35",
    ];
    let checks = checks(&all_on());
    assert_eq!(Vec::from_iter(checks[12..].iter().map(|check| &*check.actual)), figures);
    assert!(checks.iter().all(|check| check.held && check.expected == check.actual));
}

#[test]
fn a_game_that_leaves_a_rule_out_or_gets_it_wrong_fails_that_rules_check() {
    use Param::*;
    let cases = [(13, ParryCost, 8.0), (13, ParryCost, -8.0), (14, RaiseCost, 5.0), (15, RaisedRegen, -6.0)];
    let more = [(15, RaisedRegen, 200.0), (16, RegenDelay, 1.0), (17, BreakReduction, 0.5)];
    for (number, key, amount) in cases.into_iter().chain(more) {
        for tuning in [Tuning::default(), all_on()].map(|tuning| set(&tuning, &[(key, amount)])) {
            assert_eq!(caught(&tuning, tuning.values, |_| {}), [0; 0]);
            for wrong in [0.0, amount * 0.9, amount * 1.1] {
                assert!(caught(&tuning, tuning.values.with(key, wrong), |_| {}).contains(&number), "{key:?} {wrong}");
            }
        }
    }
    let tuning = all_on();
    assert_eq!(caught(&tuning, tuning.values, |swing| swing.guard_damage = None), [18]);
    assert_eq!(caught(&tuning, tuning.values, |swing| swing.parryable = true), [19]);
}

fn amount(signed: bool) -> impl Strategy<Value = f64> {
    let size = prop_oneof![2 => Just(0.0), 1 => 0.001..1.0, 3 => 1.0..100.0, 1 => 100.0..=1e6];
    (size, any::<bool>()).prop_map(move |(size, negative): (f64, _)| if signed && negative { -size } else { size })
}

fn length() -> impl Strategy<Value = f64> {
    prop_oneof![0.0001..0.05, 0.05..3.0, 3.0..=60.0]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn with_any_extra_rules_the_checks_hold_and_catch_every_mistake(
        tick_rate in rate(), typical_hit in 0.01..500.0_f64, hits in prop_oneof![Just(1.0), 1.0..10.0],
        regen in 0.001..1000.0, lengths in [length(), length(), length()], refills: bool,
        rules in (amount(true), amount(false), amount(true), prop_oneof![Just(0.0), length()], 0.0..=1.0),
    ) {
        let six = values_of([lengths[0], 0.8, typical_hit * hits, regen, lengths[1], lengths[2]], refills);
        let tuning = Tuning { tick_rate, typical_hit, values: with_rules(six, rules.into()), ..with_hit_rules() };
        for check in checks(&tuning) {
            prop_assert!(check.held, "check {}: {}", check.number, check.detail());
        }
        for (mistake, number) in Mistake::ALL.into_iter().zip([10, 2, 6, 5, 9]) {
            prop_assert!(checks_that_catch(&tuning, mistake).contains(&number), "{mistake:?}");
        }
    }
}
