//! The files that the page was handed, each under its name, and several at once under a folder's.

use std::cell::RefCell;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use super::script;
use crate::host::{SaveError, Waker};

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    script::read_file(&path.to_string_lossy()).map(Cursor::new).ok_or_else(|| ErrorKind::NotFound.into())
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_dir(path)
}

pub fn is_file(path: &Path) -> bool {
    script::has_file(&path.to_string_lossy())
}

pub fn is_dir(path: &Path) -> bool {
    files_in(path).is_ok_and(|files| !files.is_empty())
}

pub fn is_link(_: &Path) -> bool {
    false
}

pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(script::files_in(&folder.to_string_lossy()).into_iter().map(PathBuf::from).collect())
}

pub fn working_folder() -> PathBuf {
    PathBuf::new()
}

pub fn home_folder() -> Option<PathBuf> {
    None
}

/// Each page has its own, and so has each link.
pub fn data_dir() -> Option<PathBuf> {
    Some(script::storage_name().into())
}

pub fn read_record(path: &Path) -> Option<Vec<u8>> {
    script::recall(&path.to_string_lossy()).map(String::into_bytes)
}

pub fn write_record(path: &Path, text: &str) -> bool {
    script::keep(&path.to_string_lossy(), text)
}

pub fn editor_page() -> Result<Vec<u8>, String> {
    Ok(script::page_source().into_bytes())
}

/// A page cannot tell where a tuning lies, so its targets pass through as they are.
pub fn relative_target(_tuning_path: &Path, target: &Path) -> String {
    target.to_string_lossy().into_owned()
}

pub fn resolve_target(_tuning_path: &Path, target: &str) -> PathBuf {
    target.into()
}

pub fn real_file(path: &Path) -> PathBuf {
    path.into()
}

pub use real_file as behind_links;

/// A download, for which the browser finds a free name.
#[derive(Clone, Debug)]
pub struct Seen(PathBuf);

impl Seen {
    pub fn read(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        Ok((Self(path.into()), Vec::new()))
    }

    pub fn now(path: &Path) -> Result<Self, SaveError> {
        Ok(Self(path.into()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn replace(&self, bytes: &[u8]) -> Result<(), SaveError> {
        script::download(&self.0.to_string_lossy(), bytes);
        Ok(())
    }
}

/// A download leaves the old file where it is.
pub fn back_up(path: &Path) -> Result<PathBuf, SaveError> {
    Ok(path.into())
}

#[derive(Clone, Default)]
pub struct FileDialog;

impl FileDialog {
    pub fn over<W>(_window: &W) -> Self {
        Self
    }

    /// Several files may be chosen, and stand for a folder.
    pub async fn to_read(self, _title: &str, endings: &[&str], _folder: PathBuf) -> Option<PathBuf> {
        let accept = Vec::from_iter(endings.iter().map(|ending| format!(".{ending}"))).join(",");
        script::pick(&accept).await.as_string().map(PathBuf::from)
    }

    pub async fn to_write(self, _title: &str, suggestion: PathBuf) -> Option<PathBuf> {
        Some(suggestion)
    }
}

/// A file that was dropped or pasted on the page. It is given once.
pub fn take_dropped() -> Option<PathBuf> {
    script::take_dropped().map(PathBuf::from)
}

thread_local! {
    static WAKER: RefCell<Option<Waker>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = fileArrived)]
pub fn file_arrived() {
    WAKER.with_borrow(|waker| waker.iter().for_each(|wake| wake()));
}

/// A page's files never change, so it wakes the window only for a new one.
pub struct Watcher;

impl Watcher {
    pub fn start(waker: Waker) -> Self {
        WAKER.set(Some(waker));
        Self
    }

    pub fn watch(&self, _: Option<PathBuf>) {}

    pub fn has_change(&self) -> bool {
        false
    }

    pub fn forget_change(&self) {}
}
