use std::fs;
use std::path::Path;

use guardsmith::format::{Format, read, schema, write};
use serde_json::{Value, json};

use crate::{PRESET_JSON, TUNING_JSON, keys, refusal, tuning};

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

/// Between them the files use every key, so walking them beside their schema visits every rule.
#[test]
fn the_schemas_agree_with_the_reader() {
    let later = tuning(keys::TUNING);
    for (schema, files) in [
        (schema::tuning(), [TUNING_JSON, &write::tuning(&later, Format::Json)]),
        (schema::preset(), [PRESET_JSON, &write::preset(&later, Format::Json)]),
    ] {
        let (schema, files): (Value, [Value; 2]) = (schema.parse().unwrap(), files.map(|file| file.parse().unwrap()));
        assert!(files.iter().all(|file| compare(&schema, file, "") >= 15));
        let unused: Vec<_> =
            described(&schema).filter(|key| !files.iter().any(|it| it.to_string().contains(key))).collect();
        assert_eq!(unused, [""; 0]);
    }
}

/// Every key that a schema describes, in quotes.
fn described(schema: &Value) -> Box<dyn Iterator<Item = String> + '_> {
    let properties = schema.get("items").unwrap_or(schema)["properties"].as_object().into_iter().flatten();
    let saved = properties.filter(|(key, _)| *key != "$schema");
    Box::new(saved.flat_map(|(key, inner)| described(inner).chain([format!("{key:?}:")])))
}

/// Returns how many bounds and required keys the reader was seen to enforce.
fn compare(schema: &Value, file: &Value, pointer: &str) -> usize {
    let value = file.pointer(pointer).unwrap();
    let with = |new: Value| {
        let mut file = file.clone();
        *file.pointer_mut(pointer).unwrap() = new;
        file.to_string()
    };
    // One name, or a list of them.
    let choices = &schema["anyOf"][0]["anyOf"];
    let schema = choices.get(usize::from(value.is_array())).unwrap_or(schema);
    if schema["type"][1] == "string" && value.is_string() {
        return 0;
    }
    match (
        schema["type"]
            .get(0)
            .unwrap_or(&schema["type"])
            .as_str()
            .unwrap_or_else(|| panic!("the schema lacks {pointer}")),
        value,
    ) {
        ("object", Value::Object(entries)) => {
            // The plain spelling of a pause has both ends, though the reader lets either be left out.
            let required = schema["required"].as_array().filter(|_| !pointer.ends_with("/pause"));
            let required = required.cloned().unwrap_or_default();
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
                // It may be at odds with another key, as a pause's min is with its max.
                let error = read::parse(with(maximum.clone()).as_bytes(), None).err().map(|error| error.to_string());
                assert!(!error.as_ref().is_some_and(|error| error.contains("it must be")), "{error:?}");
            }
            let bounds = [("minimum", -1.0), ("exclusiveMinimum", 0.0), ("maximum", 1.0)].into_iter();
            let outside = bounds.filter_map(|(bound, step)| Some(schema[bound].as_f64()? + step));
            outside.map(|number| refusal(with(json!(number)))).collect::<Vec<_>>().len()
        }
        ("string", Value::String(_)) | ("boolean", Value::Bool(_)) => 0,
        (kind, value) => panic!("{pointer} is {value}, but the schema says {kind}"),
    }
}
