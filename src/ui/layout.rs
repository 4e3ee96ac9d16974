//! Where each panel goes.

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::theme::{PADDING, Palette};
use super::view::Pane;
use super::{App, panels, widgets};

/// Under this height, the inspector and the state graph take turns.
const TALL_ENOUGH: f32 = 740.0;

impl App {
    pub(super) fn lay_out(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let frame = |x: i8, y: i8| Frame::NONE.fill(palette.panel).inner_margin(Margin::symmetric(x, y));
        let width = ui.available_width();

        Panel::top("top bar").frame(frame(8, 6)).show(ui, |ui| self.panel(ui, panels::top_bar));
        Panel::bottom("status bar").frame(frame(PADDING, 2)).show(ui, |ui| self.panel(ui, panels::status_bar));
        self.panel(ui, panels::banners);

        // The values come first, so that everything else follows a slider on the same frame.
        let values = Panel::left("values").frame(frame(0, 0));
        let values = values
            .default_size(self.editor.settings.values_width.unwrap_or(288.0))
            .size_range(256.0..=(width * 0.235).max(256.0))
            .show(ui, |ui| self.panel(ui, panels::values));
        self.editor.settings.values_width = Some(values.response.rect.width());

        let checks = Panel::right("checks").frame(frame(0, 0));
        let checks = checks
            .default_size(self.editor.settings.checks_width.unwrap_or(320.0))
            .size_range(288.0..=(width * 0.26).max(288.0))
            .show(ui, |ui| self.right_column(ui));
        self.editor.settings.checks_width = Some(checks.response.rect.width());

        CentralPanel::no_frame().frame(frame(0, 0)).show(ui, |ui| self.middle_column(ui));
    }

    /// Draws the stage alone, so that a benchmark can time it.
    pub fn show_stage(&mut self, ui: &mut Ui) {
        self.panel(ui, panels::stage);
    }

    fn panel(&mut self, ui: &mut Ui, draw: fn(&mut Ui, &mut Pane)) {
        self.pane(&ui.ctx().clone(), |pane| draw(ui, pane));
    }

    fn right_column(&mut self, ui: &mut Ui) {
        let bottom = |name, height| Panel::bottom(name).frame(Frame::NONE).resizable(false).exact_size(height);
        if ui.available_height() >= TALL_ENOUGH {
            bottom("state graph", 188.0).show(ui, |ui| self.panel(ui, panels::state_graph));
            bottom("inspector", 200.0).show(ui, |ui| self.panel(ui, panels::inspector));
        } else {
            bottom("inspector or state graph", 228.0).show(ui, |ui| {
                let selected = !self.editor.focus.selection.is_empty();
                if widgets::changed(ui, "selected", selected) && selected {
                    self.view.graph_in_front = false;
                }
                widgets::tabs(ui, &mut self.view.graph_in_front, &[(false, "Inspector"), (true, "States")]);
                self.panel(ui, if self.view.graph_in_front { panels::state_graph } else { panels::inspector });
            });
        }
        self.panel(ui, panels::checks);
    }

    fn middle_column(&mut self, ui: &mut Ui) {
        let height = ui.available_height();
        let playing = self.editor.take.is_some();
        let top = match playing {
            true => Panel::top("stage in play").resizable(false).exact_size(height * 0.56),
            false => Panel::top("stage")
                .resizable(true)
                .default_size(self.editor.settings.stage_height.unwrap_or(300.0))
                .size_range(140.0..=(height * 0.46).max(140.0)),
        };
        let top = top.frame(Frame::NONE).show(ui, |ui| {
            let share = if playing { 0.58 } else { 0.36 };
            let side = (ui.available_height() * 1.15).min(ui.available_width() * share);
            Panel::left("stage view")
                .frame(Frame::NONE)
                .resizable(false)
                .exact_size(side)
                .show(ui, |ui| self.panel(ui, panels::stage));
            self.panel(ui, panels::insight);
            ui.take_available_space();
        });
        if !playing {
            self.editor.settings.stage_height = Some(top.response.rect.height());
        }
        self.panel(ui, panels::timeline);
    }
}
