//! The inside of the `guardsmith` program, shared with its tests and benchmarks.
//!
//! This is not a stable interface. Games link `guardsmith-runtime`, and scripts call the commands.
#![doc(hidden)]
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

pub mod analysis;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod editor;
pub mod engines;
pub mod format;
pub mod host;
pub mod presets;
pub mod report;
pub mod share;
#[cfg(feature = "window")]
pub mod ui;
pub mod words;

pub use guardsmith_core::{model, sim, units};
