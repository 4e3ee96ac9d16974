//! Two hits too far apart for one parry window, and too close for the guard to come down and rise again.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::case::{Case, Culprit};
use super::unavoidable::perfect_hits;
use super::{Finding, FindingKind};
use crate::model::{Param, Player};
use crate::sim::{Cancelled, Schedule, Strike};
use crate::units::number::counted;
use crate::units::ticks;

#[derive(Clone, Copy)]
struct Pair {
    run: u32,
    first: Strike,
    second: Strike,
}

/// Which hit of which move or attack each of a pair is.
type Key = [(Culprit, u16); 2];

impl Pair {
    fn gap(&self) -> u32 {
        self.second.tick - self.first.tick
    }

    /// Whether the two always come this far apart, and not by the luck of an encounter's pauses.
    fn is_fixed(&self, case: &Case) -> bool {
        !case.orders.is_encounter() || self.first.attacker == self.second.attacker && self.first.cue == self.second.cue
    }

    fn key(&self, case: &Case) -> Key {
        [self.first, self.second].map(|strike| (case.origin(&strike), strike.part))
    }

    /// Whether the search finds presses that parry both, were they alone and `gap` apart.
    fn has_answer(&self, case: &Case, gap: u32) -> Result<bool, Cancelled> {
        let lead = case.ticks_of(Param::ParryWindow) + 1;
        // Too heavy to block, so that nothing but two parries leaves the player unharmed.
        let hit = |strike: Strike, tick| Strike { tick, damage: 1.0, guard_damage: f64::MAX, ..strike };
        let strikes = vec![hit(self.first, lead), hit(self.second, lead + gap)];
        let alone = Schedule { strikes, last_tick: lead + gap, ..case.orders.with_strikes(Vec::new()) };
        let strict = case.changed(|tuning| tuning.values = tuning.values.without(Param::BreakReduction));
        Ok(perfect_hits(&strict, &alone)?.is_some_and(|hits| hits.iter().all(|hit| hit.through == 0.0)))
    }
}

/// One window covers hits less than its length apart. A second takes the wait, a tick to press, and the next to begin.
fn dead_gaps(case: &Case) -> RangeInclusive<u32> {
    case.ticks_of(Param::ParryWindow)..=case.ticks_of(Param::LowerTime) + 1
}

/// The first of each kind of pair in the searched orders, among the fixed ones or the others.
fn pairs(case: &Case, fixed: bool) -> BTreeMap<Key, Pair> {
    let (dead, mut found) = (dead_gaps(case), BTreeMap::new());
    for (run, order) in (0..).zip(&case.searched) {
        // A hit that an earlier parry could cancel has an answer.
        let mut last_tick = vec![None; order.attackers];
        let mut stands = |strike: &&Strike| {
            let last = last_tick[strike.attacker as usize].replace(strike.tick);
            last.is_none_or(|last| last == strike.tick || strike.tick - last > order.stun_ticks)
        };
        let strikes = Vec::from_iter(order.strikes.iter().filter(|it| it.parryable()).filter(&mut stands).copied());
        for &first in &strikes {
            let next = strikes.get(strikes.partition_point(|it| it.tick < first.tick + dead.start()));
            let pair = next.map(|&second| Pair { run, first, second });
            if let Some(pair) = pair.filter(|pair| dead.contains(&pair.gap()) && pair.is_fixed(case) == fixed) {
                found.entry(pair.key(case)).or_insert(pair);
            }
        }
    }
    found
}

