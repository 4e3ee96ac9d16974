//! The system's file dialogs.

use std::path::{Path, PathBuf};

use rfd::{AsyncFileDialog, FileHandle};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle};

#[derive(Clone, Default)]
pub struct FileDialog(AsyncFileDialog);

impl FileDialog {
    /// Belongs to the window, so that it stays in front of it.
    pub fn over(window: &(impl HasWindowHandle + HasDisplayHandle)) -> Self {
        Self(AsyncFileDialog::new().set_parent(window))
    }

    /// With no endings, it asks for a folder.
    pub async fn to_read(self, title: &str, endings: &[&str], folder: PathBuf) -> Option<PathBuf> {
        let dialog = self.0.set_title(title).set_directory(folder);
        let chosen = match endings {
            [] => dialog.pick_folder().await,
            _ => dialog.add_filter(endings.join(", ").to_uppercase(), endings).pick_file().await,
        };
        chosen.as_ref().map(FileHandle::path).map(Path::to_path_buf)
    }

    /// It has no filter, with which the system would turn `hero` into `hero.json` before `.guard.json` could be added.
    pub async fn to_write(self, title: &str, suggestion: PathBuf) -> Option<PathBuf> {
        let dialog = self.0.set_title(title).set_directory(suggestion.parent()?);
        Some(dialog.set_file_name(suggestion.file_name()?.to_string_lossy()).save_file().await?.path().into())
    }
}
