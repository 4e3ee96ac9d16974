//! What keeping to one habit comes to.

use crate::analysis::fairness::percent;
use crate::analysis::habits::{HabitRow, best_everywhere};
use crate::model::{Habit, Metric};
use crate::sim::Stats;
use crate::units::number::counted;

/// "Only parrying wins 41%, only blocking 0% and only dodging 22%."
pub fn cost_of_habits(habits: &[(Habit, Stats)], can_be_won: bool) -> String {
    let (verb, metric) = if can_be_won { ("wins", Metric::WinShare) } else { ("dies in", Metric::DeathShare) };
    let part = |(index, (habit, stats)): (usize, &(Habit, Stats))| {
        let (doing, share) = (doing(*habit), percent(stats[metric].mean));
        match index {
            0 => format!("Only {doing} {verb} {share} of runs"),
            _ if index + 1 == habits.len() => format!(" and only {doing} {share}"),
            _ => format!(", only {doing} {share}"),
        }
    };
    habits.iter().enumerate().map(part).collect::<String>() + "."
}

fn doing(habit: Habit) -> &'static str {
    match habit {
        Habit::Best => "choosing",
        Habit::Parry => "parrying",
        Habit::Block => "blocking",
        Habit::Dodge => "dodging",
        Habit::Light => "light attacks",
        Habit::Heavy => "heavy attacks",
    }
}

/// What to tell a designer when one habit is best everywhere: a title, and why it matters.
pub fn habit_finding(table: &[HabitRow]) -> Option<(String, String)> {
    let title = match best_everywhere(table)? {
        Habit::Block => "Turtling",
        Habit::Parry | Habit::Best => "Parrying",
        Habit::Dodge => "Dodging",
        Habit::Light => "The light attack",
        Habit::Heavy => "The heavy attack",
    };
    let encounters = counted(table.len(), "encounter");
    Some((
        format!("{title} is best everywhere"),
        format!("No other single habit does better in any of the {encounters}."),
    ))
}
