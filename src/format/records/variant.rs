use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use super::fields::{Read, amount, changed, fields, text};
use super::values::{PerKey, per_key, some_values};
use crate::format::syntax::tree::Node;
use crate::model::{Factor, Param, Variant};
use crate::units::Unit;

/// A named set of changes to the tuning, such as Tower or Easy.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SavedVariant<'a> {
    /// Unique among the variants.
    name: &'a str,
    /// Such as Shield or Difficulty. One variant from each group combine.
    group: Option<&'a str>,
    #[schemars(default)]
    values: PerKey<Value>,
    /// Factors, which apply after the values of all the combined variants.
    scale: Option<Scale<'a>>,
    /// Why this variant's values were chosen.
    #[serde(default, skip_serializing_if = "PerKey::is_empty")]
    reasons: PerKey<&'a str>,
    /// What each value was when its reason was written.
    #[serde(default, skip_serializing_if = "PerKey::is_empty")]
    reasons_written_for: PerKey<Value>,
}

struct Scale<'a>(&'a BTreeMap<Factor, f64>);

impl Serialize for Scale<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(factor, amount)| (factor.name(), amount)))
    }
}

impl JsonSchema for Scale<'_> {
    fn schema_name() -> Cow<'static, str> {
        "Scale".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let number = || json_schema!({ "type": "number", "minimum": 0 }).into();
        let properties: Map<_, _> = Factor::all().map(|factor| (factor.name().into(), number())).collect();
        json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
    }
}

impl<'a> SavedVariant<'a> {
    pub fn new(Variant { name, group, values, scale, reasons, reasons_written_for }: &'a Variant, rate: u32) -> Self {
        Self {
            name,
            group: changed(group.as_str(), ""),
            values: PerKey::amounts(values, rate),
            scale: (!scale.is_empty()).then_some(Scale(scale)),
            reasons: PerKey::notes(reasons),
            reasons_written_for: PerKey::amounts(reasons_written_for, rate),
        }
    }
}

pub fn variant(node: &Node, rate: u32) -> Read<Variant> {
    let [name, group, values, factors, reasons, written_for] =
        fields(node, ["name", "group", "values", "scale", "reasons", "reasonsWrittenFor"])?;
    Ok(Variant {
        name: name.required(text)?,
        group: group.optional(text)?.unwrap_or_default(),
        values: some_values(values, rate)?,
        scale: factors.or(BTreeMap::new(), scale)?,
        reasons: per_key(reasons, |_, node| text(node))?,
        reasons_written_for: some_values(written_for, rate)?,
    })
}

fn scale(node: &Node) -> Read<BTreeMap<Factor, f64>> {
    let factors: Vec<Factor> = Factor::all().collect();
    let keys: [_; Param::ALL.len() + 2] = std::array::from_fn(|index| factors[index].name());
    let given = factors.into_iter().zip(fields(node, keys)?);
    given
        .filter_map(|(factor, field)| field.get(|node| Ok((factor, amount(Unit::Factor, 1)(node)?))).transpose())
        .collect()
}
