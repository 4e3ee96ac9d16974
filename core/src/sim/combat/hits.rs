//! Hits on the hero, and the hero's blows on foes.

use guardsmith_runtime::{Outcome, inside_arc};

use super::{BlowRecord, Combat, HitOutcome, HitRecord, Observer, Stage, turn_between};
use crate::model::HeroAttack;
use crate::sim::{Schedule, Strike};

/// Of a move's knockback, when it is blocked.
const BLOCKED_THROW: f64 = 0.5;
const FLINCH_SECONDS: f64 = 0.3;
/// How long a shield stays down, waiting for a blow to parry.
const BAIT_SECONDS: f64 = 1.0;

impl<S: Stage, O: Observer> Combat<S, O> {
    #[inline(never)]
    pub(super) fn land_hits(&mut self, fight: &Schedule, held: bool) {
        let early = self.hero.defender.before_hits(held && self.tick >= self.hero.free_from, self.frame_time);
        self.observer.edges(self.tick, early);
        if fight.is_encounter() {
            while let Some(&strike) = self.laid.get(self.landed).filter(|strike| strike.tick == self.tick) {
                self.landed += 1;
                if self.tally.health > 0.0 {
                    self.land_from_foe(fight, strike);
                }
            }
        } else {
            while let Some(strike) = fight.strikes.get(self.landed).filter(|strike| strike.tick == self.tick) {
                self.landed += 1;
                let is_parried = self.land(fight, strike, true) == HitOutcome::Parried;
                if let Some(parried_on) = self.parried_on.get_mut(strike.attacker as usize).filter(|_| is_parried) {
                    *parried_on = Some(strike.tick);
                }
            }
        }
        self.plan_hit(fight);
    }

    #[inline]
    fn land_from_foe(&mut self, fight: &Schedule, mut strike: Strike) {
        let index = strike.attacker as usize;
        strike.angle = turn_between(self.hero.facing, self.stage.bearing(fight, index));
        strike.in_front = inside_arc(strike.angle, fight.arc);
        let outcome = self.land(fight, &strike, self.stage.reaches_hero(index));
        if self.tally.health == 0.0 {
            self.last_tick = self.tick;
        }
        if outcome == HitOutcome::Cancelled {
            return;
        }
        let throw = f64::from(strike.knockback)
            * match outcome {
                HitOutcome::Blocked => BLOCKED_THROW,
                HitOutcome::Unguarded | HitOutcome::Broke => 1.0,
                _ => 0.0,
            };
        self.stage.hero_was_hit(&strike, outcome, throw);
        if throw > 0.0 {
            self.hero.be_thrown(fight, throw, self.tick);
        }
        let foe = &mut self.foes[index];
        if self.tick < foe.busy_until {
            (foe.quiet_until, foe.recovered) = (strike.quiet_until, strike.ends);
        }
        if outcome == HitOutcome::Parried && foe.is_standing() {
            if fight.stun_ticks > 0 {
                self.stun_foe(fight, index, fight.stun_ticks);
            }
            self.add_posture(fight, index, strike.guard_damage);
        }
    }

    #[inline(always)]
    fn land(&mut self, fight: &Schedule, strike: &Strike, reaches: bool) -> HitOutcome {
        let guard = self.hero.guard();
        let (state, release_owed, was_rising, meter_before) =
            (guard.state(), guard.release_owed(), guard.is_rising(), guard.meter());
        let (outcome, through) = if self.is_cancelled(fight, strike) {
            (HitOutcome::Cancelled, 0.0)
        } else if strike.harms() && (!reaches || strike.dodgeable && self.hero.is_invulnerable(self.tick)) {
            (HitOutcome::Dodged, 0.0)
        } else {
            let hit = self.hero.defender.hit(strike);
            (hit.outcome.into(), hit.through)
        };
        let (meter, was_alive) = (self.hero.guard().meter(), self.tally.health > 0.0);
        self.tally.count(strike, outcome, meter);
        let shielded = self.tally.hurt(through, strike.tick, fight.protection_ticks);
        self.observer.hit(&HitRecord {
            strike: *strike,
            outcome,
            through,
            state,
            release_owed,
            was_rising,
            stun: self.hero.guard().stun_left(),
            meter_before,
            meter,
            total_through: self.tally.through,
            health: self.tally.health,
            shielded,
            kills: was_alive && self.tally.health == 0.0,
        });
        outcome
    }

