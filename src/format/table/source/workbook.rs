//! Takes one sheet out of a workbook, as its designer sees it.

use super::book::{Book, Page, archive};
use super::{Form, Source, ods, xlsx};
use crate::format::table::error::TableError;
use crate::format::table::marks::Mark;
use crate::model::limits;
use crate::units::names;
use crate::units::wording::{excerpt, quoted};

const MOST_NAMED: usize = 10;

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
