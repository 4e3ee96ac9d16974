//! Reads tuning files and presets, in either notation and as people really save them.
//!
//! `outline` enforces the limits, `tree` parses, `document` gives the keys their meaning, and
//! [`validate`] judges the result.

mod document;
mod fields;
mod outline;
mod tree;

use std::fmt;
use std::path::{Path, PathBuf};

use super::{FORMAT_VERSION, Format, Key, Kind, Problem, Tuning, names, text, validate, warnings};
use outline::Outline;

#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    /// For a preset, its name, tick rate, typical hit and values, with no fights.
    pub tuning: Tuning,
    pub kind: Kind,
    pub warnings: Vec<String>,
    /// Whether saving would drop something written by hand: a comment, or a `$schema` key.
    pub has_comments: bool,
}

/// Why a file was refused: `a.ron: line 3, column 5: values.guardMeter: 0 is out of range; it must be …`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub path: Option<PathBuf>,
    /// Line and column, both from 1.
    pub position: Option<(usize, usize)>,
    pub problem: Problem,
}

pub fn load(path: &Path) -> Result<Loaded, ReadError> {
    let loaded = text::read_file(path).map_err(ReadError::from).and_then(|bytes| parse(&bytes, Format::of_path(path)));
    loaded.map_err(|error| error.in_file(path))
}

/// Without a `hint`, the notation is told from the text.
pub fn parse(bytes: &[u8], hint: Option<Format>) -> Result<Loaded, ReadError> {
    let decoded = text::decode(bytes)?;
    let text = &*decoded.text;
    let format = hint.unwrap_or_else(|| outline::sniff(text));
    let outline = Outline::of(text, format)?;
    let root = tree::parse(text, format)?;
    let mut loaded = document::read(&root).map_err(|problem| {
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
        if ["values", "fights", "goals", "reasons", "variants"].iter().any(|name| names::alike(name, key)) {
            return Resemblance::Tuning;
        } else if Key::ALL.iter().any(|value| names::alike(value.name(), key)) {
            found = Resemblance::Preset;
        } else if names::alike("version", key) {
            is_newer = value.parse::<f64>().is_ok_and(|version| version > f64::from(FORMAT_VERSION));
        }
    }
    match found {
        Resemblance::Preset if is_newer => Resemblance::NewerPreset,
        Resemblance::Other if parse(bytes, None).is_ok() => Resemblance::Tuning,
        found => found,
    }
}

impl ReadError {
    /// Names the file that the bytes came from.
    pub fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    fn at(text: &str, offset: usize, problem: Problem) -> Self {
        Self { path: None, position: Some(text::position(text, offset)), problem }
    }
}

impl From<Problem> for ReadError {
    fn from(problem: Problem) -> Self {
        Self { path: None, position: None, problem }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some((line, column)) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.problem.fmt(f)
    }
}

impl std::error::Error for ReadError {}
