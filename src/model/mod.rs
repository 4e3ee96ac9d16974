//! The document that a designer works on. It knows no file format.

mod bounds;
mod fight;
mod goal;
pub mod limits;
pub mod lookup;
mod parameter;
mod players;
mod problem;
pub mod repeat;
mod tuning;
mod validate;

pub use bounds::Bounds;
pub use fight::{Attack, Fight, Hold};
pub use goal::{Goal, Metric};
pub use guardsmith_runtime::{Key, Values};
pub use parameter::ValueInfo;
pub use players::{MeasuredTiming, Player, PlayerSettings};
pub use problem::{Problem, Step};
pub use tuning::{ExportTarget, Tuning, Variant};
pub use validate::{validate, warnings};
