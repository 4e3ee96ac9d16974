//! The document that a designer works on, and the files that hold it.

mod document;
mod fight;
mod goal;
pub mod number;
mod players;
mod slider;
pub mod ticks;

pub use document::{ExportTarget, FORMAT_VERSION, Tuning, Variant};
pub use fight::{Attack, Fight, Hold};
pub use goal::{Goal, Metric};
pub use guardsmith_runtime::{Key, Values};
pub use players::{MeasuredTiming, Player, PlayerSettings};
pub use slider::{Slider, Unit, ValueInfo};
