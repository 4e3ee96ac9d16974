use std::path::PathBuf;

use clap::Args;

use super::input::Input;
use super::page::Page;
use super::terminal::with_progress;
use super::{Outcome, Refusal, Status};
use crate::engines::vectors::{self, Summary, is_blank_or_vectors};
use crate::format::Format;
use crate::format::read::{Resemblance, resemblance};
use crate::host::{Seen, read_bounded};

/// Write test vectors, which prove that a game's own guard behaves as the editor showed
#[derive(Args)]
#[command(after_help = "\
For each tick of the rule checks, the file's fights and some random ones, the vectors give the button and the hits, \
then the outcomes, damage through, state and meter that must follow. More than 10,000,000 ticks are refused.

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
        let seen = Seen::now(&self.out)?;
        self.check_what_is_there()?;
        let vectors = vectors::Vectors::new(&tuning).map_err(|refusal| format!("{name} was not written: {refusal}"))?;
        with_progress("Writing", |progress| seen.stream(|mut out| vectors.write(&mut out, progress)))?;
        let Summary { cases, ticks } = vectors.summary;
        Page::default()
            .line(format!("Wrote {name}: {cases} cases, {ticks} ticks at {} Hz", tuning.tick_rate))
            .print()?;
        Ok(Status::Done)
    }

    fn check_what_is_there(&self) -> Result<(), Refusal> {
        let (path, name) = (&self.out, self.out.display());
        let unreadable = |cause| format!("cannot read {name}: {cause}");
        if !crate::host::is_file(path) || crate::host::open(path).and_then(is_blank_or_vectors).map_err(unreadable)? {
            Ok(())
        } else if resemblance(&read_bounded(path).map_err(unreadable)?) != Resemblance::Other {
            Err(format!("{name} is a tuning file or a preset, which vectors never overwrite").into())
        } else if self.force {
            Ok(())
        } else {
            Err(format!("{name} exists and does not hold vectors, so it was left alone; --force replaces it").into())
        }
    }
}
