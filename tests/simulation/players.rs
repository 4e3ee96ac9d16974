use guardsmith::analysis::{player_table, sweeps};
use guardsmith::model::{FollowUp, Habit, MeasuredTiming, Metric, Param, Player, Swing, Tuning};
use guardsmith::presets::standard;
use guardsmith::sim::{Estimate, Pick, Progress, Setup, measure, pick_run, run, trace};
use guardsmith::units::ticks;

use crate::{assert_near, fight, on_threads, outcomes, played, schedule, set, with_fight};

/// Of someone who tries to parry everything.
fn parrying(tuning: &Tuning) -> Setup {
    Setup { habit: Habit::Parry, ..Setup::new(tuning, None) }
}

fn measured(tuning: &Tuning, player: Player) -> guardsmith::sim::Stats {
    measure(&schedule(tuning), &parrying(tuning), player, &Progress::default()).unwrap()
}

fn holds(tuning: &Tuning, player: Player) -> Vec<(u32, u32)> {
    trace(&schedule(tuning), &parrying(tuning), player, 0).holds.iter().map(|hold| (hold.start, hold.end)).collect()
}

/// Gives `me` this bias, no other error and no lapse.
fn steady(tuning: &mut Tuning, bias: f64) {
    tuning.players.me = Some(MeasuredTiming { bias, spread: 0.0, lapse: Some(0.0), attempts: 20 });
    tuning.fights[0].attacks.iter_mut().for_each(|attack| attack.swing.startup = 0.9);
}

/// The share of timing errors that lie below this many spreads: Student's t with 4 degrees of freedom.
fn errors_below(spreads: f64) -> f64 {
    let t = spreads * 1.1416;
    let x = t / (4.0 + t * t).sqrt();
    0.5 + 0.75 * x * (1.0 - x * x / 3.0)
}

/// Attacks so far apart that none affects another.
fn lone_attacks() -> Tuning {
    let attacks: Vec<_> = (1..=20).map(|attack| (attack * 180, 10.0)).collect();
    Tuning { runs: 500, ..with_fight(fight(&attacks, &[])) }
}

#[track_caller]
fn assert_estimates(estimate: Estimate, truth: f64) {
    assert!(
        estimate.error < 0.01 && (estimate.mean - truth).abs() < 3.5 * estimate.error,
        "{estimate:?} is not {truth}"
    );
}

#[test]
fn the_tapper_parries_nine_ticks_of_every_twenty_eight() {
    let every_tick: Vec<_> = (100..100 + 28 * 5).map(|tick| (tick, 1.0)).collect();
    let share = measured(&with_fight(fight(&every_tick, &[])), Player::Tapper)[Metric::ParryShare];
    assert_eq!((share.mean, share.error), (9.0 / 28.0, 0.0));

    let one_attack = Tuning { runs: 10_000, ..with_fight(fight(&[(100, 1.0)], &[])) };
    assert_estimates(measured(&one_attack, Player::Tapper)[Metric::ParryShare], 9.0 / 28.0);
}

#[test]
fn timed_players_parry_as_their_errors_say_at_any_rate() {
    for tick_rate in [20, 30, 50, 60, 144, 1000] {
        let mut tuning = Tuning { tick_rate, ..measured_against(|_| {}) };
        (tuning.players.novice_error, tuning.players.average_error) = (Some(0.1), Some(0.06));
        let window = f64::from(ticks::in_length(0.15, tick_rate)) / f64::from(tick_rate);
        for (player, spread, lapse) in [(Player::Novice, 0.1, 0.04), (Player::Average, 0.06, 0.02)] {
            let truth = (1.0 - lapse) * (2.0 * errors_below(window / 2.0 / spread) - 1.0);
            assert_estimates(measured(&tuning, player)[Metric::ParryShare], truth);
        }
    }
}

