//! Reading files into the editor. One that cannot be read leaves the open document as it was.

use std::path::Path;

use super::{Source, file_name};
use crate::analysis::Baseline;
use crate::editor::{Action, Choice, Document, Edit, Editor, FileAction, Focus, Prompt};
use crate::format::{Format, Kind, Loaded, ReadError, read};
use crate::host::{self, Contents, Fingerprint, PresetForm};
use crate::model::Tuning;
use crate::units::number::counted;
use crate::{presets, share};

const WHY: &str = "Why?";

struct Opened {
    tuning: Tuning,
    source: Source,
    warnings: Vec<String>,
}

/// In memory, export targets are absolute, so that they stay right through Save as and undo.
fn read_file(path: &Path) -> Result<Opened, String> {
    let bytes = host::read_file(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let loaded = read::parse(&bytes, Format::of_path(path))
        .map_err(|error| ReadError { path: Some(path.into()), ..error }.to_string())?;
    let Loaded { mut tuning, kind, warnings, bytes } = loaded;
    for target in &mut tuning.exports {
        target.path = host::resolve_target(path, &target.path).to_string_lossy().into_owned();
    }
    if kind == Kind::Preset {
        let Tuning { enemies, fights, .. } = presets::standard();
        (tuning.enemies, tuning.fights) = (enemies, fights);
    }
    Ok(Opened {
        tuning,
        warnings,
        source: Source { path: path.into(), kind, fingerprint: Some(Fingerprint::of(&bytes)), bytes },
    })
}

impl Editor {
    /// Opens the file named on the command line. `overridden` is its tuning after any `--set`, taken as an edit.
    pub fn open_at_start(&mut self, path: &Path, overridden: Option<&Tuning>) {
        self.open(&std::path::absolute(path).unwrap_or_else(|_| path.into()));
        if let Some(view @ &Tuning { values, tick_rate, .. }) = overridden {
            let mut changed = Tuning { values, tick_rate, ..Tuning::clone(self.document.tuning()) };
            changed.take_numbers(&[], view);
            self.edit(Edit::Replace(Box::new(changed)));
        }
        self.refresh();
    }

    pub(super) fn start_document(&mut self, tuning: Tuning, source: Option<Source>) {
        self.end_take();
        self.document = Document::new(tuning);
        self.focus = Focus { baseline: self.focus.baseline.take(), ..Focus::opening(self.document.tuning()) };
        self.playback.rewind(false);
        self.clear_results();
        let last_export = self
            .document
            .tuning()
            .exports
            .iter()
            .rfind(|it| Contents::of_path(Path::new(&it.path)) == Contents::Preset);
        let form = last_export.and_then(|target| PresetForm::of_path(Path::new(&target.path)));
        self.files.export_form = form.unwrap_or(self.files.export_form);
        self.files.export_all_variants = last_export.is_some_and(|target| target.all_variants);
        self.files.consent.switch_to(source.as_ref().map(|source| source.path.as_path()));
        self.files.set_source(source);
        (self.files.export_on_change, self.notice) = (false, None);
    }

    pub(super) fn open(&mut self, path: &Path) {
        if share::is_page(path) {
            return self.open_page(path);
        }
        match read_file(path) {
            Err(error) => self.report_failure("The file could not be opened", error),
            Ok(Opened { tuning, source, warnings }) => {
                let is_preset = source.kind == Kind::Preset;
                self.start_document(tuning, Some(source));
                self.remember_recent(path);
                if !warnings.is_empty() {
                    self.warn(warnings.join("; "), None);
                } else if is_preset {
                    self.tell("A preset has no fights, so these are Standard's. Save will ask for a new name.");
                }
            }
        }
    }

    pub(super) fn open_baseline(&mut self, path: &Path) {
        match host::load_tuning(path) {
            Ok(loaded) => self.set_baseline(Baseline { name: file_name(path), ..Baseline::of(&loaded.tuning) }),
            Err(error) => self.report_failure("The baseline could not be read", error),
        }
    }

    pub(in crate::editor) fn notice_change_on_disk(&mut self) {
        self.files.watcher.forget_change();
        // A warning about the last change no longer holds.
        self.notice.take_if(|notice| notice.offer.as_ref().is_some_and(|offer| offer.label == WHY));
        let Some(source) = &self.files.source else { return };
        let name = file_name(&source.path);
        match read_file(&source.path) {
            Ok(opened) if opened.source.fingerprint == source.fingerprint => {}
            Ok(_) if self.document.is_unsaved() => {
                // Even with its edits undone, the document is no longer what the file holds.
                self.document.mark_unsaved();
                let message = "You also have unsaved edits here. Reloading can be undone.";
                self.ask(
                    format!("{name} changed on disk"),
                    message,
                    vec![Choice::new("Reload", FileAction::Reload)],
                    "Keep mine",
                );
            }
            Ok(_) => self.reload(),
            Err(message) => {
                let (title, choices) =
                    (format!("{name} cannot be read"), vec![Choice::new("Save mine", FileAction::Save)]);
                let why = Action::Ask(Prompt::Question { title, message, choices, dismissal: "Close" });
                self.warn(
                    format!("{name} changed on disk but cannot be read, so it was not reloaded"),
                    Some(Choice::new(WHY, why)),
                );
            }
        }
    }

    pub(super) fn reload(&mut self) {
        match self.files.source.as_ref().map(|source| read_file(&source.path)) {
            Some(Ok(Opened { tuning, source, .. })) => {
                // Other targets, or other variants for them, are not what the user switched it on for.
                self.files.export_on_change &= tuning.exports == self.document.tuning().exports;
                self.edit(Edit::Replace(Box::new(tuning)));
                self.document.mark_saved();
                self.tell(format!("Reloaded {}, which changed on disk", file_name(&source.path)));
                self.files.source = Some(source);
            }
            Some(Err(error)) => self.report_failure("The file could not be reloaded", error),
            None => {}
        }
    }

    pub(in crate::editor) fn offer_recovery(&mut self) {
        let Some(copy) = self.files.abandoned.front() else { return };
        let name = copy.original.as_ref().map_or_else(|| copy.tuning.name.clone(), |file| file_name(&file.path));
        let age = match host::since_1970().saturating_sub(copy.saved).as_secs() as usize / 60 {
            0 => "under a minute".into(),
            minutes @ ..120 => counted(minutes, "minute"),
            minutes @ ..2880 => counted(minutes / 60, "hour"),
            minutes => counted(minutes / 1440, "day"),
        };
        let message = format!("Guardsmith closed before changes to {name} were saved. The copy is {age} old.");
        let choices =
            vec![Choice::new("Recover", FileAction::Recover), Choice::new("Discard", FileAction::DiscardRecovery)];
        self.ask("Recover unsaved work?", message, choices, "Later");
    }

    /// The copy comes back as an edit of its file, so that undo shows what is on disk.
    pub(super) fn recover(&mut self) {
        let Some(copy) = self.files.abandoned.pop_front() else { return };
        let mut changed = None;
        match copy.original.as_ref().and_then(|file| Some((read_file(&file.path).ok()?, file.fingerprint))) {
            Some((Opened { tuning, source, .. }, fingerprint)) => {
                // Saving must be judged against the file that the work started from, and not against today's.
                if source.fingerprint != fingerprint && tuning != copy.tuning {
                    changed = Some(file_name(&source.path));
                }
                let source = if changed.is_some() { Source { fingerprint, ..source } } else { source };
                self.start_document(tuning, Some(source));
                self.edit(Edit::Replace(Box::new(copy.tuning.clone())));
            }
            None => {
                self.start_document(copy.tuning.clone(), None);
                self.document.mark_unsaved();
            }
        }
        self.follow_document();
        if let Some(keeper) = &self.files.keeper {
            keeper.discard_once_kept(copy);
        }
        match changed {
            None => self.tell("Recovered your work. It is not saved yet."),
            Some(name) => {
                self.warn(format!("Recovered your work, but {name} may be newer. Undo shows what it holds."), None)
            }
        }
    }

    pub(super) fn discard_recovery(&mut self) {
        if let Some(Err(error)) = self.files.abandoned.pop_front().map(|copy| copy.discard()) {
            self.warn(format!("The copy could not be deleted: {}", host::in_words(&error)), None);
        }
        self.offer_recovery();
    }
}
