//! The log of real presses that is open.

use std::path::Path;
use std::sync::Arc;

use super::{Action, Answer, Asked, Edit, Editor, Question, Workspace};
use crate::analysis::Snapshot;
use crate::analysis::playtest::Study;
use crate::format::table::{LOG_BYTES, Log, Options, Source, TableError};
use crate::host;
use crate::model::{MeasuredTiming, Param, PlayerSettings};
use crate::sim::{Cancelled, Progress};

#[derive(Default)]
pub struct Playtests {
    /// With its file's name.
    pub open: Option<(String, Arc<Log>)>,
    /// How many logs have been opened, so that the window can tell when there is another.
    pub opened: u32,
}

#[derive(Clone, Debug)]
pub enum PlaytestAction {
    UseAsPlayer(MeasuredTiming),
    Close,
}

impl From<PlaytestAction> for Action {
    fn from(action: PlaytestAction) -> Self {
        Self::Playtest(action)
    }
}

#[derive(PartialEq, serde::Serialize, serde::Deserialize)]
struct StudyOf(Snapshot<Log>);

impl Question for StudyOf {
    type Answer = Study;

    fn answer(&self, asked: &Asked<Self>, _: &Progress) -> Result<Study, Cancelled> {
        Ok(Study::of(&self.0, asked.tuning))
    }
}

impl Editor {
    pub(super) fn playtest(&mut self, action: PlaytestAction) {
        match action {
            PlaytestAction::UseAsPlayer(timing) => {
                self.edit(Edit::Players(PlayerSettings { testers: Some(timing), ..self.document.tuning().players }));
                self.tell("Saved their timing as the player “Testers”, which goals can name");
            }
            PlaytestAction::Close => self.playtests.open = None,
        }
    }

    /// The open log against the window on show.
    pub fn playtest_study(&self) -> Option<Answer<Study>> {
        let (_, log) = self.playtests.open.as_ref()?;
        let others: Vec<Param> = Param::SIX.into_iter().filter(|&key| key != Param::ParryWindow).collect();
        Some(self.answer_sweeping(&others, StudyOf(log.clone().into())))
    }

    pub(super) fn open_playtest(&mut self, path: &Path, name: &str) {
        let bytes = host::read_file_up_to(path, LOG_BYTES).map_err(TableError::from);
        let shown = bytes.and_then(|bytes| self.show_playtest(name, &Source::open(&bytes, None, LOG_BYTES)?));
        if let Err(error) = shown {
            self.report_failure("The log could not be read", error.in_file(path));
        }
    }

    pub(super) fn show_playtest(&mut self, name: &str, source: &Source) -> Result<(), TableError> {
        let log = source.read_log(&Options::default(), self.shown.tick_rate)?;
        self.playtests = Playtests { open: Some((name.into(), Arc::new(log))), opened: self.playtests.opened + 1 };
        self.perform(Action::ShowWorkspace(Workspace::Review));
        Ok(())
    }
}
