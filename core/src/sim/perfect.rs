//! The presses that let the least damage through.
//!
//! A search carries every way of playing forward a tick at a time, on the runtime itself, and drops the ways that
//! another makes needless. More meter is not always better, as a break can help, and nor is a wider window. Both are
//! always better in an easier game, whose player may empty the meter or decline a parry at will; so that game's least
//! damage is found quickly, and is a floor. Presses that reach the floor under the real rules are the best there are,
//! and they usually do. Otherwise the real game is searched, and a way is dropped only when it trails a better placed
//! one by all that could still be gained.

mod front;
mod search;
mod stuns;

use std::ops::Range;

use self::front::Sieve;
use self::search::{Game, Search};
use super::{Cancelled, Combat, Luck, Progress, Schedule, Setup, Standing, Totals, replay};
use crate::model::Metric;

/// How many steps one search may take: a step is one way of playing, carried over a tick or a hit.
pub const MOST_STEPS: u64 = 20_000_000;

/// What to say of a result that is not proven.
pub const UNPROVEN: &str = "The search for perfect play reached its limit, so these are the best presses that it \
                            found: others may take less damage.";

/// Damages that differ by less are the same but for rounding.
const SAME_DAMAGE: f64 = 1e-7;
/// How finely a rough search tells meters apart. It is tried first, as it often reaches the floor.
const ROUGH_LEVELS: f64 = 48.0;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Best {
    pub holds: Vec<Range<u32>>,
    /// Of those holds, replayed.
    pub totals: Totals,
    /// False when the search reached its limit, and better presses may exist.
    pub is_proven: bool,
}

impl Best {
    pub fn damage(&self) -> f64 {
        self.totals[Metric::DamageThrough]
    }
}

pub fn best(schedule: &Schedule, setup: &Setup, progress: &Progress) -> Result<Best, Cancelled> {
    best_within(schedule, setup, MOST_STEPS, progress)
}

/// As [`best`], with a limit of one's own. Past it, the rest of the fight is played with a few ways only.
pub fn best_within(schedule: &Schedule, setup: &Setup, mut steps: u64, progress: &Progress) -> Result<Best, Cancelled> {
    let mut search = |game, sieve| {
        let found = Search::new(schedule, setup, game, sieve, steps).run(progress)?;
        steps = steps.saturating_sub(found.steps);
        let totals = replayed(schedule, setup, &found.holds);
        Ok((found.damage, Best { holds: found.holds, totals, is_proven: found.is_whole }))
    };
    let (floor, mut best) = search(Game::Easier, Sieve::EXACT)?;
    let floor_holds = best.is_proven;
    let above_floor = |best: &Best| best.damage() - floor - SAME_DAMAGE.max(floor * 1e-12);
    for levels in [Some(ROUGH_LEVELS), None] {
        let lead = above_floor(&best);
        if lead <= 0.0 {
            break;
        }
        let grain = levels.map_or(Sieve::EXACT.grain, |levels| setup.values.guard_meter / levels);
        let (_, other) = search(Game::Real, Sieve { lead, grain })?;
        let is_proven = floor_holds && other.is_proven;
        best = Best { is_proven, ..if other.damage() < best.damage() { other } else { best } };
        if !is_proven {
            break;
        }
    }
    Ok(Best { is_proven: best.is_proven || best.damage() == 0.0 || floor_holds && above_floor(&best) <= 0.0, ..best })
}

fn replayed(schedule: &Schedule, setup: &Setup, holds: &[Range<u32>]) -> Totals {
    let mut combat = Combat::new(schedule, setup, Luck::of_run(setup.seed, 0), Standing, ());
    replay(schedule, &mut combat, holds);
    combat.totals(schedule)
}
