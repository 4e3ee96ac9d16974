//! JSON Schemas for both kinds of file in their plain spelling, which is how they are written.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::records::{PresetFile, TuningFile};
use crate::model::Param;

pub fn tuning() -> String {
    format!("{:#}\n", generate::<TuningFile>().as_value())
}

pub fn preset() -> String {
    let mut schema = generate::<PresetFile>();
    schema.insert("required".into(), json!(Param::SIX.map(Param::name)));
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
    if let Some(kinds) = schema.get_mut("type").filter(|kinds| kinds.get(1) == Some(&json!("null"))) {
        *kinds = kinds[0].take();
    }
}
