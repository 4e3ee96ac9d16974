//! Works out what each column holds.

use super::error::{HEADERS, TableError};
use super::label::{Label, Parts, words};
use super::layout::Layout;
use super::meaning::Claims;
use super::options::{ColumnName, Options};
use super::role::Role;
use super::source::Form;
use crate::units::names;
use crate::units::quantity::{TimeUnit, is_degrees};
use crate::units::wording::{excerpt, quoted};

/// How one of a table's columns was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub header: String,
    /// Such as "time, in milliseconds"; `None` for a column that was ignored.
    pub read_as: Option<String>,
    pub role: Option<Role>,
    /// Of the bare numbers in a column of times or lengths.
    pub unit: Option<TimeUnit>,
    /// The rate that its frames count at.
    pub fps: u32,
    /// Its first few cells.
    pub sample: String,
}

pub struct Header {
    pub layout: Layout,
    /// By role: its column, the unit of a bare number there, and the rate of its frames.
    columns: [Option<usize>; Role::ALL.len()],
    pub units: [Option<TimeUnit>; Role::ALL.len()],
    fps: [Option<u32>; Role::ALL.len()],
    /// Such as `Input`, for moves whose name is left empty.
    pub spare_name: Option<usize>,
    rate: u32,
}

const CHOOSE: &str = "choose each column's role (--column HEADER=ROLE)";

impl Header {
    pub fn new(layout: Layout, rate: u32) -> Self {
        const ROLES: usize = Role::ALL.len();
        let (columns, units, fps) = ([None; ROLES], [None; ROLES], [None; ROLES]);
        Self { layout, columns, units, fps, spare_name: None, rate }
    }

    /// Gives the columns their roles: those that were chosen, and then those that the headers name.
    pub fn assign(&mut self, options: &Options, warnings: &mut Vec<String>) -> Result<(), TableError> {
        let chosen = self.take_choices(options)?;
        let label = |(index, cell): (usize, &String)| Some((index, Label::of(cell)?));
        let labels =
            self.layout.cells.iter().enumerate().filter(|(index, _)| !chosen.contains(index)).filter_map(label);
        let chosen = Role::ALL.into_iter().filter_map(|role| Some((self.column(role)?, role))).collect();
        let mut claims = Claims { layout: &self.layout, labels: labels.collect(), chosen, doubts: Vec::new() };
        claims.settle(options.is_script);
        let is_timed = claims.has(Role::Time);
        let Claims { labels, doubts, .. } = claims;
        let mut faults = Vec::new();
        for role in Role::ALL {
            let mut claims = labels.iter().filter(|(_, label)| label.role == role);
            let Some((index, label)) = claims.next().filter(|_| !self.has(role)) else { continue };
            let fail = |index, cause| {
                TableError::new(cause).in_row(self.layout.row).in_column(index, &self.layout.cells[index])
            };
            let second = claims.next();
            if let Some((second, _)) = second.filter(|(_, other)| other.rank == label.rank) {
                let (first, role) = (self.title(*index), role.name());
                faults.push(fail(*second, format!("ambiguous: {first} gives the {role} too; rename one, or {CHOOSE}")));
            }
            if label.has_strange_unit {
                let known = if role.is_time() { "s, ms or frames" } else { "degrees" };
                faults.push(fail(*index, format!("the unit in the header is not known; use {known}, or {CHOOSE}")));
                continue;
            }
            if label.is_loose() {
                let (title, role) = (self.title(*index), role.name());
                warnings.push(format!("{title} was taken for the {role}; if it is not, {CHOOSE}"));
            }
            if role == Role::Name && !is_timed {
                self.spare_name = second.map(|(index, _)| *index);
            }
            let at = role as usize;
            (self.columns[at], self.units[at], self.fps[at]) = (Some(*index), label.unit, label.fps);
        }
        warnings.extend(doubts.into_iter().map(|(index, doubt)| format!("{} {doubt} (--column)", self.title(index))));
        if options.fps.is_some() {
            self.fps.fill(options.fps);
        }
        if is_timed && !faults.is_empty() {
            return Err(faults.swap_remove(0));
        }
        warnings.extend(faults.iter().take(Role::ALL.len()).map(TableError::to_string));
        self.check_essentials()
    }

