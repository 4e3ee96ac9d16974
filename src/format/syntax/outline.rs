//! A quick pass over the text for what the parsers cannot tell: whether it is within the limits
//! (before anything is built), whether it has comments, and where each key stands.

use super::text;
use crate::format::{Format, ReadError};
use crate::model::{Problem, limits};
use crate::units::names;
use crate::units::wording::{excerpt, quoted};

/// Keys and list items together. No file within the other limits comes near it.
const MOST_ENTRIES: usize = 12 * limits::ATTACKS + 4 * limits::HOLDS;

pub struct Outline {
    pub has_comments: bool,
    /// The offset of every key, in file order.
    pub key_offsets: Vec<usize>,
}

impl Outline {
    pub fn of(text: &str, format: Format) -> Result<Self, ReadError> {
        let mut tokens = Tokens::new(text, format);
        let mut key_offsets = Vec::new();
        // For each open bracket, its place in `limits::LISTS` if it is such a list.
        let mut open: Vec<Option<usize>> = Vec::new();
        let mut counts = [0; limits::LISTS.len()];
        let (mut key, mut commas) = ("", 0);
        let mut previous: Option<Token> = None;
        let mut slip = None;
        for token in tokens.by_ref() {
            let fail = |problem| Err(ReadError::at(text, token.offset, problem));
            let starts_item = previous.is_some_and(|it| matches!(it.mark, b'[' | b',')) && token.mark != b']';
            if let (true, Some(&Some(list))) = (starts_item, open.last()) {
                let (things, limit, namesakes) = limits::LISTS[list];
                counts[list] += 1;
                if counts[list] > limit + namesakes {
                    return fail(limits::too_many(things, limit));
                }
            }
            if let (None, Some(word), b',' | b')' | b']' | b'}') = (&slip, previous, token.mark) {
                let keyed = |problem: Problem| if key.is_empty() { problem } else { problem.under(key) };
                slip = bad_word(word, format).map(|problem| (word.offset, keyed(problem)));
            }
            match token.mark {
                b'(' | b'[' | b'{' if open.len() == limits::NESTING => {
                    return fail(Problem::new(format!("nesting is too deep: the limit is {} levels", limits::NESTING)));
                }
                b'[' => {
                    let key = std::mem::take(&mut key);
                    open.push(limits::LISTS.iter().position(|(things, ..)| names::alike(things, key)));
                }
                b'(' | b'{' => open.push(None),
                b')' | b']' | b'}' => drop(open.pop()),
                b':' => {
                    key = previous.map_or("", Token::unquoted);
                    key_offsets.push(previous.unwrap_or(token).offset);
                }
                b',' => (key, commas) = ("", commas + 1),
                b'<' | b'=' | b'>' if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|it| token.text.starts_with(it)) => {
                    return fail(text::conflict());
                }
                _ => {}
            }
            if commas.max(key_offsets.len()) > MOST_ENTRIES {
                return fail(limits::too_many("entries", MOST_ENTRIES));
            }
            previous = Some(token);
        }
        let slip = slip.or_else(|| previous.and_then(|last| Some((last.offset, bad_word(last, format)?))));
        // A marker inside a string or comment that a merge has torn apart is no token.
        let torn = || text::conflict_marker(text).map(|offset| (offset, text::conflict()));
        match (slip.map(|slip| torn().unwrap_or(slip)), previous) {
            (Some((offset, problem)), _) => Err(ReadError::at(text, offset, problem)),
            (None, None) => Err(Problem::new("the file is empty but for comments").into()),
            (None, Some(_)) => Ok(Self { has_comments: tokens.met_comment, key_offsets }),
        }
    }
}

/// Catches `against: expert`, which the RON parser would hand over as no value at all, and the
/// values that a parser refuses without saying why or under which key: `150ms`, `NaN`.
fn bad_word(word: Token, format: Format) -> Option<Problem> {
    let literals = ["true", "false", if format == Format::Ron { "None" } else { "null" }];
    let is_plain_number = || word.text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-'));
    if matches!(word.mark, b'"' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':')
        || is_plain_number()
        || literals.contains(&word.text)
    {
        return None;
    }
    let is_name = word.text.starts_with(|first: char| first.is_alphabetic() || first == '_');
    let has_unit = word.text.ends_with(['s', 'f', '%']) && !word.text.starts_with("0x");
    let fault = match literals.iter().find(|literal| literal.eq_ignore_ascii_case(word.text)) {
        Some(literal) => format!("is not a value; write {literal}"),
        None if word.text.parse().is_ok_and(|number: f64| !number.is_finite()) => "is not a finite number".into(),
        None if is_name || has_unit => format!("is not a value; put it in quotes, as {}", quoted(word.text)),
        None => return None,
    };
    Some(Problem::new(format!("{} {fault}", excerpt(word.text))))
}

