use std::fs;
use std::path::Path;

use guardsmith::format::schema;
use serde_json::{Value, json};

use crate::{PRESET_JSON, TUNING_JSON, refusal, tuning};

#[test]
fn the_published_schemas_are_fresh() {
    for (name, fresh) in [("tuning.schema.json", schema::tuning()), ("preset.schema.json", schema::preset())] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas").join(name);
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        assert!(fs::read_to_string(path).unwrap() == fresh, "{name} is stale; run this test with UPDATE_SCHEMAS=1");
    }
}

/// The version 1 files use every key, so walking them beside their schema visits every rule.
#[test]
fn the_schemas_agree_with_the_reader() {
    for (schema, file) in [(schema::tuning(), TUNING_JSON), (schema::preset(), PRESET_JSON)] {
        let (schema, file): (Value, Value) = (schema.parse().unwrap(), file.parse().unwrap());
        assert!(compare(&schema, &file, "") >= 15);
    }
}

/// Returns how many bounds and required keys the reader was seen to enforce.
fn compare(schema: &Value, file: &Value, pointer: &str) -> usize {
    let value = file.pointer(pointer).unwrap();
    let with = |new: Value| {
        let mut file = file.clone();
        *file.pointer_mut(pointer).unwrap() = new;
        file.to_string()
    };
    match (schema["type"].as_str().unwrap(), value) {
        ("object", Value::Object(entries)) => {
            let required = schema["required"].as_array().cloned().unwrap_or_default();
            for key in &required {
                let mut fewer = entries.clone();
                fewer.remove(key.as_str().unwrap());
                refusal(with(fewer.into()));
            }
            let inner =
                entries.keys().map(|key| compare(&schema["properties"][key], file, &format!("{pointer}/{key}")));
            required.len() + inner.sum::<usize>()
        }
        ("array", Value::Array(items)) => {
            (0..items.len()).map(|index| compare(&schema["items"], file, &format!("{pointer}/{index}"))).sum()
        }
        // A tick count that is off is only a warning.
        ("integer", Value::Number(_)) if pointer.ends_with("Ticks") => 0,
        ("number" | "integer", Value::Number(_)) => {
            if let Some(maximum) = schema.get("maximum") {
                tuning(with(maximum.clone()));
            }
            let bounds = [("minimum", -1.0), ("exclusiveMinimum", 0.0), ("maximum", 1.0)].into_iter();
            let outside = bounds.filter_map(|(bound, step)| Some(schema[bound].as_f64()? + step));
            outside.map(|number| refusal(with(json!(number)))).collect::<Vec<_>>().len()
        }
        ("string", Value::String(_)) | ("boolean", Value::Bool(_)) => 0,
        (kind, value) => panic!("{pointer} is {value}, but the schema says {kind}"),
    }
}
