use std::fs;
use std::path::{self, Component, MAIN_SEPARATOR, Path, PathBuf};

use directories::ProjectDirs;

/// Where settings and recovery copies go: `GUARDSMITH_DATA_DIR`, or the user's data folder. It may not exist yet.
pub fn data_dir() -> Option<PathBuf> {
    let chosen = std::env::var_os("GUARDSMITH_DATA_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(ProjectDirs::from("", "", "Guardsmith")?.data_local_dir().into()))
}

/// How a tuning file remembers `target`: from its own folder, with forward slashes, so that it
/// holds in any checkout on any system. A target on another drive stays absolute.
pub fn relative_target(tuning_path: &Path, target: &Path) -> String {
    let home = home_of(tuning_path);
    let target = real(folder_of(target)).join(target.file_name().unwrap_or_default());
    let same_drive = home.components().next() == target.components().next();
    let relative = pathdiff::diff_paths(&target, &home).filter(|_| same_drive);
    relative.unwrap_or(target).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The file that a remembered target means. Backslashes, as typed on Windows, part folders everywhere.
pub fn resolve_target(tuning_path: &Path, target: &str) -> PathBuf {
    without_dots(&home_of(tuning_path).join(target.replace('\\', "/")))
}

/// Whether `place` is in the working folder or the tuning's repository (or else its folder), and not hidden there.
pub fn is_in_project(tuning_path: &Path, place: &Path) -> bool {
    let home = home_of(tuning_path);
    let repository = home.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&home);
    let is_in_view = |rest: &Path| !rest.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
    [repository, &real(Path::new("."))].iter().any(|root| place.strip_prefix(root).is_ok_and(is_in_view))
}

/// The file that a write to `path` would change: absolute, and behind all links.
pub fn real_file(path: &Path) -> PathBuf {
    home_of(path).join(behind_links(path).file_name().unwrap_or_default())
}

/// Follows links even to a file that does not exist yet, which `canonicalize` cannot.
pub fn behind_links(path: &Path) -> PathBuf {
    const LONGEST_CHAIN: usize = 64;
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_path_buf()), next).take(LONGEST_CHAIN).last().unwrap_or_default()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The same folder by whichever link the file was opened.
fn home_of(tuning_path: &Path) -> PathBuf {
    real(folder_of(&behind_links(tuning_path)))
}

/// Absolute, and free of links as far as the folder exists.
fn real(folder: &Path) -> PathBuf {
    let folder = path::absolute(folder).unwrap_or_else(|_| folder.into());
    // On Windows, `canonicalize` gives a `\\?\` path, which people cannot read and which takes no forward slashes.
    let resolve = |part: &Path| Some(part.canonicalize().ok()?.join(folder.strip_prefix(part).ok()?));
    let resolved = if cfg!(windows) { None } else { folder.ancestors().find_map(resolve) };
    without_dots(&resolved.unwrap_or(folder))
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        if part != Component::ParentDir || !path.pop() {
            path.push(part);
        }
        path
    })
}
