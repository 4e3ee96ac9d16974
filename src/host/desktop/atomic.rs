//! The one way in which a file is replaced: in one step, and only while it is still what was read.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::locked::patiently;
use super::paths::{behind_links, folder_of};
use super::staged::Staged;
use crate::host::{Fingerprint, SaveError, read_bounded};
use crate::model::limits;

/// A file as it was when it was judged fit to replace. Take it before the work, and write through it afterwards.
#[derive(Clone, Debug)]
pub struct Seen {
    path: PathBuf,
    fingerprint: Fingerprint,
}

impl Seen {
    /// Also returns the bytes, as far as [`read_bounded`] goes: none for a missing file, a pipe or a device.
    pub fn read(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        let (fingerprint, bytes) = patiently(|| look_at(path))?;
        Ok((Self { path: path.into(), fingerprint }, bytes))
    }

    /// For a file that may be replaced whatever it holds at this moment.
    pub fn now(path: &Path) -> Result<Self, SaveError> {
        Self::read(path).map(|(seen, _)| seen).map_err(|cause| SaveError { path: path.into(), cause })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if something else has written to the file since. One that has gone has nothing to lose.
    pub fn check(&self) -> Result<(), SaveError> {
        patiently(|| self.check_allowing(None)).map_err(|cause| self.failure(cause))
    }

    /// Replaces the file in one step, so a reader or a crash sees either the old bytes or the new.
    ///
    /// It writes through symbolic links, keeps the file's permissions, and refuses a read-only file.
    pub fn replace(&self, bytes: &[u8]) -> Result<(), SaveError> {
        // Two builds that export at once write the same bytes, and neither loses anything.
        self.put(Some(Fingerprint::of(bytes)), |file| file.write_all(bytes)).map_err(|cause| self.failure(cause))
    }

    /// As [`Seen::replace`], for output too large to hold in memory.
    pub fn stream<T>(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T, SaveError> {
        let fill = |file: &mut File| {
            let mut out = BufWriter::new(file);
            let result = write(&mut out)?;
            out.flush().map(|()| result)
        };
        self.put(None, fill).map_err(|cause| self.failure(cause))
    }

    fn put<T>(&self, new: Option<Fingerprint>, fill: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let old = match fs::metadata(&self.path) {
            Ok(old) if old.is_dir() => return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder")),
            // A pipe or a device must not be renamed over.
            Ok(old) if !old.is_file() => return fill(&mut File::create(&self.path)?),
            // A rename ignores the file's own permissions, and version control marks locked files this way.
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
            }
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = behind_links(&self.path);
        let folder = folder_of(&target);
        let mut staged = Staged::new(folder, old.as_ref())?;
        let result = staged.fill(fill)?;
        // Otherwise two writers could both pass the check, and the second undo the first.
        let _turn = take_turn(&target);
        patiently(|| self.check_allowing(new).and_then(|()| staged.move_over(&target)))?;
        // Makes the rename last through a power cut. Not every system can, and the save has succeeded either way.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(result)
    }

    fn check_allowing(&self, new: Option<Fingerprint>) -> io::Result<()> {
        let (now, _) = look_at(&self.path)?;
        if now == self.fingerprint || Some(now) == new || !self.path.is_file() {
            return Ok(());
        }
        Err(io::Error::other("something else changed it in the meantime, so it was left alone"))
    }

    fn failure(&self, cause: io::Error) -> SaveError {
        SaveError { path: self.path.clone(), cause }
    }
}

/// Waits until no other Guardsmith is replacing a file there. Where nothing can be locked, the check stands alone.
fn take_turn(target: &Path) -> Option<File> {
    // Windows cannot open a folder as a file, and its locks keep readers out, so there one file stands for all.
    let lock = match cfg!(windows) {
        true => File::options().append(true).read(true).create(true).open(std::env::temp_dir().join("guardsmith.lock")),
        false => File::open(folder_of(target)),
    };
    lock.ok().filter(|lock| lock.lock().is_ok())
}

fn look_at(path: &Path) -> io::Result<(Fingerprint, Vec<u8>)> {
    // Reading a pipe would wait for ever.
    let bytes = match if path.is_file() { read_bounded(path) } else { Ok(Vec::new()) } {
        Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
        bytes => bytes.unwrap_or_default(),
    };
    if bytes.len() <= limits::FILE_BYTES {
        return Ok((Fingerprint::of(&bytes), bytes));
    }
    // Its size and date stand for the part that was not read.
    let file = fs::metadata(path)?;
    Ok((Fingerprint::of_any((&bytes, file.len(), file.modified().ok())), bytes))
}

/// For the program's own files, such as settings, whose old contents need no judging.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    Seen::now(path)?.replace(bytes)
}
