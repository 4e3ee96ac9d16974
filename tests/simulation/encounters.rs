//! The orders that enemies' moves are drawn in.

use std::collections::BTreeSet;

use guardsmith::format::read;
use guardsmith::model::{Goal, Metric, Param, Player, Tuning, warnings};
use guardsmith::sim::{Schedule, Setup, order, script};
use guardsmith::units::ticks;

use crate::{assert_near, judged, measured, on_threads, schedule, set};

fn parsed(enemies: &str, fight: &str) -> Result<Tuning, String> {
    let text = format!(r#"(enemies: [{enemies}], fights: [(name: "Fight", {fight})])"#);
    read::parse(text.as_bytes(), None).map(|loaded| loaded.tuning).map_err(|error| error.to_string())
}

fn tuning(enemies: &str, fight: &str) -> Tuning {
    parsed(enemies, fight).unwrap()
}

/// Each hit of a run: its tick, attacker and move.
fn hits(tuning: &Tuning, run: u32) -> Vec<(u32, String, String)> {
    let sources = Schedule::sources(tuning, &tuning.fights[0]);
    let hit =
        |tick, source: u32| (tick, sources[source as usize].attacker.clone(), sources[source as usize].name.clone());
    order(&schedule(tuning), &Setup::new(tuning, None), run).strikes.iter().map(|it| hit(it.tick, it.source)).collect()
}

fn landings(tuning: &Tuning) -> Vec<u32> {
    hits(tuning, 0).into_iter().map(|hit| hit.0).collect()
}

/// Waits 60 ticks, then takes 60 over a move that lands after 30.
const CLOCK: &str = r#"(name: "Clock", pause: (min: 1, max: 1),
    moves: [(name: "Tick", startup: "30f", active: "10f", recovery: "20f", damage: 10)])"#;

const KNIGHT: &str = r#"(name: "Knight", moves: [
        (name: "Slash", startup: "28f", damage: 22, weight: 1),
        (name: "Return", startup: "20f", damage: 12, weight: 0),
        (name: "Flurry", damage: 8, guardDamage: 3, blind: 0.1, parryable: false, followUps: [(after: "8f", damage: 9)]),
    ], combos: [(name: "One-two", moves: ["Slash", "Return"], weight: 2)])"#;

