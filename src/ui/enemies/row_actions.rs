//! What can be done to a table's selection, by key, button or menu.

use eframe::egui::{Button, Ui, ViewportCommand};

use super::headings::Slot;
use super::listing::Listing;
use super::order::Change;
use super::state::Grid;
use crate::editor::{EnemyCell, EnemyColumn, EnemyEdit, EnemyRow, EnemyTable};
use crate::ui::commands::Command;
use crate::ui::view::Pane;

impl Grid {
    /// For the enemy of the row `beside`.
    pub fn add(&mut self, pane: &mut Pane, table: EnemyTable, beside: Option<EnemyRow>) {
        let enemy = beside.and_then(EnemyRow::enemy).unwrap_or_default();
        self.edit(pane, Change::BlankRow, EnemyEdit::Add(table, enemy));
    }

    pub fn duplicate(&mut self, pane: &mut Pane) {
        self.edit(pane, Change::NewRows, EnemyEdit::Duplicate(self.selected()));
    }

    pub fn remove(&mut self, pane: &mut Pane) {
        self.wants_keyboard = true;
        pane.act(EnemyEdit::removal(pane.editor.document.tuning(), self.selected()));
    }

    /// Empties the selected cells. A row cannot do without its name, so on a name it deletes the row.
    pub fn delete(&mut self, pane: &mut Pane, listing: &Listing) {
        let is_name = |column: &EnemyColumn| matches!(column, EnemyColumn::Owner | EnemyColumn::Name);
        if listing.columns()[self.cursor.columns()].iter().any(is_name) {
            self.remove(pane);
        } else {
            self.fill(pane, listing, "");
        }
    }

    /// If the cursor is on a switch, sets it the other way in every selected line.
    pub fn flip(&mut self, pane: &mut Pane, listing: &Listing) {
        let column = listing.columns()[self.cursor.at.column];
        let Some(row) = self.current().filter(|_| column.is_switch()) else { return };
        let text = if listing.text(row, Slot::Typed(column)).is_empty() { "yes" } else { "no" };
        self.write(pane, listing, &[column], text);
    }

    pub fn fill(&mut self, pane: &mut Pane, listing: &Listing, text: &str) {
        self.write(pane, listing, &listing.columns()[self.cursor.columns()], text);
    }

    fn write(&mut self, pane: &mut Pane, listing: &Listing, columns: &[EnemyColumn], text: &str) {
        let line = |row| columns.iter().map(move |&column| EnemyCell { row, column, text: text.into() });
        let cells = self.selected().into_iter().flat_map(line).collect();
        self.edit(pane, Change::Cells, EnemyEdit::Write(cells, listing.style));
    }

    pub fn menu(&mut self, ui: &mut Ui, pane: &mut Pane, listing: &Listing) {
        let item = |ui: &mut Ui, label: &str, like: Option<Command>| {
            let keys = like.map(|command| command.keys(ui.ctx())).unwrap_or_default();
            ui.add(Button::new(label).shortcut_text(keys)).accessible_name(label).clicked()
        };
        if item(ui, "Copy", Some(Command::Copy)) {
            self.copy(ui.ctx(), listing);
        }
        if item(ui, "Paste", Some(Command::Paste)) {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        ui.separator();
        if item(ui, "Duplicate rows", Some(Command::Duplicate)) {
            self.duplicate(pane);
        }
        if item(ui, "Delete rows", None) {
            self.remove(pane);
        }
    }
}
