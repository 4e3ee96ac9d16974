//! The host on Windows, macOS and Linux.

mod atomic;
mod backup;
#[cfg(feature = "window")]
mod dialog;
mod files;
mod follower;
mod keeper;
mod locked;
mod paths;
pub mod recovery;
mod staged;
mod watcher;
#[cfg(feature = "window")]
pub mod window;
mod workers;

pub use atomic::{Seen, write_atomic};
pub use backup::back_up;
#[cfg(feature = "window")]
pub use dialog::FileDialog;
pub use files::*;
pub use follower::LogFollower;
pub use keeper::Keeper;
pub use paths::{behind_links, data_dir, is_in_project, real_file, relative_target, resolve_target};
pub use watcher::Watcher;
pub use workers::{Workers, alongside};

/// A desktop has no address for a link to lead to.
pub fn page_address() -> Option<String> {
    None
}

/// A desktop's window does not say when each key moved.
pub fn take_key_times() -> Vec<super::KeyTime> {
    Vec::new()
}
