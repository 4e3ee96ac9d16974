//! Excel's workbooks, by way of calamine.

use std::collections::HashMap;
use std::io::Cursor;
use std::ops::Range;

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xls, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::book::{Archive, Book, Page, UNCALCULATED, attribute, damaged, part, shown};
use super::sheet::Area;
use crate::format::table::error::TableError;
use crate::units::number;

pub struct Workbook<'a> {
    book: Xlsx<Cursor<&'a [u8]>>,
    archive: Archive<'a>,
}

pub fn open<'a>(bytes: &'a [u8], archive: Archive<'a>) -> Result<Workbook<'a>, TableError> {
    Ok(Workbook { book: Xlsx::new(Cursor::new(bytes)).map_err(damaged)?, archive })
}

pub fn open_old(bytes: &[u8]) -> Result<Xls<Cursor<&[u8]>>, TableError> {
    Xls::new(Cursor::new(bytes)).map_err(damaged)
}

impl Book for Workbook<'_> {
    fn sheets(&self) -> Vec<(String, bool)> {
        of_cells(self.book.sheets_metadata())
    }

    fn read(&mut self, name: &str) -> Result<Page, TableError> {
        let mut page = Page::default();
        // Cell by cell, since one stray cell far away would make a whole range enormous.
        let mut reader = self.book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = written(&cell.get_value().clone().into(), format.map_or("", |it| &it.format_code));
            let (row, column) = cell.get_position();
            page.cells.set(row as usize, column as usize, &text)?;
        }
        drop(reader);
        for (row, column) in self.uncalculated(name)? {
            page.cells.set(row as usize, column as usize, UNCALCULATED)?;
        }
        page.merged = self.book.merge_cells_by_sheet_name(name).map_err(damaged)?.iter().map(area).collect();
        page.hidden_rows = self.hidden_rows(name).unwrap_or_default();
        Ok(page)
    }
}

impl Workbook<'_> {
    /// A script that writes a workbook leaves each formula with no result, or with 0.
    fn uncalculated(&mut self, name: &str) -> Result<Vec<(u32, u32)>, TableError> {
        let mut is_calculated = self.was_saved_by_a_spreadsheet();
        let (mut empty, mut zero) = (Vec::new(), Vec::new());
        let mut reader = self.book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            match cell.value {
                _ if cell.formula.is_none() => {}
                DataRef::Empty => empty.push(cell.pos),
                DataRef::Float(0.0) | DataRef::Int(0) => zero.push(cell.pos),
                _ => is_calculated = true,
            }
        }
        Ok(if is_calculated { empty } else { [empty, zero].concat() })
    }

    /// Excel keeps the order of its calculations, and LibreOffice signs its files.
    fn was_saved_by_a_spreadsheet(&mut self) -> bool {
        let is_calc = |element: &BytesStart| attribute(element, "appName").filter(|name| name == "Calc");
        self.archive.index_for_name("xl/calcChain.xml").is_some()
            || !self.elements("xl/workbook.xml", "fileVersion", is_calc).is_empty()
    }

    /// Calamine does not tell these.
    fn hidden_rows(&mut self, name: &str) -> Option<Vec<Range<usize>>> {
        let pairs = |key, value| move |it: &BytesStart| attribute(it, key).zip(attribute(it, value));
        let ids: HashMap<_, _> = self.elements("xl/workbook.xml", "sheet", pairs("name", "id")).into_iter().collect();
        let links = self.elements("xl/_rels/workbook.xml.rels", "Relationship", pairs("Id", "Target"));
        let (_, target) = links.into_iter().find(|(id, _)| Some(id) == ids.get(name))?;
        let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), String::from);
        let mut number = 0_usize;
        Some(self.elements(&path, "row", |row| {
            number = attribute(row, "r").and_then(|it| it.parse().ok()).unwrap_or(number.saturating_add(1));
            attribute(row, "hidden").filter(|it| it == "1" || it == "true").map(|_| number.saturating_sub(1)..number)
        }))
    }

    fn elements<T>(&mut self, path: &str, name: &str, mut take: impl FnMut(&BytesStart) -> Option<T>) -> Vec<T> {
        let xml = part(&mut self.archive, path).unwrap_or_default();
        let (mut reader, mut taken) = (quick_xml::Reader::from_str(&xml), Vec::new());
        loop {
            match reader.read_event() {
                Ok(Event::Start(it) | Event::Empty(it)) if it.local_name().as_ref() == name => taken.extend(take(&it)),
                Ok(Event::Eof) | Err(_) => return taken,
                Ok(_) => {}
            }
        }
    }
}

impl Book for Xls<Cursor<&[u8]>> {
    fn sheets(&self) -> Vec<(String, bool)> {
        of_cells(self.sheets_metadata())
    }

    fn read(&mut self, name: &str) -> Result<Page, TableError> {
        let warning = "an xls file does not tell its hidden rows, or units and percent signs that come from a cell's \
                       format; if it has any, save it as xlsx";
        let mut page = Page { warning: Some(warning.into()), ..Page::default() };
        let range = self.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            page.cells.set(top as usize + row, left as usize + column, &written(value, ""))?;
        }
        page.merged = self.merge_cells_by_sheet_name(name).map_err(damaged)?.iter().map(area).collect();
        Ok(page)
    }
}

fn of_cells(sheets: &[calamine::Sheet]) -> Vec<(String, bool)> {
    let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
}

fn area(&Dimensions { start, end }: &Dimensions) -> Area {
    (start.0 as usize..end.0 as usize + 1, start.1 as usize..end.1 as usize + 1)
}

/// `format` is a code such as `0" ms"`.
fn written(value: &Data, format: &str) -> String {
    const DAY: f64 = 86_400.0;
    match value {
        Data::Float(amount) => {
            let first = format.split(';').next().unwrap_or_default().replace("General", "0");
            let after_digits = first.rsplit(['0', '#', '?']).next().unwrap_or_default();
            // Each comma straight after the digits divides by a thousand.
            let suffix = after_digits.trim_start_matches(',');
            let amount = amount / 1000_f64.powi((after_digits.len() - suffix.len()) as i32);
            // A quoted percent sign is only printed, and multiplies nothing.
            let is_printed = suffix.contains(['"', '\\']) && suffix.contains('%') && !suffix.ends_with(" %");
            let suffix: String = suffix.chars().filter(|&letter| letter.is_alphabetic() || letter == '%').collect();
            shown(if is_printed { amount / 100.0 } else { amount }, &suffix)
        }
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            format!("{}s", number::rounded(time.as_f64() * DAY, 4))
        }
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}")
        }
        value => value.to_string(),
    }
}
