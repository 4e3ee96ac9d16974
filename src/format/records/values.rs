use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::Map;

use super::fields::{Field, Read, amount, fields, within};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, Key, ValueInfo, Values};
use crate::units::Unit;

/// A record with some of the six values' keys.
pub struct PerKey<T>(pub BTreeMap<Key, T>);

impl<T> PerKey<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for PerKey<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Serialize> Serialize for PerKey<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key.name(), value)))
    }
}

pub fn all_six(values: Values) -> PerKey<f64> {
    PerKey(Key::ALL.map(|key| (key, values.get(key))).into())
}

pub fn value(key: Key, node: &Node, rate: u32) -> Read<f64> {
    amount(ValueInfo::of(key).unit, rate)(node)
}

pub fn some_values(field: Field, rate: u32) -> Read<BTreeMap<Key, f64>> {
    per_key(field, |key, node| value(key, node, rate))
}

pub fn per_key<T>(field: Field, read: impl Fn(Key, &Node) -> Read<T>) -> Read<BTreeMap<Key, T>> {
    field.or(BTreeMap::new(), |record| {
        let given = Key::ALL.into_iter().zip(fields(record, Key::ALL.map(Key::name))?);
        given.filter_map(|(key, field)| field.get(|node| Ok((key, read(key, node)?))).transpose()).collect()
    })
}

fn per_key_schema(property: impl Fn(Key) -> Schema) -> Schema {
    let properties: Map<_, _> = Key::ALL.iter().map(|&key| (key.name().into(), property(key).into())).collect();
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
}

impl JsonSchema for PerKey<f64> {
    fn schema_name() -> Cow<'static, str> {
        "Values".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        per_key_schema(|key| {
            let ValueInfo { title, meaning, unit, .. } = ValueInfo::of(key);
            let unit = match unit {
                Unit::Seconds => "in seconds",
                Unit::Share => "from 0 to 1",
                Unit::Points => "in units of damage",
                Unit::PointsPerSecond => "in units a second",
            };
            let description = format!("{meaning}, {unit}.");
            let mut schema = json_schema!({ "title": title, "description": description, "type": "number" });
            within(Bounds::of(key))(&mut schema);
            schema
        })
    }
}

impl JsonSchema for PerKey<&str> {
    fn schema_name() -> Cow<'static, str> {
        "Reasons".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        per_key_schema(|_| json_schema!({ "type": "string" }))
    }
}