    /// Returns the columns that were chosen.
    fn take_choices(&mut self, options: &Options) -> Result<Vec<usize>, TableError> {
        let (mut chosen, width) = (Vec::new(), self.layout.cells.len());
        for choice in &options.columns {
            let headers = self.layout.cells.iter().map(String::as_str);
            let index = match &choice.column {
                ColumnName::Header(name) => names::find("column", name, headers).map_err(TableError::new)?,
                &ColumnName::Index(index) if index < width => index,
                ColumnName::Index(index) => {
                    return Err(TableError::new(format!("there is no column {}; the table has {width}", index + 1)));
                }
            };
            if chosen.contains(&index) {
                return Err(TableError::new(format!("{} was given two roles", self.title(index))));
            }
            chosen.push(index);
            let Some(role) = choice.role else { continue };
            if let Some(other) = self.columns[role as usize].replace(index) {
                let [one, other] = [other, index].map(|index| self.title(index));
                return Err(TableError::new(format!("{one} and {other} were both chosen as the {}", role.name())));
            }
            let parts = Parts::of(&self.layout.cells[index]);
            (self.units[role as usize], self.fps[role as usize]) = (choice.unit.or(parts.unit), parts.fps);
        }
        Ok(chosen)
    }

    pub fn unassign(&mut self, role: Role) {
        self.columns[role as usize] = None;
    }

    fn check_essentials(&self) -> Result<(), TableError> {
        let found: Vec<_> = self.layout.cells.iter().take(20).map(|cell| quoted(cell)).collect();
        let found = found.join(", ") + if self.layout.cells.len() > 20 { " and more" } else { "" };
        let lack = match self.has(Role::Time) {
            true if self.has(Role::Damage) => return Ok(()),
            false if Role::ALL.into_iter().any(|role| role.tells_of_a_move() && self.has(role)) => return Ok(()),
            _ if self.layout.row == 0 => {
                let cause = "no header row was found; add one that names columns such as name, damage and startup, or \
                             choose each column's role (--column 2=damage)";
                return Err(TableError::new(cause));
            }
            true => "damage column; name one damage or dmg",
            false => "damage or timing column; name one damage or startup",
        };
        Err(TableError::new(format!("the header has no {lack}, or {CHOOSE}{HEADERS}{found}")).in_row(self.layout.row))
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns[role as usize]
    }

    pub fn has(&self, role: Role) -> bool {
        self.column(role).is_some()
    }

    pub fn is_move_list(&self) -> bool {
        !self.has(Role::Time)
    }

    /// Whether hits are timed from their move's start.
    pub fn has_moments(&self) -> bool {
        self.has(Role::FirstActive) || self.has(Role::ActiveFrames)
    }

    /// Whether these are the columns of an exported table, in which nothing is left to guess.
    pub fn is_exported(&self) -> bool {
        let attacks = ["at", "damage", "angle", "unblockable", "attacker", "name", "startup", "active", "recovery"];
        let moves = [
            "enemy",
            "name",
            "damage",
            "startup (s)",
            "active (s)",
            "recovery (s)",
            "weight",
            "unblockable",
            "parryable",
        ];
        self.layout.form == Form::Export
            || [attacks, moves].into_iter().any(|exported| self.layout.cells.iter().take(exported.len()).eq(exported))
    }

    /// The unit of a bare number.
    pub fn unit(&self, role: Role) -> TimeUnit {
        self.units[role as usize].unwrap_or(if self.is_move_list() { TimeUnit::Frames } else { TimeUnit::Seconds })
    }

    /// A rate in one header holds for the columns that state none.
    pub fn fps(&self, role: Role) -> u32 {
        self.fps[role as usize].or(self.fps.into_iter().flatten().next()).unwrap_or(self.rate)
    }

