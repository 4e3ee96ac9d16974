use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Enemy, Fight, Goal, Hero, Param, PlayerSettings, Population, Reason, Values, Variant};

/// The values, and the fights and goals that they are tuned against.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    pub name: String,
    /// What the tuning is for, in the designer's words.
    pub about: String,
    pub tick_rate: u32,
    pub typical_hit: f64,
    pub runs: u32,
    pub seed: u64,
    /// Numbers of the rule checks that are waived.
    pub skip_checks: BTreeSet<u8>,
    /// Holds the file's top-level `refillWhileRecovering` too.
    pub values: Values,
    pub reasons: BTreeMap<Param, String>,
    /// What each value was when its reason was written.
    pub reasons_written_for: BTreeMap<Param, f64>,
    pub number_reasons: Vec<Reason>,
    pub players: PlayerSettings,
    /// The people behind the player `testers`, unless only their timing together is known.
    pub population: Option<Population>,
    pub variants: Vec<Variant>,
    pub exports: Vec<ExportTarget>,
    pub hero: Hero,
    pub enemies: Vec<Enemy>,
    pub fights: Vec<Fight>,
    pub goals: Vec<Goal>,
}

/// A preset file that a tuning is exported to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportTarget {
    /// Relative to the tuning file, with forward slashes.
    pub path: String,
    /// The variants to export in combination; none for the tuning's own values.
    pub variants: Vec<String>,
    /// Whether it stands for a file for every combination.
    pub all_variants: bool,
}

impl ExportTarget {
    pub fn new(path: impl Into<String>, variants: Vec<String>) -> Self {
        Self { path: path.into(), variants, all_variants: false }
    }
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
            number_reasons: Vec::new(),
            players: PlayerSettings::default(),
            population: None,
            variants: Vec::new(),
            exports: Vec::new(),
            hero: Hero::default(),
            enemies: Vec::new(),
            fights: Vec::new(),
            goals: Vec::new(),
        }
    }
}

impl Tuning {
    pub fn fight_index(&self, name: &str) -> Option<usize> {
        self.fights.iter().position(|fight| fight.name == name)
    }

    /// Whether two amounts of a value act alike. Lengths compare by their tick counts.
    pub fn same_value(&self, key: Param, one: f64, other: f64) -> bool {
        key.row().acts_alike(one, other, self.tick_rate)
    }
}
