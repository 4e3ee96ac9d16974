//! What goes into the game: presets and runtimes. Exports come from the document, so never from a mistake or a baseline.

use std::path::{Path, PathBuf};

use super::{file_name, fingerprint};
use crate::editor::{Choice, Edit, Editor, FileAction, Purpose};
use crate::engines::{self, Engine, InstallError};
use crate::format::Format;
use crate::host::{self, ExportError, Exported, read_bounded};
use crate::model::{ExportTarget, Tuning};

/// The path as it comes back from a saved tuning, so that one file is one target however it was spelt.
fn as_remembered(path: &Path) -> PathBuf {
    host::resolve_target(path, &host::relative_target(path, path))
}

impl Editor {
    /// The document as it is exported, for itself or for a combination of its variants.
    pub fn exported(&self, variants: &[String]) -> Tuning {
        self.document.tuning().with_variants(variants)
    }

    /// Exports, and remembers the place.
    pub(super) fn export_to(&mut self, path: &Path, variants: Vec<String>, overwrite: bool) {
        let target = ExportTarget::new(as_remembered(path).to_string_lossy(), variants);
        if self.write_target(&target, overwrite).is_some() {
            self.edit(Edit::AddExport(target));
            self.tell(format!("Exported {}", path.display()));
        }
    }

    pub(super) fn export_targets(&mut self) {
        let targets = self.document.tuning().exports.clone();
        if targets.is_empty() {
            return self.file_now(FileAction::Ask(Purpose::Export(Format::Ron)));
        }
        // Every target is tried, so that one locked file does not hold the others back.
        let outcomes: Vec<Option<Exported>> = targets.iter().map(|target| self.write_target(target, false)).collect();
        if !outcomes.contains(&None) {
            let names = targets.iter().map(|target| file_name(Path::new(&target.path))).collect::<Vec<_>>().join(", ");
            self.tell(if outcomes.contains(&Some(Exported::Written)) {
                format!("Exported {names}")
            } else {
                format!("Up to date: {names}")
            });
        }
    }

    fn write_target(&mut self, target: &ExportTarget, overwrite: bool) -> Option<Exported> {
        let path = Path::new(&target.path);
        let error = match host::export(path, &self.exported(&target.variants), overwrite) {
            Ok(outcome) => {
                // An export over the preset that is open is no change by something else.
                let source = self.files.source.as_mut().filter(|source| as_remembered(&source.path) == path);
                if let Some((bytes, source)) = source.and_then(|source| Some((read_bounded(path).ok()?, source))) {
                    source.fingerprint = fingerprint(&bytes);
                }
                return Some(outcome);
            }
            Err(error) => error,
        };
        let remembered = self.document.tuning().exports.contains(target);
        match error {
            ExportError::NotAPreset { .. } => {
                let choice =
                    Choice::new("Replace", FileAction::OverwriteWithExport(path.into(), target.variants.clone()));
                let message = format!("{} is not a preset. Exporting would destroy what it holds.", path.display());
                self.ask(format!("Replace {}?", file_name(path)), message, vec![choice], "Cancel");
            }
            _ if remembered => {
                self.warn(format!("Not exported: {error}"), Some(Choice::new("Retry", FileAction::ExportAgain)))
            }
            ExportError::Save(_) | ExportError::Unreadable { .. } => {
                let retry =
                    FileAction::Chosen { purpose: Purpose::Export(Format::Ron), path: path.into(), asked: true };
                let elsewhere = FileAction::Ask(Purpose::Export(Format::of_path(path).unwrap_or(Format::Ron)));
                let choices = vec![Choice::new("Retry", retry), Choice::new("Export elsewhere…", elsewhere)];
                self.ask("The preset was not exported", error, choices, "Cancel");
            }
            _ => self.report_failure("The preset was not exported", error),
        }
        None
    }

    pub(super) fn install_runtime(&mut self, engine: Engine, dir: &Path, replace: bool) {
        match if replace { engines::install_replacing(engine, dir) } else { engines::install(engine, dir) } {
            Ok(_) => self.tell(format!("Wrote the {} runtime to {}", engine.title(), dir.display())),
            Err(error @ InstallError::WouldReplace { .. }) => {
                let choice = Choice::new("Replace", FileAction::OverwriteRuntime(engine, dir.into()));
                self.ask("Replace changed files?", error, vec![choice], "Cancel");
            }
            Err(error) => self.report_failure("The runtime was not written", error),
        }
    }
}
