//! Splits a table's text into numbered rows of cells.

use std::borrow::Cow;
use std::io::Cursor;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::error::TableError;

pub struct Grid<'a> {
    reader: Reader<Cursor<&'a str>>,
    /// The row last read, from 1.
    pub row: usize,
    pub cells: StringRecord,
}

impl<'a> Grid<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        let reader =
            ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(Cursor::new(text));
        Self { reader, row: 0, cells: StringRecord::new() }
    }

    /// Moves to the next row that has something in it, if there is one.
    pub fn advance(&mut self) -> Result<bool, TableError> {
        loop {
            // The reader passes over empty lines without counting them.
            let rest = &self.reader.get_ref().get_ref().as_bytes()[self.reader.position().byte() as usize..];
            self.row += 1 + rest.iter().take_while(|&&byte| byte == b'\n').count();
            if !self.reader.read_record(&mut self.cells).map_err(|error| TableError::new(error).in_row(self.row))? {
                return Ok(false);
            }
            if !trimmed(self.cells.as_slice()).is_empty() {
                return Ok(true);
            }
        }
    }
}

/// Without spaces, or the invisible marks that come along when text is copied from a page.
pub fn trimmed(cell: &str) -> &str {
    cell.trim_matches(is_padding)
}

pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}

/// Drops the spaces before an opening quote, which would make the reader take it as plain text.
/// A quote that is left open would swallow the rows after it: up to `tolerated` such rows are emptied and returned.
pub fn with_sound_quotes(
    text: &str,
    separator: u8,
    tolerated: usize,
) -> Result<(Cow<'_, str>, Vec<TableError>), TableError> {
    if !text.contains('"') {
        return Ok((text.into(), Vec::new()));
    }
    let (mut sound, mut faults) = (String::with_capacity(text.len()), Vec::new());
    let (mut rest, mut row, mut column, mut row_start) = (text, 1, 0, 0);
    while !rest.is_empty() {
        let unpadded = rest.trim_start_matches(' ');
        if unpadded.starts_with('"') {
            rest = unpadded;
        }
        if let Some(length) = cell_length(rest, separator) {
            sound.push_str(&rest[..length]);
            rest = &rest[length..];
        } else {
            let fault = TableError::new("a quote opens here and is not closed").in_row(row).in_column(column, "");
            if faults.len() == tolerated {
                return Err(fault);
            }
            faults.push(fault);
            sound.replace_range(row_start.., "\n");
            rest = rest.split_once('\n').map_or("", |(_, next)| next);
        }
        (row, column, row_start) =
            if sound.ends_with('\n') { (row + 1, 0, sound.len()) } else { (row, column + 1, row_start) };
    }
    Ok((sound.into(), faults))
}

/// Through the separator that ends the first cell; none if its quote is left open.
fn cell_length(text: &str, separator: u8) -> Option<usize> {
    let (inside, after) = text.split_at(quoted_length(text)?);
    let end = after.bytes().position(|byte| byte == separator || byte == b'\n').unwrap_or(after.len());
    // Text straight after the quote, rows later: that quote opens another cell, and closes nothing.
    (!inside.contains('\n') || after[..end].trim().is_empty()).then(|| text.len().min(inside.len() + end + 1))
}

/// Through the quote that closes the one that `text` starts with.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 0;
    while text[length..].starts_with('"') {
        length += text[length + 1..].find('"')? + 2;
    }
    Some(length)
}
