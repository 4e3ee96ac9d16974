//! Each sentence about a figure, once, for the window, the commands and the sheet.

pub mod finding;
mod grade;
mod habits;
mod outcome;
pub mod playtest;
pub mod solver;

pub use grade::{effect, ending, failure, grade, roughly, short_grade, short_outcome};
pub use habits::{cost_of_habits, habit_finding};
pub use outcome::{on_attempt, outcome, what_kills, who_wins};
