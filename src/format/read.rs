//! Reads tuning files and presets, in either notation and as people really save them.
//!
//! `syntax` parses within the limits, `records` gives the keys their meaning, and validation judges the result.

use super::records::{self, PRESET_VERSION};
use super::syntax::{self, text, tokens};
use super::{Format, Loaded, ReadError};
use crate::model::{Param, Problem, warnings};
use crate::units::names;

/// Without a `hint`, the notation is told from the text.
pub fn parse(bytes: &[u8], hint: Option<Format>) -> Result<Loaded, ReadError> {
    let decoded = text::decode(bytes)?;
    let text = &*decoded.text;
    let format = hint.unwrap_or_else(|| tokens::sniff(text));
    let mut root = syntax::parse::parse(text, format)?.node;
    let mut loaded = records::read(&mut root).map_err(|problem| {
        if is_move_list(bytes) {
            return Problem::new("this is a move list that was exported for a game, not a tuning or a preset").into();
        }
        ReadError {
            path: None,
            position: root.offset(&problem.steps).map(|offset| text::position(text, offset)),
            problem,
        }
    })?;
    loaded.bytes = bytes.into();
    loaded.warnings.extend(decoded.warning.into_iter().chain(warnings(&loaded.tuning)));
    Ok(loaded)
}

/// What a file that may not load was meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resemblance {
    Tuning,
    /// Plainly one, so that replacing it loses nothing but an earlier export.
    Preset,
    /// A preset in a later version of the format.
    NewerPreset,
    Other,
}

const MOVES_KEY: &str = "movesVersion";
const TUNING_KEYS: [&str; 7] = ["values", "hero", "fights", "goals", "reasons", "variants", "enemies"];
/// Every export starts with these, ahead of its values.
const HEADING_KEYS: [&str; 2] = ["tickRate", "typicalHit"];

/// Judges by the top-level keys alone, so a damaged file is still recognised.
pub fn resemblance(bytes: &[u8]) -> Resemblance {
    let Ok(decoded) = text::decode(bytes) else { return Resemblance::Other };
    // A conflict marker's label may hold a colon, and pass for a key.
    let is_marker = |line: &&str| ["<<<<<<<", "|||||||", ">>>>>>>"].iter().any(|marker| line.starts_with(marker));
    let text: String = decoded.text.split_inclusive('\n').filter(|line| !is_marker(line)).collect();
    let entries: Vec<_> = tokens::top_level(&text).collect();
    let value_of = |name: &str| entries.iter().find(|(key, _)| names::alike(name, key)).map(|&(_, value)| value);
    let has = |name: &str| value_of(name).is_some();
    if has(MOVES_KEY) {
        return Resemblance::Other;
    } else if TUNING_KEYS.into_iter().any(has) {
        return Resemblance::Tuning;
    }
    let values = Param::SIX.into_iter().filter(|value| has(value.name())).count();
    if values == 0 {
        return if parse(bytes, None).is_ok() { Resemblance::Tuning } else { Resemblance::Other };
    }
    let version = value_of("version").and_then(|number| number.parse::<f64>().ok());
    let belongs = |&(key, value): &(&str, &str)| {
        let is_slip = |name: &str| key.len() < 32 && name.len() > 7 && strsim::osa_distance(name, key) <= 2;
        !["{", "[", "("].contains(&value) && records::preset_keys().any(|name| names::alike(name, key) || is_slip(name))
    };
    // Most of the six values, or as much of an export as was left when it was cut short.
    if values <= Param::SIX.len() / 2 && !HEADING_KEYS.into_iter().all(has) {
        Resemblance::Other
    } else if version.is_some_and(|version| version > f64::from(PRESET_VERSION)) {
        Resemblance::NewerPreset
    } else if entries.iter().all(belongs) {
        Resemblance::Preset
    } else {
        Resemblance::Other
    }
}

/// Whether this is the JSON that an export of moves writes.
pub fn is_move_list(bytes: &[u8]) -> bool {
    text::decode(bytes).is_ok_and(|decoded| tokens::top_level(&decoded.text).any(|(key, _)| key == MOVES_KEY))
}
