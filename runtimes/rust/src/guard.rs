use crate::time::{in_whole_ticks, round_up, running, time_left, usable};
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
    pub(crate) parried_since_rise: bool,
    /// The raise time of the present or last rise, and what mashing took off its window, both in whole ticks.
    pub(crate) rise_time: f64,
    pub(crate) window_lost: f64,
    /// A rise is quick until this has passed.
    pub(crate) mash_wait: f64,
    pub(crate) stun_left: f64,
    /// Always [`Self::state_length`], kept so that a tick need not work it out.
    pub(crate) length: f64,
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
            parried_since_rise: false,
            rise_time: 0.0,
            window_lost: 0.0,
            mash_wait: 0.0,
            stun_left: 0.0,
            length: f64::INFINITY,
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

    /// Seconds of parry window that the present or last rise has, after the mash penalty.
    #[must_use]
    #[inline]
    pub fn window(&self) -> f64 {
        running(self.values.parry_window - self.window_lost)
    }

    /// Whether a hit now would fall in the raise time, and so be unguarded.
    #[must_use]
    #[inline]
    pub fn is_rising(&self) -> bool {
        self.state == State::Parry && time_left(self.rise_time, self.elapsed) > 0.0
    }

    /// Seconds of block stun that are still to pass, or 0. While it lasts, the defender should not act.
    #[must_use]
    #[inline]
    pub fn stun_left(&self) -> f64 {
        self.stun_left
    }

    /// Whether the present or last rise has parried a hit.
    #[must_use]
    #[inline]
    pub fn parried_since_rise(&self) -> bool {
        self.parried_since_rise
    }

    /// Takes new values in mid-fight. The state and its timer are kept. The
    /// meter is clamped to the new size, and a regen delay to the new length.
    pub fn set_values(&mut self, values: Values) {
        self.values = values;
        self.length = self.state_length();
        self.meter = self.meter.min(values.guard_meter);
        self.regen_wait = running(self.regen_wait.min(values.regen_delay));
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

    /// As [`hit`](Self::hit), for a hit that has rules of its own.
    #[inline]
    pub fn take(&mut self, blow: Blow, guardable: bool) -> Hit {
        let (damage, guard_damage) = (usable(blow.damage), usable(blow.guard_damage));
        let (outcome, through) = if damage == 0.0 && guard_damage == 0.0 {
            (Outcome::Ignored, 0.0)
        } else if !guardable || !self.state.is_raised() || self.is_rising() {
            (Outcome::Unguarded, damage)
        } else if self.state == State::Parry && blow.parryable {
            match self.values.parry_cost {
                cost if cost > 0.0 => self.charge_before_step(cost),
                cost if cost < 0.0 => self.gain(-cost),
                _ => {}
            }
            self.parried_since_rise = true;
            self.mash_wait = 0.0;
            (Outcome::Parried, 0.0)
        } else if blow.parry_only {
            (Outcome::Unguarded, damage)
        } else if self.spend(guard_damage) {
            let stun = blow.block_stun.filter(|stun| (0.0..=f64::MAX).contains(stun)).unwrap_or(self.values.block_stun);
            if stun > self.stun_left {
                self.stun_left = running(stun);
            }
            let chip = blow.chip.filter(|chip| (0.0..=1.0).contains(chip));
            (Outcome::Blocked, damage * chip.unwrap_or(1.0 - self.values.guard_reduction))
        } else {
            self.charge(guard_damage);
            self.stun_left = 0.0;
            self.release_owed = true;
            self.broke_this_tick = true;
            self.broke_in_window = self.state == State::Parry;
            self.enter(State::Broken);
            (Outcome::Broke, damage * (1.0 - self.values.break_reduction))
        };
        Hit { outcome, through, damage, guard_damage }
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
    #[inline(always)]
    pub fn skip(&mut self, held: bool, frame_time: f64, max_ticks: u32) -> (u32, Transitions) {
        if max_ticks == 0 {
            return (0, Transitions::default());
        }
        if !held && self.is_at_rest() {
            let seconds = usable(frame_time * f64::from(max_ticks));
            self.pass_time(seconds, seconds);
            return (max_ticks, Transitions::default());
        }
        let frame_time = usable(frame_time);
        let to_input_edge = match self.button_edge(held) {
            _ if self.broke_this_tick => 1,
            Some(_) if self.stun_left > 0.0 => round_up(time_left(self.stun_left, 0.0) / frame_time).saturating_add(1),
            Some(_) => 1,
            None => max_ticks,
        };
        let ticks = if to_input_edge > 1 && self.length < f64::INFINITY {
            round_up((self.length - self.elapsed) / frame_time).clamp(1, to_input_edge)
        } else {
            to_input_edge
        };
        let ticks = ticks.min(max_ticks);
        (ticks, self.end_ticks(held, frame_time, ticks, usable(frame_time * f64::from(ticks))))
    }

    /// Whether it is down with nothing running or owed, so that only the meter moves until a press.
    #[inline]
    fn is_at_rest(&self) -> bool {
        self.state == State::Open && !self.release_owed && !self.has_timer()
    }

    /// One test for all three, so that rules which are off cost nothing more.
    #[inline]
    fn has_timer(&self) -> bool {
        self.regen_wait.to_bits() | self.stun_left.to_bits() | self.mash_wait.to_bits() != 0
    }

    /// The ticks last `seconds` together, and only the last may take an edge.
    #[inline(always)]
    fn end_ticks(&mut self, mut held: bool, frame_time: f64, ticks: u32, seconds: f64) -> Transitions {
        self.release_owed &= held;
        let by_input = if self.broke_this_tick {
            let from = if self.broke_in_window { State::Parry } else { State::Guard };
            (self.broke_this_tick, self.broke_in_window, self.charged_this_tick) = (false, false, false);
            self.mash_wait = running(self.mash_wait - seconds);
            Some(Transition { from, to: State::Broken })
        } else {
            let mut refilling = seconds;
            if self.has_timer() {
                held |= time_left(self.stun_left, frame_time * f64::from(ticks - 1)) > 0.0;
                self.stun_left = running(self.stun_left - seconds);
                self.mash_wait = running(self.mash_wait - seconds);
                if self.regen_wait > 0.0 {
                    refilling = self.pass_regen_delay(frame_time, ticks);
                }
            }
            self.pass_time(seconds, refilling);
            self.button_edge(held)
                .map(|state| if state == State::Parry { self.rise(frame_time) } else { self.enter(State::Lowering) })
        };
        let by_timer = (self.length - self.elapsed <= 0.0)
            .then(|| self.enter(if self.state == State::Parry { State::Guard } else { State::Open }));
        Transitions { by_input, by_timer }
    }

    #[inline]
    fn rise(&mut self, frame_time: f64) -> Transition {
        let Values { raise_cost, raise_time, mash_penalty, mash_reset, .. } = self.values;
        if raise_cost > 0.0 {
            self.charge(raise_cost);
        }
        self.parried_since_rise = false;
        self.rise_time = if raise_time > 0.0 { in_whole_ticks(raise_time, frame_time) } else { 0.0 };
        let is_quick = mash_penalty > 0.0 && self.mash_wait > 0.0;
        self.window_lost = if is_quick { self.window_lost + in_whole_ticks(mash_penalty, frame_time) } else { 0.0 };
        // The next rise's own tick passes before it is judged.
        self.mash_wait = if mash_penalty > 0.0 { mash_reset + frame_time } else { 0.0 };
        self.enter(State::Parry)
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
        self.regen_wait = running(self.regen_wait - frame_time * f64::from(ticks));
        if ticks <= 1 { 0.0 } else { usable(frame_time * f64::from(ticks.saturating_sub(round_up(left / frame_time)))) }
    }

    /// Takes a positive amount, or all that there is, and starts the regen delay.
    #[inline]
    fn charge(&mut self, amount: f64) {
        let left = self.meter - amount;
        self.meter = if left > 0.0 { left } else { 0.0 };
        self.regen_wait = running(self.values.regen_delay);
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

    /// Seconds after which the state ends by itself, less the tolerance.
    #[inline]
    pub(crate) fn state_length(&self) -> f64 {
        let length = match self.state {
            State::Parry => self.rise_time + self.window(),
            State::Lowering => match self.values.lower_after_parry {
                Some(length) if self.parried_since_rise => length,
                _ => self.values.lower_time,
            },
            State::Broken => self.values.break_time,
            State::Open | State::Guard => f64::INFINITY,
        };
        time_left(length, 0.0)
    }

    #[inline]
    fn enter(&mut self, to: State) -> Transition {
        let from = core::mem::replace(&mut self.state, to);
        (self.elapsed, self.length) = (0.0, self.state_length());
        Transition { from, to }
    }
}
