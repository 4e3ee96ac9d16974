//! Flaws of one hit. Its numbers make it a suspect, and runs confirm it.

use guardsmith_runtime::TOLERANCE;

use super::case::{Case, Changes, HitKey, Tally};
use super::{Finding, Flaw, Found, Mend};
use crate::model::{Habit, Param, Player};
use crate::sim::HitOutcome::{Broke, Parried, Unguarded};
use crate::sim::{Cancelled, HitOutcome, HitRecord, Strike};

/// So that a script of thousands of attacks stays quick.
const MOST_SUSPECTS: usize = 16;
/// A wind-up is suspect up to this many seconds past the reaction time, which choosing a button and timing it take.
const CHOOSING: f64 = 0.2;
/// An opener is too fast when it lands this often, and is mended when it lands no more often than the second share.
const CAUGHT: (f64, f64) = (0.4, 0.25);
/// The share of a hit's landings that must break the guard.
const BREAKS: f64 = 0.05;

fn finding(flaw: Flaw, player: Player, tally: Tally, mend: Option<Mend>) -> Option<Finding> {
    tally.first.map(|(run, tick)| Finding { flaw, player, run: Some(run), tick, mend })
}

/// Of the hits that `is_suspect`, the one that most often has one of `outcomes` for the average player.
fn worst(
    case: &Case,
    outcomes: &[HitOutcome],
    is_suspect: impl Fn(&Strike) -> bool,
) -> Result<Option<(Strike, Tally)>, Cancelled> {
    let mut suspects = Vec::from_iter(case.sequences().into_iter().flatten().filter(is_suspect));
    suspects.sort_by_key(|hit| case.key(hit));
    suspects.dedup_by_key(|hit| case.key(hit));
    let mut worst: Option<(Strike, Tally)> = None;
    for hit in suspects.into_iter().take(MOST_SUSPECTS) {
        let tally = case.tally(case.key(&hit), |it| outcomes.contains(&it))?;
        if tally.share > worst.map_or(0.0, |worst| worst.1.share) {
            worst = Some((hit, tally));
        }
    }
    Ok(worst)
}

/// The share of a hit's landings with one of `outcomes`, if it is at most `most`.
fn at_most(case: &Case, key: HitKey, outcomes: &[HitOutcome], most: f64) -> Result<Option<f64>, Cancelled> {
    Ok(Some(case.tally(key, |it| outcomes.contains(&it))?.share).filter(|&share| share <= most))
}

fn can_be_guarded(case: &Case, hit: &Strike) -> bool {
    let can_parry = !hit.unparryable && case.ticks(Param::ParryWindow) > 0;
    !hit.unblockable && (can_parry || !hit.parry_only && !is_over_meter(case, hit))
}

fn is_over_meter(case: &Case, hit: &Strike) -> bool {
    hit.guard_damage > case.setup.values.guard_meter + TOLERANCE
}

fn cheaper_to_block(case: &Case, hit: &Strike) -> Vec<Changes> {
    let meter = case.setup.values.guard_meter;
    let cheaper = |share: f64| Some(vec![(case.address(hit, hit.part, "guardDamage")?, (share * meter).floor())]);
    [0.75, 0.5, 0.25].into_iter().filter(|_| is_over_meter(case, hit)).filter_map(cheaper).collect()
}

pub(super) fn no_answer(case: &Case) -> Found {
    // A script leaves the dodge out, but the game has it.
    let hero_dodges = case.tuning.hero.dodge.is_some_and(|dodge| dodge.invulnerable > 0.0);
    let has_none = |hit: &Strike| hit.damage > 0.0 && !can_be_guarded(case, hit) && !(hero_dodges && hit.dodgeable);
    let Some((hit, tally)) = worst(case, &[Unguarded, Broke], has_none)? else { return Ok(None) };
    let switches = [("dodgeable", 1.0), ("unblockable", 0.0), ("parryOnly", 0.0)].into_iter();
    let switches = switches.filter_map(|(key, amount)| Some(vec![(case.address(&hit, 0, key)?, amount)]));
    let candidates = switches.chain(cheaper_to_block(case, &hit));
    let mend = case.mend(candidates, |copy| at_most(copy, case.key(&hit), &[Unguarded, Broke], 0.5))?;
    Ok(finding(Flaw::NoAnswer { hit: case.name(&hit), hero_dodges }, Player::Average, tally, mend))
}

