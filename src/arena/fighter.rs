//! The player.

use guardsmith_runtime::{Guard, State, TOLERANCE};

use super::{Area, Arena};
use crate::model::{HeroAttack, Point};

/// What the player asks for on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Full speed from a length of 1.
    pub walk: Point,
    /// The direction to turn to.
    pub face: Option<Point>,
    pub guard: bool,
    pub act: Option<Act>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Attack(Weight),
    /// The way the player walks, or else backwards.
    Dodge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Light,
    Heavy,
}

/// Each field is a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    Nothing,
    Attacking { weight: Weight, began: u32, lands: u32, recovers: u32, ends: u32 },
    Dodging { safe_through: u32, ends: u32 },
    Stunned { ends: u32 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    pub at: Point,
    pub facing: Point,
    pub health: f64,
    pub guard: Guard,
    pub doing: Doing,
    /// Whether it moved at most of its full speed on the last tick.
    pub(super) is_running: bool,
    pub(super) thrown: Point,
    /// A bit for each enemy that the attack under way has met.
    pub(super) struck: u64,
    protected_through: Option<u32>,
}

impl Weight {
    pub fn of(self, sparring: &super::prepared::Sparring) -> HeroAttack {
        match self {
            Self::Light => sparring.light,
            Self::Heavy => sparring.heavy,
        }
    }
}

impl Fighter {
    pub(super) fn new(arena: &Arena) -> Self {
        Self {
            at: Arena::PLAYER_START,
            facing: Point::AHEAD,
            health: arena.fight.health,
            guard: arena.guard().with_meter(arena.fight.start_meter.unwrap_or(f64::MAX)),
            doing: Doing::Nothing,
            is_running: false,
            thrown: Point::ZERO,
            struck: 0,
            protected_through: None,
        }
    }

    pub fn is_invulnerable(&self, tick: u32) -> bool {
        matches!(self.doing, Doing::Dodging { safe_through, .. } if tick <= safe_through)
    }

    pub fn area(&self, attack: HeroAttack) -> Area {
        Area { origin: self.at, facing: self.facing, reach: attack.reach, arc: attack.arc }
    }

    /// The attack that can hit on `tick`, if any.
    pub(super) fn active_attack(&self, arena: &Arena, tick: u32) -> Option<HeroAttack> {
        match self.doing {
            Doing::Attacking { weight, lands, recovers, .. } if (lands..recovers).contains(&tick) => {
                Some(weight.of(&arena.sparring))
            }
            _ => None,
        }
    }

    pub(super) fn hurt(&mut self, through: f64, arena: &Arena, tick: u32) {
        if through > 0.0 && self.protected_through.is_none_or(|last| tick > last) {
            self.health = if self.health - through <= TOLERANCE { 0.0 } else { self.health - through };
            let protection = arena.fight.hit_protection;
            self.protected_through = (protection > 0.0).then(|| tick.saturating_add(arena.ticks(protection)));
        }
    }

    /// Ends a tick, after its hits. Returns whether the guard was told that its button is down.
    pub(super) fn obey(&mut self, input: Input, arena: &Arena, tick: u32) -> bool {
        if let Doing::Attacking { ends, .. } | Doing::Dodging { ends, .. } | Doing::Stunned { ends } = self.doing
            && tick >= ends
        {
            self.doing = Doing::Nothing;
        }
        let is_broken = self.guard.state() == State::Broken;
        if let Some(act) = input.act.filter(|_| self.doing == Doing::Nothing && !is_broken) {
            self.begin(act, input, arena, tick);
        }
        let is_free = self.doing == Doing::Nothing;
        let held = input.guard && is_free;
        self.guard.step(held, arena.frame_time);
        let is_raised = self.guard.state().is_raised();
        self.is_running = is_free && !is_raised && !is_broken && input.walk.length() > 0.5;
        if is_free {
            self.at += input.walk.at_most(1.0) * arena.stride(arena.sparring.speed, is_raised || is_broken);
        }
        if let Some(wanted) = input.face.filter(|_| is_free && !is_raised) {
            self.facing = self.facing.turned_to(wanted.unit(), arena.player_turn);
        }
        self.at += arena.flight(&mut self.thrown);
        held
    }

    fn begin(&mut self, act: Act, input: Input, arena: &Arena, tick: u32) {
        self.doing = match act {
            Act::Attack(weight) => {
                let attack = weight.of(&arena.sparring);
                let lands = tick + arena.ticks(attack.startup).max(1);
                let recovers = lands + arena.ticks(attack.active).max(1);
                (self.facing, self.struck) = (input.face.map_or(self.facing, Point::unit), 0);
                Doing::Attacking { weight, began: tick, lands, recovers, ends: recovers + arena.ticks(attack.recovery) }
            }
            Act::Dodge => {
                let dodge = arena.sparring.dodge;
                let way = if input.walk == Point::ZERO { self.facing * -1.0 } else { input.walk.unit() };
                let safe_through = tick + arena.ticks(dodge.invulnerable);
                self.thrown = way * dodge.distance;
                Doing::Dodging { safe_through, ends: safe_through + arena.ticks(dodge.recovery) }
            }
        };
    }
}
