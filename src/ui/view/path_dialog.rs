//! A question for a path, put through the system's dialog or as a field to type in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Context, Id};

use crate::editor::Purpose;
use crate::host::{Awaited, FileDialog};

pub struct PathDialog {
    pub purpose: Purpose,
    pub text: String,
    pub system: Option<Awaited<Option<PathBuf>>>,
}

fn parent_id() -> Id {
    Id::unique("parent of file dialogs")
}

impl PathDialog {
    /// Makes the system's dialogs belong to the editor's window, so that they stay in front of it.
    pub fn attach_to(window: &eframe::CreationContext) {
        window.egui_ctx.data_mut(|data| data.insert_temp(parent_id(), FileDialog::over(window)));
    }

    pub fn typed(purpose: Purpose, suggestion: &Path) -> Self {
        Self { purpose, text: suggestion.display().to_string(), system: None }
    }

    pub fn system(ctx: &Context, purpose: Purpose, suggestion: &Path) -> Self {
        let dialog = ctx.data(|data| data.get_temp::<FileDialog>(parent_id())).unwrap_or_default();
        let ctx = ctx.clone();
        let waker = Arc::new(move || ctx.request_repaint());
        let answer = match purpose.suffix() {
            Some(_) => Awaited::new(dialog.to_write(purpose.title(), suggestion.into()), waker),
            None => Awaited::new(dialog.to_read(purpose.title(), purpose.endings(), suggestion.into()), waker),
        };
        Self { system: Some(answer), ..Self::typed(purpose, suggestion) }
    }
}
