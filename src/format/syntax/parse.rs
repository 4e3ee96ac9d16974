//! Text to a tree. It stops at the first thing that is malformed or past a limit.

use std::ops::Range;

use super::text;
use super::tokens::{STRING, Token, Tokens, WORD};
use super::tree::{Group, Item, Node, Written, WrittenGroup};
use crate::format::{Format, ReadError};
use crate::model::{Problem, limits};
use crate::units::names;
use crate::units::wording::{excerpt, quoted};

/// Keys and list items together. No file within the other limits comes near it.
const MOST_ENTRIES: usize = 16 * limits::ATTACKS + 4 * limits::HOLDS;

/// A problem, and its offset.
type Parsed<T> = Result<T, (usize, Problem)>;

pub fn parse(text: &str, format: Format) -> Result<Item, ReadError> {
    let tokens = Tokens::new(text, format);
    if tokens.clone().next().is_none() {
        return Err(Problem::new("the file is empty but for comments").into());
    }
    let mut parser = Parser { text, format, tokens, end: 0, depth: 0, entries: 0, listed: [0; limits::LISTS.len()] };
    parser.root().map_err(|(offset, problem)| match text::conflict_marker(text) {
        Some(marker) => ReadError::at(text, marker, text::conflict()),
        None => ReadError::at(text, offset, problem),
    })
}

struct Parser<'a> {
    text: &'a str,
    format: Format,
    tokens: Tokens<'a>,
    /// Of the last token taken.
    end: usize,
    depth: usize,
    entries: usize,
    /// How many items each of [`limits::LISTS`] has had.
    listed: [usize; limits::LISTS.len()],
}

