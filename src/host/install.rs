//! Writes a runtime's source files into a game's project.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::atomic::{SaveError, Seen};
use crate::engines::Engine;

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
        let ((seen, old), new) = (existing_text(&path)?, engine.stamped(&source));
        if old.as_ref().is_some_and(|old| *old != source && !engine.is_untouched(old)) {
            changed.push(path.clone());
        }
        // An engine recompiles whatever is rewritten.
        if old.as_ref() != Some(&new) {
            outdated.push((seen, new));
        }
        paths.push(path);
    }
    if !changed.is_empty() && !may_replace {
        return Err(InstallError::WouldReplace { paths: changed });
    }
    for (seen, text) in outdated {
        seen.replace(text.as_bytes())?;
    }
    Ok(paths)
}

fn existing_text(path: &Path) -> Result<(Seen, Option<String>), InstallError> {
    let read = if path.exists() && !path.is_file() { Err(io::Error::other("not a file")) } else { Seen::read(path) };
    let (seen, bytes) = read.map_err(|cause| InstallError::Unreadable { path: path.into(), cause })?;
    Ok((seen, path.is_file().then(|| plain(&String::from_utf8_lossy(&bytes)))))
}

/// Without what version control and text editors change on their own.
fn plain(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// From the project that `dir` is in.
fn godot_config_version(dir: &Path) -> Option<u32> {
    let dir = dir.canonicalize().ok()?;
    let project = dir.ancestors().find_map(|folder| existing_text(&folder.join("project.godot")).ok()?.1)?;
    project.lines().find_map(|line| line.strip_prefix("config_version=")?.trim().parse().ok())
}

fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" and ")
}
