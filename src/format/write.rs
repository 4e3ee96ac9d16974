//! Writes tuning files and presets: the same bytes for the same document, laid out to diff well.

use super::Format;
use super::records::{PresetFile, TuningFile};
use super::syntax::print::print;
use crate::model::Tuning;

pub fn tuning(tuning: &Tuning, format: Format) -> String {
    print(&TuningFile::from(tuning), format)
}

pub fn preset(tuning: &Tuning, format: Format) -> String {
    print(&PresetFile::from(tuning), format)
}
