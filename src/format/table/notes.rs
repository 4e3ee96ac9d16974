//! What had to be assumed about cells, told once for each kind.

use std::collections::BTreeMap;

use super::role::Role;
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
    Negative,
    WholeFrames,
    LeftOut,
    BlankAsNo,
    ParryOnly,
    FurtherHit,
    FromTheStart,
    FromTheLastHit,
    FirstHitOnly,
}

impl Note {
    fn words(self) -> String {
        match self {
            Self::CommaAsList => "was read as a list of hits; for one number, write a decimal point or no comma".into(),
            Self::CommaAsDecimal => "was read as a decimal; for a list of hits, put a space after the comma".into(),
            Self::StarAsTimes => "was read as a damage times a number of hits; for a list, write commas".into(),
            Self::StarAsList => "was read as a list of hits; for a number of hits, write x".into(),
            Self::UsualGap => format!("has several hits, which a new move puts {USUAL_GAP} s apart"),
            Self::PartLeftOut => "was read without its range, alternative or remark".into(),
            Self::Summed => "was added up".into(),
            Self::Empty => "is not given, so a new move takes the default".into(),
            Self::Renamed => "is empty or repeated, so the move was numbered".into(),
            Self::Negative => "is negative, as all are, and was read as its size".into(),
            Self::WholeFrames => "was rounded to whole frames".into(),
            Self::LeftOut => "cannot be read or is out of range, and was left out".into(),
            Self::BlankAsNo => "is empty beside marks, which means no".into(),
            Self::ParryOnly => "can be parried but not blocked, so it is parry only".into(),
            Self::FurtherHit => "continues the row above, and was read as a further hit".into(),
            Self::FromTheStart => "of a further hit was counted from the move's start".into(),
            Self::FromTheLastHit => "of a further hit was counted from the end of the row above".into(),
            Self::FirstHitOnly => "differs from that of the move's first hit, which holds for all".into(),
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
