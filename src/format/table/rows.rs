//! Sorts the rows under the header into attacks or moves, and remarks.

use super::error::TableError;
use super::grid::{Grid, trimmed, with_sound_quotes};
use super::header::Header;
use super::marks::{is_blank, is_total};
use super::role::Role;
use super::source::{Form, UNCALCULATED};
use crate::model::limits;
use crate::units::wording::quoted;

pub struct Rows {
    pub rows: Vec<Row>,
    /// For each column, whether any of those rows has something in it.
    pub filled: Vec<bool>,
    pub skipped: Vec<Skipped>,
    /// Those that have a column.
    roles: Vec<Role>,
}

pub struct Row {
    pub number: usize,
    /// Those that have a role, and something in them.
    cells: Vec<(Role, Box<str>)>,
}

/// A row under the header that gave no move or attack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub row: usize,
    /// Its name, or its first cell.
    pub name: String,
    pub why: String,
}

impl Skipped {
    pub(super) fn new(name: &str, error: &TableError) -> Self {
        Self { row: error.row.unwrap_or_default(), name: name.into(), why: error.within_row() }
    }
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = if self.name.is_empty() { String::new() } else { format!(" ({})", quoted(&self.name)) };
        write!(f, "row {}{name} was skipped: {}", self.row, self.why)
    }
}

impl Rows {
    pub fn cells(&self, role: Role) -> impl Iterator<Item = &str> {
        self.rows.iter().take(if self.roles.contains(&role) { usize::MAX } else { 0 }).map(move |row| row.cell(role))
    }
}

impl Row {
    pub fn cell(&self, role: Role) -> &str {
        self.cells.iter().find(|(own, _)| *own == role).map_or("", |(_, cell)| cell)
    }

    pub fn set(&mut self, role: Role, cell: &str) {
        self.cells.retain(|(own, _)| *own != role);
        self.cells.extend((!cell.is_empty()).then(|| (role, cell.into())));
    }

    pub fn roles(&self) -> impl Iterator<Item = Role> {
        self.cells.iter().map(|(role, _)| *role)
    }

    /// Faults that no other row is likely to be without.
    fn check(&self, header: &Header) -> Result<(), TableError> {
        const LONGEST_NAME: usize = 1_000;
        let fault = |(role, cell): &(Role, Box<str>)| match role {
            _ if **cell == *UNCALCULATED => Some((
                *role,
                "the formula has no saved result; open the workbook in a spreadsheet, recalculate and save it".into(),
            )),
            Role::Name | Role::Attacker if cell.len() > LONGEST_NAME => {
                Some((*role, format!("the name is too long: the limit is {LONGEST_NAME} bytes")))
            }
            _ => None::<(Role, String)>,
        };
        self.cells.iter().find_map(fault).map_or(Ok(()), |(role, cause)| Err(header.error(self.number, role, cause)))
    }

    /// A note, a section title or a rule: something that is plainly not an attack with a slip in it.
    fn is_remark(&self, is_move_list: bool) -> bool {
        let has_no_number = |role| !self.cell(role).starts_with(|it: char| it.is_ascii_digit() || "+-−.,".contains(it));
        let is_rule = self.cells.iter().all(|(_, cell)| cell.bytes().all(|byte| b"-=:".contains(&byte)));
        let is_bare = || self.roles().all(|role| matches!(role, Role::Name | Role::Attacker));
        is_rule
            || if is_move_list {
                is_bare()
            } else {
                has_no_number(Role::Time) && has_no_number(Role::Damage) && self.cells.len() <= 1
            }
    }
}

