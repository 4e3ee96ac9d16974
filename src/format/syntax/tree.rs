//! One tree for both notations, which keeps the order of keys, any that are repeated, and where each stood in the text.

use std::ops::Range;

use serde_json::Value;

use crate::model::Step;
use crate::units::names;

#[derive(Clone, Debug)]
pub enum Node {
    /// `null` or `None`.
    Nothing,
    Switch(bool),
    /// Written with no decimal point. A seed needs all 64 bits.
    Whole(u64),
    Number(f64),
    Text(String),
    List(Group),
    Record(Group),
}

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub items: Vec<Item>,
    pub written: Option<Box<WrittenGroup>>,
}

/// A record's entry, a list's item or a file's root.
#[derive(Clone, Debug)]
pub struct Item {
    /// Empty but in a record.
    pub key: String,
    pub node: Node,
    pub written: Option<Written>,
}

/// Where an item stood in the text, by offsets.
#[derive(Clone, Debug)]
pub struct Written {
    /// The white space and comments ahead of it.
    pub lead: Range<u32>,
    /// The key as it was spelt; empty if there was none, or it is no longer this.
    pub key: Range<u32>,
    pub value: Range<u32>,
    /// What follows the value: any comma, and the comments that end its line.
    pub end: u32,
    pub comma: Option<u32>,
    pub is_first: bool,
    /// The value is no longer the one in the text.
    pub is_replaced: bool,
}

#[derive(Clone, Debug)]
pub struct WrittenGroup {
    /// Up to and with its bracket, as in `Some(Fight(`.
    pub opening: Range<u32>,
    /// The white space and comments after its last item.
    pub trail: Range<u32>,
    pub closing: Range<u32>,
    /// The leads of its first two items, which show how it was laid out.
    pub leads: [Option<Range<u32>>; 2],
    pub has_last_comma: bool,
}

impl Item {
    pub fn new(key: &str, node: Node) -> Self {
        Self { key: key.into(), node, written: None }
    }

    /// Its key, and the comments around it, stay.
    pub fn replace(&mut self, node: Node) {
        self.node = node;
        self.written.iter_mut().for_each(|written| written.is_replaced = true);
    }
}

impl Group {
    pub fn position(&self, key: &str) -> Option<usize> {
        self.items.iter().position(|item| names::alike(&item.key, key))
    }
}

const DEFAULT: &str = "$default";

/// Marks a key's value as one that is left out, unless the file already has that key.
pub fn by_default(value: Value) -> Value {
    Value::from_iter([(DEFAULT, value)])
}

/// A key's value, and whether it must be written. A null is a key that must not be.
pub fn entry_value(value: &Value) -> (&Value, bool) {
    value.get(DEFAULT).map_or((value, !value.is_null()), |inner| (inner, false))
}

impl From<&Value> for Node {
    fn from(value: &Value) -> Self {
        let group = |items| Group { items, written: None };
        match value {
            Value::Null => Self::Nothing,
            Value::Bool(on) => Self::Switch(*on),
            Value::Number(number) => {
                number.as_u64().map_or_else(|| Self::Number(number.as_f64().unwrap_or_default()), Self::Whole)
            }
            Value::String(text) => Self::Text(text.clone()),
            Value::Array(items) => Self::List(group(items.iter().map(|item| Item::new("", item.into())).collect())),
            Value::Object(entries) => {
                let given = entries.iter().filter(|(_, value)| entry_value(value).1);
                Self::Record(group(given.map(|(key, value)| Item::new(key, value.into())).collect()))
            }
        }
    }
}

/// Keys are found however they are spelt. What is no record has none, and takes none.
impl Node {
    pub fn record() -> Self {
        Self::Record(Group::default())
    }

    fn entry(&self, key: &str) -> Option<&Item> {
        let Self::Record(record) = self else { return None };
        record.items.get(record.position(key)?)
    }

    fn entry_mut(&mut self, key: &str) -> Option<&mut Item> {
        let Self::Record(record) = self else { return None };
        record.position(key).map(|index| &mut record.items[index])
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).map(|item| &item.node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.entry_mut(key).map(|item| &mut item.node)
    }

    /// Those of the list under `key`.
    pub fn items(&self, key: &str) -> impl Iterator<Item = &Self> {
        let items = if let Some(Self::List(list)) = self.get(key) { list.items.iter() } else { [].iter() };
        items.map(|item| &item.node)
    }

    pub fn items_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Self> {
        let items = if let Some(Self::List(list)) = self.get_mut(key) { list.items.iter_mut() } else { [].iter_mut() };
        items.map(|item| &mut item.node)
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Self::Record(record) = self else { return None };
        Some(record.items.remove(record.position(key)?).node)
    }

    pub fn rename(&mut self, key: &str, new: &str) {
        let Some(item) = self.entry_mut(key) else { return };
        item.key = new.into();
        item.written.iter_mut().for_each(|written| written.key.start = written.key.end);
    }

    /// Adds a key that is missing: ahead of the first of `before` that the record has, or else last.
    pub fn add(&mut self, key: &str, value: Self, before: &[&str]) {
        let Self::Record(record) = self else { return };
        if record.position(key).is_none() {
            let index = before.iter().find_map(|other| record.position(other)).unwrap_or(record.items.len());
            record.items.insert(index, Item::new(key, value));
        }
    }

    /// As [`Node::add`], but it replaces a value that is there.
    pub fn set(&mut self, key: &str, value: Self, before: &[&str]) {
        match self.entry_mut(key) {
            Some(item) => item.replace(value),
            None => self.add(key, value, before),
        }
    }

    /// Where the key or item at `steps` stands in the text, or the nearest to it that the text has.
    pub fn offset(&self, steps: &[Step]) -> Option<usize> {
        let item = match (self, steps.first()?) {
            // The last, because of a repeated key it is the second that is at fault.
            (Self::Record(record), Step::Key(key)) => record.items.iter().rfind(|it| names::alike(&it.key, key))?,
            (Self::List(list), Step::Index(index)) => list.items.get(*index)?,
            _ => return None,
        };
        item.node.offset(&steps[1..]).or(item.written.as_ref().map(|written| written.lead.end as usize))
    }
}
