//! Ways of playing up to one tick, and which of them are worth going on with.

use super::stuns::Stunned;
use crate::sim::combat::mistake::Defender;

/// One way of playing the fight so far, which has come to a tick on which the button matters.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub defender: Defender,
    pub damage: f64,
    pub stunned: Stunned,
    /// While the guard is up: the index of the first strike that its parry window does not reach.
    pub window_reach: u32,
    /// Its last hold's first tick and the tick after it, which are equal when there is none.
    pub hold: (u32, u32),
    /// Its earlier holds, as an index into the search's history.
    pub earlier: u32,
    /// Ticks with the button down. Among equal ways the one with the fewest is kept.
    pub held: u32,
}

/// Decides when one way makes another needless.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
    /// How much less damage a way must have taken to stand in for one with less meter or a longer regen delay.
    pub lead: f64,
    /// Meters that round to the same multiple of this count as equal.
    pub grain: f64,
}

impl Sieve {
    pub const EXACT: Self = Self { lead: 0.0, grain: 1e-9 };
}

/// Sorts a way after all that could stand in for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Ways that agree here face the same future, but for their meters and regen delays.
    footing: u64,
    lack: i64,
    wait: u32,
    /// The bits of a float that is not negative, which sort as it does.
    damage: u64,
    held: u32,
    index: u32,
}

/// Keeps its lists from tick to tick, to spare allocations.
#[derive(Default)]
pub(super) struct Front {
    ranks: Vec<Rank>,
    /// The waits and damages of the ways kept on this footing, less those that another beats in both.
    leaders: Vec<(u32, f64)>,
}

impl Front {
    /// The indices of the ways that `sieve` keeps, on a tick whose first strike still to land is `next_strike`.
    pub fn sift(&mut self, ways: &[Way], next_strike: u32, sieve: Sieve, kept: &mut Vec<usize>) {
        self.rank(ways, next_strike, sieve.grain);
        kept.clear();
        for alike in self.ranks.chunk_by(|one, next| one.footing == next.footing) {
            self.leaders.clear();
            for same in alike.chunk_by(|one, next| (one.lack, one.wait) == (next.lack, next.wait)) {
                let (wait, damage) = (same[0].wait, f64::from_bits(same[0].damage));
                let leaders = self.leaders.iter().filter(|leader| leader.0 <= wait);
                let least = leaders.fold(f64::INFINITY, |least, leader| least.min(leader.1));
                if damage < least + sieve.lead {
                    kept.push(same[0].index as usize);
                }
                if damage < least {
                    self.leaders.retain(|leader| leader.0 < wait || leader.1 < damage);
                    self.leaders.push((wait, damage));
                }
            }
        }
    }

    /// For a search past its limit: the least harmed way on each of a few footings.
    pub fn skim(&mut self, ways: &[Way], next_strike: u32, kept: &mut Vec<usize>) {
        const FOOTINGS: usize = 6;
        self.rank(ways, next_strike, Sieve::EXACT.grain);
        let footings = self.ranks.chunk_by(|one, next| one.footing == next.footing);
        kept.clear();
        kept.extend(footings.filter_map(|alike| alike.iter().min_by_key(|it| it.damage)).map(|it| it.index as usize));
        kept.sort_by(|&one, &other| ways[one].damage.total_cmp(&ways[other].damage));
        kept.truncate(FOOTINGS);
    }

    fn rank(&mut self, ways: &[Way], next_strike: u32, grain: f64) {
        let rank = |(way, index): (&Way, u32)| {
            let guard = &way.defender.guard;
            // A parry window that no further hit falls in is as good as a plain guard.
            let stance = if guard.state().is_raised() { 1 + way.window_reach.saturating_sub(next_strike) } else { 0 };
            Rank {
                footing: u64::from(way.stunned.0) << 32 | u64::from(stance),
                lack: -((guard.meter() / grain + 0.5) as i64),
                wait: (guard.regen_wait() * 1e6 + 0.5) as u32,
                damage: way.damage.to_bits(),
                held: way.held,
                index,
            }
        };
        self.ranks.clear();
        self.ranks.extend(ways.iter().zip(0..).map(rank));
        self.ranks.sort_unstable();
    }
}
