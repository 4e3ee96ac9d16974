//! OpenDocument's workbooks, as a stream of XML events. Calamine would unpack every repeated cell before any limit
//! could apply, and tells nothing of merged cells, hidden rows or the units that a format shows.

use std::collections::HashSet;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::book::{Archive, Book, Page, UNCALCULATED, attribute, damaged, part, shown};
use crate::format::table::error::TableError;

pub struct Workbook {
    xml: String,
    /// Each with whether it is visible, and the offset of its element.
    sheets: Vec<(String, bool, usize)>,
}

fn events(xml: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    reader
}

pub fn open(archive: &mut Archive) -> Result<Workbook, TableError> {
    let xml = part(archive, "content.xml")?;
    let (mut reader, mut sheets) = (events(&xml), Vec::new());
    let (mut style, mut hidden_styles) = (None, HashSet::new());
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event().map_err(damaged)? {
            Event::Start(element) => match element.local_name().as_ref() {
                "style" => style = attribute(&element, "name"),
                "table-properties" if attribute(&element, "display").is_some_and(|it| it == "false") => {
                    hidden_styles.extend(style.clone());
                }
                "table" => {
                    let is_hidden = attribute(&element, "style-name").is_some_and(|it| hidden_styles.contains(&it));
                    sheets.push((attribute(&element, "name").unwrap_or_default(), !is_hidden, offset));
                    reader.read_to_end(element.name()).map_err(damaged)?;
                }
                _ => {}
            },
            Event::Eof => return Ok(Workbook { xml, sheets }),
            _ => {}
        }
    }
}

impl Book for Workbook {
    fn sheets(&self) -> Vec<(String, bool)> {
        self.sheets.iter().map(|(name, is_visible, _)| (name.clone(), *is_visible)).collect()
    }

    fn read(&mut self, name: &str) -> Result<Page, TableError> {
        let offset = self.sheets.iter().find(|(own, ..)| own == name).map_or(self.xml.len(), |&(.., offset)| offset);
        let (mut reader, mut page) = (events(self.xml.get(offset..).unwrap_or_default()), Page::default());
        let (mut rows, mut column) = (0..0_usize, 0_usize);
        loop {
            let element = match reader.read_event().map_err(damaged)? {
                Event::Start(element) => element,
                Event::End(element) if element.local_name().as_ref() == "table" => return Ok(page),
                Event::Eof => return Ok(page),
                _ => continue,
            };
            let count =
                |key| attribute(&element, key).and_then(|it| it.parse::<u32>().ok()).map_or(1, |it| it as usize);
            let from = |start: usize, key| start..start.saturating_add(count(key));
            match element.local_name().as_ref() {
                "table-row" => {
                    (rows, column) = (from(rows.end, "number-rows-repeated"), 0);
                    let is_hidden = attribute(&element, "visibility").is_some_and(|it| it != "visible");
                    page.hidden_rows.extend(is_hidden.then(|| rows.clone()));
                }
                kind @ ("table-cell" | "covered-table-cell") => {
                    let (columns, text) = (from(column, "number-columns-repeated"), text_inside(&mut reader)?);
                    let span = (from(rows.start, "number-rows-spanned"), from(column, "number-columns-spanned"));
                    column = columns.end;
                    // What a merged cell covers is kept in the file, but nobody sees it.
                    if kind == "table-cell" {
                        page.merged.extend((span.0.len() > 1 || span.1.len() > 1).then_some(span));
                        page.cells.fill((rows.clone(), columns), &written(&element, text))?;
                    }
                }
                _ => {}
            }
        }
    }
}

/// Through the end of the element that has just begun.
fn text_inside(reader: &mut Reader<&[u8]>) -> Result<String, TableError> {
    let (mut text, mut depth) = (String::new(), 0);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(element) if ["annotation", "frame"].contains(&element.local_name().as_ref()) => {
                reader.read_to_end(element.name()).map_err(damaged)?;
            }
            Event::Start(element) => {
                depth += 1;
                match element.local_name().as_ref() {
                    "p" | "line-break" if !text.is_empty() => text.push('\n'),
                    "s" | "tab" => text.push(' '),
                    _ => {}
                }
            }
            Event::Text(part) if depth > 0 => text += &part.xml10_content(),
            Event::GeneralRef(name) => text += &unescape(&format!("&{};", name.xml10_content())).map_err(damaged)?,
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok(text),
            _ => {}
        }
    }
}

/// `text` is what the cell shows, which may be rounded.
fn written(cell: &BytesStart, text: String) -> String {
    let amount = attribute(cell, "value").and_then(|it| it.parse::<f64>().ok());
    let is_text = attribute(cell, "value-type").is_some_and(|kind| kind == "string");
    if attribute(cell, "formula").is_some() && text.is_empty() && !is_text && amount.is_none_or(|it| it == 0.0) {
        return UNCALCULATED.into();
    }
    match (amount.filter(|_| !is_text), attribute(cell, "time-value")) {
        (Some(amount), _) if attribute(cell, "value-type").is_some_and(|kind| kind == "percentage") => {
            shown(amount, "%")
        }
        (Some(amount), _) => {
            match text.rsplit(|letter: char| letter.is_ascii_digit()).next().unwrap_or_default().trim() {
                "%" => shown(amount / 100.0, "%"),
                suffix => shown(amount, suffix),
            }
        }
        (None, Some(time)) => time.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":"),
        (None, None) => {
            ["boolean-value", "date-value", "string-value"].iter().find_map(|key| attribute(cell, key)).unwrap_or(text)
        }
    }
}
