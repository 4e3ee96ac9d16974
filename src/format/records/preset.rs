use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, fields, points};
use super::heading::{Heading, shared};
use super::values::{PerKey, in_force, value};
use crate::format::syntax::tree::Node;
use crate::model::{Param, Problem, Step, Tuning, validate};
use crate::units::ticks;
use crate::units::wording::figure;

/// The newest version that is read. A file is written as the lowest that holds its contents.
pub const PRESET_VERSION: u32 = 2;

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
    /// regenDelay in ticks, for games that count frames. The seconds rule.
    regen_delay_ticks: Option<u32>,
}

impl<'a> From<&'a Tuning> for PresetFile<'a> {
    fn from(tuning: &'a Tuning) -> Self {
        let ticks = |key| Some(ticks::in_length(tuning.values.get(key), tuning.tick_rate));
        // An older runtime must refuse a preset whose rules it would ignore.
        let version = if tuning.values.rules().next().is_some() { 2 } else { 1 };
        Self {
            heading: Heading::new(tuning, version),
            values: in_force(tuning.values),
            refill_while_recovering: Some(tuning.values.refill_while_recovering),
            parry_ticks: ticks(Param::ParryWindow),
            break_ticks: ticks(Param::BreakTime),
            lower_ticks: ticks(Param::LowerTime),
            regen_delay_ticks: ticks(Param::RegenDelay).filter(|_| tuning.values.has(Param::RegenDelay)),
        }
    }
}

pub fn preset(root: &Node) -> Read<(Tuning, Vec<String>)> {
    let [a, b, c, d, e, f, g, h, i, j, k, l, m] = Param::ALL.map(Param::name);
    #[rustfmt::skip]
    let [name, tick_rate, typical_hit, refill, values @ .., parry_ticks, break_ticks, lower_ticks, delay_ticks, _, _] =
        fields(root, [
            "name", "tickRate", "typicalHit", "refillWhileRecovering", a, b, c, d, e, f, g, h, i, j, k, l, m,
            "parryTicks", "breakTicks", "lowerTicks", "regenDelayTicks", "version", "$schema",
        ])?;
    let mut tuning = shared([name, tick_rate, typical_hit, refill])?;
    let rate = tuning.tick_rate;
    for (key, field) in Param::ALL.into_iter().zip(values) {
        match field.get(|node| value(key, node, rate))? {
            Some(amount) => tuning.values = tuning.values.with(key, amount),
            None if Param::SIX.contains(&key) => {
                return Err(Problem::new(format!("the key {} is missing; a preset needs all six values", key.name())));
            }
            None => {}
        }
    }
    validate(&tuning).map_err(|mut problem| {
        problem.steps.retain(|step| *step != Step::Key("values".into()));
        problem
    })?;

    let mut warnings = Vec::new();
    let counts = [
        (Param::ParryWindow, parry_ticks),
        (Param::BreakTime, break_ticks),
        (Param::LowerTime, lower_ticks),
        (Param::RegenDelay, delay_ticks),
    ];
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
