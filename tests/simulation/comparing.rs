use std::collections::HashMap;

use guardsmith::analysis::{Baseline, Change, Comparison, PlayerChange, ValueChange, changed_hits, compare};
use guardsmith::model::{Attack, Combo, Enemy, Fight, Goal, Metric, Move, Param, Pause, Player, Swing, Tuning};
use guardsmith::sim::{Estimate, HitOutcome, Progress, Schedule, Setup, run};

use crate::{assert_near, fight, goal, judged, measured, played, schedule, set, with_fight};

/// Lone attacks, and an ogre to meet in any order.
fn duel() -> Tuning {
    let mut ogre = Enemy::new("Ogre");
    ogre.moves = vec![Move::new("Swipe", Swing::new(20.0)), Move::new("Slam", Swing::new(45.0))];
    let mut tuning = with_fight(fight(&Vec::from_iter((1..9).map(|second| (second * 120, 20.0))), &[]));
    tuning.fights.push(Fight { duration: 10.0, ..Fight::against("Ogre") });
    let gap = goal("Skill pays", Player::Expert, Metric::DamageThrough, None, Some(0.0));
    let gap = Goal { fight: "Ogre".into(), against: Some(Player::Novice), ..gap };
    let goals = vec![goal("Not free", Player::Average, Metric::ParryShare, None, Some(0.9)), gap];
    Tuning { enemies: vec![ogre], goals, ..tuning }
}

fn changed(change: impl FnOnce(&mut Tuning)) -> Tuning {
    let mut tuning = duel();
    change(&mut tuning);
    tuning
}

fn compared(tuning: &Tuning, baseline: &Tuning) -> Comparison {
    compare(tuning, &Baseline::of(baseline), None, &[0], &Progress::default()).unwrap()
}

fn row(comparison: &Comparison, player: Player) -> &PlayerChange {
    comparison.players[0].1.iter().find(|row| row.player == player).unwrap()
}

#[test]
fn a_tuning_ties_with_itself() {
    let comparison = compared(&duel(), &duel());
    assert_eq!((comparison.values.len(), comparison.players[0].1.len()), (0, 9));
    let players = comparison.players[0].1.iter().flat_map(|row| Metric::ALL.map(|metric| row.change(metric)));
    for change in players.chain(comparison.goals.iter().map(|goal| goal.change)) {
        assert_eq!(change, Change(Estimate::default()));
    }
}

#[test]
fn differences_are_paired_run_by_run() {
    let (before, after) = (duel(), set(&duel(), &[(Param::ParryWindow, 0.1666)]));
    let comparison = compared(&after, &before);
    assert_eq!(comparison.values, [ValueChange { key: Param::ParryWindow, before: 0.15, after: 0.1666 }]);

    let share = |tuning: &Tuning, number| {
        run(&schedule(tuning), &Setup::new(tuning, None), Player::Average, number)[Metric::ParryShare]
    };
    let gains: Vec<f64> = (0..200).map(|number| share(&after, number) - share(&before, number)).collect();
    let mean = gains.iter().sum::<f64>() / 200.0;
    let error = (gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / 199.0 / 200.0).sqrt();
    let row = row(&comparison, Player::Average);
    let Change(change) = row.change(Metric::ParryShare);
    assert_near(change.mean, mean);
    assert_near(change.error, error);
    assert!(error < row.after[Metric::ParryShare].less(row.before[Metric::ParryShare]).error * 0.9);
    assert_eq!((row.before, row.after), (measured(&before, Player::Average), measured(&after, Player::Average)));
}

#[test]
fn goals_carry_both_verdicts_and_their_difference() {
    let (before, after) = (duel(), set(&duel(), &[(Param::ParryWindow, 0.3), (Param::GuardMeter, 90.0)]));
    let goals = compared(&after, &before).goals;
    assert_eq!(goals.iter().map(|goal| goal.before).collect::<Vec<_>>(), judged(&before).goals);
    assert_eq!(goals.iter().map(|goal| goal.after).collect::<Vec<_>>(), judged(&after).goals);
    goals.iter().for_each(|goal| assert_near(goal.change.0.mean, goal.after.value.mean - goal.before.value.mean));
}

#[test]
fn a_difference_within_the_noise_is_a_tie() {
    let words = |mean, error, metric| Change(Estimate { mean, error, spread: 0.0 }).words(metric);
    assert_eq!(words(0.04, 0.021, Metric::ParryShare), "tie");
    assert_eq!(words(0.04, 0.019, Metric::ParryShare), "+4%");
    assert_eq!(words(-1.2, 0.0, Metric::SurvivalTime), "−1.2 s");
    assert_eq!(words(1e-12, 0.0, Metric::FinalMeter), "tie");
}

#[test]
fn a_baseline_runs_at_its_own_tick_rate() {
    let slow = Tuning { tick_rate: 30, ..duel() };
    let comparison = compared(&duel(), &Tuning { tick_rate: 30, ..Tuning::default() });
    assert_eq!(row(&comparison, Player::Average).before, measured(&slow, Player::Average));
    // Five ticks at 30 Hz outlast nine at 60; the other lengths fit both rates.
    assert_eq!(comparison.values, [ValueChange { key: Param::ParryWindow, before: 0.15, after: 0.15 }]);
    assert!(row(&comparison, Player::Average).change(Metric::ParryShare).words(Metric::ParryShare).starts_with('−'));
}

