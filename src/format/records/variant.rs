use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, fields, text};
use super::values::{PerKey, some_values};
use crate::format::syntax::tree::Node;
use crate::model::Variant;

/// A named set of overrides of the values, such as Easy or Hard.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedVariant<'a> {
    /// Unique among the variants.
    name: &'a str,
    #[schemars(default)]
    values: PerKey<f64>,
}

pub fn variant(node: &Node, rate: u32) -> Read<Variant> {
    let [name, values] = fields(node, ["name", "values"])?;
    Ok(Variant { name: name.required(text)?, values: some_values(values, rate)? })
}

impl<'a> From<&'a Variant> for SavedVariant<'a> {
    fn from(variant: &'a Variant) -> Self {
        Self { name: &variant.name, values: PerKey(variant.values.clone()) }
    }
}
