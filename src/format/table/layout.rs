//! Finds a table's separator and its header row.

use std::collections::BTreeSet;

use super::error::TableError;
use super::grid::{Grid, trimmed};
use super::label::Label;
use super::marks::is_total;
use super::options::{ColumnName, Options};
use super::role::Role;
use super::source::{Form, Source};
use crate::units::names;

pub struct Layout {
    pub form: Form,
    pub separator: u8,
    /// 0 for a table with no header.
    pub row: usize,
    /// Empty for a column with no header.
    pub cells: Vec<String>,
    /// The first rows under the header.
    sample: Vec<Vec<String>>,
}

impl Layout {
    /// The header is the first row that names a time and a damage column, or else the row that names most columns.
    pub fn find(source: &Source, options: &Options) -> Result<Self, TableError> {
        let mut best = None;
        for &separator in source.separators() {
            let mut grid = Grid::new(source.start(), separator);
            while grid.advance()? {
                let has_number = grid.cells.iter().any(is_number);
                let roles: BTreeSet<_> =
                    grid.cells.iter().filter_map(|cell| role_of(cell, options, has_number)).collect();
                let is_timed = [Role::Time, Role::Damage].into_iter().all(|role| roles.contains(&Some(role)));
                // A move may be called "Attack", and a title "Boss".
                let is_header = roles.len() > 1
                    || !roles.is_empty()
                        && !has_number
                        && (grid.cells.len() > 1 || grid.row == 1 && !source.start().contains(['\t', ';', ',', '|']));
                let earliness = usize::MAX - grid.row;
                let fit = (is_timed.then_some(earliness), roles.len(), earliness);
                if is_header && best.is_none_or(|(best, _, _)| fit > best) {
                    best = Some((fit, separator, grid.row));
                }
                if is_timed {
                    break;
                }
            }
        }
        let (separator, row) = best.map_or_else(|| by_shape(source), |(_, separator, row)| Ok((separator, row)))?;
        Self::at(source, separator, row)
    }

    fn at(source: &Source, separator: u8, row: usize) -> Result<Self, TableError> {
        const SAMPLED_ROWS: usize = 50;
        let mut layout = Self { form: source.form, separator, row, cells: Vec::new(), sample: Vec::new() };
        let mut grid = Grid::new(source.start(), separator);
        while layout.sample.len() < SAMPLED_ROWS && grid.advance()? {
            let cells: Vec<String> = grid.cells.iter().map(|cell| unquoted(trimmed(cell)).into()).collect();
            if grid.row == row {
                layout.cells = cells;
            } else if grid.row > row && cells != layout.cells && !cells.iter().any(|cell| is_total(cell)) {
                layout.sample.push(cells);
            }
        }
        if row == 0 {
            layout.cells = vec![String::new(); layout.sample.iter().map(Vec::len).max().unwrap_or(0)];
        }
        Ok(layout)
    }

    /// The first rows under the header.
    pub fn rows(&self) -> impl Iterator<Item = &[String]> {
        self.sample.iter().map(Vec::as_slice)
    }

    pub fn is_in_percent(&self, column: usize) -> bool {
        self.cells[column].contains('%') || self.cells[column].to_lowercase().contains("percent")
    }

    /// The first cells of a column that have something in them.
    pub fn sample(&self, column: usize) -> impl Iterator<Item = &str> {
        self.sample.iter().filter_map(move |row| row.get(column)).map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// The inner none is for a column that the user chose to ignore.
fn role_of(cell: &str, options: &Options, is_beside_numbers: bool) -> Option<Option<Role>> {
    let is_named =
        |name: &ColumnName| matches!(name, ColumnName::Header(name) if names::alike(name, unquoted(trimmed(cell))));
    let chosen = options.columns.iter().find(|choice| is_named(&choice.column));
    chosen.map(|choice| choice.role).or_else(|| {
        Label::of(cell).filter(|label| !label.is_loose() || !is_beside_numbers).map(|label| Some(label.role))
    })
}

/// With no header that is known: the separator that splits most rows, and the first wide row if it has no number.
fn by_shape(source: &Source) -> Result<(u8, usize), TableError> {
    let mut best = (0, b',', 0);
    for &separator in source.separators() {
        let (mut grid, mut split_rows, mut header) = (Grid::new(source.start(), separator), 0, None);
        while grid.advance()? {
            if grid.cells.iter().filter(|cell| !trimmed(cell).is_empty()).count() > 1 {
                split_rows += 1;
                header.get_or_insert_with(|| if grid.cells.iter().any(is_number) { 0 } else { grid.row });
            }
        }
        if split_rows > best.0 {
            best = (split_rows, separator, header.unwrap_or(0));
        }
    }
    Ok((best.1, best.2))
}

fn is_number(cell: &str) -> bool {
    let cell = trimmed(cell);
    cell.starts_with(|first: char| first.is_ascii_digit())
        && cell.bytes().all(|it| it.is_ascii_digit() || b".,".contains(&it))
}

/// The search runs before quotes are checked, so one that follows a space is still there.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell)
}
