//! The numbers that a move and a scripted attack have in common.

use serde::{Deserialize, Serialize};

use super::row::rows;
use super::{Bounds, Numbers, Row, Slot};
use crate::units::Unit::{Points, Seconds, Share};
use crate::units::{number, ticks};

/// A wind-up, one or more hits, and what follows the last of them. Lengths are in seconds.
/// Its switches, chip and block stun hold for all its hits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swing {
    pub damage: f64,
    pub guard_damage: Option<f64>,
    pub unblockable: bool,
    pub parryable: bool,
    pub parry_only: bool,
    pub dodgeable: bool,
    pub chip: Option<f64>,
    pub block_stun: Option<f64>,
    pub startup: f64,
    pub active: f64,
    pub recovery: f64,
    pub blind: f64,
    pub follow_ups: Vec<FollowUp>,
}

/// A further hit of the same swing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowUp {
    pub after: f64,
    pub damage: f64,
    pub guard_damage: Option<f64>,
}

const DAMAGE: Row = Row::new("damage", "Damage", Points, Bounds::DAMAGE).required().tuned();
const GUARD_DAMAGE: Row = Row::new("guardDamage", "Guard damage", Points, Bounds::DAMAGE)
    .starting(20.0)
    .or("its damage")
    .tuned()
    .means("What the meter must pay to block it");

/// Makes [`SwingKey`] and the rows from one list.
macro_rules! swing_rows {
    ($($name:ident $field:ident: $row:expr,)*) => {
        /// Names one field of a [`Swing`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum SwingKey { $($name,)* FollowUps }

        impl SwingKey {
            pub const ALL: [Self; Self::FollowUps as usize + 1] = [$(Self::$name,)* Self::FollowUps];
        }

        rows!(Swing { $($field: $row,)* });
    };
}

// A scripted attack's three lengths have no limit, as they only draw it; a move's are limited with the move.
swing_rows! {
    Startup startup: Row::new("startup", "Wind-up", Seconds, Bounds::NOT_NEGATIVE).tuned()
        .means("From its start to the first hit, which is what a player can react to"),
    Active active: Row::new("active", "Active", Seconds, Bounds::NOT_NEGATIVE).up_to(0.5).tuned()
        .means("How long the last hit lasts"),
    Recovery recovery: Row::new("recovery", "Recovery", Seconds, Bounds::NOT_NEGATIVE).tuned()
        .means("After the active time, until it can act again"),
    Damage damage: DAMAGE.means("Of the first hit"),
    GuardDamage guard_damage: GUARD_DAMAGE,
    Blind blind: Row::new("blind", "Held pose", Seconds, Bounds::LENGTH).up_to(1.0).tuned()
        .means("The end of the wind-up, in which nothing shows when the hit will land"),
    Unblockable unblockable: Row::switch("unblockable", "Can't block").means("No guard stops it, nor does a parry"),
    Parryable parryable: Row::switch("parryable", "Can't parry").negated().means("The parry window only blocks it"),
    ParryOnly parry_only: Row::switch("parryOnly", "Parry only").means("A parry stops it, and a block does not"),
    Dodgeable dodgeable: Row::switch("dodgeable", "Can't dodge").negated().means("A dodge does not avoid it"),
    Chip chip: Row::new("chip", "Chip damage", Share, Bounds::SHARE).starting(0.2).or("the guard's").tuned()
        .means("Part of its damage that gets through a block"),
    BlockStun block_stun: Row::new("blockStun", "Block stun", Seconds, Bounds::PLAYER_TIME).up_to(1.0).starting(0.2)
        .or("the guard's").tuned().means("How long blocking it holds the guard up, with nothing else allowed"),
}

rows!(FollowUp {
    after: Row::new("after", "Gap", Seconds, Bounds::LENGTH).up_to(1.0).required().tuned().means("From the hit before"),
    damage: DAMAGE.means("Of this hit"),
    guard_damage: GUARD_DAMAGE,
});

impl SwingKey {
    /// The follow-ups are a list, and have none.
    pub fn slot(self) -> Option<&'static Slot<Swing>> {
        Swing::SLOTS.get(self as usize)
    }

    /// As files spell it.
    pub fn name(self) -> &'static str {
        self.slot().map_or("followUps", |slot| slot.key)
    }

    pub fn title(self) -> &'static str {
        self.slot().map_or("Follow-ups", |slot| slot.title)
    }
}

impl Swing {
    pub fn new(damage: f64) -> Self {
        Self {
            damage,
            guard_damage: None,
            unblockable: false,
            parryable: true,
            parry_only: false,
            dodgeable: true,
            chip: None,
            block_stun: None,
            startup: 0.4,
            active: 0.1,
            recovery: 0.2,
            blind: 0.0,
            follow_ups: Vec::new(),
        }
    }

    pub fn copy(&mut self, key: SwingKey, from: &Self) {
        match key.slot() {
            Some(slot) => (slot.set)(self, (slot.get)(from)),
            None => self.follow_ups.clone_from(&from.follow_ups),
        }
    }

    pub fn differs(&self, key: SwingKey, other: &Self) -> bool {
        key.slot().map_or_else(|| self.follow_ups != other.follow_ups, |slot| (slot.get)(self) != (slot.get)(other))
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
        let mut lengths = own.into_iter().chain([("a held pose", self.blind)]).chain(gaps);
        let (what, length) = lengths.find(|&(_, length)| length > LONGEST || length > 0.0 && length < SHORTEST)?;
        Some(if length > LONGEST {
            format!("{what} of {} s", number::rounded(length, 2))
        } else {
            format!("{what} of {} ms", number::rounded(length * 1e3, 3))
        })
    }
}
