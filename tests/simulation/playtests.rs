//! The test of a fit is prediction: logs are made by people whose ways are known, and the fit must give them back.

use guardsmith::analysis::playtest::{Cause, Entry, Figure, Study, Way, log_header, log_rows};
use guardsmith::format::table::Options;
use guardsmith::format::table::log::{self, LogFile};
use guardsmith::format::{Format, read, write};
use guardsmith::model::{Habit, Metric, Param, Player, Tuning};
use guardsmith::sim::{Progress, Schedule, Setup, Trial, measure};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64Mcg;

const GAME: &str = r#"(
    version: 3, name: "Game", runs: 1500, values: (parryWindow: "9f"),
    hero: (light: (damage: 10), dodge: (invulnerable: "12f", recovery: "20f")),
    enemies: [(name: "Knight", health: 400, pause: (min: 0.8, max: 1.4), moves: [
        (name: "Jab", startup: "19f", recovery: "24f", damage: 10),
        (name: "Slash", startup: "34f", recovery: "30f", damage: 24),
        (name: "Overhead", startup: "70f", blind: "28f", recovery: "44f", damage: 36),
        (name: "Flurry", startup: "30f", recovery: "40f", damage: 8,
         followUps: [(after: "8f", damage: 8), (after: "30f", damage: 12)]),
        (name: "Grab", startup: "46f", recovery: "50f", damage: 30, unblockable: true),
    ])],
    fights: [
        (name: "Knight", duration: 120, enemies: [(enemy: "Knight")]),
        (name: "Lone", duration: 2, attacks: [(at: 1.5, damage: 1, name: "Poke", startup: "60f")]),
    ],
)"#;

fn game() -> Tuning {
    read::parse(GAME.as_bytes(), None).unwrap().tuning
}

fn with_window(tuning: &Tuning, ticks: u32) -> Tuning {
    Tuning { values: tuning.values.with(Param::ParryWindow, f64::from(ticks) / 60.0 - 1e-6), ..tuning.clone() }
}

/// The rows of some attempts at the Knight, on other draws than any prediction's.
fn attempts(tuning: &Tuning, (player, habit): (Player, Habit), entry: Entry, count: u32) -> String {
    let (fight, progress) = (&tuning.fights[0], Progress::default());
    let seed = 77 + entry.tester.bytes().chain(entry.side.bytes()).fold(0, |sum, it| sum * 31 + u64::from(it));
    let setup = Setup { habit, seed, runs: 100, counts_attempts: false, ..Setup::new(tuning, None) };
    let schedule = Schedule::of(tuning, fight);
    let trial = Trial::new(&schedule, &setup, player, &progress).unwrap();
    let rows = |attempt| {
        let trace = trial.trace(attempt).unwrap();
        log_rows(Entry { attempt, ..entry }, &trace, &trace.script(fight, &schedule).attacks)
    };
    (0..count).map(rows).collect()
}

fn by(tester: &str) -> Entry<'_> {
    Entry { tester, ..Entry::default() }
}

fn study_of(tuning: &Tuning, text: &str) -> Study {
    let file = LogFile { name: "log.csv".into(), bytes: text.into() };
    let log = log::read(&[file], None, &Options::default(), 60, &|_| true).unwrap();
    assert_eq!(log.warnings, [""; 0]);
    Study::of(&log, tuning, &Progress::default()).unwrap()
}

fn study(tuning: &Tuning, rows: &str) -> Study {
    study_of(tuning, &(log_header(60) + rows))
}

/// By way of the saved file.
fn fitted(tuning: &Tuning, study: &Study) -> Tuning {
    let mut tuning = tuning.clone();
    study.fitted.as_ref().unwrap().put_in(&mut tuning);
    let saved = read::parse(write::tuning(&tuning, Format::Ron).as_bytes(), None).unwrap().tuning;
    assert_eq!(saved.population, tuning.population);
    saved
}

