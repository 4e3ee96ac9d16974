//! How five simple habits fare in each encounter, and whether one of them answers everything.

use std::sync::Arc;

use rayon::prelude::*;

use crate::arena::{Arena, Ending, Habit};
use crate::model::{Fight, Tuning};
use crate::sim::{Cancelled, Progress};
use crate::units::number::counted;

/// Rounds are summed in batches of this many and in their order, so that threads change nothing.
const BATCH: u32 = 1_024;

/// Means over the rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Score {
    pub win_share: f64,
    /// A death counts as 0.
    pub health_left: f64,
    pub seconds: f64,
}

/// One encounter.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct HabitRow {
    pub fight: String,
    /// In the order of [`Habit::ALL`].
    pub scores: [Score; 5],
}

impl HabitRow {
    /// Whether `habit` wins at all, and no other wins more often, or as often with more health left.
    pub fn is_best(&self, habit: Habit) -> bool {
        let rank = |score: &Score| (score.win_share, score.health_left);
        let own = rank(&self.scores[habit as usize]);
        own.0 > 0.0 && self.scores.iter().all(|other| rank(other) <= own)
    }
}

/// Plays each encounter `tuning.runs` times with each habit. All habits meet the same orders.
pub fn habit_table(tuning: &Tuning, progress: &Progress) -> Result<Vec<HabitRow>, Cancelled> {
    let encounters: Vec<&Fight> = tuning.fights.iter().filter(|fight| fight.is_encounter()).collect();
    progress.plan((encounters.len() * Habit::ALL.len()) as u64 * u64::from(tuning.runs));
    let row = |fight: &Fight| {
        let (arena, mut scores) = (Arc::new(Arena::new(tuning, fight)), [Score::default(); 5]);
        for habit in Habit::ALL {
            scores[habit as usize] = score(&arena, habit, tuning.runs, progress)?;
        }
        Ok(HabitRow { fight: fight.name.clone(), scores })
    };
    encounters.into_iter().map(row).collect()
}

fn score(arena: &Arc<Arena>, habit: Habit, rounds: u32, progress: &Progress) -> Result<Score, Cancelled> {
    let play = |order| {
        let round = habit.play(arena, order);
        let won = matches!(round.ending, Some((Ending::Won, _)));
        progress.advance(1).map(|()| [f64::from(won), round.player.health, round.seconds()])
    };
    let mut sums = [0.0; 3];
    for first in (0..rounds).step_by(BATCH as usize) {
        let batch: Vec<_> = (first..rounds.min(first + BATCH)).into_par_iter().map(play).collect::<Result<_, _>>()?;
        sums = batch.into_iter().fold(sums, |sums, figures| std::array::from_fn(|index| sums[index] + figures[index]));
    }
    let [win_share, health_left, seconds] = sums.map(|sum| sum / f64::from(rounds));
    Ok(Score { win_share, health_left, seconds })
}

/// The habit that is best in every encounter, where there are at least two to compare.
pub fn best_everywhere(table: &[HabitRow]) -> Option<Habit> {
    let turtling_first = [Habit::Block].into_iter().chain(Habit::ALL);
    turtling_first.filter(|_| table.len() > 1).find(|&habit| table.iter().all(|row| row.is_best(habit)))
}

/// What to tell a designer when one habit is best everywhere: a title, and what to try.
pub fn habit_finding(table: &[HabitRow]) -> Option<(String, String)> {
    let habit = best_everywhere(table)?;
    let (title, advice) = match habit {
        Habit::Block => {
            ("Turtling", "Try a smaller meter, less reduction, an unblockable move or enemies that surround.")
        }
        Habit::Parry => ("Parrying", "Try a move that cannot be parried or blocked, or a crowd."),
        Habit::Dodge => ("Dodging", "Try a longer dodge recovery, wider arcs, quick combos or a longer parry stun."),
        Habit::Light => ("The light attack", "Try enemies with more health or a shield, or ones that do not flinch."),
        Habit::Heavy => ("The heavy attack", "Try a duel with an enemy that does not flinch, or a longer startup."),
    };
    let encounters = counted(table.len(), "encounter");
    let detail =
        format!("No other habit does better in any of the {encounters}, so players need learn only one. {advice}");
    Some((format!("{title} is best everywhere"), detail))
}
