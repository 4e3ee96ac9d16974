//! The Review workspace: the evidence behind the values.

mod fairness;
mod learning;
mod overview;
mod playtests;
mod sweep;

use eframe::egui::Ui;

use super::view::{Pane, ReviewTab};
use super::widgets;

const TABS: [(ReviewTab, &str); 4] = [
    (ReviewTab::Overview, "Is every fight right?"),
    (ReviewTab::Fairness, "Is it fair?"),
    (ReviewTab::Sweep, "Why this value?"),
    (ReviewTab::Playtests, "What did people do?"),
];

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    playtests::come_forward(ui, pane);
    widgets::tabs(ui, &mut pane.view.review, &TABS);
    ui.add_space(-ui.spacing().item_spacing.y);
    let draw = match pane.view.review {
        ReviewTab::Overview => overview::show,
        ReviewTab::Fairness => fairness::show,
        ReviewTab::Sweep => sweep::show,
        ReviewTab::Playtests => playtests::show,
    };
    draw(ui, pane);
}