fn span(start: usize, end: usize) -> Range<u32> {
    start as u32..end as u32
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<Token<'a>> {
        self.tokens.clone().next()
    }

    /// Takes the next token if it has one of these marks.
    fn take(&mut self, marks: &[u8]) -> Option<Token<'a>> {
        let mut ahead = self.tokens.clone();
        let token = ahead.next().filter(|token| marks.contains(&token.mark))?;
        (self.tokens, self.end) = (ahead, token.end());
        Some(token)
    }

    fn malformed(&self, offset: usize, cause: &str) -> (usize, Problem) {
        (offset, Problem::new(format!("not valid {}: {cause}", self.format.ending().to_uppercase())))
    }

    fn expected(&self, wanted: &str) -> (usize, Problem) {
        match self.peek() {
            Some(token) => {
                self.malformed(token.offset, &format!("expected {wanted}, but found {}", excerpt(token.text)))
            }
            None => self.malformed(self.end, &format!("expected {wanted}, but the file ends")),
        }
    }

    fn root(&mut self) -> Parsed<Item> {
        let mut root = self.item(0, false)?;
        root.written.iter_mut().for_each(|written| written.end = self.text.len() as u32);
        if self.peek().is_some() { Err(self.expected("the end of the file")) } else { Ok(root) }
    }

    /// Its lead begins at `start`.
    fn item(&mut self, start: usize, has_key: bool) -> Parsed<Item> {
        let begins = self.peek().map_or(self.end, |token| token.offset);
        let (mut key, mut key_span) = (String::new(), span(begins, begins));
        if has_key {
            let token = self.take(&[STRING, WORD]).ok_or_else(|| self.expected("a key"))?;
            key = if token.mark == STRING { self.string(token)? } else { token.text.trim_start_matches("r#").into() };
            key_span.end = self.end as u32;
            self.take(b":").ok_or_else(|| self.expected(&format!("a colon after {}", excerpt(&key))))?;
        }
        let value_start = self.peek().map_or(self.end, |token| token.offset);
        let mut node = self.value(&key)?;
        if let Node::List(Group { written: Some(group), .. }) | Node::Record(Group { written: Some(group), .. }) =
            &mut node
        {
            (group.opening.start, group.closing.end) = (value_start as u32, self.end as u32);
        }
        let (lead, value, end) = (span(start, begins), span(value_start, self.end), self.end as u32);
        let written = Written { lead, key: key_span, value, end, comma: None, is_first: false, is_replaced: false };
        Ok(Item { key, node, written: Some(written) })
    }

    fn value(&mut self, key: &str) -> Parsed<Node> {
        let marks: &[u8] = if self.format == Format::Ron { b"\"a[{(" } else { b"\"a[{" };
        let token = self.take(marks).ok_or_else(|| self.expected("a value"))?;
        let is_name = token.mark == WORD && self.format == Format::Ron && token.text.starts_with(char::is_alphabetic);
        match (token.mark, is_name.then(|| self.take(b"(")).flatten()) {
            (_, Some(bracket)) if token.text == "Some" => self.nested(bracket, |parser| {
                let inner = parser.value(key)?;
                parser.take(b",");
                parser.take(b")").map(|_| inner).ok_or_else(|| parser.expected(")"))
            }),
            (_, Some(bracket)) => self.nested(bracket, |parser| parser.group(bracket, key)),
            (STRING, _) => self.string(token).map(Node::Text),
            (WORD, _) => self.word(token.text).map_err(|fault| {
                if self.depth == 0 {
                    let cause = format!(
                        "a tuning or a preset begins with ( or {{, but this begins with {}",
                        quoted(token.text)
                    );
                    return (token.offset, Problem::new(cause));
                }
                let problem = Problem::new(format!("{} {fault}", excerpt(token.text)));
                (token.offset, if key.is_empty() { problem } else { problem.under(key) })
            }),
            _ => self.nested(token, |parser| parser.group(token, key)),
        }
    }

    fn nested(&mut self, bracket: Token, inner: impl FnOnce(&mut Self) -> Parsed<Node>) -> Parsed<Node> {
        if self.depth == limits::NESTING {
            let cause = format!("nesting is too deep: the limit is {} levels", limits::NESTING);
            return Err((bracket.offset, Problem::new(cause)));
        }
        self.depth += 1;
        let node = inner(self);
        self.depth -= 1;
        node
    }

    fn group(&mut self, bracket: Token, key: &str) -> Parsed<Node> {
        // RON's round brackets hold a tuple where they do not begin with a key.
        let begins_with_key = || {
            let mut ahead = self.tokens.clone();
            let is_word = |it: Token| it.mark == b')' || it.mark == WORD && it.text.starts_with(char::is_alphabetic);
            ahead.next().is_none_or(is_word) || ahead.next().is_some_and(|second| second.mark == b':')
        };
        let (close, is_record) = match bracket.mark {
            b'[' => (b']', false),
            b'{' => (b'}', true),
            _ => (b')', begins_with_key()),
        };
        let limited = limits::LISTS.iter().position(|(things, ..)| !is_record && names::alike(things, key));
        let (mut items, mut start, mut may_go_on) = (Vec::<Item>::new(), self.end, true);
        let closing = loop {
            if let Some(closing) = self.take(&[close]) {
                break closing;
            } else if !may_go_on {
                return Err(self.expected(&format!("a comma or {}", char::from(close))));
            }
            self.count(limited).map_err(|problem| (self.end, problem))?;
            let mut item = self.item(start, is_record)?;
            let comma = self.take(b",").map(|comma| comma.offset as u32);
            (start, may_go_on) = (self.tokens.end_of_remark(), comma.is_some());
            if let Some(written) = &mut item.written {
                (written.end, written.comma, written.is_first) = (start as u32, comma, items.is_empty());
            }
            items.push(item);
        };
        let written = Some(Box::new(WrittenGroup {
            opening: span(bracket.offset, bracket.end()),
            trail: span(start, closing.offset),
            closing: span(closing.offset, closing.end()),
            leads: [0, 1].map(|index| Some(items.get(index)?.written.as_ref()?.lead.clone())),
            has_last_comma: may_go_on,
        }));
        Ok(if is_record { Node::Record(Group { items, written }) } else { Node::List(Group { items, written }) })
    }

    fn count(&mut self, limited: Option<usize>) -> Result<(), Problem> {
        self.entries += 1;
        if let Some(list) = limited {
            let (things, limit, namesakes) = limits::LISTS[list];
            self.listed[list] += 1;
            if self.listed[list] > limit + namesakes {
                return Err(limits::too_many(things, limit));
            }
        }
        if self.entries > MOST_ENTRIES { Err(limits::too_many("entries", MOST_ENTRIES)) } else { Ok(()) }
    }

    fn string(&self, token: Token) -> Parsed<String> {
        let inside = |quote| token.text.strip_prefix(quote)?.strip_suffix(quote).filter(|it: &&str| !it.contains('\\'));
        let unescaped = || match self.format {
            Format::Ron => ron::from_str(token.text).ok(),
            Format::Json => serde_json::from_str(token.text).ok(),
        };
        let fault = "this text is not closed, or has a backslash that is no escape; write a backslash as \\\\";
        inside('"')
            .or(inside('\''))
            .map(String::from)
            .or_else(unescaped)
            .ok_or_else(|| self.malformed(token.offset, fault))
    }

    /// The error is the rest of a sentence about the word.
    fn word(&self, word: &str) -> Result<Node, String> {
        let nothing = if self.format == Format::Ron { "None" } else { "null" };
        let literals = [("true", Node::Switch(true)), ("false", Node::Switch(false)), (nothing, Node::Nothing)];
        if let Some((literal, node)) = literals.into_iter().find(|(literal, _)| literal.eq_ignore_ascii_case(word)) {
            return if literal == word { Ok(node) } else { Err(format!("is not a value; write {literal}")) };
        }
        // The rarer forms, such as 1_000 and 0x10, are left to ron.
        let plain = word.parse().map(Node::Whole).or_else(|_| word.parse().map(Node::Number)).ok();
        let rare = || ron::from_str(word).map(Node::Whole).or_else(|_| ron::from_str(word).map(Node::Number)).ok();
        match plain.or_else(rare) {
            Some(Node::Number(number)) if !number.is_finite() => Err("is not a finite number".into()),
            Some(node) => Ok(node),
            None => Err(format!("is not a value; put it in quotes, as {}", quoted(word))),
        }
    }
}
