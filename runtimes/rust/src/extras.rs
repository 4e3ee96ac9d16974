//! The extra rules' values by name. They stand apart from [`Key`](crate::Key), which games match exhaustively.

use core::fmt;
use core::ops::RangeInclusive;

use crate::Values;

/// Names one of the extra rules' numbers in [`Values`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Extra {
    ParryCost,
    RaiseCost,
    RaisedRegen,
    RegenDelay,
    BreakReduction,
}

impl Extra {
    /// All of them, in the order that files list them.
    pub const ALL: &'static [Self] =
        &[Self::ParryCost, Self::RaiseCost, Self::RaisedRegen, Self::RegenDelay, Self::BreakReduction];

    /// The key as files spell it.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::ParryCost => "parryCost",
            Self::RaiseCost => "raiseCost",
            Self::RaisedRegen => "raisedRegen",
            Self::RegenDelay => "regenDelay",
            Self::BreakReduction => "breakReduction",
        }
    }

    /// The valid values.
    #[must_use]
    pub const fn range(self) -> RangeInclusive<f64> {
        match self {
            Self::ParryCost | Self::RaisedRegen => -1e6..=1e6,
            Self::RaiseCost => 0.0..=1e6,
            Self::RegenDelay => 0.0..=60.0,
            Self::BreakReduction => 0.0..=1.0,
        }
    }
}

impl Values {
    /// The value that `extra` names.
    #[must_use]
    pub fn extra(&self, extra: Extra) -> f64 {
        *{ *self }.extra_field(extra)
    }

    /// These values with one extra rule changed. It is not validated.
    #[must_use]
    pub fn with_extra(mut self, extra: Extra, value: f64) -> Self {
        *self.extra_field(extra) = value;
        self
    }

    /// Finds the first extra rule whose value is out of range, if any.
    pub fn validate_extras(&self) -> Result<(), InvalidExtra> {
        Extra::ALL.iter().try_for_each(|&extra| match self.extra(extra) {
            value if extra.range().contains(&value) => Ok(()),
            value => Err(InvalidExtra { extra, value }),
        })
    }

    fn extra_field(&mut self, extra: Extra) -> &mut f64 {
        match extra {
            Extra::ParryCost => &mut self.parry_cost,
            Extra::RaiseCost => &mut self.raise_cost,
            Extra::RaisedRegen => &mut self.raised_regen,
            Extra::RegenDelay => &mut self.regen_delay,
            Extra::BreakReduction => &mut self.break_reduction,
        }
    }
}

/// An extra rule's value outside its valid range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InvalidExtra {
    /// Which value.
    pub extra: Extra,
    /// What it was.
    pub value: f64,
}

impl fmt::Display for InvalidExtra {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least, most) = self.extra.range().into_inner();
        write!(f, "{} is {}, but must be from {least} to {most}", self.extra.name(), self.value)
    }
}

impl core::error::Error for InvalidExtra {}
