//! The editor in a window of its own.

use std::sync::Arc;

use eframe::egui::ViewportBuilder;

use super::{App, start_failure, view};
use crate::editor::Settings;
use crate::host::{self, Opening, window};

const WITHOUT_A_WINDOW: &str = "The commands work without one: see `guardsmith --help`.";

/// Opens the editor, and returns when it is closed.
pub fn run(opening: Option<Opening>) -> Result<(), String> {
    if !window::has_display() {
        return Err(format!("there is no display to open the editor on. {WITHOUT_A_WINDOW}"));
    }
    let data_dir = host::data_dir();
    let settings = Settings::load(data_dir.as_deref());
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).expect("the icon is a PNG");
    let viewport = ViewportBuilder::default()
        .with_title("Guardsmith")
        .with_app_id("guardsmith")
        .with_icon(Arc::new(icon))
        .with_inner_size(settings.window_size)
        .with_min_inner_size(Settings::SMALLEST_WINDOW)
        .with_maximized(settings.maximized);
    let start: eframe::AppCreator = Box::new(move |creation| {
        view::PathDialog::attach_to(creation);
        let mut app = App::new(&creation.egui_ctx, data_dir);
        app.system_dialogs = !window::wants_typed_paths();
        if let Some(opening) = opening {
            app.editor.open_at_start(&opening.path, opening.overridden.as_ref());
        }
        Ok(Box::new(app))
    });
    let event_loop_builder = Some(Box::new(window::prepare_events) as _);
    eframe::run_native("Guardsmith", eframe::NativeOptions { viewport, event_loop_builder, ..Default::default() }, start)
        .map_err(|error| format!("the editor could not open its window, which needs a graphics driver with OpenGL 2.0 or later. {WITHOUT_A_WINDOW}\n\nDetails: {error}"))
        .inspect_err(|reason| start_failure::explain_missing_window(reason))
}
