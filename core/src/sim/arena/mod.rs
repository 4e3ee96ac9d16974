//! The arena: the same fight on a floor, where distance counts. A person plays it a tick at a time.

mod floor;
mod geometry;
mod round;
mod walking;

pub use floor::{Body, Floor, HERO_START, Impact, Struck};
pub use geometry::{Area, BODY};
pub use round::{Controls, Round};
