use std::path::PathBuf;

use clap::Args;

use super::input::Input;
use super::page::Page;
use super::{Outcome, Status};
use crate::engines::vectors::{Summary, VectorsError, save};
use crate::format::Format;

/// Write test vectors, which prove that a game's own guard behaves as the editor showed
#[derive(Args)]
#[command(after_help = "\
For each tick of the twelve checks, the file's fights and ten random ones, the vectors give the button and the hits, \
then the outcomes, damage through, state and meter that must follow.

Examples:
  guardsmith vectors duel.tuning.ron game/tests/vectors.json
  guardsmith vectors duel.guard.json vectors.json --set tickRate=50")]
pub struct Vectors {
    #[command(flatten)]
    input: Input,
    /// The file to write, ending in .json
    out: PathBuf,
    /// Seed of the random fights [default: the file's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Replace a file that holds something else. A tuning file or preset is never replaced
    #[arg(long)]
    force: bool,
}

impl Vectors {
    pub fn run(self) -> Outcome {
        let (mut tuning, name) = (self.input.open()?.tuning, self.out.display());
        if Format::of_path(&self.out) != Some(Format::Json) {
            return Err(format!("{name}: vectors are JSON, so the name must end in .json").into());
        }
        tuning.seed = self.seed.unwrap_or(tuning.seed);
        let Summary { cases, ticks } = match save(&self.out, &tuning, self.force) {
            Err(error @ VectorsError::NotVectors { .. }) => return Err(format!("{error}; --force replaces it").into()),
            saved => saved?,
        };
        Page::default()
            .line(format!("Wrote {name}: {cases} cases, {ticks} ticks at {} Hz", tuning.tick_rate))
            .print()?;
        Ok(Status::Done)
    }
}
