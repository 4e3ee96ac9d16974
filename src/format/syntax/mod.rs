//! Between text and a tree of keys and values, in either notation. The tree remembers how the text was written.
//!
//! The `ron` and `serde_json` crates read the literals. Neither can give positions and comments, or stop at a limit.

mod error;
pub mod parse;
pub mod print;
pub mod revise;
pub mod text;
pub mod tokens;
pub mod tree;

pub use error::ReadError;
