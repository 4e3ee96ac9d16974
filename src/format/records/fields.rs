//! Takes typed values out of the tree, in every spelling that can mean only one thing.

use schemars::Schema;
use serde_json::{Value, json};

use crate::format::syntax::tree::{Item, Node};
use crate::model::{Bounds, Problem};
use crate::units::names::{self, UnknownName};
use crate::units::wording::{figure, quoted};
use crate::units::{Unit, quantity};

pub type Read<T> = Result<T, Problem>;

/// One key of a record, which the file may lack.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    key: &'static str,
    node: Option<&'a Node>,
}

/// A record whose keys are all known, and given once.
pub struct Record<'a>(Vec<Field<'a>>);

impl<'a> Record<'a> {
    pub fn new(record: &'a Node, keys: impl Iterator<Item = &'static str> + Clone) -> Read<Self> {
        let mut given: Vec<Field> = Vec::new();
        for Item { key: name, node, .. } in entries(record)? {
            let index = names::find("key", name, keys.clone()).map_err(|error| Problem::new(error).under(name))?;
            let key = keys.clone().nth(index).expect("it was found there");
            if given.iter().any(|field| field.key == key) {
                return Err(Problem::new(format!("duplicate key: {key} is given twice")).under(name));
            }
            given.push(Field { key, node: Some(node) });
        }
        Ok(Self(given))
    }

    pub fn field(&self, key: &'static str) -> Field<'a> {
        self.0.iter().copied().find(|field| field.key == key).unwrap_or(Field { key, node: None })
    }
}

/// The fields of a record in the order of `keys`.
pub fn fields<'a, const N: usize>(record: &'a Node, keys: [&'static str; N]) -> Read<[Field<'a>; N]> {
    let record = Record::new(record, keys.into_iter())?;
    Ok(keys.map(|key| record.field(key)))
}

fn entries(record: &Node) -> Read<&[Item]> {
    match record {
        Node::Record(record) => Ok(&record.items),
        other => Err(expected("a set of keys and values", other)),
    }
}

impl<'a> Field<'a> {
    /// Finds one key without judging the others.
    pub fn find(record: &'a Node, key: &'static str) -> Self {
        Self { key, node: record.get(key) }
    }

    pub fn is_given(self) -> bool {
        self.node.is_some()
    }

    pub fn get<T>(self, read: impl FnOnce(&'a Node) -> Read<T>) -> Read<Option<T>> {
        self.node.map(read).transpose().map_err(|problem| problem.under(self.key))
    }

    pub fn or<T>(self, default: T, read: impl FnOnce(&'a Node) -> Read<T>) -> Read<T> {
        Ok(self.get(read)?.unwrap_or(default))
    }

    pub fn required<T>(self, read: impl FnOnce(&'a Node) -> Read<T>) -> Read<T> {
        self.get(read)?.ok_or_else(|| Problem::new(format!("the key {} is missing", self.key)))
    }

    /// For the few keys where `null` and `None` mean the same as leaving the key out.
    pub fn optional<T>(self, read: impl FnOnce(&'a Node) -> Read<T>) -> Read<Option<T>> {
        Self { node: self.node.filter(|node| !matches!(node, Node::Nothing)), ..self }.get(read)
    }

    /// Takes a word such as `"full"` to mean that the key is left out.
    pub fn unless(self, word: &str) -> Self {
        Self { node: self.node.filter(|node| !matches!(node, Node::Text(text) if names::alike(text, word))), ..self }
    }

    /// A list, which may leave out its brackets when it has one item.
    pub fn one_or_list<T>(self, read: impl Fn(&'a Node) -> Read<T>) -> Read<Vec<T>> {
        if matches!(self.node, Some(Node::List(_))) {
            self.list(read)
        } else {
            Ok(Vec::from_iter(self.optional(read)?))
        }
    }

    pub fn list<T>(self, read: impl Fn(&'a Node) -> Read<T>) -> Read<Vec<T>> {
        self.or(Vec::new(), |node| {
            let Node::List(list) = node else { return Err(expected("a list in [ ]", node)) };
            list.items
                .iter()
                .enumerate()
                .map(|(index, item)| read(&item.node).map_err(|it| it.in_item(index)))
                .collect()
        })
    }
}

pub fn text(node: &Node) -> Read<String> {
    match node {
        Node::Text(text) => Ok(text.clone()),
        other => Err(expected("text in quotes", other)),
    }
}

pub fn named<T>(find: fn(&str) -> Result<T, UnknownName>) -> impl Fn(&Node) -> Read<T> {
    move |node| find(&text(node)?).map_err(Problem::new)
}

pub fn switch(node: &Node) -> Read<bool> {
    match node {
        Node::Switch(on) => Ok(*on),
        Node::Whole(number @ (0 | 1)) => Ok(*number == 1),
        Node::Text(word) if names::alike(word, "true") => Ok(true),
        Node::Text(word) if names::alike(word, "false") => Ok(false),
        other => Err(expected("true or false", other)),
    }
}

pub fn amount(unit: Unit, rate: u32) -> impl Fn(&Node) -> Read<f64> + Copy {
    move |node| number(node, |text| quantity::parse(text, unit, rate))
}

pub fn points(node: &Node) -> Read<f64> {
    amount(Unit::Points, 1)(node)
}

fn number(node: &Node, parse: impl Fn(&str) -> Result<f64, quantity::QuantityError>) -> Read<f64> {
    match node {
        Node::Whole(whole) => Ok(*whole as f64),
        Node::Number(number) => Ok(*number),
        Node::Text(text) => parse(text).map_err(Problem::new),
        other => Err(expected("a number", other)),
    }
}

pub fn whole(range: Bounds) -> impl Fn(&Node) -> Read<u32> {
    move |node| match points(node)? {
        number if !range.contains(number) => Err(range.refusal(number)),
        number if number.fract() != 0.0 => Err(expected(&format!("a whole number {range}"), node)),
        number => Ok(number as u32),
    }
}

pub fn seed(node: &Node) -> Read<u64> {
    /// Beyond this a float may already have lost digits.
    const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let exact = match node {
        Node::Whole(whole) => Some(*whole),
        Node::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    let float = points(node).ok().filter(|number| number.fract() == 0.0 && (0.0..LARGEST_EXACT).contains(number));
    let seed = exact.or(float.map(|number| number as u64));
    seed.ok_or_else(|| expected(&format!("a whole number from 0 to {}", u64::MAX), node))
}

pub fn expected(wanted: &str, found: &Node) -> Problem {
    let found = match found {
        Node::Nothing => "no value".into(),
        Node::Switch(on) => on.to_string(),
        Node::Whole(whole) => whole.to_string(),
        Node::Number(number) => figure(*number),
        Node::Text(text) => quoted(text),
        Node::List(_) => "a list".into(),
        Node::Record(_) => "a set of keys".into(),
    };
    Problem::new(format!("expected {wanted}, but found {found}"))
}

pub fn changed<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

/// Puts `range` into a number's schema.
pub fn within(range: Bounds) -> impl FnMut(&mut Schema) {
    move |schema| {
        if range.low > f64::MIN {
            let key = if range.excludes_low { "exclusiveMinimum" } else { "minimum" };
            schema.insert(key.into(), plain_number(range.low));
        }
        if range.high < f64::MAX {
            schema.insert("maximum".into(), plain_number(range.high));
        }
    }
}

pub fn plain_number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}
