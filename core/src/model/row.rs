//! A number is described once, as a row of its owner's table. Files, schemas, checks and the window loop over those.

use std::ops::Deref;

use super::{Bounds, Problem};
use crate::units::quantity::{self, Written};
use crate::units::wording::figure;
use crate::units::{Unit, number, ticks};

#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// As files and commands spell it.
    pub key: &'static str,
    /// What it is called everywhere else.
    pub title: &'static str,
    pub meaning: &'static str,
    pub unit: Unit,
    pub bounds: Bounds,
    /// The slider's far end, at a typical hit of 20. A number that can be negative reaches as far the other way.
    pub end: f64,
    /// The slider's step at a typical hit of 20; lengths step by a tick instead.
    pub step: f64,
    /// Enough to see it at work when it is first switched on, at a typical hit of 20.
    pub start: f64,
    /// For a number that can be left unset, what then holds.
    pub unset: Option<&'static str>,
    /// A file must give it.
    pub is_required: bool,
    /// A switch whose title says the opposite of its key.
    pub is_negated: bool,
    /// A length that nobody counts in frames.
    pub is_in_seconds: bool,
    /// The solver may move it when its owner is freed.
    pub is_tuned: bool,
    /// The figures do not depend on it.
    pub is_for_arena: bool,
    /// The first version of the preset format whose runtimes read it.
    pub preset_version: u32,
}

/// Rows of different owners that share a key and a title are one column of a table.
impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        (self.key, self.title) == (other.key, other.title)
    }
}

impl Eq for Row {}

impl std::hash::Hash for Row {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl Row {
    pub(super) const fn new(key: &'static str, title: &'static str, unit: Unit, bounds: Bounds) -> Self {
        let (end, step) = match unit {
            Unit::Share => (1.0, 0.01),
            Unit::Degrees => (360.0, 5.0),
            Unit::Seconds => (2.0, 0.0),
            Unit::Metres => (10.0, 0.1),
            Unit::Factor => (2.0, 0.01),
            Unit::Count => (10.0, 1.0),
            Unit::Switch => (1.0, 1.0),
            Unit::Points | Unit::PointsPerSecond => (100.0, 1.0),
        };
        Self {
            key,
            title,
            meaning: "",
            unit,
            bounds,
            end,
            step,
            start: 0.5,
            unset: None,
            is_required: false,
            is_negated: false,
            is_in_seconds: false,
            is_tuned: false,
            is_for_arena: false,
            preset_version: 1,
        }
    }

    pub(super) const fn switch(key: &'static str, title: &'static str) -> Self {
        Self::new(key, title, Unit::Switch, Bounds::SHARE)
    }

    pub(super) const fn means(self, meaning: &'static str) -> Self {
        Self { meaning, ..self }
    }

    pub(super) const fn up_to(self, end: f64) -> Self {
        Self { end, ..self }
    }

    pub(super) const fn by(self, step: f64) -> Self {
        Self { step, ..self }
    }

    pub(super) const fn starting(self, start: f64) -> Self {
        Self { start, ..self }
    }

    pub(super) const fn or(self, unset: &'static str) -> Self {
        Self { unset: Some(unset), ..self }
    }

    pub(super) const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub(super) const fn negated(self) -> Self {
        Self { is_negated: true, ..self }
    }

    pub(super) const fn in_seconds(self) -> Self {
        Self { is_in_seconds: true, ..self }
    }

    pub(super) const fn tuned(self) -> Self {
        Self { is_tuned: true, ..self }
    }

    pub(super) const fn arena(self) -> Self {
        Self { is_for_arena: true, ..self }
    }

    pub(super) const fn since(self, preset_version: u32) -> Self {
        Self { preset_version, ..self }
    }

    /// The amount to give it when it is first switched on.
    pub fn first_amount(&self, typical_hit: f64) -> f64 {
        let is_damage = matches!(self.unit, Unit::Points | Unit::PointsPerSecond);
        self.bounds.nearest(if is_damage { number::tidy(self.start * typical_hit / 20.0) } else { self.start })
    }

    /// Lengths compare by their tick counts.
    pub fn acts_alike(&self, one: f64, other: f64, rate: u32) -> bool {
        match self.unit {
            Unit::Seconds => ticks::in_length(one, rate) == ticks::in_length(other, rate),
            _ => (one - other).abs() < 1e-9,
        }
    }

    /// Whether a switch is on, in its title's sense.
    pub fn is_on(&self, amount: f64) -> bool {
        (amount != 0.0) != self.is_negated
    }

    /// The amount that turns a switch on or off, in its title's sense.
    pub fn switched(&self, on: bool) -> f64 {
        (on != self.is_negated).into()
    }

    /// An amount in words, to follow the title.
    pub fn show(&self, amount: Option<f64>) -> String {
        match amount {
            None => self.unset.unwrap_or("none").into(),
            Some(amount) if self.unit == Unit::Switch => Unit::Switch.show(self.is_on(amount).into()),
            Some(amount) => self.unit.show(amount),
        }
    }

