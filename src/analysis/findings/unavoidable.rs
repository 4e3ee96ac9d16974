//! Damage that even perfect play takes.

use std::collections::BTreeMap;

use guardsmith_runtime::{TOLERANCE, inside_arc};

use super::case::{Case, Culprit, least_change};
use super::{Finding, FindingKind};
use crate::model::{Param, Player};
use crate::sim::{self, Cancelled, HitRecord, Schedule, Strike, perfect};
use crate::units::number::{points, rounded};

/// How many of an encounter's orders are played perfectly.
const ORDERS: usize = 4;
/// Far under the search's own limit, as findings follow every edit. A search that needs more makes no finding.
const STEPS: u64 = 1_000_000;

/// The hits of perfect play, if the search could prove it.
pub(super) fn perfect_hits(case: &Case, order: &Schedule) -> Result<Option<Vec<HitRecord>>, Cancelled> {
    let best = perfect::best_within(order, &case.setup, STEPS, case.progress)?;
    let replay = || sim::hits(&Schedule { holds: best.holds, ..order.clone() }, &case.setup, Player::Script, 0);
    Ok(best.is_proven.then(replay))
}

fn through<'a>(hits: impl IntoIterator<Item = &'a HitRecord>) -> f64 {
    hits.into_iter().fold(0.0, |sum, hit| sum + hit.through)
}

pub(super) fn find(case: &Case) -> Result<Option<Finding>, Cancelled> {
    let mut worst: Option<(u32, Vec<HitRecord>)> = None;
    for (run, order) in (0..).zip(&case.searched).take(ORDERS) {
        let Some(hits) = perfect_hits(case, order)? else { break };
        if through(&hits) > worst.as_ref().map_or(0.0, |worst| through(&worst.1)) + TOLERANCE {
            worst = Some((run, hits));
        }
    }
    let Some((run, hits)) = worst else { return Ok(None) };
    let mut by_culprit: BTreeMap<Culprit, (f64, &HitRecord)> = BTreeMap::new();
    for hit in hits.iter().filter(|hit| hit.through > 0.0) {
        let (sum, hardest) = by_culprit.entry(case.culprit(&hit.strike)).or_insert((0.0, hit));
        (*sum, *hardest) = (*sum + hit.through, if hit.through > hardest.through { hit } else { *hardest });
    }
    let most = by_culprit.into_iter().rev().max_by(|one, other| one.1.0.total_cmp(&other.1.0));
    let Some((culprit, (own, HitRecord { strike, .. }))) = most else { return Ok(None) };
    let trial = Trial { case, run, total: through(&hits) };
    let (why, mend) = trial.cause(culprit, strike)?;
    let detail = format!(
        "Even perfect play takes {} damage{}, {} of it from {}, {why}.{}",
        points(trial.total),
        if case.orders.is_encounter() { format!(" in order {}", run + 1) } else { String::new() },
        if own + TOLERANCE < trial.total { points(own) } else { "all".into() },
        case.name(culprit),
        mend.map_or(String::new(), |(change, left)| format!(" {change} brings that to {}.", points(left)))
    );
    Ok(Some(case.finding(FindingKind::UnavoidableDamage, detail, Player::Perfect, (run, strike.tick))))
}

/// A change in words, and the damage that perfect play takes with it.
type Mend = Option<(String, f64)>;

/// The order in which perfect play took damage, to be played again with changes.
struct Trial<'a> {
    case: &'a Case<'a>,
    run: u32,
    total: f64,
}

impl Trial<'_> {
    fn cause(&self, culprit: Culprit, strike: &Strike) -> Result<(String, Mend), Cancelled> {
        let case = self.case;
        let (why, change, mended) = if !strike.in_front {
            let fight = case.fight();
            let angle = fight
                .enemies
                .get(strike.attacker as usize)
                .map_or_else(|| fight.attacks[strike.attack].angle, |foe| foe.angle);
            let arc = (0..=360).map(f64::from).find(|&arc| inside_arc(angle, arc)).unwrap_or(360.0);
            let mended = case.changed(|tuning| tuning.fights[0].front_arc = Some(arc));
            ("which comes from outside the arc", format!("A front arc of {}°", rounded(arc, 0)), mended)
        } else if strike.unblockable {
            let mended = case.with_swings(culprit, |swing| swing.unblockable = false);
            ("which is unblockable", "Making it blockable".into(), mended)
        } else if strike.unparryable {
            let mended = case.with_swings(culprit, |swing| swing.parryable = true);
            ("which cannot be parried", "Making it parryable".into(), mended)
        } else {
            return Ok((self.crowding(strike), self.retimed()?));
        };
        Ok((why.into(), self.replayed(&mended)?.map(|hits| (change, through(&hits)))))
    }

    /// Why a hit that could be parried was not.
    fn crowding(&self, strike: &Strike) -> String {
        let others = self.case.searched[self.run as usize].strikes.iter();
        let others = others.filter(|other| other.blockable() && other.tick != strike.tick);
        match others.min_by_key(|other| other.tick.abs_diff(strike.tick)) {
            _ if strike.tick == 0 => "which lands before any press can count".into(),
            _ if self.case.ticks_of(Param::ParryWindow) == 0 => "as there is no parry window".into(),
            Some(other) => format!(
                "when it lands {} f {} {}",
                other.tick.abs_diff(strike.tick),
                if other.tick < strike.tick { "after" } else { "before" },
                self.neighbour(strike, other)
            ),
            None => "which no press parries".into(),
        }
    }

    fn neighbour(&self, strike: &Strike, other: &Strike) -> String {
        if other.attack == strike.attack { "another of its own hits".into() } else { self.case.describe(other) }
    }

    /// The shorter wait or the longer window, whichever is the smaller change, at which no hit that can be parried hurts.
    fn retimed(&self) -> Result<Mend, Cancelled> {
        let [window, wait] = [Param::ParryWindow, Param::LowerTime].map(|param| self.case.ticks_of(param));
        let mends = |param, length: u32, from: u32| {
            let hits = self.replayed(&self.case.with_length(param, length))?;
            let hits = hits.filter(|hits| through(hits.iter().filter(|hit| hit.strike.parryable())) <= TOLERANCE);
            let title = param.row().title.to_lowercase();
            Ok(hits.map(|hits| (format!("A {title} of {length} f in place of {from}"), through(&hits))))
        };
        let shorter = least_change(wait, |change| mends(Param::LowerTime, wait - change, wait))?;
        let most = shorter.as_ref().map_or(wait + 2, |(change, _)| change - 1);
        let longer = least_change(most, |change| mends(Param::ParryWindow, window + change, window))?;
        Ok(longer.or(shorter).map(|(_, mend)| mend))
    }

    /// The hits of perfect play in the same order of `mended`, if it takes less damage there.
    fn replayed(&self, mended: &Case) -> Result<Option<Vec<HitRecord>>, Cancelled> {
        let hits = perfect_hits(mended, &sim::order(&mended.orders, &mended.setup, self.run))?;
        Ok(hits.filter(|hits| through(hits) + TOLERANCE < self.total))
    }
}
