use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Field, Read, points, switch, text, whole, within};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, Problem, Tuning};
use crate::units::wording::figure;

// Keys that are always written are still `Option`s where a file may leave them out.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Heading<'a, const NEWEST: u32> {
    /// The version of the file format.
    #[schemars(range(min = 1, max = NEWEST))]
    version: Option<u32>,
    name: Option<&'a str>,
    /// The game's fixed steps a second.
    #[schemars(transform = within(Bounds::TICK_RATE))]
    tick_rate: Option<u32>,
    /// The damage of an ordinary hit, which the rule checks use.
    #[schemars(transform = within(Bounds::TYPICAL_HIT))]
    typical_hit: Option<f64>,
}

impl<'a, const NEWEST: u32> Heading<'a, NEWEST> {
    pub fn new(tuning: &'a Tuning, version: u32) -> Self {
        Self {
            version: Some(version),
            name: Some(&tuning.name),
            tick_rate: Some(tuning.tick_rate),
            typical_hit: Some(tuning.typical_hit),
        }
    }
}

pub fn version(node: &Node, newest: u32) -> Read<u32> {
    let version = points(node)?;
    if version > f64::from(newest) {
        return Err(Problem::new(format!(
            "the file is version {}, newer than the version {newest} that this program reads; update Guardsmith",
            figure(version)
        )));
    }
    whole(Bounds::between(1.0, newest.into()))(node)
}

/// The keys that both kinds of file have.
pub fn shared([name, tick_rate, typical_hit, refill]: [Field; 4]) -> Read<Tuning> {
    let mut tuning = Tuning::default();
    tuning.name = name.or(tuning.name, text)?;
    tuning.tick_rate = tick_rate.or(tuning.tick_rate, whole(Bounds::TICK_RATE))?;
    tuning.typical_hit = typical_hit.or(tuning.typical_hit, points)?;
    tuning.values.refill_while_recovering = refill.or(tuning.values.refill_while_recovering, switch)?;
    Ok(tuning)
}
