//! From a file's bytes to the text of one table.

use super::error::TableError;
use super::workbook;
use crate::format::syntax::text;

/// A text file, or one sheet of a workbook written out with commas.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) text: String,
    pub(super) warning: Option<String>,
    /// A workbook's sheets; none for text.
    pub sheets: Vec<String>,
    /// Which of them this is.
    pub sheet: usize,
}

impl Source {
    /// The header is looked for in this much of the text, which also bounds the number of columns.
    const SEARCHED_BYTES: usize = 64 << 10;

    /// Takes a workbook's first sheet unless another is named. `limit` is the most bytes that are accepted.
    pub fn open(bytes: &[u8], sheet: Option<&str>, limit: usize) -> Result<Self, TableError> {
        if bytes.len() > limit {
            return Err(TableError::new(format!("the file is too large: the size limit is {} MB", limit >> 20)));
        }
        if text::is_workbook(bytes) {
            let workbook::Sheet { names, index, text } = workbook::sheet(bytes, sheet)?;
            return Ok(Self { text, warning: None, sheets: names, sheet: index });
        }
        if sheet.is_some() {
            return Err(TableError::new("a sheet was named, but this is a text file and not a workbook"));
        }
        let text::Decoded { text, warning } = text::decode_any_size(bytes)?;
        if let Some(offset) = text::conflict_marker(&text) {
            return Err(TableError::from(text::conflict()).in_row(text::position(&text, offset).0));
        }
        if is_json(&text) {
            return Err(TableError::new("this is JSON, not a table; a table is CSV, TSV, xlsx or ods"));
        }
        Ok(Self { text: text.into_owned(), warning, sheets: Vec::new(), sheet: 0 })
    }

    pub(super) fn start(&self) -> &str {
        &self.text[..self.text.floor_char_boundary(Self::SEARCHED_BYTES)]
    }

    /// Those that may be in use.
    pub(super) fn separators(&self) -> &'static [u8] {
        if self.sheets.is_empty() { b"\t;,|" } else { b"," }
    }
}

fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|letter| !letter.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}' | '/')) | (Some('['), Some('{' | '[' | '"' | ']'))
    )
}
