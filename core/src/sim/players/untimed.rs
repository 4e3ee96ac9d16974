//! The players who guard without looking: the turtle and the tapper.

use super::fighter::facing_for;
use super::{Offence, Window};
use crate::sim::combat::mistake::Defender;
use crate::sim::{Combat, Input, Luck, Observer, Schedule, Setup, Stage};

/// Holds the guard, and faces whoever attacks next when it is down.
fn guarding(fight: &Schedule, combat: &Combat<impl Stage, impl Observer>) -> Input {
    let attacker = || {
        let next = combat.coming(fight).iter().find(|hit| !hit.is_dropped).map(|hit| hit.attacker as usize);
        next.or_else(|| combat.foes.iter().position(|foe| foe.is_standing()))
    };
    let face = fight.is_encounter().then(attacker).flatten().and_then(|it| facing_for(fight, combat, it));
    Input { guard: true, act: None, face }
}

pub(super) fn hold(fight: &Schedule, combat: &mut Combat<impl Stage, impl Observer>, offence: &Offence) {
    while !combat.is_over() {
        let Err(again) = offence.take_opening(fight, combat, None) else { continue };
        if combat.guard().release_owed() {
            combat.advance(fight, Input::button(false), combat.tick + 1);
        } else if combat.watch(fight, guarding(fight, combat), again) {
            combat.advance(fight, guarding(fight, combat), combat.tick + 1);
        }
    }
}

/// The tapper's cycle in ticks, as a player of this game would have learnt it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rhythm {
    down: u32,
    up: u32,
}

impl Rhythm {
    pub fn new(fight: &Schedule, setup: &Setup) -> Self {
        let guard = Defender::new(setup.values, None, setup.mistake).guard;
        let Window { raise, parry } = Window::of(guard, fight);
        Self { down: (raise + parry).max(1), up: fight.ticks(guard.values().lower_time) + 1 }
    }

    pub fn period(self) -> u32 {
        self.down + self.up
    }

    /// How many ticks into the cycle a run starts.
    pub fn phase(self, luck: Luck) -> u32 {
        (luck.of_rhythm().shares()[0] * f64::from(self.period())) as u32
    }

    pub(super) fn tap(
        self,
        fight: &Schedule,
        combat: &mut Combat<impl Stage, impl Observer>,
        offence: &Offence,
        phase: u32,
    ) {
        // Counted from the start of the first cycle, which is `phase` ticks before the fight's.
        let mut press = 0;
        while !combat.is_over() {
            combat.advance(fight, guarding(fight, combat), (press + self.down).saturating_sub(phase));
            press += self.period();
            while combat.tick + phase < press && !combat.is_over() {
                if let Err(again) = offence.take_opening(fight, combat, None) {
                    combat.watch(fight, Input::default(), again.min(press - phase));
                }
            }
            while !combat.is_over() && offence.take_opening(fight, combat, None).is_ok() {}
            press = press.max(combat.tick + phase);
        }
    }
}
