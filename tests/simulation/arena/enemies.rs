use guardsmith::sim::State;

use super::*;

/// The least angle at the player that holds every enemy.
fn spread(round: &Round) -> f64 {
    let mut angles = Vec::from_iter(
        round.combat.stage.bodies.iter().map(|it| Point::AHEAD.degrees_to(it.at - round.combat.stage.hero)),
    );
    angles.sort_by(f64::total_cmp);
    angles.push(angles[0] + 360.0);
    360.0 - angles.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max)
}

fn most_at_once(round: &mut Round) -> usize {
    let attackers = |_| {
        round.step(STILL);
        round.combat.foes.iter().filter(|it| it.busy_until >= round.tick).count()
    };
    (0..1_800).map(attackers).max().unwrap()
}

#[test]
fn an_enemy_with_only_moves_comes_to_the_player_and_keeps_its_pace() {
    let mut round = round(SLASHER, &foes(&[150]));
    run_to(&mut round, 400, STILL);
    assert_eq!(Vec::from_iter(landed(&round).iter().map(|it| it.strike.tick)), [90, 198, 306]);
    assert_eq!(landed(&round)[0].strike.angle, 150.0);
}

#[test]
fn a_telegraph_is_the_ground_that_is_hit_and_it_never_moves() {
    let mut was_hit = Vec::new();
    for leaves in 61..90 {
        let mut round = round(SLASHER, NEAR);
        run_to(&mut round, 61, STILL);
        let shown = body(&round, 0).attack.unwrap();
        run_to(&mut round, leaves, STILL);
        run_to(&mut round, 90, Controls { walk: RIGHT, ..STILL });
        let stands = round.combat.stage.hero;
        round.step(STILL);
        assert_eq!((body(&round, 0).attack, landed(&round).len() == 1), (Some(shown), shown.1.touches(stands)));
        was_hit.push(landed(&round).len());
    }
    assert_eq!((was_hit[0], was_hit[28]), (0, 1));
}

#[test]
fn nothing_moves_through_a_blind_time() {
    let mut round = round(&SLASHER.replace("damage", "blind: 0.25, damage"), &foes(&[0]));
    let mut shown = Vec::new();
    for tick in [70, 75, 89] {
        run_to(&mut round, tick + 1, STILL);
        shown.push((body(&round, 0).attack.unwrap().0.shown_progress(tick.into()), body(&round, 0).at));
    }
    assert!(shown[0].0 < shown[1].0 && shown[1] == shown[2] && shown[2].0 == 0.5, "{shown:?}");
}

#[test]
fn a_sentry_keeps_its_post_until_it_sees_the_player_and_then_wakes_the_rest() {
    let posts = r#"enemies: [(enemy: "Foe", patrol: [(x: 0, y: 4)]), (enemy: "Foe", patrol: [(x: 7, y: 5)])]"#;
    let mut round = round(&format!("sight: 4, {SLASHER}"), posts);
    run_to(&mut round, 300, STILL);
    assert_eq!((body(&round, 0).at, body(&round, 0).watching), (Point { x: 0.0, y: 4.0 }, Some(0)));
    run_until(&mut round, Controls { walk: Point::AHEAD, ..STILL }, |round| body(round, 0).watching.is_none());
    assert!((gap(&round, 0) - 3.9).abs() < 0.15 && body(&round, 1).watching.is_none());
}

#[test]
fn a_patrol_walks_round_its_points_and_does_not_see_behind() {
    let route = r#"enemies: [(enemy: "Foe", patrol: [(x: 0, y: 0), (x: 0, y: 5), (x: 5, y: 5)])]"#;
    let mut round = round("sight: 2", route);
    for (x, y) in [(0.0, 5.0), (5.0, 5.0), (1.5, 1.5)] {
        run_until(&mut round, STILL, |round| (body(round, 0).at - Point { x, y }).length() < 0.5);
        assert!(body(&round, 0).watching.is_some());
    }
}

