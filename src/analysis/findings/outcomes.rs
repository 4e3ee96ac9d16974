//! Flaws in how a fight ends, read from the players' figures.

use super::case::{Case, Changes, FIGHT_RUNS};
use super::{Finding, Flaw, Found};
use crate::analysis::fairness::Fairness;
use crate::model::{Address, Habit, Metric, Param, Part, Player, Roster};

// Of each pair of shares, the first makes a finding and the second ends it. The gap allows for a copy's fewer runs.
const DEATHS: (f64, f64) = (0.1, 0.06);
const KILLS: (f64, f64) = (0.5, 0.42);
const TIMEOUTS: (f64, f64) = (0.2, 0.1);
const TAPPERS_LEAD: (f64, f64) = (0.05, 0.02);
/// A change must leave at most this part of the deaths, or it has only handed them to another move.
const DEATHS_LEFT: f64 = 0.8;

/// A number times `factor`, in whole points where that is fine enough.
fn scaled(case: &Case, address: Address, factor: f64) -> Option<(Address, f64)> {
    let amount = case.tuning.number(&address)? * factor;
    Some((address, if amount >= 2.0 { amount.round() } else { (amount * 100.0).round() / 100.0 }))
}

pub(super) fn killer(case: &Case, average: &Fairness) -> Found {
    let deaths = average.mean(Metric::DeathShare);
    let Some(killer) = average.deadliest().filter(|_| deaths >= DEATHS.0) else { return Ok(None) };
    // Of two moves, one always does most.
    let (share, more) = (killer.kills / deaths, (1.5 / average.moves.len() as f64 - KILLS.0).max(0.0));
    if share <= KILLS.0 + more {
        return Ok(None);
    }
    let origin = (killer.source.attacker.as_str(), killer.source.name.as_str());
    let hits = Roster::new(&case.tuning.enemies).move_of(origin.0, origin.1).map_or(0, |it| it.swing.hit_count());
    let softer =
        |factor| (0..hits).map(|part| scaled(case, case.address_in(origin, part, "damage")?, factor)).collect();
    let slower = |seconds| case.lengthened(case.address_in(origin, 0, "startup")?, case.laid_out.ticks(seconds));
    let candidates: [Option<Changes>; 5] = [softer(0.75), slower(0.15), softer(0.5), softer(0.3), softer(0.15)];
    let mend = case.mend(candidates.into_iter().flatten(), |copy| {
        let fare = copy.fare(Player::Average, FIGHT_RUNS)?;
        let kills = fare.moves.iter().find(|it| it.source == killer.source).map_or(0.0, |it| it.kills);
        let left = fare.mean(Metric::DeathShare);
        Ok((left <= DEATHS_LEFT * deaths && (left <= DEATHS.1 || kills <= (KILLS.1 + more) * left)).then_some(left))
    })?;
    let flaw = Flaw::Killer { name: killer.title(), share, deaths };
    Ok(Some(Finding { flaw, player: Player::Average, run: Some(killer.run), tick: killer.tick, mend }))
}

pub(super) fn time_runs_out(case: &Case, average: &Fairness) -> Found {
    let timeouts = |fare: &Fairness| 1.0 - fare.mean(Metric::WinShare) - fare.mean(Metric::DeathShare);
    if !average.can_be_won || timeouts(average) < TIMEOUTS.0 {
        return Ok(None);
    }
    let foes = case.tuning.enemies.iter().filter(|enemy| case.fight().enemies.iter().any(|it| it.enemy == enemy.name));
    let healths = foes.filter_map(|enemy| Part::Enemy(enemy.name.clone()).address("health"));
    let weaker = |factor| healths.clone().filter_map(|health| scaled(case, health, factor)).collect();
    let mend = case.mend([0.8, 0.6, 0.4, 0.25, 0.1].map(weaker), |copy| {
        Ok(Some(timeouts(&copy.fare(Player::Average, FIGHT_RUNS)?).max(0.0)).filter(|&share| share <= TIMEOUTS.1))
    })?;
    let (trial, mut run) = (case.trial(Player::Average, Habit::Best, case.setup.runs)?, None);
    for number in 0..trial.runs() {
        let totals = trial.totals(number)?;
        if totals[Metric::WinShare] + totals[Metric::DeathShare] == 0.0 {
            run = Some(number);
            break;
        }
    }
    let flaw = Flaw::TimeRunsOut { share: timeouts(average), seconds: case.fight().duration };
    let tick = case.laid_out.last_tick.saturating_sub(case.laid_out.ticks(10.0));
    Ok(Some(Finding { flaw, player: Player::Average, run, tick, mend }))
}

pub(super) fn tapping(case: &Case, tapper: &Fairness, blocker: &Fairness) -> Found {
    let can_be_won = tapper.can_be_won;
    let (metric, sign) = if can_be_won { (Metric::WinShare, 1.0) } else { (Metric::DamageShare, -1.0) };
    let lead = tapper.stats[metric].less(blocker.stats[metric]);
    if sign * lead.mean <= TAPPERS_LEAD.0.max(2.0 * lead.error) {
        return Ok(None);
    }
    let [window, penalty, wait] = [Param::ParryWindow, Param::MashPenalty, Param::LowerTime].map(|it| case.ticks(it));
    let set = |key: Param, ticks: u32| vec![(key.into(), case.seconds(ticks))];
    let penalties = [window.div_ceil(3), window].into_iter().filter(|&ticks| ticks > penalty);
    let waits = [window, 2 * window, 4 * window].map(|more| set(Param::LowerTime, wait + more));
    let mend = case.mend(penalties.map(|ticks| set(Param::MashPenalty, ticks)).chain(waits), |copy| {
        let [tapper, blocker] = [Player::Tapper, Player::Blocker].map(|player| copy.fare(player, FIGHT_RUNS));
        let (tapper, blocker) = (tapper?.mean(metric), blocker?.mean(metric));
        Ok((sign * (tapper - blocker) <= TAPPERS_LEAD.1).then_some(tapper))
    })?;
    let flaw = Flaw::Tapping { tapper: tapper.mean(metric), blocker: blocker.mean(metric), can_be_won };
    Ok(Some(Finding { flaw, player: Player::Tapper, run: None, tick: 0, mend }))
}
