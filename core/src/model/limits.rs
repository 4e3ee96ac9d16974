//! The largest input that is accepted. Each is checked before the work that it bounds.

use super::Problem;

pub const FILE_BYTES: usize = 32 << 20;
pub const NESTING: usize = 64;
pub const FIGHTS: usize = 1_000;
pub const GOALS: usize = 1_000;
pub const VARIANTS: usize = 1_000;
pub const EXPORTS: usize = 1_000;
pub const NUMBER_REASONS: usize = 1_000;
/// That the variants' groups make.
pub const COMBINATIONS: usize = 256;
pub const ENEMIES: usize = 1_000;
/// Of all enemies together.
pub const MOVES: usize = 20_000;
/// Of all enemies together.
pub const COMBOS: usize = 2_000;
/// In one combo.
pub const COMBO_MOVES: usize = 32;
/// Of one move or attack.
pub const FOLLOW_UPS: usize = 100;
/// Of one enemy, after its first.
pub const PHASES: usize = 15;
/// In one encounter.
pub const FOES: usize = 32;
/// In one enemy's patrol.
pub const PATROL_POINTS: usize = 16;
/// In an average run of one encounter.
pub const DRAWN_HITS: usize = 100_000;
/// In all fights together, follow-ups included.
pub const ATTACKS: usize = 100_000;
/// In all fights together.
pub const HOLDS: usize = 100_000;
pub const FIGHT_SECONDS: f64 = 3_600.0;
pub const DAMAGE: f64 = 1e9;
pub const RUNS: u32 = 1_000_000;
pub const TICK_RATE: u32 = 1_000;
/// For a player's reaction time, bias and timing error.
pub const PLAYER_SECONDS: f64 = 60.0;
pub const RULE_CHECKS: u8 = 27;

/// The lists whose length is limited: the key, the limit, and how many more items other lists under that key may hold.
pub const LISTS: [(&str, usize, usize); 10] = [
    ("numberReasons", NUMBER_REASONS, 0),
    ("fights", FIGHTS, 0),
    ("goals", GOALS, 0),
    ("variants", VARIANTS, 0),
    ("exports", EXPORTS, 0),
    ("attacks", ATTACKS, 0),
    ("holds", HOLDS, 0),
    ("enemies", ENEMIES, FIGHTS * FOES),
    ("moves", MOVES, COMBOS * COMBO_MOVES),
    ("combos", COMBOS, 0),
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