    /// The hero's blow or heal, on a tick on which it works.
    #[inline(never)]
    pub(super) fn take_effect(&mut self, fight: &Schedule) {
        self.hero.due = u32::MAX;
        let Some(deed) = self.hero.deed.filter(|_| self.tally.health > 0.0) else { return };
        let Some(attack) = fight.kit.attack(deed.act) else {
            let amount = fight.kit.hero.heal.map_or(0.0, |heal| heal.amount);
            self.tally.health = fight.health.min(self.tally.health + amount);
            return self.observer.healed(self.tick, self.tally.health);
        };
        if S::MOVES && self.tick + 1 < deed.recovers {
            self.hero.due = self.tick + 1;
        }
        // A duel is the commonest fight, and is compiled without the loop.
        match self.foes.len() {
            1 => self.swing_at(fight, 0, attack),
            count => (0..count).for_each(|index| self.swing_at(fight, index, attack)),
        }
    }

    #[inline(always)]
    fn swing_at(&mut self, fight: &Schedule, index: usize, attack: &HeroAttack) {
        let is_met = self.hero.struck & 1 << index == 0
            && self.foes[index].is_standing()
            && self.stage.gap(index, attack.reach) == 0.0
            && turn_between(self.hero.facing, self.stage.bearing(fight, index)).abs() <= attack.arc / 2.0;
        if is_met {
            self.hero.struck |= 1 << index;
            self.strike_foe(fight, index, attack);
        }
    }

    #[inline(always)]
    fn strike_foe(&mut self, fight: &Schedule, index: usize, attack: &HeroAttack) {
        let (build, tick) = (&fight.entries[index].repertoire.enemy.build, self.tick);
        let (outcome, damage) = match &mut self.foes[index].shield {
            None => (Outcome::Unguarded, attack.damage),
            Some(shield) => {
                shield.catch_up(tick);
                let hit = shield.guard.hit(attack.damage, self.stage.faces_hero(fight, index));
                (hit.outcome, hit.through)
            }
        };
        self.hurt_foe(fight, index, damage);
        let health = self.foes[index].health;
        self.observer.blow(BlowRecord { tick, foe: index, outcome: outcome.into(), damage, health });
        let flinches = outcome == Outcome::Unguarded && build.flinches;
        self.stage.foe_was_hit(index, if flinches || health == 0.0 { attack.knockback } else { 0.0 });
        // In a crowd, another is at hand.
        if flinches && self.foes.len() == 1 {
            self.hero.part_by(fight, attack.knockback, tick);
        }
        match outcome {
            _ if health == 0.0 => return,
            Outcome::Parried if fight.stun_ticks > 0 => self.hero.stun_until(tick.saturating_add(fight.stun_ticks)),
            Outcome::Blocked => self.bait(fight, index),
            Outcome::Broke => self.stun_foe(fight, index, fight.ticks(self.guard().values().break_time)),
            _ if flinches => self.stun_foe(fight, index, fight.ticks(FLINCH_SECONDS)),
            _ => {}
        }
        if outcome != Outcome::Parried {
            self.add_posture(fight, index, attack.posture);
        }
    }

    /// Having blocked a blow, a foe may lower its shield to parry the next.
    #[cold]
    fn bait(&mut self, fight: &Schedule, index: usize) {
        let (foe, tick) = (&mut self.foes[index], self.tick);
        let whim = self.luck.of_choice(index, foe.choices).at(2 + u64::from(tick)).shares()[0];
        let baits = tick >= foe.busy_until && whim < fight.entries[index].repertoire.enemy.build.parry_chance;
        if let Some(shield) = foe.shield.as_mut().filter(|_| baits) {
            shield.lower(tick, tick..tick + fight.ticks(BAIT_SECONDS));
            shield.is_bait = true;
        }
    }

    /// Shields that wait to parry rise just in time for a blow that lands on `lands`.
    pub(super) fn spring_baits(&mut self, fight: &Schedule, lands: u32) {
        for shield in self.foes.iter_mut().filter_map(|foe| foe.shield.as_mut()).filter(|shield| shield.is_bait) {
            let press = lands.saturating_sub(1 + fight.ticks(shield.guard.values().raise_time));
            shield.lower(self.tick, shield.down.start..shield.down.end.min(press.max(self.tick)));
        }
    }
}