#[test]
fn a_measured_bias_shifts_the_presses() {
    let mut tuning = with_fight(fight(&[(100, 20.0)], &[]));
    steady(&mut tuning, 0.05);
    assert_eq!(holds(&tuning, Player::Me), [(98, 101)]);
    steady(&mut tuning, 0.1);
    assert_eq!(holds(&tuning, Player::Me), [], "a press after the hit is not made");
}

#[test]
fn the_blocker_lets_go_only_if_the_guard_can_rise_again() {
    assert_eq!(holds(&with_fight(fight(&[(100, 5.0), (130, 5.0)], &[])), Player::Blocker), [(90, 101), (120, 131)]);
    assert_eq!(holds(&with_fight(fight(&[(100, 5.0), (129, 5.0)], &[])), Player::Blocker), [(90, 130)]);
}

#[test]
fn aiming_players_pass_over_what_they_cannot_guard_or_have_cancelled() {
    let mut tuning = with_fight(fight(&[(60, 5.0), (120, 5.0), (180, 0.0), (240, 5.0), (280, 5.0)], &[]));
    tuning.fights[0].attacks[0].swing.unblockable = true;
    tuning.fights[0].attacks[1].angle = 90.0;
    tuning.fights[0].parry_stun = Some(1.0);
    steady(&mut tuning, 0.0);
    assert_eq!(holds(&tuning, Player::Me), [(235, 241)]);
}

#[test]
fn the_turtle_lets_go_for_one_tick_after_a_break_and_the_dodger_just_before() {
    let tuning = with_fight(fight(&[(100, 50.0), (120, 50.0)], &[]));
    assert_eq!(holds(&tuning, Player::Turtle), [(0, 121), (122, 241)]);
    assert_eq!(holds(&tuning, Player::BreakDodger), [(90, 119)]);
    assert_eq!(outcomes(&played(&tuning, Player::BreakDodger)), ["blocked", "unguarded"]);
    assert_eq!(holds(&tuning, Player::Idle), []);
}

#[test]
fn every_set_of_values_sees_the_same_draws() {
    let tuning = measured_against(|_| {});
    let wider = set(&tuning, &[(Param::ParryWindow, 0.1833), (Param::GuardMeter, 99.0)]);
    let [narrow, wide] = [&tuning, &wider].map(|tuning| holds(tuning, Player::Expert));
    // Two more ticks of window move every aim by exactly one.
    assert!(narrow.len() > 17 && narrow.len() == wide.len());
    assert!(narrow.iter().zip(&wide).all(|(narrow, wide)| narrow.0 == wide.0 + 1));
    assert_ne!(narrow, holds(&Tuning { seed: 2, ..tuning }, Player::Expert));
}

#[test]
fn means_and_errors_are_those_of_the_runs() {
    for (player, runs) in [(Player::Novice, 137), (Player::Tapper, 137), (Player::Tapper, 5)] {
        let tuning = Tuning { runs, ..with_fight(fight(&[(60, 20.0), (100, 30.0), (125, 50.0), (200, 20.0)], &[])) };
        let stats = measured(&tuning, player);
        let each: Vec<_> =
            (0..runs).map(|number| run(&schedule(&tuning), &parrying(&tuning), player, number)).collect();
        for metric in Metric::ALL {
            let mean = each.iter().map(|run| run[metric]).sum::<f64>() / f64::from(runs);
            let squares: f64 = each.iter().map(|run| (run[metric] - mean).powi(2)).sum();
            let spread = (squares / f64::from(runs - 1)).sqrt();
            assert_near(stats[metric].mean, mean);
            assert_near(stats[metric].spread, spread);
            assert_near(stats[metric].error, spread / f64::from(runs).sqrt());
        }
    }
}

