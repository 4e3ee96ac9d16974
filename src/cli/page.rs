//! Results laid out for a person at a terminal. Everything put on a page stays plain text.

use console::{Alignment, Style, measure_text_width, pad_str};

use super::{Refusal, terminal};
use crate::report::plain;
use crate::sim::Mistake;

/// A longer cell pushes the rest of its own row along, and leaves the other rows alone.
const WIDEST_COLUMN: usize = 56;

#[derive(Default)]
pub struct Page(String);

/// Some text, and its colour where the terminal shows any.
pub struct Cell(String, Style);

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self(plain(text.as_ref()), Style::new())
    }
}

impl Cell {
    pub fn good(text: impl AsRef<str>) -> Self {
        Self::styled(text, Style::new().green())
    }

    pub fn bad(text: impl AsRef<str>) -> Self {
        Self::styled(text, Style::new().red().bold())
    }

    pub fn unsure(text: impl AsRef<str>) -> Self {
        Self::styled(text, Style::new().yellow())
    }

    pub fn faint(text: impl AsRef<str>) -> Self {
        Self::styled(text, Style::new().dim())
    }

    pub fn strong(text: impl AsRef<str>) -> Self {
        Self::styled(text, Style::new().bold())
    }

    fn styled(text: impl AsRef<str>, style: Style) -> Self {
        Self(plain(text.as_ref()), style)
    }
}

impl Page {
    pub fn line(&mut self, text: impl Into<Cell>) -> &mut Self {
        let Cell(text, style) = text.into();
        self.0 += &format!("{}\n", style.apply_to(text));
        self
    }

    pub fn gap(&mut self) -> &mut Self {
        self.0.push('\n');
        self
    }

    /// Starts a section.
    pub fn heading(&mut self, text: impl AsRef<str>) -> &mut Self {
        if !self.0.is_empty() {
            self.gap();
        }
        self.line(Cell::strong(text))
    }

    /// Says so when the results come from a faulty guard.
    pub fn mistake(&mut self, mistake: Option<Mistake>) {
        if let Some(mistake) = mistake {
            self.line(Cell::unsure(format!("With the mistake \"{}\": {}.", mistake.name(), mistake.fault())));
        }
    }

    /// Aligns `rows` under `titles`. A title that starts with `>` sets its column flush right.
    pub fn table(&mut self, titles: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> &mut Self {
        let header: Vec<_> = titles.iter().map(|title| Cell::faint(title.trim_start_matches('>'))).collect();
        let header = header.iter().any(|cell| !cell.0.is_empty()).then_some(header);
        let rows: Vec<_> = header.into_iter().chain(rows).collect();
        let width = |column: usize| {
            let widths = rows.iter().filter_map(|row| row.get(column)).map(|cell| measure_text_width(&cell.0));
            widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..titles.len()).map(width).collect();
        for row in &rows {
            let mut line = String::new();
            for ((Cell(text, style), title), &width) in row.iter().zip(titles).zip(&widths) {
                let side = if title.starts_with('>') { Alignment::Right } else { Alignment::Left };
                line += "  ";
                line += &pad_str(&style.apply_to(text).to_string(), width, side, None);
            }
            self.0 += line.trim_end();
            self.gap();
        }
        self
    }

    pub fn print(&self) -> Result<(), Refusal> {
        terminal::print(&self.0)
    }
}
