//! Finds the header row, and works out what each column holds and in which unit.

use super::grid::{Grid, trimmed};
use super::rows::Rows;
use super::{Column, TableError};
use crate::units::names;
use crate::units::quantity::{TimeUnit, Written, is_degrees};
use crate::units::wording::quoted;

/// The header is looked for in this much of the text, which also bounds the number of columns.
const SEARCHED_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Time,
    Damage,
    Angle,
    Unblockable,
    Attacker,
    Name,
    Startup,
    Active,
    Recovery,
}

impl Role {
    pub const ALL: [Self; 9] = [
        Self::Time,
        Self::Damage,
        Self::Angle,
        Self::Unblockable,
        Self::Attacker,
        Self::Name,
        Self::Startup,
        Self::Active,
        Self::Recovery,
    ];
    pub const LENGTHS: [Self; 3] = [Self::Startup, Self::Active, Self::Recovery];

    /// The headers that name it, its own name first; then those that do so only when no column has one of the former.
    fn headers(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self {
            Self::Time => {
                (&["time", "at", "frame", "tick"], &["frames", "ticks", "seconds", "ms", "hittime", "hitframe"])
            }
            Self::Damage => (&["damage", "dmg"], &[]),
            Self::Angle => (&["angle", "direction"], &["dir"]),
            Self::Unblockable => (&["unblockable"], &[]),
            Self::Attacker => (&["attacker"], &["attackername"]),
            Self::Name => (&["name"], &["attackname", "movename", "attack", "move"]),
            Self::Startup => (&["startup"], &["startuptime", "windup"]),
            Self::Active => (&["active"], &["activetime"]),
            Self::Recovery => (&["recovery"], &["recoverytime"]),
        }
    }

    pub fn name(self) -> &'static str {
        self.headers().0[0]
    }

    fn is_time(self) -> bool {
        self == Self::Time || Self::LENGTHS.contains(&self)
    }
}

/// What one header cell says.
struct Label {
    role: Role,
    unit: Option<TimeUnit>,
    /// Whether it gives way to a plainer header for the same role.
    is_loose: bool,
    /// Whether its brackets hold something that may be a unit, but is not one that is known.
    has_strange_unit: bool,
}

impl Label {
    fn of(header: &str) -> Option<Self> {
        let (title, remark) = header.split_once(['(', '[']).unwrap_or((header, ""));
        let (mut title, mut remark) = (words(title), words(remark));
        remark.retain(|word| word != "in");
        // `time_ms` and `Startup in frames` carry their unit without brackets.
        if remark.is_empty() && title.len() > 1 {
            remark.extend(title.pop_if(|word| TimeUnit::named(word).is_some() || is_degrees(word)));
            title.pop_if(|word| word == "in");
        }
        let (title, remark) = (title.concat(), remark.concat());
        let title = if title == "hit" { format!("hit{remark}") } else { title };
        let named = |headers: &[&str]| headers.contains(&title.as_str());
        let role = Role::ALL.into_iter().find(|role| named(role.headers().0) || named(role.headers().1))?;
        let unit = TimeUnit::named(&remark).filter(|_| role.is_time());
        let is_plain = remark.is_empty() || unit.is_some() || (role == Role::Angle && is_degrees(&remark));
        Some(Self {
            role,
            unit: unit.or(TimeUnit::named(&title)),
            is_loose: !is_plain || !named(role.headers().0),
            has_strange_unit: !is_plain && (role.is_time() || role == Role::Angle),
        })
    }
}

