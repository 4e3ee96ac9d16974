use core::fmt;

/// The six values, the rule switch and the extra rules that govern a guard. An extra rule is off at 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Values {
    /// Seconds after the guard rises in which a front hit is free.
    pub parry_window: f64,
    /// The share of a blocked hit that is stopped, 0 to 1.
    pub guard_reduction: f64,
    /// Total damage that a full guard can block.
    pub guard_meter: f64,
    /// Meter units regained a second.
    pub meter_regen: f64,
    /// Seconds that a break lasts.
    pub break_time: f64,
    /// Seconds between letting go and raising the guard again.
    pub lower_time: f64,
    /// Whether the meter also refills while lowering and while broken.
    pub refill_while_recovering: bool,
    /// Meter that a parry takes; negative gives back.
    pub parry_cost: f64,
    /// Meter that raising the guard takes.
    pub raise_cost: f64,
    /// Meter regained a second while the guard is up; negative drains.
    pub raised_regen: f64,
    /// Seconds after the meter is charged in which it does not refill.
    pub regen_delay: f64,
    /// The share of the breaking hit that is still stopped, 0 to 1.
    pub break_reduction: f64,
}

impl Default for Values {
    fn default() -> Self {
        Self {
            parry_window: 0.15,
            guard_reduction: 0.8,
            guard_meter: 60.0,
            meter_regen: 15.0,
            break_time: 1.2,
            lower_time: 0.3,
            refill_while_recovering: false,
            parry_cost: 0.0,
            raise_cost: 0.0,
            raised_regen: 0.0,
            regen_delay: 0.0,
            break_reduction: 0.0,
        }
    }
}

impl Values {
    /// The value that `key` names.
    #[must_use]
    pub fn get(&self, key: Key) -> f64 {
        *{ *self }.field(key)
    }

    /// These values with one changed. It is not validated.
    #[must_use]
    pub fn with(mut self, key: Key, value: f64) -> Self {
        *self.field(key) = value;
        self
    }

    /// Finds the first of the six values that is out of range, if any.
    /// [`validate_extras`](Self::validate_extras) does the same for the extra rules.
    pub fn validate(&self) -> Result<(), InvalidValue> {
        Key::ALL.iter().try_for_each(|&key| key.validate(self.get(key)))
    }

    fn field(&mut self, key: Key) -> &mut f64 {
        match key {
            Key::ParryWindow => &mut self.parry_window,
            Key::GuardReduction => &mut self.guard_reduction,
            Key::GuardMeter => &mut self.guard_meter,
            Key::MeterRegen => &mut self.meter_regen,
            Key::BreakTime => &mut self.break_time,
            Key::LowerTime => &mut self.lower_time,
        }
    }
}

/// Names one of the six numbers in [`Values`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Key {
    ParryWindow,
    GuardReduction,
    GuardMeter,
    MeterRegen,
    BreakTime,
    LowerTime,
}

impl Key {
    /// All six, in the order that files list them.
    pub const ALL: [Self; 6] =
        [Self::ParryWindow, Self::GuardReduction, Self::GuardMeter, Self::MeterRegen, Self::BreakTime, Self::LowerTime];

    /// The key as files spell it.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::ParryWindow => "parryWindow",
            Self::GuardReduction => "guardReduction",
            Self::GuardMeter => "guardMeter",
            Self::MeterRegen => "meterRegen",
            Self::BreakTime => "breakTime",
            Self::LowerTime => "lowerTime",
        }
    }

    /// The largest valid value.
    #[must_use]
    pub const fn largest(self) -> f64 {
        match self {
            Self::ParryWindow | Self::BreakTime | Self::LowerTime => 60.0,
            Self::GuardReduction => 1.0,
            Self::GuardMeter | Self::MeterRegen => 1e6,
        }
    }

    /// Accepts 0 to [`Key::largest`]; the meter must be above 0.
    pub fn validate(self, value: f64) -> Result<(), InvalidValue> {
        let large_enough = if self == Self::GuardMeter { value > 0.0 } else { value >= 0.0 };
        if large_enough && value <= self.largest() { Ok(()) } else { Err(InvalidValue { key: self, value }) }
    }
}

/// A value outside its valid range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InvalidValue {
    /// Which value.
    pub key: Key,
    /// What it was.
    pub value: f64,
}

impl fmt::Display for InvalidValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = if self.key == Key::GuardMeter { "above 0 and at most" } else { "from 0 to" };
        write!(f, "{} is {}, but must be {from} {}", self.key.name(), self.value, self.key.largest())
    }
}

impl core::error::Error for InvalidValue {}
