use guardsmith::analysis::{RuleCheck, rule_checks};
use guardsmith::model::{Param, Player, Tuning};
use guardsmith::sim::Setup;
use guardsmith::units::Unit;
use proptest::prelude::*;

use crate::arbitrary::{rate, seeded, values_of};
use crate::{judged, outcomes, played, set, with_fight};

fn checks(tuning: &Tuning) -> Vec<RuleCheck> {
    rule_checks(tuning, &Setup::new(tuning, None))
}

#[test]
fn the_twelve_checks_at_the_defaults() {
    let figures = [
        "blocked, 4 through, meter 40",
        "unguarded, 20 through, meter 60",
        "parried, 0 through, meter 60, one parry",
        "blocked, 4 through, meter 40",
        "unguarded, 20 through, meter 60, then the guard rises",
        "broke, 20 through, meter 0, one break",
        "blocked, 4 through, meter 0, the next hit breaks",
        "unguarded, 20 through, meter 0, while broken, one break",
        "a rise 61 f after the break ends, one break",
        "a rise 19 f after letting go",
        "15 gained in a second, stopping at 60",
        "ignored, 0 through, meter 60, for 0, a negative and NaN",
    ];
    let checks = checks(&Tuning::default());
    assert_eq!(checks.len(), 12);
    for ((number, check), figures) in (1..).zip(checks).zip(figures) {
        assert_eq!((check.number, check.held, &*check.expected, &*check.actual), (number, true, figures, figures));
    }
}

#[test]
fn expectations_follow_the_values_and_the_typical_hit() {
    assert_eq!(
        checks(&set(&Tuning::default(), &[(Param::GuardReduction, 0.7)]))[0].expected,
        "blocked, 6 through, meter 40"
    );
    assert_eq!(checks(&Tuning { typical_hit: 8.0, ..Tuning::default() })[0].expected, "blocked, 1.6 through, meter 52");
}

#[test]
fn a_value_that_fails_a_check_is_named_as_the_cause() {
    let cases: [(Param, f64, &[u8]); 7] = [
        (Param::GuardMeter, 19.0, &[1, 4, 7]),
        (Param::GuardMeter, 5.0, &[1, 4, 7]),
        (Param::GuardReduction, 0.0, &[1]),
        (Param::ParryWindow, 0.0, &[3]),
        (Param::BreakTime, 0.0, &[8]),
        (Param::LowerTime, 0.0, &[10]),
        (Param::MeterRegen, 0.0, &[11]),
    ];
    for (key, value, numbers) in cases {
        let failed = checks(&set(&Tuning::default(), &[(key, value)])).into_iter().filter(|check| !check.passed());
        let blamed: Vec<_> = failed.map(|check| (check.number, check.cause.map(|cause| cause.0))).collect();
        assert_eq!(blamed, numbers.iter().map(|&number| (number, Some(key))).collect::<Vec<_>>());
    }
    assert_eq!(
        checks(&set(&Tuning::default(), &[(Param::GuardMeter, 19.0)]))[0].detail(),
        "expected blocked, 4 through, meter 0; got broke, 20 through, meter 0. \
         Guard meter (guardMeter) is under the typical hit"
    );
}

#[test]
fn a_failing_check_never_says_that_it_got_what_it_expected() {
    assert_eq!(
        checks(&set(&Tuning::default(), &[(Param::LowerTime, 0.0)]))[9].detail(),
        "expected a wait after letting go; got no wait. Re-guard delay (lowerTime) lasts 0 ticks"
    );
    for key in Param::SIX.into_iter().chain(Param::RULES) {
        let tiny = if key.row().unit == Unit::Seconds { 1e-6 } else { f64::from(key == Param::GuardMeter) };
        for check in checks(&set(&Tuning::default(), &[(key, tiny)])).iter().filter(|check| !check.held) {
            assert!(check.cause.is_some() && check.expected != check.actual, "{key:?}: {}", check.detail());
        }
    }
}

#[test]
fn a_waived_check_counts_as_passed() {
    let mut tuning = set(&Tuning::default(), &[(Param::ParryWindow, 0.0)]);
    assert!(!judged(&tuning).passed());
    tuning.skip_checks.insert(3);
    let verdict = judged(&tuning);
    assert!(verdict.passed() && !verdict.rules[2].held);
    assert!(verdict.rules[2].detail().starts_with("waived; "));
}

#[test]
fn a_checks_fight_can_be_replayed() {
    let fight = checks(&Tuning::default())[6].fights[0].clone();
    assert_eq!(fight.name, "Check 7: An exact meter still blocks");
    assert_eq!(outcomes(&played(&with_fight(fight), Player::Script)), ["blocked", "blocked", "broke"]);
}

fn length() -> impl Strategy<Value = f64> {
    prop_oneof![0.0001..0.05, 0.05..3.0, 3.0..=60.0]
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_checks_hold_for_any_sane_values_at_any_rate(
        tick_rate in rate(), typical_hit in prop_oneof![0.01..1.0, 1.0..500.0_f64, 500.0..1e6],
        hits in prop_oneof![Just(1.0), 1.0..10.0, 10.0..1e4], regen in prop_oneof![0.001..100.0, 100.0..1e6],
        reduction in prop_oneof![Just(1.0), 0.001..1.0], lengths in [length(), length(), length()], refills: bool,
    ) {
        let meter = f64::min(typical_hit * hits, 1e6);
        let values = values_of([lengths[0], reduction, meter, regen, lengths[1], lengths[2]], refills);
        for check in checks(&Tuning { tick_rate, typical_hit, values, ..Tuning::default() }) {
            prop_assert!(check.held, "check {}: {}", check.number, check.detail());
        }
    }
}
