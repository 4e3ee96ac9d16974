//! The rows on show: filtered, sorted, and kept in place while their cells are typed into.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::cursor::{Cursor, Place};
use super::headings::Slot;
use super::listing::Listing;
use crate::editor::{EnemyColumn, EnemyRow};
use crate::model::Tuning;

/// The column, and whether the largest comes first.
type Sort = Option<(Slot, bool)>;

#[derive(Default)]
pub struct Order {
    pub rows: Vec<EnemyRow>,
    /// With those that the filter hides.
    pub all: Vec<EnemyRow>,
    pub sort: Sort,
    /// The length of a whole timing bar.
    pub longest_ticks: u32,
    /// The least that each column takes.
    pub widths: Vec<f32>,
    /// What the table has just asked of the document.
    pub expected: Change,
    made_for: Option<(Arc<Tuning>, String, Sort)>,
    /// Those that can be typed into, as the cursor last knew them.
    columns: Vec<EnemyColumn>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Change {
    #[default]
    Other,
    /// Rows stay where they are, or the next one would run from the cursor.
    Cells,
    /// The cursor goes to them.
    NewRows,
    /// The cursor goes to it, to name it.
    BlankRow,
}

impl Order {
    /// From rising to falling, and back to the file's order.
    pub fn sort_by(&mut self, slot: Slot) {
        self.sort = match self.sort {
            Some((sorted, is_falling)) if sorted == slot => (!is_falling).then_some((slot, true)),
            _ => Some((slot, false)),
        };
    }

    /// Catches up with the document, and takes the cursor along. Returns the change, if it went to new rows.
    pub fn follow(&mut self, listing: &Listing, filter: &str, cursor: &mut Cursor) -> Option<Change> {
        let (tuning, expected) = (listing.tuning, std::mem::take(&mut self.expected));
        self.follow_columns(listing, cursor);
        let old = self.made_for.as_ref();
        let is_same_view = old.is_some_and(|(_, words, sort)| words == filter && *sort == self.sort);
        if is_same_view && old.is_some_and(|(old, ..)| Arc::ptr_eq(old, tuning)) {
            return None;
        }
        let old = self.made_for.replace((tuning.clone(), filter.into(), self.sort)).map(|(old, ..)| old);
        let old_all = std::mem::replace(&mut self.all, listing.table.rows(tuning));
        self.widths = listing.headings.iter().map(|heading| listing.width_for(heading, &self.all)).collect();
        // One length in the wrong unit must not shrink every other bar to nothing.
        let plausible =
            self.all.iter().filter(|row| row.moves(tuning).iter().all(|it| it.swing.implausible().is_none()));
        self.longest_ticks = plausible.map(|&row| listing.ticks(row)).fold(listing.style.rate, u32::max);
        if is_same_view && expected == Change::Cells && old_all == self.all {
            return None;
        }
        let rows = self.arranged(listing, filter);
        let old_rows = std::mem::replace(&mut self.rows, rows);
        let old = old.filter(|_| old_rows != self.rows)?;

        let known: HashSet<[&str; 2]> = old_all.iter().map(|row| row.full_name(&old)).collect();
        let names = || self.rows.iter().map(|row| row.full_name(tuning));
        let new: BTreeSet<usize> = names().zip(0..).filter(|(name, _)| !known.contains(name)).map(|it| it.1).collect();
        if matches!(expected, Change::NewRows | Change::BlankRow) && !new.is_empty() {
            let name = listing.columns().iter().position(|&column| column == EnemyColumn::Name).unwrap_or_default();
            cursor.select(new, name..=name);
            return Some(expected);
        }
        let was_on = old_rows.get(cursor.at.line).map(|row| row.full_name(&old));
        let renamed = new.first().copied().filter(|_| expected == Change::Cells);
        let line = names().position(|name| Some(name) == was_on).or(renamed).unwrap_or(cursor.at.line);
        cursor.go(Place { line: line.min(self.rows.len().saturating_sub(1)), ..cursor.at }, false);
        None
    }

    /// Keeps the cursor on its column when others come or go.
    fn follow_columns(&mut self, listing: &Listing, cursor: &mut Cursor) {
        let old = std::mem::replace(&mut self.columns, listing.columns());
        if old != self.columns {
            let column = self.columns.iter().position(|column| Some(column) == old.get(cursor.at.column));
            cursor.go(Place { column: column.unwrap_or_default(), ..cursor.at }, false);
            let rows = listing.table.rows(listing.tuning);
            self.widths = listing.headings.iter().map(|heading| listing.width_for(heading, &rows)).collect();
        }
    }

    fn arranged(&self, listing: &Listing, filter: &str) -> Vec<EnemyRow> {
        let words = Vec::from_iter(filter.split_whitespace().map(str::to_lowercase));
        let fits = |row: &EnemyRow| {
            words.is_empty() || {
                let name = row.full_name(listing.tuning).join(" ").to_lowercase();
                words.iter().all(|word| name.contains(word))
            }
        };
        let rows = self.all.iter().copied().filter(fits);
        let Some((slot, is_falling)) = self.sort else { return rows.collect() };
        let key = |row| match listing.amount(row, slot) {
            Some(amount) => (amount, String::new(), row),
            None => (f64::NEG_INFINITY, listing.text(row, slot).to_lowercase(), row),
        };
        let mut keyed = Vec::from_iter(rows.map(key));
        keyed.sort_by(|one, other| {
            let order = one.0.total_cmp(&other.0).then_with(|| one.1.cmp(&other.1));
            if is_falling { order.reverse() } else { order }
        });
        keyed.into_iter().map(|(.., row)| row).collect()
    }
}
