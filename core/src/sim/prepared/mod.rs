//! A fight laid out on ticks, once for all of its runs.

mod kit;
mod repertoire;
mod schedule;
mod strike;
mod troupe;

pub use kit::{Act, Kit, Timing};
pub use repertoire::{Choice, Cut, Entry, Pace, Repertoire};
pub use schedule::{Schedule, Source};
pub use strike::Strike;
pub use troupe::Troupe;
