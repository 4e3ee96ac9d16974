//! Judges values: rule checks, goals, findings, passing ranges, comparisons and the solver.

mod checks;
mod compare;
mod consequence;
mod evidence;
mod findings;
mod heat_map;
mod judge;
mod player_table;
mod slider;
mod solver;
mod sweep;

pub use checks::{RULE_COUNT, RuleCheck, checks_that_catch, rule_checks, rule_name};
pub use compare::{Baseline, Change, Comparison, GoalChange, PlayerChange, ValueChange, changed_hits, compare};
pub use consequence::{consequence, stretch};
pub use evidence::{Phrase, evidence};
pub use findings::{Finding, FindingKind, findings};
pub use heat_map::{HeatMap, heat_map};
pub use judge::{Criterion, GoalResult, Judge, Verdict, verdict};
pub use player_table::{PlayerRow, TABLE_METRICS, player_table};
pub use slider::Slider;
pub use solver::{Conflict, Proposal, ProposedChange, solve};
pub use sweep::{PassingRange, Sweep, SweepStep, sweep, sweeps};
