//! The rules of a fight that can be won, tick by tick. Ticks are at 60 Hz.

use guardsmith::model::{Metric, Player, Tuning};
use guardsmith::sim::{Act, Combat, Ending, Input, Luck, Schedule, Setup, Standing, Trace, explain, order, trace};

use crate::{outcomes, parsed, schedule};

/// Its first wind-up begins on tick 60 and lands on tick 90, and it then repeats every 108.
const SLASH: &str = r#"pause: (min: "1s", max: "1s"), moves: [(name: "Slash", damage: 20, startup: "30f")]"#;
const HERO: &str = "light: (posture: 4), heavy: (cost: 40), dodge: (), heal: (count: 1)";

fn duel(enemy: &str, fight: &str) -> Tuning {
    parsed(&format!(
        r#"(version: 3, hero: ({HERO}), enemies: [(name: "Foe", {enemy})],
            fights: [(name: "Fight", duration: "20s", enemies: [(enemy: "Foe")], {fight})])"#
    ))
}

/// Begins each action on its tick, and guards over each stretch.
fn play(tuning: &Tuning, acts: &[(u32, Act)], holds: &[(u32, u32)]) -> Trace {
    let (fight, setup) = (schedule(tuning), Setup::new(tuning, None));
    let mut combat = Combat::new(&fight, &setup, Luck::of_run(1, 0), Standing, Trace::blank(&fight, &setup));
    while !combat.is_over() {
        let tick = combat.tick;
        let act = acts.iter().find(|act| act.0 == tick).map(|act| act.1);
        let guard = holds.iter().any(|&(from, to)| (from..to).contains(&tick));
        combat.advance(&fight, Input { guard, act, face: None }, tick + 1);
    }
    let totals = combat.totals(&fight);
    combat.observer.finished(&fight, totals)
}

fn landings(trace: &Trace) -> Vec<u32> {
    trace.hits.iter().map(|hit| hit.strike.tick).collect()
}

#[test]
fn an_encounter_ends_in_a_win_a_death_or_at_its_limit_and_its_figures_stop_there() {
    let ending = |trace: Trace| (trace.ending, trace.last_tick, trace.hits.len(), trace.totals[Metric::FightTime]);
    let weak = duel(&format!("health: 20, {SLASH}"), "");
    assert_eq!(ending(play(&weak, &[(0, Act::Light), (51, Act::Light)], &[])), (Ending::Won, 60, 0, 1.0));
    assert_eq!(ending(play(&weak, &[], &[])), (Ending::Died, 522, 5, 8.7));
    assert_eq!(ending(play(&duel(SLASH, "health: 999"), &[(0, Act::Light)], &[])), (Ending::Timeout, 1_200, 11, 20.0));
}

#[test]
fn an_action_is_refused_while_busy_unpaid_or_used_up() {
    let acts =
        [(0, Act::Heavy), (47, Act::Light), (48, Act::Heavy), (100, Act::Heal), (300, Act::Heal), (301, Act::Dodge)];
    let trace = play(&duel(SLASH, ""), &acts, &[]);
    let begun = Vec::from_iter(trace.deeds.iter().map(|deed| (deed.began, deed.act)));
    assert_eq!(begun, [(0, Act::Heavy), (100, Act::Heal), (301, Act::Dodge)]);
    assert_eq!(
        (trace.meter_at(1), trace.heals.as_slice()),
        (20.25, &[(172, 100.0)][..]),
        "a heal stops at full health"
    );
    assert_eq!([171, 172, 198].map(|tick| trace.health_after(tick)), [80.0, 100.0, 80.0]);
}

#[test]
fn a_dodge_avoids_what_can_be_dodged_while_it_is_invulnerable() {
    let cause = |keys: &str, press| {
        let trace = play(&duel(&SLASH.replace("damage", &format!("{keys} damage")), ""), &[(press, Act::Dodge)], &[]);
        explain(&trace, &trace.hits[0]).to_string()
    };
    let causes = [80, 81, 89, 90].map(|press| cause("unblockable: true,", press));
    assert_eq!(causes, ["dodged 1 f early", "dodged", "dodged", "unblockable"]);
    assert_eq!(cause("dodgeable: false,", 85), "it cannot be dodged");
}

