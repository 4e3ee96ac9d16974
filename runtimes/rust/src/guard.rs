use crate::time::{is_positive_and_finite, round_up, time_left, usable};
use crate::{Hit, Outcome, State, TOLERANCE, Transition, Transitions, Values};

/// One defender's guard. Copy it to save it, and assign it to roll back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "camelCase"))]
pub struct Guard {
    values: Values,
    meter: f64,
    elapsed: f64,
    state: State,
    release_owed: bool,
    broke_this_tick: bool,
}

impl Guard {
    /// A guard that is down, with a full meter.
    #[must_use]
    pub fn new(values: Values) -> Self {
        Self {
            values,
            meter: values.guard_meter,
            elapsed: 0.0,
            state: State::Open,
            release_owed: false,
            broke_this_tick: false,
        }
    }

    /// This guard with its meter at `meter`, kept between empty and full.
    #[must_use]
    pub fn with_meter(mut self, meter: f64) -> Self {
        self.meter = meter.max(0.0).min(self.values.guard_meter);
        self
    }

    /// The state that the next hit will meet.
    #[must_use]
    #[inline]
    pub fn state(&self) -> State {
        self.state
    }

    /// What the meter holds.
    #[must_use]
    #[inline]
    pub fn meter(&self) -> f64 {
        self.meter
    }

    /// The values in force.
    #[must_use]
    #[inline]
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Whether the button must be let go before the guard can rise again.
    #[must_use]
    #[inline]
    pub fn release_owed(&self) -> bool {
        self.release_owed
    }

    /// Takes new values in mid-fight. The state and its timer are kept, and
    /// the meter is clamped to the new size.
    pub fn set_values(&mut self, values: Values) {
        self.values = values;
        self.meter = self.meter.min(values.guard_meter);
    }

    /// Pays for another action from the meter. When the meter cannot pay, or
    /// `amount` is negative or no number, nothing changes and this is false.
    pub fn spend(&mut self, amount: f64) -> bool {
        let pays = amount >= 0.0 && self.meter + TOLERANCE >= amount;
        if pays {
            self.meter = (self.meter - amount).max(0.0);
        }
        pays
    }

    /// Lands one hit. Call it for each of a tick's hits, before that tick's
    /// [`step`](Self::step). A hit is `guardable` when it comes from the front
    /// (see [`inside_arc`](crate::inside_arc)) and is not unblockable.
    #[inline]
    pub fn hit(&mut self, damage: f64, guardable: bool) -> Hit {
        let (outcome, through) = if !is_positive_and_finite(damage) {
            (Outcome::Ignored, 0.0)
        } else if !guardable || !self.state.is_raised() {
            (Outcome::Unguarded, damage)
        } else if self.state == State::Parry {
            (Outcome::Parried, 0.0)
        } else if self.spend(damage) {
            (Outcome::Blocked, damage * (1.0 - self.values.guard_reduction))
        } else {
            self.meter = 0.0;
            self.release_owed = true;
            self.broke_this_tick = true;
            self.enter(State::Broken);
            (Outcome::Broke, damage)
        };
        Hit { outcome, through }
    }

    /// Ends a tick that lasted `frame_time` seconds with the button at `held`.
    /// Returns every edge of the tick, a break by one of its hits included.
    /// A frame time that is negative or not finite counts as 0.
    #[inline]
    pub fn step(&mut self, held: bool, frame_time: f64) -> Transitions {
        self.release_owed &= held;
        let by_input = if core::mem::take(&mut self.broke_this_tick) {
            Some(Transition { from: State::Guard, to: State::Broken })
        } else {
            self.pass_time(usable(frame_time));
            self.button_edge(held).map(|state| self.enter(state))
        };
        let by_timer = match self.timer() {
            Some((left, next)) if left <= 0.0 => Some(self.enter(next)),
            _ => None,
        };
        Transitions { by_input, by_timer }
    }

    /// Does what up to `max_ticks` calls of [`step`](Self::step) would, in one
    /// go, stopping after the first tick that takes an edge. Returns how many
    /// ticks passed, and the edges of the last. The meter may differ from
    /// stepping by floating-point rounding.
    #[inline]
    pub fn skip(&mut self, held: bool, frame_time: f64, max_ticks: u32) -> (u32, Transitions) {
        if max_ticks == 0 {
            return (0, Transitions::default());
        }
        let frame_time = usable(frame_time);
        let ticks = if self.broke_this_tick || self.button_edge(held).is_some() {
            1
        } else {
            match self.timer() {
                Some((left, _)) => round_up(left / frame_time).clamp(1, max_ticks),
                None => max_ticks,
            }
        };
        (ticks, self.step(held, frame_time * f64::from(ticks)))
    }

    #[inline]
    fn pass_time(&mut self, seconds: f64) {
        let refills = match self.state {
            State::Open => true,
            State::Parry | State::Guard => false,
            State::Lowering | State::Broken => self.values.refill_while_recovering,
        };
        if refills {
            let refilled = self.meter + self.values.meter_regen * seconds;
            self.meter = if refilled < self.values.guard_meter { refilled } else { self.values.guard_meter };
        }
        self.elapsed += seconds;
    }

    #[inline]
    fn button_edge(&self, held: bool) -> Option<State> {
        match self.state {
            State::Open if held && !self.release_owed => Some(State::Parry),
            State::Parry | State::Guard if !held => Some(State::Lowering),
            _ => None,
        }
    }

    /// In a timed state: the seconds left, and the state that follows.
    #[inline]
    fn timer(&self) -> Option<(f64, State)> {
        let (length, next) = match self.state {
            State::Parry => (self.values.parry_window, State::Guard),
            State::Lowering => (self.values.lower_time, State::Open),
            State::Broken => (self.values.break_time, State::Open),
            State::Open | State::Guard => return None,
        };
        Some((time_left(length, self.elapsed), next))
    }

    #[inline]
    fn enter(&mut self, to: State) -> Transition {
        self.elapsed = 0.0;
        Transition { from: core::mem::replace(&mut self.state, to), to }
    }
}