/// In lower case, split at punctuation and at camelCase humps.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lowercase = false;
    for letter in text.chars() {
        if after_lowercase && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        after_lowercase = letter.is_lowercase();
    }
    // `TiMe` and `dMg` are one word each, whatever their humps.
    let whole = spaced.to_lowercase().replace(' ', "");
    if Role::ALL.iter().any(|role| role.headers().0.contains(&whole.as_str())) {
        return vec![whole];
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

pub struct Header {
    pub separator: u8,
    pub row: usize,
    pub cells: Vec<String>,
    /// By role: its column, and the unit of a bare number there.
    columns: [Option<usize>; Role::ALL.len()],
    units: [Option<TimeUnit>; Role::ALL.len()],
}

impl Header {
    /// The first row that names a time and a damage column, under whichever separator gives one soonest.
    pub fn find(text: &str) -> Result<Self, TableError> {
        let start = &text[..text.floor_char_boundary(SEARCHED_BYTES)];
        let mut best: Option<((usize, usize), Self)> = None;
        for separator in *b"\t;,|" {
            let mut grid = Grid::new(start, separator);
            while grid.advance()? {
                let roles: Vec<Role> = grid.cells.iter().filter_map(Label::of).map(|label| label.role).collect();
                let essentials = [Role::Time, Role::Damage].iter().filter(|role| roles.contains(role)).count();
                let fit = (essentials, roles.len());
                let is_better = |(best, header): &(_, Self)| match (fit, *best) {
                    ((2, _), (2, _)) if grid.row != header.row => grid.row < header.row,
                    (fit, best) => fit > best,
                };
                if !roles.is_empty() && best.as_ref().is_none_or(is_better) {
                    let cells = grid.cells.iter().map(|cell| unquoted(trimmed(cell)).into()).collect();
                    let (columns, units) = Default::default();
                    best = Some((fit, Self { separator, row: grid.row, cells, columns, units }));
                }
                if essentials == 2 {
                    break;
                }
            }
        }
        let no_header = "no header row was found; one row must name a time column (at, time or frame) and a damage \
                         column (damage or dmg), separated by commas, semicolons or tabs";
        best.ok_or_else(|| TableError::new(no_header))?.1.with_roles()
    }

    fn with_roles(mut self) -> Result<Self, TableError> {
        let labels: Vec<_> = self.cells.iter().enumerate().filter_map(|(at, it)| Some((at, Label::of(it)?))).collect();
        for role in Role::ALL {
            let claims = |loose| labels.iter().filter(move |(_, label)| label.role == role && label.is_loose == loose);
            let mut claims = claims(claims(false).next().is_none());
            let Some((index, label)) = claims.next() else { continue };
            let fail = |index, cause| TableError::new(cause).in_row(self.row).in_column(index, &self.cells[index]);
            if let Some((second, _)) = claims.next() {
                let (first, role) = (self.title(*index), role.name());
                return Err(fail(*second, format!("ambiguous: {first} gives the {role} too; remove or rename one")));
            }
            if label.has_strange_unit {
                let known = if role == Role::Angle { "degrees" } else { "s, ms or frames" };
                return Err(fail(*index, format!("the unit in the header is not known; use {known}")));
            }
            (self.columns[role as usize], self.units[role as usize]) = (Some(*index), label.unit);
        }
        for role in [Role::Time, Role::Damage] {
            if self.column(role).is_none() {
                let found: Vec<_> = self.cells.iter().take(20).map(|cell| quoted(cell)).collect();
                let (name, headers, found) = (role.name(), role.headers().0.join(" or "), found.join(", "));
                let cause = format!("the header has no {name} column; name one {headers} (it has {found})");
                return Err(TableError::new(cause).in_row(self.row));
            }
        }
        Ok(self)
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns[role as usize]
    }

    /// The unit of a bare number. Lengths follow the time column unless their own header says otherwise.
    pub fn unit(&self, role: Role) -> TimeUnit {
        self.units[role as usize].or(self.units[Role::Time as usize]).unwrap_or(TimeUnit::Seconds)
    }

    /// Takes a row such as `ms, hp, deg` under the header as the columns' units, if that is what it is.
    pub fn take_units<'a>(&mut self, cell: impl Fn(Role) -> &'a str) -> bool {
        let unit = |role| TimeUnit::named(&words(cell(role)).concat());
        let is_units = unit(Role::Time).is_some()
            && !cell(Role::Damage).contains(|letter: char| letter.is_ascii_digit())
            && Role::LENGTHS.iter().all(|&role| cell(role).is_empty() || unit(role).is_some())
            && (cell(Role::Angle).is_empty() || is_degrees(cell(Role::Angle).trim_matches(['(', ')', '[', ']'])));
        let agrees = |&role: &Role| self.units[role as usize].zip(unit(role)).is_none_or(|(one, other)| one == other);
        if !is_units || !Role::ALL.iter().all(agrees) {
            return false;
        }
        for role in Role::ALL.into_iter().filter(|role| role.is_time()) {
            self.units[role as usize] = unit(role).or(self.units[role as usize]);
        }
        true
    }

    /// A time column whose every cell has the same unit is in that unit. Warns if bare lengths then follow it.
    pub fn settle_units(&mut self, rows: &Rows) -> Option<String> {
        let suffixes = |role| rows.cells(role).filter_map(|cell| Some(Written::read(cell, Some('.')).ok()?.suffix));
        let mut units = suffixes(Role::Time).map(|suffix| TimeUnit::named(&suffix));
        let unit = units.next()?.filter(|&unit| unit != TimeUnit::Seconds)?;
        if self.units[Role::Time as usize].is_some() || units.any(|other| other != Some(unit)) {
            return None;
        }
        self.units[Role::Time as usize] = Some(unit);
        let follows = |&role: &Role| self.units[role as usize].is_none() && suffixes(role).any(|it| it.is_empty());
        let words = unit_words(unit);
        Role::LENGTHS
            .iter()
            .any(follows)
            .then(|| format!("lengths with no unit were read in {words}, as the times are"))
    }

    /// A warning that names the columns that were not read.
    pub fn ignored(&self, rows: &Rows) -> Option<String> {
        let is_ignored =
            |&index: &usize| self.role(index).is_none() && (!self.cells[index].is_empty() || rows.filled[index]);
        let unused = || Role::ALL.into_iter().filter(|&role| self.column(role).is_none()).flat_map(|it| it.headers().0);
        let describe = |index: usize| match names::nearest(&self.cells[index], unused().copied()) {
            Some(meant) => format!("{} (did you mean {meant}?)", self.title(index)),
            None => self.title(index),
        };
        let ignored: Vec<String> = (0..self.cells.len()).filter(is_ignored).map(describe).collect();
        (!ignored.is_empty()).then(|| format!("ignored {}", ignored.join(", ")))
    }

    pub fn describe(&self, rate: u32) -> Vec<Column> {
        let read_as = |role: Role| match self.unit(role) {
            _ if role == Role::Angle => "angle, in degrees or as a direction".into(),
            _ if !role.is_time() => role.name().into(),
            TimeUnit::Frames => format!("{}, in frames at {rate} Hz", role.name()),
            unit => format!("{}, in {}", role.name(), unit_words(unit)),
        };
        let column =
            |(index, header): (_, &String)| Column { header: header.clone(), read_as: self.role(index).map(read_as) };
        self.cells.iter().enumerate().map(column).collect()
    }

    fn role(&self, index: usize) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.column(role) == Some(index))
    }

    fn title(&self, index: usize) -> String {
        match self.cells[index].as_str() {
            "" => format!("column {}, which has no header", index + 1),
            header => format!("column {} {}", index + 1, quoted(header)),
        }
    }
}

/// The search runs before quotes are checked, so one that follows a space is still there.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell)
}

fn unit_words(unit: TimeUnit) -> &'static str {
    match unit {
        TimeUnit::Seconds => "seconds",
        TimeUnit::Milliseconds => "milliseconds",
        TimeUnit::Frames => "frames",
    }
}
