//! The document that a designer works on, and the files that hold it.

mod document;
mod fight;
mod format;
mod goal;
pub mod limits;
pub mod names;
pub mod number;
mod players;
mod problem;
pub mod quantity;
mod range;
pub mod read;
pub mod repeat;
mod saved;
pub mod schema;
mod slider;
pub mod table;
mod text;
pub mod ticks;
mod validate;
pub mod write;

pub use document::{ExportTarget, FORMAT_VERSION, Tuning, Variant};
pub use fight::{Attack, Fight, Hold};
pub use format::{Format, Kind};
pub use goal::{Goal, Metric};
pub use guardsmith_runtime::{Key, Values};
pub use names::UnknownName;
pub use players::{MeasuredTiming, Player, PlayerSettings};
pub use problem::Problem;
pub use quantity::QuantityError;
pub use read::{Loaded, ReadError};
pub use slider::{Slider, Unit, ValueInfo};
pub use text::read_bounded;
pub use validate::{validate, warnings};
