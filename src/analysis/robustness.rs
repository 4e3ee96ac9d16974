//! How far a verdict rests on what is assumed about the players.
