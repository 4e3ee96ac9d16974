//! Reads each row's cells as an attack.

use std::collections::HashMap;

use super::TableError;
use super::header::{Header, Role};
use super::rows::{Row, Rows};
use super::write::unguarded;
use crate::model::{Attack, Bounds, Swing, limits};
use crate::units::quantity::{TimeUnit, Written, decimal_mark_of, reads_two_ways};
use crate::units::wording::{figure, quoted};

const NUMERIC: [Role; 6] = [Role::Time, Role::Damage, Role::Angle, Role::Startup, Role::Active, Role::Recovery];

pub fn attacks(rows: &Rows, header: &Header, rate: u32) -> Result<Vec<Attack>, TableError> {
    let reader = CellReader { header, rate, decimal_mark: decimal_mark(rows) };
    rows.rows.iter().map(|row| reader.attack(row)).collect()
}

/// A parry stuns one attacker by exact name, so `Knight` and `knight` would quietly act as two.
pub fn attackers_alike(attacks: &[Attack]) -> Option<String> {
    let mut spellings = HashMap::new();
    attacks.iter().map(|attack| attack.attacker.as_str()).find_map(|name| {
        let first = *spellings.entry(name.trim_end_matches('.').to_lowercase()).or_insert(name);
        (first != name).then(|| format!("{} and {} count as two attackers", quoted(first), quoted(name)))
    })
}

/// The mark that all of the table's clear-cut numbers use, which settles those like `1,500`.
fn decimal_mark(rows: &Rows) -> DecimalMark {
    let mut marks = NUMERIC.into_iter().flat_map(|role| rows.cells(role)).filter_map(decimal_mark_of);
    match marks.next() {
        Some(mark) if marks.all(|other| other == mark) => DecimalMark::Always(mark),
        Some(_) => DecimalMark::Mixed,
        None => DecimalMark::Unseen,
    }
}

#[derive(Clone, Copy)]
enum DecimalMark {
    Always(char),
    Mixed,
    Unseen,
}

struct CellReader<'a> {
    header: &'a Header,
    rate: u32,
    decimal_mark: DecimalMark,
}

