//! The steps of a value's slider.

use crate::model::{Param, Tuning, ValueInfo, Values};
use crate::units::{Unit, number, ticks};

/// The values that one slider can take, in rising order.
#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    pub key: Param,
    pub steps: Vec<f64>,
}

impl Slider {
    /// A slider widened to show a far-off value gets this many more steps at most, so a sweep stays bounded.
    const MOST_EXTRA_STEPS: u32 = 600;

    /// The slider of `key`, widened if the tuning's value lies beyond its usual end.
    pub fn new(tuning: &Tuning, key: Param) -> Self {
        let info = ValueInfo::of(key);
        let (rate, value) = (tuning.tick_rate, tuning.values.get(key));
        let step = info.step * Self::scale(tuning, info.unit);
        let steps_to = |amount: f64| match info.unit {
            Unit::Seconds => u64::from(ticks::in_length(amount, rate)),
            _ => (amount / step - 1e-6).ceil() as u64,
        };
        let at_step = |index: u64| match info.unit {
            Unit::Seconds => ticks::to_seconds(index as u32, rate),
            _ => number::tidy(index as f64 * step).min(key.bounds().high),
        };
        let usual_end = steps_to(info.end * Self::scale(tuning, info.unit));
        let end = steps_to(value.abs()).max(usual_end);
        let stride = (end - usual_end).div_ceil(u64::from(Self::MOST_EXTRA_STEPS)).max(1);
        let extra = (usual_end..end).step_by(stride as usize).chain([end]);
        let mut steps: Vec<f64> = (0..usual_end).chain(extra).map(at_step).collect();
        if key.bounds().low < 0.0 {
            steps.splice(..0, Vec::from_iter(steps[1..].iter().rev().map(|step| -step)));
        }
        steps.retain(|&step| key.bounds().contains(step));
        if steps.first().is_none_or(|&first| value < first) {
            steps.insert(0, value);
        }
        steps.dedup();
        Self { key, steps }
    }

    fn scale(tuning: &Tuning, unit: Unit) -> f64 {
        match unit {
            Unit::Points | Unit::PointsPerSecond => tuning.typical_hit / 20.0,
            Unit::Seconds | Unit::Share | Unit::Degrees => 1.0,
        }
    }

    /// Where the slider marks the default.
    pub fn default_value(key: Param) -> f64 {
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
