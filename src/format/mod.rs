//! Tunings, presets and tables as bytes. It touches no file.

mod notation;
pub mod read;
mod records;
pub mod schema;
mod syntax;
pub mod table;
pub mod write;

pub use notation::{Format, Kind};
pub use records::Loaded;
pub use syntax::ReadError;
