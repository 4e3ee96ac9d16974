//! A person in the arena.

mod controls;
mod kit;
mod live;

pub use controls::{Aim, Controls};
pub use kit::{Kit, KitAction};
pub use live::{LiveRound, RoundStatus};

use super::{Action, Edit, Editor, Subject, Workspace};
use crate::model::{Fight, Player, Point};
use crate::sim::Act;

#[derive(Default)]
pub struct Session {
    /// There is one whenever the Play workspace shows an encounter.
    pub live: Option<LiveRound>,
    pub controls: Controls,
    pub blind: Option<BlindTest>,
    pub kit: Option<Kit>,
    order: u32,
}

/// The values on show and the baseline's, as sides 0 and 1 in an order that is kept from the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlindTest {
    pub baseline_side: usize,
    pub side: usize,
    pub played: [bool; 2],
    /// Choosing one tells which was which.
    pub preferred: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum SparAction {
    /// Starts the same order again.
    Retry,
    Walk(Point),
    Aim(Aim),
    Act(Act),
    /// With a toss that says which side is the baseline.
    BeginBlindTest(bool),
    PlaySide(usize),
    Prefer(usize),
    EndBlindTest,
}

impl From<SparAction> for Action {
    fn from(action: SparAction) -> Self {
        Self::Spar(action)
    }
}

impl Session {
    /// Whether the values being played must not show.
    pub fn is_blind(&self) -> bool {
        self.kit.is_some() || self.blind.is_some_and(|test| test.preferred.is_none())
    }

    pub fn can_keep(&self) -> bool {
        self.blind.is_none() && self.kit.is_none() && self.live.as_ref().is_some_and(|live| live.round.tick > 1)
    }
}

impl Editor {
    pub(super) fn spar(&mut self, action: SparAction) {
        let Session { controls, blind, kit, .. } = &mut self.sparring;
        match (action, blind) {
            (SparAction::Walk(way), _) => return controls.walk = way,
            (SparAction::Aim(aim), _) => return controls.aim = aim,
            (SparAction::Act(act), _) => return controls.act(act),
            // A tester can neither pick a side nor throw an attempt away.
            _ if kit.is_some() => return,
            (SparAction::Prefer(side), Some(test)) => return test.preferred = Some(side),
            (SparAction::Retry, _) => return self.start_round(false),
            (SparAction::PlaySide(side), Some(test)) => test.side = side,
            (SparAction::PlaySide(_) | SparAction::Prefer(_), None) => return,
            (SparAction::BeginBlindTest(toss), blind) => {
                *blind = Some(BlindTest { baseline_side: toss.into(), side: 0, played: [false; 2], preferred: None });
            }
            (SparAction::EndBlindTest, blind) => *blind = None,
        }
        self.end_round();
        self.follow_with_sparring();
    }

    /// Called whenever the tuning on show, the fight or the workspace may have changed.
    pub(super) fn follow_with_sparring(&mut self) {
        let is_encounter = self.shown.fights.get(self.focus.fight).is_some_and(Fight::is_encounter);
        if self.rival.is_none() {
            self.sparring.blind = None;
        }
        if self.focus.workspace != Workspace::Play || !is_encounter {
            self.sparring.controls = Controls::default();
            return self.end_round();
        }
        let Session { live, blind, order, .. } = &self.sparring;
        let baseline = self.rival.as_ref().filter(|_| blind.is_some_and(|test| test.side == test.baseline_side));
        if !live.as_ref().is_some_and(|live| live.is_of(&self.shown, self.focus.fight, baseline)) {
            let fresh = LiveRound::new(&self.shown, self.focus.fight, baseline, *order);
            self.end_round();
            self.sparring.controls.forget_presses();
            self.sparring.live = Some(fresh);
        }
    }

    /// A round that is waiting to begin keeps its order.
    pub(super) fn start_round(&mut self, new_order: bool) {
        let has_begun = self.sparring.live.as_ref().is_some_and(|live| live.status != RoundStatus::Ready);
        self.sparring.order = self.sparring.order.wrapping_add((new_order && has_begun).into());
        (self.focus.workspace, self.focus.subject, self.playback.playing) = (Workspace::Play, Subject::Fight, false);
        self.end_round();
        self.follow_with_sparring();
        self.resume_round();
    }

    pub(super) fn resume_round(&mut self) {
        let Session { live: Some(live), blind, .. } = &mut self.sparring else { return };
        live.status = RoundStatus::Running;
        if let Some(test) = blind {
            test.played[test.side] = true;
        }
    }

    pub(super) fn pause_round(&mut self) {
        self.sparring.controls = Controls::default();
        if let Some(live) = self.sparring.live.as_mut().filter(|live| live.is_running()) {
            live.status = RoundStatus::Paused;
        }
    }

    pub(super) fn elapse_round(&mut self, seconds: f64, typical_hit: Option<f64>) {
        let Session { live: Some(live), controls, .. } = &mut self.sparring else { return };
        live.elapse(seconds, controls, typical_hit);
        if live.round.is_over() {
            live.log(&mut self.timing);
            self.record_attempt();
        }
    }

    pub(super) fn keep_round(&mut self) {
        let Some(live) = self.sparring.live.as_ref().filter(|_| self.sparring.can_keep()) else { return };
        self.show_as_played(live.round.as_fight());
        // The arena has no mistakes, so its replay must have none.
        self.focus.mistake = None;
    }

    /// Adds a fight that a person played, and shows it under the values that it was played with.
    pub(super) fn show_as_played(&mut self, fight: Fight) {
        let swapped = self.focus.swapped;
        self.edit(Edit::AddFight(fight));
        (self.focus.player, self.focus.swapped) = (Player::Script, swapped);
        self.focus.workspace = Workspace::Tune;
        self.playback.rewind(false);
    }

    fn end_round(&mut self) {
        if let Some(mut live) = self.sparring.live.take() {
            live.log(&mut self.timing);
        }
    }
}
