//! Asks for a typed path where the system has no file dialog.

use std::path::{Path, PathBuf};

use eframe::egui::Ui;

use super::{Flow, buttons, entry};
use crate::editor::{FileAction, Purpose};
use crate::ui::view::Pane;
use crate::ui::widgets;

pub struct PathDialog {
    purpose: Purpose,
    text: String,
}

impl PathDialog {
    pub fn new(purpose: Purpose, suggestion: &Path) -> Self {
        Self { purpose, text: suggestion.display().to_string() }
    }

    pub(super) fn title(&self) -> &'static str {
        self.purpose.title()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, pane: &mut Pane) -> Flow {
        let entered = entry(ui, "Path", &mut self.text, |path| path.chars().count()..path.chars().count());
        let endings: Vec<String> = self.purpose.endings().iter().map(|ending| format!(".{ending}")).collect();
        let wanted = if endings.is_empty() { "a folder".into() } else { format!("a {} file", endings.join(" or ")) };
        widgets::hint(ui, format!("No system file dialog is in use, so type the path of {wanted}."));
        buttons(ui, "Cancel", |ui| {
            let confirmed = (widgets::primary_button(ui, "OK").clicked() || entered) && !self.text.trim().is_empty();
            pane.act_if(confirmed, FileAction::Chosen { purpose: self.purpose, path: self.path(), asked: false });
            confirmed
        })
    }

    /// Takes quotes, as "Copy as path" adds them, and `~` for the home folder.
    fn path(&self) -> PathBuf {
        let typed = self.text.trim().trim_matches('"');
        typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or_else(|| typed.into())
    }
}
