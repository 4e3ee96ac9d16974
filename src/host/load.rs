//! Reads files, for `format` to make sense of.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{in_words, is_dir, open};
use crate::format::{Format, Loaded, ReadError, read};
use crate::model::{Problem, Tuning, limits};
use crate::share;

/// Reads one byte past the size limit at most, so that an endless file is refused like a large one.
pub fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    read_up_to(path, limits::FILE_BYTES)
}

fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    read_file_up_to(path, limits::FILE_BYTES)
}

/// As [`read_file`], for a kind of file with a size limit of its own.
pub fn read_file_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    read_up_to(path, limit).map_err(|error| match error.kind() {
        _ if is_dir(path) => Problem::new("this is a folder, not a file"),
        io::ErrorKind::NotFound => Problem::new("no such file"),
        _ => Problem::new(format!("cannot be read: {}", in_words(&error))),
    })
}

/// Of a tuning file, a preset, or a shared page that has come back.
pub fn load_tuning(path: &Path) -> Result<Loaded, ReadError> {
    let unwrapped = |bytes: Vec<u8>| match share::is_page(path) {
        true => share::payload_in(&bytes).and_then(|it| share::tuning_text(&it)).map(Vec::from).map_err(Problem::new),
        false => Ok(bytes),
    };
    let bytes = read_file(path).and_then(unwrapped).map_err(ReadError::from);
    let loaded = bytes.and_then(|bytes| read::parse(&bytes, Format::of_path(path)));
    loaded.map_err(|error| error.in_file(path))
}

/// The file that the editor was asked to open.
pub struct Opening {
    pub path: PathBuf,
    /// The tuning after `--set`, if that was given.
    pub overridden: Option<Tuning>,
}
