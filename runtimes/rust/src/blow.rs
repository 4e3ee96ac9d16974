/// A hit on its way to [`Guard::take`](crate::Guard::take).
///
/// A damage or guard damage that is negative or not finite counts as 0, and a blow with neither is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blow {
    /// What it takes off health when nothing stops it.
    pub damage: f64,
    /// What the meter must pay to block it.
    pub guard_damage: f64,
    /// If false, the parry window blocks it as a held guard would.
    pub parryable: bool,
}

impl Blow {
    /// A blow that can be parried, and costs the meter its damage to block.
    #[must_use]
    #[inline]
    pub const fn new(damage: f64) -> Self {
        Self { damage, guard_damage: damage, parryable: true }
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
}
