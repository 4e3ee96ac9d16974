//! The variants, with their own notes, and every combination against every fight.

use super::{LONGEST_NAME, name, sentence};
use crate::analysis::overview::{self, Cell, row_title};
use crate::model::{Factor, Param, Tuning, Variant, limits};
use crate::report::amount;
use crate::report::text::{and_list, clipped};
use crate::sim::{Cancelled, Progress};
use crate::units::number::{counted, rounded};

const MOST_VARIANTS: usize = 24;
const MOST_COLUMNS: usize = 24;
const MOST_CELLS: usize = 2_000;

pub struct VariantSection {
    pub variants: Vec<VariantRow>,
    pub all_variants: usize,
    pub headline: String,
    pub fights: Vec<String>,
    pub rows: Vec<GridRow>,
    /// Of the whole grid.
    pub all_rows: usize,
    pub all_fights: usize,
}

pub struct VariantRow {
    pub name: String,
    pub group: String,
    pub changes: String,
    /// Each after the title of its value.
    pub notes: Vec<(&'static str, String)>,
}

pub struct GridRow {
    pub title: String,
    /// Whether the rest of the sheet is about this row.
    pub is_shown: bool,
    pub failing_rules: String,
    pub cells: Vec<GridCell>,
}

pub struct GridCell {
    pub goals: String,
    pub deaths: String,
    pub percent: String,
    /// Empty when every goal passes.
    pub failing: String,
}

impl VariantSection {
    /// There is none without variants.
    pub fn new(document: &Tuning, shown: &[String], progress: &Progress) -> Result<Option<Self>, Cancelled> {
        if document.variants.is_empty() {
            return Ok(None);
        }
        let (mut rows, columns) = (overview::rows(document), document.fights.len().min(MOST_COLUMNS));
        let all_rows = rows.len();
        rows.truncate((MOST_CELLS / columns.max(1)).min(1 + limits::COMBINATIONS));
        let found = overview::part(document, &rows, 0..columns, None, progress)?;
        let passing = found.rows.iter().skip(1).filter(|row| row.passed()).count();
        let is_whole = (rows.len(), columns) == (all_rows, document.fights.len());
        let row = |row: &overview::Row| GridRow {
            title: name(&row_title(&row.variants)),
            is_shown: row.variants.len() == shown.len() && shown.iter().all(|name| row.variants.contains(name)),
            failing_rules: row.failing_rules.join("; "),
            cells: row.cells.iter().map(cell).collect(),
        };
        Ok(Some(Self {
            variants: document.variants.iter().take(MOST_VARIANTS).map(|it| variant(it, document)).collect(),
            all_variants: document.variants.len(),
            headline: format!(
                "{passing} of {} {} everything{}.",
                counted(rows.len() - 1, if document.groups().is_empty() { "variant" } else { "combination" }),
                if passing == 1 { "passes" } else { "pass" },
                if is_whole { "" } else { " in the part of the grid that was played" }
            ),
            fights: document.fights[..columns].iter().map(|fight| name(&fight.name)).collect(),
            rows: found.rows.iter().map(row).collect(),
            all_rows,
            all_fights: document.fights.len(),
        }))
    }
}

fn cell(cell: &Cell) -> GridCell {
    let failing = Vec::from_iter(cell.grade.failing.iter().map(|(goal, result)| crate::words::failure(goal, result)));
    GridCell {
        goals: crate::words::short_grade(&cell.grade),
        deaths: crate::words::short_outcome(cell),
        percent: rounded(100.0 * cell.stats[crate::model::Metric::DeathShare].mean, 0),
        failing: sentence(&and_list(&failing)),
    }
}

fn variant(variant: &Variant, document: &Tuning) -> VariantRow {
    let rate = document.tick_rate;
    let set = |(&key, &value): (&Param, &f64)| format!("{} {}", key.row().title, amount(key, value, rate));
    let scaled = |(factor, &by): (&Factor, &f64)| format!("{} ×{}", factor.title(), rounded(by, 4));
    let changes = Vec::from_iter(variant.values.iter().map(set).chain(variant.scale.iter().map(scaled)));
    let own = document.values_of(std::slice::from_ref(&variant.name));
    let note = |(&key, note): (&Param, &String)| {
        let written_for = variant.reasons_written_for.get(&key);
        let outdated = written_for.filter(|&&earlier| !document.same_value(key, earlier, own.get(key)));
        let flag = outdated.map(|&earlier| format!(" (Written for {}.)", amount(key, earlier, rate)));
        (key.row().title, clipped(note, 8 * LONGEST_NAME) + &flag.unwrap_or_default())
    };
    VariantRow {
        name: name(&variant.name),
        group: name(&variant.group),
        changes: if changes.is_empty() { "The base values".into() } else { changes.join("; ") },
        notes: variant.reasons.iter().map(note).collect(),
    }
}
