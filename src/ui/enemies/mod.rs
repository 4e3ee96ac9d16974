//! The Enemies workspace: the moves as a table, above the enemies, phases, combos, encounters or hero.

mod cell;
mod clipboard;
mod cursor;
mod fare;
mod grid;
mod headings;
mod keys;
mod listing;
mod order;
mod row_actions;
mod state;
mod timing;
mod toolbar;

use eframe::egui::{Frame, Panel, Ui};

use super::panels::values::number;
use super::view::Pane;
use super::widgets;
use crate::editor::{EnemyTable, LengthStyle};
use crate::model::{Address, Player};
use fare::Fare;
use listing::Listing;
pub use state::EnemiesView;
use state::Lower;

/// What the hero's longest action needs.
const HERO_HEIGHT: f32 = 277.0;
const BAND_HEIGHT: f32 = 104.0;

pub fn show(ui: &mut Ui, pane: &mut Pane, view: &mut EnemiesView) {
    let (editor, tuning) = (pane.editor, pane.editor.document.tuning());
    if tuning.enemies.is_empty() {
        *view = EnemiesView::default();
        toolbar::welcome(ui, pane);
        return clipboard::import_what_no_table_took(ui.ctx(), pane);
    }
    view.player.take_if(|player| !tuning.players.has(*player));
    let style = LengthStyle { frames: editor.settings.frames, rate: tuning.tick_rate };
    let fare = Fare::of(ui, editor, *view.player.get_or_insert(Player::Average));
    // Before anything asks what is selected.
    let mut listing = |table: EnemyTable| {
        let grid = &mut view.grids[table as usize];
        let listing = Listing { table, tuning, style, fare: &fare, headings: grid.headings(table, tuning) };
        grid.follow(&listing, if table == EnemyTable::Moves { &view.filter } else { "" });
        let at_cursor = || listing.columns()[grid.cursor.at.column].address(tuning, grid.current()?);
        view.in_hand = grid.had_keyboard.then(at_cursor).flatten().filter(number::has_band).or(view.in_hand.take());
        listing
    };
    let moves = listing(EnemyTable::Moves);
    let below = if let Lower::Table(table) = view.lower { Some(listing(table)) } else { None };

    let (name, height) = if below.is_some() { ("table under the moves", 200.0) } else { ("hero", HERO_HEIGHT) };
    let lower = Panel::bottom(name).frame(Frame::NONE).resizable(true);
    lower.default_size(height).size_range(120.0..=(ui.available_height() * 0.6).max(120.0)).show(ui, |ui| {
        toolbar::lower(ui, pane, view);
        match &below {
            Some(listing) => view.grids[listing.table as usize].show(ui, pane, listing),
            None => widgets::scrolled(ui, "hero", |ui| {
                ui.spacing_mut().item_spacing = eframe::egui::vec2(24.0, 1.0);
                let pressed =
                    ui.columns(4, |columns| widgets::hero_form(columns, pane, 104.0, |row| !row.is_for_arena));
                view.in_hand = pressed.or(view.in_hand.take());
            }),
        }
    });
    band(ui, pane, view);
    toolbar::upper(ui, pane, view);
    view.grids[EnemyTable::Moves as usize].show(ui, pane, &moves);
    clipboard::import_what_no_table_took(ui.ctx(), pane);
}

/// With no goal there is no band. It opens only once a press is over, so that the rows hold still under the pointer.
fn band(ui: &mut Ui, pane: &mut Pane, view: &mut EnemiesView) {
    let shown = &pane.editor.shown;
    view.in_hand
        .take_if(|it| shown.goals.is_empty() || matches!(it, Address::Number(part, _) if !shown.has_part(part)));
    view.shows_band = view.in_hand.is_some() && (view.shows_band || !ui.input(|input| input.pointer.any_down()));
    let Some(address) = view.in_hand.as_ref().filter(|_| view.shows_band) else { return };
    Panel::bottom("band of a number").frame(Frame::NONE).resizable(false).exact_size(BAND_HEIGHT).show(ui, |ui| {
        widgets::scrolled(ui, "band of a number", |ui| number::show(ui, pane, address));
    });
}