/// Collects the cells of every row that is meant as an attack or a move, and names the other rows.
pub fn gather(text: &str, header: &mut Header, warnings: &mut Vec<String>) -> Result<Rows, TableError> {
    const MOST_NAMED: usize = 10;
    let (is_move_list, header_row) = (header.is_move_list(), header.layout.row);
    let (things, limit) = if is_move_list { ("moves", limits::MOVES) } else { ("attacks", limits::ATTACKS) };
    let (text, open_quotes) =
        with_sound_quotes(text, header.layout.separator, if is_move_list { MOST_NAMED } else { 0 })?;
    let skipped = open_quotes.iter().map(|error| Skipped::new("", error)).collect();
    let roles = Role::ALL.into_iter().filter(|&role| header.has(role) || role == Role::Name).collect();
    let mut rows = Rows { rows: Vec::new(), filled: vec![false; header.layout.cells.len()], skipped, roles };
    let mut grid = Grid::new(&text, header.layout.separator);
    let (mut passed_over, mut merged) = (0, MergedCells::default());
    while grid.advance()? {
        let cells = || grid.cells.iter().map(trimmed);
        let cell = |index: Option<usize>| index.and_then(|index| grid.cells.get(index)).map_or("", trimmed);
        let mut row = Row { number: grid.row, cells: Vec::new() };
        let own = rows.roles.iter().map(|&role| (role, cell(header.column(role))));
        row.cells.extend(own.filter(|(_, cell)| !cell.is_empty()).map(|(role, cell)| (role, cell.into())));
        if is_move_list && is_blank(row.cell(Role::Name)) {
            row.set(Role::Name, cell(header.spare_name));
        }
        let first = cells().find(|cell| !cell.is_empty()).unwrap_or_default();
        let name = if row.cell(Role::Name).is_empty() { first } else { row.cell(Role::Name) };
        let skip = |why: &str| Skipped { row: row.number, name: name.into(), why: why.into() };
        let mut warn = |reason| {
            passed_over += 1;
            if passed_over <= MOST_NAMED {
                warnings.push(format!("row {} ({}) {reason}, and was passed over", row.number, quoted(first)));
            }
        };
        match row.number {
            number if number == header_row => {}
            number if number < header_row => warn("is above the header"),
            _ if cells().eq(header.layout.cells.iter().map(String::as_str)) => warn("repeats the header"),
            number if number == header_row + 1 && header.take_units(|role| row.cell(role)) => {}
            _ if is_total(first) || row.cells.iter().any(|(_, cell)| is_total(cell)) => {
                rows.skipped.push(skip("it is a total"))
            }
            _ if row.is_remark(is_move_list) => {
                rows.skipped.push(skip(if is_move_list {
                    "it has no damage or timing"
                } else {
                    "it is not an attack"
                }));
                if is_move_list {
                    row.check(header)?;
                    merged.note(&row);
                }
            }
            number if rows.rows.len() == limit => {
                return Err(TableError::from(limits::too_many(things, limit)).in_row(number));
            }
            _ => match check_width(&grid, &row, header) {
                Err(error) if is_move_list => rows.skipped.push(Skipped::new(name, &error)),
                checked => {
                    checked?;
                    row.check(header)?;
                    rows.filled.iter_mut().zip(cells()).for_each(|(filled, cell)| *filled |= !cell.is_empty());
                    if header.layout.form == Form::Markdown {
                        // Each table of a page stands alone.
                        merged.forget_after_a_gap(row.number);
                    }
                    if is_move_list || !header.is_exported() {
                        merged.fill(&mut row, is_move_list);
                    }
                    rows.rows.push(row);
                }
            },
        }
        if passed_over + rows.skipped.len() > limits::ATTACKS {
            return Err(TableError::from(limits::too_many("rows of notes", limits::ATTACKS)).in_row(grid.row));
        }
    }
    if passed_over > MOST_NAMED {
        warnings.push(format!("titles and repeated headers: {passed_over} rows in all were passed over"));
    }
    warnings.extend(merged.warning());
    if rows.rows.is_empty() {
        let first = rows.skipped.first().map(|skipped| format!("; {skipped}")).unwrap_or_default();
        return Err(TableError::new(format!("the table has no {things} under its header{first}")).in_row(header_row));
    }
    Ok(rows)
}

/// A spreadsheet saves a merged cell as its first row's, and leaves the rows under that empty.
#[derive(Default)]
struct MergedCells {
    above: Box<str>,
    /// Set when an attack with no attacker comes first, since empty cells then mean what they say.
    is_unmerged: bool,
    first_filled: Option<usize>,
    last_row: usize,
}

impl MergedCells {
    fn note(&mut self, row: &Row) {
        if !row.cell(Role::Attacker).is_empty() {
            self.above = row.cell(Role::Attacker).into();
        }
    }

    fn forget_after_a_gap(&mut self, row: usize) {
        if std::mem::replace(&mut self.last_row, row) + 2 < row {
            self.above = Box::default();
        }
    }

    fn fill(&mut self, row: &mut Row, is_move_list: bool) {
        self.note(row);
        self.is_unmerged |= self.above.is_empty() && !is_move_list;
        if row.cell(Role::Attacker).is_empty() && !self.above.is_empty() && !self.is_unmerged {
            row.set(Role::Attacker, &self.above);
            self.first_filled.get_or_insert(row.number);
        }
    }

    fn warning(&self) -> Option<String> {
        let row = self.first_filled?;
        Some(format!(
            "rows that name no attacker, from row {row}, took the one above, as merged cells do; write - for none"
        ))
    }
}

/// A row wider than the header has had a cell split in two, so the rest may be under the wrong headers.
fn check_width(grid: &Grid, row: &Row, header: &Header) -> Result<(), TableError> {
    let (width, found, separator) = (header.layout.cells.len(), grid.cells.len(), header.layout.separator);
    let overflows = grid.cells.iter().skip(width).any(|cell| !trimmed(cell).is_empty());
    // Spare separators at a row's end are harmless, unless they hide a number that was pushed into a name.
    let is_number = |&role: &Role| row.cell(role).parse::<u32>().is_ok();
    let is_shifted = found > width && separator == b',' && [Role::Name, Role::Attacker].iter().any(is_number);
    if !overflows && !is_shifted {
        return Ok(());
    }
    let example = if separator == b',' { ", such as a number with a decimal comma" } else { "" };
    let cause = format!(
        "the row has {found} cells but the header has {width}; quote any cell that holds the separator{example}"
    );
    Err(TableError::new(cause).in_row(row.number).in_column(width, ""))
}
