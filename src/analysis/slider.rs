//! The steps of a number's slider.

use crate::model::{Address, Param, Row, Tuning, Values, validate};
use crate::units::{Unit, number, ticks};

/// The amounts that one slider can take, in rising order.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Slider {
    pub key: Address,
    pub steps: Vec<f64>,
}

impl Slider {
    /// A slider widened to show a far-off amount gets this many more steps at most, so a sweep stays bounded.
    const MOST_EXTRA_STEPS: u32 = 600;

    /// The slider of `key`, widened if the tuning's amount lies beyond its usual end.
    pub fn new(tuning: &Tuning, key: impl Into<Address>) -> Self {
        let key = key.into();
        let (ruler, value, bounds) = (Ruler::new(tuning, &key), tuning.number(&key), key.row().bounds);
        let usual_end = ruler.steps_to(ruler.usual_end);
        let end = ruler.steps_to(ruler.end).max(usual_end);
        let stride = (end - usual_end).div_ceil(u64::from(Self::MOST_EXTRA_STEPS)).max(1);
        let extra = (usual_end..end).step_by(stride as usize).chain([end]);
        let mut steps: Vec<f64> = (0..usual_end).chain(extra).map(|index| ruler.at(index)).collect();
        // A hit may be given a negative damage, but that is nothing to tune towards.
        if bounds.low < 0.0 && (matches!(key, Address::Value(_)) || value.is_some_and(|value| value < 0.0)) {
            steps.splice(..0, Vec::from_iter(steps[1..].iter().rev().map(|step| -step)));
        }
        steps.retain(|&step| bounds.contains(step));
        if let Some(value) = value.filter(|&value| steps.first().is_none_or(|&first| value < first)) {
            steps.insert(0, value);
        }
        steps.dedup();
        Self { key, steps }
    }

    /// What a sweep tries: the steps that leave the tuning valid, and the tuning's amount if it lies between two.
    pub fn tried(tuning: &Tuning, key: impl Into<Address>) -> Self {
        let mut slider = Self::new(tuning, key);
        if let Some(value) = slider.off_step(tuning) {
            slider.steps.insert(slider.steps.partition_point(|&step| step < value), value);
        }
        if let Address::Number(..) = slider.key {
            let mut changed = tuning.clone();
            let mut is_valid = |&step: &f64| {
                changed.enemies.clone_from(&tuning.enemies);
                changed.set_number(&slider.key, step);
                validate(&changed).is_ok()
            };
            let first = slider.steps.iter().position(&mut is_valid).unwrap_or(0);
            let last = slider.steps.iter().rposition(is_valid).unwrap_or(0);
            slider.steps = slider.steps[first..=last].into();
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
        let value = tuning.number(&self.key)?;
        (!self.same(tuning, self.steps[self.position(tuning, value)], value)).then_some(value)
    }

    /// Round amounts past the slider's end, up to the first that covers `reach`, at most `growth` of their size apart.
    pub(super) fn beyond(&self, tuning: &Tuning, reach: f64, growth: f64) -> Vec<f64> {
        let ruler = Ruler::new(tuning, &self.key);
        let end = ruler.steps_to(reach.min(ruler.row.bounds.high));
        let next = |&index: &u64| {
            let stride = round_below((index as f64 * growth).max(1.0)) as u64;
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

    /// Whether two amounts act alike. Lengths compare by their tick counts.
    pub fn same(&self, tuning: &Tuning, one: f64, other: f64) -> bool {
        match self.key.row().unit {
            Unit::Seconds => ticks::in_length(one, tuning.tick_rate) == ticks::in_length(other, tuning.tick_rate),
            _ => (one - other).abs() < 1e-9,
        }
    }

    /// The index of the step nearest to `value`.
    pub fn nearest(&self, value: f64) -> usize {
        let above = self.steps.partition_point(|&step| step < value).min(self.steps.len() - 1);
        let below = above.saturating_sub(1);
        if value - self.steps[below] < self.steps[above] - value { below } else { above }
    }

    /// The index of the step that acts as `value` does, or failing that the nearest.
    pub fn position(&self, tuning: &Tuning, value: f64) -> usize {
        let alike = self.steps.iter().position(|&step| self.same(tuning, step, value));
        alike.unwrap_or_else(|| self.nearest(value))
    }
}

/// The largest of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no more than `amount`.
fn round_below(amount: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(amount * (1.0 + 1e-9)).floor());
    number::tidy(power * [5.0, 2.0].into_iter().find(|digit| digit * power <= amount * (1.0 + 1e-9)).unwrap_or(1.0))
}

/// Counts a number's amounts in slider steps from 0.
struct Ruler {
    row: &'static Row,
    rate: u32,
    /// A length steps by a tick instead.
    step: f64,
    /// Past this, steps may be left out.
    usual_end: f64,
    end: f64,
}

impl Ruler {
    fn new(tuning: &Tuning, key: &Address) -> Self {
        const MOST_STEPS: f64 = 400.0;
        let (row, rate, amount) = (key.row(), tuning.tick_rate, tuning.number(key).unwrap_or(0.0).abs());
        let is_damage = matches!(row.unit, Unit::Points | Unit::PointsPerSecond);
        let scale = if is_damage { tuning.typical_hit / 20.0 } else { 1.0 };
        let (mut step, mut usual_end) = (row.step * scale, row.end * scale);
        if let Address::Value(_) = key {
            return Self { row, rate, step, usual_end, end: amount };
        }
        // Enemies differ far more than guards do, so their sliders take their size from the amount, with room above it.
        while is_damage && amount > 0.0 && amount < step {
            (step, usual_end) = (step / 10.0, usual_end / 10.0);
        }
        let doubled = std::iter::successors(Some(usual_end), |end| Some(2.0 * end)).find(|&end| end >= 1.25 * amount);
        let end = doubled.unwrap_or(amount).min(row.bounds.high).min(f64::MAX / 4.0);
        if is_damage {
            (step, usual_end) = (round_below(step.max(2.0 * end / MOST_STEPS)), end);
        }
        Self { row, rate, step, usual_end, end }
    }

    fn steps_to(&self, amount: f64) -> u64 {
        match self.row.unit {
            Unit::Seconds => ticks::in_length(amount, self.rate).into(),
            _ => (amount / self.step - 1e-6).ceil() as u64,
        }
    }

    fn at(&self, index: u64) -> f64 {
        let amount = match self.row.unit {
            Unit::Seconds => ticks::to_seconds(index as u32, self.rate),
            _ => number::tidy(index as f64 * self.step),
        };
        amount.min(self.row.bounds.high)
    }
}
