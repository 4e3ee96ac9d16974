//! What goes into the game: presets, moves and runtimes. Exports come from the document, so never from a mistake or a baseline.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::action::ExportOrder;
use super::file_name;
use crate::editor::{Choice, Edit, Editor, FileAction, Purpose};
use crate::engines::Engine;
use crate::host::{
    self, Export, ExportError, Exported, Fingerprint, InstallError, PlanError, Planned, Stopwatch, read_bounded,
};
use crate::model::{ExportTarget, Tuning};
use crate::units::number::counted;

const NOT_EXPORTED: &str = "Nothing was exported";
/// The least time between two exports during a drag.
const DRAG_PAUSE: Duration = Duration::from_millis(80);

/// The path as it comes back from a saved tuning, so that one file is one target however it was spelt.
fn as_remembered(path: &Path) -> PathBuf {
    host::resolve_target(path, &host::relative_target(path, path))
}

fn is_same_target(one: &ExportTarget, other: &ExportTarget) -> bool {
    one.path == other.path && one.all_variants == other.all_variants
}

impl Editor {
    /// The document as it is exported, for itself or for a combination of its variants.
    pub fn exported(&self, variants: &[String]) -> Tuning {
        self.document.tuning().with_variants(variants)
    }

    /// Whether an export to a new place writes every combination, and not only what is on show.
    pub fn exports_all_variants(&self) -> bool {
        self.files.export_all_variants && !host::IN_BROWSER && !self.document.tuning().variants.is_empty()
    }

    /// Exports to a place that the user has just picked, and remembers it.
    pub(super) fn export_to(&mut self, path: &Path) {
        if host::IN_BROWSER {
            let written = self.write_export(&Planned::one(path, &self.focus.variants), false);
            return self.report_output(path, written.map(drop));
        }
        let all_variants = self.exports_all_variants();
        let variants = if all_variants { Vec::new() } else { self.focus.variants.clone() };
        let target = ExportTarget { path: as_remembered(path).to_string_lossy().into(), variants, all_variants };
        let known = self.document.tuning().exports.iter().filter(|known| is_same_target(known, &target));
        let planned: Vec<_> = known.chain([&target]).map(|it| Planned::one(path, &it.variants)).collect();
        let order = ExportOrder { targets: vec![target], is_new: true, ..ExportOrder::default() };
        match Planned::without_clashes(planned) {
            Err(PlanError::Clash { one, other, .. }) => {
                let message = format!("It is where this tuning exports {one}. A file cannot hold {other} as well.");
                let choices = vec![
                    Choice::new("Export elsewhere…", FileAction::Ask(Purpose::Export(self.files.export_form))),
                    Choice::new("Replace", FileAction::Export(order)),
                ];
                self.ask(format!("{} is taken", file_name(path)), message, choices, "Cancel");
            }
            _ => self.export(order),
        }
    }

    /// Exports to the remembered places, after asking about any that this user has not chosen.
    pub(super) fn export_targets(&mut self) {
        let targets = self.document.tuning().exports.clone();
        if targets.is_empty() {
            return self.file_now(FileAction::Ask(Purpose::Export(self.files.export_form)));
        }
        let mut unknown = self.plan(&targets).unwrap_or_default();
        unknown.retain(|file| !self.files.consent.covers(&file.place));
        if unknown.is_empty() {
            return self.export(ExportOrder { targets, ..ExportOrder::default() });
        }
        let line = |files: &[Planned]| {
            let fate = match (files.len(), files.iter().filter(|file| host::exists(&file.path)).count()) {
                (1, 0) => "a new file".into(),
                (1, _) => "replaces the file that is there".into(),
                (all, 0) => counted(all, "new file"),
                (all, there) => format!("{all} files, replacing {there}"),
            };
            format!("\n\n{}\n({fate})", files[0].place.display())
        };
        let places: String = unknown.chunk_by(|one, other| one.place == other.place).map(line).collect();
        let message = format!("{} names places that you have not exported it to:{places}", self.document_name());
        let then_on_change = std::mem::take(&mut self.files.export_on_change);
        let order = ExportOrder { targets, then_on_change, ..ExportOrder::default() };
        self.ask("Export to these places?", message, vec![Choice::new("Export", FileAction::Export(order))], "Cancel");
    }

    /// Lets a running game follow a drag. Whatever needs a question or a message waits for the drag's end.
    pub(super) fn follow_drag(&mut self) {
        let tuning = self.document.tuning().clone();
        let is_followed = self.files.followed_in_drag.as_ref().is_some_and(|followed| Arc::ptr_eq(followed, &tuning));
        if !self.files.export_on_change || is_followed || self.files.since_export.elapsed() < DRAG_PAUSE {
            return;
        }
        for file in self.plan(&tuning.exports).unwrap_or_default() {
            if self.files.consent.covers(&file.place) {
                self.write_export(&file, false).ok();
            }
        }
        (self.files.followed_in_drag, self.files.since_export) = (Some(tuning), Stopwatch::start());
    }