#[test]
fn picked_runs_are_the_best_the_worst_and_the_nearest_to_the_mean() {
    let tuning = lone_attacks();
    let (schedule, setup) = (schedule(&tuning), Setup { runs: 200, ..parrying(&tuning) });
    let damage: Vec<f64> =
        (0..200).map(|it| run(&schedule, &setup, Player::Novice, it)[Metric::DamageThrough]).collect();
    let [best, typical, worst] = [Pick::Best, Pick::Typical, Pick::Worst].map(|pick| {
        let number = pick_run(&schedule, &setup, Player::Novice, pick, &Progress::default()).unwrap();
        trace(&schedule, &setup, Player::Novice, number).totals[Metric::DamageThrough]
    });
    let mean = damage.iter().sum::<f64>() / 200.0;
    assert!(best < typical && typical < worst);
    assert!(
        damage.iter().all(|&other| (best..=worst).contains(&other) && (typical - mean).abs() <= (other - mean).abs())
    );
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let (tuning, quick) = (standard(), Tuning { runs: 40, tick_rate: 20, ..standard() });
    let (schedule, setup, progress) = (schedule(&tuning), Setup::new(&tuning, None), Progress::default());
    let [one, two, five] = [1, 2, 5].map(|threads| {
        on_threads(threads, || {
            let typical = pick_run(&schedule, &setup, Player::Tapper, Pick::Typical, &progress);
            (player_table(&schedule, &setup, &progress), typical, sweeps(&quick, None, &progress))
        })
    });
    assert!(one.0.is_ok() && one == two && one == five);
}

/// Measured players against lone attacks that have this change.
fn measured_against(change: impl Fn(&mut Swing)) -> Tuning {
    let mut tuning = lone_attacks();
    for attack in &mut tuning.fights[0].attacks {
        attack.swing.startup = 1.0;
        change(&mut attack.swing);
    }
    tuning
}

const SKILLS: [(Player, f64, f64, f64); 3] =
    [(Player::Novice, 0.067, 0.16, 0.04), (Player::Average, 0.042, 0.09, 0.02), (Player::Expert, 0.027, 0.07, 0.01)];

#[test]
fn measured_players_parry_by_their_spread_and_lapses_and_misjudge_blind_waits() {
    for ((player, spread, growth, lapse), blind) in SKILLS.into_iter().flat_map(|it| [(it, 0.0), (it, 0.5), (it, 1.0)])
    {
        let truth = (1.0 - lapse) * (2.0 * errors_below(0.075 / f64::hypot(spread, growth * blind)) - 1.0);
        assert_estimates(measured(&measured_against(|it| it.blind = blind), player)[Metric::ParryShare], truth);
    }
    let average = measured(&measured_against(|_| {}), Player::Average)[Metric::ParryShare].mean;
    assert!((0.86..0.89).contains(&average), "{average}");
}

#[test]
fn a_shorter_wind_up_or_less_skill_is_never_the_easier() {
    let by_player = SKILLS.map(|(player, ..)| {
        [10, 14, 17, 20, 22, 24, 26, 28, 32, 60].map(|wind_up| {
            let stats = measured(
                &Tuning { runs: 100, ..measured_against(|it| it.startup = f64::from(wind_up) / 60.0) },
                player,
            );
            [stats[Metric::ParryShare].mean, (stats[Metric::Parries].mean + stats[Metric::Blocks].mean) / 20.0]
        })
    });
    let rises = |one: &[f64; 2], next: &[f64; 2]| one[0] <= next[0] + 0.02 && one[1] <= next[1];
    for shares in &by_player {
        assert!(shares.is_sorted_by(rises) && shares[0][1] < 0.01, "{shares:?}");
    }
    for wind_up in 0..by_player[0].len() {
        assert!(by_player.map(|shares| shares[wind_up]).is_sorted_by(rises), "{by_player:?}");
    }
}

#[test]
fn the_game_s_lag_takes_that_much_off_a_wind_up() {
    let parried = |lag, wind_up: f64| {
        let mut tuning = measured_against(|it| it.startup = wind_up / 60.0);
        tuning.players.lag = lag;
        measured(&tuning, Player::Average)[Metric::ParryShare].mean
    };
    assert!((0.4..0.6).contains(&parried(0.0, 18.0)), "a reaction takes 17 ticks");
    assert_near(parried(0.1, 24.0), parried(0.0, 18.0));
}

