//! How five simple habits fare in the arena.

use super::name;
use crate::analysis::fairness::percent;
use crate::analysis::habits::{HabitRow, PURE, habit_table};
use crate::model::Habit;
use crate::model::Tuning;
use crate::sim::{Cancelled, Progress};
use crate::units::number::rounded;
use crate::words::habit_finding;

const MOST_ENCOUNTERS: usize = 8;
const MOST_ROUNDS: u32 = 200;

pub struct HabitSection {
    pub rounds: u32,
    pub rows: Vec<(String, [HabitCell; 5])>,
    pub left_out: usize,
    pub finding: Option<(String, String)>,
}

pub struct HabitCell {
    pub wins: String,
    pub health: String,
    pub is_best: bool,
}

impl HabitSection {
    /// There is none without an encounter.
    pub fn new(tuning: &Tuning, progress: &Progress) -> Result<Option<Self>, Cancelled> {
        let encounters = || tuning.fights.iter().filter(|fight| fight.is_encounter());
        let (fights, runs) = (encounters().take(MOST_ENCOUNTERS).cloned().collect(), tuning.runs.min(MOST_ROUNDS));
        let table = habit_table(&Tuning { fights, runs, ..tuning.clone() }, progress)?;
        let row = |row: &HabitRow| {
            let cell = |habit: Habit| HabitCell {
                wins: percent(row.score(habit).win_share),
                health: rounded(row.score(habit).health_left, 0),
                is_best: row.is_best(habit),
            };
            (name(&row.fight), PURE.map(cell))
        };
        let left_out = encounters().skip(MOST_ENCOUNTERS).count();
        let finding = habit_finding(&table).filter(|_| left_out == 0);
        Ok((!table.is_empty()).then(|| Self { rounds: runs, rows: table.iter().map(row).collect(), left_out, finding }))
    }
}
