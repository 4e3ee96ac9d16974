//! What leaves the program for people to read: the review sheet, the summary of a comparison, and tables.

pub mod csv;
mod text;

pub use text::{amount, assumptions, measured, plain};