#[test]
fn a_combo_is_learnt_only_while_one_attacker_keeps_it_up() {
    // The first attack ends on tick 118, and the second winds up for 12.
    let second_parried = |tick: u32, attacker: &str| {
        let mut tuning = with_fight(fight(&[(100, 10.0), (tick, 10.0)], &[]));
        tuning.fights[0].attacks[0].swing.unblockable = true;
        (tuning.fights[0].attacks[1].swing.startup, tuning.fights[0].attacks[1].attacker) = (0.2, attacker.into());
        measured(&tuning, Player::Average)[Metric::Parries].mean
    };
    assert!(second_parried(130, "") > 0.82);
    assert!(second_parried(131, "") < 0.02 && second_parried(130, "Another") < 0.02);
}

#[test]
fn skill_matters_when_blocking() {
    for tuning in
        [measured_against(|it| it.parryable = false), set(&measured_against(|_| {}), &[(Param::ParryWindow, 0.0)])]
    {
        let [novice, average, expert] =
            SKILLS.map(|(player, ..)| measured(&tuning, player)[Metric::Blocks].mean / 20.0);
        assert!(0.9 < novice && novice < average && average < expert && expert < 1.0, "{novice} {average} {expert}");
    }
}

#[test]
fn a_wider_window_never_lowers_the_share_parried_at_any_spacing() {
    for gap in [12, 20, 22, 25, 28, 35] {
        let mut tuning = with_fight(fight(&Vec::from_iter((0..12).map(|hit| (100 + hit * gap, 1.0))), &[]));
        tuning.fights[0].attacks.iter_mut().for_each(|attack| attack.swing.startup = 0.6);
        for player in [Player::Novice, Player::Expert] {
            let share = |window: u32| {
                measured(&set(&tuning, &[(Param::ParryWindow, f64::from(window) / 60.0)]), player)[Metric::ParryShare]
                    .mean
            };
            let shares = Vec::from_iter((1..=24).map(share));
            // A press that is aimed earlier can now and then lose one hit of the thousands.
            assert!(shares.is_sorted_by(|own, wider| *own <= wider + 0.002), "{gap} f apart, {player:?}: {shares:?}");
        }
    }
}

#[test]
fn a_short_wait_and_a_mash_penalty_let_an_expert_parry_a_flurry_and_not_a_masher() {
    let rules = [(Param::LowerTime, 4.0), (Param::LowerAfterParry, 1.0), (Param::MashPenalty, 4.0)];
    for hits in [4, 20] {
        let flurry = vec![FollowUp { after: 0.25, damage: 1.0, guard_damage: None }; hits - 1];
        let mut tuning =
            set(&with_fight(fight(&[(200, 1.0), (600, 0.0)], &[])), &rules.map(|(key, frames)| (key, frames / 60.0)));
        tuning.fights[0].attacks[0].swing = Swing { startup: 0.6, follow_ups: flurry, ..Swing::new(1.0) };
        let [expert, masher] =
            [Player::Expert, Player::Tapper].map(|it| measured(&tuning, it)[Metric::ParryShare].mean);
        assert!(expert > 0.8 && masher < 0.3, "{hits} hits: {expert} and {masher}");
    }
}

#[test]
fn a_break_after_death_does_not_count() {
    let mut tuning = with_fight(fight(&[(60, 200.0), (240, 80.0)], &[]));
    tuning.fights[0].attacks[0].swing.unblockable = true;
    let totals = played(&tuning, Player::Turtle).totals;
    let figures = [Metric::SurvivalTime, Metric::BreakShare, Metric::FirstBreakTime].map(|metric| totals[metric]);
    assert_eq!(figures, [1.0, 0.0, tuning.fights[0].duration]);
}
