//! Amounts, times and names, as people write and read them.

pub mod names;
pub mod number;
pub mod quantity;
pub mod ticks;
mod unit;
pub mod wording;

pub use names::UnknownName;
pub use quantity::QuantityError;
pub use unit::Unit;
