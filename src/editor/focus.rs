//! What is being looked at. None of it is saved with the document.

use std::collections::BTreeSet;

use super::Selection;
use crate::analysis::Baseline;
use crate::model::{Habit, Param, Player, Tuning};
use crate::sim::{Mistake, Pick};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Workspace {
    #[default]
    Tune,
    Enemies,
    Play,
    Review,
}

/// Which fight the timeline shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// One of the document's.
    #[default]
    Fight,
    /// That of the rule check with this number.
    Check(u8),
    /// The bundled one that shows this mistake.
    Example(Mistake),
    /// An attempt in the open log.
    Logged,
}

#[derive(Clone, Debug, Default)]
pub struct Focus {
    pub workspace: Workspace,
    pub fight: usize,
    /// The combination on show, with the variant that was picked last at its end.
    pub variants: Vec<String>,
    pub selection: Selection,
    pub subject: Subject,
    pub player: Player,
    pub habit: Habit,
    pub pick: Pick,
    /// The run on show, when it is not left to `pick`.
    pub run: Option<u32>,
    pub mistake: Option<Mistake>,
    pub baseline: Option<Baseline>,
    /// Whether the baseline's values are the ones on show.
    pub swapped: bool,
    /// The values that the solver must leave alone.
    pub locked: BTreeSet<Param>,
    /// The enemies that the solver was last asked to mend; none if it was asked about the guard.
    pub mending: Vec<String>,
    /// Extra rules that keep their slider even at 0, so that it does not vanish under the hand.
    pub rules_in_hand: BTreeSet<Param>,
}

impl Focus {
    /// On the fight that has most goals, and on one that can be won if such a fight has any.
    pub(super) fn opening(tuning: &Tuning) -> Self {
        let mut goals = vec![0; tuning.fights.len()];
        tuning.goals.iter().filter_map(|goal| tuning.fight_index(&goal.fight)).for_each(|fight| goals[fight] += 1);
        let claim = |&fight: &usize| (goals[fight] > 0, tuning.can_be_won(&tuning.fights[fight]), goals[fight]);
        let mut focus = Self::default();
        focus.show_fight(tuning, (0..goals.len()).rev().max_by_key(claim).unwrap_or(0));
        focus
    }

    /// A fight without holds opens on the average player, as its own run would never raise the guard.
    pub(super) fn show_fight(&mut self, tuning: &Tuning, index: usize) {
        (self.fight, self.subject, self.run, self.habit) = (index, Subject::Fight, None, Habit::Best);
        self.selection.clear();
        let Some(fight) = tuning.fights.get(index) else { return };
        if matches!(self.player, Player::Script | Player::Average) {
            let needs_player = fight.holds.is_empty() && (fight.is_encounter() || !fight.attacks.is_empty());
            self.player = if needs_player { Player::Average } else { Player::Script };
        }
        // One run stays on show while the values change, or the timeline would jump about.
        self.run = fight.is_encounter().then_some(0);
    }

    /// Lets go of whatever an edit or an undo has removed.
    pub(super) fn clamp_to(&mut self, tuning: &Tuning) {
        if self.fight >= tuning.fights.len().max(1) {
            self.show_fight(tuning, tuning.fights.len().saturating_sub(1));
        }
        let mut groups = BTreeSet::new();
        self.variants.retain(|name| tuning.variant(name).is_some_and(|variant| groups.insert(&variant.group)));
        self.selection.retain(|item| tuning.fights.get(self.fight).is_some_and(|fight| item.is_in(fight)));
        self.swapped &= self.baseline.is_some();
        if self.habit.lacking(&tuning.hero).is_some() {
            self.habit = Habit::Best;
        }
        if !tuning.players.has(self.player) {
            self.player = Player::Script;
        }
    }
}
