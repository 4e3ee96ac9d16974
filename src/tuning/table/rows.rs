//! Turns the rows under the header into attacks.

use super::TableError;
use super::header::{Header, Role};
use super::sheet::{Sheet, trimmed, with_sound_quotes};
use super::write::unguarded;
use crate::tuning::problem::{figure, quoted};
use crate::tuning::quantity::{Written, decimal_mark_of, reads_two_ways};
use crate::tuning::range::Range;
use crate::tuning::{Attack, limits};

const NUMERIC: [Role; 6] = [Role::Time, Role::Damage, Role::Angle, Role::Startup, Role::Active, Role::Recovery];

pub struct Rows {
    rows: Vec<Row>,
    /// For each column, whether any attack has something in it.
    pub filled: Vec<bool>,
}

struct Row {
    number: usize,
    /// By role; empty where the table has no such column.
    cells: [String; Role::ALL.len()],
}

impl Rows {
    pub fn cells(&self, role: Role) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(role))
    }
}

impl Row {
    fn cell(&self, role: Role) -> &str {
        &self.cells[role as usize]
    }

    /// A note, a section title or a total: something that is plainly not an attack with a slip in it.
    fn is_remark(&self) -> bool {
        let is_total =
            |cell: &String| ["total", "totals", "total:", "sum"].iter().any(|it| it.eq_ignore_ascii_case(cell));
        let has_no_number = |role| !self.cell(role).starts_with(|it: char| it.is_ascii_digit() || "+-−.,".contains(it));
        let filled = || self.cells.iter().filter(|cell| !cell.is_empty()).count();
        has_no_number(Role::Time) && (self.cells.iter().any(is_total) || (has_no_number(Role::Damage) && filled() <= 1))
    }
}

/// Collects the cells of every row that is meant as an attack, and warns of the other rows.
pub fn gather(text: &str, header: &Header, warnings: &mut Vec<String>) -> Result<Rows, TableError> {
    const MOST_NAMED: usize = 10;
    let text = with_sound_quotes(text, header.separator)?;
    let mut sheet = Sheet::new(&text, header.separator);
    let mut rows = Rows { rows: Vec::new(), filled: vec![false; header.cells.len()] };
    let mut passed_over = 0;
    while sheet.advance()? {
        let cells = || sheet.cells.iter().map(trimmed);
        let cell = |role| header.column(role).and_then(|index| sheet.cells.get(index)).map_or("", trimmed).to_owned();
        let row = Row { number: sheet.row, cells: Role::ALL.map(cell) };
        if rows.rows.len().max(passed_over) == limits::ATTACKS && !row.is_remark() || passed_over > limits::ATTACKS {
            return Err(TableError::from(limits::too_many("attacks", limits::ATTACKS)).in_row(row.number));
        }
        let reason = match row.number {
            number if number == header.row => continue,
            number if number < header.row => "is above the header",
            _ if cells().eq(header.cells.iter().map(String::as_str)) => "repeats the header",
            _ if row.is_remark() => "is not an attack",
            _ => {
                check_width(&sheet, &row, header)?;
                rows.filled.iter_mut().zip(cells()).for_each(|(filled, cell)| *filled |= !cell.is_empty());
                rows.rows.push(row);
                continue;
            }
        };
        passed_over += 1;
        if passed_over <= MOST_NAMED {
            let first = quoted(cells().find(|cell| !cell.is_empty()).unwrap_or_default());
            warnings.push(format!("row {} ({first}) {reason}, and was passed over", row.number));
        }
    }
    if passed_over > MOST_NAMED {
        warnings.push(format!("rows that are not attacks: {passed_over} in all were passed over"));
    }
    if rows.rows.is_empty() {
        return Err(TableError::new("the table has no attacks under its header").in_row(header.row));
    }
    Ok(rows)
}

