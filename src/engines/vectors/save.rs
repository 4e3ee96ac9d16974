use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::{OPENING, Summary, write};
use crate::storage::SaveError;
use crate::tuning::read::{Resemblance, resemblance};
use crate::tuning::{Tuning, read_bounded};

#[derive(Debug, thiserror::Error)]
pub enum VectorsError {
    #[error("{} is a tuning file or a preset, which vectors never overwrite", path.display())]
    DesignersWork { path: PathBuf },
    #[error("{} exists and does not hold vectors, so it was left alone", path.display())]
    NotVectors { path: PathBuf },
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// Writes a tuning's vectors to `path`, which holds either its old bytes or all the new ones at every moment.
///
/// A file that is neither vectors, a tuning file nor a preset is replaced only with `overwrite_other`.
pub fn save(path: &Path, tuning: &Tuning, overwrite_other: bool) -> Result<Summary, VectorsError> {
    let failed = |cause| SaveError { path: path.into(), cause };
    if path.is_file() && !is_blank_or_vectors(path).map_err(failed)? {
        if resemblance(&read_bounded(path).map_err(failed)?) != Resemblance::Other {
            return Err(VectorsError::DesignersWork { path: path.into() });
        } else if !overwrite_other {
            return Err(VectorsError::NotVectors { path: path.into() });
        }
    }
    Ok(replace(path, tuning).map_err(failed)?)
}

/// White space aside, since a project's formatter may have been over the file.
fn is_blank_or_vectors(path: &Path) -> io::Result<bool> {
    let bytes = BufReader::new(File::open(path)?).bytes();
    let marks = bytes.filter(|byte| !byte.as_ref().is_ok_and(u8::is_ascii_whitespace));
    let opening = marks.take(OPENING.len()).collect::<io::Result<Vec<u8>>>()?;
    Ok(opening.is_empty() || opening == OPENING.as_bytes())
}

/// `write_atomic` needs all the bytes at once, and an hour's fight at 1,000 Hz has hundreds of megabytes.
fn replace(path: &Path, tuning: &Tuning) -> io::Result<Summary> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device must not be renamed over.
        return stream(&File::create(path)?, tuning);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::new(ErrorKind::NotFound, "its folder does not exist"))?;
    let staged = tempfile::Builder::new().prefix(".guardsmith-").make_in(folder, |path| File::create_new(path))?;
    let summary = stream(staged.as_file(), tuning)?;
    if let Some(old) = old {
        staged.as_file().set_permissions(old.permissions())?;
    }
    staged.as_file().sync_all()?;
    staged.persist(target)?;
    Ok(summary)
}

fn stream(file: &File, tuning: &Tuning) -> io::Result<Summary> {
    let mut out = BufWriter::new(file);
    let summary = write(tuning, &mut out)?;
    out.flush()?;
    Ok(summary)
}
