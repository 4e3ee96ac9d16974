//! The numbers that a move and a scripted attack have in common.

use crate::units::{number, ticks};

/// A wind-up, one or more hits, and what follows the last of them. Lengths are in seconds.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Swing {
    pub damage: f64,
    /// What the meter must pay to block it, when that is not its damage.
    pub guard_damage: Option<f64>,
    pub unblockable: bool,
    pub parryable: bool,
    pub startup: f64,
    pub active: f64,
    pub recovery: f64,
    /// For how long before the first hit nothing shows when it will land.
    pub blind: f64,
    pub follow_ups: Vec<FollowUp>,
}

/// A further hit of the same swing.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct FollowUp {
    /// From the hit before.
    pub after: f64,
    pub damage: f64,
    pub guard_damage: Option<f64>,
}

/// Names one field of a [`Swing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum SwingKey {
    Damage,
    GuardDamage,
    Unblockable,
    Parryable,
    Startup,
    Active,
    Recovery,
    Blind,
    FollowUps,
}

impl SwingKey {
    pub const ALL: [Self; 9] = [
        Self::Damage,
        Self::GuardDamage,
        Self::Unblockable,
        Self::Parryable,
        Self::Startup,
        Self::Active,
        Self::Recovery,
        Self::Blind,
        Self::FollowUps,
    ];
}

impl Swing {
    pub fn new(damage: f64) -> Self {
        Self {
            damage,
            guard_damage: None,
            unblockable: false,
            parryable: true,
            startup: 0.4,
            active: 0.1,
            recovery: 0.2,
            blind: 0.0,
            follow_ups: Vec::new(),
        }
    }

    pub fn copy(&mut self, key: SwingKey, from: &Self) {
        match key {
            SwingKey::Damage => self.damage = from.damage,
            SwingKey::GuardDamage => self.guard_damage = from.guard_damage,
            SwingKey::Unblockable => self.unblockable = from.unblockable,
            SwingKey::Parryable => self.parryable = from.parryable,
            SwingKey::Startup => self.startup = from.startup,
            SwingKey::Active => self.active = from.active,
            SwingKey::Recovery => self.recovery = from.recovery,
            SwingKey::Blind => self.blind = from.blind,
            SwingKey::FollowUps => self.follow_ups.clone_from(&from.follow_ups),
        }
    }

    pub fn differs(&self, key: SwingKey, other: &Self) -> bool {
        match key {
            SwingKey::Damage => self.damage != other.damage,
            SwingKey::GuardDamage => self.guard_damage != other.guard_damage,
            SwingKey::Unblockable => self.unblockable != other.unblockable,
            SwingKey::Parryable => self.parryable != other.parryable,
            SwingKey::Startup => self.startup != other.startup,
            SwingKey::Active => self.active != other.active,
            SwingKey::Recovery => self.recovery != other.recovery,
            SwingKey::Blind => self.blind != other.blind,
            SwingKey::FollowUps => self.follow_ups != other.follow_ups,
        }
    }

    pub fn hit_count(&self) -> usize {
        1 + self.follow_ups.len()
    }

    /// Whether any of its hits asks the meter for something other than its damage.
    pub fn has_guard_damage(&self) -> bool {
        self.guard_damage.is_some() || self.follow_ups.iter().any(|hit| hit.guard_damage.is_some())
    }

    /// Ticks from the first hit to the last.
    pub fn flurry_ticks(&self, rate: u32) -> u32 {
        self.follow_ups.iter().map(|hit| ticks::in_length(hit.after, rate)).fold(0, u32::saturating_add)
    }

    /// Ticks from the first hit to the end of the recovery.
    pub fn tail_ticks(&self, rate: u32) -> u32 {
        let rest = [self.active, self.recovery].map(|length| ticks::in_length(length, rate));
        rest.into_iter().fold(self.flurry_ticks(rate), u32::saturating_add)
    }

    /// Ticks from the start of the wind-up to the end of the recovery.
    pub fn ticks(&self, rate: u32) -> u32 {
        ticks::in_length(self.startup, rate).saturating_add(self.tail_ticks(rate))
    }

    /// With every damage multiplied by `damage`, and every length divided by `speed`.
    #[must_use]
    pub fn scaled(&self, damage: f64, speed: f64) -> Self {
        let mut scaled = self.clone();
        let heavier = |amount: f64| number::tidy(amount * damage);
        (scaled.damage, scaled.guard_damage) = (heavier(scaled.damage), scaled.guard_damage.map(heavier));
        for length in [&mut scaled.startup, &mut scaled.active, &mut scaled.recovery, &mut scaled.blind] {
            *length = number::tidy(*length / speed);
        }
        for hit in &mut scaled.follow_ups {
            hit.after = number::tidy(hit.after / speed);
            (hit.damage, hit.guard_damage) = (heavier(hit.damage), hit.guard_damage.map(heavier));
        }
        scaled
    }

    /// "a wind-up of 12 s", for a length that was most likely given in the wrong unit.
    pub fn implausible(&self) -> Option<String> {
        const SHORTEST: f64 = 0.001;
        const LONGEST: f64 = 5.0;
        let own = [("a wind-up", self.startup), ("an active time", self.active), ("a recovery", self.recovery)];
        let gaps = self.follow_ups.iter().map(|hit| ("a gap between hits", hit.after));
        let mut lengths = own.into_iter().chain([("a blind time", self.blind)]).chain(gaps);
        let (what, length) = lengths.find(|&(_, length)| length > LONGEST || length > 0.0 && length < SHORTEST)?;
        Some(if length > LONGEST {
            format!("{what} of {} s", number::rounded(length, 2))
        } else {
            format!("{what} of {} ms", number::rounded(length * 1e3, 3))
        })
    }
}
