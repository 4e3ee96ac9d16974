//! Faults seen in real games, each made by bending what goes into the runtime or comes out of it.

use guardsmith_runtime::{Blow, Guard, Hit, Key, Outcome, State, Transitions};

use super::Stride;
use crate::model::Values;
use crate::sim::Strike;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Mistake {
    Tapping,
    Behind,
    Overdraw,
    SameTick,
    HeldBreak,
}

impl Mistake {
    pub const ALL: [Self; 5] = [Self::Tapping, Self::Behind, Self::Overdraw, Self::SameTick, Self::HeldBreak];

    /// As commands spell it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn fault(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Tapping => ("tapping", "No wait after letting go"),
            Self::Behind => ("behind", "Hits from any side are guarded"),
            Self::Overdraw => ("overdraw", "An unpaid hit is blocked anyway"),
            Self::SameTick => ("same-tick", "The press counts before the hits"),
            Self::HeldBreak => ("held-break", "Holding rises right after a break"),
        }
    }
}

/// The runtime's guard, used correctly or with one mistake.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Defender {
    pub guard: Guard,
    mistake: Option<Mistake>,
    stepped_early: bool,
    stride: Stride,
    /// Whether it skips, and makes no mistake.
    is_plain: bool,
}

impl Defender {
    pub fn new(values: Values, start_meter: Option<f64>, mistake: Option<Mistake>) -> Self {
        let values = match mistake {
            Some(Mistake::Tapping) => Values { lower_time: 0.0, lower_after_parry: None, ..values },
            _ => values,
        };
        let guard = Guard::new(values.for_guard()).with_meter(start_meter.unwrap_or(values.guard_meter));
        Self { guard, mistake, stepped_early: false, stride: Stride::Skipping, is_plain: mistake.is_none() }
    }

    pub fn with_stride(self, stride: Stride) -> Self {
        Self { stride, is_plain: self.is_plain && stride == Stride::Skipping, ..self }
    }

    /// Called on a tick with hits, ahead of them. A correct game does nothing here.
    #[inline]
    pub fn before_hits(&mut self, held: bool, frame_time: f64) -> Transitions {
        self.stepped_early =
            self.mistake == Some(Mistake::SameTick) && (self.guard.state() == State::Open || self.guard.is_rising());
        if self.stepped_early { self.guard.step(held, frame_time) } else { Transitions::default() }
    }

    #[inline]
    pub fn hit(&mut self, strike: &Strike) -> Hit {
        let guardable = if self.mistake == Some(Mistake::Behind) { !strike.unblockable } else { strike.guardable() };
        if self.mistake == Some(Mistake::Overdraw) {
            return self.overdrawn_hit(strike.blow(), guardable);
        }
        self.guard.take(strike.blow(), guardable)
    }

    /// Takes a hit that would break the guard as if the meter held just enough.
    fn overdrawn_hit(&mut self, blow: Blow, guardable: bool) -> Hit {
        let before = self.guard;
        let hit = self.guard.take(blow, guardable);
        if hit.outcome != Outcome::Broke {
            return hit;
        }
        let mut rich = before;
        rich.set_values(before.values().with(Key::GuardMeter, blow.guard_damage));
        self.guard = rich.with_meter(blow.guard_damage);
        let hit = self.guard.take(blow, guardable);
        self.guard.set_values(*before.values());
        hit
    }

    /// Ends up to `max_ticks` ticks, stopping at an edge. Returns how many passed, and the edges of the last.
    #[inline(always)]
    pub fn advance(&mut self, held: bool, frame_time: f64, max_ticks: u32) -> (u32, Transitions) {
        if self.is_plain {
            self.guard.skip(held, frame_time, max_ticks)
        } else {
            self.advance_oddly(held, frame_time, max_ticks)
        }
    }

    #[cold]
    fn advance_oddly(&mut self, mut held: bool, frame_time: f64, max_ticks: u32) -> (u32, Transitions) {
        held &= !(self.mistake == Some(Mistake::HeldBreak) && self.guard.state() == State::Broken);
        if std::mem::take(&mut self.stepped_early) {
            (1, self.guard.step(held, 0.0))
        } else if self.stride == Stride::Stepping {
            (1, self.guard.step(held, frame_time))
        } else {
            self.guard.skip(held, frame_time, max_ticks)
        }
    }
}
