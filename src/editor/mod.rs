//! The editor without its window: the open document, what is shown of it, and the actions that change either.

mod action;
mod clipboard;
mod document;
mod edit;
mod files;
mod perform;
mod play;
mod prompt;
mod replay;
mod results;
mod settings;
mod timeline_edit;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use action::{Action, FileAction, PlayAction, Purpose};
pub use document::Document;
pub use edit::{Edit, FightSetting};
pub use play::{Attempt, Clock, ENOUGH_ATTEMPTS, Playback, Take, TimingLog};
pub use prompt::{Choice, ImportPreview, Notice, Prompt, Request};
pub use replay::{Ghost, Replay, Subject};
pub use results::Results;
pub use settings::Settings;
pub use timeline_edit::{AttackField, Handle, Item, Selection, TimelineEdit};

use crate::analysis::Baseline;
use crate::host::Waker;
use crate::model::{Key, Player, Tuning};
use crate::presets;
use crate::sim::{Mistake, Pick};

/// What is being looked at. None of it is saved with the document.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    pub fight: usize,
    pub variant: Option<String>,
    pub selection: Selection,
    pub subject: Subject,
    pub player: Player,
    pub pick: Pick,
    pub mistake: Option<Mistake>,
    pub baseline: Option<Baseline>,
    /// Whether the baseline's values are the ones on show.
    pub swapped: bool,
    /// The values that the solver must leave alone.
    pub locked: BTreeSet<Key>,
    /// The values of the heat map, while it is open.
    pub heat_map: Option<[Key; 2]>,
}

/// Panels read it through a shared reference, and change it only by [`Editor::perform`].
pub struct Editor {
    pub document: Document,
    pub focus: Focus,
    /// The document with the values on show: its own, a variant's, or a swapped-in baseline's.
    pub shown: Arc<Tuning>,
    /// What `shown` is compared with.
    pub rival: Option<Baseline>,
    pub replay: Replay,
    pub results: Results,
    pub playback: Playback,
    pub take: Option<Take>,
    pub timing: TimingLog,
    pub files: files::Files,
    pub settings: Settings,
    pub prompt: Option<Prompt>,
    pub notice: Option<Notice>,
    clip: Option<clipboard::Clip>,
    requests: Vec<Request>,
}

impl Editor {
    /// Opens on the Standard tuning. Settings and recovery copies live in `data_dir`, if there is one.
    pub fn new(data_dir: Option<PathBuf>, waker: Waker) -> Self {
        let document = Document::new(presets::standard());
        let (shown, focus) = (document.tuning().clone(), Focus::default());
        let mut editor = Self {
            replay: Replay::new(&shown, &focus, None, 0, None),
            results: Results::new(waker.clone()),
            settings: Settings::load(data_dir.as_deref()),
            files: files::Files::new(data_dir, waker),
            document,
            focus,
            shown,
            rival: None,
            playback: Playback::default(),
            take: None,
            timing: TimingLog::default(),
            prompt: None,
            notice: None,
            clip: None,
            requests: Vec::new(),
        };
        editor.refresh();
        editor.offer_recovery();
        editor
    }

    /// Takes in finished background work. Call it once a frame.
    pub fn poll(&mut self) {
        let run = self.run_shown();
        self.results.poll();
        self.poll_files();
        if run != self.run_shown() {
            self.refresh();
        }
        self.results.request(&self.shown, &self.focus, self.rival.as_ref(), self.document.in_gesture());
    }

    /// Whether any background work is still to finish.
    pub fn is_busy(&self) -> bool {
        self.results.progress().is_some()
    }

    /// What the window should do for the editor, each returned once.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// "duel.tuning.ron • – Guardsmith".
    pub fn title(&self) -> String {
        let mark = if self.document.is_unsaved() { " •" } else { "" };
        format!("{}{mark} – Guardsmith", self.document_name())
    }

    /// Whether the timeline shows one of the document's own fights, which can be edited.
    pub fn can_edit_fight(&self) -> bool {
        self.focus.subject == Subject::Fight && self.take.is_none() && self.focus.fight < self.shown.fights.len()
    }

    /// Whether the button's lane shows that fight's own holds, rather than a simulated player's.
    pub fn can_edit_holds(&self) -> bool {
        self.can_edit_fight() && self.focus.player == Player::Script
    }

    /// The number of the run that the timeline replays.
    pub fn run_shown(&self) -> u32 {
        self.results.picked_run.latest().copied().unwrap_or(0)
    }

    /// Brings all that is derived in line with the document and the focus.
    fn refresh(&mut self) {
        let document = self.document.tuning();
        self.focus.clamp_to(document);
        let own = match self.focus.variant.as_deref().and_then(|name| document.variant(name)) {
            Some(variant) => Arc::new(document.as_variant(variant)),
            None => document.clone(),
        };
        let (shown, rival) = match &self.focus.baseline {
            Some(baseline) if self.focus.swapped => (Arc::new(baseline.applied_to(&own)), Some(Baseline::of(&own))),
            baseline => (own, baseline.clone()),
        };
        (self.shown, self.rival) = (shown, rival);
        self.restart_take_if_outdated();
        let rate = self.replay.trace.rate;
        self.replay = Replay::new(&self.shown, &self.focus, self.rival.as_ref(), self.run_shown(), self.take.as_ref());
        self.playback.fit(rate, &self.replay.trace);
        self.results.request(&self.shown, &self.focus, self.rival.as_ref(), self.document.in_gesture());
    }
}

impl Focus {
    /// Lets go of whatever an edit or an undo has removed.
    fn clamp_to(&mut self, tuning: &Tuning) {
        self.fight = self.fight.min(tuning.fights.len().saturating_sub(1));
        self.variant.take_if(|name| tuning.variant(name).is_none());
        self.selection.retain(|item| tuning.fights.get(self.fight).is_some_and(|fight| item.is_in(fight)));
        self.swapped &= self.baseline.is_some();
        if !tuning.players.players().any(|player| player == self.player) {
            self.player = Player::Script;
        }
    }
}
