//! Whoever presses the buttons.

mod choice;
mod fighter;
mod hand;
mod learning;
mod offence;
mod race;
mod rehearsal;
mod tactic;
mod tester;
mod untimed;

use std::ops::Range;

use fighter::Fighter;
pub use hand::{Hand, Window, parry_aim};
pub use learning::Memory;
pub use offence::Nerve;
use offence::Offence;
pub(super) use race::Race;
pub use tactic::{Answer, Plan, Reply, Tactic};
use tester::AsLogged;
use untimed::Rhythm;

use super::{Combat, Input, Luck, Observer, Schedule, Setup, Stage};
use crate::model::{Habit, Player};

/// A player who has settled on a way to fight. Perfect play is no such player: see [`super::perfect`].
#[derive(Clone, Debug)]
pub struct Contender {
    pub player: Player,
    pub tactic: Tactic,
    hand: Hand,
    offence: Offence,
    rhythm: Rhythm,
    as_logged: Option<AsLogged>,
}

impl Contender {
    pub fn with_tactic(fight: &Schedule, setup: &Setup, player: Player, tactic: Tactic) -> Self {
        let hand = Hand::new(fight, setup, player);
        let offence = Offence::new(fight, setup, player, &hand, &tactic);
        let as_logged =
            Self::plays_as_logged(fight, setup, player).then(|| AsLogged::new(fight, setup, &hand, &tactic));
        Self { player, rhythm: Rhythm::new(fight, setup), hand, offence, tactic, as_logged }
    }

    /// `parry` is what a goal on parries asks for by default, and of the testers that means the parries that they made.
    fn plays_as_logged(fight: &Schedule, setup: &Setup, player: Player) -> bool {
        player == Player::Testers && fight.testers.is_some() && matches!(setup.habit, Habit::Best | Habit::Parry)
    }

    /// Plays a run to its end. With a `memory`, a timed player knows only what is in it, and adds to it.
    #[inline]
    pub fn play(
        &self,
        fight: &Schedule,
        combat: &mut Combat<impl Stage, impl Observer>,
        luck: Luck,
        memory: Option<&mut Memory>,
    ) {
        match self.player {
            Player::Idle | Player::Perfect => {}
            Player::Script => replay(fight, combat, &fight.holds),
            Player::Turtle => untimed::hold(fight, combat, &self.offence),
            Player::Tapper => self.rhythm.tap(fight, combat, &self.offence, self.rhythm.phase(luck)),
            Player::Testers if self.as_logged.is_some() => {
                Fighter { fight, own: self, dice: luck.into(), memory }.play_as_tester(combat, luck);
            }
            Player::Blocker
            | Player::BreakDodger
            | Player::Novice
            | Player::Average
            | Player::Expert
            | Player::Me
            | Player::Testers => Fighter { fight, own: self, dice: luck.into(), memory }.play(combat),
        }
        combat.advance(fight, Input::default(), u32::MAX);
    }

    /// Into how many kinds its runs of a script fall, all of a kind being alike. `None` if any two may differ.
    pub(super) fn kinds_of_run(&self) -> Option<u32> {
        (!self.hand.is_timed()).then(|| if self.player == Player::Tapper { self.rhythm.period() } else { 1 })
    }

    /// Which of those a run is of.
    #[inline]
    pub(super) fn kind_of_run(&self, luck: Luck) -> u32 {
        if self.player == Player::Tapper { self.rhythm.phase(luck) } else { 0 }
    }

    /// Plays a script's run of one of those kinds.
    pub(super) fn play_kind(&self, script: &Schedule, combat: &mut Combat<impl Stage, impl Observer>, kind: u32) {
        match self.player {
            Player::Tapper => self.rhythm.tap(script, combat, &self.offence, kind),
            _ => self.play(script, combat, Luck::of_run(0, 0), None),
        }
    }
}

/// Presses as `holds` say, and then lets go to the fight's end.
pub fn replay(fight: &Schedule, combat: &mut Combat<impl Stage, impl Observer>, holds: &[Range<u32>]) {
    for hold in holds {
        combat.advance(fight, Input::button(false), hold.start);
        combat.advance(fight, Input::button(true), hold.end);
    }
    combat.advance(fight, Input::button(false), u32::MAX);
}
