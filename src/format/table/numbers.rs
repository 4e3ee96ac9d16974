//! Tells a decimal mark from a thousands mark and from a list, by the habits of the whole table.

use super::header::Header;
use super::notation::is_date;
use super::role::{Kind, Role};
use super::rows::Rows;
use super::source::Form;
use crate::units::quantity::{TimeUnit, Written, decimal_mark_of, reads_two_ways};
use crate::units::wording::quoted;

/// A cell's value, or the cause to report with its row and column.
pub type Cell<T> = Result<T, Box<dyn std::error::Error>>;

fn numeric() -> impl Iterator<Item = Role> {
    Role::ALL.into_iter().filter(|role| !matches!(role.kind(), Kind::Text | Kind::Switch))
}

pub struct Numbers {
    separator: u8,
    is_move_list: bool,
    /// The mark that all of the table's clear-cut numbers use, which settles those like `1,500`.
    decimal_mark: DecimalMark,
    /// Whether some cell's comma can only be a decimal mark, as in `0,5`.
    has_decimal_comma: bool,
    /// By role: whether some cell can only be a list, as `4,4,16` can.
    has_lists: [bool; Role::ALL.len()],
}

#[derive(Clone, Copy)]
enum DecimalMark {
    Always(char),
    Mixed,
    Unseen,
}

impl Numbers {
    pub fn new(rows: &Rows, header: &Header) -> Self {
        let is_decimal_comma = |role: Role, cell: &str| {
            let unit = header.units[role as usize];
            let is_seconds = unit == Some(TimeUnit::Seconds) || role == Role::Time && unit.is_none();
            pair(cell).is_some_and(|(whole, rest)| rest.len() != 3 && (is_seconds || is_decimal(whole, rest)))
        };
        let has_decimal_comma = numeric().any(|role| rows.cells(role).any(|it| is_decimal_comma(role, it)));
        let is_list = |cell: &str| {
            let is_spaced = !has_decimal_comma && cell.split_once(", ").is_some_and(|(first, _)| is_digits(first));
            is_spaced
                || cell.split(',').filter(|part| is_digits(part)).count() > 2 && Written::read(cell, None).is_err()
        };
        let mut numbers = Self {
            separator: header.layout.separator,
            is_move_list: header.is_move_list(),
            decimal_mark: DecimalMark::Always('.'),
            has_decimal_comma,
            has_lists: Role::ALL.map(|role| rows.cells(role).any(is_list)),
        };
        if matches!(header.layout.form, Form::Separated | Form::Markdown) {
            numbers.decimal_mark = numbers.decimal_mark_in(rows, header);
        }
        numbers
    }

    fn decimal_mark_in(&self, rows: &Rows, header: &Header) -> DecimalMark {
        let is_number = move |role: Role, cell: &str| {
            !self.lists_with_commas(cell, role, header.units[role as usize]).0 && Written::read(cell, None).is_ok()
        };
        let cells = numeric()
            .flat_map(|role| rows.cells(role).filter(move |cell| cell.contains(['.', ',']) && is_number(role, cell)));
        let mut marks = cells.filter_map(decimal_mark_of);
        match marks.next() {
            Some(mark) if marks.all(|other| other == mark) => DecimalMark::Always(mark),
            Some(_) => DecimalMark::Mixed,
            None if header.is_exported() && self.separator != b';' => DecimalMark::Always('.'),
            None => DecimalMark::Unseen,
        }
    }

    pub fn has_lists(&self, role: Role) -> bool {
        self.has_lists[role as usize]
    }

    /// Whether a comma between digits in `cell` separates hits, and whether that is a guess.
    pub fn lists_with_commas(&self, cell: &str, role: Role, unit: Option<TimeUnit>) -> (bool, bool) {
        let in_frames = unit == Some(TimeUnit::Frames);
        let Some((first, second)) = pair(cell) else {
            // `100,100,100` is a well-formed number too.
            let are_hits = self.is_move_list
                && cell.split(',').all(|part| is_digits(part) && part.len() > 1 && !part.starts_with('0'));
            let has_decimals = self.has_decimal_comma && cell.contains([' ', '-', '~', 'x', '*']);
            return (cell.contains(',') && (are_hits || !has_decimals && Written::read(cell, None).is_err()), false);
        };
        if is_decimal(first, second)
            || !role.is_time() && !matches!(role, Role::Damage | Role::GuardDamage)
            || role.is_time() && unit.is_some() && !in_frames
        {
            return (false, false);
        }
        let has_lists = self.has_lists[role as usize];
        if reads_two_ways(cell) {
            let [first, second] = [first, second].map(|part| part.parse::<i32>().unwrap_or(0));
            // Hits of one attack come within a second or two of each other.
            let is_list = match role {
                Role::Time => in_frames && first >= 10 && (1..=120).contains(&(second - first)),
                _ => self.is_move_list && !self.has_decimal_comma && first >= if has_lists { 10 } else { 100 },
            };
            return (is_list, is_list);
        }
        let is_round = ["5", "25", "75"].contains(&second);
        match self.separator {
            _ if has_lists => (true, false),
            _ if in_frames => (true, true),
            _ if self.has_decimal_comma || role == Role::Time => (false, false),
            b';' => (false, self.is_move_list && !is_round),
            b',' => (!is_round, true),
            _ => (self.is_move_list && !is_round, true),
        }
    }

    /// One number, whose bare `unit` may be known.
    pub fn read<'a>(&self, cell: &'a str, unit: Option<TimeUnit>) -> Cell<Written<'a>> {
        // An apostrophe is how a spreadsheet is told to keep a number as text.
        let cell = cell.strip_prefix('\'').unwrap_or(cell);
        if is_date(cell) {
            return Err(format!("{} is a date, as a spreadsheet makes of 6-7; enter it as text", quoted(cell)).into());
        }
        if !reads_two_ways(cell) {
            return Ok(Written::read(cell, None)?);
        }
        let (mark, other_mark) = if cell.contains(',') { (',', '.') } else { ('.', ',') };
        let written = Written::read(cell, Some(mark))?;
        let unit = TimeUnit::named(&written.suffix).or(unit);
        let decimal_mark = match (self.decimal_mark, unit, self.separator, mark) {
            (DecimalMark::Always(mark), ..) => mark,
            (_, Some(TimeUnit::Frames), ..) if written.scaled(0)?.fract() != 0.0 => other_mark,
            (DecimalMark::Unseen, _, b',', '.') => mark,
            (_, Some(TimeUnit::Milliseconds), ..) if self.is_move_list => other_mark,
            (DecimalMark::Unseen, Some(TimeUnit::Seconds), b';', ',') => mark,
            (DecimalMark::Unseen, Some(TimeUnit::Seconds), b'\t' | b'|', '.') => mark,
            _ => {
                let fix = format!("write {} for thousands, or add a fourth decimal", cell.replacen(mark, "", 1));
                return Err(written.error(&format!("is ambiguous; {fix}")).into());
            }
        };
        Ok(Written::read(cell, Some(decimal_mark))?)
    }
}

/// The digits on each side of the only comma in a cell's first number.
fn pair(cell: &str) -> Option<(&str, &str)> {
    let (first, rest) = cell.trim_start_matches(['-', '+', '\'']).split_once(',')?;
    let (second, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
    (is_digits(first) && is_digits(second) && !rest.starts_with([',', '.'])).then_some((first, second))
}

/// No list starts with 0, and no number in one has a leading zero.
fn is_decimal(first: &str, second: &str) -> bool {
    first == "0" || second.starts_with('0')
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
