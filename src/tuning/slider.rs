//! The one table that describes the six values, and the steps of their sliders.

use super::{Key, Tuning, Values, number, ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Seconds,
    /// 0 to 1, read as a percentage.
    Share,
    /// Damage, meter, health, or a count.
    Points,
    PointsPerSecond,
}

#[derive(Clone, Copy, Debug)]
pub struct ValueInfo {
    pub title: &'static str,
    pub meaning: &'static str,
    pub unit: Unit,
    /// The slider's far end, at a typical hit of 20.
    end: f64,
    /// The slider's step at a typical hit of 20; lengths step by a tick instead.
    step: f64,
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

impl Unit {
    /// An amount with its unit: `0.15 s`, `80%`, `60`, `15/s`.
    pub fn show(self, amount: f64) -> String {
        match self {
            Self::Seconds => format!("{} s", number::rounded(amount, 4)),
            Self::Share => format!("{}%", number::rounded(amount * 100.0, 2)),
            Self::Points => number::rounded(amount, 4),
            Self::PointsPerSecond => format!("{}/s", number::rounded(amount, 4)),
        }
    }

    /// As [`Unit::show`], with a length's ticks beside it: `0.15 s · 9 f`.
    pub fn show_with_ticks(self, amount: f64, rate: u32) -> String {
        match self {
            Self::Seconds => format!("{} · {} f", self.show(amount), ticks::in_length(amount, rate)),
            _ => self.show(amount),
        }
    }
}

/// The values that one slider can take, in rising order.
#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    pub key: Key,
    pub steps: Vec<f64>,
}

impl Slider {
    /// A slider widened to show a far-off value gets this many more steps at most, so a sweep stays bounded.
    const MOST_EXTRA_STEPS: u32 = 600;

    /// The slider of `key`, widened if the tuning's value lies beyond its usual end.
    pub fn new(tuning: &Tuning, key: Key) -> Self {
        let info = ValueInfo::of(key);
        let (rate, value) = (tuning.tick_rate, tuning.values.get(key));
        let step = info.step * Self::scale(tuning, info.unit);
        let steps_to = |amount: f64| match info.unit {
            Unit::Seconds => u64::from(ticks::in_length(amount, rate)),
            _ => (amount / step - 1e-6).ceil() as u64,
        };
        let at_step = |index: u64| match info.unit {
            Unit::Seconds => ticks::to_seconds(index as u32, rate),
            _ => number::tidy(index as f64 * step).min(key.largest()),
        };
        let usual_end = steps_to(info.end * Self::scale(tuning, info.unit));
        let end = steps_to(value).max(usual_end);
        let stride = (end - usual_end).div_ceil(u64::from(Self::MOST_EXTRA_STEPS)).max(1);
        let extra = (usual_end..end).step_by(stride as usize).chain([end]);
        let mut steps: Vec<f64> = (0..usual_end).chain(extra).map(at_step).collect();
        steps.retain(|&step| key.validate(step).is_ok());
        if steps.first().is_none_or(|&first| value < first) {
            steps.insert(0, value);
        }
        steps.dedup();
        Self { key, steps }
    }

    fn scale(tuning: &Tuning, unit: Unit) -> f64 {
        match unit {
            Unit::Points | Unit::PointsPerSecond => tuning.typical_hit / 20.0,
            Unit::Seconds | Unit::Share => 1.0,
        }
    }

    /// Where the slider marks the default.
    pub fn default_value(key: Key) -> f64 {
        Values::default().get(key)
    }

    pub fn first(&self) -> f64 {
        self.steps[0]
    }

    pub fn last(&self) -> f64 {
        self.steps[self.steps.len() - 1]
    }

    pub fn width(&self) -> f64 {
        (self.last() - self.first()).max(f64::MIN_POSITIVE)
    }

    /// The index of the step nearest to `value`.
    pub fn nearest(&self, value: f64) -> usize {
        let above = self.steps.partition_point(|&step| step < value).min(self.steps.len() - 1);
        let below = above.saturating_sub(1);
        if value - self.steps[below] < self.steps[above] - value { below } else { above }
    }

    /// The index of the step that acts as `value` does, or failing that the nearest.
    pub fn position(&self, tuning: &Tuning, value: f64) -> usize {
        let alike = self.steps.iter().position(|&step| tuning.same_value(self.key, step, value));
        alike.unwrap_or_else(|| self.nearest(value))
    }
}
