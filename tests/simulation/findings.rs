use guardsmith::analysis::fairness::fairness;
use guardsmith::analysis::{Finding, findings};
use guardsmith::model::{Address, Combo, Metric, Move, Param, Player, Swing, Tuning};
use guardsmith::sim::{HitOutcome, Progress, Setup, trace};
use guardsmith::words::finding::{assignments, detail, title};

use crate::fairness::{against, double};
use crate::{fight, measured, on_threads, parsed, schedule, set, with_fight};

const NO_ANSWER: &str = "A move has no answer";
const TOO_FAST: &str = "An opener is too fast for the average player";
const DEAD_GAP: &str = "Two hits fall in the dead gap";
const KILLER: &str = "One move does most of the killing";

fn all(tuning: &Tuning) -> Vec<Finding> {
    findings(tuning, &tuning.fights[0], &Setup::new(tuning, None), &[], &Progress::default()).unwrap()
}

fn named(name: &str, tuning: &Tuning) -> Option<Finding> {
    all(tuning).into_iter().find(|finding| title(&finding.flaw) == name)
}

/// The finding's words, and the tuning with its change made as `--set` would make it, in which the finding must be gone.
#[track_caller]
fn mended(name: &str, tuning: &Tuning) -> (String, Tuning) {
    let (finding, mut mended) = (named(name, tuning).expect("no such finding"), tuning.clone());
    let words = detail(&finding, tuning.tick_rate);
    for assignment in assignments(finding.mend.as_ref().expect(&words), tuning.tick_rate) {
        let (path, text) = assignment.rsplit_once('=').unwrap();
        let address = Address::parse(path, tuning).unwrap();
        mended.set_number(&address, address.row().parse(text, tuning.tick_rate).unwrap());
    }
    assert_eq!(named(name, &mended), None, "{words}");
    (words, mended)
}

fn with_move(swing: Swing) -> Tuning {
    Tuning { runs: 400, ..against(vec![Move::new("Cut", Swing::new(10.0)), Move::new("Blow", swing)]) }
}

fn boss(health: u32, third_move: &str) -> Tuning {
    parsed(&format!(
        r#"(version: 3, runs: 400, hero: (light: (damage: 10), dodge: (invulnerable: "14f", recovery: "16f")),
            enemies: [(name: "Ogre", health: {health}, moves: [
                (name: "Cut", startup: "40f", recovery: "40f", damage: 4),
                (name: "Chop", startup: "44f", recovery: "40f", damage: 4),
                (name: "Blow", recovery: "40f", {third_move})])],
            fights: [(name: "Fight", duration: 90, enemies: [(enemy: "Ogre")])])"#
    ))
}

#[test]
fn a_clean_fight_and_an_empty_one_have_no_findings() {
    assert_eq!(all(&with_fight(fight(&[(60, 15.0), (180, 15.0), (300, 15.0)], &[]))), []);
    assert_eq!(all(&with_fight(fight(&[], &[]))), []);
    assert_eq!(all(&with_move(Swing::new(12.0))), []);
}

