//! Temporary files that never outstay their purpose.
//!
//! One is deleted when it is dropped, and when the program is interrupted. Its maker holds it locked, and the system
//! frees the lock however the process ends, so what a kill leaves is known, and goes with the next write to its folder.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

/// Unity and Godot pass over names that start with a dot.
const PREFIX: &str = ".guardsmith-";
const SUFFIX: &str = ".tmp";
/// As a shell reports a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

pub struct Staged {
    /// None once it has been given its real name.
    file: Option<NamedTempFile>,
    path: PathBuf,
}

impl Staged {
    /// An empty file in `folder`, with the owner and permissions of `like`.
    pub fn new(folder: &Path, like: Option<&Metadata>) -> io::Result<Self> {
        if !folder.is_dir() {
            return Err(io::Error::new(ErrorKind::NotFound, format!("the folder {} does not exist", folder.display())));
        }
        sweep(folder);
        delete_when_interrupted();
        let mut unfinished = unfinished();
        // `create_new` gives ordinary permissions.
        let file = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |it| File::create_new(it))?;
        // Some file systems have no locks; `is_abandoned` then goes by age.
        let _ = file.as_file().lock();
        if let Some(like) = like {
            take_after(file.as_file(), like)?;
        }
        let path = file.path().to_owned();
        unfinished.push(path.clone());
        Ok(Self { file: Some(file), path })
    }

    pub fn fill<T>(&mut self, write: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let file = self.file.as_mut().expect("it is filled before it is moved").as_file_mut();
        let result = write(file)?;
        file.sync_all().map(|()| result)
    }

    /// After a failure it may be tried again.
    pub fn move_over(&mut self, target: &Path) -> io::Result<()> {
        self.move_with(|file| file.persist(target))
    }

    /// As [`Self::move_over`], but fails if `target` exists.
    pub fn move_to_new(&mut self, target: &Path) -> io::Result<()> {
        self.move_with(|file| file.persist_noclobber(target))
    }

    fn move_with(&mut self, by: impl FnOnce(NamedTempFile) -> Result<File, tempfile::PersistError>) -> io::Result<()> {
        by(self.file.take().expect("it is moved once")).map(drop).map_err(|refusal| {
            self.file = Some(refusal.file);
            refusal.error
        })
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        self.file = None;
        unfinished().retain(|path| *path != self.path);
    }
}

fn take_after(file: &File, like: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; anyone else keeps the group if they belong to it.
        let _ = fchown(file, Some(like.uid()), Some(like.gid())).or_else(|_| fchown(file, None, Some(like.gid())));
    }
    // Some file systems have no permissions to set.
    if file.metadata()?.permissions() != like.permissions() {
        file.set_permissions(like.permissions())?;
    }
    Ok(())
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Not before the first write, so that until then a signal ends the program as it ends any other.
fn delete_when_interrupted() {
    static ONCE: Once = Once::new();
    let leave = || {
        // Held to the end, so that no other file is begun.
        let unfinished = unfinished();
        unfinished.iter().for_each(|path| drop(fs::remove_file(path)));
        std::process::exit(INTERRUPTED);
    };
    // It declines where a signal is being ignored on purpose, as under `nohup`.
    ONCE.call_once(|| drop(ctrlc::try_set_handler(leave)));
}

fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_str().is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX));
        if is_ours && entry.metadata().is_ok_and(|file| file.is_file() && is_abandoned(&entry.path(), &file)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(path: &Path, file: &Metadata) -> bool {
    let age = file.modified().ok().and_then(|time| time.elapsed().ok()).unwrap_or_default();
    match File::open(path).map(|file| file.try_lock_shared()) {
        // An empty one may be just about to be locked.
        Ok(Ok(())) => file.len() > 0 || age > Duration::from_secs(60),
        Ok(Err(TryLockError::WouldBlock)) | Err(_) => false,
        Ok(Err(TryLockError::Error(_))) => age > Duration::from_secs(3600),
    }
}
