//! The tabs beside the stage.

mod hits;
mod players;

use eframe::egui::Ui;

use crate::ui::view::{InsightTab, Pane};
use crate::ui::widgets;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let tabs = [(InsightTab::Stage, "Stage"), (InsightTab::Players, "Players"), (InsightTab::Hits, "Hits")];
    if pane.view.insight == InsightTab::Stage && !pane.view.stage_is_a_tab {
        pane.view.insight = InsightTab::Players;
    }
    widgets::tabs(ui, &mut pane.view.insight, &tabs[usize::from(!pane.view.stage_is_a_tab)..]);
    ui.add_space(-ui.spacing().item_spacing.y);
    match pane.view.insight {
        InsightTab::Stage => {}
        InsightTab::Players => players::show(ui, pane),
        InsightTab::Hits => hits::show(ui, pane),
    }
}
