//! The numbers that govern a guard. Each is one row of the table at the end.

use core::fmt;
use core::ops::RangeInclusive;

/// The newest format of presets and saves that this runtime reads.
pub const FORMAT: u32 = 3;

macro_rules! numbers {
    ($($(#[$doc:meta])+ $key:ident $field:ident $name:literal: $type:ty = $default:expr, $range:expr, since $since:literal;)+) => {
        /// The six values, the rule switch and the extra rules that govern a guard. Each extra rule is off by default.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Values {
            $($(#[$doc])+ pub $field: $type,)+
            /// Whether the meter also refills while lowering and while broken.
            pub refill_while_recovering: bool,
        }

        impl Default for Values {
            fn default() -> Self {
                Self { $($field: $default,)+ refill_while_recovering: false }
            }
        }

        impl Values {
            /// The value that `key` names, or `None` for an optional one that is not set.
            #[must_use]
            pub fn get(&self, key: Key) -> Option<f64> {
                match key { $(Key::$key => self.$field.into(),)+ }
            }

            /// These values with one changed. It is not validated.
            #[must_use]
            pub fn with(mut self, key: Key, value: f64) -> Self {
                match key { $(Key::$key => self.$field = value.into(),)+ }
                self
            }
        }

        /// Names one of the numbers in [`Values`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key { $($(#[$doc])+ $key,)+ }

        impl Key {
            /// All of them, in the order that files list them.
            pub const ALL: &'static [Self] = &[$(Self::$key,)+];

            /// The key as files spell it.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self { $(Self::$key => $name,)+ }
            }

            /// The valid values.
            #[must_use]
            pub const fn range(self) -> RangeInclusive<f64> {
                match self { $(Self::$key => $range,)+ }
            }

            /// The first format that had it: 1 for the six values, which every preset states.
            #[must_use]
            pub const fn since(self) -> u32 {
                match self { $(Self::$key => $since,)+ }
            }
        }
    };
}

const ABOVE_ZERO: f64 = f64::MIN_POSITIVE;

// Binary saves hold the numbers in this order, so a new row goes at the end.
numbers! {
    /// Seconds after the guard has risen in which a front hit is free.
    ParryWindow parry_window "parryWindow": f64 = 0.15, 0.0..=60.0, since 1;
    /// The share of a blocked hit that is stopped.
    GuardReduction guard_reduction "guardReduction": f64 = 0.8, 0.0..=1.0, since 1;
    /// Total damage that a full guard can block.
    GuardMeter guard_meter "guardMeter": f64 = 60.0, ABOVE_ZERO..=1e6, since 1;
    /// Meter units regained a second.
    MeterRegen meter_regen "meterRegen": f64 = 15.0, 0.0..=1e6, since 1;
    /// Seconds that a break lasts.
    BreakTime break_time "breakTime": f64 = 1.2, 0.0..=60.0, since 1;
    /// Seconds between letting go and raising the guard again.
    LowerTime lower_time "lowerTime": f64 = 0.3, 0.0..=60.0, since 1;
    /// Meter that a parry takes; negative gives back.
    ParryCost parry_cost "parryCost": f64 = 0.0, -1e6..=1e6, since 2;
    /// Meter that raising the guard takes.
    RaiseCost raise_cost "raiseCost": f64 = 0.0, 0.0..=1e6, since 2;
    /// Meter regained a second while the guard is up; negative drains.
    RaisedRegen raised_regen "raisedRegen": f64 = 0.0, -1e6..=1e6, since 2;
    /// Seconds after the meter is charged in which it does not refill.
    RegenDelay regen_delay "regenDelay": f64 = 0.0, 0.0..=60.0, since 2;
    /// The share of the breaking hit that is still stopped.
    BreakReduction break_reduction "breakReduction": f64 = 0.0, 0.0..=1.0, since 2;
    /// Seconds between the press and the parry window, in which a hit is unguarded.
    RaiseTime raise_time "raiseTime": f64 = 0.0, 0.0..=60.0, since 3;
    /// Takes the place of `lower_time` if the guard has parried since it rose.
    LowerAfterParry lower_after_parry "lowerAfterParry": Option<f64> = None, 0.0..=60.0, since 3;
    /// Seconds of parry window that each quick rise in a row loses.
    MashPenalty mash_penalty "mashPenalty": f64 = 0.0, 0.0..=60.0, since 3;
    /// A rise is quick if the last one was at most this many seconds before, and parried nothing.
    MashReset mash_reset "mashReset": f64 = 0.5, 0.0..=60.0, since 3;
    /// Seconds from a block in which the button counts as down.
    BlockStun block_stun "blockStun": f64 = 0.0, 0.0..=60.0, since 3;
}

impl Values {
    /// Finds the first value that is out of range, if any.
    pub fn validate(&self) -> Result<(), InvalidValue> {
        self.validate_since(1)
    }

    /// As [`validate`](Self::validate), for the extra rules alone.
    pub fn validate_extras(&self) -> Result<(), InvalidValue> {
        self.validate_since(2)
    }

    fn validate_since(&self, format: u32) -> Result<(), InvalidValue> {
        let mut keys = Key::ALL.iter().filter(|key| key.since() >= format);
        keys.try_for_each(|&key| self.get(key).map_or(Ok(()), |value| key.validate(value)))
    }
}

impl Key {
    /// Accepts a value in [`Key::range`].
    pub fn validate(self, value: f64) -> Result<(), InvalidValue> {
        if self.range().contains(&value) { Ok(()) } else { Err(InvalidValue { key: self, value }) }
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
        write!(f, "{} is {}, but must be ", self.key.name(), self.value)?;
        match self.key.range().into_inner() {
            (ABOVE_ZERO, most) => write!(f, "above 0 and at most {most}"),
            (least, most) => write!(f, "from {least} to {most}"),
        }
    }
}

impl core::error::Error for InvalidValue {}