pub fn sniff(text: &str) -> Format {
    let first = Tokens::new(text, Format::Json).next();
    if first.is_some_and(|token| matches!(token.mark, b'{' | b'[')) { Format::Json } else { Format::Ron }
}

/// Each top-level key with the first token of its value.
pub fn top_level(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut depth, mut last_two) = (0_usize, [None::<Token>; 2]);
    Tokens::new(text, sniff(text)).filter_map(move |token| {
        let entry = match last_two {
            [Some(key), Some(Token { mark: b':', .. })] if depth == 1 => Some((key.unquoted(), token.unquoted())),
            _ => None,
        };
        match token.mark {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        last_two = [last_two[1], Some(token)];
        entry
    })
}

#[derive(Clone, Copy)]
struct Token<'a> {
    /// The first byte, or `"` for any kind of string.
    mark: u8,
    offset: usize,
    text: &'a str,
}

impl<'a> Token<'a> {
    fn unquoted(self) -> &'a str {
        if self.mark == b'"' { self.text.trim_matches(['"', '\'']) } else { self.text }
    }
}

/// Punctuation, strings and words. Malformed text is passed over: the parsers report it.
struct Tokens<'a> {
    text: &'a str,
    offset: usize,
    format: Format,
    met_comment: bool,
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str, format: Format) -> Self {
        Self { text, offset: 0, format, met_comment: false }
    }

    fn block_comment_length(&self, rest: &[u8]) -> usize {
        let (mut length, mut depth) = (2, 1);
        while depth > 0 && length < rest.len() {
            match rest[length..] {
                [b'*', b'/', ..] => (length, depth) = (length + 2, depth - 1),
                [b'/', b'*', ..] if self.format == Format::Ron => (length, depth) = (length + 2, depth + 1),
                _ => length += 1,
            }
        }
        length
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let offset = self.offset;
            let rest = &self.text.as_bytes()[offset..];
            let through = |end: u8| rest.iter().position(|&byte| byte == end).map_or(rest.len(), |index| index + 1);
            let (mark, length) = match *rest {
                [] => return None,
                [b' ' | b'\n' | b'\t', ..] => (None, 1),
                [b'/', b'/', ..] => (None, through(b'\n')),
                [b'/', b'*', ..] => (None, self.block_comment_length(rest)),
                [b'#', b'!', ..] => (None, through(b']')),
                [mark @ (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':'), ..] => (Some(mark), 1),
                [b'"' | b'\'', ..] => (Some(b'"'), string_length(rest)),
                [first, ..] => match raw_string_length(&self.text[offset..]) {
                    Some(length) => (Some(b'"'), length),
                    None => (Some(first), word_length(rest)),
                },
            };
            self.offset += length;
            match mark {
                Some(mark) => return Some(Token { mark, offset, text: &self.text[offset..self.offset] }),
                None => self.met_comment |= rest[0] == b'/',
            }
        }
    }
}

fn string_length(rest: &[u8]) -> usize {
    let mut length = 1;
    while length < rest.len() && rest[length] != rest[0] {
        length += if rest[length] == b'\\' { 2 } else { 1 };
    }
    rest.len().min(length + 1)
}

/// RON's `r#"…"#`.
fn raw_string_length(rest: &str) -> Option<usize> {
    let after_r = rest.strip_prefix('r')?;
    let body = after_r.trim_start_matches('#').strip_prefix('"')?;
    let end = format!("\"{}", &after_r[..after_r.len() - body.len() - 1]);
    Some(body.find(&end).map_or(rest.len(), |index| rest.len() - body.len() + index + end.len()))
}

fn word_length(rest: &[u8]) -> usize {
    let ends = |byte: &u8| {
        matches!(byte, b' ' | b'\n' | b'\t' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':' | b'"' | b'/')
    };
    rest[1..].iter().position(ends).map_or(rest.len(), |index| index + 1)
}