pub(super) fn too_fast(case: &Case) -> Found {
    let Some(skill) = case.setup.skill(Player::Average) else { return Ok(None) };
    let (fight, dodges) = (&case.laid_out, case.laid_out.kit.hero.dodge.is_some());
    let reaction = fight.ticks(skill.reaction + case.setup.players.lag) + case.ticks(Param::RaiseTime);
    let is_suspect = |hit: &Strike| {
        let opens = hit.part == 0 && hit.cue == i64::from(hit.tick) - i64::from(hit.wind_up);
        let has_answer = hit.in_front && can_be_guarded(case, hit) || dodges && hit.dodgeable;
        opens && has_answer && hit.damage > 0.0 && hit.wind_up <= reaction + fight.ticks(CHOOSING)
    };
    let worst = worst(case, &[Unguarded], is_suspect)?;
    let Some((hit, tally)) = worst.filter(|worst| worst.1.share >= CAUGHT.0) else { return Ok(None) };
    let short_by = reaction.saturating_sub(hit.wind_up);
    let longer = |more| case.lengthened(case.address(&hit, 0, "startup")?, short_by + fight.ticks(more));
    let candidates = [0.05, 0.1, 0.2, 0.3].into_iter().filter_map(longer);
    let mend = case.mend(candidates, |copy| at_most(copy, case.key(&hit), &[Unguarded], CAUGHT.1))?;
    // Where there is time to react and more time does not help, the wind-up is not to blame.
    let flaw = Flaw::TooFast { hit: case.name(&hit), wind_up: hit.wind_up, caught: tally.share };
    Ok(finding(flaw, Player::Average, tally, mend).filter(|it| it.mend.is_some() || short_by > 0))
}

pub(super) fn over_meter(case: &Case) -> Found {
    let meter = case.setup.values.guard_meter;
    let worst = worst(case, &[Broke], |hit| is_over_meter(case, hit) && can_be_guarded(case, hit))?;
    let Some((hit, tally)) = worst.filter(|worst| worst.1.share >= BREAKS) else { return Ok(None) };
    let candidates = cheaper_to_block(case, &hit);
    let mend = case.mend(candidates, |copy| at_most(copy, case.key(&hit), &[Broke], tally.share / 3.0))?;
    let flaw = Flaw::OverMeter { hit: case.name(&hit), cost: hit.guard_damage, meter, breaks: tally.share };
    Ok(finding(flaw, Player::Average, tally, mend))
}

pub(super) fn dead_gap(case: &Case) -> Found {
    // One window covers hits less than its length apart. A second takes the wait, a tick to press, and the raise time.
    let [window, wait, raise] = [Param::ParryWindow, Param::LowerAfterParry, Param::RaiseTime].map(|it| case.ticks(it));
    let dead = window..=wait + 1 + raise;
    let is_dead = |pair: &&[Strike]| {
        let gap = pair[1].tick - pair[0].tick;
        let is_cancelled = pair[0].attacker == pair[1].attacker && gap <= case.laid_out.stun_ticks;
        window > 0 && pair.iter().all(Strike::parryable) && dead.contains(&gap) && !is_cancelled
    };
    let sequences = case.sequences();
    let Some(pair) = sequences.iter().find_map(|hits| hits.windows(2).find(is_dead)) else { return Ok(None) };
    let (keys, hit, gap) = ([0, 1].map(|it| case.key(&pair[it])), pair[1], pair[1].tick - pair[0].tick);
    let missed = |case: &Case| {
        let runs = case.runs(Player::Expert, Habit::Parry)?;
        let is_pair = |pair: &&[HitRecord]| [0, 1].map(|it| case.key(&pair[it].strike)) == keys;
        let pairs = (0..).zip(&runs).flat_map(|(run, hits)| hits.windows(2).filter(is_pair).map(move |it| (run, it)));
        let is_missed = |pair: &[HitRecord]| pair.iter().any(|hit| hit.outcome != Parried);
        Ok(Tally::of(pairs.map(|(run, pair)| (run, pair[0].strike.tick, is_missed(pair)))))
    };
    // A mistake, or a phase of another speed, can leave the pair an answer.
    if missed(case)?.share < 0.9 {
        return Ok(None);
    }
    let shorter = |slack: u32| -> Changes {
        vec![(Param::LowerAfterParry.into(), case.seconds(gap.saturating_sub(2 + raise + slack)))]
    };
    let key = if hit.part == 0 { "startup" } else { "after" };
    let later = |slack| case.lengthened(case.address(&hit, hit.part, key)?, dead.end() + 1 - gap + slack);
    let mut candidates = Vec::from_iter([window / 2, window, gap].map(shorter));
    candidates.dedup();
    candidates.extend([window, 2 * window].into_iter().filter_map(later));
    let mend = case.mend(candidates, |copy| Ok(Some(1.0 - missed(copy)?.share).filter(|&both| both >= 0.5)))?;
    let flaw = Flaw::DeadGap { hit: case.name(&hit), gap, dead: dead.into_inner() };
    let shown = case.tally(keys[1], |outcome| outcome != Parried)?;
    Ok(finding(flaw, Player::Average, shown, mend))
}
