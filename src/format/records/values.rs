use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::fields::{Field, Read, fields};
use super::numbers::{self, number, spelt};
use crate::format::syntax::tree::Node;
use crate::model::Param;

/// A record with some of the values' keys: a tuning's amounts, a preset's plain numbers, or notes.
pub struct PerKey<T>(pub BTreeMap<Param, T>);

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

impl<'a> PerKey<&'a str> {
    pub fn notes(reasons: &'a BTreeMap<Param, String>) -> Self {
        Self(reasons.iter().map(|(&key, reason)| (key, reason.as_str())).collect())
    }
}

impl PerKey<Value> {
    pub fn amounts(amounts: &BTreeMap<Param, f64>, rate: u32) -> Self {
        Self(amounts.iter().map(|(&key, &amount)| (key, spelt(key.row(), amount, rate))).collect())
    }
}

pub fn some_values(field: Field, rate: u32) -> Read<BTreeMap<Param, f64>> {
    per_key(field, |key, node| number(key.row(), node, rate))
}

pub fn per_key<T>(field: Field, read: impl Fn(Param, &Node) -> Read<T>) -> Read<BTreeMap<Param, T>> {
    field.or(BTreeMap::new(), |record| {
        let given = Param::ALL.into_iter().zip(fields(record, Param::ALL.map(Param::name))?);
        given.filter_map(|(key, field)| field.get(|node| Ok((key, read(key, node)?))).transpose()).collect()
    })
}

macro_rules! per_key_schema {
    ($kind:ty, $property:expr) => {
        impl JsonSchema for PerKey<$kind> {
            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                let property = |key: Param| (key.name().into(), $property(key.row()).into());
                let properties: Map<_, _> = Param::ALL.into_iter().map(property).collect();
                json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
            }
        }
    };
}

per_key_schema!(f64, numbers::plain_schema);
per_key_schema!(Value, numbers::schema);
per_key_schema!(&str, |_| json_schema!({ "type": "string" }));
