//! Writes a runtime's source files into a game's project.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::engines::Engine;
use crate::host::{SaveError, write_atomic};

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    /// Nothing was written. [`install_replacing`] goes ahead.
    #[error("nothing was written, because it would replace your own work in {}", listed(paths))]
    WouldReplace { paths: Vec<PathBuf> },
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// Puts `engine`'s files in `dir`, which is made if need be, and returns their paths.
///
/// Untouched files from any version of Guardsmith are brought up to date. If one was changed, or is not Guardsmith's,
/// nothing is written.
pub fn install(engine: Engine, dir: &Path) -> Result<Vec<PathBuf>, InstallError> {
    put(engine, dir, false)
}

/// As [`install`], once the user has agreed to lose the files in [`InstallError::WouldReplace`].
pub fn install_replacing(engine: Engine, dir: &Path) -> Result<Vec<PathBuf>, InstallError> {
    put(engine, dir, true)
}

fn put(engine: Engine, dir: &Path, may_replace: bool) -> Result<Vec<PathBuf>, InstallError> {
    fs::create_dir_all(dir).map_err(|cause| SaveError { path: dir.into(), cause })?;
    let (mut paths, mut outdated, mut changed) = (Vec::new(), Vec::new(), Vec::new());
    for (name, source) in engine.sources(godot_config_version(dir)) {
        let (path, source) = (dir.join(name), plain(source));
        let (old, new) = (existing_text(&path)?, engine.stamped(&source));
        if old.as_ref().is_some_and(|old| *old != source && !engine.is_untouched(old)) {
            changed.push(path.clone());
        }
        // An engine recompiles whatever is rewritten.
        if old.as_ref() != Some(&new) {
            outdated.push((path.clone(), new));
        }
        paths.push(path);
    }
    if !changed.is_empty() && !may_replace {
        return Err(InstallError::WouldReplace { paths: changed });
    }
    for (path, text) in outdated {
        write_atomic(&path, text.as_bytes())?;
    }
    Ok(paths)
}

fn existing_text(path: &Path) -> Result<Option<String>, InstallError> {
    // Reading a pipe would wait for ever.
    let read = |kind: fs::Metadata| if kind.is_file() { fs::read(path) } else { Err(io::Error::other("not a file")) };
    match fs::metadata(path).and_then(read) {
        Ok(bytes) => Ok(Some(plain(&String::from_utf8_lossy(&bytes)))),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(InstallError::Unreadable { path: path.into(), cause }),
    }
}

/// Without what version control and text editors change on their own.
fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// From the project that `dir` is in.
fn godot_config_version(dir: &Path) -> Option<u32> {
    let dir = dir.canonicalize().ok()?;
    let project = dir.ancestors().find_map(|folder| existing_text(&folder.join("project.godot")).ok()?)?;
    project.lines().find_map(|line| line.strip_prefix("config_version=")?.trim().parse().ok())
}

fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" and ")
}