#[test]
fn a_grab_has_no_answer_until_the_hero_can_dodge_it() {
    let (words, _) = mended(NO_ANSWER, &with_move(Swing { unblockable: true, ..Swing::new(5.0) }));
    assert!(
        words.starts_with("No guard stops Ogre: Blow, and the hero has no dodge. With “Can't block” off"),
        "{words}"
    );
    assert_eq!(named(NO_ANSWER, &boss(200, r#"startup: "50f", damage: 5, unblockable: true"#)), None);
    let (words, _) = mended(NO_ANSWER, &boss(200, r#"startup: "50f", damage: 5, unblockable: true, dodgeable: false"#));
    assert!(words.contains("it cannot be dodged. With “Can't dodge” off"), "{words}");
}

#[test]
fn a_fast_opener_is_found_and_the_same_move_inside_a_combo_is_not() {
    let mut fast = with_move(Swing { startup: 0.2, ..Swing::new(10.0) });
    let (words, slower) = mended(TOO_FAST, &fast);
    assert!(words.starts_with("Ogre: Blow gives 12 f of warning"), "{words}");
    let [before, after] = [&fast, &slower].map(|it| measured(it, Player::Average)[Metric::DamageThrough].mean);
    assert!(after < 0.6 * before, "{before} to {after}");
    fast.enemies[0].moves.iter_mut().for_each(|played| played.weight = 0.0);
    fast.enemies[0].combos = vec![Combo { name: "Both".into(), moves: vec!["Cut".into(), "Blow".into()], weight: 1.0 }];
    assert_eq!(named(TOO_FAST, &fast), None);
}

#[test]
fn the_dead_gap_follows_the_rules_and_offers_a_shorter_wait_after_a_parry() {
    let apart = |gap: u32| with_fight(fight(&[(60, 10.0), (60 + gap, 10.0)], &[]));
    let is_dead = |tuning: Tuning| named(DEAD_GAP, &tuning).is_some();
    assert_eq!([8, 9, 19, 20].map(|gap| is_dead(apart(gap))), [false, true, true, false]);
    assert!(is_dead(set(&apart(22), &[(Param::RaiseTime, 0.05)])));
    assert!(!is_dead(set(&apart(12), &[(Param::ParryStun, 0.2)])));
    let (words, quicker) = mended(DEAD_GAP, &with_move(double(0.3)));
    let expected = "Ogre: Blow (hit 2) lands 18 f after the hit before, and nobody can parry two hits 9 to 19 f apart. \
                    With re-guard after parry at ";
    assert!(words.starts_with(expected) && quicker.values.lower_time == 0.3, "{words}");
}

#[test]
fn a_change_that_only_perfect_play_could_use_is_not_offered() {
    let mut tuning = set(&with_move(double(0.3)), &[(Param::ParryWindow, 1.0 / 60.0)]);
    tuning.fights[0].health = 1000.0;
    assert_eq!(named(DEAD_GAP, &tuning).unwrap().mend, None);
}

#[test]
fn a_hit_that_breaks_a_full_meter_is_shown_doing_so() {
    let name = "An attack is larger than the meter";
    let bash = |cost| with_move(Swing { guard_damage: Some(cost), ..Swing::new(5.0) });
    let tuning = set(&bash(61.0), &[(Param::BreakReduction, 0.8), (Param::BreakTime, 0.3)]);
    assert!(mended(name, &tuning).0.starts_with("Ogre: Blow costs 61 to block, and the meter holds 60."));
    let finding = named(name, &tuning).unwrap();
    let shown = trace(&schedule(&tuning), &Setup::new(&tuning, None), finding.player, finding.run.unwrap());
    assert_eq!(shown.latest_hit(finding.tick).unwrap().outcome, HitOutcome::Broke);
    assert_eq!(named(name, &bash(60.0)), None);
    let mut unanswerable = bash(61.0);
    unanswerable.enemies[0].moves[1].swing.parryable = false;
    assert!(mended(NO_ANSWER, &unanswerable).0.contains("With its guard damage at "));
}

#[test]
fn mending_the_killer_brings_deaths_down() {
    let tuning = boss(1000, r#"startup: "70f", blind: "40f", damage: 70, unblockable: true"#);
    let (words, softer) = mended(KILLER, &tuning);
    let [before, after] = [&tuning, &softer].map(|it| measured(it, Player::Average)[Metric::DeathShare].mean);
    assert!(words.contains("of them to Ogre: Blow") && after < 0.85 * before, "{words} {before} to {after}");
    // Without it, the others still kill everyone.
    let mut hopeless = with_move(Swing { unblockable: true, ..Swing::new(500.0) });
    hopeless.enemies[0]
        .moves
        .extend(["A", "B"].map(|name| Move::new(name, Swing { startup: 0.05, ..Swing::new(12.0) })));
    assert_eq!(named(KILLER, &hopeless).unwrap().mend, None);
}

#[test]
fn a_fight_that_outlasts_its_time_is_shortened() {
    let (words, weaker) = mended("The time runs out", &boss(4000, r#"startup: "50f", damage: 4"#));
    assert!(words.contains("still fighting after 90 s") && words.contains("With Ogre's health at "), "{words}");
    assert!(measured(&weaker, Player::Average)[Metric::WinShare].mean > 0.8);
}

#[test]
fn mashing_that_pays_is_punished() {
    let tuning = set(&with_move(Swing::new(10.0)), &[(Param::LowerTime, 0.05), (Param::GuardReduction, 0.5)]);
    let (words, _) = mended("Blind tapping beats honest blocking", &tuning);
    assert!(words.contains("With mash penalty at "), "{words}");
}

#[test]
fn figures_already_gathered_and_the_number_of_threads_change_nothing() {
    let tuning = boss(400, r#"startup: "14f", damage: 50"#);
    let (fight, setup, progress) = (&tuning.fights[0], Setup::new(&tuning, None), Progress::default());
    let fares = [Player::Average, Player::Tapper].map(|it| fairness(&tuning, fight, &setup, it, &progress).unwrap());
    let found = on_threads(3, || findings(&tuning, fight, &setup, &fares, &progress).unwrap());
    assert!(found.len() >= 2, "{found:?}");
    assert_eq!(found, on_threads(1, || all(&tuning)));
}
