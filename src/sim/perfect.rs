//! The presses that let the least damage through.

use std::ops::Range;

use super::{Schedule, Setup};

pub fn holds(_schedule: &Schedule, _setup: &Setup) -> Vec<Range<u32>> {
    Vec::new()
}
