//! Bringing a table or a game's log in, by way of a preview.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Action, Choice, Edit, Editor, Prompt, Settings, Workspace};
use crate::analysis::import::Imported;
use crate::format::table::{
    ColumnChoice, ColumnName, Extras, LOG_BYTES, Options, Reading, Role, Source, TableError, other_scale, without_flags,
};
use crate::host;
use crate::model::{Tuning, limits};
use crate::units::quantity::TimeUnit;
use crate::units::ticks;

#[derive(Clone, Debug)]
pub struct ImportPreview {
    /// Kept for picking another sheet.
    bytes: Arc<[u8]>,
    /// Kept for following a log.
    path: Option<PathBuf>,
    pub source: Arc<Source>,
    pub options: Options,
    pub reading: Reading,
    pub wants_goals: bool,
    pub wants_rescaling: bool,
    /// The moves' middle damage, when it is on another scale than the typical hit.
    pub other_scale: Option<f64>,
    /// What importing would do, or why it cannot be done.
    pub outcome: Result<Arc<Imported>, TableError>,
}

#[derive(Clone, Debug)]
pub enum ImportAction {
    Preview(Box<ImportPreview>),
    /// Gives the column at this index a role, or none, and perhaps a unit.
    Column(usize, Option<Role>, Option<TimeUnit>),
    Sheet(usize),
    Fps(u32),
    /// Of the fight, or of the enemy where the table names none.
    Name(String),
    StartingGoals(bool),
    Rescale(bool),
    Take,
    /// Opens a log as a playtest instead.
    ReviewPresses,
}

impl From<ImportAction> for Action {
    fn from(action: ImportAction) -> Self {
        Self::Import(action)
    }
}

impl ImportPreview {
    fn new(name: &str, bytes: Arc<[u8]>, source: Source, tuning: &Tuning) -> Self {
        let mut options = Options { title: name.into(), ..Options::default() };
        if source.sheets.len() > 1 {
            options.title.clone_from(&source.sheets[source.sheet]);
        }
        let (reading, source, wants_goals) = (source.read(&options, tuning), Arc::new(source), tuning.goals.is_empty());
        let outcome = Err(TableError::new("not yet read"));
        let mut preview = Self {
            bytes,
            path: None,
            source,
            options,
            reading,
            wants_goals,
            wants_rescaling: false,
            other_scale: None,
            outcome,
        };
        preview.foresee(tuning);
        preview
    }

    fn foresee(&mut self, before: &Tuning) {
        let table = self.reading.table.as_ref().map_err(TableError::clone);
        self.other_scale = table.as_ref().ok().and_then(|table| other_scale(before, table));
        let extras =
            Extras { starting_goals: self.wants_goals, rescale: self.other_scale.filter(|_| self.wants_rescaling) };
        self.outcome = table.and_then(|table| Imported::new(before, table, &self.options.title, extras)).map(Arc::new);
    }

    /// The column that had this role before loses it.
    fn choose(&mut self, index: usize, role: Option<Role>, unit: Option<TimeUnit>) {
        let column = ColumnName::Index(index);
        self.options.columns.retain(|choice| choice.column != column && (role.is_none() || choice.role != role));
        self.options.columns.push(ColumnChoice { column, role, unit });
    }

    fn show_sheet(&mut self, index: usize) -> Result<(), TableError> {
        let name = self.source.sheets.get(index).cloned().unwrap_or_default();
        let source = Source::open(&self.bytes, Some(&name), limits::FILE_BYTES)?;
        (self.source, self.options.title) = (Arc::new(source), name);
        self.options.columns.clear();
        Ok(())
    }
}

