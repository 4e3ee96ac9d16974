use guardsmith::analysis::habits::{HabitRow, PURE, habit_table};
use guardsmith::model::{Fight, Habit, Param, Player};
use guardsmith::sim::{Progress, Setup, trace};
use guardsmith::words::habit_finding;

use super::*;
use crate::{on_threads, set};

fn table(tuning: &Tuning, runs: u32) -> Vec<HabitRow> {
    habit_table(&Tuning { runs, ..tuning.clone() }, &Progress::default()).unwrap()
}

#[test]
fn each_habit_keeps_to_its_own_answer() {
    let tuning = tuning(SLASHER, &format!("health: 1000, {NEAR}"));
    for habit in PURE {
        let run = trace(&crate::schedule(&tuning), &Setup { habit, ..Setup::new(&tuning, None) }, Player::Expert, 0);
        let count = |outcome| run.hits.iter().filter(|hit| hit.outcome == outcome).count();
        assert!(run.blows.len() >= 10 && run.blows.iter().all(|it| (it.damage == 16.0) == (habit == Habit::Heavy)));
        assert_eq!(run.holds.is_empty(), !matches!(habit, Habit::Block | Habit::Parry), "{habit:?}");
        assert_eq!(count(HitOutcome::Parried) > count(HitOutcome::Blocked), habit == Habit::Parry, "{habit:?}");
        assert_eq!(count(HitOutcome::Dodged) > 0, habit == Habit::Dodge);
    }
}

#[test]
fn a_dodge_of_no_length_saves_nobody() {
    let mut tuning = tuning(&format!("health: 400, {SLASHER}"), NEAR);
    let wins = [0.0, 1.0 / 60.0, 0.2].map(|invulnerable| {
        tuning.hero.dodge.as_mut().unwrap().invulnerable = invulnerable;
        table(&tuning, 20)[0].score(Habit::Dodge).win_share
    });
    assert!(wins[0] == 0.0 && wins[1] < 0.2 && wins[2] > 0.9, "{wins:?}");
}

#[test]
fn a_free_block_against_attacks_that_are_hard_to_time_makes_turtling_best() {
    let fast = r#"health: 600, moves: [(name: "Feint", damage: 30, startup: 1.5, blind: 1.2, recovery: 0.6)]"#;
    let mut tuning = set(
        &tuning(fast, NEAR),
        &[(Param::GuardReduction, 1.0), (Param::GuardMeter, 9_000.0), (Param::ParryWindow, 0.03)],
    );
    assert_eq!(habit_finding(&table(&tuning, 10)), None, "one encounter is no comparison");
    tuning.fights.push(Fight { name: "Gate".into(), ..tuning.fights[0].clone() });
    assert_eq!(habit_finding(&table(&tuning, 10)).unwrap().0, "Turtling is best everywhere");
}

#[test]
fn scores_do_not_depend_on_threads() {
    let tuning = tuning(SLASHER, &foes(&[0, 60]));
    assert_eq!(on_threads(1, || table(&tuning, 12)), on_threads(3, || table(&tuning, 12)));
}
