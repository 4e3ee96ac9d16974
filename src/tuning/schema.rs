//! JSON Schemas for both kinds of file in their plain spelling, which is how they are written.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::range::Range;
use super::saved::{PerKey, PresetFile, TuningFile};
use super::{Key, Metric, Player, Unit, ValueInfo};

pub fn tuning() -> String {
    format!("{:#}\n", generate::<TuningFile>().as_value())
}

pub fn preset() -> String {
    let mut schema = generate::<PresetFile>();
    schema.insert("required".into(), json!(Key::ALL.map(Key::name)));
    format!("{:#}\n", schema.as_value())
}

fn generate<T: JsonSchema>() -> Schema {
    // Draft 7 is the one that editors support best.
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.with_transform(RecursiveTransform(plain)).into_generator().into_root_schema_for::<T>();
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.insert("$schema".into(), json!({ "description": "Where this schema is.", "type": "string" }));
    }
    schema
}

/// Drops what Rust's types add: `null` for an absent key, and number formats that validators do not know.
fn plain(schema: &mut Schema) {
    schema.remove("format");
    if let Some(kind) = schema.get("type").and_then(|kinds| kinds.get(0)).cloned() {
        schema.insert("type".into(), kind);
    }
}

pub(super) fn within(range: Range) -> impl FnMut(&mut Schema) {
    move |schema| {
        schema.insert(if range.excludes_low { "exclusiveMinimum" } else { "minimum" }.into(), json!(range.low as i64));
        if range.high < f64::MAX {
            schema.insert("maximum".into(), json!(range.high as i64));
        }
    }
}

pub(super) fn player_name(schema: &mut Schema) {
    schema.insert("enum".into(), json!(Player::ALL.map(Player::name)));
}

pub(super) fn metric_name(schema: &mut Schema) {
    schema.insert("enum".into(), json!(Metric::ALL.map(Metric::name)));
}

fn per_key(property: impl Fn(Key) -> Schema) -> Schema {
    let properties: Map<_, _> = Key::ALL.iter().map(|&key| (key.name().into(), property(key).into())).collect();
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
}

impl JsonSchema for PerKey<f64> {
    fn schema_name() -> Cow<'static, str> {
        "Values".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        per_key(|key| {
            let ValueInfo { title, meaning, unit, .. } = ValueInfo::of(key);
            let unit = match unit {
                Unit::Seconds => "in seconds",
                Unit::Share => "from 0 to 1",
                Unit::Points => "in units of damage",
                Unit::PointsPerSecond => "in units a second",
            };
            let description = format!("{meaning}, {unit}.");
            let mut schema = json_schema!({ "title": title, "description": description, "type": "number" });
            within(Range::of(key))(&mut schema);
            schema
        })
    }
}

impl JsonSchema for PerKey<&str> {
    fn schema_name() -> Cow<'static, str> {
        "Reasons".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        per_key(|_| json_schema!({ "type": "string" }))
    }
}
