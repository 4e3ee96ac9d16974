//! Writes attacks as a table that imports unchanged and is safe to open in a spreadsheet.

use std::borrow::Cow;

use super::grid::is_padding;
use crate::model::Attack;

const HEADER: [&str; 9] = ["at", "damage", "angle", "unblockable", "attacker", "name", "startup", "active", "recovery"];

/// Comma-separated, with times in seconds.
pub fn write(attacks: &[Attack]) -> String {
    let rows = attacks.iter().map(|attack| {
        [
            attack.at.to_string(),
            attack.swing.damage.to_string(),
            attack.angle.to_string(),
            if attack.swing.unblockable { "yes" } else { "no" }.into(),
            name_cell(&attack.attacker),
            name_cell(&attack.name),
            attack.swing.startup.to_string(),
            attack.swing.active.to_string(),
            attack.swing.recovery.to_string(),
        ]
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in std::iter::once(HEADER.map(String::from)).chain(rows) {
        writer.write_record(row).expect("a Vec grows");
    }
    let text = String::from_utf8(writer.into_inner().expect("a Vec grows")).expect("every cell is text");
    // Without a byte order mark, Excel reads the file in the system's old code page.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// Someone's text for a CSV cell, behind an apostrophe if a spreadsheet could run it as a formula.
/// Quoting is still up to the CSV writer.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// Text that already starts with apostrophes gets one more, so that reading can always take one off.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(|first| "=+-@＝＋－＠".contains(first) || is_padding(first))
}

/// Reading trims cells, so trailing spaces are kept by an apostrophe after them.
fn needs_end_guard(text: &str) -> bool {
    text.trim_end_matches('\'').ends_with(is_padding)
}

fn name_cell(name: &str) -> String {
    format!("{}{}", text_cell(name), if needs_end_guard(name) { "'" } else { "" })
}

/// The name that [`name_cell`] was given.
pub(super) fn unguarded(cell: &str) -> &str {
    let cell = cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell);
    cell.strip_suffix('\'').filter(|rest| needs_end_guard(rest)).unwrap_or(cell)
}
