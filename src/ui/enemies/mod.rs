//! The Enemies workspace: the moves as a table, above a table of enemies, combos or encounters.

mod cell;
mod clipboard;
mod columns;
mod cursor;
mod fare;
mod grid;
mod keys;
mod order;
mod phases;
mod row_actions;
mod toolbar;

use eframe::egui::{Frame, Panel, Ui};

use super::view::Pane;
use crate::editor::{EnemyTable, LengthStyle};
use crate::model::Player;
use columns::Listing;
use fare::Fare;
use grid::Grid;

/// What the workspace remembers between frames.
#[derive(Default)]
pub struct EnemiesView {
    filter: String,
    /// Whose results stand beside the moves.
    player: Option<Player>,
    /// The table under the moves.
    lower: EnemyTable,
    /// In the order of [`EnemyTable`].
    grids: [Grid; 4],
}

pub fn show(ui: &mut Ui, pane: &mut Pane, view: &mut EnemiesView) {
    let (editor, tuning) = (pane.editor, pane.editor.document.tuning());
    if tuning.enemies.is_empty() {
        *view = EnemiesView::default();
        toolbar::welcome(ui, pane);
    } else {
        view.player.take_if(|player| !tuning.players.has(*player));
        let style = LengthStyle { frames: editor.settings.frames, rate: tuning.tick_rate };
        let fare = Fare::of(ui, editor, *view.player.get_or_insert(Player::Average));
        let listing = |table| Listing { table, tuning, style, fare: &fare };
        // Before anything asks what is selected.
        for table in [EnemyTable::Moves, view.lower] {
            let filter = if table == EnemyTable::Moves { view.filter.as_str() } else { "" };
            view.grids[table as usize].follow(&listing(table), filter);
        }
        let lower = Panel::bottom("enemies, combos and encounters").frame(Frame::NONE).resizable(true);
        lower.default_size(212.0).size_range(120.0..=(ui.available_height() * 0.6).max(120.0)).show(ui, |ui| {
            let table = view.lower;
            toolbar::lower(ui, pane, view);
            view.grids[table as usize].show(ui, pane, &listing(table));
        });
        toolbar::upper(ui, pane, view);
        view.grids[EnemyTable::Moves as usize].show(ui, pane, &listing(EnemyTable::Moves));
    }
    clipboard::import_what_no_table_took(ui.ctx(), pane);
}
