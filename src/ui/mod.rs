//! The window. Panels draw from a shared reference to the editor, and return actions.

mod app;
mod clicks;
mod commands;
mod dialogs;
mod enemies;
mod gamepad;
mod keyboard;
mod layout;
mod panels;
mod play;
mod requests;
mod review;
mod start_failure;
mod theme;
mod time_axis;
mod view;
mod widgets;

use std::sync::Arc;

use eframe::egui::ViewportBuilder;

pub use app::App;
pub use start_failure::explain_failure_to_start;

use crate::editor::Settings;
use crate::host::{self, Opening};

const WITHOUT_A_WINDOW: &str = "The commands work without one: see `guardsmith --help`.";

/// Opens the editor, and returns when it is closed.
pub fn run(opening: Option<Opening>) -> Result<(), String> {
    let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(format!("there is no display to open the editor on. {WITHOUT_A_WINDOW}"));
    }
    let data_dir = host::data_dir();
    let settings = Settings::load(data_dir.as_deref());
    let viewport = ViewportBuilder::default()
        .with_title("Guardsmith")
        .with_app_id("guardsmith")
        .with_icon(Arc::new(theme::icon()))
        .with_inner_size(settings.window_size)
        .with_min_inner_size(Settings::SMALLEST_WINDOW)
        .with_maximized(settings.maximized);
    let start: eframe::AppCreator = Box::new(move |creation| {
        view::PathDialog::attach_to(creation);
        let mut app = App::new(&creation.egui_ctx, data_dir);
        app.system_dialogs = !is_set("GUARDSMITH_TYPED_PATHS");
        if let Some(opening) = opening {
            app.editor.open_at_start(&opening.path, opening.overridden.as_ref());
        }
        Ok(Box::new(app))
    });
    eframe::run_native("Guardsmith", eframe::NativeOptions { viewport, ..Default::default() }, start)
        .map_err(|error| format!("the editor could not open its window, which needs a graphics driver with OpenGL 2.0 or later. {WITHOUT_A_WINDOW}\n\nDetails: {error}"))
        .inspect_err(|reason| start_failure::explain_missing_window(reason))
}
