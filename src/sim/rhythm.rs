use rand::RngExt;

use super::bout::{Bout, Observer};
use super::mistake::Defender;
use super::{Schedule, Setup};
use crate::model::Player;
use crate::units::ticks;

/// The window and the wait in ticks, as a player of this game would have learnt them.
#[derive(Clone, Copy)]
pub(super) struct Rhythm {
    pub window: u32,
    pub wait: u32,
}

impl Rhythm {
    pub fn new(schedule: &Schedule, setup: &Setup) -> Self {
        let values = *Defender::new(setup.values, None, setup.mistake).guard.values();
        let in_ticks = |seconds| ticks::in_length(seconds, schedule.rate);
        Self { window: in_ticks(values.parry_window), wait: in_ticks(values.lower_time) }
    }

    /// Ticks from one of the tapper's presses to the next.
    pub fn period(self) -> u32 {
        self.tap_length() + self.wait + 1
    }

    fn tap_length(self) -> u32 {
        self.window.max(1)
    }

    /// How far into the cycle a run starts, as a share of it.
    pub fn start(setup: &Setup, run: u32) -> f64 {
        setup.draws(Player::Tapper, run).random()
    }

    pub fn phase(self, start: f64) -> u32 {
        (start * f64::from(self.period())) as u32
    }

    /// Taps to the fight's end, starting `phase` ticks into the cycle.
    pub fn tap(self, bout: &mut Bout<impl Observer>, phase: u32) {
        let mut press = 0;
        while !bout.is_over() {
            bout.button(true, (press + self.tap_length()).saturating_sub(phase));
            press += self.period();
            bout.button(false, press - phase);
        }
    }
}
