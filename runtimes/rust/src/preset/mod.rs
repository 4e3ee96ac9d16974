//! Loads the file that Guardsmith exports.

mod entries;

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use crate::{FORMAT, Key, Values};
use entries::{Entries, Entry};

const NEWEST_VERSION: f64 = FORMAT as f64;
const LARGEST_TICK_RATE: f64 = 1000.0;
const WIDEST_ARC: f64 = 360.0;

/// An exported preset whose values are all in range.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preset {
    /// What the designer called it.
    pub name: String,
    /// The ticks a second that it was tuned at. Step at this rate to get the editor's tick counts.
    pub tick_rate: u32,
    /// What to give a [`Guard`](crate::Guard).
    pub values: Values,
    /// The width in degrees of the arc that the guard covers, if the designer set one. See [`inside_arc`](crate::inside_arc).
    pub front_arc: Option<f64>,
    /// Seconds for which a parry stuns the attacker, if the designer set a length. The game applies it.
    pub parry_stun: Option<f64>,
}

impl Preset {
    /// Reads and validates the text of a `.guard.json` file. Unknown keys are passed over.
    #[cfg(feature = "json")]
    pub fn from_json(text: &str) -> Result<Self, PresetError> {
        let mut entries = Entries::default();
        let mut parser = serde_json::Deserializer::from_str(without_bom(text));
        let read = entries.read(&mut parser).and_then(|()| parser.end());
        read.map_err(|cause| PresetError::malformed("JSON", entries.unfinished_key(), cause))?;
        Self::from_entries(&entries)
    }

    /// Reads and validates the text of a `.guard.ron` file. Unknown keys are passed over.
    #[cfg(feature = "ron")]
    pub fn from_ron(text: &str) -> Result<Self, PresetError> {
        let mut entries = Entries::default();
        let read = ron::Deserializer::from_str(without_bom(text)).and_then(|mut parser| {
            entries.read(&mut parser).and_then(|()| parser.end()).map_err(|cause| parser.span_error(cause))
        });
        read.map_err(|cause| PresetError::malformed("RON", entries.unfinished_key(), cause))?;
        Self::from_entries(&entries)
    }

    fn from_entries(entries: &Entries) -> Result<Self, PresetError> {
        // First, because a newer format may have changed any other key.
        let version = whole_number(entries, "version", f64::INFINITY)?.unwrap_or(NEWEST_VERSION);
        if version > NEWEST_VERSION {
            let cause = format!("is {version}, but this runtime reads up to {NEWEST_VERSION}: update the runtime");
            return Err(PresetError::about("version", &cause));
        }

        let mut values = Values::default();
        for &key in Key::ALL {
            match number(entries, key.name())? {
                Some(value) => values = values.with(key, value),
                None if key.since() > 1 => {}
                None => {
                    let cause = "is missing: a preset, as Guardsmith exports it, has all six values";
                    return Err(PresetError::about(key.name(), cause));
                }
            }
        }
        values
            .validate()
            .map_err(|invalid| PresetError { key: Some(invalid.key.name().into()), message: invalid.to_string() })?;
        values.refill_while_recovering = match entries.get("refillWhileRecovering") {
            None => false,
            Some(Entry::Switch(on)) => *on,
            Some(_) => return Err(PresetError::about("refillWhileRecovering", "must be true or false")),
        };
        let name = match entries.get("name") {
            None => "Untitled".into(),
            Some(Entry::Text(name)) => name.clone(),
            Some(_) => return Err(PresetError::about("name", "must be text")),
        };
        let tick_rate = whole_number(entries, "tickRate", LARGEST_TICK_RATE)?.map_or(60, |rate| rate as u32);
        let front_arc = number_up_to(entries, "frontArc", WIDEST_ARC)?;
        let parry_stun = number_up_to(entries, "parryStun", f64::MAX)?;
        Ok(Self { name, tick_rate, values, front_arc, parry_stun })
    }
}

fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

fn number(entries: &Entries, key: &str) -> Result<Option<f64>, PresetError> {
    match entries.get(key) {
        None => Ok(None),
        Some(Entry::Number(value)) => Ok(Some(*value)),
        Some(_) => Err(PresetError::about(key, "must be a number")),
    }
}

fn number_up_to(entries: &Entries, key: &str, largest: f64) -> Result<Option<f64>, PresetError> {
    match number(entries, key)? {
        Some(value) if !(0.0..=largest).contains(&value) => {
            let limit = if largest < f64::MAX { format!("to {largest}") } else { "up".into() };
            Err(PresetError::about(key, &format!("is {value}, but must be from 0 {limit}")))
        }
        valid => Ok(valid),
    }
}

fn whole_number(entries: &Entries, key: &str, largest: f64) -> Result<Option<f64>, PresetError> {
    match number(entries, key)? {
        Some(value) if !((1.0..=largest).contains(&value) && value % 1.0 == 0.0) => {
            let limit = if largest.is_finite() { format!("to {largest}") } else { "up".into() };
            Err(PresetError::about(key, &format!("is {value}, but must be a whole number from 1 {limit}")))
        }
        valid => Ok(valid),
    }
}

/// Why a preset was refused. Its message names the key, the cause and the valid range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PresetError {
    key: Option<String>,
    message: String,
}

impl PresetError {
    /// The key at fault. For broken syntax it is the last key before the fault, if there is one.
    #[must_use]
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    fn about(key: &str, cause: &str) -> Self {
        Self { key: Some(key.into()), message: format!("{key} {cause}") }
    }

    fn malformed(language: &str, key: Option<&str>, cause: impl fmt::Display) -> Self {
        let place = key.map(|key| format!(" near {key}")).unwrap_or_default();
        Self { key: key.map(Into::into), message: format!("malformed {language}{place}: {cause}") }
    }
}

impl fmt::Display for PresetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for PresetError {}
