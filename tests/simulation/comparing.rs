use std::collections::HashMap;

use guardsmith::analysis::{Baseline, Change, Comparison, PlayerChange, ValueChange, changed_hits, compare};
use guardsmith::model::{Metric, Param, Player, Tuning};
use guardsmith::presets::standard;
use guardsmith::sim::{Estimate, HitOutcome, Progress, Setup, run};

use crate::{assert_near, fight, judged, measured, played, schedule, set, with_fight};

fn compared(tuning: &Tuning, baseline: &Tuning) -> Comparison {
    compare(tuning, &Baseline::of(baseline), None, &[0], &Progress::default()).unwrap()
}

fn row(comparison: &Comparison, player: Player) -> &PlayerChange {
    comparison.players[0].1.iter().find(|row| row.player == player).unwrap()
}

#[test]
fn a_tuning_ties_with_itself() {
    let comparison = compared(&standard(), &standard());
    assert_eq!((comparison.values.len(), comparison.players[0].1.len()), (0, 9));
    let players = comparison.players[0].1.iter().flat_map(|row| Metric::ALL.map(|metric| row.change(metric)));
    for change in players.chain(comparison.goals.iter().map(|goal| goal.change)) {
        assert_eq!(change, Change(Estimate::default()));
    }
}

#[test]
fn differences_are_paired_run_by_run() {
    let (before, after) = (standard(), set(&standard(), &[(Param::ParryWindow, 0.1666)]));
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
    assert!(error < row.after[Metric::ParryShare].less(row.before[Metric::ParryShare]).error / 2.0);
    assert_eq!((row.before, row.after), (measured(&before, Player::Average), measured(&after, Player::Average)));
}

#[test]
fn goals_carry_both_verdicts_and_their_difference() {
    let (before, after) = (standard(), set(&standard(), &[(Param::ParryWindow, 0.3), (Param::GuardMeter, 90.0)]));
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
    let slow = Tuning { tick_rate: 30, ..standard() };
    let comparison = compared(&standard(), &Tuning { fights: Vec::new(), goals: Vec::new(), ..slow.clone() });
    assert_eq!(row(&comparison, Player::Average).before, measured(&slow, Player::Average));
    // Five ticks at 30 Hz outlast nine at 60; the other lengths fit both rates.
    assert_eq!(comparison.values, [ValueChange { key: Param::ParryWindow, before: 0.15, after: 0.15 }]);
    assert!(row(&comparison, Player::Average).change(Metric::ParryShare).words(Metric::ParryShare).starts_with('−'));
}

#[test]
fn lengths_of_one_tick_count_are_no_change() {
    assert_eq!(Baseline::of(&standard()).changes(&set(&standard(), &[(Param::ParryWindow, 0.14)])), []);
}

#[test]
fn changed_hits_are_keyed_by_attack_with_their_earlier_outcome() {
    let before = with_fight(fight(&[(200, 20.0), (60, 20.0)], &[(50, 61), (195, 201)]));
    let after = set(&before, &[(Param::ParryWindow, 0.2)]);
    let changed = changed_hits(&played(&before, Player::Script), &played(&after, Player::Script));
    assert_eq!(changed, HashMap::from([(1, HitOutcome::Blocked)]));
}
