use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::atomic::{SaveError, behind_links, write_atomic};
use super::read_bounded;
use crate::format::read::{self, Resemblance};
use crate::format::{Format, write};
use crate::model::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exported {
    Written,
    /// The file already held this preset, and was not touched.
    Unchanged,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{}: a preset's name must end in .ron or .json", path.display())]
    UnknownFormat { path: PathBuf },
    #[error("{} is a tuning file, which an export never overwrites; use a name such as NAME.guard.ron", path.display())]
    IsTuning { path: PathBuf },
    #[error("{} exists and is not a preset, so it was left alone", path.display())]
    NotAPreset { path: PathBuf },
    #[error("{} is a preset of a newer version than this program writes, so it was left alone", path.display())]
    NewerVersion { path: PathBuf },
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// Writes `tuning`'s preset, in the format that the path's ending names, unless the file already holds it.
///
/// A file that is neither a preset nor a tuning file is replaced only with `overwrite_other`.
pub fn export(path: &Path, tuning: &Tuning, overwrite_other: bool) -> Result<Exported, ExportError> {
    let Target { old, new, resemblance } = Target::inspect(path, tuning)?;
    if same_lines(&old, &new) {
        return Ok(Exported::Unchanged);
    }
    if resemblance == Resemblance::Other && !overwrite_other && !old.trim_ascii().is_empty() {
        return Err(ExportError::NotAPreset { path: path.into() });
    }
    write_atomic(path, new.as_bytes())?;
    Ok(Exported::Written)
}

/// Whether [`export`] would leave the file as it is. A missing file is stale.
pub fn export_is_fresh(path: &Path, tuning: &Tuning) -> Result<bool, ExportError> {
    Target::inspect(path, tuning).map(|target| same_lines(&target.old, &target.new))
}

struct Target {
    /// Empty if there is no file.
    old: Vec<u8>,
    new: String,
    resemblance: Resemblance,
}

impl Target {
    fn inspect(path: &Path, tuning: &Tuning) -> Result<Self, ExportError> {
        let format = Format::of_path(path).ok_or_else(|| ExportError::UnknownFormat { path: path.into() })?;
        if is_named_as_tuning(path) || is_named_as_tuning(&behind_links(path)) {
            return Err(ExportError::IsTuning { path: path.into() });
        }
        // Reading a pipe would wait for ever.
        let old = match if path.is_file() { read_bounded(path) } else { Ok(Vec::new()) } {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                return Err(ExportError::Unreadable { path: path.into(), cause });
            }
            old => old.unwrap_or_default(),
        };
        match read::resemblance(&old) {
            Resemblance::Tuning => Err(ExportError::IsTuning { path: path.into() }),
            Resemblance::NewerPreset => Err(ExportError::NewerVersion { path: path.into() }),
            resemblance => Ok(Self { old, new: write::preset(tuning, format), resemblance }),
        }
    }
}

fn is_named_as_tuning(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains(".tuning."))
}

/// Git may have changed the line endings on checkout.
fn same_lines(old: &[u8], new: &str) -> bool {
    str::from_utf8(old).is_ok_and(|old| old.replace("\r\n", "\n") == new)
}
