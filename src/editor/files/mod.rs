//! The document's life on disk: opening, saving, exporting, and never losing work.

mod action;
mod export;
mod open;
mod outputs;
mod save;
mod sharing;

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Choice, Edit, Editor, Request};
use crate::format::Kind;
use crate::format::read::{self, Resemblance};
use crate::host::recovery::{self, Abandoned};
use crate::host::{
    self, Consent, Contents, Fingerprint, Keeper, Original, PresetForm, Seen, Stopwatch, Waker, Watcher,
};
use crate::model::Tuning;
use crate::presets;
pub use action::{FileAction, Purpose};
pub(super) use outputs::Output;

pub struct Files {
    pub source: Option<Source>,
    /// Whether each edit, and each moment of a drag, rewrites the export targets.
    pub export_on_change: bool,
    /// How the next export to a new place is written.
    pub export_form: PresetForm,
    export_all_variants: bool,
    consent: Consent,
    /// The files of outputs that are still being made, as they were when they were chosen.
    awaited: HashMap<PathBuf, Seen>,
    /// What becomes of the [`Output`] that is being worked out.
    pending: Option<outputs::Pending>,
    pub(super) data_dir: Option<PathBuf>,
    /// What the user asked for before being told that there is unsaved work.
    pub(super) after_save: Option<FileAction>,
    /// The document as the export targets last saw it.
    followed: Arc<Tuning>,
    /// What they were last given during a drag, which may yet be cancelled.
    followed_in_drag: Option<Arc<Tuning>>,
    since_export: Stopwatch,
    /// What the recovery copy holds.
    kept: Option<Arc<Tuning>>,
    abandoned: VecDeque<Abandoned>,
    keeper: Option<Keeper>,
    watcher: Watcher,
}

/// The file that the document came from or was last saved to.
pub struct Source {
    /// Absolute.
    pub path: PathBuf,
    pub kind: Kind,
    /// As it was last read or written. A save changes only what the document has changed.
    bytes: Arc<[u8]>,
    /// Of the bytes last read or written, to tell another program's change from this one's. None if they are unknown.
    fingerprint: Option<Fingerprint>,
}

impl Files {
    pub(super) fn new(data_dir: Option<PathBuf>, waker: Waker) -> Self {
        let recovery_dir = data_dir.as_ref().map(|dir| dir.join("recovery"));
        Self {
            source: None,
            export_on_change: false,
            export_form: PresetForm::default(),
            export_all_variants: false,
            consent: Consent::new(data_dir.clone()),
            awaited: HashMap::new(),
            pending: None,
            after_save: None,
            followed_in_drag: None,
            since_export: Stopwatch::start(),
            kept: None,
            followed: Default::default(),
            abandoned: recovery_dir.as_deref().map(recovery::abandoned).unwrap_or_default().into(),
            keeper: recovery_dir.map(|dir| Keeper::start(dir, waker.clone())),
            watcher: Watcher::start(waker),
            data_dir,
        }
    }

    /// Where Save writes without asking: never to a preset.
    pub fn tuning_path(&self) -> Option<&Path> {
        self.source.as_ref().filter(|source| source.kind == Kind::Tuning).map(|source| source.path.as_path())
    }

