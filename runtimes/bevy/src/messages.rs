use bevy_ecs::prelude::{Entity, Message};
use guardsmith_runtime::{Blow, Outcome, State};

/// An attack that lands on this tick. The game writes these; they land in the order written.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct IncomingHit {
    /// Who is hit.
    pub target: Entity,
    /// Who hit, if the game wants to know in the [`ResolvedHit`].
    pub attacker: Option<Entity>,
    /// The damage before the guard.
    pub damage: f64,
    /// Whether it comes from the front (see [`inside_arc`](crate::inside_arc)) and is not unblockable.
    pub guardable: bool,
    /// What the meter must pay to block it, if that is not `damage`.
    pub guard_damage: Option<f64>,
    /// If false, the parry window blocks it as a held guard would.
    pub parryable: bool,
    /// If true, a held guard does not stop it.
    pub parry_only: bool,
    /// The share of its damage that gets through a block, if that is not the guard's.
    pub chip: Option<f64>,
    /// Seconds of block stun, if that is not the guard's.
    pub block_stun: Option<f64>,
    /// Degrees off straight ahead, for the log alone: `guardable` decides.
    pub angle: f64,
}

impl IncomingHit {
    /// A hit that names no attacker.
    #[must_use]
    pub fn new(target: Entity, damage: f64, guardable: bool) -> Self {
        Self {
            target,
            attacker: None,
            damage,
            guardable,
            guard_damage: None,
            parryable: true,
            parry_only: false,
            chip: None,
            block_stun: None,
            angle: 0.0,
        }
    }

    /// This hit, dealt by `attacker`.
    #[must_use]
    pub fn by(self, attacker: Entity) -> Self {
        Self { attacker: Some(attacker), ..self }
    }

    /// This hit with another cost to block.
    #[must_use]
    pub fn with_guard_damage(self, guard_damage: f64) -> Self {
        Self { guard_damage: Some(guard_damage), ..self }
    }

    /// This hit, open to a parry or not.
    #[must_use]
    pub fn with_parryable(self, parryable: bool) -> Self {
        Self { parryable, ..self }
    }

    /// This hit, stopped by a parry alone or not.
    #[must_use]
    pub fn with_parry_only(self, parry_only: bool) -> Self {
        Self { parry_only, ..self }
    }

    /// This hit with its own share that gets through a block, or with the guard's.
    #[must_use]
    pub fn with_chip(self, chip: Option<f64>) -> Self {
        Self { chip, ..self }
    }

    /// This hit with its own block stun, or with the guard's.
    #[must_use]
    pub fn with_block_stun(self, block_stun: Option<f64>) -> Self {
        Self { block_stun, ..self }
    }

    /// This hit, logged as coming from `angle` degrees off straight ahead.
    #[must_use]
    pub fn with_angle(self, angle: f64) -> Self {
        Self { angle, ..self }
    }

    pub(crate) fn blow(&self) -> Blow {
        Blow::new(self.damage)
            .with_guard_damage(self.guard_damage.unwrap_or(self.damage))
            .with_parryable(self.parryable)
            .with_parry_only(self.parry_only)
            .with_chip(self.chip)
            .with_block_stun(self.block_stun)
    }
}

/// What became of an [`IncomingHit`]. Each gets one, even when its target has no guard.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ResolvedHit {
    /// The hit as it was written.
    pub hit: IncomingHit,
    /// What became of it.
    pub outcome: Outcome,
    /// The damage to take off health.
    pub through: f64,
}

/// A guard changed state, for animation and sound.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GuardTransition {
    /// Whose guard.
    pub defender: Entity,
    /// The state left.
    pub from: State,
    /// The state entered.
    pub to: State,
}
