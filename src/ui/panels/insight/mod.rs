//! The tabs beside the stage.

mod heat_map;
mod hits;
mod players;
mod sweep;
mod timing;

use eframe::egui::Ui;

use crate::model::{Key, ValueInfo};
use crate::ui::view::{InsightTab, Pane};
use crate::ui::widgets;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let timing =
        if ui.available_width() > if pane.view.stage_is_a_tab { 400.0 } else { 340.0 } { "My timing" } else { "Me" };
    let tabs = [
        (InsightTab::Stage, "Stage"),
        (InsightTab::Players, "Players"),
        (InsightTab::Hits, "Hits"),
        (InsightTab::Sweep, "Sweep"),
        (InsightTab::HeatMap, "Heat map"),
        (InsightTab::Timing, timing),
    ];
    if pane.view.insight == InsightTab::Stage && !pane.view.stage_is_a_tab {
        pane.view.insight = InsightTab::Players;
    }
    widgets::tabs(ui, &mut pane.view.insight, &tabs[usize::from(!pane.view.stage_is_a_tab)..]);
    ui.add_space(-ui.spacing().item_spacing.y);
    match pane.view.insight {
        InsightTab::Stage => {}
        InsightTab::Players => players::show(ui, pane),
        InsightTab::Hits => hits::show(ui, pane),
        InsightTab::Sweep => sweep::show(ui, pane),
        InsightTab::HeatMap => heat_map::show(ui, pane),
        InsightTab::Timing => timing::show(ui, pane),
    }
}

fn pick_value(ui: &mut Ui, name: &str, current: Key) -> Key {
    widgets::choice(ui, name, 132.0, &current, Key::ALL.map(|key| (key, ValueInfo::of(key).title.to_owned())))
        .unwrap_or(current)
}
