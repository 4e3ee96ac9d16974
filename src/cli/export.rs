use std::path::{Path, PathBuf};

use clap::Args;

use super::destination::same_file;
use super::input::{Input, InputFile, Overrides};
use super::page::{Cell, Page};
use super::{Outcome, Refusal, Status, terminal};
use crate::format::Kind;
use crate::host::{ExportError, Exported, export, export_is_fresh, resolve_target};
use crate::model::Tuning;

/// Write the preset that a game loads
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith export duel.tuning.ron game/duel.guard.json
  guardsmith export duel.tuning.ron game/easy.guard.ron --variant Easy
  guardsmith export duel.tuning.ron --check")]
pub struct Export {
    #[command(flatten)]
    input: Input,
    /// The preset to write, ending in .ron or .json [default: every target that the file remembers]
    out: Option<PathBuf>,
    /// Write nothing, and exit 1 if a preset is missing or stale
    #[arg(long)]
    check: bool,
    /// Replace a file that is not a preset. A tuning file is never replaced
    #[arg(long, conflicts_with = "check")]
    force: bool,
}

impl Export {
    pub fn run(self) -> Outcome {
        let document = self.input.open()?;
        if let Some(out) = &self.out {
            return self.export(&document, out, &document.tuning);
        }
        let targets = self.remembered(&document)?;
        let (mut status, mut refused) = (Status::Done, 0);
        // One locked file does not hold up the others.
        for (path, overrides) in &targets {
            match overrides.view(&document.loaded.tuning).and_then(|tuning| self.export(&document, path, &tuning)) {
                Ok(Status::Done) => {}
                Ok(Status::Failed) => status = Status::Failed,
                Err(refusal) if targets.len() == 1 => return Err(refusal),
                Err(refusal) => {
                    terminal::error(&refusal.to_string());
                    refused += 1;
                }
            }
        }
        if refused == 0 { Ok(status) } else { Err(format!("{refused} of {} targets failed", targets.len()).into()) }
    }

    /// Each target with its own variant. `--variant` picks among them.
    fn remembered(&self, document: &InputFile) -> Result<Vec<(PathBuf, Overrides)>, Refusal> {
        let (file, Overrides { set, variant }) = (&document.loaded.tuning, &self.input.overrides);
        let wanted = file.combination(variant)?;
        let here = std::env::current_dir().unwrap_or_default();
        let targets: Vec<_> = (file.exports.iter())
            .filter(|target| wanted.iter().all(|name| target.variants.contains(name)))
            .map(|target| {
                let path = resolve_target(&document.path, &target.path);
                let short = path.strip_prefix(&here).unwrap_or(&path).to_owned();
                (short, Overrides { set: set.clone(), variant: target.variants.clone() })
            })
            .collect();
        if targets.is_empty() {
            let which =
                if wanted.is_empty() { String::new() } else { format!(" for the variant {}", wanted.join(", ")) };
            return Err(format!("{} remembers no export targets{which}; give OUT", document.path.display()).into());
        }
        Ok(targets)
    }

    fn export(&self, document: &InputFile, path: &Path, tuning: &Tuning) -> Outcome {
        let name = path.display();
        let is_input = document.loaded.kind == Kind::Preset && same_file(path, &document.path);
        let (line, status) = if export_is_fresh(path, tuning)? {
            (format!("{name} is up to date").into(), Status::Done)
        } else if self.check {
            (Cell::bad(format!("{name} is {}", if path.exists() { "stale" } else { "missing" })), Status::Failed)
        } else if is_input && !self.force {
            return Err(format!("{name} is the file being read, so it was left alone; --force replaces it").into());
        } else {
            match export(path, tuning, self.force) {
                Ok(Exported::Written) => (format!("Wrote {name}").into(), Status::Done),
                Ok(Exported::Unchanged) => (format!("{name} is up to date").into(), Status::Done),
                Err(error @ ExportError::NotAPreset { .. }) => {
                    return Err(format!("{error}; --force replaces it").into());
                }
                Err(error) => return Err(error.into()),
            }
        };
        Page::default().line(line).print()?;
        Ok(status)
    }
}
