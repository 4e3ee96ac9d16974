//! Numbers as the cells show and read them.

use crate::model::{Bounds, Problem, Row};
use crate::units::quantity::{self, TimeUnit, Written};
use crate::units::{Unit, number, ticks};

/// How lengths are shown, and what a bare number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthStyle {
    pub frames: bool,
    pub rate: u32,
}

impl LengthStyle {
    pub fn bare(self, seconds: f64) -> String {
        match self.frames {
            true => ticks::in_length(seconds, self.rate).to_string(),
            false => ticks::if_awkward(seconds, self.rate)
                .map_or_else(|| number::rounded(seconds, 4), |count| format!("{count}f")),
        }
    }

    pub fn with_unit(self, seconds: f64) -> String {
        match self.bare(seconds) {
            text if text.ends_with('f') => text,
            text => text + if self.frames { "f" } else { "s" },
        }
    }

    /// A cell's text. Its heading has the unit of a length.
    pub fn show(self, row: &Row, amount: f64) -> String {
        match row.unit {
            Unit::Switch => if row.is_on(amount) { "yes" } else { "" }.into(),
            Unit::Seconds => self.of(row).bare(amount),
            Unit::Share => Unit::Share.show(amount),
            _ => number::rounded(amount, 4),
        }
    }

    /// A length that nobody counts in frames is in seconds, whatever the others are in.
    pub fn of(self, row: &Row) -> Self {
        Self { frames: self.frames && !row.is_in_seconds, ..self }
    }

    /// A share is shown as a percentage, so a bare number too large to be a share is taken as one.
    pub(super) fn read_number(self, row: &Row, text: &str) -> Result<f64, Problem> {
        let amount = match (row.unit, quantity::parse(text, row.unit, self.rate).map_err(Problem::new)) {
            (Unit::Seconds, _) => self.of(row).read(text)?,
            (Unit::Switch, on) => row.switched(on? != 0.0),
            (Unit::Share, Ok(share)) if share > 1.0 && !text.contains('%') => number::tidy(share / 100.0),
            (_, amount) => amount?,
        };
        row.check(amount).map(|()| amount)
    }

    pub(super) fn read(self, text: &str) -> Result<f64, Problem> {
        let is_frames = self.frames && !text.contains(['.', ',']);
        let bare = if is_frames { TimeUnit::Frames } else { TimeUnit::Seconds };
        let seconds = Written::read(text, None).and_then(|written| written.seconds(bare, self.rate));
        within(Bounds::LENGTH, seconds.map_err(Problem::new)?)
    }
}

pub(super) fn points(bounds: Bounds, text: &str) -> Result<f64, Problem> {
    within(bounds, quantity::parse(text, Unit::Points, 1).map_err(Problem::new)?)
}

fn within(bounds: Bounds, amount: f64) -> Result<f64, Problem> {
    if bounds.contains(amount) { Ok(amount) } else { Err(bounds.refusal(amount)) }
}
