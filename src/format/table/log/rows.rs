//! Reads a log's rows into events, by tester, session and side.

use std::collections::{BTreeMap, HashMap};

use super::clock::{self, Session};
use super::columns::Columns;
use super::events::{Event, Kind, Outcome};
use super::names::Cast;
use super::{LOG_ROWS, OnProgress};
use crate::format::table::grid::{Grid, trimmed, with_sound_quotes};
use crate::format::table::label::words;
use crate::format::table::marks::is_total;
use crate::format::table::write::unguarded;
use crate::format::table::{Source, TableError};
use crate::model::limits;
use crate::units::quantity::TimeUnit;
use crate::units::wording::quoted;

/// What is passed over or assumed, and told once for each kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Note {
    CutLine,
    UnknownEvent,
    UnknownOutcome,
    NoNumber,
    NoTester,
    Remark,
}

pub struct Rows<'a> {
    columns: &'a Columns,
    cast: &'a mut Cast,
    /// Of bare times. While there is none, they are kept as written.
    unit: Option<TimeUnit>,
    fps: u32,
    has_own_units: bool,
    pub sessions: Vec<Session>,
    sittings: HashMap<String, usize>,
    places: HashMap<(u16, usize, u16), usize>,
    /// The tester and the side of the row above.
    above: Option<(u16, u16)>,
    /// The fewest cells in an event's row so far.
    narrowest: Option<usize>,
    /// For each kind: the first row, its cell, and how many rows there are.
    notes: BTreeMap<Note, (usize, String, usize)>,
}

/// Whether a press is among the first rows.
pub fn has_press(source: &Source, columns: &Columns) -> bool {
    let mut grid = Grid::new(source.start(), columns.separator);
    let next = || grid.advance().ok()?.then(|| Kind::named(grid.cells.get(columns.event).map_or("", trimmed)));
    std::iter::from_fn(next).any(|kind| kind == Some(Kind::Press))
}

impl<'a> Rows<'a> {
    pub fn new(columns: &'a Columns, unit: Option<TimeUnit>, fps: u32, cast: &'a mut Cast) -> Self {
        Self {
            columns,
            cast,
            unit,
            fps,
            has_own_units: false,
            sessions: Vec::new(),
            sittings: HashMap::new(),
            places: HashMap::new(),
            above: None,
            narrowest: None,
            notes: BTreeMap::new(),
        }
    }

    pub fn has_unit(&self) -> bool {
        self.unit.is_some() || self.has_own_units
    }

    pub fn read(&mut self, text: &str, rows_left: &mut usize, on_progress: OnProgress) -> Result<(), TableError> {
        const ROWS_BETWEEN_REPORTS: usize = 1 << 14;
        let (separator, header) = (self.columns.separator, self.columns.row);
        let lines = text.bytes().filter(|&byte| byte == b'\n').count();
        let (whole, unfinished) = text.split_at(text.rfind('\n').map_or(0, |newline| newline + 1));
        let sound = |text| with_sound_quotes(text, separator, 0).map(|(text, _)| text);
        let text = sound(text).or_else(|error| {
            self.note(Note::CutLine, lines + 1, unfinished);
            sound(whole).map_err(|_| error)
        })?;
        let mut grid = Grid::new(&text, separator);
        // Each row is taken once the next has been found, so that the last is known as such.
        let (mut cells, mut waiting) = (csv::StringRecord::new(), None);
        loop {
            let has_more = grid.advance()?;
            if let Some(row) = waiting {
                *rows_left = (rows_left.checked_sub(1))
                    .ok_or_else(|| TableError::from(limits::too_many("rows", LOG_ROWS)).in_row(row))?;
                let is_unfinished = !has_more && !text.ends_with('\n');
                self.take_unless_cut(row, &cells, is_unfinished).map_err(|error| error.in_row(row))?;
                if row % ROWS_BETWEEN_REPORTS == 0 && !on_progress(text.len() / lines.max(1) * ROWS_BETWEEN_REPORTS) {
                    return Err(TableError::new("the reading was stopped"));
                }
            }
            if !has_more {
                on_progress(text.len() / lines.max(1) * (grid.row % ROWS_BETWEEN_REPORTS));
                return Ok(());
            }
            std::mem::swap(&mut cells, &mut grid.cells);
            waiting = Some(grid.row).filter(|&row| row > header);
        }
    }

    fn take_unless_cut(
        &mut self,
        row: usize,
        cells: &csv::StringRecord,
        is_unfinished: bool,
    ) -> Result<(), TableError> {
        if is_unfinished && self.is_cut(cells) {
            self.note(Note::CutLine, row, "");
            return Ok(());
        }
        self.take(row, cells)
    }

    /// A last line with no line break was cut if it lacks cells that all others have, or its last cell is unfinished.
    fn is_cut(&self, cells: &csv::StringRecord) -> bool {
        let (columns, last) = (self.columns, cells.len() - 1);
        let cell = trimmed(&cells[last]);
        let needed = columns.tester.max(columns.time).max(columns.event) + 1;
        cells.len() < self.narrowest.unwrap_or(needed)
            || last == columns.event && Kind::named(cell).is_none()
            || last == columns.time && columns.time_of(cell, self.unit).is_err()
            || last == columns.tester && self.cast.testers.is_cut(cell)
            || Some(last) == columns.outcome && !cell.is_empty() && Outcome::named(cell).is_none()
            || Some(last) == columns.played && self.cast.move_names.is_cut(cell)
    }

