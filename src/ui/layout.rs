//! Where each panel goes.

use eframe::egui::{CentralPanel, Frame, Margin, Panel, Rangef, Ui};

use super::theme::{PADDING, Palette};
use super::view::{InsightTab, Pane};
use super::{App, enemies, panels, play, review, widgets};
use crate::editor::{Subject, Workspace};

/// Under this height, the inspector and the state graph take turns.
const TALL_ENOUGH: f32 = 740.0;
/// Under this width of the middle column, the stage is one of the tabs.
const WIDE_ENOUGH: f32 = 720.0;

impl App {
    pub(super) fn lay_out(&mut self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let frame = |x: i8, y: i8| Frame::NONE.fill(palette.panel).inner_margin(Margin::symmetric(x, y));
        let width = ui.available_width();

        Panel::top("top bar").frame(frame(8, 6)).show(ui, |ui| self.panel(ui, panels::top_bar));
        Panel::bottom("status bar").frame(frame(PADDING, 2)).show(ui, |ui| self.panel(ui, panels::status_bar));
        self.panel(ui, panels::banners);

        // The values come first, so that everything else follows a slider on the same frame.
        let size = PanelSize::new(ui, self.editor.settings.values_width.unwrap_or(288.0), 256.0, width * 0.235);
        let values = size.of(Panel::left("values")).frame(frame(0, 0)).show(ui, |ui| self.panel(ui, panels::values));
        size.remember(values.response.rect.width(), &mut self.editor.settings.values_width);

        let (workspace, is_empty) = (
            self.editor.focus.workspace,
            self.editor.shown.fights.is_empty() && self.editor.focus.subject == Subject::Fight,
        );
        if workspace == Workspace::Tune {
            let size = PanelSize::new(ui, self.editor.settings.checks_width.unwrap_or(320.0), 288.0, width * 0.26);
            let checks = size.of(Panel::right("checks")).frame(frame(0, 0)).show(ui, |ui| self.right_column(ui));
            size.remember(checks.response.rect.width(), &mut self.editor.settings.checks_width);
        }
        let ctx = ui.ctx().clone();
        CentralPanel::no_frame().frame(frame(0, 0)).show(ui, |ui| match workspace {
            Workspace::Tune if is_empty => self.panel(ui, panels::welcome),
            Workspace::Tune => self.middle_column(ui),
            Workspace::Enemies => {
                self.pane_with(&ctx, |app| &mut app.enemies, |pane, view| enemies::show(ui, pane, view))
            }
            Workspace::Play => self.pane_with(&ctx, |app| &mut app.play, |pane, view| play::show(ui, pane, view)),
            Workspace::Review => self.panel(ui, review::show),
        });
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
            bottom("inspector", if self.editor.focus.selection.is_empty() { 190.0 } else { 256.0 })
                .show(ui, |ui| self.panel(ui, panels::inspector));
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
        Panel::top("answer").frame(Frame::NONE).show(ui, |ui| self.panel(ui, panels::answer));
        let height = ui.available_height();
        let wanted = self.editor.settings.stage_height.unwrap_or((height * 0.25).round());
        let size = PanelSize::new(ui, wanted, 148.0, height * 0.45);
        let top = size.of(Panel::top("stage")).frame(Frame::NONE).show(ui, |ui| self.stage_and_tabs(ui));
        size.remember(top.response.rect.height(), &mut self.editor.settings.stage_height);
        self.view.taking_picture = self.picture.is_some();
        self.panel(ui, panels::timeline);
    }

    fn stage_and_tabs(&mut self, ui: &mut Ui) {
        let narrow = ui.available_width() < WIDE_ENOUGH;
        self.view.stage_is_a_tab = narrow;
        if !narrow {
            let side = (ui.available_height() * 1.15).min(ui.available_width() * 0.36);
            let stage = Panel::left("stage view").frame(Frame::NONE).resizable(false).exact_size(side);
            stage.show(ui, |ui| self.panel(ui, panels::stage));
        }
        self.panel(ui, panels::insight);
        if self.view.insight == InsightTab::Stage {
            self.panel(ui, panels::stage);
        }
        ui.take_available_space();
    }
}

/// A panel is as large as the user last dragged it, as far as the window allows, and grows back with the window.
struct PanelSize {
    wanted: f32,
    allowed: Rangef,
    may_be_dragged: bool,
}

impl PanelSize {
    fn new(ui: &Ui, wanted: f32, least: f32, most: f32) -> Self {
        let allowed = Rangef::new(least, most.max(least).floor());
        Self { wanted: allowed.clamp(wanted), allowed, may_be_dragged: ui.input(|input| input.pointer.any_down()) }
    }

    fn of(&self, panel: Panel) -> Panel {
        let range = if self.may_be_dragged { self.allowed } else { Rangef::point(self.wanted) };
        panel.resizable(true).default_size(self.wanted).size_range(range)
    }

    fn remember(&self, size: f32, setting: &mut Option<f32>) {
        if self.may_be_dragged && (size - self.wanted).abs() > 1.0 {
            *setting = Some(size);
        }
    }
}
