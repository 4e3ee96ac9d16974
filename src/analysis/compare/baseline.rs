//! The other side of a comparison.

use std::ops::Deref;
use std::sync::Arc;

use guardsmith_runtime::TOLERANCE;

use crate::model::{Fight, Goal, Param, PlayerSettings, Roster, Tuning, Values, validate};
use crate::units::{Unit, ticks};

/// Something that is cheap to clone, and to compare with its own clones.
#[derive(Debug)]
pub struct Snapshot<T = Tuning>(Arc<T>);

impl<T> Clone for Snapshot<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> From<Arc<T>> for Snapshot<T> {
    fn from(shared: Arc<T>) -> Self {
        Self(shared)
    }
}

impl<T> Deref for Snapshot<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: PartialEq> PartialEq for Snapshot<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<T: serde::Serialize> serde::Serialize for Snapshot<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Snapshot<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(|it| Self(Arc::new(it)))
    }
}

/// A tuning to compare against.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Baseline {
    pub name: String,
    pub values: Values,
    pub tick_rate: u32,
    /// Everything else. The three fields above win over its own.
    pub rest: Snapshot,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ValueChange {
    pub key: Param,
    pub before: f64,
    pub after: f64,
}

impl Baseline {
    pub fn of(tuning: &Tuning) -> Self {
        Self::sharing(Arc::new(tuning.clone()))
    }

    pub fn sharing(tuning: Arc<Tuning>) -> Self {
        Self { name: tuning.name.clone(), values: tuning.values, tick_rate: tuning.tick_rate, rest: tuning.into() }
    }

    /// Whether the two have a fight or an enemy in common. A preset, or another game's tuning, lends only its values.
    pub fn is_version_of(&self, tuning: &Tuning) -> bool {
        self.rest.fights.iter().any(|fight| tuning.fight_index(&fight.name).is_some())
            || self.rest.enemies.iter().any(|enemy| tuning.enemy_index(&enemy.name).is_some())
    }

    /// The baseline's side of a comparison: `tuning`'s fights, goals and draws at their indices, under this baseline's
    /// values and rate. Each enemy, fight and goal that the baseline also has is as the baseline has it.
    pub fn applied_to(&self, tuning: &Tuning) -> Tuning {
        let mut side =
            Tuning { name: self.name.clone(), values: self.values, tick_rate: self.tick_rate, ..tuning.clone() };
        if !self.is_version_of(tuning) {
            return side;
        }
        let own = &*self.rest;
        (side.hero, side.typical_hit, side.skip_checks) = (own.hero, own.typical_hit, own.skip_checks.clone());
        // The players who exist are the tuning's, since its goals and tables name them.
        let PlayerSettings { me, testers, .. } = tuning.players;
        let (me, testers) = (me.and(own.players.me).or(me), testers.and(own.players.testers).or(testers));
        side.players = PlayerSettings { me, testers, ..own.players };
        if testers.is_some() && own.players.testers.is_some() {
            side.population.clone_from(&own.population);
        }
        if own.goals != tuning.goals {
            side.goals.iter_mut().for_each(|goal| take_bounds(goal, &own.goals));
        }
        let has_borrowed_encounter = take_fights(&mut side, own);
        // An enemy that never pauses is valid while it is in no encounter, and would attack without end in a borrowed one.
        if has_borrowed_encounter && validate(&side).is_err() {
            (side.enemies, side.fights) = (tuning.enemies.clone(), tuning.fights.clone());
        }
        side
    }

    /// The values, extra rules and settings that act differently in `tuning`.
    pub fn changes(&self, tuning: &Tuning) -> Vec<ValueChange> {
        let change = |key| ValueChange { key, before: self.values.get(key), after: tuning.values.get(key) };
        let differs = |change: &ValueChange| match change.key.row().unit {
            Unit::Seconds if self.tick_rate != tuning.tick_rate => {
                let lasts = |seconds, rate| f64::from(ticks::in_length(seconds, rate)) / f64::from(rate);
                (lasts(change.before, self.tick_rate) - lasts(change.after, tuning.tick_rate)).abs() > TOLERANCE
            }
            _ => !tuning.same_value(change.key, change.before, change.after),
        };
        let is_stated = |&key: &Param| self.values.has(key) || tuning.values.has(key);
        Param::ALL.into_iter().filter(is_stated).map(change).filter(differs).collect()
    }

    /// The indices of the fights whose settings, attacks, hero or enemies are others on the baseline's side.
    pub fn changed_fights(&self, tuning: &Tuning) -> Vec<usize> {
        let earlier = self.applied_to(tuning);
        let same_enemy = tuning.enemies.iter().zip(&earlier.enemies).map(|(one, other)| one == other);
        let (same_enemy, roster) = (Vec::from_iter(same_enemy), Roster::new(&tuning.enemies));
        let differs = |(fight, other): (&Fight, &Fight)| {
            fight != other
                || fight.is_encounter() && earlier.hero != tuning.hero
                || fight.enemies.iter().filter_map(|foe| roster.enemy(&foe.enemy)).any(|it| !same_enemy[it])
        };
        let pairs = tuning.fights.iter().zip(&earlier.fights).enumerate();
        pairs.filter(|&(_, pair)| differs(pair)).map(|(index, _)| index).collect()
    }
}

/// A goal that measures something else has no earlier figure of its own to set beside it.
fn take_bounds(goal: &mut Goal, own: &[Goal]) {
    let measures = |it: &Goal| (it.player, it.against, it.metric);
    let same = |it: &&Goal| it.name == goal.name && it.fight == goal.fight && measures(it) == measures(goal);
    if let Some(&Goal { min, max, .. }) = own.iter().find(same) {
        (goal.min, goal.max) = (min, max);
    }
}

/// Puts `own`'s enemies and fights in the place of their namesakes. Returns whether that changes the enemies of an
/// encounter that `own` lacks.
fn take_fights(side: &mut Tuning, own: &Tuning) -> bool {
    let enemies_differ = side.enemies != own.enemies;
    if enemies_differ {
        for enemy in &own.enemies {
            match side.enemy_index(&enemy.name) {
                Some(index) => side.enemies[index].clone_from(enemy),
                None => side.enemies.push(enemy.clone()),
            }
        }
        let roster = Roster::new(&side.enemies);
        for attack in side.fights.iter_mut().flat_map(|fight| &mut fight.attacks) {
            if attack.link.as_ref().is_some_and(|link| roster.move_of(&attack.attacker, &link.name).is_none()) {
                attack.unlink();
            }
        }
        side.follow_moves();
    }
    let mut has_borrowed_encounter = false;
    for fight in &mut side.fights {
        match own.fight_index(&fight.name) {
            Some(index) => fight.clone_from(&own.fights[index]),
            None => has_borrowed_encounter |= fight.is_encounter(),
        }
    }
    enemies_differ && has_borrowed_encounter
}
