//! Reads a playtest's log: who pressed when, and when attacks arrived.

use std::collections::HashMap;

use super::error::TableError;
use super::grid::{Grid, trimmed, with_sound_quotes};
use super::log_columns::LogColumns;
use super::notes::spelt_alike;
use super::options::Options;
use super::role::{Label, Parts, Role, words};
use super::rows::is_total;
use super::sessions::{self, Event, EventKind, Session};
use super::source::Source;
use super::write::unguarded;
use crate::model::limits;
use crate::units::quantity::TimeUnit;
use crate::units::wording::quoted;

pub const LOG_BYTES: usize = 128 << 20;
pub const LOG_ROWS: usize = 4_000_000;
/// Of testers, and of moves.
const MOST_NAMES: usize = 20_000;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Log {
    /// In the order that they first appear.
    pub testers: Vec<String>,
    /// Likewise; one may be empty, for hits that name no move.
    pub moves: Vec<String>,
    pub sessions: Vec<Session>,
    pub warnings: Vec<String>,
}

impl Source {
    /// Whether it has a log's columns, and not only by chance: an attack table may have an `Event` column too.
    pub fn is_log(&self) -> bool {
        LogColumns::find(self).is_ok_and(|columns| {
            let is_damage = |header: &String| Label::of(header).is_some_and(|label| label.role == Role::Damage);
            Parts::of(&columns.headers[columns.tester]).title == "tester" || !columns.headers.iter().any(is_damage)
        })
    }

    /// Frames are counted at `rate`, unless the header or the options say otherwise.
    pub fn read_log(&self, options: &Options, rate: u32) -> Result<Log, TableError> {
        let columns = LogColumns::find(self)?;
        let (text, _) = with_sound_quotes(&self.text, columns.separator, 0)?;
        let mut reader = Reader {
            unit: columns.unit.or(options.unit),
            fps: options.fps.or(columns.fps).unwrap_or(rate),
            ..Reader::default()
        };
        let mut grid = Grid::new(&text, columns.separator);
        while grid.advance()? {
            if grid.row > columns.row + LOG_ROWS {
                return Err(TableError::from(limits::too_many("rows", LOG_ROWS)).in_row(grid.row));
            } else if grid.row > columns.row {
                reader.take(&grid, &columns).map_err(|error| error.in_row(grid.row))?;
            }
        }
        let mut log = reader.finish()?;
        log.warnings.extend(self.warning.clone());
        Ok(log)
    }
}

#[derive(Default)]
struct Names {
    listed: Vec<String>,
    places: HashMap<String, usize>,
}

impl Names {
    fn place(&mut self, name: &str, things: &str) -> Result<usize, TableError> {
        if let Some(&place) = self.places.get(name) {
            return Ok(place);
        } else if self.listed.len() == MOST_NAMES {
            return Err(limits::too_many(things, MOST_NAMES).into());
        }
        self.places.insert(name.into(), self.listed.len());
        self.listed.push(name.into());
        Ok(self.listed.len() - 1)
    }
}

#[derive(Default)]
struct Reader {
    /// Of bare times. While there is none, they are kept as written.
    unit: Option<TimeUnit>,
    fps: u32,
    has_own_units: bool,
    testers: Names,
    moves: Names,
    sittings: Names,
    sessions: Vec<Session>,
    places: HashMap<(usize, usize), usize>,
    last_tester: Option<usize>,
    first_merged: Option<usize>,
    /// The first row that is no event, and how many there are.
    notes: Option<(usize, usize)>,
}

impl Reader {
    fn take(&mut self, grid: &Grid, columns: &LogColumns) -> Result<(), TableError> {
        let cell = |index: usize| grid.cells.get(index).map_or("", trimmed);
        let fail = |index: usize, cause: String| TableError::new(cause).in_column(index, &columns.headers[index]);
        let (tester, time, event) = (cell(columns.tester), cell(columns.time), cell(columns.event));
        let Some(kind) = EventKind::named(event) else {
            if let Some(unit) = TimeUnit::named(&words(time).concat()).filter(|_| grid.row == columns.row + 1) {
                self.unit = columns.unit.or(Some(unit));
                return Ok(());
            }
            let is_note = event.is_empty()
                && (time.is_empty()
                    || columns.time == 0 && tester.is_empty() && !time.contains(|it: char| it.is_ascii_digit()));
            if event == columns.headers[columns.event] || is_note || event.is_empty() && is_total(cell(0)) {
                self.notes.get_or_insert((grid.row, 0)).1 += 1;
                return Ok(());
            }
            return Err(fail(columns.event, format!("{} is not an event; write press, release or hit", quoted(event))));
        };
        if grid.cells.iter().skip(columns.headers.len()).any(|cell| !trimmed(cell).is_empty()) {
            return Err(TableError::new(
                "the row has more cells than the header; quote any cell that holds the separator",
            ));
        }
        let (amount, own_unit) =
            columns.time_of(time, self.unit).map_err(|cause| fail(columns.time, cause.to_string()))?;
        self.has_own_units |= own_unit.is_some();
        let time = amount / own_unit.or(self.unit).map_or(1.0, |unit| sessions::per_second(unit, self.fps));
        let tester = if tester.is_empty() {
            self.first_merged.get_or_insert(grid.row);
            self.last_tester.ok_or_else(|| fail(columns.tester, "the tester is missing".into()))?
        } else {
            self.testers.place(unguarded(tester), "testers")?
        };
        self.last_tester = Some(tester);
        let name = |index: Option<usize>| unguarded(index.map_or("", cell));
        let played = if kind == EventKind::Hit { self.moves.place(name(columns.played), "moves")? } else { 0 };
        let sitting = columns.session.map_or(Ok(0), |index| self.sittings.place(cell(index), "sessions"))?;
        let place = *self.places.entry((tester, sitting)).or_insert(self.sessions.len());
        if place == self.sessions.len() {
            self.sessions.push(Session { tester, events: Vec::new() });
        }
        self.sessions[place].events.push(Event { time, kind, played: played as u32 });
        Ok(())
    }

    fn finish(self) -> Result<Log, TableError> {
        if self.moves.listed.is_empty() {
            return Err(TableError::new("the log has no hit, so there is nothing to measure the presses against"));
        }
        let mut warnings = Vec::new();
        let mut sessions = sessions::in_order(self.sessions, &mut warnings);
        if self.unit.is_none() && !self.has_own_units {
            warnings.extend(sessions::settle_unit(&mut sessions, self.fps));
        }
        warnings
            .extend(self.first_merged.map(|row| {
                format!("rows that name no tester, from row {row}, took the one above, as merged cells do")
            }));
        warnings.extend(self.notes.map(|(row, count)| {
            format!("notes and repeated headers were passed over: {count} in all, from row {row}")
        }));
        warnings.extend(spelt_alike(self.testers.listed.iter().map(String::as_str), "testers"));
        Ok(Log { testers: self.testers.listed, moves: self.moves.listed, sessions, warnings })
    }
}
