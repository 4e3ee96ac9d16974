//! Takes one sheet out of an xlsx, xls or ods workbook.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Reader, Sheets};

use super::error::TableError;
use crate::model::limits;
use crate::units::{names, number};

/// Of all of a workbook's parts together, and of a sheet's text.
const UNPACKED_BYTES: usize = 64 << 20;
/// In the rectangle from a sheet's first cell to its last.
const CELLS: usize = 5_000_000;

pub struct Sheet {
    /// Of all the workbook's sheets.
    pub names: Vec<String>,
    pub index: usize,
    /// Comma-separated, with every row and column in its place.
    pub text: String,
}

pub fn sheet(bytes: &[u8], wanted: Option<&str>) -> Result<Sheet, TableError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(limits::too_large().into());
    }
    if bytes.starts_with(b"PK") {
        check_unpacked_size(bytes)?;
    }
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let names = book.sheet_names();
    let find = |name| names::find("sheet", name, names.iter().map(String::as_str)).map_err(TableError::new);
    let index = wanted.map_or(Ok(0), find)?;
    let name = names.get(index).ok_or_else(|| damaged("it has no sheet"))?;
    let mut cells = Cells::default();
    match &mut book {
        // Cell by cell, since one stray cell far away would make a whole range enormous.
        Sheets::Xlsx(book) => {
            let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
            while let Some(cell) = reader.next_cell().map_err(damaged)? {
                let (row, column) = cell.get_position();
                cells.add(row as usize, column as usize, &cell.get_value().clone().into())?;
            }
        }
        Sheets::Xlsb(_) => return Err(damaged("it is in the binary form, xlsb")),
        book => {
            let range = book.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                cells.add(top as usize + row, left as usize + column, value)?;
            }
        }
    }
    Ok(Sheet { text: cells.into_text(), names, index })
}

fn damaged(cause: impl Display) -> TableError {
    TableError::new(format!("this cannot be read as an xlsx, xls or ods workbook ({cause}); save a sheet as CSV"))
}

fn too_large() -> TableError {
    let (size, cells) = (UNPACKED_BYTES >> 20, limits::grouped(CELLS));
    TableError::new(format!("the workbook is too large: the limit is {size} MB unpacked, and {cells} cells"))
}

/// A small archive can unpack to gigabytes, whatever sizes it states.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), TableError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = UNPACKED_BYTES as u64;
    let content = archive.index_for_name("content.xml");
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if part.size() > room {
            return Err(too_large());
        }
        let (mut part, mut xml) = (part.take(room + 1), Vec::new());
        let size =
            if content == Some(index) { io::copy(&mut part, &mut xml) } else { io::copy(&mut part, &mut io::sink()) };
        room = room.checked_sub(size.map_err(damaged)?).ok_or_else(too_large)?;
        if ods_cells(&String::from_utf8_lossy(&xml)) > CELLS {
            return Err(too_large());
        }
    }
    Ok(())
}

/// An ods file can repeat a row or a cell a million times in a few bytes, and is read whole.
fn ods_cells(xml: &str) -> usize {
    let repeats = |element: &str, key: &str| {
        let count = element.split('>').next()?.split_once(key)?.1;
        count.split(['"', '\'']).nth(1)?.parse::<usize>().ok()
    };
    let area = |sheet: &str| {
        let (mut rows, mut height, mut width) = (0_usize, 0, 0);
        for row in sheet.split("<table:table-row").skip(1) {
            rows = rows.saturating_add(repeats(row, "rows-repeated").unwrap_or(1));
            let mut columns = 0_usize;
            for cell in row.split("<table:").filter(|it| it.starts_with("table-cell") || it.starts_with("covered")) {
                columns = columns.saturating_add(repeats(cell, "columns-repeated").unwrap_or(1));
                if cell.contains("value") {
                    (height, width) = (rows, width.max(columns));
                }
            }
        }
        height.saturating_mul(width)
    };
    xml.split("<table:table ").map(area).fold(0, usize::saturating_add)
}

#[derive(Default)]
struct Cells {
    filled: Vec<((usize, usize), String)>,
    height: usize,
    width: usize,
    bytes: usize,
}

impl Cells {
    fn add(&mut self, row: usize, column: usize, value: &Data) -> Result<(), TableError> {
        let text = written(value);
        if text.is_empty() {
            return Ok(());
        }
        (self.height, self.width) = (self.height.max(row + 1), self.width.max(column + 1));
        self.bytes += text.len();
        self.filled.push(((row, column), text));
        let fits = self.bytes <= UNPACKED_BYTES && self.height.saturating_mul(self.width) <= CELLS;
        if fits { Ok(()) } else { Err(too_large()) }
    }

    fn into_text(mut self) -> String {
        self.filled.sort_by_key(|(place, _)| *place);
        self.filled.dedup_by_key(|(place, _)| *place);
        let (mut text, mut filled) = (String::new(), self.filled.iter().peekable());
        for row in 0..self.height {
            for column in 0..self.width {
                if let Some((_, cell)) = filled.next_if(|(place, _)| *place == (row, column)) {
                    text += &format!("\"{}\"", cell.replace('"', "\"\"").replace('\r', ""));
                }
                text.push(if column + 1 < self.width { ',' } else { '\n' });
            }
        }
        text
    }
}

fn written(value: &Data) -> String {
    const DAY: f64 = 86_400.0;
    match value {
        Data::Float(amount) if amount.abs() < 1e6 => number::tidy(*amount).to_string(),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            format!("{}s", number::rounded(time.as_f64() * DAY, 4))
        }
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}")
        }
        Data::DurationIso(time) => time.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":"),
        value => value.to_string(),
    }
}