    pub fn check(&self, amount: f64) -> Result<(), Problem> {
        if !self.bounds.contains(amount) {
            let refusal = self.bounds.refusal(amount);
            // A share with decimals, such as 1.25, was typed as a share or with a percent sign, and is simply too large.
            let is_percentage = (2.0..=100.0).contains(&amount) && (amount >= 10.0 || amount.fract() == 0.0);
            return Err(match self.unit == Unit::Share && is_percentage {
                true => Problem::new(format!("{refusal} (did you mean {}?)", number::tidy(amount / 100.0))),
                false => refusal,
            });
        }
        if self.unit == Unit::Count && amount.fract() != 0.0 {
            return Err(Problem::new(format!("expected a whole number {}, but found {amount}", self.bounds)));
        }
        Ok(())
    }

    /// Whether this many seconds, written as a bare whole number, are more likely to be a count of frames.
    pub fn could_be_frames(&self, seconds: f64) -> bool {
        self.unit == Unit::Seconds && !self.is_in_seconds && seconds.fract() == 0.0 && seconds > 2.0 * self.end
    }

    /// Takes a number that was written with no unit and no decimal point.
    pub fn bare(&self, amount: f64) -> Result<f64, Problem> {
        if !self.could_be_frames(amount) {
            return Ok(amount);
        }
        let count = figure(amount);
        let choices = match amount {
            100.0.. => format!("frames, milliseconds or seconds; write \"{count}f\", \"{count}ms\" or \"{count}s\""),
            _ => format!("frames or seconds; write \"{count}f\" or \"{count}s\""),
        };
        Err(Problem::new(format!("{count} could be {choices}")))
    }

    /// Reads text from a file or a command. It is not checked against the bounds.
    pub fn parse(&self, text: &str, rate: u32) -> Result<f64, Problem> {
        let amount = quantity::parse(text, self.unit, rate).map_err(Problem::new)?;
        let is_bare = !text.contains(['.', ',']) && Written::read(text, None).is_ok_and(|it| it.suffix.is_empty());
        if is_bare { self.bare(amount) } else { Ok(amount) }
    }
}

/// A row, and where a `T` keeps its amount. `None` is a number that is not set.
pub struct Slot<T> {
    pub row: Row,
    pub get: fn(&T) -> Option<f64>,
    /// A number that must be set ignores `None`.
    pub set: fn(&mut T, Option<f64>),
}

impl<T> Deref for Slot<T> {
    type Target = Row;

    fn deref(&self) -> &Row {
        &self.row
    }
}

/// Something whose numbers are rows. Their defaults are those of its constructor.
pub trait Numbers: Sized + 'static {
    /// In the order that files list them.
    const SLOTS: &'static [Slot<Self>];

    fn slot(key: &str) -> Option<&'static Slot<Self>> {
        Self::SLOTS.iter().find(|slot| slot.key == key)
    }

    fn keys() -> impl Iterator<Item = &'static str> + Clone {
        Self::SLOTS.iter().map(|slot| slot.key)
    }

    /// Finds the first number that is out of range.
    fn check_numbers(&self) -> Result<(), Problem> {
        Self::SLOTS.iter().try_for_each(|slot| {
            (slot.get)(self).map_or(Ok(()), |amount| slot.check(amount)).map_err(|found| found.under(slot.key))
        })
    }
}

/// A type that a field with a row may have.
pub(super) trait Stored {
    fn amount(&self) -> Option<f64>;
    fn store(&mut self, amount: Option<f64>);
}

impl Stored for f64 {
    fn amount(&self) -> Option<f64> {
        Some(*self)
    }

    fn store(&mut self, amount: Option<f64>) {
        *self = amount.unwrap_or(*self);
    }
}

impl Stored for u32 {
    fn amount(&self) -> Option<f64> {
        Some((*self).into())
    }

    fn store(&mut self, amount: Option<f64>) {
        *self = amount.map_or(*self, |amount| amount as u32);
    }
}

impl Stored for bool {
    fn amount(&self) -> Option<f64> {
        Some((*self).into())
    }

    fn store(&mut self, amount: Option<f64>) {
        *self = amount.map_or(*self, |amount| amount != 0.0);
    }
}

impl<T: Stored + Default> Stored for Option<T> {
    fn amount(&self) -> Option<f64> {
        self.as_ref()?.amount()
    }

    fn store(&mut self, amount: Option<f64>) {
        match amount {
            Some(_) => self.get_or_insert_default().store(amount),
            None => *self = None,
        }
    }
}

/// Implements [`Numbers`] from a list of `field: row`.
macro_rules! rows {
    ($owner:ty { $($($field:ident).+ : $row:expr),* $(,)? }) => {
        impl $crate::model::Numbers for $owner {
            const SLOTS: &'static [$crate::model::Slot<Self>] = &[$($crate::model::Slot {
                row: $row,
                get: |it| $crate::model::row::Stored::amount(&it.$($field).+),
                set: |it, amount| $crate::model::row::Stored::store(&mut it.$($field).+, amount),
            }),*];
        }
    };
}
pub(super) use rows;
