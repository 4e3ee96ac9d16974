//! The document that a designer works on. It knows no file format.

mod bounds;
mod enemy;
mod fight;
mod goal;
pub mod limits;
pub mod lookup;
mod parameter;
mod players;
mod problem;
pub mod repeat;
mod roster;
mod sparring;
mod starting_goals;
mod swing;
mod tuning;
mod validate;
mod values;
mod variant;
mod warnings;

pub use bounds::Bounds;
pub use enemy::{Combo, Enemy, Move, Pause};
pub use fight::{Attack, Fight, Foe, Hold, MoveLink};
pub use goal::{Goal, Metric};
pub use parameter::{Param, ValueInfo};
pub use players::{MeasuredTiming, Player, PlayerModel, PlayerSettings, Skill};
pub use problem::{Problem, Step};
pub use roster::Roster;
pub use sparring::{Build, Dodge, Formation, PlayerAttack, Point, Sparring};
pub use swing::{FollowUp, Swing, SwingKey};
pub use tuning::{ExportTarget, Tuning};
pub use validate::validate;
pub use values::Values;
pub use variant::{Factor, Variant};
pub use warnings::warnings;
