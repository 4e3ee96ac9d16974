//! The one table that describes the six values.

use super::Key;
use crate::units::Unit;

#[derive(Clone, Copy, Debug)]
pub struct ValueInfo {
    pub title: &'static str,
    pub meaning: &'static str,
    pub unit: Unit,
    /// The slider's far end, at a typical hit of 20.
    pub end: f64,
    /// The slider's step at a typical hit of 20; lengths step by a tick instead.
    pub step: f64,
}

impl ValueInfo {
    pub fn of(key: Key) -> Self {
        let (title, meaning, unit, end, step) = match key {
            Key::ParryWindow => {
                ("Parry window", "Time after the guard rises in which a front hit is free", Unit::Seconds, 0.5, 0.0)
            }
            Key::GuardReduction => ("Guard reduction", "Part of a blocked hit that is stopped", Unit::Share, 1.0, 0.01),
            Key::GuardMeter => ("Guard meter", "Total damage that a full guard can block", Unit::Points, 200.0, 1.0),
            Key::MeterRegen => {
                ("Meter regen", "How fast the meter refills while the guard is down", Unit::PointsPerSecond, 100.0, 0.5)
            }
            Key::BreakTime => ("Break time", "How long a broken guard stays down", Unit::Seconds, 3.0, 0.0),
            Key::LowerTime => {
                ("Lower time", "Wait between letting go and raising the guard again", Unit::Seconds, 1.0, 0.0)
            }
        };
        Self { title, meaning, unit, end, step }
    }
}