    /// Takes a row such as `ms, hp, deg` under the header as the columns' units, if that is what it is.
    pub fn take_units<'a>(&mut self, cell: impl Fn(Role) -> &'a str) -> bool {
        let unit = |role| TimeUnit::named(&words(cell(role)).concat());
        let times = || Role::ALL.into_iter().filter(|role| role.is_time());
        let is_units = times().any(|role| unit(role).is_some())
            && times().all(|role| cell(role).is_empty() || unit(role).is_some())
            && !cell(Role::Damage).contains(|letter: char| letter.is_ascii_digit())
            && (cell(Role::Angle).is_empty() || is_degrees(cell(Role::Angle).trim_matches(['(', ')', '[', ']'])));
        let agrees = |role: Role| self.units[role as usize].zip(unit(role)).is_none_or(|(one, other)| one == other);
        if !is_units || !times().all(agrees) {
            return false;
        }
        for role in times() {
            self.units[role as usize] = unit(role).or(self.units[role as usize]);
        }
        true
    }

    /// A warning that names the columns that were not read. `filled` says which have something in them.
    pub fn ignored(&self, filled: &[bool]) -> Option<String> {
        const MOST_NAMED: usize = 12;
        let cells = &self.layout.cells;
        let is_ignored = |&index: &usize| {
            self.role(index).is_none() && self.spare_name != Some(index) && (!cells[index].is_empty() || filled[index])
        };
        let unused = || {
            Role::ALL
                .into_iter()
                .filter(|&role| !self.has(role))
                .flat_map(Role::headers)
                .filter(|&(_, rank)| rank == 0)
                .map(|(header, _)| header)
        };
        let is_slip = |cell: &str, meant: &str| {
            (1..=1 + meant.len() / 6).contains(&strsim::damerau_levenshtein(&excerpt(cell).to_lowercase(), meant))
        };
        let describe =
            |index: usize| match names::nearest(&cells[index], unused()).filter(|it| is_slip(&cells[index], it)) {
                Some(meant) => format!("{} (did you mean {meant}?)", self.title(index)),
                None => self.title(index),
            };
        let mut ignored = (0..cells.len()).filter(is_ignored);
        let named: Vec<String> = ignored.by_ref().take(MOST_NAMED).map(describe).collect();
        let more = Some(ignored.count()).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
        (!named.is_empty()).then(|| format!("ignored {}{}", named.join(", "), more.unwrap_or_default()))
    }

    pub fn describe(&self) -> Vec<Column> {
        let read_as = |role: Role| match self.unit(role) {
            _ if role == Role::Angle => "angle, in degrees or as a direction".into(),
            _ if role == Role::Attacker && self.is_move_list() => "enemy".into(),
            _ if !role.is_time() => role.name().into(),
            TimeUnit::Frames => format!("{}, in frames at {} Hz", role.name(), self.fps(role)),
            unit => format!("{}, in {}", role.name(), unit.words()),
        };
        let column = |(index, header): (_, &String)| {
            let role = self.role(index);
            let spare = (self.spare_name == Some(index)).then(|| "name, where that is empty".into());
            Column {
                header: header.clone(),
                read_as: role.map(read_as).or(spare),
                role,
                unit: role.filter(|role| role.is_time()).map(|role| self.unit(role)),
                fps: role.map_or(self.rate, |role| self.fps(role)),
                sample: self.layout.sample(index).take(3).map(excerpt).collect::<Vec<_>>().join(" · "),
            }
        };
        self.layout.cells.iter().enumerate().map(column).collect()
    }

    fn role(&self, index: usize) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.column(role) == Some(index))
    }

    pub fn title(&self, index: usize) -> String {
        match self.layout.cells[index].as_str() {
            "" if self.layout.row == 0 => format!("column {}", index + 1),
            "" => format!("column {}, which has no header", index + 1),
            header => format!("column {} {}", index + 1, quoted(header)),
        }
    }

    pub fn error(&self, row: usize, role: Role, cause: impl ToString) -> TableError {
        let error = TableError::new(cause).in_row(row);
        self.column(role).map_or(error.clone(), |index| error.in_column(index, &self.layout.cells[index]))
    }
}