fn gate() -> Tuning {
    tuning(KNIGHT, r#"duration: 20, parryStun: 0.5, enemies: [(enemy: "Knight"), (enemy: "Knight", angle: 120)]"#)
}

#[test]
fn an_enemy_pauses_plays_and_repeats_and_late_hits_do_not_count() {
    assert_eq!(landings(&tuning(CLOCK, r#"duration: 5.5, enemies: [(enemy: "Clock")]"#)), [90, 210, 330]);
    assert_eq!(landings(&tuning(CLOCK, r#"duration: "329f", enemies: [(enemy: "Clock")]"#)), [90, 210]);
}

#[test]
fn a_combo_plays_back_to_back_and_follow_ups_delay_the_recovery() {
    let enemy = r#"(name: "A", pause: (min: 1, max: 1), moves: [
        (name: "Poke", startup: "10f", active: "2f", recovery: "3f", damage: 1, weight: 0, followUps: [(after: "8f", damage: 2)]),
        (name: "Cut", startup: "20f", active: 0, recovery: 0, damage: 3, weight: 0),
    ], combos: [(name: "Both", moves: ["Poke", "Cut"])])"#;
    let tuning = tuning(enemy, r#"duration: 3, enemies: [(enemy: "A")]"#);
    assert_eq!(landings(&tuning), [70, 78, 103, 174]);
    let cues: Vec<i64> = guardsmith::sim::order(&schedule(&tuning), &Setup::new(&tuning, None), 0)
        .into_owned()
        .strikes
        .iter()
        .map(|strike| strike.cue)
        .collect();
    assert_eq!(cues, [60, 60, 60, 164], "a combo that nothing else begins like is seen from its first wind-up");
}

#[test]
fn with_one_at_a_time_the_longest_waiter_goes_next() {
    let foes = r#"duration: 6, enemies: [(enemy: "Clock"), (enemy: "Clock"), (enemy: "Clock")]"#;
    let turns: Vec<_> =
        hits(&tuning(CLOCK, &format!("{foes}, atOnce: 1")), 0).into_iter().map(|it| (it.0, it.1)).collect();
    let expected = [(90, "Clock"), (150, "Clock 2"), (210, "Clock 3"), (270, "Clock"), (330, "Clock 2")];
    assert_eq!(turns, expected.map(|(tick, name)| (tick, name.to_owned())));
    assert_eq!(landings(&tuning(CLOCK, &format!("{foes}, atOnce: 2")))[..4], [90, 90, 150, 210]);
    assert_eq!(landings(&tuning(CLOCK, foes))[..4], [90, 90, 90, 210]);
}

#[test]
fn choices_follow_their_weights_and_pauses_fill_their_range() {
    let tuning = tuning(KNIGHT, r#"duration: 3, enemies: [(enemy: "Knight")]"#);
    let (mut flurries, mut pauses) = (0, BTreeSet::new());
    for run in 0..4_000 {
        let first = &script(&tuning, &tuning.fights[0], run).attacks[0];
        assert_ne!(first.label(), "Return", "a weight of 0 never opens");
        flurries += u32::from(first.label() == "Flurry");
        pauses.insert(ticks::at_moment(first.at, 60) - ticks::in_length(first.swing.startup, 60));
    }
    assert!((900..1_100).contains(&flurries), "one in four, not {flurries} in 4,000");
    assert_eq!(pauses, (48..=120).collect());
}

#[test]
fn an_order_depends_on_the_seed_and_the_run_alone() {
    let gate = gate();
    assert_eq!(hits(&gate, 3), hits(&set(&gate, &[(Param::ParryWindow, 0.4), (Param::GuardMeter, 5.0)]), 3));
    assert_ne!(hits(&gate, 3), hits(&gate, 4));
    assert_ne!(hits(&gate, 3), hits(&Tuning { seed: 2, ..gate.clone() }, 3));
    assert_eq!(on_threads(1, || measured(&gate, Player::Novice)), on_threads(3, || measured(&gate, Player::Novice)));
    assert!(measured(&gate, Player::Idle)[Metric::DamageThrough].error > 0.0, "even the idle player meets many orders");
}

#[test]
fn a_move_that_may_or_may_not_follow_is_seen_only_as_it_begins() {
    let gate = tuning(KNIGHT, r#"duration: 60, enemies: [(enemy: "Knight")]"#);
    let strikes = order(&schedule(&gate), &Setup::new(&gate, None), 0).into_owned().strikes;
    let returns = Vec::from_iter(strikes.iter().filter(|strike| strike.source == 1));
    assert!(!returns.is_empty() && returns.iter().all(|strike| i64::from(strike.tick) - strike.cue == 20));
}

#[test]
fn a_run_kept_as_a_script_meets_the_same_hits() {
    for tick_rate in [30, 60, 144, 1_000] {
        let gate = Tuning { tick_rate, ..gate() };
        let kept = Schedule::new(&script(&gate, &gate.fights[0], 2), tick_rate, &gate.values).strikes;
        let drawn = order(&schedule(&gate), &Setup::new(&gate, None), 2).into_owned().strikes;
        let [kept, drawn] = [kept, drawn]
            .map(|hits| Vec::from_iter(hits.iter().map(|it| (it.tick, it.attack, it.damage, it.in_front))));
        assert_eq!(kept, drawn);
    }
}

#[test]
fn a_lead_over_another_player_is_paired_by_order() {
    let mut gate = gate();
    gate.fights[0].health = 1e6;
    let lead = Goal::new("Lead", "Fight", Player::Blocker, Metric::DamageThrough);
    gate.goals.push(Goal { min: Some(0.0), against: Some(Player::Turtle), ..lead });
    let [own, other] = [Player::Blocker, Player::Turtle].map(|it| measured(&gate, it)[Metric::DamageThrough]);
    let paired = judged(&gate).goals[0].value;
    assert_near(paired.mean, own.mean - other.mean);
    assert!(paired.error < own.less(other).error, "{paired:?} against {own:?}");
}

#[test]
fn a_scripted_attack_follows_its_move_but_for_keys_of_its_own() {
    let attacks =
        r#"(at: 1, attacker: "Knight", move: "Slash"), (at: 3, attacker: "Knight 2", move: "Slash", damage: 22)"#;
    let mut tuning = tuning(KNIGHT, &format!("duration: 5, attacks: [{attacks}]"));
    (tuning.enemies[0].moves[0].swing.damage, tuning.enemies[0].moves[0].swing.startup) = (40.0, 1.0);
    tuning.follow_moves();
    let numbers: Vec<_> = tuning.fights[0].attacks.iter().map(|it| (it.swing.damage, it.swing.startup)).collect();
    assert_eq!(numbers, [(40.0, 1.0), (22.0, 1.0)]);
}

#[test]
fn an_enemy_that_would_attack_without_end_is_refused() {
    let instant = r#"(name: "Zap", damage: 1, startup: 0, active: 0, recovery: 0)"#;
    let refusal = |pause: &str, others: &str, seconds: u32| {
        let enemy = format!(r#"(name: "A", pause: {pause}, moves: [{instant}, {others}])"#);
        parsed(&enemy, &format!(r#"duration: {seconds}, enemies: [(enemy: "A")]"#)).err().unwrap_or_default()
    };
    assert!(refusal("(min: 0, max: 0)", "", 10).contains("would attack without end"));
    let rare = r#"(name: "Nap", damage: 1, startup: "3600s", weight: 0.000001)"#;
    assert!(refusal("(min: 0, max: 0)", rare, 1).contains("the limit is 100,000 hits"));
    assert!(refusal(r#"(min: "1f", max: "1f")"#, "", 3_600).contains("the limit is 100,000 hits"));
    assert_eq!(refusal(r#"(min: 0, max: "1f")"#, "", 10), "");
}

#[test]
fn overlapping_attacks_odd_lengths_and_idle_enemies_are_warned_of() {
    let script = |second: &str| {
        let attacks = format!(r#"(at: 1, attacker: "Knight", move: "Slash"), ({second}, move: "Slash")"#);
        warnings(&tuning(KNIGHT, &format!("duration: 5, attacks: [{attacks}]"))).join("; ")
    };
    assert!(script(r#"at: 1.5, attacker: "Knight""#).contains(r#"the attacks of "Knight" overlap"#));
    assert_eq!(script(r#"at: 1.6, attacker: "Knight""#), "", "a wind-up may cut into a recovery");
    assert_eq!(script(r#"at: 1.5, attacker: "Knight 2""#), "");
    let lone = |keys: &str| {
        let enemy = format!(r#"(name: "A", moves: [(name: "B", damage: 1, {keys})])"#);
        warnings(&tuning(&enemy, r#"duration: 5, enemies: [(enemy: "A")]"#)).join("; ")
    };
    assert!(lone(r#"startup: "12s""#).contains("a wind-up of 12 s"));
    assert!(lone(r#"startup: "0.4ms""#).contains("a wind-up of 0.4 ms"));
    assert!(lone("weight: 0").contains("never attacks"));
}
