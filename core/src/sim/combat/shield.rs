//! An enemy's shield: the tuned guard, held up but for one stretch of ticks at a time.

use std::ops::Range;

use guardsmith_runtime::Guard;

#[derive(Clone, Debug)]
pub struct Shield {
    pub guard: Guard,
    /// The ticks on which its bearer lets go.
    pub down: Range<u32>,
    /// Whether it is down in order to parry the next blow.
    pub(super) is_bait: bool,
    /// The next tick that the guard has to run.
    tick: u32,
    frame_time: f64,
}

impl Shield {
    pub(super) fn new(guard: Guard, rate: u32) -> Self {
        Self { guard, down: 0..0, is_bait: false, tick: 0, frame_time: 1.0 / f64::from(rate) }
    }

    /// Runs every tick before `tick`.
    pub(super) fn catch_up(&mut self, tick: u32) {
        while self.tick < tick {
            let is_down = self.down.contains(&self.tick);
            let change = [self.down.start, self.down.end].into_iter().find(|&change| change > self.tick);
            let until = change.map_or(tick, |change| change.min(tick));
            self.tick += self.guard.skip(!is_down, self.frame_time, until - self.tick).0;
        }
    }

    /// From `now` on it is held up, but for `ticks`.
    pub(super) fn lower(&mut self, now: u32, ticks: Range<u32>) {
        self.catch_up(now);
        (self.down, self.is_bait) = (ticks, false);
    }
}
