//! Reading, writing and storing files.

mod bad_input;
mod hand_edited;
mod importing;
mod keys;
mod limits;
mod logs;
mod migrations;
mod properties;
mod quantities;
mod recovery;
mod revising;
mod rows;
mod saving;
mod schemas;
mod storage;

use guardsmith::format::read;
use guardsmith::model::Tuning;

// Version 1 as it was released. These files never change.
const TUNING_RON: &str = include_str!("version1/duel.tuning.ron");
const TUNING_JSON: &str = include_str!("version1/duel.tuning.json");
const PRESET_RON: &str = include_str!("version1/duel.guard.ron");
const PRESET_JSON: &str = include_str!("version1/duel.guard.json");

#[track_caller]
fn tuning(text: impl AsRef<[u8]>) -> Tuning {
    read::parse(text.as_ref(), None).unwrap().tuning
}

#[track_caller]
fn refusal(text: impl AsRef<[u8]>) -> String {
    read::parse(text.as_ref(), None).unwrap_err().to_string()
}

#[track_caller]
fn assert_mentions(message: &str, part: &str) {
    assert!(message.contains(part), "{part:?} is not in {message:?}");
}

/// The same text as editors and spreadsheets save it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let mut all = vec![marked.clone().into(), text.replace('\n', "\r\n").into(), text.replace('\n', "\r").into()];
    all.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
    all.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
    let (legacy, _, lost_letters) = encoding_rs::WINDOWS_1252.encode(text);
    assert!(!lost_letters);
    all.push(legacy.into());
    all
}
