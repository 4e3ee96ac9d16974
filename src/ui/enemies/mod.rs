//! The Enemies workspace.

use eframe::egui::Ui;

use super::view::Pane;

/// What the workspace remembers between frames.
#[derive(Default)]
pub struct EnemiesView {}

pub fn show(_ui: &mut Ui, _pane: &mut Pane, _view: &mut EnemiesView) {}
