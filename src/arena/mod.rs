//! The sparring game: a tick loop of its own, whose record is an ordinary fight.
//!
//! A round depends only on its [`Arena`], its order's number and one [`Input`] a tick.

mod conduct;
mod endless;
mod fighter;
mod geometry;
mod habit;
mod opponent;
mod prepared;
mod record;
mod round;

pub use endless::Ramp;
pub use fighter::{Act, Doing, Fighter, Input, Weight};
pub use geometry::{Area, BODY};
pub use habit::{Habit, Sparrer};
pub use opponent::{Cut, Opponent, Phase};
pub use prepared::{Arena, Entrant, Technique};
pub use record::{Impact, Landed, Struck};
pub use round::{Ending, Round};
