//! The inside of the `guardsmith` program, shared with its tests and benchmarks.
//!
//! This is not a stable interface. Games link `guardsmith-runtime`, and scripts call the commands.
#![doc(hidden)]

pub mod analysis;
pub mod cli;
pub mod editor;
pub mod engines;
pub mod presets;
pub mod report;
pub mod sim;
pub mod storage;
pub mod tuning;
#[cfg(feature = "window")]
pub mod ui;
