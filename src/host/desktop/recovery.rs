//! Copies of unsaved work that outlive a crash.
//!
//! Each editor has a slot: `ID.lock`, which it holds locked, and `ID.tuning.ron`, an ordinary tuning
//! file. The system frees the lock however the process ends, so a copy with a free lock is abandoned.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::atomic::write_atomic;
use crate::format::{Format, read, write};
use crate::host::{Original, SaveError, read_bounded};
use crate::model::Tuning;

const LOCK_ENDING: &str = ".lock";
const COPY_ENDING: &str = ".tuning.ron";
/// Starts a copy's first line, and is followed by the path as a JSON string.
const ORIGINAL: &str = "// Unsaved changes to ";
/// Starts the second line, and is followed by that file's fingerprint.
const FINGERPRINT: &str = "// The file's fingerprint was ";

/// This editor's slot. Dropping it without [`Recovery::clear`] leaves the copy to be offered back.
#[derive(Debug)]
pub struct Recovery {
    slot: Slot,
    lock: File,
}

/// Work left by an editor that is no longer running.
#[derive(Clone, Debug, PartialEq)]
pub struct Abandoned {
    pub tuning: Tuning,
    /// The file that it was opened from, if any.
    pub original: Option<Original>,
    /// Since 1970.
    pub saved: Duration,
    slot: Slot,
}

#[derive(Clone, Debug, PartialEq)]
struct Slot {
    lock: PathBuf,
    copy: PathBuf,
}

impl Recovery {
    /// Takes a new slot in `dir`, which is made if need be.
    pub fn open(dir: &Path) -> io::Result<Self> {
        fs::create_dir_all(dir)?;
        let dir = path::absolute(dir)?;
        sweep(&dir);
        let mut builder = tempfile::Builder::new();
        let (lock, path) = builder.prefix("editor-").rand_bytes(12).suffix(LOCK_ENDING).tempfile_in(&dir)?.keep()?;
        lock.lock()?;
        let slot = Slot { copy: path.with_extension(&COPY_ENDING[1..]), lock: path };
        Ok(Self { slot, lock })
    }

    /// Replaces the copy. `original` is the file that the work belongs to, if it has one.
    pub fn keep(&self, tuning: &Tuning, original: Option<&Original>) -> Result<(), SaveError> {
        let lines = original.and_then(|Original { path, fingerprint }| {
            // The next editor may be started from another folder.
            let path = serde_json::to_string(&path::absolute(path).ok()?).ok()?;
            Some(format!("{ORIGINAL}{path}\n{FINGERPRINT}{}\n", serde_json::to_string(fingerprint).ok()?))
        });
        write_atomic(&self.slot.copy, (lines.unwrap_or_default() + &write::tuning(tuning, Format::Ron)).as_bytes())
    }

    /// Deletes the copy, once the work is saved or given up. The slot can be used again.
    pub fn clear(&self) -> io::Result<()> {
        remove(&self.slot.copy)
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the handle.
        let _ = self.lock.unlock();
        let _ = remove(&self.slot.lock);
    }
}

/// The copies in `dir` that no running editor holds, newest first. One that cannot be read is left where it is.
pub fn abandoned(dir: &Path) -> Vec<Abandoned> {
    let mut found: Vec<_> = slots(dir, COPY_ENDING).filter(Slot::is_free).filter_map(Abandoned::read).collect();
    found.sort_by_key(|copy| Reverse(copy.saved));
    found
}

impl Abandoned {
    fn read(slot: Slot) -> Option<Self> {
        let bytes = read_bounded(&slot.copy).ok()?;
        let tuning = read::parse(&bytes, Some(Format::Ron)).ok()?.tuning;
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let [path, fingerprint] = [ORIGINAL, FINGERPRINT].map(|start| lines.next()?.strip_prefix(start.as_bytes()));
        let fingerprint = fingerprint.and_then(|json| serde_json::from_slice(json).ok());
        let original = path.and_then(|json| Some(Original { path: serde_json::from_slice(json).ok()?, fingerprint }));
        Some(Self {
            tuning,
            original,
            saved: modified(&slot.copy)?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default(),
            slot,
        })
    }

    /// Deletes the copy. To restore it, keep it in this editor's own slot first.
    pub fn discard(&self) -> io::Result<()> {
        remove(&self.slot.copy).and(remove(&self.slot.lock))
    }
}

impl Slot {
    fn is_free(&self) -> bool {
        // Shared, so that two editors that look at once do not take each other for the owner.
        !File::open(&self.lock).is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

/// The slots in `dir` that have a file with this ending.
fn slots(dir: &Path, ending: &str) -> impl Iterator<Item = Slot> {
    fs::read_dir(dir).into_iter().flatten().flatten().filter_map(move |entry| {
        let name = entry.file_name();
        let id = name.to_str()?.strip_suffix(ending).filter(|id| id.starts_with("editor-"))?;
        Some(Slot { lock: dir.join(format!("{id}{LOCK_ENDING}")), copy: dir.join(format!("{id}{COPY_ENDING}")) })
    })
}

/// Deletes the locks of editors that were killed. A young one may be just about to be locked.
fn sweep(dir: &Path) {
    let is_old =
        |slot: &Slot| modified(&slot.lock).and_then(|time| time.elapsed().ok()) > Some(Duration::from_secs(3600));
    for slot in slots(dir, LOCK_ENDING).filter(is_old).filter(Slot::is_free) {
        let _ = remove(&slot.lock);
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
