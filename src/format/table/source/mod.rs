//! From a file's bytes to the text of one table. Workbooks, JSON and Markdown all become the same grid of cells.

mod book;
mod json;
mod markdown;
mod ods;
mod sheet;
mod workbook;
mod xlsx;

pub(super) use book::UNCALCULATED;
pub(super) use markdown::NO_COLUMN;

use super::error::TableError;
use crate::format::syntax::text;

/// A separated text file as it is, or any other table written out with commas.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub(super) text: String,
    pub(super) form: Form,
    /// Of a text file, in bytes: a log may be larger than a table.
    pub(super) size: usize,
    pub(super) warning: Vec<String>,
    /// The rate that the file says its frames count at.
    pub(super) fps: Option<u32>,
    /// A workbook's sheets of cells.
    pub sheets: Vec<String>,
    /// Which of them this is.
    pub sheet: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// Its separator is still to be found.
    #[default]
    Separated,
    Markdown,
    /// A workbook or JSON, whose numbers have a decimal point in any language.
    Data,
    /// The JSON that an export of moves writes.
    Export,
}

impl Source {
    /// The header is looked for in this much of the text, which also bounds the number of columns.
    const SEARCHED_BYTES: usize = 64 << 10;

    /// Takes a workbook's first visible sheet unless another is named. `limit` is the most bytes that are accepted.
    pub fn open(bytes: &[u8], sheet: Option<&str>, limit: usize) -> Result<Self, TableError> {
        if bytes.len() > limit {
            return Err(TableError::new(format!("the file is too large: the size limit is {} MB", limit >> 20)));
        }
        if text::is_workbook(bytes) {
            return workbook::open(bytes, sheet);
        }
        if sheet.is_some() {
            return Err(TableError::new("a sheet was named, but this is a text file and not a workbook"));
        }
        let text::Decoded { text, warning } = text::decode_any_size(bytes)?;
        if let Some(offset) = text::conflict_marker(&text) {
            return Err(TableError::from(text::conflict()).in_row(text::position(&text, offset).0));
        }
        let mut source = match json::open(&text).or_else(|| markdown::open(&text)) {
            Some(source) => source?,
            None => Self { text: text.into_owned(), size: bytes.len(), ..Self::default() },
        };
        source.warning.extend(warning);
        Ok(source)
    }

    pub(super) fn start(&self) -> &str {
        &self.text[..self.text.floor_char_boundary(Self::SEARCHED_BYTES)]
    }

    /// Those that may be in use.
    pub(super) fn separators(&self) -> &'static [u8] {
        if self.form == Form::Separated { b"\t;,|" } else { b"," }
    }
}
