use crate::time::{round_up, time_left, usable};
use crate::{Blow, Hit, Outcome, State, TOLERANCE, Transition, Transitions, Values};

/// One defender's guard. Copy it to save it, and assign it to roll back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    pub(crate) values: Values,
    pub(crate) meter: f64,
    pub(crate) elapsed: f64,
    pub(crate) state: State,
    pub(crate) release_owed: bool,
    pub(crate) broke_this_tick: bool,
    pub(crate) broke_in_window: bool,
    pub(crate) charged_this_tick: bool,
    pub(crate) regen_wait: f64,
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
            broke_in_window: false,
            charged_this_tick: false,
            regen_wait: 0.0,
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

    /// Seconds of the regen delay that are still to pass, or 0.
    #[must_use]
    #[inline]
    pub fn regen_wait(&self) -> f64 {
        self.regen_wait
    }

    /// Takes new values in mid-fight. The state and its timer are kept. The
    /// meter is clamped to the new size, and a regen delay to the new length.
    pub fn set_values(&mut self, values: Values) {
        self.values = values;
        self.meter = self.meter.min(values.guard_meter);
        self.wait(self.regen_wait.min(values.regen_delay));
        self.charged_this_tick &= self.regen_wait > 0.0;
    }

    /// Pays for another action from the meter, which starts the regen delay. When the meter
    /// cannot pay, or `amount` is negative or no number, nothing changes and this is false.
    #[inline]
    pub fn spend(&mut self, amount: f64) -> bool {
        let pays = amount >= 0.0 && self.meter + TOLERANCE >= amount;
        if pays && amount > 0.0 {
            self.charge_before_step(amount);
        }
        pays
    }

    /// Lands one hit. Call it for each of a tick's hits, before that tick's
    /// [`step`](Self::step). A hit is `guardable` when it comes from the front
    /// (see [`inside_arc`](crate::inside_arc)) and is not unblockable.
    #[inline]
    pub fn hit(&mut self, damage: f64, guardable: bool) -> Hit {
        self.take(Blow::new(damage), guardable)
    }

    /// As [`hit`](Self::hit), for a hit that has its own guard damage or cannot be parried.
    #[inline]
    pub fn take(&mut self, blow: Blow, guardable: bool) -> Hit {
        let (damage, guard_damage) = (usable(blow.damage), usable(blow.guard_damage));
        let (outcome, through) = if damage == 0.0 && guard_damage == 0.0 {
            (Outcome::Ignored, 0.0)
        } else if !guardable || !self.state.is_raised() {
            (Outcome::Unguarded, damage)
        } else if self.state == State::Parry && blow.parryable {
            match self.values.parry_cost {
                cost if cost > 0.0 => self.charge_before_step(cost),
                cost if cost < 0.0 => self.gain(-cost),
                _ => {}
            }
            (Outcome::Parried, 0.0)
        } else if self.spend(guard_damage) {
            (Outcome::Blocked, damage * (1.0 - self.values.guard_reduction))
        } else {
            self.charge(guard_damage);
            self.release_owed = true;
            self.broke_this_tick = true;
            self.broke_in_window = self.state == State::Parry;
            self.enter(State::Broken);
            (Outcome::Broke, damage * (1.0 - self.values.break_reduction))
        };
        Hit { outcome, through }
    }

    /// Ends a tick that lasted `frame_time` seconds with the button at `held`.
    /// Returns every edge of the tick, a break by one of its hits included.
    /// A frame time that is negative or not finite counts as 0.
    #[inline]
    pub fn step(&mut self, held: bool, frame_time: f64) -> Transitions {
        let frame_time = usable(frame_time);
        self.end_ticks(held, frame_time, 1, frame_time)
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
        (ticks, self.end_ticks(held, frame_time, ticks, usable(frame_time * f64::from(ticks))))
    }

    /// The ticks last `seconds` together, and only the last may take an edge.
    #[inline(always)]
    fn end_ticks(&mut self, held: bool, frame_time: f64, ticks: u32, seconds: f64) -> Transitions {
        self.release_owed &= held;
        let by_input = if self.broke_this_tick {
            let from = if self.broke_in_window { State::Parry } else { State::Guard };
            (self.broke_this_tick, self.broke_in_window, self.charged_this_tick) = (false, false, false);
            Some(Transition { from, to: State::Broken })
        } else {
            let refilling = if self.regen_wait > 0.0 { self.pass_regen_delay(frame_time, ticks) } else { seconds };
            self.pass_time(seconds, refilling);
            self.button_edge(held).map(|state| {
                if state == State::Parry && self.values.raise_cost > 0.0 {
                    self.charge(self.values.raise_cost);
                }
                self.enter(state)
            })
        };
        let by_timer = match self.timer() {
            Some((left, next)) if left <= 0.0 => Some(self.enter(next)),
            _ => None,
        };
        Transitions { by_input, by_timer }
    }

    #[inline]
    fn pass_time(&mut self, seconds: f64, refilling: f64) {
        let Values { meter_regen, raised_regen, refill_while_recovering, .. } = self.values;
        if !self.state.is_raised() {
            if self.state == State::Open || refill_while_recovering {
                self.gain(meter_regen * refilling);
            }
        } else if raised_regen > 0.0 {
            self.gain(raised_regen * refilling);
        } else if raised_regen < 0.0 && seconds > 0.0 {
            self.charge(-raised_regen * seconds);
        }
        self.elapsed += seconds;
    }

    /// Returns the seconds in the whole ticks that follow the delay. It starts after the tick of the charge.
    #[inline]
    fn pass_regen_delay(&mut self, frame_time: f64, ticks: u32) -> f64 {
        let ticks = ticks - u32::from(core::mem::take(&mut self.charged_this_tick));
        let left = time_left(self.regen_wait, 0.0);
        self.wait(self.regen_wait - frame_time * f64::from(ticks));
        if ticks <= 1 { 0.0 } else { usable(frame_time * f64::from(ticks.saturating_sub(round_up(left / frame_time)))) }
    }

    #[inline]
    fn wait(&mut self, seconds: f64) {
        self.regen_wait = if time_left(seconds, 0.0) > 0.0 { seconds } else { 0.0 };
    }

    /// Takes a positive amount, or all that there is, and starts the regen delay.
    #[inline]
    fn charge(&mut self, amount: f64) {
        let left = self.meter - amount;
        self.meter = if left > 0.0 { left } else { 0.0 };
        self.wait(self.values.regen_delay);
    }

    /// A charge that comes before its tick's step, which must then neither refill nor count towards the delay.
    #[inline]
    fn charge_before_step(&mut self, amount: f64) {
        self.charge(amount);
        self.charged_this_tick = self.regen_wait > 0.0;
    }

    #[inline]
    fn gain(&mut self, amount: f64) {
        let raised = self.meter + amount;
        self.meter = if raised < self.values.guard_meter { raised } else { self.values.guard_meter };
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
