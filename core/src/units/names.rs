//! Finds things by name, however the name is capitalised or joined.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use super::number::plural;
use super::wording::{excerpt, quoted};

/// A name that matches nothing. Its message lists the valid names and suggests the nearest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    noun: &'static str,
    given: String,
    valid: Vec<String>,
}

/// The index of `name` among `valid`: the exact match, or else the only one that is spelt alike.
pub fn find<'a>(
    noun: &'static str,
    name: &str,
    valid: impl IntoIterator<Item = &'a str, IntoIter: Clone>,
) -> Result<usize, UnknownName> {
    let valid = valid.into_iter();
    if let Some(index) = valid.clone().position(|candidate| candidate == name) {
        return Ok(index);
    }
    let mut matches = valid.clone().enumerate().filter(|(_, candidate)| alike(candidate, name));
    match (matches.next(), matches.next()) {
        (Some((index, _)), None) => Ok(index),
        _ => Err(UnknownName::new(noun, name, valid)),
    }
}

/// Whether two names differ only in letter case, spaces, hyphens and underscores.
pub fn alike(one: &str, other: &str) -> bool {
    if one.is_ascii() && other.is_ascii() {
        let plain = |name| str::bytes(name).filter(|&byte| !joins(byte.into())).map(|byte| byte.to_ascii_lowercase());
        return plain(one).eq(plain(other));
    }
    folded(one).eq(folded(other))
}

/// The same for names that look the same, however their accents, letter widths and spaces were typed.
pub fn normalised(name: &str) -> String {
    name.nfkc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// As [`normalised`], in any letter case: the key by which an enemy or a tester is one and the same.
pub fn caseless(name: &str) -> String {
    // By way of capitals, so that ß meets SS.
    normalised(name).to_uppercase().to_lowercase()
}

fn joins(letter: char) -> bool {
    letter == '_' || letter == '-' || letter.is_whitespace()
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.nfkc().filter(|&letter| !joins(letter)).flat_map(char::to_lowercase)
}

/// The valid name that `given` is most likely a slip for.
pub fn nearest<'a>(given: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing is quadratic, and a slip shows in the first letters.
    let start = |name| folded(name).take(64).collect::<String>();
    let given = start(given);
    let likeness = |name| {
        let name = start(name);
        let part = given.len().min(name.len()) >= 3 && (name.contains(&given) || given.contains(&name));
        strsim::normalized_damerau_levenshtein(&given, &name).max(if part { 0.55 } else { 0.0 })
    };
    let scored = valid.into_iter().map(|name| (likeness(name), name)).filter(|&(score, _)| score >= 0.5);
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, name)| name)
}

impl UnknownName {
    pub fn new<'a>(noun: &'static str, given: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        Self { noun, given: given.into(), valid: valid.into_iter().map(String::from).collect() }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 20;
        let Self { noun, given, valid } = self;
        let nouns = plural(noun);
        write!(f, "unknown {noun} {}", quoted(given))?;
        if valid.is_empty() {
            return write!(f, "; the file has no {nouns}");
        }
        if let Some(name) = nearest(given, valid.iter().map(String::as_str)) {
            write!(f, " (did you mean {}?)", quoted(name))?;
        }
        let listed: Vec<_> = valid.iter().take(MOST_LISTED).map(|name| excerpt(name)).collect();
        write!(f, "; the {nouns} are {}", listed.join(", "))?;
        if valid.len() > MOST_LISTED { write!(f, " and {} more", valid.len() - MOST_LISTED) } else { Ok(()) }
    }
}

impl std::error::Error for UnknownName {}

/// `wanted`, or else the first of "wanted 2", "wanted 3" and so on that is not taken.
pub fn unused(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2_u32..).map(|number| format!("{wanted} {number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !is_taken(name)).expect("numbers do not run out")
}