fn figure(tuning: &Tuning, fight: usize, metric: Metric) -> f64 {
    let setup = Setup { counts_attempts: metric == Metric::Attempts, ..Setup::new(tuning, None) };
    let schedule = Schedule::of(tuning, &tuning.fights[fight]);
    measure(&schedule, &setup, Player::Testers, &Progress::default()).unwrap()[metric].mean
}

/// A poke every two seconds, with a press so many ticks ahead of each.
fn pokes(tester: &str, leads: impl Iterator<Item = Option<f64>>) -> String {
    let rows = |(lead, hit): (Option<f64>, i32)| {
        let press = lead.map(|lead| hit - lead.clamp(-25.0, 40.0).round() as i32);
        let button = press.map(|at| format!("{tester},{at},press,\n{tester},{},release,\n", at.max(hit) + 1));
        format!("{}{tester},{hit},hit,Poke\n", button.unwrap_or_default())
    };
    leads.zip((240..).step_by(120)).map(rows).collect()
}

const POKES: &str = "tester,tick (60fps),event,move\n";

#[test]
fn follow_ups_are_predicted_where_a_parry_frees_the_guard_sooner() {
    let rules = r#"lowerTime: "18f", lowerAfterParry: "2f", mashPenalty: "3f", blockStun: "10f""#;
    let text = GAME.replace(r#"parryWindow: "9f""#, rules).replace(r#"after: "8f""#, r#"after: "14f""#);
    let tuning = read::parse(text.replace(r#"after: "30f""#, r#"after: "14f""#).as_bytes(), None).unwrap().tuning;
    let study = study(&tuning, &attempts(&tuning, (Player::Novice, Habit::Parry), by("A"), 200));
    let flurry = study.moves.iter().find(|it| it.name == "Flurry").unwrap();
    assert!((flurry.parried.tally.share().unwrap() - flurry.predicted.unwrap()).abs() < 0.06, "{flurry:?}");
}

#[test]
fn fitted_testers_play_as_their_log_does() {
    let crowd: &[_] = &[(Player::Novice, Habit::Best), (Player::Expert, Habit::Parry), (Player::Average, Habit::Block)];
    for (people, way) in [
        (&[(Player::Average, Habit::Parry)][..], Way::Parries),
        (&[(Player::Novice, Habit::Block)], Way::Blocks),
        (&[(Player::Average, Habit::Dodge)], Way::Dodges),
        (&[(Player::Tapper, Habit::Best)], Way::Mashes),
        (&[(Player::Turtle, Habit::Best)], Way::Holds),
        (crowd, Way::Blocks),
    ] {
        let names = ["A", "B", "C"];
        let rows = people.iter().zip(names).map(|(&person, name)| attempts(&game(), person, by(name), 200));
        let study = study(&game(), &String::from_iter(rows));
        assert_eq!((study.testers.last().unwrap().way, &study.mismatches[..]), (way, &[][..]), "{people:?}");
        for (group, tolerance) in study.moves.iter().map(|it| (it, 0.06)).chain([(&study.everyone, 0.03)]) {
            let [observed, predicted] = [group.parried.tally.share(), group.predicted].map(|it| it.unwrap_or(0.0));
            assert!((observed - predicted).abs() < tolerance, "{people:?} {}: {observed}, {predicted}", group.name);
        }
        let (won, predicted) =
            (study.wins.observed.tally.share().unwrap(), figure(&fitted(&game(), &study), 0, Metric::WinShare));
        assert!((won - predicted).abs() < 0.12, "{people:?} won {won}, and {predicted} was predicted");
    }
}

#[test]
fn presses_fitted_at_one_window_give_the_counted_shares_at_others() {
    let mut draws = Pcg64Mcg::seed_from_u64(1);
    let tails = rand_distr::StudentT::new(3.0).unwrap();
    let errors = Vec::from_iter((0..4_000).map(|_| (draws.random::<f64>() > 0.03).then(|| 1.7 * draws.sample(tails))));
    let played = with_window(&game(), 7);
    let rows = pokes("A", errors.iter().map(|error| error.map(|error: f64| 4.0 + error)));
    let tuning = Tuning { runs: 6_000, ..fitted(&played, &study_of(&played, &(POKES.to_owned() + &rows))) };
    for window in [5, 7, 9, 12, 15] {
        let counted =
            errors.iter().flatten().filter(|error| error.abs() < f64::from(window) / 2.0).count() as f64 / 4e3;
        let predicted = figure(&with_window(&tuning, window), 1, Metric::ParryShare);
        assert!((counted - predicted).abs() < 0.03, "{window} f: {counted}, {predicted}");
    }
}

#[test]
fn testers_meet_a_changed_move_as_people_would() {
    let tuning = fitted(&game(), &study(&game(), &attempts(&game(), (Player::Average, Habit::Parry), by("A"), 60)));
    let parried = |name: &str, startup: f64| {
        let mut tuning = tuning.clone();
        let attack = &mut tuning.fights[1].attacks[0];
        (attack.attacker, attack.name, attack.swing.startup) = ("Knight".into(), name.into(), startup);
        figure(&tuning, 1, Metric::ParryShare)
    };
    assert!(parried("Slash", 0.2) == 0.0 && parried("Slash", 0.6) > 0.75);
    assert!(parried("Jab", 0.6) > parried("Jab", 0.31) + 0.05);
    assert!(parried("Never met", 0.2) == 0.0 && parried("Never met", 0.6) > 0.6);
}

#[test]
fn a_mash_penalty_costs_a_fitted_masher_their_parries() {
    let mut draws = Pcg64Mcg::seed_from_u64(4);
    let (mut rows, mut tick) = (pokes("A", std::iter::repeat_n(None, 1_500)), 200);
    while tick < 120 * 1_502 {
        rows += &format!("A,{tick},press,\nA,{},release,\n", tick + draws.random_range(5..9));
        tick += draws.random_range(10..16);
    }
    let study = study_of(&game(), &(POKES.to_owned() + &rows));
    let (tuning, observed) = (fitted(&game(), &study), study.everyone.parried.tally.share().unwrap());
    assert_eq!(study.testers[0].way, Way::Mashes);
    assert!((figure(&tuning, 0, Metric::ParryShare) - observed).abs() < 0.04, "{observed}");
    let strict = Tuning { values: tuning.values.with(Param::MashPenalty, 0.1), ..tuning.clone() };
    assert!(figure(&strict, 0, Metric::ParryShare) < 0.7 * figure(&tuning, 0, Metric::ParryShare));
}

#[test]
fn the_fit_finds_who_improved() {
    let mut draws = Pcg64Mcg::seed_from_u64(2);
    let mut unease = |truth: f64| {
        let mut person = |number: u32| {
            let spread = |seen: u32| 2.0 * (1.0 + truth * (-f64::from(seen) / 8.0).exp());
            pokes(
                &number.to_string(),
                (0..80).map(|seen| Some(5.0 + spread(seen) * draws.sample::<f64, _>(StandardNormal))),
            )
        };
        let study = study_of(&game(), &(POKES.to_owned() + &String::from_iter((0..20).map(&mut person))));
        study.testers.iter().map(|it| it.learning.unwrap().unease).sum::<f64>() / 20.0
    };
    let (steady, learning) = (unease(0.0), unease(2.5));
    assert!(steady < 0.4 && learning > 1.6, "{steady}, {learning}");
}

#[test]
fn intervals_hold_the_truth_when_testers_differ() {
    let (mut draws, tuning) = (Pcg64Mcg::seed_from_u64(3), Tuning::default());
    let middle = f64::from(guardsmith::units::ticks::in_length(tuning.values.parry_window, 60) + 1) / 2.0;
    let mut holds_truth = || {
        let mut person = |number: u32| {
            let own = middle + 2.0 * draws.sample::<f64, _>(StandardNormal);
            pokes(&number.to_string(), (0..60).map(|_| Some(own + 2.0 * draws.sample::<f64, _>(StandardNormal))))
        };
        let rows = String::from_iter((0..6).map(&mut person));
        let fit = study_of(&tuning, &(POKES.to_owned() + &rows)).everyone.fit.unwrap();
        fit.bias.abs() <= fit.bias_margin.unwrap()
    };
    let held = (0..30).filter(|_| holds_truth()).count();
    assert!(held >= 27, "{held} of 30");
}

#[test]
fn a_game_that_is_off_by_a_tick_or_has_another_window_is_named() {
    let rows = attempts(&game(), (Player::Novice, Habit::Parry), by("A"), 40);
    let moved = |ticks: i64| {
        let row = |row: &str| {
            let mut cells = Vec::from_iter(row.split(',').map(String::from));
            let is_button = ["press", "release"].contains(&cells[2].as_str());
            cells[1] = (cells[1].parse::<i64>().unwrap() + ticks * i64::from(is_button)).to_string();
            cells.join(",")
        };
        String::from_iter(rows.split_inclusive('\n').map(row))
    };
    assert_eq!(study(&game(), &moved(1)).causes, [Cause::Early]);
    assert_eq!(study(&game(), &moved(-1)).causes, [Cause::Late]);
    let narrow = study(&with_window(&game(), 6), &rows);
    assert!(narrow.is_of_other_values() && narrow.off.is_none());
    assert_eq!(
        (&narrow.causes[..], narrow.fitted.unwrap().population.played_with.window),
        (&[Cause::Window(9)][..], 9)
    );
}

#[test]
fn the_built_in_players_are_off_only_for_testers_who_differ() {
    let off = |person| study(&game(), &attempts(&game(), person, by("A"), 40)).off;
    assert_eq!(
        (off((Player::Average, Habit::Best)), off((Player::Turtle, Habit::Best))),
        (None, Some(Figure::Parries))
    );
}

#[test]
fn two_sides_differ_by_more_than_noise_only_when_they_do() {
    let compared = |other: &Tuning| {
        let people = [("A", Player::Novice), ("B", Player::Average), ("C", Player::Expert), ("D", Player::Average)];
        let both = |(tester, player)| {
            let side = |tuning, side| attempts(tuning, (player, Habit::Parry), Entry { side, ..by(tester) }, 8);
            side(other, "A") + &side(&game(), "B")
        };
        study(&game(), &people.map(both).concat())
    };
    let (unlike, alike) = (compared(&with_window(&game(), 4)), compared(&game()));
    let parries = unlike.sides[0].parries.unwrap();
    assert!(parries.is_more_than_noise() && parries.amount() > 0.15, "{parries:?}");
    assert_eq!((unlike.own_sides, unlike.mismatches.len()), (vec!["B".to_owned()], 0));
    assert!(!alike.sides[0].parries.unwrap().is_more_than_noise() && alike.own_sides.is_empty());
}

#[test]
fn an_attempt_with_dropped_frames_is_left_out() {
    let person = (Player::Average, Habit::Parry);
    let rows = attempts(&game(), person, by("A"), 3)
        + &attempts(&game(), person, Entry { has_dropped_frames: true, ..by("B") }, 2);
    let study = study(&game(), &rows);
    assert_eq!((study.attempts, study.dropped, study.testers.len()), (3, 2, 1));
}

#[test]
fn testers_saved_without_their_people_do_not_react_twice() {
    let text = GAME.replace("hero:", "players: (testers: (bias: 0.0, spread: 0.03, lapse: 0.0)), hero:");
    let tuning = read::parse(text.replace("\"60f\"", "\"16f\"").as_bytes(), None).unwrap().tuning;
    assert!(figure(&tuning, 1, Metric::ParryShare) > 0.85);
}
