//! The arguments that commands share: FILE, `--set`, `--variant`, and the random draws.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{Refusal, terminal};
use crate::format::{Kind, Loaded};
use crate::host;
use crate::model::{Address, Fight, Param, Tuning, limits, lookup, validate};
use crate::sim::Mistake;
use crate::units::{Unit, names, quantity};

/// Flatten this into a command, and call [`Input::open`].
#[derive(Args)]
pub struct Input {
    /// A tuning file or preset, in RON or JSON
    pub file: PathBuf,
    #[command(flatten)]
    pub overrides: Overrides,
}

#[derive(Args, Clone)]
pub struct Overrides {
    /// Change any number, as in parryWindow=9f, Warden/health=600 or hero/dodge/invulnerable=12f; repeatable
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment, display_order = 100)]
    pub set: Vec<(String, String)>,
    /// Use one of the file's variants; repeat it to combine one from each group
    #[arg(long, value_name = "NAME", display_order = 101)]
    pub variant: Vec<String>,
}

/// A file, and the tuning that a command works on.
pub struct InputFile {
    pub path: PathBuf,
    /// As it is on disk.
    pub loaded: Loaded,
    /// After `--variant` and `--set`; valid.
    pub tuning: Tuning,
}

impl Input {
    /// Reads the file, prints its warnings, and applies the overrides.
    pub fn open(&self) -> Result<InputFile, Refusal> {
        let loaded = load(&self.file)?;
        Ok(InputFile { path: self.file.clone(), tuning: self.overrides.view(&loaded.tuning)?, loaded })
    }
}

/// Reads a file and prints its warnings.
pub fn load(path: &Path) -> Result<Loaded, Refusal> {
    let loaded = host::load_tuning(path)?;
    terminal::warn_about(path, &loaded.warnings);
    Ok(loaded)
}

impl Overrides {
    /// `tuning` with the variant's values, and then the assignments.
    pub fn view(&self, tuning: &Tuning) -> Result<Tuning, Refusal> {
        let mut view = tuning.with_variants(&tuning.combination(&self.variant)?);
        let is_rate = |name: &str| names::alike(name, "tickRate");
        let mut assignments = Vec::from_iter(&self.set);
        // The tick rate goes first, since it says how long a frame is.
        assignments.sort_by_key(|(name, _)| !is_rate(name));
        for (name, text) in assignments {
            let assigned = if is_rate(name) { set_tick_rate(&mut view, text) } else { assign(&mut view, name, text) };
            assigned.map_err(|refusal| format!("cannot set {name}: {refusal}"))?;
        }
        validate(&view)?;
        Ok(view)
    }

    /// The file's tuning with the tick rate and numbers of `view`. Its values go into a variant if any was named.
    pub fn store(&self, file: &Tuning, view: &Tuning) -> Result<Tuning, Refusal> {
        let (mut stored, combination) =
            (Tuning { tick_rate: view.tick_rate, ..file.clone() }, file.combination(&self.variant)?);
        let before = file.values_of(&combination);
        let is_changed =
            |&key: &Param| view.values.get(key) != before.get(key) || view.values.has(key) != before.has(key);
        for key in Param::ALL.into_iter().filter(is_changed) {
            // Lets the editor and the sheet flag a note that was written for the old value.
            if combination.is_empty() && file.reasons.contains_key(&key) {
                stored.reasons_written_for.entry(key).or_insert(before.get(key));
            }
            stored.set_value(&combination, key, view.values.get(key));
        }
        stored.take_numbers(&combination, view);
        Ok(stored)
    }
}

fn set_tick_rate(tuning: &mut Tuning, text: &str) -> Result<(), Refusal> {
    let rate = quantity::parse(text.to_lowercase().trim_end().trim_end_matches("hz"), Unit::Points, 1)?;
    if rate.fract() != 0.0 || !(1.0..=f64::from(limits::TICK_RATE)).contains(&rate) {
        return Err(format!("it must be a whole number from 1 to the limit of {}", limits::TICK_RATE).into());
    }
    tuning.tick_rate = rate as u32;
    Ok(())
}

fn assign(tuning: &mut Tuning, path: &str, text: &str) -> Result<(), Refusal> {
    let address = Address::parse(path, tuning)?;
    let row = address.row();
    if row.unset.is_some() && names::alike(text, "none") {
        tuning.unset_number(&address);
        return Ok(());
    }
    let amount = row.parse(text, tuning.tick_rate)?;
    row.check(amount)?;
    tuning.set_number(&address, amount);
    Ok(())
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.rsplit_once('=').ok_or("write it as KEY=VALUE, such as parryWindow=0.2")?;
    Ok((key.trim().into(), value.into()))
}

pub fn mistake() -> impl TypedValueParser<Value = Mistake> {
    let choices = Mistake::ALL.map(|mistake| PossibleValue::new(mistake.name()).help(mistake.fault()));
    PossibleValuesParser::new(choices)
        .try_map(|name| names::find("mistake", &name, Mistake::ALL.map(Mistake::name)).map(|index| Mistake::ALL[index]))
}

impl InputFile {
    /// The fight of this name, or the first.
    pub fn fight(&self, name: Option<&str>) -> Result<&Fight, Refusal> {
        if self.tuning.fights.is_empty() {
            let lack = if self.loaded.kind == Kind::Preset { "is a preset, so it has" } else { "has" };
            return Err(format!("{} {lack} no fights, and this command needs one", self.path.display()).into());
        }
        Ok(&self.tuning.fights[name.map_or(Ok(0), |name| lookup::fight(&self.tuning, name))?])
    }
}

/// Other random draws than the file's own.
#[derive(Args)]
pub struct Draws {
    /// Runs of each random player [default: the file's]
    #[arg(long, value_name = "N")]
    runs: Option<u32>,
    /// Seed of the random draws [default: the file's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Draws {
    pub fn apply(&self, mut document: InputFile) -> Result<InputFile, Refusal> {
        let tuning = &mut document.tuning;
        tuning.runs = self.runs.unwrap_or(tuning.runs);
        tuning.seed = self.seed.unwrap_or(tuning.seed);
        validate(tuning)?;
        Ok(document)
    }
}
