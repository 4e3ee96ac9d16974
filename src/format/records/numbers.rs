//! Reads, saves and describes the numbers of anything that has rows.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::fields::{Field, Read, Record, amount, plain_number, switch, within};
use crate::format::syntax::tree::{Node, by_default};
use crate::model::{Numbers, Row, Slot};
use crate::units::{Unit, ticks};

/// What is written for a number that is not set, where leaving it out would mean something else.
const UNSET: &str = "none";

pub fn number(row: &Row, node: &Node, rate: u32) -> Read<f64> {
    let amount = match node {
        _ if row.unit == Unit::Switch => switch(node)?.into(),
        Node::Whole(whole) => row.bare(*whole as f64)?,
        Node::Text(text) => row.parse(text, rate)?,
        _ => amount(row.unit, rate)(node)?,
    };
    // A count is stored as a whole number, which could not show what was wrong with it.
    if row.unit == Unit::Count { row.check(amount).map(|()| amount) } else { Ok(amount) }
}

impl<'a> Record<'a> {
    /// A record with `T`'s numbers, and these other keys.
    pub fn with<T: Numbers>(node: &'a Node, others: &[&'static str]) -> Read<Self> {
        Self::new(node, others.iter().copied().chain(T::keys()))
    }

    /// `base`, with each number that the record gives.
    pub fn numbers<T: Numbers>(&self, base: T, rate: u32) -> Read<T> {
        T::SLOTS
            .iter()
            .filter(|slot| slot.is_required)
            .try_for_each(|slot| self.field(slot.key).required(|_| Ok(())))?;
        self.some_numbers(base, rate)
    }

    /// As [`Self::numbers`], where none is required.
    pub fn some_numbers<T: Numbers>(&self, mut base: T, rate: u32) -> Read<T> {
        for slot in T::SLOTS {
            let (field, read): (Field, _) = (self.field(slot.key), |node| number(slot, node, rate));
            let amount = match slot.unset {
                _ if !field.is_given() => continue,
                Some(word) => field.unless(UNSET).unless(word).optional(read)?,
                None => field.get(read)?,
            };
            (slot.set)(&mut base, amount);
        }
        Ok(base)
    }
}

/// Reads a record that holds nothing but numbers.
pub fn numbers<T: Numbers + Copy>(base: T, rate: u32) -> impl Fn(&Node) -> Read<T> + Copy {
    move |node| Record::with::<T>(node, &[])?.numbers(base, rate)
}

/// An amount as a tuning file spells it. A length of whole frames is in frames, unless nobody would count it so.
pub fn spelt(row: &Row, amount: f64, rate: u32) -> Value {
    let frames = || Some(ticks::in_length(amount, rate)).filter(|&count| ticks::to_seconds(count, rate) == amount);
    match row.unit {
        Unit::Switch => Value::Bool(amount != 0.0),
        _ if row.could_be_frames(amount) => format!("{amount}s").into(),
        Unit::Seconds if amount > 0.0 && (!row.is_in_seconds || ticks::if_awkward(amount, rate).is_some()) => {
            frames().map_or_else(|| plain_number(amount), |count| format!("{count}f").into())
        }
        _ => plain_number(amount),
    }
}

/// Some of a `T`'s numbers, to be saved.
pub struct Saved<T>(Vec<(&'static str, Value)>, PhantomData<T>);

impl<T: Numbers> Saved<T> {
    /// A new file gets those that are required, or differ from `usual`'s.
    pub fn new(owner: &T, usual: &T, rate: u32) -> Self {
        let is_needed = |slot: &Slot<T>| slot.is_required || (slot.get)(owner) != (slot.get)(usual);
        // A wind-up that is typed as 24f stays in the file, though that is the default. What is switched off goes.
        let may_stay = |slot: &Slot<T>| slot.unit != Unit::Switch && (slot.get)(owner).is_some_and(|it| it != 0.0);
        let mut saved = Self::chosen(owner, rate, |slot| is_needed(slot) || may_stay(slot));
        for (_, value) in saved.0.iter_mut().filter(|(key, _)| T::slot(key).is_some_and(|slot| !is_needed(slot))) {
            *value = by_default(value.take());
        }
        saved
    }

    pub fn chosen(owner: &T, rate: u32, is_written: impl Fn(&Slot<T>) -> bool) -> Self {
        let entry = |slot: &Slot<T>| (slot.key, (slot.get)(owner).map_or(UNSET.into(), |it| spelt(slot, it, rate)));
        Self(T::SLOTS.iter().filter(|slot| is_written(slot)).map(entry).collect(), PhantomData)
    }
}

impl<T> Serialize for Saved<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<T: Numbers> JsonSchema for Saved<T> {
    fn schema_name() -> Cow<'static, str> {
        std::any::type_name::<T>().into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let properties: Map<_, _> = T::SLOTS.iter().map(|slot| (slot.key.into(), schema(slot).into())).collect();
        let mut schema = json_schema!({ "type": "object", "properties": properties, "additionalProperties": false });
        let required = Vec::from_iter(T::SLOTS.iter().filter(|slot| slot.is_required).map(|slot| slot.key));
        if !required.is_empty() {
            schema.insert("required".into(), required.into());
        }
        schema
    }
}

/// A number as a preset holds it.
pub fn plain_schema(row: &Row) -> Schema {
    let unit = match row.unit {
        Unit::Seconds => " In seconds.",
        Unit::Share => " From 0 to 1.",
        Unit::Degrees => " In degrees.",
        Unit::Metres => " In metres.",
        _ => "",
    };
    let description = format!("{}{}.{unit}", if row.is_negated { "If false: " } else { "" }, row.meaning);
    let kind = match row.unit {
        Unit::Switch => return json_schema!({ "description": description, "type": "boolean" }),
        Unit::Count => "integer",
        _ => "number",
    };
    let mut schema = json_schema!({ "title": row.title, "description": description, "type": kind });
    within(row.bounds)(&mut schema);
    schema
}

/// A number as a tuning file holds it.
pub fn schema(row: &Row) -> Schema {
    let mut schema = plain_schema(row);
    let length = (row.unit == Unit::Seconds).then_some("[0-9]+f|[0-9.]+m?s");
    let spellings = Vec::from_iter(length.into_iter().chain(row.unset.map(|_| UNSET)));
    if !spellings.is_empty() {
        let kind = schema.get("type").cloned().unwrap_or_default();
        schema.insert("type".into(), vec![kind, "string".into()].into());
        schema.insert("pattern".into(), format!("^({})$", spellings.join("|")).into());
    }
    schema
}