/// A row wider than the header has had a cell split in two, so the rest may be under the wrong headers.
fn check_width(sheet: &Sheet, row: &Row, header: &Header) -> Result<(), TableError> {
    let (width, found) = (header.cells.len(), sheet.cells.len());
    let overflows = sheet.cells.iter().skip(width).any(|cell| !trimmed(cell).is_empty());
    // Spare separators at a row's end are harmless, unless they hide a number that was pushed into a name.
    let is_number = |&role: &Role| row.cell(role).parse::<u32>().is_ok();
    let is_shifted = found > width && header.separator == b',' && [Role::Name, Role::Attacker].iter().any(is_number);
    if !overflows && !is_shifted {
        return Ok(());
    }
    let example = if header.separator == b',' { ", such as a number with a decimal comma" } else { "" };
    let cause = format!(
        "the row has {found} cells but the header has {width}; quote any cell that holds the separator{example}"
    );
    Err(TableError::new(cause).in_row(row.number).in_column(width, ""))
}

pub fn attacks(rows: &Rows, header: &Header, rate: u32) -> Result<Vec<Attack>, TableError> {
    let reader = CellReader { header, rate, decimal_mark: decimal_mark(rows, header.separator) };
    rows.rows.iter().map(|row| reader.attack(row)).collect()
}

/// The mark that all of the table's clear-cut numbers use, which settles those like `1,500`.
fn decimal_mark(rows: &Rows, separator: u8) -> Option<char> {
    let mut marks = NUMERIC.into_iter().flat_map(|role| rows.cells(role)).filter_map(decimal_mark_of);
    let mark = marks.next();
    match mark {
        Some(mark) => marks.all(|other| other == mark).then_some(mark),
        // With nothing to go by, `1.500` is read as files read it, except where semicolons suggest decimal commas.
        None if separator == b';' => None,
        None => NUMERIC.iter().all(|&role| rows.cells(role).all(|cell| !cell.contains(','))).then_some('.'),
    }
}

struct CellReader<'a> {
    header: &'a Header,
    rate: u32,
    decimal_mark: Option<char>,
}

impl CellReader<'_> {
    fn attack(&self, row: &Row) -> Result<Attack, TableError> {
        let at = self.required(row, Role::Time, |cell| self.moment(cell))?;
        let damage = self.required(row, Role::Damage, |cell| self.damage(cell))?;
        let base = Attack::new(at, damage);
        let length = |role| self.optional(row, role, |cell| self.seconds(cell, role));
        Ok(Attack {
            angle: self.optional(row, Role::Angle, |cell| self.angle(cell))?.unwrap_or(base.angle),
            unblockable: self.optional(row, Role::Unblockable, switch)?.unwrap_or(base.unblockable),
            attacker: unguarded(row.cell(Role::Attacker)).into(),
            name: unguarded(row.cell(Role::Name)).into(),
            startup: length(Role::Startup)?.unwrap_or(base.startup),
            active: length(Role::Active)?.unwrap_or(base.active),
            recovery: length(Role::Recovery)?.unwrap_or(base.recovery),
            ..base
        })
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

    fn number<'a>(&self, cell: &'a str) -> Cell<Written<'a>> {
        // An apostrophe is how a spreadsheet is told to keep a number as text.
        let cell = cell.strip_prefix('\'').unwrap_or(cell);
        if self.decimal_mark.is_none() && reads_two_ways(cell) {
            let mark = |with: &str| cell.replacen([',', '.'], with, 1);
            let fix = format!("write {} for thousands, or give the decimals a fourth digit", mark(""));
            return Err(format!("{} is ambiguous: its mark may part thousands or decimals; {fix}", quoted(cell)).into());
        }
        Ok(Written::read(cell, self.decimal_mark)?)
    }

    fn seconds(&self, cell: &str, role: Role) -> Cell<f64> {
        within(Range::NOT_NEGATIVE, self.number(cell)?.seconds(self.header.unit(role), self.rate)?)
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
        let written = self.number(cell)?;
        if !["", "hp", "dmg"].contains(&written.suffix.as_str()) {
            return Err(written.error("is not a plain number").into());
        }
        within(Range::DAMAGE, written.scaled(0)?)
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
            _ => Ok(self.number(cell)?.degrees()?),
        }
    }
}

/// A cell's value, or the cause to report with its row and column.
type Cell<T> = Result<T, Box<dyn std::error::Error>>;

fn within(range: Range, value: f64) -> Cell<f64> {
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
