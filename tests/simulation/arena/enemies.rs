use guardsmith::arena::{Doing, Ramp};
use guardsmith::model::Skill;
use guardsmith::presets::BUNDLED;
use guardsmith::sim::State;

use super::*;

fn bundled(stem: &str, fight: &str) -> Round {
    let mut tuning = BUNDLED.iter().find(|it| it.stem == stem).unwrap().tuning();
    tuning.fights.retain(|it| it.name == fight);
    tuning.fights[0].health = 1e6;
    round_of(&tuning)
}

/// The least angle at the player that holds every enemy.
fn spread(round: &Round) -> f64 {
    let mut angles = Vec::from_iter(round.opponents.iter().map(|it| Point::AHEAD.degrees_to(it.at - round.player.at)));
    angles.sort_by(f64::total_cmp);
    angles.push(angles[0] + 360.0);
    360.0 - angles.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max)
}

fn most_at_once(round: &mut Round) -> usize {
    let attackers = |_| {
        round.step(STILL);
        round.opponents.iter().filter(|it| it.is_attacking()).count()
    };
    (0..1_800).map(attackers).max().unwrap()
}

#[test]
fn an_enemy_with_only_moves_comes_to_the_player_and_keeps_its_pace() {
    let mut round = round(SLASHER, &foes(&[150]));
    run_to(&mut round, 400, STILL);
    assert_eq!(Vec::from_iter(round.landed.iter().map(|it| it.tick)), [90, 198, 306]);
    assert_eq!(round.landed[0].angle, 150.0);
}

#[test]
fn a_telegraph_is_the_ground_that_is_hit_and_it_never_moves() {
    let mut was_hit = Vec::new();
    for leaves in 61..90 {
        let mut round = round(SLASHER, NEAR);
        run_to(&mut round, 61, STILL);
        let shown = attack_of(&round, 0).unwrap();
        run_to(&mut round, leaves, STILL);
        run_to(&mut round, 90, Input { walk: RIGHT, ..STILL });
        let stands = round.player.at;
        round.step(STILL);
        assert_eq!((attack_of(&round, 0), round.landed.len() == 1), (Some(shown), shown.1.touches(stands)));
        was_hit.push(round.landed.len());
    }
    assert_eq!((was_hit[0], was_hit[28]), (0, 1));
}

#[test]
fn nothing_moves_through_a_blind_time() {
    let mut round = round(&SLASHER.replace("damage", "blind: 0.25, damage"), &foes(&[0]));
    let mut shown = Vec::new();
    for tick in [70, 75, 89] {
        run_to(&mut round, tick + 1, STILL);
        shown.push((attack_of(&round, 0).unwrap().0.shown_progress(tick.into()), round.opponents[0].at));
    }
    assert!(shown[0].0 < shown[1].0 && shown[1] == shown[2] && shown[2].0 == 0.5, "{shown:?}");
}

#[test]
fn a_sentry_keeps_its_post_until_it_sees_the_player_and_then_wakes_the_rest() {
    let posts = r#"enemies: [(enemy: "Foe", patrol: [(x: 0, y: 4)]), (enemy: "Foe", patrol: [(x: 7, y: 5)])]"#;
    let mut round = round(&format!("sight: 4, {SLASHER}"), posts);
    run_to(&mut round, 300, STILL);
    assert_eq!((round.opponents[0].at, round.opponents[0].phase), (Point { x: 0.0, y: 4.0 }, Phase::Watching(0)));
    run_until(&mut round, Input { walk: Point::AHEAD, ..STILL }, |round| round.opponents[0].phase == Phase::Stalking);
    assert!((gap(&round, 0) - 3.9).abs() < 0.15 && round.opponents[1].phase == Phase::Stalking);
}

#[test]
fn a_patrol_walks_round_its_points_and_does_not_see_behind() {
    let route = r#"enemies: [(enemy: "Foe", patrol: [(x: 0, y: 0), (x: 0, y: 5), (x: 5, y: 5)])]"#;
    let mut round = round("sight: 2", route);
    for (x, y) in [(0.0, 5.0), (5.0, 5.0), (1.5, 1.5)] {
        run_until(&mut round, STILL, |round| (round.opponents[0].at - Point { x, y }).length() < 0.5);
        assert!(matches!(round.opponents[0].phase, Phase::Watching(_)));
    }
}