    fn note(&mut self, note: Note, row: usize, cell: &str) {
        self.notes.entry(note).or_insert_with(|| (row, cell.into(), 0)).2 += 1;
    }

    fn take(&mut self, row: usize, cells: &csv::StringRecord) -> Result<(), TableError> {
        let columns = self.columns;
        let cell = |index: usize| cells.get(index).map_or("", trimmed);
        let optional = |index: Option<usize>| index.map_or("", cell);
        let (tester, time, event) = (cell(columns.tester), cell(columns.time), cell(columns.event));
        let Some(kind) = Kind::named(event) else {
            return self.pass_over(row, [cell(0), time, event]);
        };
        if cells.iter().skip(columns.headers.len()).any(|cell| !trimmed(cell).is_empty()) {
            return Err(TableError::new(
                "the row has more cells than the header; quote any cell that holds the separator",
            ));
        }
        self.narrowest = Some(self.narrowest.map_or(cells.len(), |narrowest| narrowest.min(cells.len())));
        let (amount, own_unit) =
            columns.time_of(time, self.unit).map_err(|cause| columns.fault(columns.time, cause))?;
        self.has_own_units |= own_unit.is_some();
        let time = amount / own_unit.or(self.unit).map_or(1.0, |unit| clock::per_second(unit, self.fps));
        let mut event =
            Event { time, kind, outcome: None, row: row as u32, foe: None, played: None, amounts: [f64::NAN; 3] };
        if matches!(kind, Kind::Begin | Kind::Hit | Kind::End) {
            event.foe = self.cast.foes.given(unguarded(optional(columns.enemy)))?;
            event.played = self.cast.move_names.given(unguarded(optional(columns.played)))?;
        }
        if kind == Kind::Hit {
            event.amounts = columns.amounts.map(|index| self.amount(row, optional(index)));
            let outcome = optional(columns.outcome);
            event.outcome = Outcome::named(outcome);
            if event.outcome.is_none() && !outcome.is_empty() {
                self.note(Note::UnknownOutcome, row, outcome);
            }
        }
        let place = self.session(row, [tester, optional(columns.session), optional(columns.side)])?;
        self.sessions[place].events.push(event);
        Ok(())
    }

    /// For a row that is no known event.
    fn pass_over(&mut self, row: usize, [first, time, event]: [&str; 3]) -> Result<(), TableError> {
        let columns = self.columns;
        let is_timed = time.contains(|it: char| it.is_ascii_digit());
        if let Some(unit) = (row == columns.row + 1).then(|| TimeUnit::named(&words(time).concat())).flatten() {
            self.unit = columns.unit.or(Some(unit));
        } else if event == columns.headers[columns.event] || event.is_empty() && (!is_timed || is_total(first)) {
            self.note(Note::Remark, row, "");
        } else if event.is_empty() {
            return Err(columns.fault(columns.event, "the event is missing"));
        } else if columns.time_of(time, self.unit).is_err() && columns.time_of(event, self.unit).is_ok() {
            return Err(TableError::new("the cells have slipped a column; quote any cell that holds the separator"));
        } else {
            self.note(Note::UnknownEvent, row, event);
        }
        Ok(())
    }

    fn amount(&mut self, row: usize, cell: &str) -> f64 {
        if cell.is_empty() {
            return f64::NAN;
        }
        Columns::number_of(cell).unwrap_or_else(|| {
            self.note(Note::NoNumber, row, cell);
            f64::NAN
        })
    }

    fn session(&mut self, row: usize, [tester, sitting, side]: [&str; 3]) -> Result<usize, TableError> {
        let tester = match self.cast.testers.given(unguarded(tester))? {
            Some(tester) => tester,
            None => {
                self.note(Note::NoTester, row, "");
                self.above.ok_or_else(|| self.columns.fault(self.columns.tester, "the tester is missing"))?.0
            }
        };
        let side = match self.above {
            Some((same, above)) if same == tester && side.is_empty() => above,
            _ => self.cast.sides.place(unguarded(side))?,
        };
        self.above = Some((tester, side));
        let sitting = self.sittings.get(sitting).copied().unwrap_or_else(|| {
            self.sittings.insert(sitting.into(), self.sittings.len());
            self.sittings.len() - 1
        });
        let place = *self.places.entry((tester, sitting, side)).or_insert(self.sessions.len());
        if place == self.sessions.len() {
            self.sessions.push(Session { tester: tester.into(), side: side.into(), events: Vec::new() });
        }
        Ok(place)
    }

    pub fn warnings(&self) -> Vec<String> {
        let warning = |(note, (row, cell, count)): (&Note, &(usize, String, usize))| {
            let (cell, counted) = (quoted(cell), format!("{count} in all, from row {row}"));
            match note {
                Note::CutLine => format!("1 line was cut short and passed over: the last, row {row}"),
                Note::UnknownEvent => format!("unknown events, such as {cell}, were passed over: {counted}"),
                Note::UnknownOutcome => format!(
                    "unknown outcomes, such as {cell}, were passed over: {counted}; write parried, blocked, broke, \
                     unguarded, ignored or dodged"
                ),
                Note::NoNumber => format!("amounts that are no numbers, such as {cell}, were passed over: {counted}"),
                Note::NoTester => format!("rows that name no tester, from row {row}, took the one above"),
                Note::Remark => format!("notes and repeated headers were passed over: {counted}"),
            }
        };
        self.notes.iter().map(warning).collect()
    }
}
