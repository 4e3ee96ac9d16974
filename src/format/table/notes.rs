//! What had to be assumed about cells, told once for each kind.

use std::collections::{BTreeMap, HashMap};

use super::role::Role;
use crate::units::quantity::half_width;
use crate::units::wording::quoted;

/// The seconds between hits whose timing the table does not give. It is short enough for one parry to meet two.
pub const USUAL_GAP: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Note {
    CommaAsList,
    CommaAsDecimal,
    StarAsTimes,
    StarAsList,
    UsualGap,
    PartLeftOut,
    Summed,
    Empty,
    Renamed,
}

impl Note {
    fn words(self) -> String {
        match self {
            Self::CommaAsList => "was read as a list of hits; for one number, write a decimal point or no comma".into(),
            Self::CommaAsDecimal => "was read as a decimal; for a list of hits, put a space after the comma".into(),
            Self::StarAsTimes => "was read as a damage times a number of hits; for a list, write commas".into(),
            Self::StarAsList => "was read as a list of hits; for a number of hits, write x".into(),
            Self::UsualGap => format!("has several hits, which were put {USUAL_GAP} s apart"),
            Self::PartLeftOut => "was read without its range, alternative or remark".into(),
            Self::Summed => "was added up".into(),
            Self::Empty => "is not given, so a new move takes the default".into(),
            Self::Renamed => "is empty or repeated, so the move was numbered".into(),
        }
    }
}

/// For each kind and column: the first row, its cell, and how many rows there are.
#[derive(Default)]
pub struct Notes(BTreeMap<(Note, Role), (usize, String, usize)>);

impl Notes {
    pub fn add(&mut self, note: Note, role: Role, row: usize, cell: &str) {
        self.0.entry((note, role)).or_insert_with(|| (row, cell.into(), 0)).2 += 1;
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|((note, role), (row, cell, count))| {
            let cell = if cell.is_empty() { String::new() } else { format!(" {}", quoted(cell)) };
            let more = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            format!("row {row}{more}: the {}{cell} {}", role.name(), note.words())
        })
    }
}

/// A warning about the first two names that differ only in letter case, letter width, accents or a full stop.
pub fn spelt_alike<'a>(mut names: impl Iterator<Item = &'a str>, things: &str) -> Option<String> {
    let outline = |name: &str| {
        let mut letters = String::new();
        for letter in name.trim_end_matches('.').chars().map(half_width).flat_map(char::to_lowercase) {
            // An accent may be stored in its letter or after it.
            let is_accent = ('\u{300}'..='\u{36f}').contains(&letter) && letters.pop().is_some();
            letters.push(if is_accent || ('à'..='ɏ').contains(&letter) { '\0' } else { letter });
        }
        letters
    };
    let mut spellings = HashMap::new();
    names.find_map(|name| {
        let first = *spellings.entry(outline(name)).or_insert(name);
        (first != name).then(|| format!("{} and {} count as two {things}", quoted(first), quoted(name)))
    })
}
