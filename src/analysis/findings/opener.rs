//! An attack that comes with no warning but its wind-up, which is too short for the average player to answer.

use std::collections::HashSet;

use super::case::{Case, Culprit, least_change};
use super::{Finding, FindingKind};
use crate::analysis::fairness::percent;
use crate::analysis::fairness::wind_ups::lone_attack;
use crate::model::Player;
use crate::sim::{Cancelled, HitOutcome, Setup, Strike};
use crate::units::number::counted;
use crate::units::ticks;

/// A wind-up is too short when it finds the guard down this much more often than a long one does.
const MOST_LATE: f64 = 0.15;
const LONE_RUNS: u32 = 400;
const FIGHT_RUNS: u32 = 100;

/// Its wind-up in ticks, if it can be guarded and is no part of a combo that is already under way.
fn opening(strike: &Strike) -> Option<u32> {
    let wind_up = strike.wind_up;
    let opens = strike.part == 0 && strike.cue == i64::from(strike.tick) - i64::from(wind_up);
    (opens && strike.blockable()).then_some(wind_up)
}

pub(super) fn find(case: &Case) -> Result<Option<Finding>, Cancelled> {
    let (rate, setup) = (case.rate(), Setup { runs: LONE_RUNS, ..case.setup });
    let openers = || case.strikes().filter_map(|(_, strike)| Some((opening(strike)?, case.culprit(strike))));
    let Some((wind_up, culprit)) = openers().min() else {
        return Ok(None);
    };
    let unguarded = |wind_up| {
        Ok(lone_attack((ticks::to_seconds(wind_up, rate), 0.0), rate, &setup, Player::Average, case.progress)?
            .unguarded)
    };
    let long = ticks::in_length(1.0 + setup.players.lag, rate);
    let bearable = unguarded(long)? + MOST_LATE;
    if wind_up >= long || unguarded(wind_up)? <= bearable {
        return Ok(None);
    }
    let change = least_change(long - wind_up, |change| Ok((unguarded(wind_up + change)? <= bearable).then_some(())))?;
    let needed = change.map_or(long, |(change, ())| wind_up + change);
    let (before, Some((run, tick))) = caught(case, culprit, needed)? else { return Ok(None) };
    let slower = case.with_swings(culprit, |swing| swing.startup = swing.startup.max(ticks::to_seconds(needed, rate)));
    let (after, _) = caught(&slower, culprit, needed)?;
    let others = openers().filter(|other| other.0 < needed).map(|other| other.1).collect::<HashSet<_>>().len() - 1;
    let mut detail = format!(
        "{} opens with a wind-up of {wind_up} f, and finds the average player's guard down {} of the time.",
        case.name(culprit),
        percent(before)
    );
    if after < before {
        detail += &format!(" A wind-up of {needed} f leaves time to react, and brings that to {}.", percent(after));
    }
    if others > 0 {
        detail += &format!(" Also under {needed} f: {}.", counted(others, "other opener"));
    }
    Ok(Some(Finding::new(FindingKind::OpenerTooFast, detail, Player::Average, Some(run), tick)))
}

/// The share of the culprit's openers, of wind-ups up to `longest`, that the average player takes with the guard down,
/// and the run and the tick of the first.
fn caught(case: &Case, culprit: Culprit, longest: u32) -> Result<(f64, Option<(u32, u32)>), Cancelled> {
    // In a script, a longer wind-up may reach back into the attack before, and so stop being an opener.
    let counts = |strike: &Strike| {
        let is_short = strike.part == 0 && strike.blockable() && strike.wind_up <= longest;
        is_short && case.culprit(strike) == culprit && (!case.orders.is_encounter() || opening(strike).is_some())
    };
    let (mut met, mut unguarded, mut first) = (0_u32, 0_u32, None);
    for (run, hits) in case.average_runs(FIGHT_RUNS)? {
        for hit in hits.iter().filter(|hit| counts(&hit.strike)) {
            met += u32::from(hit.outcome != HitOutcome::Cancelled);
            if hit.outcome == HitOutcome::Unguarded {
                unguarded += 1;
                first.get_or_insert((run, hit.strike.tick));
            }
        }
    }
    Ok((f64::from(unguarded) / f64::from(met.max(1)), first))
}
