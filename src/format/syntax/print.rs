//! A tree as text. What came from a file keeps its spelling and comments, and may keep its layout.

use std::fmt::Write;
use std::ops::Range;

use super::tokens::comments;
use super::tree::{Group, Item, Node, Written, WrittenGroup};
use crate::format::Format;

/// Groups whose items each take one line, and groups that fit on their key's line.
const LINE_AN_ITEM: [&str; 10] =
    ["numberReasons", "attacks", "holds", "goals", "exports", "moves", "combos", "phases", "hero", "met"];
const ON_ONE_LINE: [&str; 5] = ["mashing", "skipChecks", "me", "testers", "pause"];
/// Git cannot merge changes to lines that touch, so a blank line parts the items of these, and an enemy's keys.
const SPACED: [&str; 11] = [
    "numberReasons",
    "values",
    "reasons",
    "reasonsWrittenFor",
    "scale",
    "hero",
    "moves",
    "combos",
    "phases",
    "attacks",
    "goals",
];

/// The text that a tree was parsed from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub keeps_layout: bool,
}

/// A `source` must be in the same notation. Without one, only the order of keys and the kinds of values are kept.
pub fn print(root: &Item, format: Format, source: Option<Source>) -> String {
    let mut printer = Printer { text: String::new(), format, source };
    let written = printer.written(root);
    printer.text += written.map_or("", |written| printer.at(&written.lead));
    printer.value(root, Place { key: "", parent: "", depth: 0, is_inline: false });
    let rest = written.map_or("", |written| printer.at(&(written.value.end..written.end)));
    printer.text
        + if written.is_some() && (source.is_some_and(|it| it.keeps_layout) || rest.contains('\n')) {
            rest
        } else {
            "\n"
        }
}

struct Printer<'a> {
    text: String,
    format: Format,
    source: Option<Source<'a>>,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    key: &'a str,
    /// The key of the group that holds it.
    parent: &'a str,
    depth: usize,
    /// It stays on the present line, unless it holds comments.
    is_inline: bool,
}

impl<'a> Place<'a> {
    fn is_among(self, keys: &[&str]) -> bool {
        keys.iter().any(|key| crate::units::names::alike(key, self.key))
    }

    fn is_spaced(self) -> bool {
        self.is_among(&SPACED) || self.parent == "enemies" && self.depth == 2
    }

    fn inner(self, item: &'a Item) -> Self {
        // An encounter's enemies are short references; the tuning's own stand at the top level.
        let is_line_an_item = self.is_among(&LINE_AN_ITEM) || self.key == "enemies" && self.depth > 1;
        let inner = Self { key: &item.key, parent: self.key, depth: self.depth + 1, is_inline: false };
        let is_group = matches!(item.node, Node::List(_) | Node::Record(_));
        Self { is_inline: !is_group || self.is_inline || is_line_an_item || inner.is_among(&ON_ONE_LINE), ..inner }
    }
}

