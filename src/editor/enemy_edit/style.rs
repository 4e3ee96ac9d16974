//! Numbers as the cells show and read them.

use crate::model::{Bounds, Problem};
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
