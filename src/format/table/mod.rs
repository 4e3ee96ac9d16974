//! Attack tables, as spreadsheets save and copy them.
//!
//! `grid` splits the text into cells, `header` says what each column holds, `rows` picks out the
//! attacks, and `cells` reads them.

mod cells;
mod grid;
mod header;
mod rows;
mod write;

use std::fmt;
use std::path::PathBuf;

use super::syntax::text;
use crate::model::{Attack, Fight, Problem, Tuning, limits};
use crate::units::number;
use crate::units::wording::quoted;
use header::Header;
pub use write::{copy_attacks, copy_moves, moves_json, text_cell, write, write_moves};

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// In the table's order; never empty.
    pub attacks: Vec<Attack>,
    pub columns: Vec<Column>,
    /// Names every column and row that was passed over.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub header: String,
    /// Such as "time, in milliseconds"; `None` for a column that was ignored.
    pub read_as: Option<String>,
}

/// Why a table was refused: `boss.csv: row 4, column 2 ("Damage"): "lots" is not a number`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableError {
    pub path: Option<PathBuf>,
    /// From 1, as a spreadsheet counts: title rows, the header and empty rows too.
    pub row: Option<usize>,
    /// Its number from 1, and its header.
    pub column: Option<(usize, String)>,
    pub cause: String,
}

/// Frames are counted at `rate` ticks a second.
pub fn read(bytes: &[u8], rate: u32) -> Result<Table, TableError> {
    let decoded = text::decode(bytes)?;
    let text = &*decoded.text;
    if let Some(offset) = text::conflict_marker(text) {
        return Err(TableError::from(text::conflict()).in_row(text::position(text, offset).0));
    }
    let mut header = Header::find(text)?;
    let mut warnings: Vec<String> = decoded.warning.into_iter().collect();
    let rows = rows::gather(text, &mut header, &mut warnings)?;
    warnings.extend(header.settle_units(&rows));
    warnings.extend(header.ignored(&rows));
    let attacks = cells::attacks(&rows, &header, rate)?;
    warnings.extend(cells::attackers_alike(&attacks));
    Ok(Table { attacks, columns: header.describe(rate), warnings })
}

impl Tuning {
    /// Replaces the attacks of the fight of this name, and nothing else about it. With no such fight,
    /// adds one that lasts until a second after the last attack. Returns the fight's index.
    pub fn import_attacks(&mut self, fight_name: &str, attacks: Vec<Attack>) -> usize {
        let index = self.fight_index(fight_name).unwrap_or_else(|| {
            let last = attacks.iter().map(|attack| attack.at).fold(0.0, f64::max);
            self.fights.push(Fight::new(fight_name, number::tidy(last + 1.0).min(limits::FIGHT_SECONDS)));
            self.fights.len() - 1
        });
        (self.fights[index].attacks, self.fights[index].enemies) = (attacks, Vec::new());
        index
    }
}

impl TableError {
    fn new(cause: impl ToString) -> Self {
        Self { path: None, row: None, column: None, cause: cause.to_string() }
    }

    fn in_row(self, row: usize) -> Self {
        Self { row: Some(row), ..self }
    }

    fn in_column(self, index: usize, header: &str) -> Self {
        Self { column: Some((index + 1, header.into())), ..self }
    }
}

impl From<Problem> for TableError {
    fn from(problem: Problem) -> Self {
        Self::new(problem.cause())
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        match (self.row, &self.column) {
            (Some(row), Some((column, header))) if header.is_empty() => write!(f, "row {row}, column {column}: ")?,
            (Some(row), Some((column, header))) => write!(f, "row {row}, column {column} ({}): ", quoted(header))?,
            (Some(row), None) => write!(f, "row {row}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for TableError {}
