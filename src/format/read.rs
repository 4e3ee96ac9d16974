//! Reads tuning files and presets, in either notation and as people really save them.
//!
//! `outline` enforces the limits, `tree` parses, `records` gives the keys their meaning, and
//! validation judges the result.

use super::records::{self, PRESET_VERSION};
use super::syntax::outline::{self, Outline};
use super::syntax::{text, tree};
use super::{Format, Loaded, ReadError};
use crate::model::{Param, warnings};
use crate::units::names;

/// Without a `hint`, the notation is told from the text.
pub fn parse(bytes: &[u8], hint: Option<Format>) -> Result<Loaded, ReadError> {
    let decoded = text::decode(bytes)?;
    let text = &*decoded.text;
    let format = hint.unwrap_or_else(|| outline::sniff(text));
    let outline = Outline::of(text, format)?;
    let root = tree::parse(text, format)?;
    let mut loaded = records::read(&root).map_err(|problem| {
        let offset = root.key_number(&problem.steps).and_then(|number| outline.key_offsets.get(number));
        ReadError { path: None, position: offset.map(|&offset| text::position(text, offset)), problem }
    })?;
    loaded.has_comments |= outline.has_comments;
    loaded.warnings.extend(decoded.warning.into_iter().chain(warnings(&loaded.tuning)));
    Ok(loaded)
}

/// What a file that may not load was meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resemblance {
    Tuning,
    Preset,
    /// A preset in a later version of the format.
    NewerPreset,
    Other,
}

/// Judges by the top-level keys alone, so a damaged file is still recognised.
pub fn resemblance(bytes: &[u8]) -> Resemblance {
    let Ok(decoded) = text::decode(bytes) else { return Resemblance::Other };
    let mut found = Resemblance::Other;
    let mut is_newer = false;
    for (key, value) in outline::top_level(&decoded.text) {
        if ["values", "fights", "goals", "reasons", "variants", "enemies"].iter().any(|name| names::alike(name, key)) {
            return Resemblance::Tuning;
        } else if Param::SIX.iter().any(|value| names::alike(value.name(), key)) {
            found = Resemblance::Preset;
        } else if names::alike("version", key) {
            is_newer = value.parse::<f64>().is_ok_and(|version| version > f64::from(PRESET_VERSION));
        }
    }
    match found {
        Resemblance::Preset if is_newer => Resemblance::NewerPreset,
        Resemblance::Other if parse(bytes, None).is_ok() => Resemblance::Tuning,
        found => found,
    }
}
