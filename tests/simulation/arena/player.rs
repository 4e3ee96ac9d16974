use guardsmith::arena::{Doing, Ending};
use guardsmith::model::Param;
use guardsmith::sim::State;

use super::*;
use crate::{assert_near, set};

const DUMMY: &str = "speed: 0";

#[test]
fn the_guard_locks_the_facing_and_slows_to_a_third() {
    let [free, guarded] = [false, true].map(|guard| {
        let mut round = round(DUMMY, &foes(&[0]));
        run_to(&mut round, 30, Input { walk: RIGHT, face: Some(RIGHT), guard, act: None });
        round.player
    });
    assert_eq!((free.facing, guarded.facing), (RIGHT, Point::AHEAD));
    assert_near(free.at.x, 2.0);
    assert_near(guarded.at.x, 2.0 / 3.0);
}

#[test]
fn nothing_else_can_be_done_through_an_attacks_three_phases() {
    for (attack, lands, ends, damage) in [(LIGHT, 9, 9 + 5 + 10, 10.0), (HEAVY, 21, 21 + 6 + 21, 16.0)] {
        let mut round = round(DUMMY, NEAR);
        round.step(attack);
        run_to(&mut round, ends, Input { walk: RIGHT, face: Some(RIGHT), guard: true, act: Some(Act::Dodge) });
        let player = &round.player;
        assert_eq!((player.at, player.facing, player.guard.state()), (Arena::PLAYER_START, Point::AHEAD, State::Open));
        assert_eq!((round.impacts.len(), round.impacts[0].tick, round.opponents[0].health), (1, lands, 150.0 - damage));
        round.step(GUARD);
        assert_eq!(round.player.guard.state(), State::Parry);
    }
}

#[test]
fn only_the_heavy_attack_reaches_those_at_the_sides() {
    let three = r#"enemies: [(enemy: "Foe", patrol: [(x: 0, y: -0.3)]), (enemy: "Foe", patrol: [(x: 1.4, y: -1.5)]),
        (enemy: "Foe", patrol: [(x: -1.4, y: -1.5)])]"#;
    let struck = [LIGHT, HEAVY].map(|attack| {
        let mut round = round(DUMMY, three);
        round.step(attack);
        run_to(&mut round, 60, STILL);
        blows(&round).len()
    });
    assert_eq!(struck, [1, 3]);
}

#[test]
fn a_dodge_is_invulnerable_at_its_start_alone_even_to_an_unblockable() {
    let mut tuning = tuning(&SLASHER.replace("damage", "unblockable: true, damage"), NEAR);
    tuning.hero.dodge.get_or_insert_default().distance = 0.0;
    let escapes = |&press: &u32| {
        let mut round = round_of(&tuning);
        run_to(&mut round, press, GUARD);
        round.step(DODGE);
        run_to(&mut round, 100, STILL);
        round.player.health == 100.0
    };
    assert_eq!(Vec::from_iter((70..95).filter(escapes)), Vec::from_iter(81..90));
}

#[test]
fn a_dodge_cancels_a_raised_guard_but_not_a_break() {
    let mut raised = round(SLASHER, NEAR);
    run_to(&mut raised, 20, GUARD);
    raised.step(Input { guard: true, ..DODGE });
    assert_eq!(raised.player.guard.state(), State::Lowering);
    run_to(&mut raised, 59, STILL);
    assert!((raised.player.at.y + 3.5).abs() < 0.01);

    let mut broken = round(SLASHER, &format!("startMeter: 5, {NEAR}"));
    run_to(&mut broken, 91, GUARD);
    broken.step(DODGE);
    assert_eq!((broken.player.guard.state(), broken.player.doing), (State::Broken, Doing::Nothing));
}

#[test]
fn a_parry_stuns_for_the_fights_time_or_else_the_arenas_and_ends_the_attack() {
    let flurry = SLASHER.replace("damage", "followUps: [(after: 0.1, damage: 5)], damage");
    for (setting, ticks) in [("", 48), ("parryStun: 2,", 120)] {
        let mut round = round(&flurry, &format!("{setting} {NEAR}"));
        run_to(&mut round, 85, STILL);
        run_to(&mut round, 120, GUARD);
        assert_eq!(
            (outcomes(&round), round.opponents[0].phase),
            (vec!["parried"], Phase::Stunned { until: 91 + ticks })
        );
    }
}

#[test]
fn the_extra_rules_hold() {
    let heavy = tuning(&SLASHER.replace("damage", "parryable: false, guardDamage: 30, damage"), NEAR);
    let mut round = round_of(&set(&heavy, &[(Param::RaiseCost, 7.0)]));
    run_to(&mut round, 85, STILL);
    run_to(&mut round, 91, GUARD);
    assert_eq!((outcomes(&round), round.player.guard.meter()), (vec!["blocked"], 60.0 - 7.0 - 30.0));
}

#[test]
fn death_stops_the_fight_and_a_late_press_is_known_as_late() {
    let mut round = round(SLASHER, &format!("health: 20, {NEAR}"));
    run_to(&mut round, 92, STILL);
    run_to(&mut round, 600, Input { walk: RIGHT, ..GUARD });
    assert_eq!((round.ending, round.landed.len(), round.player.at.x), (Some((Ending::Died, 90)), 1, 0.0));
    let (fight, trace) = round.replayed();
    let cause = guardsmith::sim::explain(&trace, &trace.hits[0], &fight.attacks[0]);
    assert_eq!((fight.attacks[0].credited(), cause.to_string()), ("Foe: Slash".into(), "late by 3 f".into()));
    assert!(round.is_over() && round.tick < 120);
}

#[test]
fn felling_the_last_enemy_wins() {
    let mut round = round("speed: 0, health: 20", NEAR);
    run_to(&mut round, 600, LIGHT);
    assert_eq!((round.ending, round.felled), (Some((Ending::Won, 24 + 9)), 1));
}
