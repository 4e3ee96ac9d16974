//! The largest input that is accepted. Each is checked before the work that it bounds.

use super::Problem;

pub const FILE_BYTES: usize = 32 << 20;
pub const NESTING: usize = 64;
pub const FIGHTS: usize = 1_000;
pub const GOALS: usize = 1_000;
pub const VARIANTS: usize = 1_000;
pub const EXPORTS: usize = 1_000;
/// In all fights together.
pub const ATTACKS: usize = 100_000;
/// In all fights together.
pub const HOLDS: usize = 100_000;
pub const FIGHT_SECONDS: f64 = 3_600.0;
pub const DAMAGE: f64 = 1e9;
pub const RUNS: u32 = 1_000_000;
pub const TICK_RATE: u32 = 1_000;
/// For a player's reaction time, bias and timing error.
pub const PLAYER_SECONDS: f64 = 60.0;
pub const RULE_CHECKS: u8 = 12;

/// The lists whose length is limited, by their key.
pub const LISTS: [(&str, usize); 6] = [
    ("fights", FIGHTS),
    ("goals", GOALS),
    ("variants", VARIANTS),
    ("exports", EXPORTS),
    ("attacks", ATTACKS),
    ("holds", HOLDS),
];

pub fn too_many(things: &str, limit: usize) -> Problem {
    Problem::new(format!("too many {things}: the limit is {} {things} in a file", grouped(limit)))
}

pub fn too_large() -> Problem {
    Problem::new(format!("the file is too large: the size limit is {} MB", FILE_BYTES >> 20))
}

/// `100,000`.
pub fn grouped(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
