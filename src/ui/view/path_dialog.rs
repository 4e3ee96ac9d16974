//! A question for a path, put through the system's dialog or as a field to type in.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Context, Id};
use rfd::AsyncFileDialog;

use crate::editor::Purpose;
use crate::host::Awaited;

pub struct PathDialog {
    pub purpose: Purpose,
    pub text: String,
    pub system: Option<Awaited<Option<rfd::FileHandle>>>,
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
}
