//! Draws one cell, or one column's heading.

use eframe::egui::{Align2, FontId, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::headings::{Heading, Slot};
use super::listing::Listing;
use super::{state, timing};
use crate::editor::{Action, EnemyColumn, EnemyRow, Workspace};
use crate::model::Row;
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets::{self, marks};
use crate::units::Unit;
use crate::units::number::plural;

/// Between a cell's edge and its text.
pub const INSET: f32 = 5.0;

pub struct Cell<'a> {
    pub listing: &'a Listing<'a>,
    pub row: EnemyRow,
    pub slot: Slot,
    pub rect: Rect,
    /// Whether the line above is another enemy's.
    pub starts_group: bool,
}

impl Cell<'_> {
    pub fn show(&self, ui: &mut Ui, pane: &mut Pane, longest_ticks: u32) {
        let Self { listing, row, slot, rect, .. } = *self;
        if let (Slot::Open, EnemyRow::Encounter(fight)) = (slot, row) {
            return self.open_button(ui, pane, fight);
        }
        let (palette, text, doubt) = (Palette::of(ui), listing.text(row, slot), listing.implausible(row, slot));
        let id = state::id(listing.table).with((row, slot));
        let response = ui.interact(rect, id, Sense::hover());
        let name = || format!("{} of {}", slot.title(), row.name(listing.tuning));
        response.widget_info(|| WidgetInfo::labeled(Role::Cell, true, name()));
        ui.ctx().accesskit_node_builder(id, |node| {
            node.set_value(text.as_str());
            doubt.iter().for_each(|doubt| node.set_description(doubt.as_str()));
        });
        if doubt.is_some() {
            ui.painter().rect_filled(rect.shrink(2.0), 2, palette.tint(palette.caution));
        }
        let mut is_cut = false;
        match slot {
            Slot::Timing => timing::paint(ui, rect.shrink2(vec2(INSET, 4.0)), listing, row, longest_ticks),
            Slot::Typed(column) if column.is_switch() && text.is_empty() => {
                ui.painter().circle_filled(rect.center(), if response.hovered() { 3.0 } else { 1.5 }, palette.hover);
            }
            Slot::Typed(EnemyColumn::Number(row)) if row.key == "unblockable" => {
                marks::unblockable(ui.painter(), rect.center(), 7.0, palette)
            }
            Slot::Typed(EnemyColumn::Number(row)) if row.key == "parryable" => {
                marks::unparryable(ui.painter(), rect.center(), 7.0, palette)
            }
            Slot::Typed(column) if column.is_switch() => {
                let tick = Icon::Check.unicode();
                ui.painter().text(rect.center(), Align2::CENTER_CENTER, tick, theme::icons(14.0), palette.text);
            }
            _ => is_cut = self.words(ui, &text, doubt.is_some()),
        }
        if response.hovered() {
            let help = match slot {
                Slot::Timing => Some(text),
                Slot::Answer | Slot::Fare(_) => listing.fare.source(row.full_name(listing.tuning)[0]),
                _ => doubt
                    .map(|doubt| format!("That is {doubt}. Is it the unit that you meant? Write frames as 12f."))
                    .or(is_cut.then_some(text)),
            };
            help.into_iter().for_each(|help| drop(response.clone().on_hover_text(help)));
        }
    }

    /// Returns whether they had to be cut short.
    fn words(&self, ui: &Ui, text: &str, is_doubtful: bool) -> bool {
        let (palette, inner) = (Palette::of(ui), self.rect.shrink2(vec2(INSET, 0.0)));
        let (text, colour) = match self.slot {
            Slot::Typed(EnemyColumn::Number(row)) if text.is_empty() && row.unset == Some("all") => {
                ("all", palette.weak)
            }
            _ if text.is_empty() => return false,
            _ if is_doubtful => (text, palette.caution),
            Slot::Typed(EnemyColumn::Name) | Slot::Phase => (text, palette.strong),
            Slot::Answer => (text, palette.accent.gamma_multiply(self.listing.fare.opacity)),
            Slot::Typed(EnemyColumn::Owner) if !self.starts_group => (text, palette.weak.gamma_multiply(0.75)),
            Slot::Typed(EnemyColumn::Number(row)) if row.key == "weight" && text == "1" => (text, palette.weak),
            Slot::Typed(_) => (text, palette.text),
            Slot::Fare(figure) => {
                (text, self.listing.fare.colour(palette, figure, self.listing.amount(self.row, self.slot)))
            }
            _ => (text, palette.weak),
        };
        let (font, anchor) = match self.slot {
            slot if slot.is_number() => (theme::digits(), Align2::RIGHT_CENTER),
            Slot::Typed(EnemyColumn::FollowUps) => (theme::small(), Align2::LEFT_CENTER),
            _ => (FontId::proportional(12.5), Align2::LEFT_CENTER),
        };
        let galley = widgets::fitted(ui.painter(), text, font, colour, inner.width() + 2.0);
        let is_cut = galley.elided;
        ui.painter().galley(anchor.align_size_within_rect(galley.size(), inner).min, galley, colour);
        is_cut
    }

    fn open_button(&self, ui: &mut Ui, pane: &mut Pane, fight: usize) {
        let (palette, id) = (Palette::of(ui), state::id(self.listing.table).with((self.row, self.slot)));
        let response = ui.interact(self.rect.shrink2(vec2(10.0, 2.0)), id, Sense::click());
        let name = || format!("Open {} in Tune", self.row.name(self.listing.tuning));
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
        widgets::highlight(ui, &response, false);
        ui.painter().text(self.rect.center(), Align2::CENTER_CENTER, "Open in Tune", theme::small(), palette.accent);
        if response.clicked() {
            pane.act(Action::ShowFight(fight));
            pane.act(Action::ShowWorkspace(Workspace::Tune));
        }
    }
}