impl<'a> Printer<'a> {
    fn at(&self, span: &Range<u32>) -> &'a str {
        self.source.map_or("", |source| &source.text[span.start as usize..span.end as usize])
    }

    fn written<'b>(&self, item: &'b Item) -> Option<&'b Written> {
        self.source.and(item.written.as_ref())
    }

    fn comments(&self, span: Range<u32>) -> Vec<&'a str> {
        comments(self.at(&span), self.format).collect()
    }

    fn value(&mut self, item: &Item, place: Place) {
        match (&item.node, self.written(item).filter(|written| !written.is_replaced)) {
            (Node::List(group), _) => self.group(group, ["[", "]"], place),
            (Node::Record(group), _) if self.format == Format::Ron => self.group(group, ["(", ")"], place),
            (Node::Record(group), _) => self.group(group, ["{", "}"], place),
            (_, Some(written)) => self.text += self.at(&written.value),
            (Node::Nothing, _) => self.text += if self.format == Format::Ron { "None" } else { "null" },
            (Node::Switch(on), _) => self.put(on),
            (Node::Whole(whole), _) => self.put(whole),
            // Adding zero turns −0 into 0.
            (Node::Number(number), _) => self.put(serde_json::Value::from(number + 0.0)),
            (Node::Text(text), _) => self.string(text),
        }
    }

    fn put(&mut self, value: impl std::fmt::Display) {
        write!(self.text, "{value}").expect("a String grows");
    }

    /// Escapes only what must be; ron's own printer also escapes apostrophes and many scripts' vowel signs.
    fn string(&mut self, text: &str) {
        if self.format == Format::Json {
            return self.put(serde_json::Value::from(text));
        }
        self.text.push('"');
        for letter in text.chars() {
            if letter == '"' || letter == '\\' || letter.is_control() {
                self.text.extend(letter.escape_default());
            } else {
                self.text.push(letter);
            }
        }
        self.text.push('"');
    }

    fn key(&mut self, item: &Item, opening: &str) {
        match self.written(item).map(|written| self.at(&written.key)).filter(|key| !key.is_empty()) {
            Some(key) => self.text += key,
            None if opening.ends_with('{') || item.key.starts_with('$') => self.string(&item.key),
            None => self.text += &item.key,
        }
    }

    fn group(&mut self, group: &Group, usual: [&str; 2], place: Place) {
        let written = self.source.and(group.written.as_deref());
        let [opening, closing] = written.map_or(usual, |it| [self.at(&it.opening), self.at(&it.closing)]);
        let indent = String::from_iter(self.line().chars().take_while(|letter| letter.is_whitespace()));
        self.text += opening;
        // A group that was empty, or now is, has no layout to keep.
        let can_keep = |it: &&WrittenGroup| it.leads[0].is_some() != group.items.is_empty();
        match written.filter(can_keep).filter(|_| self.source.is_some_and(|source| source.keeps_layout)) {
            Some(written) => self.as_written(group, written, place),
            None => self.afresh(group, written, (opening, &indent), place),
        }
        self.text += closing;
    }

    /// The start of the present line. Only its indentation matters, and a line may be the whole file.
    fn line(&self) -> &str {
        const FARTHEST: usize = 400;
        let tail = &self.text[self.text.ceil_char_boundary(self.text.len().saturating_sub(FARTHEST))..];
        tail.rsplit_once('\n').map_or("", |(_, line)| line)
    }

    fn afresh(&mut self, group: &Group, written: Option<&WrittenGroup>, (opening, indent): (&str, &str), place: Place) {
        let has_comments = written.is_some_and(|it| !self.comments(it.opening.end..it.closing.start).is_empty());
        let is_inline = place.is_inline && !has_comments;
        let inner_indent = indent.to_owned() + if self.format == Format::Ron { "    " } else { "  " };
        let new_line = |text: &mut String| text.extend(["\n", &inner_indent]);
        let mut follows_section = false;
        for (index, item) in group.items.iter().enumerate() {
            let (inner, written) = (place.inner(item), self.written(item));
            let is_section = place.depth == 0 && !inner.is_inline;
            if index > 0 && is_inline {
                self.text += " ";
            } else if index > 0 && (place.is_spaced() || is_section || follows_section) {
                self.text += "\n";
            }
            follows_section = is_section;
            for comment in written.map(|it| self.comments(it.lead.start..it.value.start)).unwrap_or_default() {
                new_line(&mut self.text);
                self.text += comment;
            }
            if !is_inline {
                new_line(&mut self.text);
            }
            if !item.key.is_empty() {
                self.key(item, opening);
                self.text += ": ";
            }
            self.value(item, inner);
            if index + 1 < group.items.len() || !is_inline && self.format == Format::Ron {
                self.text += ",";
            }
            for comment in written.map(|it| self.comments(it.value.end..it.end)).unwrap_or_default() {
                self.text.extend([" ", comment]);
            }
        }
        let last_comments = written.map(|it| self.comments(it.trail.clone())).unwrap_or_default();
        for comment in &last_comments {
            new_line(&mut self.text);
            self.text += comment;
        }
        if !is_inline && group.items.len() + last_comments.len() > 0 {
            self.text.extend(["\n", indent]);
        }
    }

    fn as_written(&mut self, group: &Group, written: &WrittenGroup, place: Place) {
        let space = |lead: &'a str| &lead[..lead.len() - lead.trim_start().len()];
        let first_gap = written.leads[0].as_ref().map_or("", |lead| space(self.at(lead)));
        let gap = match written.leads[1].as_ref().map(|lead| space(self.at(lead))) {
            Some(gap) => gap.to_owned(),
            None if first_gap.contains('\n') => format!("{}{first_gap}", if place.is_spaced() { "\n" } else { "" }),
            None => " ".into(),
        };
        let is_one_line = !self.at(&(written.opening.end..written.closing.start)).contains('\n');
        let place = Place { is_inline: place.is_inline && !gap.contains('\n') || is_one_line, ..place };
        for (index, item) in group.items.iter().enumerate() {
            let (own, usual_gap) = (item.written.as_ref(), if index == 0 { first_gap } else { &gap });
            let lead = own.map_or("", |own| self.at(&own.lead));
            match own {
                Some(own) if own.is_first == (index == 0) => self.text += lead,
                _ => self.text.extend([usual_gap, lead.trim_start()]),
            }
            if !item.key.is_empty() {
                self.key(item, self.at(&written.opening));
                self.text += own.map_or(": ", |own| self.at(&(own.key.end..own.value.start)));
            }
            self.value(item, place.inner(item));
            let comma = if index + 1 < group.items.len() || written.has_last_comma { "," } else { "" };
            let [before, after] =
                own.map_or(["", ""], |&Written { value: Range { end: from, .. }, comma, end, .. }| {
                    comma.map_or([from..from, from..end], |at| [from..at, at + 1..end]).map(|span| self.at(&span))
                });
            self.text.extend([before, comma, after]);
        }
        self.text += self.at(&written.trail);
    }
}
