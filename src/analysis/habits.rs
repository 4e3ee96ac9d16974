//! Five simple ways to play, in the arena.
