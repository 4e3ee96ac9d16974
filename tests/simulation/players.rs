use guardsmith::analysis::{player_table, sweeps};
use guardsmith::model::{MeasuredTiming, Metric, Param, Player, PlayerSettings, Swing, Tuning};
use guardsmith::presets::standard;
use guardsmith::sim::{Estimate, Orders, Pick, Progress, Setup, pick_run, run, trace};
use guardsmith::units::ticks;

use crate::plain::PlainFight;
use crate::{assert_near, fight, measured, on_threads, outcomes, played, schedule, set, with_fight};

fn holds(tuning: &Tuning, player: Player) -> Vec<(u32, u32)> {
    played(tuning, player).holds.iter().map(|hold| (hold.start, hold.end)).collect()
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
fn timed_players_parry_as_the_error_function_says() {
    for tick_rate in [20, 30, 50, 60, 144, 1000] {
        let tuning = Tuning { tick_rate, ..lone_attacks() };
        let window = f64::from(ticks::in_length(0.15, tick_rate)) / f64::from(tick_rate);
        for (player, sigma) in [(Player::Novice, 0.1), (Player::Average, 0.06), (Player::Expert, 0.03)] {
            let truth = libm::erf(window / (2.0 * sigma * std::f64::consts::SQRT_2));
            assert_estimates(measured(&tuning, player)[Metric::ParryShare], truth);
        }
    }
}

#[test]
fn a_measured_bias_shifts_the_presses() {
    let mut tuning = with_fight(fight(&[(100, 20.0)], &[]));
    tuning.players.me = Some(MeasuredTiming { bias: 0.05, spread: 0.0, lapse: None, attempts: 20 });
    assert_eq!(holds(&tuning, Player::Me), [(98, 101)]);
    tuning.players.me = Some(MeasuredTiming { bias: 0.1, spread: 0.0, lapse: None, attempts: 20 });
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
    tuning.players.expert_error = Some(0.0);
    assert_eq!(holds(&tuning, Player::Expert), [(235, 241)]);
}

#[test]
fn a_timed_player_only_blocks_what_cannot_be_timed() {
    let mut tuning = with_fight(fight(&[(100, 20.0)], &[]));
    assert_eq!(holds(&set(&tuning, &[(Param::ParryWindow, 0.0)]), Player::Novice), [(99, 101)]);
    tuning.fights[0].attacks[0].swing.startup = 0.24;
    assert_eq!(holds(&tuning, Player::Novice), [(90, 101)]);
    tuning.fights[0].attacks[0].swing.startup = 0.25;
    assert!(measured(&tuning, Player::Novice)[Metric::Parries].mean > 0.4);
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
    let tuning = lone_attacks();
    let wider = set(&tuning, &[(Param::ParryWindow, 0.1833), (Param::GuardMeter, 99.0)]);
    let [narrow, wide] = [&tuning, &wider].map(|tuning| holds(tuning, Player::Expert));
    // Two more ticks of window move every aim by exactly one.
    assert_eq!(narrow.len(), 20);
    assert!(narrow.iter().zip(&wide).all(|(narrow, wide)| narrow.0 == wide.0 + 1));
    assert_ne!(narrow, holds(&Tuning { seed: 2, ..tuning }, Player::Expert));
}

#[test]
fn means_and_errors_are_those_of_the_runs() {
    for (player, runs) in [(Player::Novice, 137), (Player::Tapper, 137), (Player::Tapper, 5)] {
        let tuning = Tuning { runs, players: PlayerSettings::default(), ..standard() };
        let (setup, stats) = (Setup::new(&tuning, None), measured(&tuning, player));
        let plain = PlainFight::new(&tuning.fights[0], 60);
        let each: Vec<_> = (0..runs).map(|run| plain.run(&setup, player, run)).collect();
        for (metric, mean) in Metric::ALL.into_iter().zip(plain.means(&setup, player, runs)) {
            let squares: f64 = each.iter().map(|run| (run[metric as usize] - mean).powi(2)).sum();
            let spread = (squares / f64::from(runs - 1)).sqrt();
            assert_near(stats[metric].mean, mean);
            assert_near(stats[metric].spread, spread);
            assert_near(stats[metric].error, spread / f64::from(runs).sqrt());
        }
    }
}

#[test]
fn picked_runs_are_the_best_the_worst_and_the_nearest_to_the_mean() {
    let tuning = standard();
    let (schedule, setup) = (schedule(&tuning), Setup::new(&tuning, None));
    let damage: Vec<f64> =
        (0..200).map(|it| run(&schedule, &setup, Player::Novice, it)[Metric::DamageThrough]).collect();
    let [best, typical, worst] = [Pick::Best, Pick::Typical, Pick::Worst].map(|pick| {
        let number =
            pick_run(&Orders::Script(schedule.clone()), &setup, Player::Novice, pick, &Progress::default()).unwrap();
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
            let typical = pick_run(&Orders::Script(schedule.clone()), &setup, Player::Tapper, Pick::Typical, &progress);
            (
                player_table(&Orders::Script(schedule.clone()), &setup, &progress),
                typical,
                sweeps(&quick, None, &progress),
            )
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

fn normal_below(z: f64) -> f64 {
    (1.0 + libm::erf(z / std::f64::consts::SQRT_2)) / 2.0
}

#[test]
fn measured_players_parry_by_their_spread_and_lapses_and_misjudge_blind_waits() {
    for ((player, spread, growth, lapse), blind) in SKILLS.into_iter().flat_map(|it| [(it, 0.0), (it, 0.5), (it, 1.0)])
    {
        let truth = (1.0 - lapse) * (2.0 * normal_below(0.075 / f64::hypot(spread, growth * blind)) - 1.0);
        assert_estimates(measured(&measured_against(|it| it.blind = blind), player)[Metric::ParryShare], truth);
    }
    let average = measured(&measured_against(|_| {}), Player::Average)[Metric::ParryShare].mean;
    assert!((0.89..0.92).contains(&average), "{average}");
}

#[test]
fn a_shorter_wind_up_never_finds_the_guard_up_more_often() {
    for (player, ..) in SKILLS {
        let stats = [10, 14, 17, 20, 23, 26, 30].map(|wind_up| {
            measured(&Tuning { runs: 100, ..measured_against(|it| it.startup = f64::from(wind_up) / 60.0) }, player)
        });
        let guarded = stats.map(|stats| ((stats[Metric::Parries].mean + stats[Metric::Blocks].mean) * 100.0).round());
        assert!(guarded.is_sorted() && guarded[0] == 0.0, "{guarded:?}");
        let damage = stats.map(|stats| stats[Metric::DamageShare].mean);
        assert!(damage[1] > 0.85 && damage[6] < 0.25 && damage[..4].is_sorted_by(|a, b| a >= b), "{damage:?}");
    }
}

#[test]
fn a_reaction_takes_its_time_and_the_game_s_lag() {
    for (lag, wind_up) in [(0.0, 18.0), (0.1, 24.0)] {
        let mut tuning = measured_against(|it| it.startup = wind_up / 60.0);
        tuning.players.lag = lag;
        // The last press that counts rounds to the tick before the hit.
        let in_time = normal_below((17.5 / 60.0 / 0.287_f64).ln() / 0.1) * normal_below(0.075 / 0.042);
        assert_estimates(measured(&tuning, Player::Average)[Metric::ParryShare], 0.98 * in_time);
    }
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
    assert!(second_parried(130, "") > 0.85);
    assert_eq!([second_parried(131, ""), second_parried(130, "Another")], [0.0; 2]);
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