#[test]
fn lengths_of_one_tick_count_are_no_change() {
    assert_eq!(Baseline::of(&duel()).changes(&set(&duel(), &[(Param::ParryWindow, 0.14)])), []);
}

#[test]
fn the_change_in_a_gap_between_players_is_paired_on_an_encounter() {
    let (before, after) = (duel(), changed(|it| it.enemies[0].moves[1].swing.damage = 30.0));
    let gap = |tuning: &Tuning, number| {
        let (orders, setup) = (Schedule::of(tuning, &tuning.fights[1]), Setup::new(tuning, None));
        let damage = |player| run(&orders, &setup, player, number)[Metric::DamageThrough];
        damage(Player::Expert) - damage(Player::Novice)
    };
    let changes = Vec::from_iter((0..200).map(|number| gap(&after, number) - gap(&before, number)));
    let mean = changes.iter().sum::<f64>() / 200.0;
    let Change(change) = compared(&after, &before).goals[1].change;
    assert!(mean > 1.0, "{mean}");
    assert_near(change.mean, mean);
    assert_near(change.error, (changes.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 199.0 / 200.0).sqrt());
}

#[test]
fn every_kind_of_difference_is_put_into_words() {
    let combo = Combo { name: "Both".into(), moves: vec!["Swipe".into(), "Slam".into()], weight: 1.0 };
    let cases = [
        (changed(|it| it.enemies[0].moves[0].swing.startup = 0.5), r#"Move "Ogre: Swipe": wind-up 24 f → 30 f"#),
        (changed(|it| it.enemies[0].moves[1].weight = 3.0), r#"Move "Ogre: Slam": weight 1 → 3"#),
        (changed(|it| it.enemies[0].moves.reverse()), r#"Enemy "Ogre": moves in another order"#),
        (changed(|it| it.enemies[0].pause.max = 1.0), r#"Enemy "Ogre": pause 0.8–2 s → 0.8–1 s"#),
        (changed(|it| it.enemies[0].combos.push(combo)), r#"Combo "Ogre: Both": added"#),
        (changed(|it| it.fights[1].at_once = Some(1)), r#"Fight "Ogre": at once all → 1"#),
        (changed(|it| drop(it.fights[0].attacks.remove(0))), r#"Attack "Attack at 2 s in Fight": removed"#),
        (changed(|it| it.fights[0].attacks[1].at = 4.5), r#"Attack "Attack at 4.5 s in Fight": lands at 4 s → 4.5 s"#),
        (changed(|it| it.goals[0].max = Some(0.8)), r#"Goal "Not free": wanted at most 90% → at most 80%"#),
        (changed(|it| it.players.lag = 0.05), "Players: game's lag 0 ms → 50 ms"),
        (changed(|it| it.seed = 2), "Settings: seed 1 → 2"),
    ];
    for (tuning, words) in cases {
        let found = Baseline::of(&duel()).differences(&tuning);
        assert_eq!(Vec::from_iter(found.iter().map(ToString::to_string)), [words]);
    }
}

#[test]
fn a_fight_that_the_baseline_lacks_is_played_with_its_enemies() {
    let tuning = changed(|it| {
        it.enemies[0].moves[0].swing.damage = 5.0;
        let attacks = vec![Attack::of_move(1.0, "Ogre", &it.enemies[0].moves[0])];
        it.fights.insert(0, Fight { attacks, ..Fight::new("Added", 2.0) });
    });
    let (baseline, names) =
        (Baseline::of(&duel()), |it: &Tuning| Vec::from_iter(it.fights.iter().map(|it| it.name.clone())));
    assert_eq!((names(&baseline.applied_to(&tuning)), baseline.changed_fights(&tuning)), (names(&tuning), vec![0, 2]));
    assert_near(row(&compared(&tuning, &duel()), Player::Idle).change(Metric::DamageThrough).0.mean, -15.0);
}

#[test]
fn an_enemy_that_would_attack_without_end_is_not_lent_to_an_encounter() {
    let endless = changed(|it| {
        let swing = Swing { startup: 0.0, active: 0.0, recovery: 0.0, ..Swing::new(1.0) };
        (it.enemies[0].pause, it.enemies[0].moves) = (Pause { min: 0.0, max: 0.0 }, vec![Move::new("Tap", swing)]);
        it.fights.pop();
        it.goals.pop();
    });
    assert_eq!(Baseline::of(&endless).applied_to(&duel()).enemies, duel().enemies);
}

#[test]
fn an_added_attack_does_not_make_the_later_ones_look_changed() {
    let holds = [(55, 61), (180, 201)];
    let before = with_fight(fight(&[(60, 20.0), (200, 20.0)], &holds));
    let after = with_fight(fight(&[(30, 20.0), (60, 20.0), (200, 90.0)], &holds));
    let changed = changed_hits(&played(&before, Player::Script), &played(&after, Player::Script));
    assert_eq!(changed, HashMap::from([(2, HitOutcome::Blocked)]));
}

#[test]
fn changed_hits_are_keyed_by_attack_with_their_earlier_outcome() {
    let before = with_fight(fight(&[(200, 20.0), (60, 20.0)], &[(50, 61), (195, 201)]));
    let after = set(&before, &[(Param::ParryWindow, 0.2)]);
    let changed = changed_hits(&played(&before, Player::Script), &played(&after, Player::Script));
    assert_eq!(changed, HashMap::from([(1, HitOutcome::Blocked)]));
}
