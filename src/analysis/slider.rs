//! The steps of a value's slider.

use crate::model::{Param, Row, Tuning, Values};
use crate::units::{Unit, number, ticks};

/// The values that one slider can take, in rising order.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Slider {
    pub key: Param,
    pub steps: Vec<f64>,
}

impl Slider {
    /// A slider widened to show a far-off value gets this many more steps at most, so a sweep stays bounded.
    const MOST_EXTRA_STEPS: u32 = 600;

    /// The slider of `key`, widened if the tuning's value lies beyond its usual end.
    pub fn new(tuning: &Tuning, key: Param) -> Self {
        let (ruler, value) = (Ruler::new(tuning, key), tuning.values.get(key));
        let usual_end = ruler.steps_to(key.row().end * ruler.scale);
        let end = ruler.steps_to(value.abs()).max(usual_end);
        let stride = (end - usual_end).div_ceil(u64::from(Self::MOST_EXTRA_STEPS)).max(1);
        let extra = (usual_end..end).step_by(stride as usize).chain([end]);
        let mut steps: Vec<f64> = (0..usual_end).chain(extra).map(|index| ruler.at(index)).collect();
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

    /// What a sweep tries: the slider's steps, and the tuning's value if it lies between two.
    pub fn tried(tuning: &Tuning, key: Param) -> Self {
        let mut slider = Self::new(tuning, key);
        if let Some(value) = slider.off_step(tuning) {
            slider.steps.insert(slider.steps.partition_point(|&step| step < value), value);
        }
        slider
    }

    /// For a cache: a number that stays the same while the value moves, so long as [`Self::tried`] does.
    pub fn identity(tuning: &Tuning, key: Param) -> f64 {
        let slider = Self::new(tuning, key);
        // A width is set apart from every valid value.
        slider.off_step(tuning).unwrap_or(slider.width() + 2.0 * key.bounds().high)
    }

    fn off_step(&self, tuning: &Tuning) -> Option<f64> {
        let value = tuning.values.get(self.key);
        (!tuning.same_value(self.key, self.steps[self.position(tuning, value)], value)).then_some(value)
    }

    /// Round amounts past the slider's end, up to the first that covers `reach`, at most `growth` of their size apart.
    pub(super) fn beyond(&self, tuning: &Tuning, reach: f64, growth: f64) -> Vec<f64> {
        let ruler = Ruler::new(tuning, self.key);
        let end = ruler.steps_to(reach.min(self.key.bounds().high));
        let next = |&index: &u64| {
            let most = ((index as f64 * growth) as u64).max(1);
            let power = 10_u64.pow(most.ilog10());
            let stride = power * [5, 2].into_iter().find(|digit| digit * power <= most).unwrap_or(1);
            (index < end).then(|| (index / stride + 1).saturating_mul(stride))
        };
        let indices = std::iter::successors(Some(ruler.steps_to(self.last())), next);
        indices.skip(1).map(|index| ruler.at(index)).collect()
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

/// Counts a value's amounts in slider steps from 0.
struct Ruler {
    key: Param,
    rate: u32,
    scale: f64,
}

impl Ruler {
    fn new(tuning: &Tuning, key: Param) -> Self {
        let scale = match key.row().unit {
            Unit::Points | Unit::PointsPerSecond => tuning.typical_hit / 20.0,
            _ => 1.0,
        };
        Self { key, rate: tuning.tick_rate, scale }
    }

    fn steps_to(&self, amount: f64) -> u64 {
        match self.key.row() {
            Row { unit: Unit::Seconds, .. } => ticks::in_length(amount, self.rate).into(),
            info => (amount / (info.step * self.scale) - 1e-6).ceil() as u64,
        }
    }

    fn at(&self, index: u64) -> f64 {
        let amount = match self.key.row() {
            Row { unit: Unit::Seconds, .. } => ticks::to_seconds(index as u32, self.rate),
            info => number::tidy(index as f64 * (info.step * self.scale)),
        };
        amount.min(self.key.bounds().high)
    }
}
