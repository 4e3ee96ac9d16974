use std::path::PathBuf;

use clap::Args;

use super::input::{Input, InputFile, Overrides};
use super::page::{Cell, Page};
use super::{Outcome, Refusal, Status, terminal};
use crate::format::Kind;
use crate::host::{self, Consent, Contents, ExportError, Planned, back_up, is_in_project, resolve_target, same_file};

/// Write the preset that a game loads, or the enemies' moves
#[derive(Args)]
#[command(after_help = "\
With --all-variants, hero.guard.json gives hero.tower.easy.guard.json and so on.
A name that ends in .moves.json, .csv or .tsv gets the enemies' moves.

Examples:
  guardsmith export duel.tuning.ron game/duel.guard.json
  guardsmith export duel.tuning.ron game/easy.guard.ron --variant Easy
  guardsmith export duel.tuning.ron game/hero.guard.h --all-variants
  guardsmith export duel.tuning.ron game/duel.moves.json --moves
  guardsmith export duel.tuning.ron --check")]
pub struct Export {
    #[command(flatten)]
    input: Input,
    /// The preset to write, ending in .ron, .json, or .h for C [default: every target that the file remembers]
    out: Option<PathBuf>,
    /// Write a file for every combination of variants, named after OUT; --variant picks among them
    #[arg(long, requires = "out")]
    all_variants: bool,
    /// Write the enemies' moves instead, to an OUT that ends in .csv, .tsv or .json
    #[arg(long, requires = "out")]
    moves: bool,
    /// Write nothing, and exit 1 if a file is missing or stale
    #[arg(long)]
    check: bool,
    /// Replace a file that holds something else. A tuning file is never replaced
    #[arg(long, conflicts_with = "check")]
    force: bool,
    /// Agree, from now on, to this tuning's remembered targets that are hidden or outside its project
    #[arg(long, conflicts_with_all = ["check", "out"])]
    trust: bool,
}

impl Export {
    pub fn run(self) -> Outcome {
        let document = self.input.open()?;
        let files = self.plan(&document)?;
        self.seek_consent(&document, &files)?;
        let (mut status, mut refused) = (Status::Done, 0);
        // One locked file does not hold up the others.
        for file in &files {
            match self.export(&document, file) {
                Ok(Status::Done) => {}
                Ok(Status::Failed) => status = Status::Failed,
                Err(refusal) if files.len() == 1 => return Err(refusal),
                Err(refusal) => {
                    terminal::error(&refusal.to_string());
                    refused += 1;
                }
            }
        }
        if refused == 0 { Ok(status) } else { Err(format!("{refused} of {} targets failed", files.len()).into()) }
    }

    /// Where there are several files, each has its own variants, and `--variant` picks among them.
    fn plan(&self, document: &InputFile) -> Result<Vec<Planned>, Refusal> {
        let tuning = &document.loaded.tuning;
        let wanted = tuning.combination(&self.input.overrides.variant)?;
        let mut files = match &self.out {
            Some(out) if self.all_variants => Planned::all(out, tuning)?,
            Some(out) => vec![Planned::one(out, &wanted)],
            None => remembered(document)?,
        };
        files.iter_mut().filter(|_| self.moves).for_each(|file| file.contents = Contents::Moves);
        files.retain(|file| wanted.iter().all(|name| file.variants.contains(name)));
        if files.is_empty() {
            let (name, variants) = (document.path.display(), wanted.join(", "));
            return Err(match (self.all_variants, wanted.is_empty()) {
                (true, _) => format!("no combination has the variants {variants}; leave out --all-variants"),
                (false, true) => format!("{name} remembers no export targets; give OUT"),
                (false, false) => format!("{name} remembers no export targets for the variant {variants}; give OUT"),
            }
            .into());
        }
        Ok(Planned::without_clashes(files)?)
    }

    /// Whoever wrote the file chose its targets, and a script cannot be asked. Naming a place as OUT agrees to it too.
    fn seek_consent(&self, document: &InputFile, files: &[Planned]) -> Result<(), Refusal> {
        if document.loaded.tuning.exports.is_empty() {
            return Ok(());
        }
        let mut consent = Consent::new(host::data_dir());
        consent.switch_to(Some(&document.path));
        let places = files.iter().map(|file| file.place.as_path());
        let mut odd = Vec::from_iter(places.filter(|it| !consent.covers(it) && !is_in_project(&document.path, it)));
        odd.dedup();
        if self.trust || self.out.is_some() && !self.check {
            consent.give(odd, Some(&document.path));
        } else if !self.check && !odd.is_empty() {
            let places = Vec::from_iter(odd.iter().map(|place| place.display().to_string())).join(", ");
            return Err(format!(
                "nothing was written, because {} names targets that are hidden or outside its project: {places}; \
                 --trust agrees to them",
                document.path.display()
            )
            .into());
        }
        Ok(())
    }

    fn export(&self, document: &InputFile, file: &Planned) -> Outcome {
        let (path, name) = (&file.path, file.path.display());
        let overrides = Overrides { variant: file.variants.clone(), ..self.input.overrides.clone() };
        let tuning = overrides.view(&document.loaded.tuning)?;
        let export = host::Export::of(file, &tuning, host::data_dir().as_deref())?;
        let is_input = document.loaded.kind == Kind::Preset && same_file(path, &document.path);
        let (line, status) = if export.is_fresh() {
            (format!("{name} is up to date").into(), Status::Done)
        } else if self.check {
            (Cell::bad(format!("{name} is {}", if host::exists(path) { "stale" } else { "missing" })), Status::Failed)
        } else if is_input && !self.force {
            return Err(format!("{name} is the file being read, so it was left alone; --force replaces it").into());
        } else {
            if self.out.is_none() && (self.force || !export.holds_other()) {
                back_up_strangers(document, file, &export, &tuning.name)?;
            }
            match export.write(self.force) {
                Ok(_) => (format!("Wrote {name}").into(), Status::Done),
                Err(error @ ExportError::HoldsOther { .. }) => {
                    return Err(format!("{error}; --force replaces it").into());
                }
                Err(error) => return Err(error.into()),
            }
        };
        Page::default().line(line).print()?;
        Ok(status)
    }
}

fn remembered(document: &InputFile) -> Result<Vec<Planned>, Refusal> {
    let (tuning, here, mut files) = (&document.loaded.tuning, host::working_folder(), Vec::new());
    for target in &tuning.exports {
        let path = resolve_target(&document.path, &target.path);
        files.extend(Planned::of(target, path.strip_prefix(&here).unwrap_or(&path), tuning)?);
    }
    Ok(files)
}

/// Keeps what a remembered target holds, unless that is an export of this tuning or lies in its project.
fn back_up_strangers(document: &InputFile, file: &Planned, export: &host::Export, name: &str) -> Result<(), Refusal> {
    let is_odd = !is_in_project(&document.path, &file.place);
    if export.holds_other() || is_odd && export.name_held().is_some_and(|held| held != name) {
        let copy = back_up(&file.path)?;
        terminal::warn(&format!("{} held something else; a copy is kept as {}", file.path.display(), copy.display()));
    }
    Ok(())
}
