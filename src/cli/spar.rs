use std::iter::once;

use clap::Args;
use serde_json::{Value, json};

use super::input::{Draws, Input};
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::habits::{HabitRow, PURE, best_everywhere, habit_table};
use crate::model::{Fight, Habit, Tuning};
use crate::units::number::{counted, rounded};
use crate::words::habit_finding;

/// Play each encounter in the arena with each habit
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith spar duel.tuning.ron
  guardsmith spar duel.tuning.ron --set guardMeter=40 --runs 1000 --json")]
pub struct Spar {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    draws: Draws,
    /// Print each habit's scores as JSON
    #[arg(long)]
    json: bool,
}

impl Spar {
    pub fn run(self) -> Outcome {
        let document = self.draws.apply(self.input.open()?)?;
        let tuning = &document.tuning;
        if !tuning.fights.iter().any(Fight::is_encounter) {
            let path = document.path.display();
            return Err(format!("{path} has no encounters, and this command needs one: a fight with enemies").into());
        }
        let table = terminal::with_progress("Sparring", |progress| habit_table(tuning, progress))?;
        if self.json {
            json::print(as_json(tuning, &table))?;
        } else {
            as_page(tuning, &table).print()?;
        }
        Ok(Status::Done)
    }
}

fn as_page(tuning: &Tuning, table: &[HabitRow]) -> Page {
    let mut page = Page::default();
    let rounds = counted(tuning.runs as usize, "run");
    page.heading(format!("{} in the arena: {rounds} of each, seed {}", tuning.name, tuning.seed));
    let cell = |row: &HabitRow, habit: Habit| {
        let score = row.score(habit);
        let figures = format!("{}%, {}", rounded(score.win_share * 100.0, 1), rounded(score.health_left, 1));
        if habit != Habit::Best && row.is_best(habit) { Cell::good(figures + " *") } else { figures.into() }
    };
    let row =
        |row: &HabitRow| once(row.fight.as_str().into()).chain(Habit::ALL.map(|habit| cell(row, habit))).collect();
    let titles: Vec<_> = once("Encounter").chain(Habit::ALL.map(Habit::name)).collect();
    page.gap().table(&titles, table.iter().map(row));
    page.gap().line(Cell::faint("Runs won, and the mean health left. * is the best single habit."));
    page.line(Cell::faint("The habits are simulated, at the average player's timing."));
    if let Some((title, detail)) = habit_finding(table) {
        page.heading("Findings").line(Cell::unsure(format!("  {title}"))).line(format!("    {detail}"));
    }
    page
}

fn as_json(tuning: &Tuning, table: &[HabitRow]) -> Value {
    let fight = |row: &HabitRow| {
        let habits = Habit::ALL.into_iter().map(|habit| {
            let score = row.score(habit);
            let figures =
                json!({ "winShare": score.win_share, "healthLeft": score.health_left, "seconds": score.seconds });
            (habit.name(), figures)
        });
        let best: Vec<_> = PURE.into_iter().filter(|&habit| row.is_best(habit)).map(Habit::name).collect();
        json!({ "name": row.fight, "habits": json::object(habits), "best": best })
    };
    let finding = habit_finding(table).map(|(name, detail)| json!({ "name": name, "detail": detail }));
    json!({
        "runs": tuning.runs,
        "seed": tuning.seed,
        "fights": Value::from_iter(table.iter().map(fight)),
        "bestEverywhere": best_everywhere(table).map(Habit::name),
        "findings": Value::from_iter(finding),
    })
}