    fn plan(&self, targets: &[ExportTarget]) -> Result<Vec<Planned>, PlanError> {
        let files = targets.iter().map(|target| Planned::of(target, Path::new(&target.path), self.document.tuning()));
        Planned::without_clashes(files.collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// As [`Self::plan`], and a new target must not take a file from one that stays.
    fn plan_order(&self, order: &ExportOrder) -> Result<Vec<Planned>, PlanError> {
        let files = self.plan(&order.targets)?;
        let stays = |known: &&ExportTarget| !order.targets.iter().any(|target| is_same_target(known, target));
        for known in self.document.tuning().exports.iter().filter(stays) {
            let theirs = self.plan(std::slice::from_ref(known)).unwrap_or_default();
            Planned::without_clashes([theirs, files.clone()].concat())?;
        }
        Ok(files)
    }

    pub(super) fn export(&mut self, order: ExportOrder) {
        let files = match self.plan_order(&order) {
            Ok(files) => files,
            Err(error) if order.is_new => return self.report_failure(NOT_EXPORTED, error),
            Err(error) => return self.warn(format!("Not exported: {error}"), None),
        };
        let source = self.files.source.as_ref().map(|source| source.path.as_path());
        self.files.consent.give(files.iter().map(|file| file.place.as_path()), source);
        self.files.export_on_change |= order.then_on_change;
        // Every file is tried, so that one that is locked does not hold the others back.
        let (mut written, mut failures) = (false, Vec::new());
        for file in &files {
            match self.write_export(file, order.may_replace.contains(&file.path)) {
                Ok(outcome) => written |= outcome == Exported::Written,
                Err(error) => failures.push(error),
            }
        }
        if !failures.is_empty() {
            return self.report_failed_export(order, failures);
        }
        let names = match files.as_slice() {
            [file] if order.is_new => file.path.display().to_string(),
            few @ ([_] | [_, _] | [_, _, _]) => {
                few.iter().map(|file| file_name(&file.path)).collect::<Vec<_>>().join(", ")
            }
            many => counted(many.len(), "file"),
        };
        if order.is_new {
            order.targets.into_iter().for_each(|target| self.edit(Edit::AddExport(target)));
        }
        self.tell(if written || order.is_new { format!("Exported {names}") } else { format!("Up to date: {names}") });
    }

    fn write_export(&mut self, file: &Planned, overwrite_other: bool) -> Result<Exported, ExportError> {
        let export = Export::of(file, &self.exported(&file.variants), self.files.data_dir.as_deref())?;
        let outcome = export.write(overwrite_other)?;
        // An export over the preset that is open is no change by something else.
        if let Some(source) = self.files.source.as_mut().filter(|source| as_remembered(&source.path) == file.path) {
            source.fingerprint = read_bounded(&file.path).ok().map(|bytes| Fingerprint::of(&bytes));
        }
        Ok(outcome)
    }

    fn report_failed_export(&mut self, mut order: ExportOrder, failures: Vec<ExportError>) {
        let other_file = failures.iter().find_map(|error| match error {
            ExportError::HoldsOther { path, why } => Some((path, why)),
            _ => None,
        });
        if let Some((path, why)) = other_file {
            order.may_replace.push(path.clone());
            let message = format!("{} {why}. Exporting would destroy what it holds.", path.display());
            let choice = Choice::new("Replace", FileAction::Export(order));
            return self.ask(format!("Replace {}?", file_name(path)), message, vec![choice], "Cancel");
        }
        let error = match failures.len() - 1 {
            0 => failures[0].to_string(),
            more => format!("{} (and {more} more)", failures[0]),
        };
        if !order.is_new {
            self.warn(format!("Not exported: {error}"), Some(Choice::new("Retry", FileAction::ExportAgain)));
        } else if matches!(failures[0], ExportError::Save(_) | ExportError::Unreadable { .. }) {
            let elsewhere = Choice::new("Export elsewhere…", FileAction::Ask(Purpose::Export(self.files.export_form)));
            self.ask(NOT_EXPORTED, error, vec![Choice::new("Retry", FileAction::Export(order)), elsewhere], "Cancel");
        } else {
            self.report_failure(NOT_EXPORTED, error);
        }
    }

    pub(super) fn install_runtime(&mut self, engine: Engine, dir: &Path, replace: bool) {
        match if replace { host::install_replacing(engine, dir) } else { host::install(engine, dir) } {
            Ok(installed) => {
                let kept = installed.note_on_kept().map(|note| format!(". {note}")).unwrap_or_default();
                self.tell(format!("Wrote the {} runtime to {}{kept}", engine.title(), dir.display()));
            }
            Err(error @ InstallError::WouldReplace { .. }) => {
                let choice = Choice::new("Replace", FileAction::OverwriteRuntime(engine, dir.into()));
                self.ask("Replace changed files?", error, vec![choice], "Cancel");
            }
            Err(error) => self.report_failure("The runtime was not written", error),
        }
    }
}
