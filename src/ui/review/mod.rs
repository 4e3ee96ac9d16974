//! The Review workspace: the evidence behind the values.

mod fairness;
mod habits;
mod heat_map;
mod overview;
mod playtests;
mod sweep;
mod timing_model;

use eframe::egui::Ui;

use super::view::{Pane, ReviewTab};
use super::{panels, widgets};
use crate::model::Param;

const TABS: [(ReviewTab, &str); 8] = [
    (ReviewTab::Overview, "Overview"),
    (ReviewTab::Fairness, "Is it unfair?"),
    (ReviewTab::Players, "Players"),
    (ReviewTab::Timing, "Wind-ups"),
    (ReviewTab::Sweep, "Sweep"),
    (ReviewTab::HeatMap, "Heat map"),
    (ReviewTab::Habits, "Habits"),
    (ReviewTab::Playtests, "Playtests"),
];

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    playtests::come_forward(ui, pane);
    widgets::tabs(ui, &mut pane.view.review, &TABS);
    ui.add_space(-ui.spacing().item_spacing.y);
    let draw = match pane.view.review {
        ReviewTab::Overview => overview::show,
        ReviewTab::Fairness => fairness::show,
        ReviewTab::Players => panels::players,
        ReviewTab::Timing => timing_model::show,
        ReviewTab::Sweep => sweep::show,
        ReviewTab::HeatMap => heat_map::show,
        ReviewTab::Habits => habits::show,
        ReviewTab::Playtests => playtests::show,
    };
    draw(ui, pane);
}

fn pick_value(ui: &mut Ui, pane: &Pane, name: &str, current: Param) -> Param {
    let sliders = pane.editor.sliders();
    let current = if sliders.contains(&current) { current } else { Param::ParryWindow };
    let options = sliders.into_iter().map(|key| (key, key.row().title.to_owned()));
    widgets::choice(ui, name, 140.0, &current, options).unwrap_or(current)
}
