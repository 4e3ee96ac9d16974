//! All that touches the machine: files, watching and threads. No write loses what was there.

mod atomic;
mod backup;
mod export;
pub mod job;
mod keeper;
mod load;
mod paths;
pub mod recovery;
mod watcher;

pub use atomic::{SaveError, stream_atomic, write_atomic};
pub use backup::back_up;
pub use export::{ExportError, Exported, export, export_is_fresh};
pub use job::{AnyJob, Job, Waker};
pub use keeper::Keeper;
pub use load::{Opening, load_table, load_tuning, read_bounded, read_file};
pub use paths::{data_dir, relative_target, resolve_target};
pub use watcher::Watcher;
