//! Why a hit went the way it did.

use std::fmt;

use guardsmith_runtime::State;

use super::{Act, Edge, HitOutcome, HitRecord, Trace};
use crate::units::number::{points, rounded};
use crate::units::ticks;

/// A press this long after a hit is taken as a late attempt at it, in seconds.
const LATEST_ATTEMPT: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// With the meter that the parry took, which is negative if it gave some back.
    Parried {
        cost: f64,
    },
    /// The press came this many ticks ahead of the earliest that parries; `None` when no press parries.
    Blocked {
        early: Option<u32>,
        /// The share that got through by the move's own rule.
        chip: Option<f64>,
    },
    /// Blocked, as no press could have parried it.
    Unparryable,
    Broke {
        meter: f64,
        /// What the meter was asked for.
        damage: f64,
        early: Option<u32>,
    },
    /// The press came this many ticks after the latest that parries.
    Late(u32),
    GuardDown,
    /// Where a parry changes the wait, with whether the last rise had one.
    StillLowering(Option<bool>),
    StillBroken,
    ReleaseOwed,
    FromBehind,
    OutsideArc,
    Unblockable,
    Stunned,
    NoDamage,
    Dodged,
    /// In the arena, it did not reach the hero.
    Missed,
    Undodgeable,
    /// The dodge was over this many ticks before it landed.
    DodgedEarly(u32),
    /// The hero was in the middle of this.
    Busy(Act),
    /// It met a guard that was up, and only a parry stops it.
    ParryOnly,
    /// It fell in the raise time, this many ticks before the window.
    StillRising(u32),
    /// It would have been parried, had mashing not shrunk the window to this many ticks.
    Shrunken(u32),
    /// A block stun kept the guard from coming down in time to rise again.
    Pinned,
    /// The button was let go in time, but a block stun put off the lowering.
    LoweringAfterStun,
}

pub fn explain(trace: &Trace, hit: &HitRecord) -> Cause {
    let (strike, deed) = (&hit.strike, trace.deed_at(hit.strike.tick));
    let dodge = deed.filter(|deed| deed.act == Act::Dodge);
    match hit.outcome {
        HitOutcome::Parried => Cause::Parried { cost: hit.meter_before - hit.meter },
        HitOutcome::Blocked if strike.unparryable => Cause::Unparryable,
        HitOutcome::Blocked => {
            why_not_parried(trace, hit).unwrap_or(Cause::Blocked { early: ticks_early(trace, hit), chip: strike.chip })
        }
        HitOutcome::Broke => {
            Cause::Broke { meter: hit.meter_before, damage: strike.guard_damage, early: ticks_early(trace, hit) }
        }
        HitOutcome::Cancelled => Cause::Stunned,
        HitOutcome::Ignored => Cause::NoDamage,
        HitOutcome::Dodged if strike.dodgeable && dodge.is_some_and(|it| strike.tick < it.recovers) => Cause::Dodged,
        HitOutcome::Dodged => Cause::Missed,
        HitOutcome::Unguarded => match (deed, hit.state) {
            (Some(_), _) if dodge.is_some() && !strike.dodgeable => Cause::Undodgeable,
            (Some(deed), _) if dodge.is_some() => Cause::DodgedEarly(strike.tick + 1 - deed.recovers),
            (Some(deed), _) => Cause::Busy(deed.act),
            _ if strike.unblockable => Cause::Unblockable,
            _ if !strike.in_front && strike.angle.abs() >= 135.0 => Cause::FromBehind,
            _ if !strike.in_front => Cause::OutsideArc,
            _ if hit.was_rising => {
                let rise = trace.last_edge_before(strike.tick).map_or(strike.tick, |edge| edge.tick);
                Cause::StillRising((rise + trace.raise_ticks + 1).saturating_sub(strike.tick))
            }
            (_, State::Parry | State::Guard) => why_not_parried(trace, hit).unwrap_or(Cause::ParryOnly),
            (_, State::Lowering) => why_lowering(trace, strike.tick),
            (_, State::Broken) => Cause::StillBroken,
            _ if hit.release_owed => Cause::ReleaseOwed,
            _ => why_not_raised(trace, hit),
        },
    }
}

/// The rule that kept a hit on a raised guard from being parried, if it was not the press.
fn why_not_parried(trace: &Trace, hit: &HitRecord) -> Option<Cause> {
    let tick = hit.strike.tick;
    let rise = trace.shrunken[..trace.shrunken.partition_point(|rise| rise.0 < tick)].last();
    let is_in_full_window = |&&(press, _): &&(u32, u32)| {
        tick <= press + trace.raise_ticks + trace.window_ticks
            && trace.last_edge_before(tick).is_some_and(|edge| edge.to == State::Guard)
    };
    let before = trace.latest_hit(tick.saturating_sub(1)).filter(|before| before.strike.tick < tick);
    let is_pinned = before.is_some_and(|before| before.strike.tick + ticks::in_length(before.stun, trace.rate) >= tick);
    rise.filter(is_in_full_window).map(|&(_, window)| Cause::Shrunken(window)).or(is_pinned.then_some(Cause::Pinned))
}

