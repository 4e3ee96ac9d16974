//! Any number of the hero or an enemy, with what a value has: a slider, its band, the evidence and a note.

use eframe::egui::{RichText, Ui};

use super::{band, reason, slider};
use crate::model::Address;
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::Unit;

/// Whether a number has anything to slide, and bears on the figures.
pub fn has_band(key: &Address) -> bool {
    key.row().unit != Unit::Switch && !key.row().is_for_arena
}

pub fn show(ui: &mut Ui, pane: &mut Pane, key: &Address) {
    let (editor, row) = (pane.editor, key.row());
    editor.ask_for_band(key);
    ui.push_id(key, |ui| {
        // Swapped-in numbers belong to the baseline, which is not being edited.
        if editor.focus.swapped {
            ui.disable();
        }
        ui.spacing_mut().item_spacing.x = 24.0;
        ui.columns_const(|[left, right]| {
            let amount = editor.shown.number(key).map_or_else(|| row.show(None), |it| editor.show_amount(row.unit, it));
            let title = |ui: &mut Ui, _: &mut Pane| drop(widgets::line(ui, widgets::strong(ui, key.title())));
            widgets::split_row(left, 22.0, pane, title, |ui, _| {
                ui.label(RichText::new(amount).font(theme::digits()).color(Palette::of(ui).strong));
            });
            left.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let track = slider::show(ui, pane, key);
                band::show(ui, pane, &track);
            });
            reason::of_number(left, pane, key);
            reason::findings(right, editor, key);
        });
    });
}
