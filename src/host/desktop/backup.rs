use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::paths::folder_of;
use super::staged::Staged;
use crate::host::SaveError;

/// Copies a file to `NAME.bak` beside it, or to `NAME.2.bak` and so on if that is taken. Returns the copy's path.
pub fn back_up(path: &Path) -> Result<PathBuf, SaveError> {
    copy(path).map_err(|cause| SaveError { path: path.with_added_extension("bak"), cause })
}

fn copy(path: &Path) -> io::Result<PathBuf> {
    let bytes = fs::read(path)?;
    let mut copy = Staged::new(folder_of(path), Some(&fs::metadata(path)?))?;
    copy.fill(|file| file.write_all(&bytes))?;
    let (mut backup, mut number) = (path.with_added_extension("bak"), 1);
    loop {
        match copy.move_to_new(&backup) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| backup),
        }
        number += 1;
        backup = path.with_added_extension(format!("{number}.bak"));
    }
}
