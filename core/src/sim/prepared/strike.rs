use guardsmith_runtime::Blow;

use crate::model::Swing;
use crate::units::ticks;

/// An enemy's hit on its tick.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Strike {
    /// Its index among the run's attacks.
    pub attack: usize,
    /// 0 for an attack's first hit, then the number of its follow-up.
    pub part: u16,
    pub tick: u32,
    pub damage: f64,
    pub guard_damage: f64,
    pub chip: Option<f64>,
    pub block_stun: Option<f64>,
    /// How many metres it throws a hero who does not stop it.
    pub knockback: f32,
    /// Ticks since its wind-up began, or since the hit before it.
    pub wind_up: u32,
    /// The tick from which someone who knows the enemy can tell that it is coming.
    pub cue: i64,
    /// Ticks before it lands in which nothing shows when that will be.
    pub blind: u32,
    /// The tick on which its attack's recovery ends.
    pub ends: u32,
    /// In an encounter: the earliest tick on which its attacker could land a hit that this one does not foretell.
    pub quiet_until: u32,
    /// From where the hero faces. In an encounter, this and `in_front` are settled as it lands.
    pub angle: f64,
    pub in_front: bool,
    pub unblockable: bool,
    pub unparryable: bool,
    pub parry_only: bool,
    pub dodgeable: bool,
    /// Whether its attacker dropped the move.
    pub is_dropped: bool,
    pub attacker: u32,
    /// Its index in [`super::Schedule::sources`].
    pub source: u32,
    /// Names it for a player's draws.
    pub key: u64,
}

impl Strike {
    #[inline]
    pub fn harms(&self) -> bool {
        self.damage > 0.0 || self.guard_damage > 0.0
    }

    #[inline]
    pub fn guardable(&self) -> bool {
        self.in_front && !self.unblockable
    }

    /// Whether a guard could make a difference to it.
    #[inline]
    pub fn blockable(&self) -> bool {
        self.guardable() && self.harms()
    }

    /// Whether a well-timed press would parry it.
    #[inline]
    pub fn parryable(&self) -> bool {
        self.blockable() && !self.unparryable
    }

    #[inline]
    pub fn blow(&self) -> Blow {
        Blow::new(self.damage)
            .with_guard_damage(self.guard_damage)
            .with_parryable(!self.unparryable)
            .with_parry_only(self.parry_only)
            .with_chip(self.chip)
            .with_block_stun(self.block_stun)
    }

    /// A swing's hits, for a first hit on tick 0.
    pub(super) fn of_swing(swing: &Swing, rate: u32) -> impl Iterator<Item = Self> {
        let wind_up = ticks::in_length(swing.startup, rate);
        let first = Self {
            attack: 0,
            part: 0,
            tick: 0,
            damage: swing.damage,
            guard_damage: swing.guard_damage.unwrap_or(swing.damage),
            chip: swing.chip,
            block_stun: swing.block_stun,
            knockback: 0.0,
            wind_up,
            cue: -i64::from(wind_up),
            blind: ticks::in_length(swing.blind, rate),
            ends: swing.tail_ticks(rate),
            quiet_until: 0,
            angle: 0.0,
            in_front: true,
            unblockable: swing.unblockable,
            unparryable: !swing.parryable,
            parry_only: swing.parry_only,
            dodgeable: swing.dodgeable,
            is_dropped: false,
            attacker: 0,
            source: 0,
            key: 0,
        };
        let follow_ups = swing.follow_ups.iter().scan(first, move |last, hit| {
            let wind_up = ticks::in_length(hit.after, rate);
            *last = Self {
                part: last.part + 1,
                tick: last.tick.saturating_add(wind_up),
                damage: hit.damage,
                guard_damage: hit.guard_damage.unwrap_or(hit.damage),
                wind_up,
                blind: 0,
                ..*last
            };
            Some(*last)
        });
        std::iter::once(first).chain(follow_ups)
    }

    /// This hit as part of attack number `attack`, whose first hit lands on `tick`.
    #[inline]
    pub(in crate::sim) fn placed(&self, attack: usize, tick: u32) -> Self {
        Self {
            attack,
            tick: self.tick.saturating_add(tick),
            cue: self.cue + i64::from(tick),
            ends: self.ends.saturating_add(tick),
            key: (attack as u64) << 8 | u64::from(self.part),
            ..*self
        }
    }
}
