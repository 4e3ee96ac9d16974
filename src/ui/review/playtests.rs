use eframe::egui::Ui;

use crate::ui::view::Pane;

pub fn show(_ui: &mut Ui, _pane: &mut Pane) {}
