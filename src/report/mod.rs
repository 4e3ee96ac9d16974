//! What leaves the program for people to read: the review sheet, the summary of a comparison, and tables.

mod changes;
mod command;
pub mod csv;
mod sheet;
mod summary;
mod text;

pub use changes::{RuleChange, caveats, main_fights, rule_changes, what_differs};
pub use command::{Remake, SHEET_NAME, option};
pub use sheet::{SheetInput, sheet, summary_html};
pub use summary::summary;
pub use text::{amount, assumptions, goal_figure, measured, plain};
