//! One file a record: its reader, its saved form and its schema.
//!
//! In a saved form, field order is key order, a `None` is left out, and doc comments become the schema's descriptions.

mod attack;
mod enemy;
mod export;
mod fields;
mod fight;
mod goal;
mod heading;
mod hero;
pub mod migrate;
mod numbers;
mod players;
mod population;
mod preset;
mod reason;
mod swing;
mod tuning;
mod values;
mod variant;

pub use preset::{PRESET_VERSION, PresetFile, preset_keys};
pub use tuning::TuningFile;

use std::sync::Arc;

use super::Kind;
use super::syntax::tree::Node;
use crate::model::{Param, Problem, Tuning, validate};
use fields::{Field, Read, expected};

#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    /// For a preset, its name, tick rate, typical hit and values, with no fights.
    pub tuning: Tuning,
    pub kind: Kind,
    pub warnings: Vec<String>,
    /// What it was read from, so that a save can keep what did not change.
    pub bytes: Arc<[u8]>,
}

/// The tree of an older tuning is migrated.
pub fn read(root: &mut Node) -> Read<Loaded> {
    if !matches!(root, Node::Record(_)) {
        return Err(expected("a tuning or a preset, which is a set of keys and values", root));
    }
    let top_value = Param::SIX.iter().find(|key| Field::find(root, key.name()).is_given());
    // First, since a newer file may well have keys that this program does not know.
    let newest = if top_value.is_some() { PRESET_VERSION } else { migrate::TUNING_VERSION };
    let version = Field::find(root, "version").or(1, |node| heading::version(node, newest))?;
    let Some(value) = top_value else {
        migrate::migrate(root, version)?;
        let tuning = tuning::tuning(root)?;
        validate(&tuning)?;
        return Ok(Loaded { tuning, kind: Kind::Tuning, warnings: Vec::new(), bytes: Arc::default() });
    };
    if let Some(key) =
        ["values", "hero", "enemies", "fights", "goals"].into_iter().find(|key| Field::find(root, key).is_given())
    {
        let cause = format!(
            "a value at the top level makes this file a preset, which cannot have the key {key}; \
             in a tuning file the six values go inside values"
        );
        return Err(Problem::new(cause).under(value.name()));
    }
    let (tuning, warnings) = preset::preset(root)?;
    Ok(Loaded { tuning, kind: Kind::Preset, warnings, bytes: Arc::default() })
}