pub(super) fn find(case: &Case) -> Result<Option<Finding>, Cancelled> {
    let dead = dead_gaps(case);
    if dead.is_empty() || *dead.start() == 0 {
        return Ok(None);
    }
    let found = Some(pairs(case, true)).filter(|fixed| !fixed.is_empty()).unwrap_or_else(|| pairs(case, false));
    let Some(pair) = found.values().min_by_key(|pair| (pair.run, pair.first.tick)) else { return Ok(None) };
    // A mistake can move the gap's edges.
    if pair.has_answer(case, pair.gap())? {
        return Ok(None);
    }
    let mut detail = format!(
        "{} {} {} f after {}, and nobody can parry both of two hits {} to {} f apart.",
        case.describe(&pair.second),
        if pair.is_fixed(case) { "lands" } else { "can land" },
        pair.gap(),
        if pair.first.attack == pair.second.attack {
            format!("hit {}", pair.first.part + 1)
        } else {
            case.describe(&pair.first)
        },
        dead.start(),
        dead.end()
    );
    let of_fight = if pair.is_fixed(case) { moved(case, pair, found.len())? } else { taking_turns(case) };
    let mends = Vec::from_iter(of_fight.into_iter().chain(retuned(case, pair)?));
    if !mends.is_empty() {
        detail += &format!(" To mend it, {}.", mends.join(", or "));
    }
    if found.len() > 1 {
        detail += &format!(" Also in the gap: {}.", counted(found.len() - 1, "other pair"));
    }
    Ok(Some(case.finding(FindingKind::DeadGap, detail, Player::Perfect, (pair.run, pair.first.tick))))
}

/// The least shift of the second hit each way, the smaller first, that takes it out of the gap and leaves the fight with fewer such pairs.
fn moved(case: &Case, pair: &Pair, count: usize) -> Result<Option<String>, Cancelled> {
    let (dead, rate, second) = (dead_gaps(case), case.rate(), pair.second);
    let mut gaps = [dead.end() + 1, dead.start() - 1];
    gaps.sort_by_key(|gap| gap.abs_diff(pair.gap()));
    let (mut verb, mut shifts) = ("", Vec::new());
    for gap in gaps {
        let shifted = |length: u32| ticks::to_seconds((length + gap).saturating_sub(pair.gap()), rate);
        let shift = |seconds: &mut f64| *seconds = shifted(ticks::in_length(*seconds, rate));
        let (words, mended) = match case.origin(&second) {
            origin if second.part > 0 => {
                let mended =
                    case.with_swings(origin, |swing| shift(&mut swing.follow_ups[usize::from(second.part) - 1].after));
                (["land that hit", "sooner", "later"], mended)
            }
            Culprit::Attack(index) => (
                ["land the second", "sooner", "later"],
                case.changed(|tuning| tuning.fights[0].attacks[index].at = shifted(second.tick)),
            ),
            origin => (
                ["make the second's wind-up", "shorter", "longer"],
                case.with_swings(origin, |swing| shift(&mut swing.startup)),
            ),
        };
        let left = pairs(&mended, true);
        if left.len() < count && !left.contains_key(&pair.key(case)) && pair.has_answer(&mended, gap)? {
            verb = words[0];
            shifts.push(format!("{} f {}", gap.abs_diff(pair.gap()), words[1 + usize::from(gap > pair.gap())]));
        }
    }
    Ok((!shifts.is_empty()).then(|| format!("{verb} {}", shifts.join(" or "))))
}

fn taking_turns(case: &Case) -> Option<String> {
    let mended = case.changed(|tuning| tuning.fights[0].at_once = Some(1));
    pairs(&mended, false).is_empty().then(|| "let one enemy attack at a time".into())
}

/// The smaller of the two changes to the guard that answer this pair.
fn retuned(case: &Case, pair: &Pair) -> Result<Option<String>, Cancelled> {
    let shorter = pair.gap().checked_sub(2).map(|wait| (Param::LowerTime, wait, "shorten the lower time"));
    let changes = shorter.into_iter().chain([(Param::ParryWindow, pair.gap() + 1, "lengthen the parry window")]);
    let Some((param, length, what)) = changes.min_by_key(|&(param, length, _)| length.abs_diff(case.ticks_of(param)))
    else {
        return Ok(None);
    };
    Ok(pair.has_answer(&case.with_length(param, length), pair.gap())?.then(|| format!("{what} to {length} f")))
}
