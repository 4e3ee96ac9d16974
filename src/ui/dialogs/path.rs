//! Waits for the system's file dialog or, where there is none, takes a typed path.

use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::Ui;

use super::{Flow, buttons, entry};
use crate::editor::FileAction;
use crate::host::{self, Awaited, IN_BROWSER};
use crate::ui::view::{Pane, PathDialog};
use crate::ui::widgets;

/// With no dialog to show, rfd answers as if cancelled, only faster than a person could.
const FASTEST_CANCEL: Duration = Duration::from_millis(400);

impl PathDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, pane: &mut Pane) -> Flow {
        match self.system.as_mut().map(Awaited::poll) {
            None => {}
            Some(None) => return self.wait(ui),
            Some(Some((Some(path), _))) => {
                pane.act(FileAction::Chosen { purpose: self.purpose, path, asked: true });
                return Flow::Close;
            }
            Some(Some((None, took))) if IN_BROWSER || took > FASTEST_CANCEL => return Flow::Close,
            Some(Some((None, _))) => self.system = None,
        }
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

    /// Holds the window still, so that the answer is for the document that asked.
    fn wait(&mut self, ui: &mut Ui) -> Flow {
        widgets::hint(ui, "Choose in the file dialog that has opened.");
        buttons(ui, "Cancel", |ui| {
            if !IN_BROWSER && ui.button("Type a path instead").clicked() {
                self.system = None;
            }
            false
        })
    }

    /// Takes quotes, as "Copy as path" adds them, and `~` for the home folder.
    fn path(&self) -> PathBuf {
        let typed = self.text.trim().trim_matches('"');
        typed.strip_prefix("~/").and_then(|rest| Some(host::home_folder()?.join(rest))).unwrap_or_else(|| typed.into())
    }
}
