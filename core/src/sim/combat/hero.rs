//! The hero in a run: the guard, and what keeps the hands busy.

use guardsmith_runtime::{Guard, State};

use super::mistake::Defender;
use crate::sim::{Act, Schedule, Setup};

/// An action under way or over. Each number is a tick, as in [`crate::sim::Timing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deed {
    pub act: Act,
    pub began: u32,
    pub works: u32,
    pub recovers: u32,
    pub ends: u32,
}

#[derive(Clone, Debug)]
pub struct Hero {
    pub(in crate::sim) defender: Defender,
    /// In degrees to the right of straight ahead.
    pub facing: f64,
    /// The last one begun, unless a shield's parry stopped it.
    pub deed: Option<Deed>,
    /// Before this tick an action or a stun keeps the guard down, and allows no other action.
    pub free_from: u32,
    /// The tick by which the hero can have walked back the ground that throws have put between them and the foes.
    pub back_from: u32,
    pub heals: u32,
    /// The next tick on which the deed takes effect.
    pub(super) due: u32,
    /// A bit for each foe that the deed has met.
    pub(super) struck: u64,
}

impl Hero {
    pub(super) fn new(fight: &Schedule, setup: &Setup) -> Self {
        Self {
            defender: Defender::new(setup.values, fight.start_meter, setup.mistake).with_stride(setup.stride),
            facing: 0.0,
            deed: None,
            free_from: 0,
            back_from: 0,
            heals: fight.kit.hero.heal.map_or(0, |heal| heal.count),
            due: u32::MAX,
            struck: 0,
        }
    }

    #[inline]
    pub fn guard(&self) -> &Guard {
        &self.defender.guard
    }

    #[inline]
    pub fn is_invulnerable(&self, tick: u32) -> bool {
        self.deed.is_some_and(|deed| deed.act == Act::Dodge && (deed.works..deed.recovers).contains(&tick))
    }

    #[inline]
    pub fn can_act(&self, tick: u32) -> bool {
        tick >= self.free_from && self.guard().state() != State::Broken && self.guard().stun_left() == 0.0
    }

    /// Begins an action, unless the hero lacks it, is not free or cannot pay for it.
    #[inline]
    pub(super) fn begin(&mut self, fight: &Schedule, act: Act, tick: u32) -> Option<Deed> {
        let timing = fight.kit.timing(act).filter(|_| self.can_act(tick) && (act != Act::Heal || self.heals > 0))?;
        if !self.defender.guard.spend(timing.cost) {
            return None;
        }
        let [works, recovers, ends] = [timing.works, timing.recovers, timing.ends].map(|offset| tick + offset);
        self.heals -= u32::from(act == Act::Heal);
        (self.free_from, self.due, self.struck) = (ends, if act == Act::Dodge { u32::MAX } else { works }, 0);
        self.deed = Some(Deed { act, began: tick, works, recovers, ends });
        self.deed
    }

    /// A blow that has not landed yet is lost.
    pub(super) fn be_thrown(&mut self, fight: &Schedule, metres: f64, tick: u32) {
        if self.deed.is_some_and(|deed| deed.act != Act::Heal) {
            self.due = u32::MAX;
        }
        self.part_by(fight, metres, tick);
    }

    pub(super) fn part_by(&mut self, fight: &Schedule, metres: f64, tick: u32) {
        let walk = if metres > 0.0 { fight.ticks(metres / fight.kit.hero.speed) } else { 0 };
        self.back_from = self.free_from.max(self.back_from).max(tick).saturating_add(walk);
    }

    pub(super) fn stun_until(&mut self, tick: u32) {
        (self.deed, self.due, self.free_from) = (None, u32::MAX, tick);
    }
}
