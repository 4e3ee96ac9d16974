//! What a guard tells the game: its state, each hit's outcome, each edge taken.

/// Where the guard is. There are five states and no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
pub enum State {
    /// The guard is down and the meter refills.
    Open,
    /// The guard has just risen: a front hit is free.
    Parry,
    /// A front hit is reduced, and costs meter.
    Guard,
    /// The wait after letting go.
    Lowering,
    /// A hit cost more than the meter held.
    Broken,
}

impl State {
    /// The state as files and commands spell it.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Parry => "parry",
            Self::Guard => "guard",
            Self::Lowering => "lowering",
            Self::Broken => "broken",
        }
    }

    /// Whether a front hit would meet the guard.
    #[must_use]
    #[inline]
    pub const fn is_raised(self) -> bool {
        matches!(self, Self::Parry | Self::Guard)
    }
}

/// What became of a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
pub enum Outcome {
    /// Its damage and its guard damage were both zero, negative or not finite.
    Ignored,
    /// It did not meet a raised guard, and all of it gets through.
    Unguarded,
    /// It fell in the parry window, and nothing gets through.
    Parried,
    /// The meter paid for it, and a part gets through.
    Blocked,
    /// The meter could not pay: the guard broke, and all but `break_reduction` of it gets through.
    Broke,
}

impl Outcome {
    /// The outcome as files and commands spell it.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ignored => "ignored",
            Self::Unguarded => "unguarded",
            Self::Parried => "parried",
            Self::Blocked => "blocked",
            Self::Broke => "broke",
        }
    }
}

/// The result of [`Guard::hit`](crate::Guard::hit).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What became of it.
    pub outcome: Outcome,
    /// The damage to take off health.
    pub through: f64,
    /// The damage that it came with.
    pub damage: f64,
    /// What it asked of the meter.
    pub guard_damage: f64,
}

/// One edge of the state machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
pub struct Transition {
    /// The state left.
    pub from: State,
    /// The state entered.
    pub to: State,
}

/// The edges taken on one tick, in order. There are several when a state of no length
/// was passed through, or an unparryable hit broke the guard in its parry window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transitions {
    /// Parry to broken stands for its two edges, by way of guard. That keeps this type in one register.
    pub(crate) by_input: Option<Transition>,
    pub(crate) by_timer: Option<Transition>,
}

impl Iterator for Transitions {
    type Item = Transition;

    #[inline]
    fn next(&mut self) -> Option<Transition> {
        let edge = self.by_input.take().or_else(|| self.by_timer.take())?;
        if edge == (Transition { from: State::Parry, to: State::Broken }) {
            self.by_input = Some(Transition { from: State::Guard, ..edge });
            return Some(Transition { to: State::Guard, ..edge });
        }
        Some(edge)
    }
}
