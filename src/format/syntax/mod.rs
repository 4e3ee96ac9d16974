//! Between bytes and a tree of keys and values, in either notation.

mod error;
pub mod outline;
pub mod print;
pub mod text;
pub mod tree;

pub use error::ReadError;
