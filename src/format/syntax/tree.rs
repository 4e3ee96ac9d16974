//! One tree for both notations, which keeps the order of keys and any that are repeated.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess};

use super::outline::sniff;
use super::text;
use crate::format::{Format, ReadError};
use crate::model::{Problem, Step};
use crate::units::names;

#[derive(Clone, Debug)]
pub enum Node {
    /// `null` or `None`.
    Nothing,
    Switch(bool),
    /// Kept apart from `Number` because a seed needs all 64 bits.
    Whole(u64),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Record(Vec<(String, Node)>),
}

pub fn parse(text: &str, format: Format) -> Result<Node, ReadError> {
    let (notation, cause, position) = match format {
        Format::Ron => match ron::from_str::<Parsed<true>>(text).map(|root| root.0) {
            // To the parser, `Tuning()` is an empty tuple, which it hands over as a list.
            Ok(Node::List(items)) if items.is_empty() && sniff(text) == format => return Ok(Node::Record(Vec::new())),
            Ok(root) => return Ok(root),
            Err(error) => ("RON", error.code.to_string(), (error.span.end.line, error.span.end.col)),
        },
        Format::Json => {
            // Without commas, `[1 000]` would be read as two numbers.
            let options = jsonc_parser::ParseOptions { allow_missing_commas: false, ..Default::default() };
            match jsonc_parser::parse_to_serde_value::<Parsed<false>>(text, &options) {
                Ok(Parsed(root)) => return Ok(root),
                Err(error) => ("JSON", error.kind().to_string(), (error.line_display(), error.column_display())),
            }
        }
    };
    if let Some(offset) = text::conflict_marker(text) {
        return Err(ReadError::at(text, offset, text::conflict()));
    }
    let cause: String = cause.chars().filter(|letter| !letter.is_control()).take(200).collect();
    let problem = Problem::new(format!("not valid {notation}: {cause}"));
    Err(ReadError { path: None, position: Some(position), problem })
}

impl Node {
    pub fn record() -> Self {
        Self::Record(Vec::new())
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Record(entries) = self else { return None };
        entries.iter().find(|(name, _)| names::alike(name, key)).map(|(_, node)| node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Self::Record(entries) = self else { return None };
        entries.iter_mut().find(|(name, _)| names::alike(name, key)).map(|(_, node)| node)
    }

    pub fn items(&self, key: &str) -> impl Iterator<Item = &Self> {
        if let Some(Self::List(items)) = self.get(key) { items.iter() } else { [].iter() }
    }

    pub fn items_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Self> {
        if let Some(Self::List(items)) = self.get_mut(key) { items.iter_mut() } else { [].iter_mut() }
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Self::Record(entries) = self else { return None };
        Some(entries.remove(entries.iter().position(|(name, _)| names::alike(name, key))?).1)
    }

    pub fn rename(&mut self, key: &str, new: &str) {
        let Self::Record(entries) = self else { return };
        entries.iter_mut().filter(|(name, _)| names::alike(name, key)).for_each(|(name, _)| *name = new.into());
    }

    /// A new key goes ahead of the key `before`, or else last. What is no record is left as it is.
    pub fn or_insert(&mut self, key: &str, value: Self, before: &str) -> &mut Self {
        let Self::Record(entries) = self else { return self };
        let place = |entries: &[(String, Self)], key| entries.iter().position(|(name, _)| names::alike(name, key));
        let index = place(entries, key).unwrap_or_else(|| {
            let index = place(entries, before).unwrap_or(entries.len());
            entries.insert(index, (key.into(), value));
            index
        });
        &mut entries[index].1
    }

    pub fn set(&mut self, key: &str, value: Self, before: &str) {
        *self.or_insert(key, Self::Nothing, before) = value;
    }

    /// How many keys stand before the one at `steps`, or before the nearest to it that the file has.
    pub fn key_number(&self, steps: &[Step]) -> Option<usize> {
        match (self, steps) {
            (Self::Record(entries), [Step::Key(key), rest @ ..]) => {
                // The last, because of a repeated key it is the second that is at fault.
                let index = entries.iter().rposition(|(name, _)| names::alike(name, key))?;
                let before: usize = entries[..index].iter().map(|(_, node)| 1 + node.key_count()).sum();
                Some(before + entries[index].1.key_number(rest).map_or(0, |inner| 1 + inner))
            }
            (Self::List(items), [Step::Index(index), rest @ ..]) => {
                let item = items.get(*index).filter(|item| item.key_count() > 0)?;
                Some(items[..*index].iter().map(Self::key_count).sum::<usize>() + item.key_number(rest).unwrap_or(0))
            }
            _ => None,
        }
    }

    fn key_count(&self) -> usize {
        match self {
            Self::Record(entries) => entries.iter().map(|(_, node)| 1 + node.key_count()).sum(),
            Self::List(items) => items.iter().map(Self::key_count).sum(),
            _ => 0,
        }
    }
}

/// Serde's unit is `()` in RON, a record with no keys, but `null` in JSON; so the visitor must know which it reads.
struct Parsed<const IS_RON: bool>(Node);

impl<'de, const IS_RON: bool> Deserialize<'de> for Parsed<IS_RON> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor::<IS_RON>).map(Self)
    }
}

struct NodeVisitor<const IS_RON: bool>;

impl<'de, const IS_RON: bool> de::Visitor<'de> for NodeVisitor<IS_RON> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, text, a list or a set of keys")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(if IS_RON { Node::Record(Vec::new()) } else { Node::Nothing })
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Nothing)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Node, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Switch(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(Node::Whole(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(u64::try_from(value).map_or(Node::Number(value as f64), Node::Whole))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        Ok(Node::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        Ok(Node::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(Parsed::<IS_RON>(item)) = access.next_element()? {
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut entries = Vec::new();
        while let Some(Parsed::<IS_RON>(key)) = access.next_key()? {
            let Node::Text(key) = key else { return Err(de::Error::custom("expected a key in quotes")) };
            entries.push((key, access.next_value::<Parsed<IS_RON>>()?.0));
        }
        Ok(Node::Record(entries))
    }
}
