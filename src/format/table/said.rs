//! What a table or a log says about one move, attack or enemy. What it does not say stays as it is.

use std::collections::BTreeMap;

use super::notes::USUAL_GAP;
use super::role::Role;
use crate::model::{Attack, Bounds, Enemy, FollowUp, Move, Numbers, Swing};
use crate::units::{Unit, ticks};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Said {
    /// A role is named as its number's key is. A switch is 1 or 0, and None says that there is none.
    pub numbers: BTreeMap<Role, Option<f64>>,
    pub follow_ups: Option<Vec<SaidHit>>,
    pub phases: Option<InPhases>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SaidHit {
    pub after: Option<f64>,
    pub damage: Option<f64>,
    pub guard_damage: Option<Option<f64>>,
}

/// With none listed, a move is drawn in all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InPhases {
    pub listed: Vec<u32>,
    /// As in `2+`.
    pub and_later: bool,
}

/// What is being changed.
#[derive(Clone, Copy)]
pub struct Target {
    pub rate: u32,
    /// One that was there already keeps each number that acts as the table's does, such as 0.39 s for 24 f.
    pub is_new: bool,
}

impl Target {
    pub fn length(self, own: f64, said: f64) -> f64 {
        let is_alike = ticks::in_length(own, self.rate) == ticks::in_length(said, self.rate);
        if is_alike && !self.is_new { own } else { said }
    }

    fn guard_damage(self, own: Option<f64>, said: Option<f64>, damage: f64) -> Option<f64> {
        if own.unwrap_or(damage) == said.unwrap_or(damage) && !self.is_new { own } else { said }
    }
}

impl From<FollowUp> for SaidHit {
    fn from(FollowUp { after, damage, guard_damage }: FollowUp) -> Self {
        Self { after: Some(after), damage: Some(damage), guard_damage: Some(guard_damage) }
    }
}

impl Said {
    pub fn get(&self, role: Role) -> Option<f64> {
        *self.numbers.get(&role)?
    }

    pub fn has(&self, role: Role) -> bool {
        self.get(role).is_some()
    }

    /// None says nothing.
    pub fn set(&mut self, role: Role, amount: Option<f64>) {
        self.numbers.extend(amount.map(|amount| (role, Some(amount))));
    }

    pub fn bounds(role: Role) -> Bounds {
        let key = role.name();
        let own =
            if role.is_of_enemy() { Enemy::slot(key).map(|it| it.bounds) } else { Move::slot(key).map(|it| it.bounds) };
        own.or(Swing::slot(key).map(|it| it.bounds)).unwrap_or(Bounds::LENGTH)
    }

    /// A stance or a walk, in a list of every animation. A feint has a wind-up and an active time.
    pub fn is_no_attack(&self) -> bool {
        let is_harmless = [Role::Damage, Role::GuardDamage].iter().all(|&it| self.get(it).is_none_or(|it| it == 0.0));
        let lengths = [Role::Startup, Role::Active].map(|role| self.get(role));
        let has_no_hit = match self.has(Role::Damage) {
            true => lengths.contains(&Some(0.0)),
            false => lengths == [Some(0.0); 2],
        };
        is_harmless && has_no_hit && self.follow_ups.as_ref().is_none_or(Vec::is_empty)
    }

    /// For a game's data, which states a guard damage for every hit.
    pub fn drop_needless_guard_damage(&mut self) {
        if self.has(Role::GuardDamage) && self.get(Role::GuardDamage) == self.get(Role::Damage) {
            self.numbers.insert(Role::GuardDamage, None);
        }
        let hits = self.follow_ups.iter_mut().flatten();
        hits.filter(|hit| hit.guard_damage == Some(hit.damage)).for_each(|hit| hit.guard_damage = Some(None));
    }

    /// Sets those of `owner`'s numbers that are said.
    pub fn set_numbers<T: Numbers>(&self, owner: &mut T, target: Target) {
        for (role, &amount) in &self.numbers {
            let Some(slot) = T::slot(role.name()) else { continue };
            let length = (slot.get)(owner).zip(amount).filter(|_| slot.unit == Unit::Seconds);
            (slot.set)(owner, length.map(|(own, said)| target.length(own, said)).or(amount));
        }
    }

    pub fn make_swing(&self, swing: &mut Swing, target: Target) {
        let guard_damage = swing.guard_damage;
        self.set_numbers(swing, target);
        swing.guard_damage = target.guard_damage(guard_damage, swing.guard_damage, swing.damage);
        if let Some(hits) = &self.follow_ups {
            let hit = |(index, said): (usize, &SaidHit)| {
                let usual = FollowUp { after: USUAL_GAP, damage: swing.damage, guard_damage: None };
                let own = swing.follow_ups.get(index).copied().unwrap_or(usual);
                let damage = said.damage.unwrap_or(own.damage);
                FollowUp {
                    after: said.after.map_or(own.after, |after| target.length(own.after, after)),
                    damage,
                    guard_damage: target.guard_damage(
                        own.guard_damage,
                        said.guard_damage.unwrap_or(own.guard_damage),
                        damage,
                    ),
                }
            };
            swing.follow_ups = hits.iter().enumerate().map(hit).collect();
        }
        // A move that only a parry stopped is unblockable already, and stays so if it loses the parry.
        if swing.parry_only {
            (swing.parry_only, swing.unblockable) = (swing.parryable || self.has(Role::ParryOnly), false);
            swing.parryable |= swing.parry_only;
            swing.unblockable = !swing.parry_only;
        }
        if let Some(total) = self.get(Role::Total) {
            self.fit(swing, ticks::in_length(total, target.rate), target);
        }
    }

    /// Gives what is left of the whole move to the part that is not said.
    fn fit(&self, swing: &mut Swing, total: u32, target: Target) {
        let count = |length| ticks::in_length(length, target.rate);
        let length = |own, count| Target { is_new: false, ..target }.length(own, ticks::to_seconds(count, target.rate));
        let total = total.saturating_sub(swing.flurry_ticks(target.rate));
        if !self.has(Role::Startup) {
            let room = total.saturating_sub(count(swing.active));
            let rest = room.saturating_sub(count(swing.recovery));
            swing.startup =
                length(swing.startup, if self.has(Role::Recovery) { rest } else { room.min(count(swing.startup)) });
        }
        if !self.has(Role::Recovery) {
            let tail = total.saturating_sub(count(swing.startup));
            swing.active = length(swing.active, count(swing.active).min(tail));
            swing.recovery = length(swing.recovery, tail - count(swing.active).min(tail));
        }
    }

    pub fn make_attack(&self, attack: &mut Attack, target: Target) {
        let before = attack.swing.clone();
        self.make_swing(&mut attack.swing, target);
        attack.override_where_it_differs(&before);
        attack.angle = self.get(Role::Angle).unwrap_or(attack.angle);
    }
}
