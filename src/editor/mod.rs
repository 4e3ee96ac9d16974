//! The editor without its window: the open document, what is shown of it, and the actions that change either.

mod action;
mod bands;
mod clipboard;
mod document;
mod edit;
mod enemy_edit;
mod fare;
mod files;
mod focus;
mod import;
mod lanes;
mod mend;
mod perform;
mod play;
mod playtest;
mod prompt;
mod question;
mod replay;
mod results;
mod settings;
mod sides;
mod sparring;
mod timeline_edit;
mod variant_edit;

use std::path::PathBuf;
use std::sync::Arc;

pub use action::Action;
pub use document::Document;
pub use edit::{Edit, FightSetting};
pub use enemy_edit::*;
pub use files::{FileAction, Purpose};
pub use focus::{Focus, Subject, Workspace};
pub use import::*;
pub use lanes::Lanes;
pub use play::*;
pub use playtest::*;
pub use prompt::{Choice, Notice, Prompt, Request};
pub use question::{Answer, Asked, Question, Questions};
pub use replay::{Ghost, Replay};
pub use settings::Settings;
pub use sparring::*;
pub use timeline_edit::{AttackField, Handle, Item, Selection, TimelineEdit};
pub use variant_edit::VariantEdit;

use crate::analysis::Baseline;
use crate::host::Waker;
use crate::model::{Factor, Fight, Param, Player, Tuning};
use crate::presets;

/// Panels read it through a shared reference, and change it only by [`Editor::perform`].
pub struct Editor {
    pub document: Document,
    pub focus: Focus,
    /// The document with the values on show: its own, a variant's, or a swapped-in baseline's.
    pub shown: Arc<Tuning>,
    /// What `shown` is compared with.
    pub rival: Option<Baseline>,
    pub replay: Replay,
    pub questions: Questions,
    pub playback: Playback,
    pub take: Option<Take>,
    pub sparring: Session,
    pub timing: TimingLog,
    pub playtests: Playtests,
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
        let (shown, focus) = (document.tuning().clone(), Focus::opening(document.tuning()));
        let mut editor = Self {
            replay: Replay::new(&shown, &focus, None, 0, None, (None, None)),
            questions: Questions::new(waker.clone()),
            playtests: Playtests::new(waker.clone()),
            settings: Settings::load(data_dir.as_deref()),
            files: files::Files::new(data_dir, waker),
            document,
            focus,
            shown,
            rival: None,
            playback: Playback::default(),
            take: None,
            sparring: Session::default(),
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
        let awaited = |editor: &Self| (editor.run_shown(), editor.perfect_play().is_stale);
        let before = awaited(self);
        self.questions.poll();
        self.poll_files();
        self.poll_playtest();
        if before != awaited(self) {
            self.refresh();
        }
        self.request_results();
    }

    /// Whether any background work is still to finish.
    pub fn is_busy(&self) -> bool {
        self.questions.progress().is_some()
    }

    /// What the window should do for the editor, each returned once.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// "duel.tuning.ron • – Guardsmith".
    pub fn title(&self) -> String {
        if let Some(kit) = &self.sparring.kit {
            return format!("Playtest: {} played – Guardsmith", kit.attempts());
        }
        let mark = if self.document.is_unsaved() { " •" } else { "" };
        format!("{}{mark} – Guardsmith", self.document_name())
    }

    /// The document's fight that the timeline shows, if it shows one.
    pub fn fight_on_show(&self) -> Option<&Fight> {
        self.shown.fights.get(self.focus.fight).filter(|_| self.focus.subject == Subject::Fight && self.take.is_none())
    }

    /// Whether the timeline shows a script of the document's, as the document has it.
    pub fn can_edit_fight(&self) -> bool {
        self.fight_on_show().is_some_and(|fight| !fight.is_encounter())
            && !self.shows_scaled_enemies()
            && !self.focus.swapped
    }

    /// Whether the variants on show change the enemies' numbers.
    pub fn shows_scaled_enemies(&self) -> bool {
        let factor = |factor| self.document.tuning().factor(&self.focus.variants, factor);
        [Factor::EnemyDamage, Factor::EnemySpeed].map(factor) != [1.0; 2]
    }

    /// The values that have a slider: the six, then each extra rule that is on or in hand.
    pub fn sliders(&self) -> Vec<Param> {
        let has_slider = |param: &Param| self.shown.values.has(*param) || self.focus.rules_in_hand.contains(param);
        Param::SIX.into_iter().chain(Param::RULES).filter(has_slider).collect()
    }

    /// Whether the button's lane shows that fight's own holds, rather than a simulated player's.
    pub fn can_edit_holds(&self) -> bool {
        self.can_edit_fight() && self.focus.player == Player::Script
    }

    /// The number of the run that the timeline replays.
    pub fn run_shown(&self) -> u32 {
        self.focus.run.or(self.picked_run().as_deref().copied()).unwrap_or(0)
    }

    /// Brings all that is derived in line with the document and the focus.
    fn refresh(&mut self) {
        let document = self.document.tuning();
        self.focus.clamp_to(document);
        let own = match self.focus.variants.as_slice() {
            [] => document.clone(),
            variants => Arc::new(document.with_variants(variants)),
        };
        let (shown, rival) = match &self.focus.baseline {
            Some(baseline) if self.focus.swapped => (Arc::new(baseline.applied_to(&own)), Some(Baseline::sharing(own))),
            baseline => (own, baseline.clone()),
        };
        (self.shown, self.rival) = (shown, rival);
        self.restart_take_if_outdated();
        self.follow_with_sparring();
        let rate = self.replay.trace.rate;
        let (rival, perfect) = (self.rival.as_ref(), self.perfect_play().latest);
        let found = (perfect.as_deref(), self.document.in_gesture().then_some(&self.replay.tactics));
        self.replay = Replay::new(&self.shown, &self.focus, rival, self.run_shown(), self.take.as_ref(), found);
        self.replay_logged_attempt();
        self.playback.fit(rate, &self.replay.trace);
        self.request_results();
    }
}
