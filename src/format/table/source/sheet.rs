//! Gathers cells by their place, within limits, and writes them out with commas.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::format::table::error::TableError;
use crate::model::limits;

/// Of all of a workbook's parts together, and of a table's text.
pub const UNPACKED_BYTES: usize = 64 << 20;
/// In the rectangle from a sheet's corner to its last cell.
const CELLS: usize = 5_000_000;

/// Rows and columns, from 0.
pub type Area = (Range<usize>, Range<usize>);

#[derive(Default)]
pub struct Sheet {
    filled: BTreeMap<(usize, usize), Box<str>>,
    height: usize,
    width: usize,
    bytes: usize,
    /// The columns that were asked for by a key.
    columns: HashMap<String, usize>,
}

pub fn too_large() -> TableError {
    let (size, cells) = (UNPACKED_BYTES >> 20, limits::grouped(CELLS));
    TableError::new(format!("the table is too large: the limit is {size} MB unpacked, and {cells} cells"))
}

impl Sheet {
    pub fn is_empty(&self) -> bool {
        self.filled.is_empty()
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn get(&self, row: usize, column: usize) -> &str {
        self.filled.get(&(row, column)).map_or("", |text| text)
    }

    pub fn set(&mut self, row: usize, column: usize, text: &str) -> Result<(), TableError> {
        self.fill((row..row + 1, column..column + 1), text)
    }

    /// The size is counted first, since a few bytes of a workbook can repeat a cell a million times.
    pub fn fill(&mut self, (rows, columns): Area, text: &str) -> Result<(), TableError> {
        /// What keeping a cell costs, which also bounds the work when areas overlap.
        const BYTES_A_CELL: usize = 8;
        if text.is_empty() || rows.is_empty() || columns.is_empty() {
            return Ok(());
        }
        (self.height, self.width) = (self.height.max(rows.end), self.width.max(columns.end));
        let added = rows.len().saturating_mul(columns.len()).saturating_mul(text.len() + BYTES_A_CELL);
        self.bytes = self.bytes.saturating_add(added);
        if self.bytes > UNPACKED_BYTES || self.height.saturating_mul(self.width) > CELLS {
            return Err(too_large());
        }
        for row in rows {
            self.filled.extend(columns.clone().map(|column| ((row, column), text.into())));
        }
        Ok(())
    }

    /// The column kept for `key`. A new one gets `header` in `header_row`.
    pub fn column(&mut self, key: &str, header_row: usize, header: &str) -> Result<usize, TableError> {
        if let Some(&column) = self.columns.get(key) {
            return Ok(column);
        }
        let column = self.columns.len();
        self.columns.insert(key.into(), column);
        self.set(header_row, column, header).map(|()| column)
    }

    /// With every row and column in its place.
    pub fn into_text(self) -> String {
        let (mut text, mut filled) = (String::new(), self.filled.into_iter().peekable());
        for row in 0..self.height {
            for column in 0..self.width {
                if let Some((_, cell)) = filled.next_if(|(place, _)| *place == (row, column)) {
                    text.extend(["\"", &cell.replace('"', "\"\"").replace('\r', ""), "\""]);
                }
                text.push(if column + 1 < self.width { ',' } else { '\n' });
            }
        }
        text
    }
}
