//! What the readers of each kind of workbook share.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use zip::ZipArchive;

use super::sheet::{Area, Sheet, UNPACKED_BYTES, too_large};
use crate::format::table::error::TableError;
use crate::units::number;
use crate::units::quantity::TimeUnit;

/// Stands in a cell for a formula whose result the file does not hold.
pub const UNCALCULATED: &str = "=(not calculated)";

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

pub fn damaged(cause: impl Display) -> TableError {
    TableError::new(format!("this cannot be read as an xlsx, xls or ods workbook ({cause}); save a sheet as CSV"))
}

/// A small archive can unpack to gigabytes, whatever sizes it states.
pub fn archive(bytes: &[u8]) -> Result<Archive<'_>, TableError> {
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
