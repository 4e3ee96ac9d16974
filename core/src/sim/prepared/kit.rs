//! What the hero can do besides guarding.

use crate::model::{Hero, HeroAttack};
use crate::units::ticks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    Light,
    Heavy,
    Dodge,
    Heal,
}

impl Act {
    pub const ALL: [Self; 4] = [Self::Light, Self::Heavy, Self::Dodge, Self::Heal];
    pub const BLOWS: [Self; 2] = [Self::Light, Self::Heavy];

    /// As files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Heavy => "heavy",
            Self::Dodge => "dodge",
            Self::Heal => "heal",
        }
    }
}

/// The course of an action, in ticks from its press.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// From here until `recovers` a blow can hit, and a dodge is invulnerable. A heal takes effect here.
    pub works: u32,
    pub recovers: u32,
    /// The next action can begin here.
    pub ends: u32,
    pub cost: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Kit {
    pub hero: Hero,
    timings: [Option<Timing>; Act::ALL.len()],
}

impl Kit {
    pub fn new(hero: &Hero, rate: u32) -> Self {
        let length = |seconds| ticks::in_length(seconds, rate);
        let blow = |attack: HeroAttack| {
            let works = length(attack.startup).max(1);
            let recovers = works + length(attack.active).max(1);
            Timing { works, recovers, ends: recovers + length(attack.recovery), cost: attack.cost }
        };
        let dodge = hero.dodge.map(|dodge| {
            let safe = length(dodge.invulnerable);
            Timing { works: 1, recovers: safe + 1, ends: (safe + length(dodge.recovery)).max(1), cost: dodge.cost }
        });
        let heal = hero.heal.filter(|heal| heal.count > 0).map(|heal| {
            let ends = length(heal.length).max(1);
            Timing { works: ends, recovers: ends, ends, cost: heal.cost }
        });
        Self { hero: *hero, timings: [hero.light.map(blow), hero.heavy.map(blow), dodge, heal] }
    }

    /// `None` for what the hero cannot do.
    #[inline]
    pub fn timing(&self, act: Act) -> Option<&Timing> {
        self.timings[act as usize].as_ref()
    }

    #[inline]
    pub fn attack(&self, act: Act) -> Option<&HeroAttack> {
        match act {
            Act::Light => self.hero.light.as_ref(),
            Act::Heavy => self.hero.heavy.as_ref(),
            Act::Dodge | Act::Heal => None,
        }
    }

    /// The attacks that the hero has.
    pub fn blows(&self) -> impl Iterator<Item = Act> + Clone {
        Act::BLOWS.into_iter().filter(|&act| self.timing(act).is_some())
    }

    /// How many ticks a dodge is safe for.
    pub fn invulnerable(&self) -> u32 {
        self.timing(Act::Dodge).map_or(0, |dodge| dodge.recovers - dodge.works)
    }
}
