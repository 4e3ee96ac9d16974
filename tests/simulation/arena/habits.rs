use guardsmith::analysis::habits::{HabitRow, best_everywhere, habit_finding, habit_table};
use guardsmith::arena::Habit;
use guardsmith::model::{Fight, Param};
use guardsmith::presets::BUNDLED;
use guardsmith::sim::Progress;

use super::*;
use crate::{on_threads, set};

fn table(tuning: &Tuning, runs: u32) -> Vec<HabitRow> {
    habit_table(&Tuning { runs, ..tuning.clone() }, &Progress::default()).unwrap()
}

#[test]
fn in_no_bundled_tuning_is_one_habit_best_everywhere() {
    let mut faults = Vec::new();
    for base in BUNDLED.iter().map(|bundled| bundled.tuning()) {
        for tuning in base.combinations().iter().map(|names| base.with_variants(names)).chain([base.clone()]) {
            let table = table(&tuning, if tuning.name == base.name { tuning.runs } else { 30 });
            if table.len() < 2 || best_everywhere(&table).is_some() {
                faults.push((tuning.name, table.len(), best_everywhere(&table)));
            }
        }
    }
    assert_eq!(faults, []);
}

#[test]
fn the_heavy_attack_is_a_bad_trade_in_a_duel_and_the_answer_to_a_crowd() {
    let table = table(&BUNDLED.iter().find(|it| it.stem == "crowd").unwrap().tuning(), 40);
    let row = |name| table.iter().find(|row| row.fight == name).unwrap();
    let [light, heavy, others @ ..] = row("Ringleader").scores.map(|score| score.health_left);
    assert!(others.into_iter().all(|other| heavy < other) && heavy < light);
    assert!(row("Surrounded").is_best(Habit::Heavy));
}

#[test]
fn each_habit_keeps_to_its_own_answer() {
    let arena = round(SLASHER, &format!("health: 1000, {NEAR}")).arena;
    for habit in Habit::ALL {
        let round = habit.play(&arena, 0);
        let count = |outcome| outcomes(&round).into_iter().filter(|&it| it == outcome).count();
        let own = round.impacts.iter().filter(|it| matches!(it.struck, Struck::Opponent(..)));
        assert!(own.clone().count() >= 10 && own.clone().all(|it| (it.damage == 16.0) == (habit == Habit::Heavy)));
        assert_eq!(round.as_fight().holds.is_empty(), !matches!(habit, Habit::Block | Habit::Parry), "{habit:?}");
        assert_eq!(count("parried") > count("blocked"), habit == Habit::Parry, "{habit:?}");
        assert!(habit != Habit::Dodge || round.landed.len() <= 1);
    }
}

#[test]
fn a_free_block_against_attacks_too_fast_to_see_makes_turtling_best() {
    let fast = r#"pause: (min: 0.6, max: 1.2), moves: [(name: "Jab", damage: 30, startup: 0.15, recovery: 0.6)]"#;
    let mut tuning = set(&tuning(fast, NEAR), &[(Param::GuardReduction, 1.0), (Param::GuardMeter, 9_000.0)]);
    assert_eq!(habit_finding(&table(&tuning, 10)), None, "one encounter is no comparison");
    tuning.fights.push(Fight { name: "Gate".into(), ..Fight::against("Foe") });
    assert_eq!(habit_finding(&table(&tuning, 10)).unwrap().0, "Turtling is best everywhere");
}

#[test]
fn scores_do_not_depend_on_threads() {
    let tuning = tuning(SLASHER, &foes(&[0, 60]));
    assert_eq!(on_threads(1, || table(&tuning, 12)), on_threads(3, || table(&tuning, 12)));
}
