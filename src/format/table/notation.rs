//! Takes apart what frame data writes in one cell: `i15~16`, `5, 12, 20`, `250 x4`, `2(2)5`, `11 (whiff)`.

use crate::units::quantity::{TimeUnit, half_width};

pub struct Listed {
    /// Never empty.
    pub terms: Vec<Term>,
    /// Whether the far end of a range, or something in brackets, was left out.
    pub has_aside: bool,
    /// Whether it ends in words or marks that were left out.
    pub has_remark: bool,
}

pub struct Term {
    pub link: Link,
    /// With its unit, if it has one.
    pub number: String,
    /// The far end of a range.
    pub until: Option<String>,
}

/// How a number is joined to the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Next,
    Plus,
    /// `x` or `×`.
    Times,
    /// `*`, which some tables write for times and others for next.
    Star,
    /// In brackets between two others, as in `2(2)5`.
    Pause,
}

/// None for a cell that does not start with a number, or in which one runs into something else.
pub fn read(cell: &str, commas_list: bool) -> Option<Listed> {
    let text = cell.chars().map(half_width).collect::<String>().to_lowercase();
    if is_date(&text) {
        return None;
    }
    let mut listed = Listed { terms: Vec::new(), has_aside: false, has_remark: false };
    let (mut link, mut rest) = (Link::Next, text.trim_start_matches(['\'', '~', '≈']));
    loop {
        let (mut number, after) = amount(rest, commas_list).map(|(number, after)| (number.to_owned(), after))?;
        rest = after;
        let until = range_end(rest, commas_list).map(|(end, _)| end.to_owned());
        if let Some((end, after)) = range_end(rest, commas_list) {
            // In `200-300ms` the unit is that of both.
            if !number.contains(char::is_alphabetic) {
                number += end.trim_start_matches(|letter: char| !letter.is_alphabetic());
            }
            (rest, listed.has_aside) = (after, true);
        }
        listed.terms.push(Term { link, number, until });
        let gap = Gap::at(rest, commas_list)?;
        match gap.link.or(gap.pause.map(|_| Link::Next)).filter(|_| amount(gap.rest, commas_list).is_some()) {
            Some(next) => {
                listed.terms.extend(gap.pause.map(|pause| Term {
                    link: Link::Pause,
                    number: pause.into(),
                    until: None,
                }));
                listed.has_aside |= gap.has_brackets && gap.pause.is_none();
                (link, rest) = (next, gap.rest);
            }
            None => {
                listed.has_aside |= gap.has_brackets;
                listed.has_remark = !gap.rest.is_empty() || gap.link.is_some();
                return is_remark(rest).then_some(listed);
            }
        }
    }
}

/// The number that `text` starts with, and what follows it and its unit.
fn amount(text: &str, commas_list: bool) -> Option<(&str, &str)> {
    // Tekken's tables mark the impact frame with i, and the recovery with r.
    let text = text.strip_prefix(['i', 'r']).unwrap_or(text);
    let is_mark = |letter| letter == '.' || letter == ',' && !commas_list;
    let digits = text.find(|letter: char| !letter.is_ascii_digit() && !is_mark(letter)).unwrap_or(text.len());
    let end = text[..digits].trim_end_matches(is_mark).len();
    if end == 0 {
        return None;
    }
    let spaced = text[end..].trim_start_matches(' ');
    let (word, after) = spaced.split_at(spaced.find(|letter: char| !letter.is_alphabetic()).unwrap_or(spaced.len()));
    let is_unit = TimeUnit::named(word).is_some() || ["hp", "dmg"].contains(&word);
    Some(text.split_at(if is_unit { text.len() - after.len() } else { end }))
}

fn range_end(text: &str, commas_list: bool) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(' ');
    amount(text.strip_prefix(['~', '-', '–', '—', '〜']).or(text.strip_prefix("to "))?.trim_start(), commas_list)
}

/// The spaces, brackets and signs between two numbers.
struct Gap<'a> {
    link: Option<Link>,
    pause: Option<&'a str>,
    has_brackets: bool,
    rest: &'a str,
}

impl<'a> Gap<'a> {
    fn at(text: &'a str, commas_list: bool) -> Option<Self> {
        let mut gap = Self { link: None, pause: None, has_brackets: false, rest: text };
        loop {
            gap.rest = gap.rest.trim_start();
            let Some(first) = gap.rest.chars().next() else { return Some(gap) };
            let mut after = &gap.rest[first.len_utf8()..];
            match first {
                '(' | '[' | '{' => {
                    let (inside, outside) = after.split_at(closing(after)?);
                    let pause = amount(inside, commas_list).filter(|(_, rest)| first == '(' && rest.is_empty());
                    (gap.pause, gap.has_brackets, after) = (pause.map(|(pause, _)| pause), true, &outside[1..]);
                }
                ',' | ';' | '>' => gap.link = Some(Link::Next),
                '+' => gap.link = Some(Link::Plus),
                'x' | '×' => gap.link = Some(Link::Times),
                '*' => gap.link = Some(Link::Star),
                _ => return Some(gap),
            }
            gap.rest = after;
        }
    }
}

/// The offset of the bracket that closes one opened just before `text`.
fn closing(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        depth == 0
    })
}

/// Whether what follows the last number is apart from it, and so no slip such as `2O`, `1.2.3`, `10 20` or `7-May`.
fn is_remark(rest: &str) -> bool {
    let word = rest.split_whitespace().next().unwrap_or_default();
    let runs_on = rest.trim_start_matches(['.', ',', '-', ':']).starts_with(char::is_alphanumeric);
    let is_unit = ["min", "mins", "minute", "minutes", "k"].contains(&word);
    !runs_on && !is_unit && !rest.trim_start_matches([' ', '-', ',']).starts_with(|first: char| first.is_ascii_digit())
}

/// A spreadsheet turns `5-7` into a date without asking.
pub fn is_date(text: &str) -> bool {
    let parts: Vec<u32> = text.split(['-', '/', ' ', 't']).map_while(|part| part.parse().ok()).take(3).collect();
    matches!(parts[..], [1900..=2100, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..=2100])
}
