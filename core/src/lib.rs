//! A tuning, and the simulator that plays it. Not a stable interface.
//!
//! It is a crate of its own so that it can be optimised in builds in which the rest of the program is not.
#![doc(hidden)]

pub mod model;
pub mod sim;
pub mod units;
