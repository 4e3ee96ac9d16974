//! Puts files on disk without ever losing what was there.

mod atomic;
mod export;

pub use atomic::{SaveError, write_atomic};
pub use export::{ExportError, Exported, export, export_is_fresh};
