use std::fmt;
use std::path::{Path, PathBuf};

use crate::model::Problem;
use crate::units::wording::quoted;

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

impl TableError {
    pub fn new(cause: impl ToString) -> Self {
        Self { path: None, row: None, column: None, cause: cause.to_string() }
    }

    pub fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Row 0 stands for a header that is not there.
    pub(super) fn in_row(self, row: usize) -> Self {
        Self { row: (row > 0).then_some(row), ..self }
    }

    pub(super) fn in_column(self, index: usize, header: &str) -> Self {
        Self { column: Some((index + 1, header.into())), ..self }
    }

    /// The column and the cause.
    pub(super) fn within_row(&self) -> String {
        match &self.column {
            Some((column, header)) if header.is_empty() => format!("column {column}: {}", self.cause),
            Some((column, header)) => format!("column {column} ({}): {}", quoted(header), self.cause),
            None => self.cause.clone(),
        }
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
        if let Some(row) = self.row {
            write!(f, "row {row}{} ", if self.column.is_some() { "," } else { ":" })?;
        }
        f.write_str(&self.within_row())
    }
}

impl std::error::Error for TableError {}

/// Leads to a list of the table's headers, at the end of a message.
pub(super) const HEADERS: &str = "; it has the columns ";

/// A message or a warning for the window, which has menus in place of the flags in brackets and the list of headers.
pub fn without_flags(message: &str) -> String {
    let mut parts = message.split_once(HEADERS).map_or(message, |(start, _)| start).split(" (--");
    let start = parts.next().into_iter();
    start.chain(parts.map(|part| part.split_once(')').map_or(part, |(_, rest)| rest))).collect()
}
