use std::collections::{BTreeMap, BTreeSet};

use super::{Fight, Goal, Key, PlayerSettings, ValueInfo, Values};
use crate::units::{Unit, ticks};

/// The values, and the fights and goals that they are tuned against.
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    pub name: String,
    /// What the tuning is for, in the designer's words.
    pub about: String,
    pub tick_rate: u32,
    pub typical_hit: f64,
    pub runs: u32,
    pub seed: u64,
    /// Numbers of the rule checks that are waived, 1 to 12.
    pub skip_checks: BTreeSet<u8>,
    /// Holds the file's top-level `refillWhileRecovering` too.
    pub values: Values,
    pub reasons: BTreeMap<Key, String>,
    /// What each value was when its reason was written.
    pub reasons_written_for: BTreeMap<Key, f64>,
    pub players: PlayerSettings,
    pub variants: Vec<Variant>,
    pub exports: Vec<ExportTarget>,
    pub fights: Vec<Fight>,
    pub goals: Vec<Goal>,
}

/// A named set of overrides of a tuning's values, such as Easy or Hard.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    pub name: String,
    pub values: BTreeMap<Key, f64>,
}

/// A preset file that a tuning is exported to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportTarget {
    /// Relative to the tuning file, with forward slashes.
    pub path: String,
    pub variant: Option<String>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            name: "Untitled".into(),
            about: String::new(),
            tick_rate: 60,
            typical_hit: 20.0,
            runs: 200,
            seed: 1,
            skip_checks: BTreeSet::new(),
            values: Values::default(),
            reasons: BTreeMap::new(),
            reasons_written_for: BTreeMap::new(),
            players: PlayerSettings::default(),
            variants: Vec::new(),
            exports: Vec::new(),
            fights: Vec::new(),
            goals: Vec::new(),
        }
    }
}

impl Tuning {
    pub fn fight_index(&self, name: &str) -> Option<usize> {
        self.fights.iter().position(|fight| fight.name == name)
    }

    pub fn variant(&self, name: &str) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.name == name)
    }

    /// This tuning as one of its variants sees it: the variant's values, under a name that says so.
    pub fn as_variant(&self, variant: &Variant) -> Self {
        Self { name: format!("{} ({})", self.name, variant.name), values: variant.over(self.values), ..self.clone() }
    }

    /// Whether two amounts of a value act alike. Lengths compare by their tick counts.
    pub fn same_value(&self, key: Key, one: f64, other: f64) -> bool {
        match ValueInfo::of(key).unit {
            Unit::Seconds => ticks::in_length(one, self.tick_rate) == ticks::in_length(other, self.tick_rate),
            _ => (one - other).abs() < 1e-9,
        }
    }

    /// The amount that a value's reason was written for, if the value has moved since.
    pub fn outdated_reason(&self, key: Key) -> Option<f64> {
        self.reasons.get(&key)?;
        let written_for = *self.reasons_written_for.get(&key)?;
        (!self.same_value(key, written_for, self.values.get(key))).then_some(written_for)
    }
}

impl Variant {
    pub fn over(&self, base: Values) -> Values {
        self.values.iter().fold(base, |values, (&key, &value)| values.with(key, value))
    }
}
