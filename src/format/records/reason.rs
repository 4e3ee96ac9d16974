use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::fields::{Read, fields, text};
use super::numbers::{number, spelt};
use crate::format::syntax::tree::Node;
use crate::model::{Address, Problem, Reason, Tuning};

/// Why a number of the hero or an enemy was chosen.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SavedReason<'a> {
    /// Its path, such as Warden/Cut/startup.
    number: String,
    reason: &'a str,
    /// What the number was when the reason was written.
    #[schemars(with = "Option<f64>", extend("type" = ["number", "string", "boolean"]))]
    written_for: Option<Value>,
}

impl<'a> SavedReason<'a> {
    pub fn new(Reason { number, text, written_for }: &'a Reason, rate: u32) -> Self {
        Self {
            number: number.to_string(),
            reason: text,
            written_for: written_for.map(|it| spelt(number.row(), it, rate)),
        }
    }
}

pub fn reason(node: &Node, tuning: &Tuning) -> Read<Reason> {
    let [path, reason, written_for] = fields(node, ["number", "reason", "writtenFor"])?;
    let address = path.required(|node| match Address::parse(&text(node)?, tuning)? {
        Address::Value(param) => Err(Problem::new(format!("the reason for {} goes under reasons", param.name()))),
        address => Ok(address),
    })?;
    let written_for = written_for.optional(|node| number(address.row(), node, tuning.tick_rate))?;
    Ok(Reason { number: address, text: reason.required(text)?, written_for })
}
