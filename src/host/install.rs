//! Writes a runtime's source files into a game's project.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{SaveError, Seen};
use crate::engines::{Engine, Role};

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

#[derive(Debug, Default)]
pub struct Installed {
    pub up_to_date: Vec<PathBuf>,
    /// The user has edited these, or has files of their own with these names.
    pub kept: Vec<PathBuf>,
}

impl Installed {
    pub fn note_on_kept(&self) -> Option<String> {
        let them = if self.kept.len() == 1 { "it" } else { "them" };
        let note =
            format!("Kept your own {}; for the new version, move {them} away and do this again", listed(&self.kept));
        (!self.kept.is_empty()).then_some(note)
    }
}

/// Puts `engine`'s files in `dir`, which is made if need be.
///
/// Untouched files from any version of Guardsmith are brought up to date, and others are kept. If the guard's own file
/// is one of those, nothing is written.
pub fn install(engine: Engine, dir: &Path) -> Result<Installed, InstallError> {
    put(engine, dir, false)
}

/// As [`install`], once the user has agreed to lose the files in [`InstallError::WouldReplace`]. An edited sample
/// is still kept.
pub fn install_replacing(engine: Engine, dir: &Path) -> Result<Installed, InstallError> {
    put(engine, dir, true)
}

fn put(engine: Engine, dir: &Path, may_replace: bool) -> Result<Installed, InstallError> {
    fs::create_dir_all(dir).map_err(|cause| SaveError { path: dir.into(), cause })?;
    let (mut installed, mut outdated, mut changed) = (Installed::default(), Vec::new(), Vec::new());
    let mut is_guard_changed = false;
    for source in engine.sources(godot_config_version(dir)) {
        let path = dir.join(source.name);
        let ((seen, old), new) = (existing_text(&path)?, engine.written(source));
        let is_changed = old.as_ref().is_some_and(|old| !engine.is_untouched(source, old));
        if is_changed && (source.role == Role::Sample || !may_replace) {
            is_guard_changed |= source.role == Role::Guard;
            changed.extend((source.role != Role::Sample).then(|| path.clone()));
            installed.kept.push(path);
            continue;
        }
        // An engine recompiles whatever is rewritten.
        if old.as_ref() != Some(&new) {
            outdated.push((seen, new));
        }
        installed.up_to_date.push(path);
    }
    if is_guard_changed {
        return Err(InstallError::WouldReplace { paths: changed });
    }
    for (seen, text) in outdated {
        seen.replace(text.as_bytes())?;
    }
    Ok(installed)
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
