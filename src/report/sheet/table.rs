//! A table of text, whose size is bounded.

use askama::Template;

use super::sentence;

/// Rows are kept until they hold this many letters. Escaping can make each five bytes.
const MOST_LETTERS: usize = 20_000;

#[derive(Default, Template)]
#[template(path = "table.html")]
pub struct Table {
    titles: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    left_out: usize,
}

/// Its template has escaped whatever it holds.
impl askama::filters::HtmlSafe for Table {}

#[derive(Default)]
pub struct Cell {
    text: String,
    /// A second, smaller line.
    aside: String,
    class: &'static str,
}

impl Table {
    pub fn new(titles: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let (mut rows, mut letters) = (Vec::from_iter(rows), 0);
        let fits = |row: &&Vec<Cell>| {
            letters += row.iter().map(|cell| 10 + cell.text.len() + cell.aside.len()).sum::<usize>();
            letters <= MOST_LETTERS
        };
        let kept = rows.iter().take_while(fits).count();
        Self { titles: titles.iter().map(|&title| title.into()).collect(), left_out: rows.drain(kept..).count(), rows }
    }
}

impl Cell {
    pub fn verdict(passed: bool) -> Self {
        let word = crate::report::text::pass_or_fail(passed);
        Self { class: word, ..word.into() }
    }

    pub fn over(self, aside: impl AsRef<str>) -> Self {
        Self { aside: sentence(aside.as_ref()), ..self }
    }
}

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: sentence(text.as_ref()), ..Self::default() }
    }
}
