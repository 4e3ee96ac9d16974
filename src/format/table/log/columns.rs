//! Finds a log's columns, and reads its times and amounts.

use crate::format::table::error::TableError;
use crate::format::table::grid::{Grid, trimmed};
use crate::format::table::label::Parts;
use crate::format::table::numbers::Cell;
use crate::format::table::source::Source;
use crate::units::quantity::{self, TimeUnit, Written};
use crate::units::wording::quoted;

/// The headers of each column, the preferred first. The first three columns are needed.
const HEADERS: [&[&str]; 11] = [
    &["tester", "testername", "testerid", "player", "playername", "playerid", "participant", "user"],
    &["time", "timestamp", "at", "t", "frame", "tick", "frames", "ticks", "seconds", "ms"],
    &["event", "eventtype", "eventname"],
    &["move", "movename", "attack", "attackname"],
    &["session", "sessionid", "run", "round", "attempt"],
    &["enemy", "enemyname", "attacker"],
    &["damage"],
    &["guarddamage"],
    &["angle"],
    &["outcome", "result"],
    &["side"],
];

pub struct Columns {
    pub separator: u8,
    pub row: usize,
    pub headers: Vec<String>,
    pub tester: usize,
    pub time: usize,
    pub event: usize,
    pub played: Option<usize>,
    pub session: Option<usize>,
    pub enemy: Option<usize>,
    /// Damage, guard damage and angle.
    pub amounts: [Option<usize>; 3],
    pub outcome: Option<usize>,
    pub side: Option<usize>,
    pub unit: Option<TimeUnit>,
    pub fps: Option<u32>,
}

impl Columns {
    pub fn find(source: &Source) -> Result<Self, TableError> {
        const SEARCHED_ROWS: usize = 50;
        let mut nearest =
            (0, TableError::new("no header row was found; one row must name the columns tester, time and event"));
        for &separator in source.separators() {
            let mut grid = Grid::new(source.start(), separator);
            while grid.advance()? && grid.row <= SEARCHED_ROWS {
                let parts: Vec<Parts> = grid.cells.iter().map(Parts::of).collect();
                let found =
                    HEADERS.map(|names| names.iter().find_map(|name| parts.iter().position(|it| it.title == *name)));
                if let [Some(tester), Some(time), Some(event), played, session, enemy, amounts @ .., outcome, side] =
                    found
                {
                    let headers = grid.cells.iter().map(|cell| trimmed(cell).into()).collect();
                    let (row, Parts { unit, fps, .. }) = (grid.row, &parts[time]);
                    return Ok(Self {
                        separator,
                        row,
                        headers,
                        tester,
                        time,
                        event,
                        played,
                        session,
                        enemy,
                        amounts,
                        outcome,
                        side,
                        unit: *unit,
                        fps: *fps,
                    });
                }
                let count = found[..3].iter().flatten().count();
                if let Some((_, names)) =
                    found.iter().zip(HEADERS).find(|(index, _)| index.is_none() && count > nearest.0.max(1))
                {
                    let cause = format!("the header has no {} column; a log needs tester, time and event", names[0]);
                    nearest = (count, TableError::new(cause).in_row(grid.row));
                }
            }
        }
        Err(nearest.1)
    }

    pub fn fault(&self, index: usize, cause: impl ToString) -> TableError {
        TableError::new(cause).in_column(index, &self.headers[index])
    }

    pub fn number_of(cell: &str) -> Option<f64> {
        let written = || Written::read(cell.trim_start_matches('\''), None).ok()?.scaled(0).ok();
        cell.parse().ok().or_else(written).filter(|amount: &f64| amount.is_finite())
    }

    /// An amount, and its unit if the cell has its own. `unit` is that of a bare number, where it is known.
    pub fn time_of(&self, cell: &str, unit: Option<TimeUnit>) -> Cell<(f64, Option<TimeUnit>)> {
        const LATEST: f64 = 1e15;
        // Seconds need no thousands mark. Other units take the separator's custom.
        let mark = match unit {
            None | Some(TimeUnit::Seconds) => cell.chars().rfind(|letter| ['.', ','].contains(letter)).unwrap_or('.'),
            _ if self.separator == b';' => ',',
            _ => '.',
        };
        let (amount, own_unit) = if let Some(amount) = cell.parse::<f64>().ok().filter(|_| mark == '.') {
            (amount, None)
        } else if let Some(seconds) = quantity::clock(cell).or_else(|| date_and_time(cell)) {
            (seconds, Some(TimeUnit::Seconds))
        } else {
            let written = Written::read(cell.trim_start_matches('\''), Some(mark))?;
            let own_unit = TimeUnit::named(&written.suffix);
            if own_unit.is_none() && !written.suffix.is_empty() {
                return Err(written.error("is not a time; write it as 12.5, 12500ms or 750f").into());
            }
            (written.scaled(0)?, own_unit)
        };
        if (0.0..LATEST).contains(&amount) {
            Ok((amount, own_unit))
        } else {
            Err(format!("{} is not a time from 0 on", quoted(cell)).into())
        }
    }
}

/// Seconds that rise with `2031-05-07T14:03:09.250Z`. Every month counts as 31 days, since only short gaps matter.
fn date_and_time(cell: &str) -> Option<f64> {
    let (date, time) = cell.split_once(['T', ' '])?;
    let parts: Vec<u16> = date.split('-').map(str::parse::<u16>).collect::<Result<_, _>>().ok()?;
    let [year @ 1970..=9999, month @ 1..=12, day @ 1..=31] = parts[..] else { return None };
    let days = (f64::from(year - 1970) * 12.0 + f64::from(month)) * 31.0 + f64::from(day);
    Some(days * 86_400.0 + quantity::clock(time.split(['Z', '+', '-']).next()?)?)
}
