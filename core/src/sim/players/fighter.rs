//! The players who answer each hit.

use guardsmith_runtime::{Outcome, State, TOLERANCE, inside_arc};

use super::hand::{Dice, Grasp, parries};
use super::{Answer, Contender, Memory, Window};
use crate::model::Player;
use crate::sim::{Act, Combat, Input, Observer, Schedule, Stage, Strike, turn_between};

/// One run of such a player.
pub(super) struct Fighter<'a> {
    pub fight: &'a Schedule,
    pub own: &'a Contender,
    pub dice: Dice,
    pub memory: Option<&'a mut Memory>,
}

impl Fighter<'_> {
    pub fn play(&mut self, combat: &mut Combat<impl Stage, impl Observer>) {
        while !combat.is_over() {
            let is_live = |hit: &&Strike| hit.tick < u32::MAX && !combat.is_cancelled(self.fight, hit);
            let mut coming = combat.coming(self.fight).iter().filter(is_live);
            let Some((hit, answer, grasp)) = coming.find_map(|hit| self.answer(hit)) else {
                self.bide(combat, None, u32::MAX);
                continue;
            };
            if let Some(memory) = &mut self.memory {
                memory.see(self.fight.kind_of(&hit), hit.attack);
            }
            self.meet(combat, &hit, answer, grasp);
        }
    }

    /// `None` for a hit that the player does nothing about.
    #[inline(always)]
    fn answer(&self, hit: &Strike) -> Option<(Strike, Answer, Grasp)> {
        let (tactic, window) = (&self.own.tactic, self.own.hand.window);
        let plan = tactic.plans[hit.source as usize];
        let grasp = match &self.memory {
            None => Grasp { unease: 1.0, is_known: true, is_odd: plan.is_odd() },
            Some(memory) => memory.grasp(self.fight.kind_of(hit), hit.attack, plan.is_odd()),
        };
        let answer = if grasp.is_known { tactic.answer(hit, window) } else { plan.usual };
        (answer != Answer::None).then_some((*hit, answer, grasp))
    }

    /// Plays until the hit has landed, or until there is news.
    #[inline]
    fn meet(&self, combat: &mut Combat<impl Stage, impl Observer>, hit: &Strike, answer: Answer, grasp: Grasp) {
        let (hand, guard) = (&self.own.hand, combat.guard());
        let is_held = guard.state().is_raised() || guard.release_owed();
        let window = self.window_for(combat, hit, answer);
        let aim = hand.aim(hit, answer, window);
        if guard.state().is_raised() && answer.is_guard() && self.keeps_holding(combat, hit, (answer, aim), window) {
            return self.hold(combat, hit);
        }
        let intent = hand.intent(hit, aim, grasp, self.dice);
        // A button that is down must come up before it can be pressed.
        let press = intent.press.max(combat.tick + u32::from(is_held && answer.is_guard()));
        let until = press.min(hit.tick + 1);
        let leaves_room = self.own.offence.has_room(intent.noticed, hit);
        while combat.tick < until {
            let is_noticed = combat.tick >= intent.noticed;
            let looks_again = if !is_noticed && leaves_room { until.min(intent.noticed) } else { until };
            if self.bide(combat, Some(hit).filter(|_| is_noticed), looks_again) {
                return;
            }
        }
        match answer {
            _ if combat.tick > hit.tick => {}
            Answer::Dodge => self.dodge(combat, hit),
            _ => self.hold(combat, hit),
        }
    }

    /// Strikes, heals or waits with the guard down. Returns whether the hits to come may have changed.
    #[inline]
    pub(super) fn bide(
        &self,
        combat: &mut Combat<impl Stage, impl Observer>,
        noticed: Option<&Strike>,
        until: u32,
    ) -> bool {
        if !self.fight.is_encounter() {
            combat.advance(self.fight, Input::default(), until);
            return combat.is_over();
        }
        match self.own.offence.take_opening(self.fight, combat, noticed) {
            Ok(()) => true,
            Err(again) => combat.watch(self.fight, Input::default(), until.min(again)) || combat.is_over(),
        }
    }

    /// The window that a press for this hit would get. After a miss it may have shrunk, and a person can tell.
    #[inline]
    fn window_for(&self, combat: &Combat<impl Stage, impl Observer>, hit: &Strike, answer: Answer) -> Window {
        let (hand, guard) = (&self.own.hand, combat.guard());
        if guard.values().mash_penalty == 0.0 || guard.parried_since_rise() || !answer.is_guard() {
            return hand.window;
        }
        let press = (hand.aim(hit, answer, hand.window) as u32).max(combat.ready_tick());
        let mut guard = combat.guard_on(press, false);
        guard.step(true, 1.0 / f64::from(self.fight.rate));
        Window { parry: self.fight.ticks(guard.window()), ..hand.window }
    }

    /// Whether a guard that is up stays up for a hit that is already in sight.
    #[inline]
    fn keeps_holding(
        &self,
        combat: &Combat<impl Stage, impl Observer>,
        hit: &Strike,
        (answer, aim): (Answer, f64),
        window: Window,
    ) -> bool {
        if self.own.hand.is_timed() && hit.cue > i64::from(combat.tick) {
            return false;
        }
        if combat.foes.len() > 1 {
            let bearing = combat.stage.bearing(self.fight, hit.attacker as usize);
            if !inside_arc(turn_between(combat.hero.facing, bearing), self.fight.arc) {
                return false;
            }
        }
        let ready = combat.ready_tick();
        match answer {
            Answer::Block => f64::from(ready) > aim,
            _ if ready + window.raise >= hit.tick || window.parry == 0 => true,
            _ => combat.guard().state() == State::Parry && parries(combat.guard_on(hit.tick, true), hit),
        }
    }

    #[inline]
    pub(super) fn hold(&self, combat: &mut Combat<impl Stage, impl Observer>, hit: &Strike) {
        let mut input = Input { guard: true, act: None, face: facing_for(self.fight, combat, hit.attacker as usize) };
        if self.own.player == Player::BreakDodger && combat.tick < hit.tick {
            // It holds up to the last tick on which letting go still lowers the guard in time.
            combat.advance(self.fight, input, hit.tick - 1);
            input.guard = !self.would_break(combat, hit.tick);
        }
        combat.advance(self.fight, input, hit.tick + 1);
    }

    fn would_break(&self, combat: &Combat<impl Stage, impl Observer>, tick: u32) -> bool {
        let mut defender = combat.hero.defender;
        defender.guard = combat.guard_on(tick, true);
        let due = combat.coming(self.fight).iter().take_while(|hit| hit.tick <= tick);
        let mut landing = due.filter(|hit| hit.tick == tick && !combat.is_cancelled(self.fight, hit));
        landing.any(|hit| defender.hit(hit).outcome == Outcome::Broke)
    }

    pub(super) fn dodge(&self, combat: &mut Combat<impl Stage, impl Observer>, hit: &Strike) {
        let (fight, mut input) = (self.fight, Input::default());
        if !combat.hero.is_invulnerable(hit.tick) {
            let free = combat.acting_tick(fight);
            let cost = fight.kit.timing(Act::Dodge).map_or(f64::INFINITY, |dodge| dodge.cost);
            let can_pay = cost == 0.0 || combat.guard_on(free, false).meter() + TOLERANCE >= cost;
            if free < hit.tick && can_pay {
                combat.advance(fight, input, free);
                input.act = Some(Act::Dodge);
            } else if self.own.tactic.improvises && hit.blockable() {
                return self.hold(combat, hit);
            }
        }
        combat.advance(fight, input, hit.tick + 1);
    }
}

/// Where to face so that the guard covers this attacker, and as many of those beside it as it can.
#[inline]
pub(super) fn facing_for(fight: &Schedule, combat: &Combat<impl Stage, impl Observer>, attacker: usize) -> Option<f64> {
    /// Degrees by which the attacker is kept inside the arc.
    const SLACK: f64 = 10.0;
    if combat.foes.is_empty() {
        return None;
    }
    let mut facing = combat.stage.bearing(fight, attacker);
    if combat.foes.len() > 1 {
        let standing = (0..combat.foes.len()).filter(|&index| combat.foes[index].is_standing());
        let turns = standing.map(|index| turn_between(facing, combat.stage.bearing(fight, index)));
        let within = turns.filter(|turn| turn.abs() < fight.arc);
        let (left, right) =
            within.fold((0.0, 0.0), |(left, right): (f64, f64), turn| (left.min(turn), right.max(turn)));
        let room = (fight.arc / 2.0 - SLACK).max(0.0);
        facing = turn_between(0.0, facing + left.midpoint(right).clamp(-room, room));
    }
    (facing != combat.hero.facing).then_some(facing)
}
