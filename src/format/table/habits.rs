//! What a cell means only beside the rest of its column: a minus, a cross, a blank.

use super::header::Header;
use super::role::{Kind, Role};
use super::rows::{Rows, is_blank};

#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// Damage as a change of health.
    pub is_negative: bool,
    /// Beside ticks or circles, a cross is a no.
    pub has_ticks: bool,
    pub has_only_yes: bool,
}

impl Habits {
    pub fn of(rows: &Rows, role: Role, header: &Header) -> Self {
        if matches!(role, Role::Damage | Role::GuardDamage) && !header.is_exported() {
            let mut sizes = rows.cells(role).filter(|cell| cell.contains(|letter| ('1'..='9').contains(&letter)));
            return Self { is_negative: sizes.all(|cell| cell.starts_with(MINUS)), ..Self::default() };
        } else if role.kind() != Kind::Switch || !header.has(role) {
            return Self::default();
        }
        let marks = || rows.cells(role).filter(|cell| !is_blank(cell)).map(|cell| Mark::of(cell).unwrap_or(Mark::Yes));
        let has_ticks = marks().any(|mark| mark == Mark::Tick);
        let has_only_yes = marks().next().is_some() && marks().all(|mark| mark.is_yes(has_ticks));
        Self { has_ticks, has_only_yes, is_negative: false }
    }
}

pub const MINUS: [char; 3] = ['-', '−', '–'];

/// Without the minus before each number. One between two numbers is a range's.
pub fn unsigned(cell: &str) -> std::borrow::Cow<'_, str> {
    let letters = cell.chars().zip([' '].into_iter().chain(cell.chars()));
    letters
        .filter(|&(letter, before)| !MINUS.contains(&letter) || before.is_ascii_digit())
        .map(|(letter, _)| letter)
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Yes,
    No,
    Tick,
    /// A yes by itself, and a no beside ticks.
    Cross,
}

impl Mark {
    pub fn of(cell: &str) -> Option<Self> {
        // Spreadsheets save a tick box in the language that they run in.
        match cell.trim_end_matches('\u{fe0f}').to_lowercase().as_str() {
            "yes" | "y" | "true" | "1" | "1.0" | "1,0" | "wahr" | "vrai" | "verdadero" | "ja" | "oui" | "sí" | "да"
            | "是" | "可" => Some(Self::Yes),
            "no" | "n" | "false" | "0" | "0.0" | "0,0" | "falsch" | "faux" | "falso" | "nein" | "non" | "нет"
            | "否" | "不可" | "✗" | "✘" | "❌" => Some(Self::No),
            "✓" | "✔" | "✅" | "☑" | "o" | "○" | "〇" | "●" => Some(Self::Tick),
            "x" | "×" => Some(Self::Cross),
            _ => None,
        }
    }

    pub fn is_yes(self, is_beside_ticks: bool) -> bool {
        self != Self::No && !(self == Self::Cross && is_beside_ticks)
    }
}
