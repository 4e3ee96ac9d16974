//! Bringing a table in, by way of a preview.

use std::path::Path;
use std::sync::Arc;

use super::{Action, Choice, Edit, Editor, Prompt, Settings, Workspace};
use crate::format::table::Import;
use crate::format::table::{
    ColumnChoice, ColumnName, Extras, LOG_BYTES, Merged, Options, Reading, Role, Source, TableError, without_flags,
};
use crate::host;
use crate::model::{Tuning, limits, validate, warnings};
use crate::units::quantity::TimeUnit;
use crate::units::ticks;

#[derive(Clone, Debug)]
pub struct ImportPreview {
    /// Kept for picking another sheet.
    bytes: Arc<[u8]>,
    pub source: Arc<Source>,
    pub options: Options,
    pub reading: Reading,
    pub wants_goals: bool,
    pub wants_rescaling: bool,
    /// For a move list that could be read.
    pub outcome: Option<ImportOutcome>,
}

/// What importing a move list would do.
#[derive(Clone, Debug)]
pub struct ImportOutcome {
    pub merged: Merged,
    /// The moves' middle damage, when it is on another scale than the typical hit.
    pub other_scale: Option<f64>,
    /// About the tuning that would result.
    pub warnings: Vec<String>,
    /// Why that tuning would be refused.
    pub problem: Option<String>,
    tuning: Arc<Tuning>,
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
    TakeMoves,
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
        let mut preview = Self { bytes, source, options, reading, wants_goals, wants_rescaling: false, outcome: None };
        preview.foresee(tuning);
        preview
    }

    fn foresee(&mut self, before: &Tuning) {
        self.outcome = self.reading.table.as_ref().ok().filter(|table| !table.moves.is_empty()).map(|table| {
            let (mut tuning, other_scale) = (before.clone(), before.other_scale(&table.moves));
            let extras =
                Extras { starting_goals: self.wants_goals, rescale: other_scale.filter(|_| self.wants_rescaling) };
            let merged = tuning.import_moves(&table.moves, extras);
            let (known, mut warnings) = (warnings(before), warnings(&tuning));
            warnings.retain(|warning| !known.contains(warning));
            let problem = validate(&tuning).err().map(|problem| problem.to_string());
            ImportOutcome { merged, other_scale, warnings, problem, tuning: Arc::new(tuning) }
        });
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
            ImportAction::TakeMoves => {
                // The file may have been reloaded behind the preview.
                preview.foresee(&tuning);
                return self.take_moves();
            }
            ImportAction::Name(_) | ImportAction::Preview(_) => return,
        }
        preview.reading = preview.source.read(&preview.options, &tuning);
        preview.foresee(&tuning);
    }

    fn take_moves(&mut self) {
        let Some(Prompt::Import(preview)) = self.prompt.take() else { return };
        let ImportPreview { outcome: Some(outcome), reading, .. } = *preview else {
            return;
        };
        self.edit(Edit::Rewrite("Import moves", Box::new((*outcome.tuning).clone())));
        let (None, Ok(table)) = (outcome.problem, reading.table) else { return };
        if !outcome.merged.encounters.is_empty() {
            self.focus.show_fight(self.document.tuning(), outcome.merged.encounters.start);
        }
        self.perform(Action::ShowWorkspace(Workspace::Enemies));
        let mut words = format!("Imported {}", outcome.merged.summary(&table));
        let is_in_frames =
            table.moves.iter().any(|it| ticks::if_awkward(it.swing.startup, self.shown.tick_rate).is_some());
        if is_in_frames && !self.settings.frames {
            self.configure(Settings { frames: true, ..self.settings.clone() });
            words += ". Lengths now show in frames, as in the table";
        }
        self.tell(words);
    }

    /// For a table or a log that was picked or dropped. `name` is its file's, without the ending.
    pub(super) fn import_file(&mut self, path: &Path, name: &str) {
        let bytes = host::read_file_up_to(path, LOG_BYTES).map_err(TableError::from);
        if let Err(error) = bytes.and_then(|bytes| self.preview_import(name, bytes.into())) {
            self.report_failure(UNREADABLE, error.in_file(path));
        }
    }

    pub(super) fn import_pasted(&mut self, text: &str) {
        if let Err(error) = self.preview_import("Pasted", text.as_bytes().into()) {
            self.report_failure(UNREADABLE, error);
        }
    }

    fn preview_import(&mut self, name: &str, bytes: Arc<[u8]>) -> Result<(), TableError> {
        let source = Source::open(&bytes, None, LOG_BYTES)?;
        if source.is_log() {
            return self.show_playtest(name, &source);
        } else if bytes.len() > limits::FILE_BYTES {
            return Err(limits::too_large().into());
        }
        let preview = ImportPreview::new(name, bytes, source, self.document.tuning());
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
