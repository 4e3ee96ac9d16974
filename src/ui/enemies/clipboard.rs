//! Blocks of cells, to and from the clipboard, as spreadsheets pass them.

use csv::{ReaderBuilder, WriterBuilder};
use eframe::egui::{Context, Event};

use super::headings::Slot;
use super::listing::Listing;
use super::order::Change;
use super::state::Grid;
use crate::editor::{Action, EnemyEdit, EnemyRow, EnemyTable};
use crate::format::table;
use crate::model::limits;
use crate::ui::keyboard;
use crate::ui::view::Pane;

impl Grid {
    /// Whole moves are copied with a header, so that they can be imported into any tuning.
    pub fn copy(&self, ctx: &Context, listing: &Listing) {
        let (tuning, rows, all) = (listing.tuning, self.selected(), listing.columns());
        let columns = &all[self.cursor.columns()];
        if listing.table == EnemyTable::Moves && columns.len() == all.len() {
            let played = |row: &EnemyRow| (row.full_name(tuning)[0], row.moves(tuning)[0]);
            return ctx.copy_text(table::copy_moves(rows.iter().map(played)));
        }
        let mut writer = WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
        for row in rows {
            let cells = columns.iter().map(|&column| Slot::Typed(column)).map(|slot| match listing.text(row, slot) {
                text if slot.is_number() => text,
                text => table::text_cell(&text).into_owned(),
            });
            writer.write_record(cells).expect("a Vec grows");
        }
        ctx.copy_text(String::from_utf8(writer.into_inner().expect("a Vec grows")).expect("every cell is text"));
    }

    /// One cell fills the selection, and a block lands on its first cell.
    pub fn paste(&mut self, pane: &mut Pane, listing: &Listing, text: String) {
        let block = block(&text);
        let width = block.iter().map(Vec::len).max().unwrap_or_default();
        let columns = listing.columns().split_off(*self.cursor.columns().start());
        if self.order.rows.is_empty() || has_header(&text) {
            pane.act(Action::Paste(text));
        } else if block.len() > limits::MOVES {
            pane.act(Action::Tell(Err(format!("Not pasted: {}", limits::too_many("moves", limits::MOVES)))));
        } else if width > columns.len() {
            let (room, first) = (columns.len(), columns[0].title());
            let why =
                format!("Not pasted: the block has {width} columns, but from {first} on there is room for {room}");
            pane.act(Action::Tell(Err(why)));
        } else if (block.len(), width) == (1, 1) {
            self.fill(pane, listing, &block[0][0]);
        } else {
            let first = self.cursor.lines().first().copied().unwrap_or_default();
            let rows = match self.selected() {
                selected if selected.len() == block.len() => selected,
                _ => self.order.rows.iter().skip(first).take(block.len()).copied().collect(),
            };
            let (table, style) = (listing.table, listing.style);
            self.edit(pane, Change::Cells, EnemyEdit::Paste { table, rows, columns, block, style });
        }
    }
}

/// With the keyboard in no table and no field, anything that is pasted is a table to import.
pub fn import_what_no_table_took(ctx: &Context, pane: &mut Pane) {
    let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    if !keyboard::is_blocked(pane) && !ctx.text_edit_focused() {
        pane.actions.extend(ctx.input(|input| input.events.iter().find_map(pasted)).map(Action::Paste));
    }
}

fn block(text: &str) -> Vec<Vec<String>> {
    // A blank line is an empty cell of a single column. The reader would pass over it, and shift the rest up.
    let lines = text.trim_start_matches('\u{feff}').lines().take(limits::MOVES + 1);
    let text = Vec::from_iter(lines.map(|line| if line.is_empty() { "\"\"" } else { line })).join("\n");
    let mut reader =
        ReaderBuilder::new().delimiter(b'\t').has_headers(false).flexible(true).from_reader(text.as_bytes());
    let unguarded =
        |cell: &str| cell.strip_prefix('\'').filter(|rest| table::text_cell(rest) == cell).unwrap_or(cell).into();
    reader.records().flatten().map(|record| record.iter().map(unguarded).collect()).collect()
}

/// Whether a first line of several words stands over lines with numbers.
fn has_header(text: &str) -> bool {
    let separators: &[char] = if text.contains('\t') { &['\t'] } else { &[',', ';', '|'] };
    let is_number =
        |cell: &str| cell.trim_start_matches([' ', '"', '-', '+', '.']).starts_with(|it: char| it.is_ascii_digit());
    let has_number = |line: &str| line.split(separators).any(is_number);
    let mut lines = text.lines().filter(|line| !line.is_empty());
    let has_words = |line: &str| line.contains(char::is_alphabetic);
    lines.next().is_some_and(|first| has_words(first) && !has_number(first))
        && lines.any(|line| line.contains(separators) && has_number(line))
}
