//! Each sentence about a figure, once, for the window, the commands and the sheet.

pub mod band;
pub mod finding;
mod grade;
mod habits;
mod outcome;
pub mod playtest;
pub mod solver;

pub use grade::{effect, effect_between, ending, failure, grade, no_effect, roughly, short_grade, short_outcome};
pub use habits::{cost_of_habits, habit_finding};
pub use outcome::{on_attempt, outcome, what_kills, who_wins};

/// Where the simulated players' timing comes from.
pub const CREDIT: &str = "Timing comes from studies of volunteers on other tasks: Dunovan and others (spread), Hassall \
                          and others (blind waits), Franke (reactions), and drumming and tapping data (lapses). Each \
                          figure was measured on real people; their combination has not been tried against real parries. \
                          Trust comparisons more than percentages.";
