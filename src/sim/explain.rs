//! Why a hit went the way it did.

use std::fmt;

use guardsmith_runtime::State;

use super::{Edge, HitOutcome, HitRecord, Source, Trace};
use crate::model::Attack;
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
    StillLowering,
    StillBroken,
    ReleaseOwed,
    FromBehind,
    OutsideArc,
    Unblockable,
    Stunned,
    NoDamage,
}

pub fn explain(trace: &Trace, hit: &HitRecord, attack: &Attack) -> Cause {
    match hit.outcome {
        HitOutcome::Parried => Cause::Parried { cost: hit.meter_before - hit.meter },
        HitOutcome::Blocked if hit.strike.unparryable => Cause::Unparryable,
        HitOutcome::Blocked => Cause::Blocked { early: ticks_early(trace, hit) },
        HitOutcome::Broke => {
            Cause::Broke { meter: hit.meter_before, damage: hit.strike.guard_damage, early: ticks_early(trace, hit) }
        }
        HitOutcome::Cancelled => Cause::Stunned,
        HitOutcome::Ignored => Cause::NoDamage,
        HitOutcome::Unguarded if hit.strike.unblockable => Cause::Unblockable,
        HitOutcome::Unguarded if !hit.strike.in_front && attack.bearing().abs() >= 135.0 => Cause::FromBehind,
        HitOutcome::Unguarded if !hit.strike.in_front => Cause::OutsideArc,
        HitOutcome::Unguarded => match hit.state {
            State::Lowering => Cause::StillLowering,
            State::Broken => Cause::StillBroken,
            _ if hit.release_owed => Cause::ReleaseOwed,
            _ => why_not_raised(trace, hit),
        },
    }
}

fn why_not_raised(trace: &Trace, hit: &HitRecord) -> Cause {
    let tick = hit.strike.tick;
    // A press that came in time, but could not raise the guard until this tick, was not late.
    let waiting = |edge: &&Edge| edge.tick + 1 == tick && trace.held_at(edge.tick) && trace.held_at(tick);
    match trace.last_edge_before(tick).filter(waiting).map(|edge| edge.from) {
        Some(State::Lowering) => Cause::StillLowering,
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
    (late <= ticks::in_length(LATEST_ATTEMPT, trace.rate)).then_some(late)
}

impl Source {
    /// "Knight: Slash".
    pub fn title(&self) -> String {
        let name = if self.name.is_empty() { "Attack" } else { &self.name };
        if self.attacker.is_empty() { name.into() } else { format!("{}: {name}", self.attacker) }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Parried { cost } if cost > 0.0 => write!(f, "parried, for {} meter", points(cost)),
            Self::Parried { cost } if cost < 0.0 => write!(f, "parried, and won back {} meter", points(-cost)),
            Self::Parried { .. } => f.write_str("parried"),
            Self::Blocked { early: Some(early) } => write!(f, "blocked: pressed {early} f early for a parry"),
            Self::Unparryable => f.write_str("blocked: it cannot be parried"),
            Self::Blocked { early: None } => f.write_str("blocked"),
            Self::Broke { meter, damage, .. } => {
                // Enough decimals that a near miss does not read "20 < 20".
                let decimals = if points(meter) == points(damage) { 5 } else { 2 };
                write!(f, "meter {} < {}: broke", rounded(meter, decimals), rounded(damage, decimals))
            }
            Self::Late(late) => write!(f, "late by {late} f"),
            Self::GuardDown => f.write_str("guard was down"),
            Self::StillLowering => f.write_str("guard still lowering"),
            Self::StillBroken => f.write_str("guard still broken"),
            Self::ReleaseOwed => f.write_str("not let go since the break"),
            Self::FromBehind => f.write_str("from behind"),
            Self::OutsideArc => f.write_str("from outside the arc"),
            Self::Unblockable => f.write_str("unblockable"),
            Self::Stunned => f.write_str("cancelled: attacker stunned"),
            Self::NoDamage => f.write_str("ignored: no damage"),
        }
    }
}
