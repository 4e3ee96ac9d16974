/// A hit on its way to [`Guard::take`](crate::Guard::take).
///
/// A damage or guard damage that is negative or not finite counts as 0, and a blow with neither is ignored.
/// A chip outside 0 to 1, or a block stun that is negative or not finite, counts as not set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blow {
    /// What it takes off health when nothing stops it.
    pub damage: f64,
    /// What the meter must pay to block it.
    pub guard_damage: f64,
    /// If false, the parry window blocks it as a held guard would.
    pub parryable: bool,
    /// If true, a held guard does not stop it.
    pub parry_only: bool,
    /// The share of its damage that gets through a block, in place of 1 − `guard_reduction`.
    pub chip: Option<f64>,
    /// Seconds of block stun, in place of the guard's own.
    pub block_stun: Option<f64>,
}

impl Blow {
    /// A blow that can be parried, and costs the meter its damage to block.
    #[must_use]
    #[inline]
    pub const fn new(damage: f64) -> Self {
        Self { damage, guard_damage: damage, parryable: true, parry_only: false, chip: None, block_stun: None }
    }

    /// This blow with another cost to block.
    #[must_use]
    #[inline]
    pub const fn with_guard_damage(self, guard_damage: f64) -> Self {
        Self { guard_damage, ..self }
    }

    /// This blow, open to a parry or not.
    #[must_use]
    #[inline]
    pub const fn with_parryable(self, parryable: bool) -> Self {
        Self { parryable, ..self }
    }

    /// This blow, stopped by a parry alone or not.
    #[must_use]
    #[inline]
    pub const fn with_parry_only(self, parry_only: bool) -> Self {
        Self { parry_only, ..self }
    }

    /// This blow with its own share that gets through a block, or with the guard's.
    #[must_use]
    #[inline]
    pub const fn with_chip(self, chip: Option<f64>) -> Self {
        Self { chip, ..self }
    }

    /// This blow with its own block stun, or with the guard's.
    #[must_use]
    #[inline]
    pub const fn with_block_stun(self, block_stun: Option<f64>) -> Self {
        Self { block_stun, ..self }
    }
}
