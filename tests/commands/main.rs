//! The commands and the review sheet, through the real program.

mod at_once;
mod check;
mod diff;
mod encounters;
mod export;
mod import;
mod players;
mod playtest;
mod ranges;
mod released;
mod share;
mod sheet;
mod simulate;
mod solve;
mod spar;
mod support;
mod usage;