#[test]
fn a_guard_comes_behind_his_shield_thrusts_thrice_lies_open_and_retreats() {
    let guard = r#"speed: 3, shield: true, retreats: true, pause: (min: "2s", max: "2s"), moves: [(name: "Thrusts", damage: 8,
        startup: 0.5, recovery: 0.9, knockback: 1.5, followUps: [(after: 0.3, damage: 8), (after: 0.3, damage: 8)])]"#;
    let mut round = round(guard, &foes(&[0]));
    run_until(&mut round, STILL, |round| round.combat.foes[0].is_guarding());
    let far = gap(&round, 0);
    run_to_after(&mut round, 60);
    assert!((far - gap(&round, 0) - 1.0).abs() < 0.01, "a third of 3 m/s");
    run_until(&mut round, STILL, |round| landed(round).len() == 2);
    assert!(round.combat.foes[0].is_guarding() && round.combat.stage.hero == HERO_START);
    run_until(&mut round, STILL, |round| landed(round).len() == 3);
    run_to_after(&mut round, 40);
    assert!(landed(&round).iter().all(|landed| landed.through == 8.0));
    assert!(
        ((round.combat.stage.hero - HERO_START).length() - 1.5).abs() < 0.01 && !round.combat.foes[0].is_guarding()
    );
    run_until(&mut round, STILL, |round| body(round, 0).attack.is_none());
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
    assert_eq!(Vec::from_iter(landed(&walled)[..6].iter().map(|it| it.strike.attacker)), [0, 1, 2, 0, 1, 2]);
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
    assert!(spread(&round) > 220.0, "{}", spread(&round));
}

#[test]
fn the_defensive_attack_less_often() {
    let hits = [0, 1].map(|share| {
        let mut round = round(&format!("defensiveBelow: {share}, {SLASHER}"), &format!("health: 1e6, {NEAR}"));
        round.step(LIGHT);
        run_to(&mut round, 1_200, STILL);
        landed(&round).len()
    });
    assert_eq!(hits, [11, 7]);
}

#[test]
fn a_shield_blocks_from_the_front_and_is_slow_to_cover_its_side() {
    let mut round = round("shield: true, parryChance: 0", &format!("frontArc: 120, {NEAR}"));
    run_to(&mut round, 30, STILL);
    round.step(LIGHT);
    run_to(&mut round, 60, STILL);
    round.combat.stage.hero = body(&round, 0).at + RIGHT;
    round.step(Controls { face: Some(RIGHT * -1.0), ..LIGHT });
    run_to(&mut round, 80, STILL);
    assert_eq!(blows(&round), ["blocked", "unguarded"]);
    assert_eq!(
        (round.combat.foes[0].health, round.combat.foes[0].shield.as_ref().unwrap().guard.meter()),
        (138.0, 50.0)
    );
    run_to(&mut round, 200, STILL);
    assert!(round.combat.foes[0].is_guarding() && body(&round, 0).facing.x > 0.9);
}

#[test]
fn a_shield_breaks_as_the_players_does() {
    let mut round = round("shield: true, parryChance: 0", NEAR);
    run_to(&mut round, 30, STILL);
    run_until(&mut round, LIGHT, |round| blows(round).len() == 7);
    assert_eq!(blows(&round)[5..], ["blocked", "broke"]);
    let it = &round.combat.foes[0];
    assert!(it.shield.as_ref().unwrap().guard.state() == State::Broken && it.stunned_until > round.tick);
}

#[test]
fn a_shield_can_parry_a_repeated_blow_and_stun_the_player() {
    let mut round = round("shield: true, parryChance: 1", &format!("parryStun: 0.8, {NEAR}"));
    run_to(&mut round, 30, STILL);
    run_until(&mut round, LIGHT, |round| blows(round).len() == 2);
    let ends = round.tick - 1 + 48;
    assert_eq!((blows(&round), round.combat.hero.free_from), (vec!["blocked", "parried"], ends));
    run_to(&mut round, ends, Controls { walk: RIGHT, ..GUARD });
    assert_eq!((round.combat.stage.hero, round.combat.guard().state()), (HERO_START, State::Open));
}

#[test]
fn only_an_enemy_that_flinches_loses_its_attack_to_a_hit() {
    let hits = [false, true].map(|flinches| {
        let mut round = round(&format!("flinches: {flinches}, {SLASHER}"), NEAR);
        run_to(&mut round, 65, STILL);
        round.step(LIGHT);
        run_to(&mut round, 100, STILL);
        landed(&round).len()
    });
    assert_eq!(hits, [1, 0]);
}

#[test]
fn a_crowd_surrounds_and_moving_sideways_strings_it_out() {
    let mut round = round(r#"formation: "surround", reach: 1.3"#, &foes(&[-25, -15, -5, 5, 15, 25]));
    round.combat.stage.hero.x = -5.0;
    run_to(&mut round, 600, STILL);
    assert!(spread(&round) > 280.0, "{}", spread(&round));
    run_until(&mut round, Controls { walk: RIGHT, ..STILL }, |round| round.combat.stage.hero.x > 7.0);
    assert!(spread(&round) < 60.0, "{}", spread(&round));
}
