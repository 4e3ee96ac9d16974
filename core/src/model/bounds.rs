//! The valid range of each number in a file, for validation and for the schemas.

use std::fmt;

use super::{Point, Problem, limits};
use crate::units::wording::figure;

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: f64,
    pub excludes_low: bool,
    pub high: f64,
    /// Whether `high` is one of the program's limits, as opposed to part of the number's meaning.
    high_is_limit: bool,
}

impl Bounds {
    pub const FINITE: Self = Self::between(f64::MIN, f64::MAX);
    pub const NOT_NEGATIVE: Self = Self::between(0.0, f64::MAX);
    pub const POSITIVE: Self = Self::NOT_NEGATIVE.without_low();
    pub const ARC: Self = Self::between(0.0, 360.0);
    pub const RULE_CHECK: Self = Self::between(1.0, limits::RULE_CHECKS as f64);
    pub const PLAYER_TIME: Self = Self::between(0.0, limits::PLAYER_SECONDS);
    pub const BIAS: Self = Self::between(-limits::PLAYER_SECONDS, limits::PLAYER_SECONDS);
    pub const TICK_RATE: Self = Self::limited(1.0, limits::TICK_RATE as f64);
    pub const RUNS: Self = Self::limited(1.0, limits::RUNS as f64);
    pub const DAMAGE: Self = Self::limited(-limits::DAMAGE, limits::DAMAGE);
    pub const AMOUNT: Self = Self::limited(0.0, limits::DAMAGE);
    pub const TYPICAL_HIT: Self = Self::AMOUNT.without_low();
    pub const HEALS: Self = Self::limited(0.0, 1_000.0);
    pub const PHASE: Self = Self::limited(1.0, limits::PHASES as f64 + 1.0);
    pub const LENGTH: Self = Self::limited(0.0, limits::FIGHT_SECONDS);
    pub const WEIGHT: Self = Self::limited(0.0, 1e9);
    pub const SHARE: Self = Self::between(0.0, 1.0);
    pub const FACTOR: Self = Self::limited(0.0, 1_000.0);
    pub const SPEED: Self = Self::between(0.01, 100.0);
    pub const AT_ONCE: Self = Self::limited(1.0, limits::FOES as f64);
    /// Metres in the arena, or metres a second.
    pub const DISTANCE: Self = Self::limited(0.0, 20.0);
    pub const REACH: Self = Self::limited(0.5, 20.0);
    pub const FLOOR_X: Self = Self::between(-Point::CORNER.x, Point::CORNER.x);
    pub const FLOOR_Y: Self = Self::between(-Point::CORNER.y, Point::CORNER.y);
    pub const DURATION: Self = Self::limited(0.0, limits::FIGHT_SECONDS).without_low();

    pub const fn between(low: f64, high: f64) -> Self {
        Self { low, excludes_low: false, high, high_is_limit: false }
    }

    const fn limited(low: f64, high: f64) -> Self {
        Self { high_is_limit: true, ..Self::between(low, high) }
    }

    pub const fn without_low(self) -> Self {
        Self { excludes_low: true, ..self }
    }

    #[inline]
    pub fn contains(self, value: f64) -> bool {
        value <= self.high && if self.excludes_low { value > self.low } else { value >= self.low }
    }

    /// `value`, or the valid number nearest to it.
    pub fn nearest(self, value: f64) -> f64 {
        const LEAST_STEP: f64 = 1e-4;
        if self.contains(value) {
            value
        } else {
            value.clamp(self.low + if self.excludes_low { LEAST_STEP } else { 0.0 }, self.high)
        }
    }

    #[inline]
    pub fn check(self, key: &str, value: f64) -> Result<(), Problem> {
        if self.contains(value) { Ok(()) } else { Err(self.refusal(value).under(key)) }
    }

    #[cold]
    pub fn refusal(self, value: f64) -> Problem {
        let fault = match value {
            _ if !value.is_finite() => "is not a finite number",
            _ if self.high_is_limit && value.abs() > self.high => "is past the limit",
            _ => "is out of range",
        };
        Problem::new(format!("{} {fault}; it must be {self}", figure(value)))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, high, .. } = *self;
        match (self.excludes_low, high < f64::MAX) {
            _ if low == f64::MIN => f.write_str("finite"),
            (true, true) => write!(f, "above {low} and at most {high}"),
            (true, false) => write!(f, "above {low}"),
            (false, true) => write!(f, "from {low} to {high}"),
            (false, false) => write!(f, "at least {low}"),
        }
    }
}
