use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::against::Against;
use super::input::Input;
use super::page::Page;
use super::{Outcome, Status, destination, terminal};
use crate::analysis::Baseline;
use crate::report::{Remake, SheetInput, sheet};

/// Write the review sheet: one HTML file that shows why each value was chosen
#[derive(Args)]
#[command(group = ArgGroup::new("comparison").multiple(true))]
#[command(after_help = "\
Examples:
  guardsmith report duel.tuning.ron review.html
  guardsmith report duel.tuning.ron review.html --against shipped.guard.json
  guardsmith report duel.tuning.ron review.html --against-set parryWindow=0.2")]
pub struct Report {
    #[command(flatten)]
    input: Input,
    /// The sheet to write, ending in .html
    out: PathBuf,
    /// A tuning file or preset to compare with, as the baseline
    #[arg(long, value_name = "OTHER", group = "comparison")]
    against: Option<PathBuf>,
    #[command(flatten)]
    other: Against,
}

impl Report {
    pub fn run(self) -> Outcome {
        let document = self.input.open()?;
        let baseline = self.other.open(self.against.as_deref(), &document)?.as_ref().map(Baseline::of);
        let out = destination::check_output(&self.out, &["html", "htm"])?;
        let remake = Remake {
            variants: &self.input.overrides.variant,
            sets: &self.input.overrides.set,
            against: self.against.as_deref(),
            against_variants: &self.other.against_variant,
            against_sets: &self.other.against_set,
            against_name: self.other.against_name.as_deref(),
        };
        let input = SheetInput {
            command: Some(remake.command(&document.path)),
            document: self.input.overrides.store(&document.loaded.tuning, &document.tuning)?,
            variants: document.loaded.tuning.combination(&self.input.overrides.variant)?,
            tuning: document.tuning,
            baseline,
        };
        let html = terminal::with_progress("Reviewing", |progress| sheet(&input, progress))?;
        out.replace(html.as_bytes())?;
        Page::default().line(format!("Wrote {}", self.out.display())).print()?;
        Ok(Status::Done)
    }
}
