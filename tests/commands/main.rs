//! The commands and the review sheet, through the real program.

mod check;
mod diff;
mod export;
mod import;
mod players;
mod ranges;
mod released;
mod sheet;
mod simulate;
mod solve;
mod support;
mod usage;
