//! What people write in a cell in place of a number: a yes or a no, a blank, a total.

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

pub fn is_blank(cell: &str) -> bool {
    ["", "-", "--", "–", "—", "n/a", "null"].iter().any(|blank| blank.eq_ignore_ascii_case(cell))
}

pub fn is_total(cell: &str) -> bool {
    let words = ["total", "totals", "sum", "subtotal", "grand total", "average"];
    words.iter().any(|word| word.eq_ignore_ascii_case(cell.trim_end_matches(':')))
}
