use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, fields, points};
use super::heading::{Heading, shared};
use super::values::{PerKey, all_six, value};
use crate::format::syntax::tree::Node;
use crate::model::{Key, Problem, Step, Tuning, validate};
use crate::units::ticks;
use crate::units::wording::figure;

/// The newest version that is read. A file is written as the lowest that holds its contents.
pub const PRESET_VERSION: u32 = 1;

/// What a game loads: the values of a guard.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "Guardsmith preset")]
pub struct PresetFile<'a> {
    #[serde(flatten)]
    heading: Heading<'a, PRESET_VERSION>,
    #[serde(flatten)]
    values: PerKey<f64>,
    /// Whether the meter also refills while lowering and while broken.
    refill_while_recovering: Option<bool>,
    /// parryWindow in ticks, for games that count frames. The seconds rule.
    parry_ticks: Option<u32>,
    /// breakTime in ticks, for games that count frames. The seconds rule.
    break_ticks: Option<u32>,
    /// lowerTime in ticks, for games that count frames. The seconds rule.
    lower_ticks: Option<u32>,
}

impl<'a> From<&'a Tuning> for PresetFile<'a> {
    fn from(tuning: &'a Tuning) -> Self {
        let ticks = |key| Some(ticks::in_length(tuning.values.get(key), tuning.tick_rate));
        Self {
            heading: Heading::new(tuning, 1),
            values: all_six(tuning.values),
            refill_while_recovering: Some(tuning.values.refill_while_recovering),
            parry_ticks: ticks(Key::ParryWindow),
            break_ticks: ticks(Key::BreakTime),
            lower_ticks: ticks(Key::LowerTime),
        }
    }
}

pub fn preset(root: &Node) -> Read<(Tuning, Vec<String>)> {
    let [a, b, c, d, e, f] = Key::ALL.map(Key::name);
    #[rustfmt::skip]
    let [name, tick_rate, typical_hit, refill, values @ .., parry_ticks, break_ticks, lower_ticks, _, _] = fields(root, [
        "name", "tickRate", "typicalHit", "refillWhileRecovering", a, b, c, d, e, f,
        "parryTicks", "breakTicks", "lowerTicks", "version", "$schema",
    ])?;
    let mut tuning = shared([name, tick_rate, typical_hit, refill])?;
    let rate = tuning.tick_rate;
    for (key, field) in Key::ALL.into_iter().zip(values) {
        let missing = || Problem::new(format!("the key {} is missing; a preset needs all six values", key.name()));
        tuning.values = tuning.values.with(key, field.get(|node| value(key, node, rate))?.ok_or_else(missing)?);
    }
    validate(&tuning).map_err(|mut problem| {
        problem.steps.retain(|step| *step != Step::Key("values".into()));
        problem
    })?;

    let mut warnings = Vec::new();
    let counts = [(Key::ParryWindow, parry_ticks), (Key::BreakTime, break_ticks), (Key::LowerTime, lower_ticks)];
    for (key, field) in counts {
        let seconds = tuning.values.get(key);
        let derived = ticks::in_length(seconds, rate);
        if let Some(given) = field.get(points)?.filter(|&given| given != f64::from(derived)) {
            let (count, given, key) = (field.key(), figure(given), key.name());
            warnings.push(format!(
                "{count} is {given}, but a {key} of {seconds} s lasts {derived} ticks at {rate} Hz; the seconds rule"
            ));
        }
    }
    Ok((tuning, warnings))
}