/// `sorted` says, of the column that the table is sorted by, whether the largest comes first.
pub fn heading(ui: &Ui, listing: &Listing, heading: &Heading, rect: Rect, sorted: Option<bool>) -> Response {
    let (palette, slot) = (Palette::of(ui), heading.slot);
    let response = ui.interact(rect.shrink2(vec2(0.0, 1.0)), state::id(listing.table).with(slot), Sense::click());
    let name = || format!("Sort {} by {}", plural(listing.table.noun()), slot.title().to_lowercase());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
    widgets::highlight(ui, &response, sorted.is_some());
    let [title, mut under] = heading.lines;
    let (x, anchor) = match slot {
        Slot::Typed(column) if column.is_switch() => (rect.center().x, Align2::CENTER_CENTER),
        _ if slot.is_number() => (rect.right() - INSET, Align2::RIGHT_CENTER),
        _ => (rect.left() + INSET, Align2::LEFT_CENTER),
    };
    if let Slot::Typed(EnemyColumn::Number(row @ Row { unit: Unit::Seconds, .. })) = slot {
        under = if listing.style.of(row).frames { "frames" } else { "seconds" };
    }
    let (upper, lower) = (pos2(x, rect.top() + 11.0), pos2(x, rect.top() + 24.0));
    let colour = if matches!(slot, Slot::Answer | Slot::Fare(_)) { palette.weak } else { palette.text };
    ui.painter().text(upper, anchor, title, theme::small(), colour);
    match sorted {
        Some(is_falling) => {
            let arrow = if is_falling { Icon::ArrowDown } else { Icon::ArrowUp };
            ui.painter().text(lower, anchor, arrow.unicode(), theme::icons(11.0), palette.accent)
        }
        None => ui.painter().text(lower, anchor, under, FontId::proportional(10.5), palette.weak),
    };
    response.on_hover_ui(|ui| {
        ui.label(heading.help);
        widgets::hint(ui, "Click to sort");
    })
}
