//! From a file's bytes to its text, for documents and tables alike.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::model::{Problem, limits};

pub struct Decoded<'a> {
    /// Without a byte order mark, and with every line ending in `\n`.
    pub text: Cow<'a, str>,
    /// Says so when the encoding was a guess.
    pub warning: Option<String>,
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<'_>, Problem> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(limits::too_large());
    }
    if is_workbook(bytes) {
        return Err(Problem::new("this is a workbook or an archive, not text; a workbook is imported as a table"));
    }
    decode_any_size(bytes)
}

/// Whether the bytes start as a zip archive or an old Office file does.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

pub fn decode_any_size(bytes: &[u8]) -> Result<Decoded<'_>, Problem> {
    let mut warning = None;
    let text = match Encoding::for_bom(bytes).or_else(|| unmarked_utf_16(bytes)) {
        Some((encoding, mark)) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .ok_or_else(|| Problem::new(format!("the file starts as {} text but is damaged", encoding.name())))?,
        None => str::from_utf8(bytes).map(Cow::from).unwrap_or_else(|_| {
            warning = Some("the file is not UTF-8, so it was read as Windows-1252".into());
            WINDOWS_1252.decode_without_bom_handling(bytes).0
        }),
    };
    if text.contains('\0') {
        return Err(Problem::new("this is not a text file in UTF-8, UTF-16 or Windows-1252"));
    }
    // Tools that add a mark without looking leave two; DOS tools end a file with Ctrl+Z.
    let inner = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if inner.trim().is_empty() {
        return Err(Problem::new("the file is empty"));
    }
    let is_clean = inner.len() == text.len() && !text.contains('\r');
    let text = if is_clean { text } else { inner.replace("\r\n", "\n").replace('\r', "\n").into() };
    Ok(Decoded { text, warning })
}

/// Keys and headers are ASCII, so in UTF-16 their zero bytes fall on one side of each pair.
fn unmarked_utf_16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    let zeros = |side: usize| bytes.chunks_exact(2).take(512).filter(|pair| pair[side] == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    let is_utf_16 = bytes.len().is_multiple_of(2) && first.max(second) > 4 * first.min(second) + 1;
    is_utf_16.then_some((if second > first { UTF_16LE } else { UTF_16BE }, 0))
}

/// The offset of the first marker of an unfinished git merge.
pub fn conflict_marker(text: &str) -> Option<usize> {
    let starts_line = |&offset: &usize| offset == 0 || text.as_bytes()[offset - 1] == b'\n';
    let first = |marker| text.match_indices(marker).map(|(offset, _)| offset).find(starts_line);
    ["<<<<<<<", ">>>>>>>"].into_iter().filter(|marker| text.contains(marker)).find_map(first)
}

pub fn conflict() -> Problem {
    Problem::new("the file has git conflict markers (<<<<<<<, =======, >>>>>>>); resolve the merge first")
}

/// The line and column of an offset, both from 1.
pub fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (before.bytes().filter(|&byte| byte == b'\n').count() + 1, before[line_start..].chars().count() + 1)
}
