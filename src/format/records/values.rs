use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::Map;

use super::fields::{Field, Read, amount, fields, within};
use crate::format::syntax::tree::Node;
use crate::model::{Param, ValueInfo, Values};
use crate::units::Unit;

/// A record with some of the values' keys.
pub struct PerKey<T>(pub BTreeMap<Param, T>);

impl<T> PerKey<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn goes_beyond_six(&self) -> bool {
        self.0.keys().any(|key| !Param::SIX.contains(key))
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

/// The six, and whatever else is on.
pub fn in_force(values: Values) -> PerKey<f64> {
    PerKey(values.given().map(|key| (key, values.get(key))).collect())
}

pub fn value(key: Param, node: &Node, rate: u32) -> Read<f64> {
    amount(ValueInfo::of(key).unit, rate)(node)
}

pub fn some_values(field: Field, rate: u32) -> Read<BTreeMap<Param, f64>> {
    per_key(field, |key, node| value(key, node, rate))
}

pub fn per_key<T>(field: Field, read: impl Fn(Param, &Node) -> Read<T>) -> Read<BTreeMap<Param, T>> {
    field.or(BTreeMap::new(), |record| {
        let given = Param::ALL.into_iter().zip(fields(record, Param::ALL.map(Param::name))?);
        given.filter_map(|(key, field)| field.get(|node| Ok((key, read(key, node)?))).transpose()).collect()
    })
}

fn per_key_schema(property: impl Fn(Param) -> Schema) -> Schema {
    let properties: Map<_, _> = Param::ALL.iter().map(|&key| (key.name().into(), property(key).into())).collect();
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
                Unit::Degrees => "in degrees",
                Unit::Points => "in units of damage",
                Unit::PointsPerSecond => "in units a second",
            };
            let description = format!("{meaning}, {unit}.");
            let mut schema = json_schema!({ "title": title, "description": description, "type": "number" });
            within(key.bounds())(&mut schema);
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
