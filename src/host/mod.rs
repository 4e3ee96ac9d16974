//! All that touches the machine: files, threads and the clock. No write loses what was there.
//!
//! `desktop` and `browser` each give what is taken from `machine` below. A lint keeps the rest of the program to that.

mod awaited;
#[cfg(target_arch = "wasm32")]
mod browser;
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod clock;
mod consent;
#[cfg(not(target_arch = "wasm32"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod desktop;
mod export;
mod exported_sheets;
mod failure;
mod fingerprint;
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod install;
mod load;
mod logs;
mod plan;
pub mod store;
mod work;

pub use awaited::Awaited;
#[cfg(target_arch = "wasm32")]
use browser as machine;
#[cfg(target_arch = "wasm32")]
pub use browser::{set_title, take_dropped};
pub use clock::{KeyTime, Stopwatch, since_1970};
pub use consent::Consent;
#[cfg(not(target_arch = "wasm32"))]
use desktop as machine;
#[cfg(all(not(target_arch = "wasm32"), feature = "window"))]
pub use desktop::window;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{alongside, is_in_project, same_file, write_atomic};
pub use export::{Export, ExportError, Exported, PresetForm};
pub use failure::{SaveError, in_words};
pub use fingerprint::{Fingerprint, Original};
pub use install::{InstallError, install, install_replacing};
pub use load::{Opening, load_tuning, read_bounded, read_file, read_file_up_to};
pub use logs::read_logs;
#[cfg(feature = "window")]
pub use machine::FileDialog;
pub use machine::{
    Keeper, LogFollower, Seen, Watcher, Workers, back_up, data_dir, editor_page, exists, files_in, home_folder, is_dir,
    is_file, open, page_address, recovery, relative_target, resolve_target, take_key_times, working_folder,
};
pub use plan::{Contents, PlanError, Planned, combination_path};
pub use work::{Arrival, Lane, Plain, Running, SoFar, Waker, Work};

/// Whether this is the page, which offers nothing that needs a place on disk.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
