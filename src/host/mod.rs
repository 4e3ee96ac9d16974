//! All that touches the machine: files, watching and threads. No write loses what was there.

mod atomic;
mod awaited;
mod backup;
mod clock;
mod consent;
mod export;
mod install;
mod keeper;
mod load;
mod locked;
mod logs;
mod paths;
mod plan;
pub mod recovery;
mod staged;
mod watcher;
mod work;
mod workers;

pub use atomic::{Fingerprint, SaveError, Seen, write_atomic};
pub use awaited::Awaited;
pub use backup::back_up;
pub use clock::Stopwatch;
pub use consent::Consent;
pub use export::{Export, ExportError, Exported, PresetForm};
pub use install::{InstallError, install, install_replacing};
pub use keeper::Keeper;
pub use load::{Opening, load_tuning, read_bounded, read_file, read_file_up_to};
pub use logs::read_logs;
pub use paths::{data_dir, is_in_project, relative_target, resolve_target};
pub use plan::{PlanError, Planned, combination_path};
pub use watcher::Watcher;
pub use work::{Arrival, Lane, Plain, Running, SoFar, Waker, Work};
pub use workers::Workers;