fn why_lowering(trace: &Trace, tick: u32) -> Cause {
    // The guard was still up on a tick on which the button was not down.
    let was_pinned = trace.last_edge_before(tick).is_some_and(|edge| !trace.held_at(edge.tick.saturating_sub(1)));
    if was_pinned { Cause::LoweringAfterStun } else { still_lowering(trace, tick) }
}

fn still_lowering(trace: &Trace, tick: u32) -> Cause {
    let has_parried = || {
        let mut earlier = trace.edges[..trace.edges.partition_point(|edge| edge.tick < tick)].iter().rev();
        let rise = earlier.find(|edge| edge.from == State::Open).map_or(0, |edge| edge.tick + 1);
        trace.hits_in(rise..tick).iter().any(|hit| hit.outcome == HitOutcome::Parried)
    };
    Cause::StillLowering(trace.waits_by_parry.then(has_parried))
}

fn why_not_raised(trace: &Trace, hit: &HitRecord) -> Cause {
    let tick = hit.strike.tick;
    // A press that came in time, but could not raise the guard until this tick, was not late.
    let waiting = |edge: &&Edge| edge.tick + 1 == tick && trace.held_at(edge.tick) && trace.held_at(tick);
    match trace.last_edge_before(tick).filter(waiting).map(|edge| edge.from) {
        Some(State::Lowering) => still_lowering(trace, tick),
        Some(State::Broken) => Cause::StillBroken,
        _ => ticks_late(trace, hit).map_or(Cause::GuardDown, Cause::Late),
    }
}

fn ticks_early(trace: &Trace, hit: &HitRecord) -> Option<u32> {
    // The last edge ahead of a hit on a standing guard is the window's end.
    let window_end = trace.last_edge_before(hit.strike.tick).filter(|edge| edge.to == State::Guard)?;
    (trace.window_ticks > 0 && !hit.strike.unparryable).then(|| hit.strike.tick - window_end.tick)
}

fn ticks_late(trace: &Trace, hit: &HitRecord) -> Option<u32> {
    let hold = trace.holds.get(trace.holds.partition_point(|hold| hold.end <= hit.strike.tick))?;
    let late = hold.start.saturating_sub(hit.strike.tick) + 1;
    (late <= ticks::in_length(LATEST_ATTEMPT, trace.rate)).then_some(late + trace.raise_ticks)
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Parried { cost } if cost > 0.0 => write!(f, "parried, for {} meter", points(cost)),
            Self::Parried { cost } if cost < 0.0 => write!(f, "parried, and won back {} meter", points(-cost)),
            Self::Parried { .. } => f.write_str("parried"),
            Self::Blocked { early, chip } => {
                f.write_str("blocked")?;
                early.map_or(Ok(()), |early| write!(f, ": pressed {early} f early for a parry"))?;
                chip.map_or(Ok(()), |chip| write!(f, "; its chip is {}%", rounded(chip * 100.0, 1)))
            }
            Self::Unparryable => f.write_str("blocked: it cannot be parried"),
            Self::Broke { meter, damage, .. } => {
                // Enough decimals that a near miss does not read "20 < 20".
                let decimals = if points(meter) == points(damage) { 5 } else { 2 };
                write!(f, "meter {} < {}: broke", rounded(meter, decimals), rounded(damage, decimals))
            }
            Self::Late(late) => write!(f, "late by {late} f"),
            Self::GuardDown => f.write_str("guard was down"),
            Self::StillLowering(None) => f.write_str("guard still lowering"),
            Self::StillLowering(Some(true)) => f.write_str("guard still lowering: the delay after a parry"),
            Self::StillLowering(Some(false)) => f.write_str("guard still lowering: no parry, so the full delay"),
            Self::StillBroken => f.write_str("guard still broken"),
            Self::ReleaseOwed => f.write_str("not let go since the break"),
            Self::FromBehind => f.write_str("from behind"),
            Self::OutsideArc => f.write_str("from outside the arc"),
            Self::Unblockable => f.write_str("unblockable"),
            Self::Stunned => f.write_str("cancelled: attacker stunned"),
            Self::NoDamage => f.write_str("ignored: no damage"),
            Self::Dodged => f.write_str("dodged"),
            Self::Missed => f.write_str("out of its reach"),
            Self::Undodgeable => f.write_str("it cannot be dodged"),
            Self::DodgedEarly(early) => write!(f, "dodged {early} f early"),
            Self::Busy(Act::Heal) => f.write_str("caught healing"),
            Self::Busy(_) => f.write_str("caught striking"),
            Self::ParryOnly => f.write_str("only a parry stops it"),
            Self::StillRising(late) => write!(f, "late by {late} f: still in the raise time"),
            Self::Shrunken(window) => write!(f, "no parry: mashing shrank the window to {window} f"),
            Self::Pinned => f.write_str("no parry: still in block stun"),
            Self::LoweringAfterStun => f.write_str("guard still lowering, after block stun"),
        }
    }
}
