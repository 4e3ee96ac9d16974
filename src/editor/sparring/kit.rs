//! A playtest kit: someone who sees only the fight plays attempt after attempt, and saves them as a log.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::BlindTest;
use crate::analysis::playtest::{Entry, log_header, log_rows};
use crate::editor::{Action, Editor, Workspace};
use crate::host::{self, store};
use crate::share::Shared;

const FILE_NAME: &str = "playtest.json";
/// The tuning, and its baseline.
const SIDES: [&str; 2] = ["A", "B"];
/// A picture that stands still for longer has dropped frames, even on a 30 Hz display. In seconds.
const LONGEST_FRAME: f64 = 0.055;
const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub struct Kit {
    sitting: Sitting,
    /// Of the attempt in hand.
    has_dropped_frames: bool,
    is_recorded: bool,
    /// Whether a reload would lose the attempts.
    pub cannot_be_kept: bool,
}

/// What comes back after a reload.
#[derive(Default, Serialize, Deserialize)]
struct Sitting {
    tester: String,
    /// Tossed, so that neither side always has the practice of the other.
    first_side: usize,
    attempts: u32,
    /// How many of them the last saved log holds.
    saved: u32,
    rows: String,
}

#[derive(Clone, Debug)]
pub enum KitAction {
    Begin(String),
    NextAttempt,
    /// How long the last frame of a running fight took, in seconds.
    FrameTook(f64),
    SaveLog,
    NextTester,
}

impl From<KitAction> for Action {
    fn from(action: KitAction) -> Self {
        Self::Kit(action)
    }
}

impl Kit {
    pub fn tester(&self) -> Option<&str> {
        Some(self.sitting.tester.as_str()).filter(|name| !name.is_empty())
    }

    /// That have been played to their end.
    pub fn attempts(&self) -> u32 {
        self.sitting.attempts
    }

    pub fn is_saved(&self) -> bool {
        self.sitting.saved == self.sitting.attempts
    }

    fn side(&self) -> usize {
        (self.sitting.first_side + self.sitting.attempts as usize) % 2
    }

    fn file_name(&self) -> String {
        let words = self.sitting.tester.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
        Vec::from_iter(words.chain(["playtest.csv"])).join("-").to_lowercase()
    }
}

impl Editor {
    /// From then on the window shows nothing but the fight.
    pub fn open_kit(&mut self, shared: Shared) {
        let sitting = store::recall(self.files.data_dir.as_deref(), FILE_NAME);
        self.sparring.kit = Some(Kit { sitting, ..Kit::default() });
        self.open_shared(shared);
        self.set_up_attempt();
    }

    /// Every attempt of this tester's, so that the last file saved is all that need be sent.
    pub fn kit_log(&self) -> Option<String> {
        Some(log_header(self.shown.tick_rate) + &self.sparring.kit.as_ref()?.sitting.rows)
    }

    pub(in crate::editor) fn kit(&mut self, action: KitAction) {
        let log = matches!(action, KitAction::SaveLog).then(|| self.kit_log()).flatten();
        let Some(kit) = &mut self.sparring.kit else { return };
        match action {
            KitAction::FrameTook(seconds) => return kit.has_dropped_frames |= seconds > LONGEST_FRAME,
            KitAction::Begin(name) if kit.tester().is_none() => {
                let tester = name.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect();
                let first_side = (host::since_1970().subsec_millis() / 100 % 2) as usize;
                kit.sitting = Sitting { tester, first_side, ..Sitting::default() };
                self.set_up_attempt();
            }
            KitAction::NextAttempt if kit.is_recorded => self.set_up_attempt(),
            KitAction::NextTester if kit.is_saved() => {
                kit.sitting = Sitting::default();
                self.set_up_attempt();
            }
            KitAction::SaveLog if kit.attempts() > 0 => {
                kit.sitting.saved = kit.sitting.attempts;
                let name = kit.file_name();
                self.write_output(Path::new(&name), log.unwrap_or_default().as_bytes());
            }
            _ => return,
        }
        self.keep_sitting();
    }

    /// Each attempt meets the enemies' moves in another order, and every tester meets the same orders.
    fn set_up_attempt(&mut self) {
        let Some(kit) = &mut self.sparring.kit else { return };
        (kit.has_dropped_frames, kit.is_recorded) = (false, false);
        self.focus.workspace = if kit.tester().is_some() { Workspace::Play } else { Workspace::Tune };
        self.sparring.blind =
            Some(BlindTest { baseline_side: 1, side: kit.side(), played: [false; 2], preferred: None });
        self.sparring.order = kit.attempts();
        self.end_round();
        self.follow_with_sparring();
    }

    pub(super) fn record_attempt(&mut self) {
        let (Some(kit), Some(live)) = (&mut self.sparring.kit, &self.sparring.live) else { return };
        if std::mem::replace(&mut kit.is_recorded, true) {
            return;
        }
        let side = if self.rival.is_some() { SIDES[kit.side()] } else { "" };
        kit.sitting.attempts += 1;
        let Sitting { tester, attempts, rows, .. } = &mut kit.sitting;
        let entry = Entry { tester, attempt: *attempts, side, has_dropped_frames: kit.has_dropped_frames };
        let (round, trace) = (&live.round, live.round.finished_trace());
        *rows += &log_rows(entry, &trace, &trace.script(&round.fight, &round.laid_out).attacks);
        self.keep_sitting();
    }

    fn keep_sitting(&mut self) {
        if let Some(kit) = &mut self.sparring.kit {
            kit.cannot_be_kept = !store::keep(self.files.data_dir.as_deref(), FILE_NAME, &kit.sitting);
        }
    }
}