#[test]
fn the_prison_guard_comes_behind_his_shield_thrusts_thrice_lies_open_and_retreats() {
    let mut round = bundled("prison-guard", "Lone guard");
    assert_eq!(round.opponents[0].health, 66.0);
    run_until(&mut round, STILL, |round| round.opponents[0].is_guarding());
    let far = gap(&round, 0);
    run_to_after(&mut round, 60);
    assert!((far - gap(&round, 0) - 1.0).abs() < 0.01, "a third of 3 m/s");
    run_until(&mut round, STILL, |round| round.landed.len() == 2);
    assert!(round.opponents[0].is_guarding() && round.player.at == Arena::PLAYER_START);
    run_until(&mut round, STILL, |round| round.landed.len() == 3);
    run_to_after(&mut round, 40);
    assert!(round.landed.iter().all(|landed| landed.hit.through == 8.0));
    assert!(((round.player.at - Arena::PLAYER_START).length() - 1.5).abs() < 0.01 && !round.opponents[0].is_guarding());
    run_until(&mut round, STILL, |round| !round.opponents[0].is_attacking());
    let near = gap(&round, 0);
    run_to_after(&mut round, 30);
    assert!(gap(&round, 0) > near + 0.4);
}

fn run_to_after(round: &mut Round, ticks: u32) {
    run_to(round, round.tick + ticks, STILL);
}

