use guardsmith::model::Param;
use guardsmith::sim::{Ending, State, explain};

use super::*;
use crate::{assert_near, set};

const DUMMY: &str = "speed: 0";

#[test]
fn the_guard_locks_the_facing_and_slows_to_a_third() {
    let [free, guarded] = [false, true].map(|guard| {
        let mut round = round(DUMMY, &foes(&[0]));
        round.step(Controls { walk: RIGHT, guard, ..STILL });
        run_to(&mut round, 30, Controls { walk: RIGHT, face: Some(RIGHT), guard, act: None });
        round.combat
    });
    assert_eq!((free.hero.facing, guarded.hero.facing), (90.0, 0.0));
    assert_near(free.stage.hero.x, 2.0);
    assert_near(guarded.stage.hero.x, 2.0 / 3.0);
}

#[test]
fn nothing_else_can_be_done_through_an_attacks_three_phases() {
    for (attack, lands, ends, damage) in [(LIGHT, 9, 9 + 5 + 10, 10.0), (HEAVY, 21, 21 + 6 + 21, 16.0)] {
        let mut round = round(DUMMY, NEAR);
        round.step(attack);
        run_to(&mut round, ends, Controls { walk: RIGHT, face: Some(RIGHT), guard: true, act: Some(Act::Dodge) });
        let combat = &round.combat;
        assert_eq!((combat.stage.hero, combat.hero.facing, combat.guard().state()), (HERO_START, 0.0, State::Open));
        assert_eq!(
            (blows(&round).len(), round.trace().blows[0].tick, round.combat.foes[0].health),
            (1, lands, 150.0 - damage)
        );
        round.step(GUARD);
        assert_eq!(round.combat.guard().state(), State::Parry);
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
    tuning.hero.dodge.as_mut().unwrap().distance = 0.0;
    let escapes = |&press: &u32| {
        let mut round = round_of(&tuning);
        run_to(&mut round, press, GUARD);
        round.step(DODGE);
        run_to(&mut round, 100, STILL);
        round.combat.health() == 100.0
    };
    assert_eq!(Vec::from_iter((70..95).filter(escapes)), Vec::from_iter(81..90));
}

#[test]
fn a_dodge_cancels_a_raised_guard_but_not_a_break() {
    let mut raised = round(SLASHER, NEAR);
    run_to(&mut raised, 20, GUARD);
    raised.step(Controls { guard: true, ..DODGE });
    assert_eq!(raised.combat.guard().state(), State::Lowering);
    run_to(&mut raised, 59, STILL);
    assert!((raised.combat.stage.hero.y + 3.5).abs() < 0.01);

    let mut broken = round(SLASHER, &format!("startMeter: 5, {NEAR}"));
    run_to(&mut broken, 91, GUARD);
    broken.step(DODGE);
    assert_eq!((broken.combat.guard().state(), broken.combat.hero.deed), (State::Broken, None));
}

#[test]
fn the_extra_rules_hold() {
    let heavy = tuning(&SLASHER.replace("damage", "parryable: false, guardDamage: 30, damage"), NEAR);
    let mut round = round_of(&set(&heavy, &[(Param::RaiseCost, 7.0)]));
    run_to(&mut round, 85, STILL);
    run_to(&mut round, 91, GUARD);
    assert_eq!((outcomes(&round), round.combat.guard().meter()), (vec!["blocked"], 60.0 - 7.0 - 30.0));
}

#[test]
fn death_stops_the_fight_and_a_late_press_is_known_as_late() {
    let mut round = round(SLASHER, &format!("health: 20, {NEAR}"));
    run_to(&mut round, 92, STILL);
    run_to(&mut round, 600, Controls { walk: RIGHT, ..GUARD });
    assert_eq!((round.ending(), landed(&round).len(), round.combat.stage.hero.x), (Some((Ending::Died, 90)), 1, 0.0));
    let cause = explain(round.trace(), &round.trace().hits[0]);
    assert_eq!(
        (round.as_fight().attacks[0].credited(), cause.to_string()),
        ("Foe: Slash".into(), "late by 3 f".into())
    );
    assert!(round.is_over() && round.tick < 120);
}

#[test]
fn felling_the_last_enemy_wins() {
    let mut round = round("speed: 0, health: 20", NEAR);
    run_to(&mut round, 600, LIGHT);
    assert_eq!(round.ending(), Some((Ending::Won, 24 + 9)));
}
