//! Takes one sheet out of a workbook, as its designer sees it.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use zip::ZipArchive;

use super::sheet::{Area, Sheet, UNPACKED_BYTES, too_large};
use super::{Form, Source, ods, xlsx};
use crate::format::table::error::TableError;
use crate::format::table::habits::Mark;
use crate::model::limits;
use crate::units::quantity::TimeUnit;
use crate::units::wording::{excerpt, quoted};
use crate::units::{names, number};

/// Stands in a cell for a formula whose result the file does not hold.
pub const UNCALCULATED: &str = "=(not calculated)";
const MOST_NAMED: usize = 10;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// What each kind of workbook offers.
pub trait Book {
    /// Its sheets of cells, and whether each is visible.
    fn sheets(&self) -> Vec<(String, bool)>;
    fn read(&mut self, name: &str) -> Result<Page, TableError>;
}

#[derive(Default)]
pub struct Page {
    pub cells: Sheet,
    pub merged: Vec<Area>,
    pub hidden_rows: Vec<Range<usize>>,
    pub warning: Option<String>,
}

pub fn open(bytes: &[u8], wanted: Option<&str>) -> Result<Source, TableError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(limits::too_large().into());
    }
    let mut book: Box<dyn Book> = match bytes.starts_with(b"PK").then(|| archive(bytes)).transpose()? {
        Some(mut zip) if zip.index_for_name("content.xml").is_some() => Box::new(ods::open(&mut zip)?),
        Some(zip) => Box::new(xlsx::open(bytes, zip)?),
        None => Box::new(xlsx::open_old(bytes)?),
    };
    let (names, visible): (Vec<String>, Vec<bool>) = book.sheets().into_iter().unzip();
    let find = |name| names::find("sheet", name, names.iter().map(String::as_str)).map_err(TableError::new);
    let candidates = match wanted {
        Some(name) => vec![find(name)?],
        None => (0..names.len()).filter(|&index| visible[index]).take(MOST_NAMED).collect(),
    };
    for index in candidates {
        let mut page = book.read(&names[index])?;
        if page.cells.is_empty() && wanted.is_none() {
            continue;
        }
        page.spread_merged()?;
        let choice = (wanted.is_none() && names.len() > 1).then(|| {
            let others = (0..names.len()).filter(|&other| other != index);
            let others = others.map(|it| excerpt(&names[it]).into_owned() + if visible[it] { "" } else { " (hidden)" });
            format!("the sheet {} was read; the others (--sheet) are {}", quoted(&names[index]), first_few(others))
        });
        let warning = [choice, page.hidden(), page.warning].into_iter().flatten().collect();
        return Ok(Source {
            text: page.cells.into_text(),
            form: Form::Data,
            warning,
            sheets: names,
            sheet: index,
            ..Source::default()
        });
    }
    Err(TableError::new("the workbook has no visible sheet with something in it"))
}

impl Page {
    /// A merged cell holds for each of its rows. Across columns only a yes or a no does: the rest are titles.
    fn spread_merged(&mut self) -> Result<(), TableError> {
        for (rows, columns) in std::mem::take(&mut self.merged) {
            let text = self.cells.get(rows.start, columns.start).to_owned();
            let is_switch = Mark::of(&text).is_some() && text.parse::<f64>().is_err();
            let columns = if is_switch { columns } else { columns.start..columns.start + 1 };
            self.cells.fill((rows.start..rows.end.min(self.cells.height()), columns), &text)?;
        }
        Ok(())
    }

    fn hidden(&self) -> Option<String> {
        let rows = self.hidden_rows.iter().flat_map(|rows| rows.start..rows.end.min(self.cells.height()));
        let rows = first_few(rows.map(|row| format!("row {}", row + 1)));
        (!rows.is_empty()).then(|| format!("hidden rows were read like the others: {rows}"))
    }
}

fn first_few(mut items: impl Iterator<Item = String>) -> String {
    let named = items.by_ref().take(MOST_NAMED).collect::<Vec<_>>().join(", ");
    if items.next().is_some() { named + " and more" } else { named }
}

pub fn damaged(cause: impl Display) -> TableError {
    TableError::new(format!("this cannot be read as an xlsx, xls or ods workbook ({cause}); save a sheet as CSV"))
}

/// A small archive can unpack to gigabytes, whatever sizes it states.
fn archive(bytes: &[u8]) -> Result<Archive<'_>, TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if part.size() > room {
            return Err(too_large());
        }
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(archive)
}

pub fn part(archive: &mut Archive, name: &str) -> Result<String, TableError> {
    io::read_to_string(archive.by_name(name).map_err(damaged)?).map_err(damaged)
}

/// By its name without the prefix.
pub fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = element.attributes();
    let found = attributes.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Explicit1_0).ok()?.into())
}

/// A number in full, with the percent sign or the unit that its format puts after it.
pub fn shown(amount: f64, suffix: &str) -> String {
    let suffix = suffix.trim().trim_end_matches('.').to_lowercase();
    let amount = if suffix == "%" { amount * 100.0 } else { amount };
    let amount = if amount.abs() < 1e6 { number::tidy(amount) } else { amount };
    if suffix == "%" || TimeUnit::named(&suffix).is_some() { format!("{amount}{suffix}") } else { amount.to_string() }
}