    fn set_source(&mut self, source: Option<Source>) {
        self.watcher.watch(source.as_ref().map(|source| source.path.clone()));
        self.source = source;
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// "boss" for "boss.tuning.ron".
fn stem(path: &Path) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    name.trim_end_matches(".tuning").trim_end_matches(".guard").to_owned()
}

fn has_ending_for(path: &Path, purpose: Purpose) -> bool {
    path.extension().is_some_and(|ending| purpose.endings().iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// JSON may be a tuning, a preset or a game's own list of moves.
fn purpose_of_dropped(path: &Path) -> Purpose {
    let is_ours = |it: Vec<u8>| read::resemblance(&it) != Resemblance::Other || read::parse(&it, None).is_ok();
    if host::is_dir(path) {
        Purpose::Playtest
    } else if has_ending_for(path, Purpose::Open) && host::read_bounded(path).map_or(true, is_ours) {
        Purpose::Open
    } else {
        [Purpose::Import, Purpose::Playtest].into_iter().find(|&it| has_ending_for(path, it)).unwrap_or(Purpose::Open)
    }
}

impl Editor {
    /// The file's name or, with no file, the tuning's.
    pub fn document_name(&self) -> String {
        self.files.source.as_ref().map_or_else(|| self.document.tuning().name.clone(), |source| file_name(&source.path))
    }

    pub(super) fn file(&mut self, action: FileAction) {
        if !matches!(action, FileAction::Draft(_)) {
            self.document.finish();
        }
        let replaces_document = matches!(
            action,
            FileAction::New
                | FileAction::OpenBundled(_)
                | FileAction::Quit
                | FileAction::Chosen { purpose: Purpose::Open, .. }
        );
        let file_is_gone = || self.files.tuning_path().is_some_and(|path| !host::exists(path));
        if replaces_document && (self.document.is_unsaved() || file_is_gone()) {
            let [save, discard] =
                [FileAction::SaveAndThen, FileAction::Discarding].map(|then| then(Box::new(action.clone())));
            let choices = vec![Choice::new("Save", save), Choice::new("Don't save", discard)];
            let title = format!("Save changes to {}?", self.document_name());
            return self.ask(title, "If you don't save them, they will be lost.", choices, "Cancel");
        }
        self.file_now(action);
    }

    fn file_now(&mut self, action: FileAction) {
        match action {
            FileAction::New => self.start_document(Tuning::default(), None),
            FileAction::OpenBundled(index) => self.start_document(presets::BUNDLED[index].tuning(), None),
            FileAction::Quit => {
                self.document.mark_saved();
                self.requests.push(Request::Quit);
            }
            FileAction::Save => self.save(),
            FileAction::Ask(purpose) => self.ask_for_path(purpose),
            FileAction::Chosen { purpose, path, asked } => self.use_path(purpose, &path, asked),
            FileAction::Dropped(path) => {
                self.file(FileAction::Chosen { purpose: purpose_of_dropped(&path), path, asked: true })
            }
            FileAction::CopyLink => self.copy_link(),
            FileAction::ExportAgain => self.export_targets(),
            FileAction::SetExportOnChange(on) => {
                self.files.export_on_change = on;
                if on {
                    self.export_targets();
                }
            }
            FileAction::SetExportForm(form) => self.files.export_form = form,
            FileAction::SetExportAllVariants(on) => self.files.export_all_variants = on,
            FileAction::Draft(edit) => self.keep_draft(edit.map(|edit| *edit)),
            FileAction::Discarding(action) => self.file_now(*action),
            FileAction::SaveAndThen(action) => {
                self.files.after_save = Some(*action);
                self.save();
            }
            FileAction::SaveWithBackup(path) => self.save_with_backup(&path),
            FileAction::Reload => self.reload(),
            FileAction::Export(order) => self.export(order),
            FileAction::OverwriteRuntime(engine, dir) => self.install_runtime(engine, &dir, true),
            FileAction::Recover => self.recover(),
            FileAction::DiscardRecovery => self.discard_recovery(),
            FileAction::Reveal(path) => self.requests.push(Request::Reveal(path)),
        }
    }

    fn ask_for_path(&mut self, purpose: Purpose) {
        let is_page = matches!(purpose, Purpose::Share | Purpose::PlaytestKit);
        match is_page.then(|| self.draft_page(purpose == Purpose::PlaytestKit)) {
            Some(Err(error)) => self.report_failure(sharing::NOT_SHARED, error),
            _ => self.requests.push(Request::PickPath(purpose, self.suggested_path(purpose))),
        }
    }

    fn keep_draft(&mut self, edit: Option<Edit>) {
        let mut draft = Tuning::clone(self.document.tuning());
        let applies = edit.is_some_and(|edit| edit.apply(&mut draft, &mut self.focus.clone()).is_ok());
        self.document.set_draft(applies.then_some(draft));
    }

    fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let source = self.files.source.as_ref().map(|source| &source.path);
        let folder = source
            .or(self.settings.recent_files.first())
            .and_then(|path| path.parent())
            .filter(|folder| host::is_dir(folder));
        let folder = folder.map_or_else(host::working_folder, Path::to_path_buf);
        folder.join(self.suggested_name(purpose))
    }

    /// Empty for a file that is to be read.
    pub fn suggested_name(&self, purpose: Purpose) -> String {
        let Some(suffix) = purpose.suffix() else { return String::new() };
        let source = self.files.source.as_ref().map(|source| &source.path);
        let plain = |name: &str| {
            name.to_lowercase()
                .split(|letter: char| !letter.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join("-")
        };
        let name = source.map_or_else(|| plain(&self.document.tuning().name), |path| stem(path));
        let is_for_all = purpose == Purpose::SaveAs || purpose.is_export() && self.exports_all_variants();
        let variants = self.focus.variants.iter().filter(|_| !is_for_all);
        let variant: String = variants.map(|variant| format!("-{}", plain(variant))).collect();
        format!("{}{variant}{suffix}", if name.is_empty() { "untitled" } else { &name })
    }

    fn use_path(&mut self, purpose: Purpose, chosen: &Path, asked: bool) {
        let mut path = std::path::absolute(chosen).unwrap_or_else(|_| chosen.into());
        if let Some(suffix) = purpose.suffix() {
            if chosen.to_string_lossy().ends_with(std::path::is_separator) {
                let message = format!("{} is a folder. Add a name for the file.", path.display());
                let choice = Choice::new("Choose again…", FileAction::Ask(purpose));
                return self.ask("Nothing was written", message, vec![choice], "Cancel");
            }
            // A dialog that asked about one name has not asked about that name with an ending added.
            let asked = asked && has_ending_for(&path, purpose);
            if !has_ending_for(&path, purpose) {
                // `hero.guard` lacks only its last ending.
                let (kind, ending) = suffix.split_at(suffix.rfind('.').unwrap_or_default());
                let missing = if file_name(&path).ends_with(kind) { ending } else { suffix };
                path.as_mut_os_string().push(missing);
            }
            // Its name is what tells a remembered target of moves from one of a preset.
            if purpose == Purpose::MoveJson && Contents::of_path(&path) != Contents::Moves {
                path.set_extension("moves.json");
            }
            let is_own = purpose == Purpose::SaveAs && self.files.tuning_path() == Some(&path);
            if host::exists(&path) && !asked && !is_own && !purpose.is_export() {
                let (title, message) =
                    (format!("Replace {}?", file_name(&path)), format!("{} already exists.", path.display()));
                return self.ask(
                    title,
                    message,
                    vec![Choice::new("Replace", FileAction::Chosen { purpose, path, asked: true })],
                    "Cancel",
                );
            }
        }
        match purpose {
            Purpose::Open => self.open(&path),
            Purpose::Share | Purpose::PlaytestKit => self.write_page(path, purpose == Purpose::PlaytestKit),
            Purpose::SaveAs => self.save_to(&path),
            Purpose::Baseline => self.open_baseline(&path),
            Purpose::Import => self.import_file(&path, &stem(&path)),
            Purpose::Playtest | Purpose::PlaytestFolder => self.open_playtest(&path, &stem(&path)),
            Purpose::Export(_) | Purpose::MoveTable | Purpose::MoveJson => self.export_to(&path),
            Purpose::Runtime(engine) => self.install_runtime(engine, &path, false),
            Purpose::Review => self.start_review(path),
            Purpose::AttackTable | Purpose::TraceTable | Purpose::SweepTable => self.write_table(purpose, &path),
            Purpose::Picture => self.start_picture(path),
        }
    }

    /// After each finished edit: renews the recovery copy and, if asked to, the exports.
    pub(super) fn follow_document(&mut self) {
        if self.document.in_gesture() {
            return self.follow_drag();
        }
        let unsaved = self.document.unsaved().cloned();
        if unsaved.as_ref().map(Arc::as_ptr) != self.files.kept.as_ref().map(Arc::as_ptr) {
            let original = |source: &Source| Original { path: source.path.clone(), fingerprint: source.fingerprint };
            if let Some(keeper) = &self.files.keeper {
                keeper.keep(unsaved.clone(), self.files.source.as_ref().map(original));
            }
            self.files.kept = unsaved;
        }
        let before = std::mem::replace(&mut self.files.followed, self.document.tuning().clone());
        let changed = self.files.followed_in_drag.take().is_some() || !Arc::ptr_eq(&before, &self.files.followed);
        if changed && self.files.export_on_change && !self.document.tuning().exports.is_empty() {
            self.export_targets();
        }
    }

    /// Whether it is time for [`super::Action::FollowDisk`].
    pub fn file_has_changed(&self) -> bool {
        self.prompt.is_none() && !self.document.in_gesture() && self.files.watcher.has_change()
    }

    pub(super) fn poll_files(&mut self) {
        if let Some(error) = self.files.keeper.as_ref().and_then(Keeper::take_error) {
            self.warn(format!("No recovery copy can be kept: {error}"), None);
        }
        self.poll_output();
        if self.document.in_gesture() {
            self.follow_drag();
        }
    }
}
