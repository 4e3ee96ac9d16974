//! What a cell means only beside the rest of its column: a minus, a cross, a blank.

use super::header::Header;
use super::marks::{Mark, is_blank};
use super::role::{Kind, Role};
use super::rows::Rows;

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
