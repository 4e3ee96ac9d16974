//! What leaves the program for people to read: the review sheet, the summary of a comparison, and tables.

mod command;
pub mod csv;
mod sheet;
mod summary;
mod text;

pub use command::{Remake, SHEET_NAME, remake_command, remake_command_for};
pub use sheet::{SheetInput, sheet};
pub use summary::{RuleChange, caveats, rule_changes, summary};
pub use text::{amount, assumptions, measured, plain};
