use clap::{Args, ValueEnum};

use super::{Outcome, Status, terminal};
use crate::format::schema;

/// Print the JSON Schema of a tuning file or a preset
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith schema tuning > tuning.schema.json")]
pub struct Schema {
    /// The kind of file
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Tuning,
    Preset,
}

impl Schema {
    pub fn run(self) -> Outcome {
        terminal::print(&match self.kind {
            Kind::Tuning => schema::tuning(),
            Kind::Preset => schema::preset(),
        })?;
        Ok(Status::Done)
    }
}
