//! The inside of the `guardsmith` program, shared with its tests and benchmarks.
//!
//! This is not a stable interface. Games link `guardsmith-runtime`, and scripts call the commands.
#![doc(hidden)]

pub mod analysis;
pub mod arena;
pub mod cli;
pub mod editor;
pub mod engines;
pub mod format;
pub mod host;
pub mod model;
pub mod presets;
pub mod report;
pub mod sim;
#[cfg(feature = "window")]
pub mod ui;
pub mod units;