impl CellReader<'_> {
    fn attack(&self, row: &Row) -> Result<Attack, TableError> {
        let at = self.required(row, Role::Time, |cell| self.moment(cell))?;
        let damage = self.required(row, Role::Damage, |cell| self.damage(cell))?;
        let base = Attack::new(at, damage);
        let length = |role| self.optional(row, role, |cell| self.seconds(cell, role));
        let angle = self.optional(row, Role::Angle, |cell| self.angle(cell))?.unwrap_or(base.angle);
        let swing = Swing {
            unblockable: self.optional(row, Role::Unblockable, switch)?.unwrap_or(base.swing.unblockable),
            startup: length(Role::Startup)?.unwrap_or(base.swing.startup),
            active: length(Role::Active)?.unwrap_or(base.swing.active),
            recovery: length(Role::Recovery)?.unwrap_or(base.swing.recovery),
            ..base.swing
        };
        let [attacker, name] = [Role::Attacker, Role::Name].map(|role| unguarded(row.cell(role)).into());
        Ok(Attack { angle, attacker, name, swing, ..base })
    }

    fn optional<T>(&self, row: &Row, role: Role, read: impl Fn(&str) -> Cell<T>) -> Result<Option<T>, TableError> {
        let cell = row.cell(role);
        if ["", "-", "–", "—", "n/a"].iter().any(|blank| blank.eq_ignore_ascii_case(cell)) {
            return Ok(None);
        }
        read(cell).map(Some).map_err(|cause| self.error(row, role, cause))
    }

    fn required<T>(&self, row: &Row, role: Role, read: impl Fn(&str) -> Cell<T>) -> Result<T, TableError> {
        let missing = || self.error(row, role, format!("the {} is missing; every attack needs one", role.name()));
        self.optional(row, role, read)?.ok_or_else(missing)
    }

    fn error(&self, row: &Row, role: Role, cause: impl ToString) -> TableError {
        let index = self.header.column(role).unwrap_or_default();
        TableError::new(cause).in_row(row.number).in_column(index, &self.header.cells[index])
    }

    fn number<'a>(&self, cell: &'a str, unit: Option<TimeUnit>) -> Cell<Written<'a>> {
        // An apostrophe is how a spreadsheet is told to keep a number as text.
        let cell = cell.strip_prefix('\'').unwrap_or(cell);
        if !reads_two_ways(cell) {
            return Ok(Written::read(cell, None)?);
        }
        let (mark, other_mark) = if cell.contains(',') { (',', '.') } else { ('.', ',') };
        let written = Written::read(cell, Some(mark))?;
        let unit = TimeUnit::named(&written.suffix).or(unit);
        let decimal_mark = match (self.decimal_mark, unit, self.header.separator, mark) {
            (DecimalMark::Always(mark), ..) => mark,
            (_, Some(TimeUnit::Frames), ..) if written.scaled(0)?.fract() != 0.0 => other_mark,
            (DecimalMark::Unseen, _, b',', '.') => mark,
            (DecimalMark::Unseen, Some(TimeUnit::Seconds), b';', ',') => mark,
            (DecimalMark::Unseen, Some(TimeUnit::Seconds), b'\t' | b'|', '.') => mark,
            _ => {
                let fix = format!("write {} for thousands, or add a fourth decimal", cell.replacen(mark, "", 1));
                return Err(written.error(&format!("is ambiguous; {fix}")).into());
            }
        };
        Ok(Written::read(cell, Some(decimal_mark))?)
    }

    fn seconds(&self, cell: &str, role: Role) -> Cell<f64> {
        let unit = self.header.unit(role);
        within(Bounds::NOT_NEGATIVE, self.number(cell, Some(unit))?.seconds(unit, self.rate)?)
    }

    fn moment(&self, cell: &str) -> Cell<f64> {
        let (at, limit) = (self.seconds(cell, Role::Time)?, limits::FIGHT_SECONDS);
        if at > limit {
            let hint = "if the times are not seconds, put their unit in the header, as Time (ms)";
            return Err(
                format!("{} s is past the limit of {limit} s for a fight's duration; {hint}", figure(at)).into()
            );
        }
        Ok(at)
    }

    fn damage(&self, cell: &str) -> Cell<f64> {
        let written = self.number(cell, None)?;
        if !["", "hp", "dmg"].contains(&written.suffix.as_str()) {
            return Err(written.error("is not a plain number").into());
        }
        within(Bounds::DAMAGE, written.scaled(0)?)
    }

    fn angle(&self, cell: &str) -> Cell<f64> {
        match cell.to_lowercase().as_str() {
            "front" => Ok(0.0),
            "side" | "right" => Ok(90.0),
            "left" => Ok(-90.0),
            "back" | "behind" | "rear" => Ok(180.0),
            word if word.starts_with(char::is_alphabetic) => {
                let valid = "front, side, left, right, back, behind, or an angle in degrees";
                Err(format!("{} is not a direction; write {valid}", quoted(cell)).into())
            }
            _ => Ok(self.number(cell, None)?.degrees()?),
        }
    }
}

/// A cell's value, or the cause to report with its row and column.
type Cell<T> = Result<T, Box<dyn std::error::Error>>;

fn within(range: Bounds, value: f64) -> Cell<f64> {
    if range.contains(value) { Ok(value) } else { Err(range.refusal(value).into()) }
}

fn switch(cell: &str) -> Cell<bool> {
    // Spreadsheets save a tick box in the language that they run in.
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "1.0" | "1,0" | "x" | "✓" | "✔" | "wahr" | "vrai" | "verdadero" => Ok(true),
        "no" | "n" | "false" | "0" | "0.0" | "0,0" | "falsch" | "faux" | "falso" => Ok(false),
        _ => Err(format!("{} is neither yes nor no; write yes, no, true, false, 1, 0 or x", quoted(cell)).into()),
    }
}
