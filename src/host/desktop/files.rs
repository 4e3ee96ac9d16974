//! Reads files and folders, and asks about them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::atomic::write_atomic;
use crate::host::{in_words, read_bounded};

const PAGE_NAME: &str = "guardsmith.html";

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

pub fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

pub fn same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

/// In no order, and without its folders.
pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect())
}

pub fn working_folder() -> PathBuf {
    std::env::current_dir().unwrap_or_default()
}

pub fn home_folder() -> Option<PathBuf> {
    std::env::home_dir()
}

pub fn read_record(path: &Path) -> Option<Vec<u8>> {
    read_bounded(path).ok()
}

pub fn write_record(path: &Path, text: &str) -> bool {
    path.parent().is_some_and(|dir| fs::create_dir_all(dir).is_ok()) && write_atomic(path, text.as_bytes()).is_ok()
}

/// The editor as one page: from beside the program, as it is packed, or from where `scripts/web` builds it.
pub fn editor_page() -> Result<Vec<u8>, String> {
    let program = std::env::current_exe().map(|path| super::paths::real_file(&path)).unwrap_or_default();
    let places = [program.with_file_name(PAGE_NAME), program.with_file_name("..").join("web").join(PAGE_NAME)];
    let page = places.into_iter().find(|path| path.is_file()).ok_or_else(|| {
        format!(
            "{PAGE_NAME} is not beside the program. Each download has it, and `scripts/web` builds it from the source"
        )
    })?;
    read_bounded(&page).map_err(|error| format!("cannot read {}: {}", page.display(), in_words(&error)))
}
