//! Puts files on disk without ever losing what was there.

mod atomic;
mod backup;
mod export;
mod paths;
pub mod recovery;

pub use atomic::{SaveError, stream_atomic, write_atomic};
pub use backup::back_up;
pub use export::{ExportError, Exported, export, export_is_fresh};
pub use paths::{data_dir, relative_target, resolve_target};