#[test]
fn a_block_stun_keeps_the_hero_from_acting() {
    let tuning = duel(&SLASH.replace("damage", r#"blockStun: "10f", damage"#), "");
    let acts = |tick| play(&tuning, &[(tick, Act::Light)], &[(70, 91)]).deeds.len();
    assert_eq!([99, 100].map(acts), [0, 1]);
}

#[test]
fn parries_and_blows_fill_posture_and_a_stagger_drops_the_attack_costs_health_and_starts_anew() {
    let flurry = SLASH.replace("damage: 20", r#"damage: 20, followUps: [(after: "20f", damage: 5)]"#);
    let tuning = duel(&format!("health: 200, posture: 24, staggerDamage: 0.25, {flurry}"), "");
    let trace = play(&tuning, &[(0, Act::Light), (120, Act::Light)], &[(85, 91)]);
    assert_eq!((trace.staggers.as_slice(), &outcomes(&trace)[..2]), (&[(90, 0)][..], &["parried", "cancelled"][..]));
    assert_eq!(Vec::from_iter(trace.blows.iter().map(|blow| (blow.tick, blow.health))), [(9, 190.0), (129, 130.0)]);
    assert_eq!(landings(&trace)[2], 90 + 120 + 60 + 30, "the stagger, a pause and a wind-up");
    assert_eq!(trace.foes[0].posture.last(), Some(&(trace.last_tick, 0.0)), "a blow on a staggered enemy adds none");

    let recovers = duel(&format!("posture: 24, postureRegen: 1, {flurry}"), "");
    assert_eq!(play(&recovers, &[(0, Act::Light)], &[(85, 91)]).staggers, []);
    let deathblow = duel(&format!("health: 9000, posture: 20, staggerDamage: 1, {SLASH}"), "");
    assert_eq!(play(&deathblow, &[], &[(85, 91)]).ending, Ending::Won);
}

#[test]
fn a_parry_stun_drops_the_combo_and_is_followed_by_a_pause() {
    let combo = format!(
        r#"{}, combos: [(name: "Two", moves: ["Slash", "Slash"])]"#,
        SLASH.replace("damage", "weight: 0, damage")
    );
    let trace = play(&duel(&combo, r#"parryStun: "15f""#), &[], &[(85, 91)]);
    assert_eq!(landings(&trace)[..3], [90, 90 + 15 + 60 + 30, 195 + 48]);
    assert_eq!(Vec::from_iter(trace.hits.iter().take(3).map(|hit| hit.strike.attack)), [0, 1, 2]);
}

#[test]
fn a_phase_begins_with_the_next_move_and_brings_its_pace_and_its_moves() {
    let enemy = r#"health: 20, pause: (min: "1s", max: "1s"), phases: [(below: 0.5, speed: 2, pause: (min: "10f", max: "10f"))],
        moves: [(name: "Slow", damage: 1, startup: "30f", phases: [1]), (name: "Fast", damage: 2, startup: "40f", phases: [2])]"#;
    let trace = play(&duel(enemy, ""), &[(65, Act::Light)], &[]);
    let hits = Vec::from_iter(trace.hits.iter().take(3).map(|hit| (hit.strike.tick, hit.strike.damage)));
    assert_eq!(hits, [(90, 1.0), (168 + 20, 2.0), (188 + 9 + 10 + 20, 2.0)]);
}

#[test]
fn a_cooldown_is_the_least_time_between_two_starts() {
    let grab = r#"(name: "Grab", damage: 1, weight: 50, cooldown: "5s")"#;
    let starts = |moves: &str| {
        let tuning = duel(&format!("moves: [{moves}]"), "");
        let hits = order(&schedule(&tuning), &Setup::new(&tuning, None), 0).into_owned().strikes;
        let grabs = Vec::from_iter(hits.iter().filter(|hit| hit.source == 0).map(|hit| hit.tick));
        (Vec::from_iter(grabs.windows(2).map(|pair| pair[1] - pair[0])), hits.len() - grabs.len())
    };
    assert_eq!(starts(grab), (vec![300; 3], 0), "with nothing else to draw, it waits");
    let (gaps, others) = starts(&format!(r#"{grab}, (name: "Cut", damage: 1)"#));
    assert!(gaps.len() > 1 && gaps.iter().all(|&gap| gap >= 300) && others > 3, "{gaps:?}");
}

#[test]
fn a_blow_hits_all_within_its_arc_and_the_hero_turns_only_with_the_guard_down() {
    let mut tuning = duel(&format!("health: 99, {SLASH}"), "health: 999");
    let spawn = tuning.fights[0].enemies[0].clone();
    tuning.fights[0].enemies =
        [0.0, 100.0, 180.0].map(|angle| guardsmith::model::Spawn { angle, ..spawn.clone() }).into();
    assert_eq!([Act::Light, Act::Heavy].map(|act| play(&tuning, &[(0, act)], &[]).blows.len()), [1, 2]);

    let (fight, setup) = (schedule(&tuning), Setup::new(&tuning, None));
    let mut combat = Combat::new(&fight, &setup, Luck::of_run(1, 0), Standing, ());
    let facings = [(true, 10.0, 5), (true, 90.0, 10), (false, 90.0, 15)].map(|(guard, face, until)| {
        combat.advance(&fight, Input { guard, act: None, face: Some(face) }, until);
        combat.hero.facing
    });
    assert_eq!(facings, [10.0, 10.0, 90.0]);
}

#[test]
fn an_enemy_makes_the_same_choices_whoever_fights_it() {
    let moves = r#"health: 9000, moves: [(name: "A", damage: 1), (name: "B", damage: 2), (name: "C", damage: 3)]"#;
    let tuning = duel(moves, r#"parryStun: "40f""#);
    let choices = |player| {
        let trace = trace(&Schedule::of(&tuning, &tuning.fights[0]), &Setup::new(&tuning, None), player, 4);
        Vec::from_iter(trace.played.iter().take(6).map(|played| played.cut.played))
    };
    assert_eq!([Player::Expert, Player::Tapper].map(choices), [Player::Idle; 2].map(choices));
}
