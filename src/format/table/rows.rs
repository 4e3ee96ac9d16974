//! Sorts the rows under the header into attacks and remarks.

use super::TableError;
use super::grid::{Grid, trimmed, with_sound_quotes};
use super::header::{Header, Role};
use crate::model::limits;
use crate::units::wording::quoted;

pub struct Rows {
    pub rows: Vec<Row>,
    /// For each column, whether any attack has something in it.
    pub filled: Vec<bool>,
}

pub struct Row {
    pub number: usize,
    /// By role; empty where the table has no such column.
    cells: [String; Role::ALL.len()],
}

impl Rows {
    pub fn cells(&self, role: Role) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.cell(role))
    }
}

impl Row {
    pub fn cell(&self, role: Role) -> &str {
        &self.cells[role as usize]
    }

    /// A note, a section title, a total or a rule: something that is plainly not an attack with a slip in it.
    fn is_remark(&self) -> bool {
        let is_total =
            |cell: &String| ["total", "totals", "total:", "sum"].iter().any(|it| it.eq_ignore_ascii_case(cell));
        let has_no_number = |role| !self.cell(role).starts_with(|it: char| it.is_ascii_digit() || "+-−.,".contains(it));
        let filled = || self.cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_rule = self.cells.iter().all(|cell| cell.bytes().all(|byte| b"-=:".contains(&byte)));
        is_rule
            || has_no_number(Role::Time)
                && (self.cells.iter().any(is_total) || (has_no_number(Role::Damage) && filled() <= 1))
    }
}

/// Collects the cells of every row that is meant as an attack, and warns of the other rows.
pub fn gather(text: &str, header: &mut Header, warnings: &mut Vec<String>) -> Result<Rows, TableError> {
    const MOST_NAMED: usize = 10;
    let text = with_sound_quotes(text, header.separator)?;
    let mut grid = Grid::new(&text, header.separator);
    let mut rows = Rows { rows: Vec::new(), filled: vec![false; header.cells.len()] };
    let mut passed_over = 0;
    while grid.advance()? {
        let cells = || grid.cells.iter().map(trimmed);
        let cell = |role| header.column(role).and_then(|index| grid.cells.get(index)).map_or("", trimmed).to_owned();
        let row = Row { number: grid.row, cells: Role::ALL.map(cell) };
        let reason = match row.number {
            number if number == header.row => continue,
            number if number < header.row => "is above the header",
            _ if cells().eq(header.cells.iter().map(String::as_str)) => "repeats the header",
            number if number == header.row + 1 && header.take_units(|role| row.cell(role)) => continue,
            _ if row.is_remark() => "is not an attack",
            _ => {
                if rows.rows.len() == limits::ATTACKS {
                    return Err(TableError::from(limits::too_many("attacks", limits::ATTACKS)).in_row(row.number));
                }
                check_width(&grid, &row, header)?;
                rows.filled.iter_mut().zip(cells()).for_each(|(filled, cell)| *filled |= !cell.is_empty());
                rows.rows.push(row);
                continue;
            }
        };
        passed_over += 1;
        if passed_over > limits::ATTACKS {
            return Err(TableError::from(limits::too_many("rows of notes", limits::ATTACKS)).in_row(row.number));
        } else if passed_over <= MOST_NAMED {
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
fn check_width(grid: &Grid, row: &Row, header: &Header) -> Result<(), TableError> {
    let (width, found) = (header.cells.len(), grid.cells.len());
    let overflows = grid.cells.iter().skip(width).any(|cell| !trimmed(cell).is_empty());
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