impl Editor {
    pub(super) fn import(&mut self, action: ImportAction) {
        let tuning = self.document.tuning().clone();
        let preview = match (&action, &mut self.prompt) {
            (ImportAction::Preview(preview), prompt) => return *prompt = Some(Prompt::Import(preview.clone())),
            (_, Some(Prompt::Import(preview))) => preview,
            _ => return,
        };
        match action {
            ImportAction::Column(index, role, unit) => preview.choose(index, role, unit),
            ImportAction::Sheet(index) => {
                if let Err(error) = preview.show_sheet(index) {
                    return self.warn(error, None);
                }
            }
            ImportAction::Fps(fps) => preview.options.fps = Some(fps.clamp(1, limits::TICK_RATE)),
            ImportAction::Name(name) if !name.trim().is_empty() => preview.options.title = name.trim().into(),
            ImportAction::StartingGoals(wanted) => preview.wants_goals = wanted,
            ImportAction::Rescale(wanted) => preview.wants_rescaling = wanted,
            ImportAction::ReviewPresses => {
                let (name, path, source) =
                    (preview.options.title.clone(), preview.path.clone(), preview.source.clone());
                self.prompt = None;
                return self.show_playtest(&name, path.as_deref(), &source);
            }
            ImportAction::Take => {
                // The file may have been reloaded behind the preview.
                preview.foresee(&tuning);
                return self.take_import();
            }
            ImportAction::Name(_) | ImportAction::Preview(_) => return,
        }
        preview.reading = preview.source.read(&preview.options, &tuning);
        preview.foresee(&tuning);
    }

    fn take_import(&mut self) {
        let Some(Prompt::Import(preview)) = self.prompt.take() else { return };
        let (Ok(table), Ok(imported)) = (&preview.reading.table, &preview.outcome) else {
            return self.prompt = Some(Prompt::Import(preview));
        };
        let Imported { tuning, merged, .. } = &**imported;
        let label = if table.is_move_list() { "Import moves" } else { "Import attacks" };
        self.edit(Edit::Rewrite(label, Box::new(tuning.clone())));
        if let Some(index) = merged.script.or(merged.fights.clone().next()) {
            self.focus.show_fight(self.document.tuning(), index);
        }
        if table.is_move_list() {
            self.perform(Action::ShowWorkspace(Workspace::Enemies));
        }
        let mut words = format!("Imported {}", merged.summary(table, tuning));
        let is_in_frames =
            merged.moves(tuning).any(|(_, it)| ticks::if_awkward(it.swing.startup, tuning.tick_rate).is_some());
        if is_in_frames && !self.settings.frames {
            self.configure(Settings { frames: true, ..self.settings.clone() });
            words += ". Lengths now show in frames, as in the table";
        }
        self.tell(words);
    }

    /// For a table or a log that was picked or dropped. `name` is its file's, without the ending.
    pub(super) fn import_file(&mut self, path: &Path, name: &str) {
        let bytes = host::read_file_up_to(path, LOG_BYTES).map_err(TableError::from);
        if let Err(error) = bytes.and_then(|bytes| self.preview_import(name, Some(path), bytes.into())) {
            self.report_failure(UNREADABLE, error.in_file(path));
        }
    }

    pub(super) fn import_pasted(&mut self, text: &str) {
        if let Err(error) = self.preview_import("Pasted", None, text.as_bytes().into()) {
            self.report_failure(UNREADABLE, error);
        }
    }

    fn preview_import(&mut self, name: &str, path: Option<&Path>, bytes: Arc<[u8]>) -> Result<(), TableError> {
        /// A preview is made at once, so a longer log would hold up the window.
        const PREVIEWED_LOG_BYTES: usize = 2 << 20;
        let source = Source::open(&bytes, None, LOG_BYTES)?;
        if bytes.len() > PREVIEWED_LOG_BYTES && source.is_log() {
            self.show_playtest(name, path, &source);
            self.tell("This long log opens as a playtest. For its moves, drop a shorter one or run guardsmith import.");
            return Ok(());
        }
        let mut preview = ImportPreview::new(name, bytes, source, self.document.tuning());
        preview.path = path.map(Path::to_path_buf);
        if preview.reading.table.is_err() && preview.source.is_log() {
            self.show_playtest(name, path, &preview.source);
            return Ok(());
        }
        match preview.reading.table.clone() {
            Err(error) if preview.reading.columns.len() < 2 && preview.source.sheets.len() < 2 => return Err(error),
            Err(error) if error.column.is_some() => {
                let choice = Choice::new("Choose the columns…", ImportAction::Preview(Box::new(preview)));
                self.ask(UNREADABLE, without_flags(&error.to_string()), vec![choice], "Close");
            }
            _ => self.prompt = Some(Prompt::Import(Box::new(preview))),
        }
        Ok(())
    }
}

const UNREADABLE: &str = "The table could not be read";
