//! The editor's own list of what can be tuned, and the one table that describes it.

use super::Bounds;
use crate::units::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub enum Param {
    ParryWindow,
    GuardReduction,
    GuardMeter,
    MeterRegen,
    BreakTime,
    LowerTime,
    ParryCost,
    RaiseCost,
    RaisedRegen,
    RegenDelay,
    BreakReduction,
    FrontArc,
    ParryStun,
}

impl Param {
    /// The values that every guard has.
    pub const SIX: [Self; 6] =
        [Self::ParryWindow, Self::GuardReduction, Self::GuardMeter, Self::MeterRegen, Self::BreakTime, Self::LowerTime];
    /// The extra rules. Each is off at 0.
    pub const RULES: [Self; 5] =
        [Self::ParryCost, Self::RaiseCost, Self::RaisedRegen, Self::RegenDelay, Self::BreakReduction];
    /// What the game applies around the guard. A fight's own setting wins over these, and they have no slider.
    pub const SETTINGS: [Self; 2] = [Self::FrontArc, Self::ParryStun];
    /// In the order that files list them.
    pub const ALL: [Self; 13] = {
        let ([a, b, c, d, e, f], [g, h, i, j, k], [l, m]) = (Self::SIX, Self::RULES, Self::SETTINGS);
        [a, b, c, d, e, f, g, h, i, j, k, l, m]
    };

    /// As files and commands spell it.
    pub fn name(self) -> &'static str {
        ValueInfo::of(self).name
    }

    pub fn bounds(self) -> Bounds {
        const LONGEST: f64 = 60.0;
        const LARGEST: f64 = 1e6;
        match self {
            Self::ParryWindow | Self::BreakTime | Self::LowerTime | Self::RegenDelay | Self::ParryStun => {
                Bounds::between(0.0, LONGEST)
            }
            Self::GuardReduction | Self::BreakReduction => Bounds::between(0.0, 1.0),
            Self::GuardMeter => Bounds::between(0.0, LARGEST).without_low(),
            Self::MeterRegen | Self::RaiseCost => Bounds::between(0.0, LARGEST),
            Self::ParryCost | Self::RaisedRegen => Bounds::between(-LARGEST, LARGEST),
            Self::FrontArc => Bounds::ARC,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ValueInfo {
    name: &'static str,
    pub title: &'static str,
    pub meaning: &'static str,
    pub unit: Unit,
    /// The slider's far end, at a typical hit of 20. A value that can be negative reaches as far the other way.
    pub end: f64,
    /// The slider's step at a typical hit of 20; lengths step by a tick instead.
    pub step: f64,
}

impl ValueInfo {
    pub fn of(param: Param) -> Self {
        use Unit::*;
        let (name, title, unit, end, step) = match param {
            Param::ParryWindow => ("parryWindow", "Parry window", Seconds, 0.5, 0.0),
            Param::GuardReduction => ("guardReduction", "Guard reduction", Share, 1.0, 0.01),
            Param::GuardMeter => ("guardMeter", "Guard meter", Points, 200.0, 1.0),
            Param::MeterRegen => ("meterRegen", "Meter regen", PointsPerSecond, 100.0, 0.5),
            Param::BreakTime => ("breakTime", "Break time", Seconds, 3.0, 0.0),
            Param::LowerTime => ("lowerTime", "Lower time", Seconds, 1.0, 0.0),
            Param::ParryCost => ("parryCost", "Parry cost", Points, 40.0, 1.0),
            Param::RaiseCost => ("raiseCost", "Raise cost", Points, 30.0, 0.5),
            Param::RaisedRegen => ("raisedRegen", "Regen while held", PointsPerSecond, 40.0, 1.0),
            Param::RegenDelay => ("regenDelay", "Regen delay", Seconds, 2.0, 0.0),
            Param::BreakReduction => ("breakReduction", "Break reduction", Share, 1.0, 0.01),
            Param::FrontArc => ("frontArc", "Front arc", Degrees, 360.0, 5.0),
            Param::ParryStun => ("parryStun", "Parry stun", Seconds, 3.0, 0.0),
        };
        let meaning = match param {
            Param::ParryWindow => "Time after the guard rises in which a front hit is free",
            Param::GuardReduction => "Part of a blocked hit that is stopped",
            Param::GuardMeter => "Total damage that a full guard can block",
            Param::MeterRegen => "How fast the meter refills while the guard is down",
            Param::BreakTime => "How long a broken guard stays down",
            Param::LowerTime => "Wait between letting go and raising the guard again",
            Param::ParryCost => "Meter that a parry takes; a negative cost gives meter back",
            Param::RaiseCost => "Meter taken each time that the guard rises",
            Param::RaisedRegen => "How fast the meter refills while the guard is up; a negative rate drains it",
            Param::RegenDelay => "Wait before the meter refills, after anything is taken from it",
            Param::BreakReduction => "Part of the breaking hit that is still stopped",
            Param::FrontArc => "How wide the guard is; a fight's own arc wins",
            Param::ParryStun => "How long a parry cancels that attacker's attacks; a fight's own stun wins",
        };
        Self { name, title, meaning, unit, end, step }
    }
}
