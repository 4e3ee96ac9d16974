use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::{OPENING, Summary, write};
use crate::format::read::{Resemblance, resemblance};
use crate::host::{SaveError, read_bounded, stream_atomic};
use crate::model::Tuning;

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
    Ok(stream_atomic(path, |mut out| write(tuning, &mut out))?)
}

/// White space aside, since a project's formatter may have been over the file.
fn is_blank_or_vectors(path: &Path) -> io::Result<bool> {
    let bytes = BufReader::new(File::open(path)?).bytes();
    let marks = bytes.filter(|byte| !byte.as_ref().is_ok_and(u8::is_ascii_whitespace));
    let opening = marks.take(OPENING.len()).collect::<io::Result<Vec<u8>>>()?;
    Ok(opening.is_empty() || opening == OPENING.as_bytes())
}