#[test]
fn a_wall_closes_ranks_and_attacks_one_at_a_time() {
    let (wall, angles) = (r#"formation: "wall", "#, foes(&[-80, 0, 80]));
    let mut idle = round(wall, &angles);
    run_to(&mut idle, 300, STILL);
    assert!((45.0..60.0).contains(&spread(&idle)), "{}", spread(&idle));
    let mut walled = round(&format!("{wall}{SLASHER}"), &format!("health: 1e6, {angles}"));
    assert_eq!(most_at_once(&mut walled), 1);
    assert_eq!(Vec::from_iter(walled.landed[..6].iter().map(|it| it.opponent)), [0, 1, 2, 0, 1, 2]);
    assert_eq!(most_at_once(&mut bundled("prison-guard", "Shield wall")), 1);
}

#[test]
fn an_encounter_limits_how_many_attack_at_once() {
    for (limit, most) in [("", 4), ("atOnce: 2,", 2)] {
        assert_eq!(most_at_once(&mut round(SLASHER, &format!("{limit} {}", foes(&[0, 90, 180, 270])))), most);
    }
}

#[test]
fn the_wounded_turn_defensive_and_box_the_player_in() {
    let mut round = round(r#"formation: "wall", health: 30, defensiveBelow: 0.5, reach: 1.5"#, &foes(&[-20, 0, 20]));
    run_to(&mut round, 200, STILL);
    round.step(HEAVY);
    assert!(spread(&round) < 80.0);
    run_to(&mut round, 800, STILL);
    assert!(round.opponents.iter().all(|it| it.is_defensive) && spread(&round) > 220.0, "{}", spread(&round));
}

#[test]
fn the_defensive_attack_less_often() {
    let hits = [0, 1].map(|share| {
        let mut round = round(&format!("defensiveBelow: {share}, {SLASHER}"), &format!("health: 1e6, {NEAR}"));
        round.step(LIGHT);
        run_to(&mut round, 1_200, STILL);
        round.landed.len()
    });
    assert_eq!(hits, [11, 7]);
}

#[test]
fn a_shield_blocks_from_the_front_and_cannot_turn_to_cover_its_side() {
    let mut round = round("shield: true, parryChance: 0", &format!("frontArc: 120, {NEAR}"));
    run_to(&mut round, 30, STILL);
    round.step(LIGHT);
    run_to(&mut round, 60, STILL);
    let facing = round.opponents[0].facing;
    round.player.at = round.opponents[0].at + RIGHT;
    round.step(Input { face: Some(RIGHT * -1.0), ..LIGHT });
    run_to(&mut round, 80, STILL);
    assert_eq!((blows(&round), round.opponents[0].facing), (vec!["blocked", "unguarded"], facing));
    assert_eq!((round.opponents[0].health, round.opponents[0].shield.unwrap().meter()), (138.0, 50.0));
    run_to(&mut round, 200, STILL);
    assert!(round.opponents[0].is_guarding() && round.opponents[0].facing.x > 0.9);
}

#[test]
fn a_shield_breaks_as_the_players_does() {
    let mut round = round("shield: true, parryChance: 0", NEAR);
    run_to(&mut round, 30, STILL);
    run_until(&mut round, LIGHT, |round| blows(round).len() == 7);
    assert_eq!(blows(&round)[5..], ["blocked", "broke"]);
    let it = &round.opponents[0];
    assert!(it.shield.unwrap().state() == State::Broken && matches!(it.phase, Phase::Stunned { .. }));
}

#[test]
fn a_shield_can_parry_a_repeated_blow_and_stun_the_player() {
    let mut round = round("shield: true, parryChance: 1", NEAR);
    run_to(&mut round, 30, STILL);
    run_until(&mut round, LIGHT, |round| blows(round).len() == 2);
    let ends = round.tick - 1 + 48;
    assert_eq!((blows(&round), round.player.doing), (vec!["blocked", "parried"], Doing::Stunned { ends }));
    run_to(&mut round, ends, Input { walk: RIGHT, ..GUARD });
    assert_eq!((round.player.at, round.player.guard.state()), (Arena::PLAYER_START, State::Open));
}

#[test]
fn only_an_enemy_that_flinches_loses_its_attack_to_a_hit() {
    let hits = [false, true].map(|flinches| {
        let mut round = round(&format!("flinches: {flinches}, {SLASHER}"), NEAR);
        run_to(&mut round, 65, STILL);
        round.step(LIGHT);
        run_to(&mut round, 100, STILL);
        round.landed.len()
    });
    assert_eq!(hits, [1, 0]);
}

#[test]
fn a_crowd_surrounds_and_moving_sideways_strings_it_out() {
    let mut round = round(r#"formation: "surround", reach: 1.3"#, &foes(&[-25, -15, -5, 5, 15, 25]));
    round.player.at.x = -5.0;
    run_to(&mut round, 600, STILL);
    assert!(spread(&round) > 280.0, "{}", spread(&round));
    run_until(&mut round, Input { walk: RIGHT, ..STILL }, |round| round.player.at.x > 7.0);
    assert!(spread(&round) < 60.0, "{}", spread(&round));
}

#[test]
fn an_endless_round_eases_up_to_a_pace_that_can_be_answered_and_the_fallen_return() {
    assert_eq!([0.0, 22.5, 45.0, 90.0, 900.0].map(|seconds| Ramp::after(seconds).0), [0.0, 0.15625, 0.5, 1.0, 1.0]);
    let mut round = round(&format!("health: 10, {SLASHER}"), &format!("health: 1e6, {NEAR}"));
    round.endless = true;
    round.step(LIGHT);
    run_to(&mut round, 7_200, STILL);
    assert_eq!((round.felled, round.ending), (1, None));
    let wind_ups = Vec::from_iter(round.landed.iter().map(|it| it.cut.lands - it.cut.began));
    let pauses = Vec::from_iter(round.landed.windows(2).map(|pair| pair[1].cut.began - pair[0].cut.ends));
    assert!(wind_ups.is_sorted_by(|one, next| one >= next) && pauses.is_sorted_by(|one, next| one >= next));
    assert_eq!((wind_ups[0], wind_ups.last(), pauses[0], pauses.last()), (30, Some(&27), 60, Some(&18)));
    assert!(wind_ups.iter().all(|&ticks| f64::from(ticks) / 60.0 > Skill::NOVICE.reaction));
}
