//! Asks for a path: by the system's file dialog, which runs beside the window, or as typed text where there is none.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Context, Id, Ui};
use rfd::AsyncFileDialog;

use super::{Flow, buttons, entry};
use crate::editor::{FileAction, Purpose};
use crate::host::Awaited;
use crate::ui::view::Pane;
use crate::ui::widgets;

/// With no dialog to show, rfd answers as if cancelled, only faster than a person could.
const FASTEST_CANCEL: Duration = Duration::from_millis(400);

pub struct PathDialog {
    purpose: Purpose,
    text: String,
    system: Option<Awaited<Option<rfd::FileHandle>>>,
}

fn parent_id() -> Id {
    Id::unique("parent of file dialogs")
}

impl PathDialog {
    /// Makes the system's dialogs belong to the editor's window, so that they stay in front of it.
    pub fn attach_to(window: &eframe::CreationContext) {
        window.egui_ctx.data_mut(|data| data.insert_temp(parent_id(), AsyncFileDialog::new().set_parent(window)));
    }

    pub fn typed(purpose: Purpose, suggestion: &Path) -> Self {
        Self { purpose, text: suggestion.display().to_string(), system: None }
    }

    pub fn system(ctx: &Context, purpose: Purpose, suggestion: &Path) -> Self {
        let dialog = ctx.data(|data| data.get_temp::<AsyncFileDialog>(parent_id())).unwrap_or_default();
        let (dialog, endings, ctx) = (dialog.set_title(purpose.title()), purpose.endings(), ctx.clone());
        let waker = Arc::new(move || ctx.request_repaint());
        let answer = match (purpose.suffix(), suggestion.parent(), suggestion.file_name()) {
            _ if endings.is_empty() => Awaited::new(dialog.set_directory(suggestion).pick_folder(), waker),
            // With a filter, the system would turn `hero` into `hero.json` before the editor could add `.guard.json`.
            (Some(_), Some(folder), Some(name)) => {
                Awaited::new(dialog.set_directory(folder).set_file_name(name.to_string_lossy()).save_file(), waker)
            }
            _ => {
                let dialog = dialog.add_filter(endings.join(", ").to_uppercase(), endings);
                Awaited::new(dialog.set_directory(suggestion).pick_file(), waker)
            }
        };
        Self { system: Some(answer), ..Self::typed(purpose, suggestion) }
    }

    pub(super) fn title(&self) -> &'static str {
        self.purpose.title()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, pane: &mut Pane) -> Flow {
        match self.system.as_mut().map(Awaited::poll) {
            None => {}
            Some(None) => return self.wait(ui),
            Some(Some((Some(file), _))) => {
                pane.act(FileAction::Chosen { purpose: self.purpose, path: file.path().into(), asked: true });
                return Flow::Close;
            }
            Some(Some((None, took))) if took > FASTEST_CANCEL => return Flow::Close,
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
            if ui.button("Type a path instead").clicked() {
                self.system = None;
            }
            false
        })
    }

    /// Takes quotes, as "Copy as path" adds them, and `~` for the home folder.
    fn path(&self) -> PathBuf {
        let typed = self.text.trim().trim_matches('"');
        typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or_else(|| typed.into())
    }
}
