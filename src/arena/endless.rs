//! How an endless round speeds up.

use super::Arena;
use crate::model::Skill;

/// Of their own lengths, at full pace.
const WIND_UP_SHARE: f64 = 0.6;
const PAUSE_SHARE: f64 = 0.25;
/// Seconds that a wind-up keeps beyond a new player's reaction.
const MARGIN: f64 = 0.1;

/// From 0, the enemies' own pace, to 1, the fastest.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Ramp(pub f64);

impl Ramp {
    pub const SECONDS: f64 = 90.0;

    pub fn after(seconds: f64) -> Self {
        let along = (seconds / Self::SECONDS).min(1.0);
        Self(along * along * (3.0 - 2.0 * along))
    }

    /// Never made shorter than a new player can react to.
    pub(super) fn wind_up(self, ticks: u32, arena: &Arena) -> u32 {
        self.eased(ticks, WIND_UP_SHARE, arena.ticks(Skill::NOVICE.reaction + arena.setup.players.lag + MARGIN))
    }

    /// Never made shorter than the guard takes to come down.
    pub(super) fn pause(self, ticks: u32, arena: &Arena) -> u32 {
        self.eased(ticks, PAUSE_SHARE, arena.ticks(arena.setup.values.lower_time))
    }

    fn eased(self, ticks: u32, share: f64, floor: u32) -> u32 {
        let own = f64::from(ticks);
        let fastest = (own * share).max(floor.into()).min(own);
        (own + (fastest - own) * self.0).round() as u32
    }
}
