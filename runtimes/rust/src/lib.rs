//! The block, parry and guard-break state machine that Guardsmith tunes.
//!
//! The game owns the loop. On each fixed tick it passes the tick's hits to
//! [`Guard::hit`], then calls [`Guard::step`] once with the button's level.
//!
//! ```
//! use guardsmith_runtime::{Guard, Outcome, Values};
//!
//! let mut guard = Guard::new(Values::default());
//! guard.step(true, 1.0 / 60.0);
//! assert_eq!(guard.hit(20.0, true).outcome, Outcome::Parried);
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `json`, `ron` | `Preset::from_json`, `Preset::from_ron`: load and validate an exported preset |
//! | `serde` | `Serialize` and `Deserialize` for [`Guard`], [`Values`], [`State`], [`Outcome`] and [`Transition`] |
//! | `std` | `FileRecorder`: a [`Recorder`] that writes a file for each sitting |
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

#[cfg(any(feature = "json", feature = "ron"))]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod arc;
mod blow;
mod guard;
#[cfg(feature = "std")]
mod log_file;
#[cfg(any(feature = "json", feature = "ron"))]
mod preset;
mod recorder;
mod report;
#[cfg(feature = "serde")]
mod saved;
mod time;
mod values;

pub use arc::inside_arc;
pub use blow::Blow;
pub use guard::Guard;
#[cfg(feature = "std")]
pub use log_file::{FileRecorder, LogFile};
#[cfg(any(feature = "json", feature = "ron"))]
pub use preset::{Preset, PresetError};
pub use recorder::Recorder;
pub use report::{Hit, Outcome, State, Transition, Transitions};
pub use time::{TOLERANCE, ticks_in};
pub use values::{FORMAT, InvalidValue, Key, Values};

#[cfg(all(doctest, feature = "json"))]
#[doc = include_str!("../README.md")]
struct Readme;
