//! An unblockable attack that lands most of the average player's killing blows.

use std::collections::BTreeMap;

use super::case::{Case, Culprit, least_change};
use super::{Finding, FindingKind};
use crate::analysis::fairness::percent;
use crate::model::Player;
use crate::sim::{Cancelled, Strike};
use crate::units::number::{points, tidy};

const RUNS: u32 = 200;
/// With fewer deaths than this share of the runs, there is little killing to speak of.
const FEWEST_DEATHS: f64 = 0.05;
/// A cut in damage is tried in steps of one part in this many.
const CUTS: u32 = 20;

struct Deaths {
    runs: usize,
    /// Each run that ends in death, and its killing blow.
    blows: Vec<(u32, Strike)>,
}

impl Deaths {
    fn of(case: &Case) -> Result<Self, Cancelled> {
        let mut deaths = Self { runs: 0, blows: Vec::new() };
        for (run, hits) in case.average_runs(RUNS)? {
            deaths.runs += 1;
            deaths.blows.extend(hits.iter().find(|hit| hit.health == 0.0).map(|hit| (run, hit.strike)));
        }
        Ok(deaths)
    }

    fn share(&self) -> f64 {
        self.blows.len() as f64 / self.runs as f64
    }

    /// The unblockable that lands most of the killing blows, with its share of them.
    fn killer(&self, case: &Case) -> Option<(Culprit, f64)> {
        let mut kills: BTreeMap<Culprit, usize> = BTreeMap::new();
        for (_, strike) in self.blows.iter().filter(|(_, strike)| strike.unblockable) {
            *kills.entry(case.culprit(strike)).or_default() += 1;
        }
        let most = kills.into_iter().find(|&(_, kills)| 2 * kills > self.blows.len() && self.share() >= FEWEST_DEATHS);
        most.map(|(culprit, kills)| (culprit, kills as f64 / self.blows.len() as f64))
    }
}

pub(super) fn find(case: &Case) -> Result<Option<Finding>, Cancelled> {
    if !case.strikes().any(|(_, strike)| strike.unblockable) {
        return Ok(None);
    }
    let deaths = Deaths::of(case)?;
    let Some((culprit, share)) = deaths.killer(case) else { return Ok(None) };
    let blow = deaths.blows.iter().find(|(_, strike)| strike.unblockable && case.culprit(strike) == culprit);
    let Some(&(run, strike)) = blow else { return Ok(None) };
    let mut detail = format!(
        "The average player dies in {} of runs, and {}, which is unblockable, lands {} of the killing blows.",
        percent(deaths.share()),
        case.name(culprit),
        percent(share)
    );
    let left = |cuts: u32| f64::from(CUTS - cuts) / f64::from(CUTS);
    let mends = |cuts| {
        let mended = case.with_swings(culprit, |swing| *swing = swing.scaled(left(cuts), 1.0));
        let deaths = Deaths::of(&mended)?;
        Ok(deaths.killer(&mended).is_none_or(|other| other.0 != culprit).then(|| deaths.share()))
    };
    if let Some((cuts, dying)) = least_change(CUTS - 1, mends)? {
        detail += &format!(
            " With {} damage in place of {} it no longer does most of the killing, and {} of runs end in death.",
            points(tidy(strike.damage * left(cuts))),
            points(strike.damage),
            percent(dying)
        );
    }
    Ok(Some(Finding::new(FindingKind::UnblockableKills, detail, Player::Average, Some(run), strike.tick)))
}
