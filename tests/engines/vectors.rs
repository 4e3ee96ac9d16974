use std::collections::BTreeSet;

use guardsmith::engines::vectors::Vectors;
use guardsmith::model::{Attack, Enemy, Fight, Hold, Move, Param, Player, Swing, Tuning};
use guardsmith::sim::{EDGES, Mistake, Progress, Schedule, Setup, script, trace};
use guardsmith::units::ticks;
use guardsmith_runtime::{Blow, Guard, Preset};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn bytes_of(tuning: &Tuning) -> Vec<u8> {
    let mut bytes = Vec::new();
    Vectors::new(tuning).unwrap().write(&mut bytes, &Progress::default()).unwrap();
    bytes
}

fn cases_of(tuning: &Tuning) -> Vec<Value> {
    list(&serde_json::from_slice::<Value>(&bytes_of(tuning)).unwrap()["cases"]).to_vec()
}

fn named<'a>(cases: &'a [Value], start: &'a str) -> impl Iterator<Item = &'a Value> {
    cases.iter().filter(move |case| case["name"].as_str().unwrap().starts_with(start))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn agrees(tick: &Value, outcomes: &[&str], through: f64, state: &str, meter: f64) -> bool {
    list(&tick["hits"]).iter().map(|hit| hit["outcome"].as_str().unwrap()).eq(outcomes.iter().copied())
        && (through - number(&tick["through"])).abs() <= 0.001
        && tick["state"] == state
        && (meter - number(&tick["meter"])).abs() <= 0.001
}

fn blow(hit: &Value) -> Blow {
    let cost = hit.get("guardDamage").unwrap_or(&hit["damage"]);
    Blow::new(number(&hit["damage"]))
        .with_guard_damage(number(cost))
        .with_parryable(hit["parryable"] != false)
        .with_parry_only(hit["parryOnly"] == true)
        .with_chip(hit["chip"].as_f64())
        .with_block_stun(hit["blockStun"].as_f64())
}

/// Replays a case as a game would, on the bare runtime.
fn runtime_passes(case: &Value) -> bool {
    let preset = Preset::from_json(&case["preset"].to_string()).unwrap();
    let mut guard = Guard::new(preset.values).with_meter(number(&case["startMeter"]));
    list(&case["ticks"]).iter().all(|tick| {
        let hits = list(&tick["hits"]).iter().map(|hit| guard.take(blow(hit), hit["guardable"] == true));
        let (outcomes, through): (Vec<_>, Vec<_>) = hits.map(|hit| (hit.outcome.name(), hit.through)).unzip();
        let edges = guard.step(tick["held"] == true, 1.0 / f64::from(preset.tick_rate));
        let edges: Vec<_> = edges.map(|edge| json!({ "from": edge.from.name(), "to": edge.to.name() })).collect();
        agrees(tick, &outcomes, through.iter().sum(), guard.state().name(), guard.meter())
            && edges == list(&tick["transitions"])
    })
}

/// Feeds a case's inputs to a guard that may make a mistake.
fn passes_with(mistake: Option<Mistake>, tuning: &Tuning, case: &Value) -> bool {
    let (rate, all_ticks) = (tuning.tick_rate, list(&case["ticks"]));
    let mut fight = Fight::new("", ticks::to_seconds(all_ticks.len() as u32 - 1, rate));
    (fight.start_meter, fight.front_arc) = (case["startMeter"].as_f64(), case["frontArc"].as_f64());
    for (at, tick) in (0..).zip(all_ticks) {
        fight.holds.extend((tick["held"] == true).then(|| Hold::of_ticks(at..at + 1, rate)));
        fight.attacks.extend(list(&tick["hits"]).iter().map(|hit| {
            Attack {
                angle: number(&hit["angle"]),
                ..Attack::new(ticks::to_seconds(at, rate), number(&hit["damage"]))
                    .with(|it| it.unblockable = hit["unblockable"] == true)
            }
        }));
    }
    let setup = Setup::new(tuning, mistake);
    let run = trace(&Schedule::new(&fight, rate, &setup.values), &setup, Player::Script, 0);
    (0..).zip(all_ticks).all(|(at, tick)| {
        let hits = run.hits_in(at..at + 1);
        let outcomes: Vec<_> = hits.iter().map(|hit| hit.outcome.name()).collect();
        let through = hits.iter().map(|hit| hit.through).sum();
        agrees(tick, &outcomes, through, run.state_at(at + 1).name(), run.meter_at(at + 1))
    })
}

#[test]
fn a_fight_is_written_tick_by_tick_without_its_cancelled_attacks() {
    let fight = Fight {
        start_meter: Some(500.0),
        parry_stun: Some(0.1),
        holds: vec![Hold { from: 0.0, to: 1.0 }],
        attacks: [0.1, 0.15, 0.5].map(|at| Attack { angle: -30.0, ..Attack::new(at, 20.0) }).into(),
        ..Fight::new("A \"duel\"\n", 2.0)
    };
    let cases = cases_of(&Tuning { fights: vec![fight], ..Tuning::default() });
    let case = named(&cases, "Fight: A \"duel\"\n").next().unwrap();
    assert_eq!([&case["startMeter"], &case["frontArc"], &case["preset"]["parryWindow"]], [60.0, 180.0, 0.15]);
    let ticks = list(&case["ticks"]);
    assert_eq!((ticks.len(), &ticks[6]["hits"][0]["outcome"]), (121, &json!("parried")));
    let edge = json!({ "from": "parry", "to": "guard" });
    let quiet =
        json!({ "held": true, "hits": [], "through": 0.0, "state": "guard", "meter": 60.0, "transitions": [edge] });
    assert_eq!(ticks[9], quiet);
    let hit = json!({ "damage": 20.0, "angle": -30.0, "unblockable": false, "guardable": true, "outcome": "blocked" });
    assert_eq!(ticks[30], json!({ "held": true, "hits": [hit], "through": 4.0, "state": "guard", "meter": 40.0 }));
}

#[test]
fn all_twelve_checks_are_there_and_nan_is_null() {
    let cases = cases_of(&Tuning::default());
    assert!((1..=12).all(|check| named(&cases, &format!("Check {check}: ")).next().is_some()));
    let ticks = list(&named(&cases, "Check 12: ").next().unwrap()["ticks"]);
    let damage: Vec<_> = ticks.iter().flat_map(|tick| list(&tick["hits"])).map(|hit| hit.get("damage")).collect();
    assert_eq!(damage, [Some(&json!(0.0)), Some(&json!(-20.0)), Some(&Value::Null)]);
}

#[test]
fn each_mistake_fails_the_checks_and_the_random_fights_at_every_rate() {
    for tick_rate in [30, 50, 60, 64, 144] {
        let tuning = Tuning { tick_rate, ..Tuning::default() };
        let cases = cases_of(&tuning);
        assert!(cases.iter().all(|case| passes_with(None, &tuning, case)));
        for (mistake, kind) in Mistake::ALL.into_iter().flat_map(|mistake| [(mistake, "Check"), (mistake, "Random")]) {
            let caught = named(&cases, kind).any(|case| !passes_with(Some(mistake), &tuning, case));
            assert!(caught, "{mistake:?} passes every {kind} case at {tick_rate} Hz");
        }
    }
}

#[test]
fn the_random_fights_reach_every_outcome_and_edge() {
    let cases = cases_of(&Tuning::default());
    let ticks = || named(&cases, "Random").flat_map(|case| list(&case["ticks"]));
    let outcomes: BTreeSet<_> =
        ticks().flat_map(|tick| list(&tick["hits"])).map(|hit| hit["outcome"].as_str()).collect();
    let edges: BTreeSet<_> = ticks().flat_map(|tick| list(&tick["transitions"])).map(Value::to_string).collect();
    assert_eq!((outcomes.len(), edges.len()), (5, EDGES.len()));
}

#[test]
fn the_seed_decides_the_bytes() {
    let [first, again, other] = [1, 1, 2].map(|seed| bytes_of(&Tuning { seed, ..Tuning::default() }));
    assert!(first == again && first != other);
}

#[test]
fn the_summary_and_the_progress_count_what_is_written() {
    let tuning = Tuning { fights: vec![Fight::new("Quiet", 1.234)], ..Tuning::default() };
    let (vectors, cases, progress) = (Vectors::new(&tuning).unwrap(), cases_of(&tuning), Progress::default());
    let ticks = cases.iter().map(|case| list(&case["ticks"]).len() as u64).sum();
    assert_eq!((vectors.summary.cases, vectors.summary.ticks), (cases.len(), ticks));

    let mut half = vec![0; bytes_of(&tuning).len() / 2];
    assert!(vectors.write(&mut &mut half[..], &progress).is_err());
    assert!((0.4..0.6).contains(&progress.fraction()), "{}", progress.fraction());
}

fn with_knight(change: impl FnOnce(&mut Swing)) -> Tuning {
    let mut swing = Swing::new(20.0);
    change(&mut swing);
    let knight = Enemy { moves: vec![Move::new("Slash", swing)], ..Enemy::new("Knight") };
    Tuning { tick_rate: 20, enemies: vec![knight], fights: vec![Fight::against("Knight")], ..Tuning::default() }
}

#[test]
fn the_version_is_that_of_the_newest_rule_needed() {
    let with_value = |key| Tuning { values: Tuning::default().values.with(key, 0.5), ..with_knight(|_| ()) };
    let tunings = [
        (1, with_knight(|_| ())),
        (2, with_knight(|swing| swing.guard_damage = Some(20.0))),
        (1, with_value(Param::ParryStun)),
        (2, with_value(Param::RegenDelay)),
        (2, with_knight(|swing| swing.guard_damage = Some(5.0))),
        (2, Tuning { fights: Vec::new(), ..with_knight(|swing| swing.parryable = false) }),
        (3, with_value(Param::RaiseTime)),
        (3, with_knight(|swing| swing.parry_only = true)),
        (3, with_knight(|swing| swing.chip = Some(0.0))),
        (3, with_knight(|swing| swing.block_stun = Some(0.0))),
    ];
    for (version, tuning) in tunings {
        let text = String::from_utf8(bytes_of(&tuning)).unwrap();
        assert!(text.starts_with(&format!(r#"{{"version":{version},"#)));
        assert_eq!([r#""guardDamage":"#, r#""parryable":"#].map(|key| text.contains(key)), [version >= 2; 2]);
        assert_eq!([r#""parryOnly":"#, r#""chip":"#].map(|key| text.contains(key)), [version == 3; 2]);
    }
}

#[test]
fn an_encounter_goes_in_as_its_first_order() {
    let tuning = with_knight(|_| ());
    let cases = cases_of(&tuning);
    let ticks = (0..).zip(list(&named(&cases, "Fight: Knight").next().unwrap()["ticks"]));
    let written: Vec<u32> = ticks.filter(|(_, tick)| !list(&tick["hits"]).is_empty()).map(|(at, _)| at).collect();
    let first = Schedule::new(&script(&tuning, &tuning.fights[0], 0), 20, &tuning.values);
    assert!(written.len() > 5);
    assert_eq!(written, first.strikes.iter().map(|strike| strike.tick).collect::<Vec<_>>());
}

#[test]
fn a_guard_that_lacks_any_one_extra_rule_fails() {
    let rules = [
        (Param::ParryCost, 5.0),
        (Param::ParryCost, -5.0),
        (Param::RaiseCost, 2.0),
        (Param::RaisedRegen, 3.0),
        (Param::RaisedRegen, -3.0),
        (Param::RegenDelay, 0.5),
        (Param::BreakReduction, 0.3),
    ];
    for (seed, (rule, amount)) in (1..).zip(rules) {
        let values = Tuning::default().values.with(rule, amount);
        let cases = cases_of(&Tuning { values, seed, tick_rate: 20, ..Tuning::default() });
        assert!(cases.iter().all(runtime_passes), "{rule:?}");
        for key in [rule.name(), "guardDamage", "parryable"] {
            let without = |case: &Value| case.to_string().replace(&format!(r#""{key}":"#), r#""hidden":"#);
            let caught = cases.iter().any(|case| !runtime_passes(&serde_json::from_str(&without(case)).unwrap()));
            assert!(caught, "a guard without {key} passes");
        }
        let edges = cases.iter().flat_map(|case| list(&case["ticks"])).map(|tick| list(&tick["transitions"]));
        assert!(edges.into_iter().any(|edges| edges.len() == 2 && edges[1]["to"] == "broken"));
    }
}

#[test]
fn a_guard_that_lacks_any_one_parry_rule_fails() {
    let usual = Tuning::default().values.with(Param::LowerTime, 0.1);
    let rules = [
        (Param::RaiseTime, usual.with(Param::RaiseTime, 0.05)),
        (Param::LowerAfterParry, usual.with(Param::LowerAfterParry, 0.0)),
        (Param::MashPenalty, usual.with(Param::MashPenalty, 0.05)),
        (Param::MashReset, usual.with(Param::MashPenalty, 0.05).with(Param::MashReset, 0.55)),
        (Param::BlockStun, usual.with(Param::BlockStun, 0.1)),
    ];
    for (seed, (rule, values)) in (1..).zip(rules) {
        let cases = cases_of(&Tuning { values, seed, tick_rate: 20, ..Tuning::default() });
        assert!(cases.iter().all(runtime_passes), "{rule:?}");
        let without_value = |mut case: Value| case["preset"].as_object_mut().unwrap().remove(rule.name()).map(|_| case);
        assert!(!named(&cases, "Random flurry").cloned().filter_map(without_value).all(|case| runtime_passes(&case)));
        for key in ["parryOnly", "chip", "blockStun"] {
            let without = |case: &Value| {
                let ticks = case["ticks"].to_string().replace(&format!(r#""{key}":"#), r#""hidden":"#);
                json!({ "preset": case["preset"], "startMeter": case["startMeter"], "ticks": ticks.parse::<Value>().unwrap() })
            };
            assert!(!named(&cases, "Random with").all(|case| runtime_passes(&without(case))), "{key}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn the_runtime_passes_the_vectors_of_any_tuning(
        tick_rate in 1..=30u32,
        shares in prop::array::uniform6(prop_oneof![Just(0.0), Just(1.0), 0.0..0.01, 0.0..0.0001]),
        extras in prop::array::uniform10(prop_oneof![Just(0.0), Just(1.0), -0.01..0.01, -0.0001..0.0001]),
        switch: bool,
        seed: u64,
    ) {
        let mut tuning = Tuning { tick_rate, seed, ..Tuning::default() };
        tuning.values.refill_while_recovering = switch;
        for (key, share) in Param::SIX.into_iter().zip(shares) {
            let least = if key == Param::GuardMeter { 0.5 } else { 0.0 };
            tuning.values = tuning.values.with(key, (key.bounds().high * share).max(least));
        }
        for (key, share) in Param::RULES.into_iter().zip(extras) {
            let amount: f64 = key.bounds().high * share;
            tuning.values = tuning.values.with(key, if key.bounds().low < 0.0 { amount } else { amount.abs() });
        }
        for case in cases_of(&tuning) {
            prop_assert!(runtime_passes(&case), "{}", case["name"]);
        }
    }
}
