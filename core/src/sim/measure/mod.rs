//! From runs to figures, in constant memory and the same on any number of threads.

mod batch;
mod by_move;
mod figures;
mod line;
mod reduce;
mod settling;
mod shortcut;
mod stats;
mod trial;

pub use by_move::{MoveSum, Showing};
pub use figures::{EARLY_ATTEMPTS, Figures, Learning};
pub use line::{Column, Line};
pub use reduce::reduce;
pub use stats::{Estimate, Moments, Stats};
pub use trial::{Pick, Side, Trial, measure, measure_change_of_gap, measure_difference, pick_run};
