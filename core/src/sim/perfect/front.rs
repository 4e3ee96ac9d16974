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
    /// The first tick past its last rise's raise time, and the first on which another rise would not be quick.
    pub risen: u32,
    pub calm: u32,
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
    /// How much less damage a way must have taken to stand in for one with less meter or greater burdens.
    pub lead: f64,
    /// Meters that round to the same multiple of this count as equal.
    pub grain: f64,
}

impl Sieve {
    pub const EXACT: Self = Self { lead: 0.0, grain: 1e-9 };
}

/// Where the search stands: a tick, and the index and tick of the first strike still to land.
#[derive(Clone, Copy)]
pub(super) struct Now {
    pub tick: u32,
    pub next_strike: u32,
    pub next_strike_tick: u32,
}

/// What is left of the regen delay, of a block stun and of the wait for a calm rise, and the window lost to mashing.
type Burdens = [u32; 4];

fn is_no_heavier(one: &Burdens, other: &Burdens) -> bool {
    one.iter().zip(other).all(|(one, other)| one <= other)
}

/// Sorts a way after all that could stand in for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// Ways that agree here face the same future, but for their meters and burdens.
    footing: u128,
    lack: i64,
    burdens: Burdens,
    /// The bits of a float that is not negative, which sort as it does.
    damage: u64,
    held: u32,
    index: u32,
}

/// Keeps its lists from tick to tick, to spare allocations.
#[derive(Default)]
pub(super) struct Front {
    ranks: Vec<Rank>,
    /// The burdens and damages of the ways kept on this footing, less those that another beats in both.
    leaders: Vec<(Burdens, f64)>,
}

impl Front {
    /// The indices of the ways that `sieve` keeps.
    pub fn sift(&mut self, ways: &[Way], now: Now, sieve: Sieve, kept: &mut Vec<usize>) {
        self.rank(ways, now, sieve.grain);
        kept.clear();
        for alike in self.ranks.chunk_by(|one, next| one.footing == next.footing) {
            self.leaders.clear();
            for same in alike.chunk_by(|one, next| (one.lack, one.burdens) == (next.lack, next.burdens)) {
                let (burdens, damage) = (same[0].burdens, f64::from_bits(same[0].damage));
                let leaders = self.leaders.iter().filter(|leader| is_no_heavier(&leader.0, &burdens));
                let least = leaders.fold(f64::INFINITY, |least, leader| least.min(leader.1));
                if damage < least + sieve.lead {
                    kept.push(same[0].index as usize);
                }
                if damage < least {
                    self.leaders.retain(|leader| !is_no_heavier(&burdens, &leader.0) || leader.1 < damage);
                    self.leaders.push((burdens, damage));
                }
            }
        }
    }

    /// For a search past its limit: the least harmed way on each of a few footings.
    pub fn skim(&mut self, ways: &[Way], now: Now, kept: &mut Vec<usize>) {
        const FOOTINGS: usize = 6;
        self.rank(ways, now, Sieve::EXACT.grain);
        let footings = self.ranks.chunk_by(|one, next| one.footing == next.footing);
        kept.clear();
        kept.extend(footings.filter_map(|alike| alike.iter().min_by_key(|it| it.damage)).map(|it| it.index as usize));
        kept.sort_by(|&one, &other| ways[one].damage.total_cmp(&ways[other].damage));
        kept.truncate(FOOTINGS);
    }

    fn rank(&mut self, ways: &[Way], now: Now, grain: f64) {
        let rank = |(way, index): (&Way, u32)| {
            let guard = &way.defender.guard;
            let (values, has_parried) = (guard.values(), guard.parried_since_rise());
            // A parry window or a raise time that no further hit falls in is as good as a plain guard.
            let stance = [
                1 + way.window_reach.saturating_sub(now.next_strike),
                if now.next_strike_tick < way.risen { way.risen - now.tick } else { 0 },
                u32::from(has_parried && values.lower_after_parry.is_some()),
            ];
            let stance = if guard.state().is_raised() { stance } else { [0; 3] };
            let micros = |seconds: f64| (seconds * 1e6 + 0.5) as u32;
            let mashing = if has_parried { 0 } else { way.calm.saturating_sub(now.tick) };
            let lost = if mashing > 0 { micros(values.parry_window - guard.window()) } else { 0 };
            Rank {
                footing: stance.into_iter().fold(way.stunned.0.into(), |bits, part| bits << 32 | u128::from(part)),
                lack: -((guard.meter() / grain + 0.5) as i64),
                burdens: [micros(guard.regen_wait()), micros(guard.stun_left()), mashing, lost],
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
