//! What foes do and suffer: their turns, their stuns and staggers, and their fall.

use super::{Combat, Observer, Played, Stage};
use crate::model::Formation;
use crate::sim::{Choice, Schedule, Strike};

impl<S: Stage, O: Observer> Combat<S, O> {
    /// Lets those attack who are ready and near enough, the longest waiter first. Returns whether any did.
    #[inline(never)]
    pub(super) fn take_turns(&mut self, fight: &Schedule) -> bool {
        let attacks = self.attacks;
        while let Some(index) = self.next_to_begin(fight) {
            let number = self.foes[index].choices;
            let kind = &*fight.entries[index].repertoire;
            if let Some((phase, choice)) = self.foes[index].choose(kind, (index, self.luck), self.tick) {
                self.lay_out(fight, (index, number), phase, choice);
            }
            if self.foes.len() == 1 {
                break;
            }
        }
        self.plan_turn(fight, self.tick + 1);
        self.attacks > attacks
    }

    #[inline]
    fn next_to_begin(&self, fight: &Schedule) -> Option<usize> {
        if let [only] = &*self.foes {
            return (only.ready.max(only.busy_until) <= self.tick && self.stage.may_attack(fight, 0)).then_some(0);
        }
        let turn_of = self.turns(fight, self.tick);
        let may_begin = |&index: &usize| turn_of(index) <= self.tick && self.stage.may_attack(fight, index);
        (0..self.foes.len()).filter(may_begin).min_by_key(|&index| self.foes[index].ready)
    }

    /// By foe, the first tick on which it is ready and has a turn, as things stand on `tick`.
    #[inline]
    fn turns<'a>(&'a self, fight: &'a Schedule, tick: u32) -> impl Fn(usize) -> u32 + 'a {
        let in_wall = |index: usize| fight.entries[index].repertoire.enemy.build.formation == Formation::Wall;
        let (mut attacking, mut soonest, mut wall) = (0, u32::MAX, 0);
        for (index, foe) in self.foes.iter().enumerate().filter(|(_, foe)| foe.busy_until > tick) {
            (attacking, soonest) = (attacking + 1, soonest.min(foe.busy_until));
            wall = if in_wall(index) { foe.busy_until } else { wall };
        }
        let free = if attacking < fight.at_once { 0 } else { soonest };
        move |index| self.foes[index].ready.max(free).max(if wall > 0 && in_wall(index) { wall } else { 0 })
    }

    /// Works out when a foe may next begin a move, from tick `from` on.
    #[inline(always)]
    pub(super) fn plan_turn(&mut self, fight: &Schedule, from: u32) {
        let next = match &*self.foes {
            [] => u32::MAX,
            _ if S::MOVES => from,
            [only] => only.ready,
            _ => self.soonest_turn(fight, from),
        };
        self.next_turn = next.max(from);
    }

    #[inline(never)]
    fn soonest_turn(&self, fight: &Schedule, from: u32) -> u32 {
        (0..self.foes.len()).map(self.turns(fight, from)).min().unwrap_or(u32::MAX)
    }

    #[inline]
    fn lay_out(&mut self, fight: &Schedule, (index, number): (usize, u32), phase: usize, choice: &Choice) {
        let entry = &fight.entries[index];
        match std::mem::take(&mut self.landed) {
            all if all == self.laid.len() => self.laid.clear(),
            some => drop(self.laid.drain(..some)),
        }
        let others = self.laid.len();
        for (step, cut) in (0_u64..).zip(choice.cuts.iter().map(|cut| cut.from(self.tick))) {
            let key = (index as u64) << 48 | u64::from(number) << 16 | step << 8;
            for hit in &entry.repertoire.paces[phase].hits[cut.played] {
                self.laid.push(Strike {
                    cue: cut.cue.into(),
                    quiet_until: cut.quiet_until,
                    attacker: index as u32,
                    source: entry.first_source + cut.played as u32,
                    key: key | u64::from(hit.part),
                    ..hit.placed(self.attacks, cut.lands)
                });
            }
            self.observer.played(Played { foe: index, phase, cut });
            self.attacks += 1;
        }
        if others > 0 {
            self.laid.sort_by_key(|strike| strike.tick);
        }
        self.plan_hit(fight);
    }

    /// A foe drops its attack, and does nothing for `ticks`.
    pub(super) fn stun_foe(&mut self, fight: &Schedule, index: usize, ticks: u32) {
        self.foes[index].stun(&fight.entries[index].repertoire, self.tick, ticks);
        self.drop_hits(fight, index);
    }

    /// The later hits of the move that it is making are cancelled. The rest of its combo never begins.
    #[inline(never)]
    fn drop_hits(&mut self, fight: &Schedule, index: usize) {
        let (tick, mut unbegun) = (self.tick, None);
        self.laid.drain(..std::mem::take(&mut self.landed));
        self.laid.retain_mut(|strike| {
            if strike.attacker as usize != index || strike.tick <= tick {
                return true;
            }
            strike.is_dropped = true;
            if strike.part == 0 && strike.tick - strike.wind_up > tick {
                unbegun = Some(strike.attack);
            }
            unbegun != Some(strike.attack)
        });
        self.observer.dropped(index, tick);
        self.plan_hit(fight);
        self.plan_turn(fight, tick + 1);
    }

    #[inline(always)]
    pub(super) fn hurt_foe(&mut self, fight: &Schedule, index: usize, damage: f64) {
        if self.foes[index].hurt(damage) {
            self.drop_hits(fight, index);
            if self.foes.iter().all(|foe| !foe.is_standing()) {
                (self.tally.has_won, self.last_tick) = (true, self.tick);
            }
        }
        let foe = &self.foes[index];
        self.observer.foe_changed(self.tick, index, foe, foe.posture_at(&fight.entries[index].repertoire, self.tick));
    }

    #[inline(always)]
    pub(super) fn add_posture(&mut self, fight: &Schedule, index: usize, amount: f64) {
        let (kind, foe) = (&*fight.entries[index].repertoire, &mut self.foes[index]);
        if kind.enemy.posture.is_none() || !foe.is_standing() {
            return;
        }
        let is_reached = foe.add_posture(kind, amount, self.tick);
        self.observer.foe_changed(self.tick, index, foe, foe.posture_at(kind, self.tick));
        if is_reached {
            self.stagger(fight, index);
        }
    }

    #[cold]
    fn stagger(&mut self, fight: &Schedule, index: usize) {
        let kind = &*fight.entries[index].repertoire;
        self.foes[index].stagger_until(self.tick.saturating_add(kind.stagger));
        self.observer.staggered(self.tick, index);
        self.stun_foe(fight, index, kind.stagger);
        self.hurt_foe(fight, index, kind.enemy.health.unwrap_or(0.0) * kind.enemy.stagger_damage);
    }
}
