//! From a file's bytes to its text, for documents and tables alike.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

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
    let (text, encoding, is_damaged) = encoding_of(bytes).decode(bytes);
    let name = encoding.name();
    if text.contains('\0') {
        return Err(Problem::new("this is not a text file; if it is meant to be one, save it as UTF-8"));
    } else if is_damaged && text.trim_end_matches('\u{fffd}').contains('\u{fffd}') {
        // Only the last letter may be cut short, as in the log of a game that was killed.
        return Err(Problem::new(format!("the file starts as {name} text but is damaged")));
    }
    let warning =
        (encoding.output_encoding() != UTF_8).then(|| format!("the file is not UTF-8, so it was read as {name}"));
    // Tools that add a mark without looking leave two; DOS tools end a file with Ctrl+Z.
    let inner = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if inner.trim().is_empty() {
        return Err(Problem::new("the file is empty"));
    }
    let is_clean = inner.len() == text.len() && !text.contains('\r');
    let text = if is_clean { text } else { inner.replace("\r\n", "\n").replace('\r', "\n").into() };
    Ok(Decoded { text, warning })
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    detector.guess(None, Utf8Detection::Allow)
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
