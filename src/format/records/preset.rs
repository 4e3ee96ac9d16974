use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, Record, points};
use super::heading::{Heading, shared};
use super::numbers::number;
use super::values::PerKey;
use crate::format::syntax::tree::Node;
use crate::model::{Param, Problem, Step, Tuning, validate};
use crate::units::ticks;
use crate::units::wording::figure;

/// The newest version that is read. A preset states the lowest whose runtimes read every key in it.
pub const PRESET_VERSION: u32 = guardsmith_runtime::FORMAT;

const SHARED_KEYS: [&str; 4] = ["name", "tickRate", "typicalHit", "refillWhileRecovering"];
const TICK_COUNTS: [(Param, &str); 4] = [
    (Param::ParryWindow, "parryTicks"),
    (Param::BreakTime, "breakTicks"),
    (Param::LowerTime, "lowerTicks"),
    (Param::RegenDelay, "regenDelayTicks"),
];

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
        Self {
            heading: Heading::new(tuning, tuning.values.preset_version()),
            values: PerKey(tuning.values.given().map(|key| (key, tuning.values.get(key))).collect()),
            refill_while_recovering: Some(tuning.values.refill_while_recovering),
            parry_ticks: ticks(Param::ParryWindow),
            break_ticks: ticks(Param::BreakTime),
            lower_ticks: ticks(Param::LowerTime),
            regen_delay_ticks: ticks(Param::RegenDelay).filter(|_| tuning.values.has(Param::RegenDelay)),
        }
    }
}

pub fn preset_keys() -> impl Iterator<Item = &'static str> + Clone {
    let counts = TICK_COUNTS.map(|(_, key)| key);
    SHARED_KEYS.into_iter().chain(Param::ALL.map(Param::name)).chain(counts).chain(["version", "$schema"])
}

pub fn preset(root: &Node) -> Read<(Tuning, Vec<String>)> {
    let record = Record::new(root, preset_keys())?;
    let mut tuning = shared(SHARED_KEYS.map(|key| record.field(key)))?;
    let rate = tuning.tick_rate;
    for key in Param::ALL {
        match record.field(key.name()).get(|node| number(key.row(), node, rate))? {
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
    for (key, count) in TICK_COUNTS {
        let (field, seconds) = (record.field(count), tuning.values.get(key));
        let derived = ticks::in_length(seconds, rate);
        if let Some(given) = field.get(points)?.filter(|&given| given != f64::from(derived)) {
            let (given, key) = (figure(given), key.name());
            warnings.push(format!(
                "{count} is {given}, but a {key} of {seconds} s lasts {derived} ticks at {rate} Hz; the seconds rule"
            ));
        }
    }
    Ok((tuning, warnings))
}
