//! What `--json` outputs share.

use serde_json::{Map, Value, json};

use super::{Refusal, terminal};
use crate::model::{Metric, Values};
use crate::sim::Estimate;
use crate::units::number::tidy;

/// Prints `results` with no floating-point noise in any number.
pub fn print(mut results: Value) -> Result<(), Refusal> {
    tidy_numbers(&mut results);
    terminal::print(&format!("{results:#}\n"))
}

fn tidy_numbers(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => *value = number.as_f64().map(tidy).into(),
        Value::Array(items) => items.iter_mut().for_each(tidy_numbers),
        Value::Object(fields) => fields.values_mut().for_each(tidy_numbers),
        _ => {}
    }
}

pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect::<Map<_, _>>().into()
}

pub fn by_metric(figure: impl Fn(Metric) -> Value) -> Value {
    object(Metric::ALL.map(|metric| (metric.name(), figure(metric))))
}

pub fn estimate(estimate: Estimate) -> Value {
    json!({ "mean": estimate.mean, "error": estimate.error })
}

pub fn values(values: Values) -> Value {
    object(values.given().map(|key| (key.name(), values.get(key).into())))
}
