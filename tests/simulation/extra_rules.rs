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

/// With attacks that have every rule that a move can have.
fn with_hit_rules() -> Tuning {
    let mut tuning = with_fight(fight(&[(60, 20.0), (90, 20.0)], &[]));
    tuning.fights[0].attacks[0].swing = Swing { guard_damage: Some(5.0), parryable: false, ..Swing::new(20.0) };
    tuning.fights[0].attacks[1].swing =
        Swing { parry_only: true, chip: Some(0.1), block_stun: Some(0.3), ..Swing::new(20.0) };
    tuning
}

fn all_on() -> Tuning {
    let values = with_rules(Values::default(), [8.0, 5.0, -6.0, 1.0, 0.5]);
    Tuning { values: with_parry_rules(values, [0.05, 0.1, 0.05, 0.5, 0.2]), ..with_hit_rules() }
}

fn with_parry_rules(values: Values, lengths: [f64; 5]) -> Values {
    Param::RULES[5..].iter().zip(lengths).fold(values, |values, (&key, to)| values.with(key, to))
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
    let numbers: [&[u8]; 10] = [&[13], &[14], &[15], &[16], &[17], &[20], &[21], &[22, 23], &[23], &[24]];
    for (numbers, key) in numbers.into_iter().zip(Param::RULES) {
        assert_eq!(added(&set(&Tuning::default(), &[(key, 0.4)])), numbers);
    }
    let mut tuning = with_hit_rules();
    assert_eq!(added(&tuning), [18, 19, 25, 26, 27]);
    tuning.fights[0].attacks[0].swing.guard_damage = None;
    tuning.fights[0].attacks[1].swing.chip = None;
    assert_eq!(added(&tuning), [19, 25, 27]);
}

#[test]
fn the_extra_checks_in_figures() {
    let figures = [
        "parried, 0 through, meter 46.7, and an empty meter parries too",
        "meter 55 once raised, and an empty guard still rises",
        "meter 55 to 49 in 60 f held, with the guard still up",
        "a refill from 73 f after a block",
        "broke, 40 through, meter 0",
        "blocked, 4 through, meter 40.9, then a harmless bash breaks",
        "blocked, 4 through, meter 34.7",
        "unguarded, 20 through, meter 54.8, guarded a tick later, with the whole window",
        "a wait of 6 f after a parry, 18 f after a miss",
        "a window of 6 f after one tap, 3 f after two",
        "a window of 6 f after 30 f, 9 f after 31 f, 9 f after a parry",
        "a guard held up for 12 f after a block",
        "unguarded, 20 through, meter 50.9, and a parry stops it",
        "blocked, 15 through, meter 30.9",
        "a guard held up for 42 f by a long stun, 0 f by none",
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
    let lengths = [(20, RaiseTime), (21, LowerAfterParry), (22, MashPenalty), (23, MashReset), (24, BlockStun)];
    let tuning = all_on();
    for (number, key) in lengths {
        let off_by = |ticks: f64| tuning.values.with(key, tuning.values.get(key) + ticks / 60.0);
        let left_out = if key == MashReset { tuning.values.with(key, 0.0) } else { tuning.values.without(key) };
        for values in [left_out, off_by(-1.0), off_by(1.0)] {
            assert!(caught(&tuning, values, |_| {}).contains(&number), "{key:?} {}", values.get(key));
        }
    }
    assert_eq!(caught(&tuning, tuning.values, |swing| swing.parry_only = false), [25]);
    assert_eq!(caught(&tuning, tuning.values, |swing| swing.unblockable = swing.parry_only), [25]);
    assert_eq!(caught(&tuning, tuning.values, |swing| swing.chip = None), [26]);
    assert_eq!(caught(&tuning, tuning.values, |swing| swing.block_stun = None), [27]);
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
        parry_rules in [(); 5].map(|()| prop_oneof![Just(0.0), length()]),
    ) {
        let six = values_of([lengths[0], 0.8, typical_hit * hits, regen, lengths[1], lengths[2]], refills);
        let values = with_parry_rules(with_rules(six, rules.into()), parry_rules);
        let tuning = Tuning { tick_rate, typical_hit, values, ..with_hit_rules() };
        for check in checks(&tuning) {
            prop_assert!(check.held, "check {}: {}", check.number, check.detail());
        }
        for (mistake, number) in Mistake::ALL.into_iter().zip([10, 2, 6, 5, 9]) {
            prop_assert!(checks_that_catch(&tuning, mistake).contains(&number), "{mistake:?}");
        }
    }
}
