//! The other side of a comparison, for `diff` and `report`.

use std::path::Path;

use clap::Args;

use super::Refusal;
use super::input::{self, InputFile, Overrides};
use crate::model::Tuning;
use crate::units::names;

#[derive(Args)]
pub struct Against {
    /// As --set, for OTHER, which is FILE when left out; it also takes refillWhileRecovering=true or false
    #[arg(long, value_name = "KEY=VALUE", value_parser = input::assignment, group = "comparison")]
    pub against_set: Vec<(String, String)>,
    /// As --variant, for OTHER, which is FILE when left out; repeatable
    #[arg(long, value_name = "NAME", group = "comparison")]
    pub against_variant: Vec<String>,
    /// What to call the other side [default: its own name]
    #[arg(long, value_name = "NAME", requires = "comparison")]
    pub against_name: Option<String>,
}

impl Against {
    /// The other side, if one was asked for. With no file, it starts from `document` as it is on disk.
    pub fn open(&self, file: Option<&Path>, document: &InputFile) -> Result<Option<Tuning>, Refusal> {
        let read = file.map(input::load).transpose()?;
        if read.is_none() && self.against_set.is_empty() && self.against_variant.is_empty() {
            return Ok(None);
        }
        let (switches, set) =
            self.against_set.iter().cloned().partition(|(key, _)| names::alike(key, "refillWhileRecovering"));
        let overrides = Overrides { set, variant: self.against_variant.clone() };
        let mut other = overrides.view(&read.as_ref().unwrap_or(&document.loaded).tuning)?;
        for (key, text) in switches {
            let switch = text.trim().to_lowercase().parse();
            other.values.refill_while_recovering = switch.map_err(|_| format!("{key} must be true or false"))?;
        }
        other.name = self.against_name.clone().unwrap_or(other.name);
        Ok(Some(other))
    }
}
