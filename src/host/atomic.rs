use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file that could not be written. Whatever was there before is whole.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Replaces the file at `path` in one step, so a reader or a crash sees either the old bytes or the new.
///
/// It writes through symbolic links, keeps the file's permissions, and refuses a read-only file.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    stream_atomic(path, |out| out.write_all(bytes))
}

/// As [`write_atomic`], for output too large to hold in memory.
pub fn stream_atomic<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T, SaveError> {
    let mut result = None;
    let fill = |file: &mut File| {
        let mut out = BufWriter::new(file);
        result = Some(write(&mut out)?);
        out.flush()
    };
    replace(path, fill).map_err(|cause| SaveError { path: path.into(), cause })?;
    Ok(result.expect("a file that was replaced was filled"))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder")),
        // A pipe or a device must not be renamed over.
        Ok(old) if !old.is_file() => return fill(&mut File::create(path)?),
        // A rename ignores the file's own permissions, and version control marks locked files this way.
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let target = behind_links(path);
    let folder = folder_of(&target);
    staged(folder, old.as_ref(), fill)?.persist(&target)?;
    // Makes the rename last through a power cut. Not every system can, and the save has succeeded either way.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A complete temporary file in `folder`, with the owner and permissions of `like`. Dropping it deletes it.
pub(super) fn staged(
    folder: &Path,
    like: Option<&Metadata>,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    if !folder.is_dir() {
        return Err(io::Error::new(ErrorKind::NotFound, format!("the folder {} does not exist", folder.display())));
    }
    // Unity and Godot pass over names that start with a dot. `create_new` gives ordinary permissions.
    let mut builder = tempfile::Builder::new();
    let mut staged = builder.prefix(".guardsmith-").suffix(".tmp").make_in(folder, |path| File::create_new(path))?;
    let file = staged.as_file_mut();
    if let Some(like) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else keeps the group if they belong to it.
            let _ =
                fchown(&file, Some(like.uid()), Some(like.gid())).or_else(|_| fchown(&file, None, Some(like.gid())));
        }
        // Some file systems have no permissions to set.
        if file.metadata()?.permissions() != like.permissions() {
            file.set_permissions(like.permissions())?;
        }
    }
    fill(file)?;
    file.sync_all()?;
    Ok(staged)
}

/// Follows links even to a file that does not exist yet, which `canonicalize` cannot.
pub(super) fn behind_links(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 64;
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_path_buf()), next).take(LONGEST_CHAIN).last().unwrap_or_default()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
