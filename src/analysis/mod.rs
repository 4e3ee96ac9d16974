//! Judges values: rule checks, goals, findings, passing ranges, comparisons and the solver.

mod checks;
mod compare;
mod consequence;
pub mod fairness;
mod findings;
pub mod habits;
pub mod import;
mod judge;
pub mod overview;
mod player_table;
pub mod playtest;
pub mod robustness;
mod slider;
mod solver;
mod sweep;

pub use checks::*;
pub use compare::*;
pub use consequence::*;
pub use findings::*;
pub use judge::*;
pub use player_table::*;
pub use slider::Slider;
pub use solver::*;
pub use sweep::*;
