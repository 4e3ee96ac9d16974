//! What only the arena uses.

/// The player's side of the arena.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sparring {}
