//! How each player works the button.

use guardsmith_runtime::TOLERANCE;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64Mcg;

use super::bout::{Bout, Observer};
use super::mistake::Defender;
use super::{Mistake, Pace, Schedule, Totals};
use crate::model::{Metric, Player, PlayerSettings, Tuning, Values};
use crate::units::ticks;

/// Everything but the fight that decides a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub values: Values,
    pub mistake: Option<Mistake>,
    pub players: PlayerSettings,
    pub runs: u32,
    pub seed: u64,
    pub pace: Pace,
}

impl Setup {
    pub fn new(tuning: &Tuning, mistake: Option<Mistake>) -> Self {
        let Tuning { values, players, runs, seed, .. } = *tuning;
        Self { values, mistake, players, runs, seed, pace: Pace::default() }
    }

    /// Whether two runs of this player can differ.
    pub fn is_random(&self, player: Player) -> bool {
        player == Player::Tapper || self.players.timing(player).is_some_and(|(_, spread)| spread > 0.0)
    }

    pub fn runs_of(&self, player: Player) -> u32 {
        if self.is_random(player) { self.runs } else { 1 }
    }

    /// A run's draws depend on the seed, the player and the run's number, never on the values or the thread.
    pub fn draws(&self, player: Player, run: u32) -> Pcg64Mcg {
        let stream = (player as u64) << 32 | u64::from(run);
        Pcg64Mcg::seed_from_u64(self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ stream)
    }
}

/// Plays run number `run` of a fight.
pub fn run(schedule: &Schedule, setup: &Setup, player: Player, run: u32) -> Totals {
    play(schedule, setup, player, run, ()).totals()
}

/// Where a timed player means to press for an attack on `tick`: the middle of the ticks that parry it.
pub fn parry_aim(tick: u32, window_ticks: u32) -> f64 {
    f64::from(tick) - f64::from(window_ticks + 1) / 2.0
}

pub(super) fn play<'a, O: Observer>(
    schedule: &'a Schedule,
    setup: &Setup,
    player: Player,
    run: u32,
    observer: O,
) -> Bout<'a, O> {
    let mut bout = Bout::new(schedule, setup, observer);
    let rhythm = Rhythm::new(schedule, setup);
    match player {
        Player::Idle => {}
        Player::Script => {
            for hold in &schedule.holds {
                bout.button(false, hold.start);
                bout.button(true, hold.end);
            }
        }
        Player::Turtle => turtle(&mut bout),
        Player::Tapper => rhythm.tap(&mut bout, rhythm.phase(setup, run)),
        Player::Blocker | Player::BreakDodger | Player::Novice | Player::Average | Player::Expert | Player::Me => {
            aim(&mut bout, setup, player, rhythm, setup.draws(player, run));
        }
    }
    bout.button(false, u32::MAX);
    bout
}

fn turtle(bout: &mut Bout<impl Observer>) {
    while !bout.is_over() {
        if bout.guard().release_owed() {
            bout.button(false, bout.tick + 1);
        } else {
            bout.button(true, bout.next_strike_tick().saturating_add(1));
        }
    }
}

/// The window and the wait in ticks, as a player of this game would have learnt them.
#[derive(Clone, Copy)]
pub(super) struct Rhythm {
    window: u32,
    wait: u32,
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

    pub fn phase(self, setup: &Setup, run: u32) -> u32 {
        (setup.draws(Player::Tapper, run).random::<f64>() * f64::from(self.period())) as u32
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

fn aim(bout: &mut Bout<impl Observer>, setup: &Setup, player: Player, rhythm: Rhythm, mut draws: Pcg64Mcg) {
    let schedule = bout.schedule;
    let rate = f64::from(schedule.rate);
    let timing = setup.players.timing(player).filter(|_| rhythm.window > 0);
    let mut holding = false;
    for strike in schedule.strikes.iter().filter(|strike| strike.parryable()) {
        // Drawn before any attack is passed over, so that an attack keeps its draw whatever the values.
        let miss: f64 = draws.sample(StandardNormal);
        if strike.tick < bout.tick || bout.is_cancelled(strike) {
            continue;
        }
        let (aim, error) = match timing {
            Some((bias, spread)) if strike.startup + TOLERANCE >= setup.players.reaction_time => {
                (parry_aim(strike.tick, rhythm.window), (bias + miss * spread) * rate)
            }
            _ => (f64::from(strike.tick) - f64::from(rhythm.window + 1), 0.0),
        };
        if holding {
            let ready = if bout.guard().state().is_raised() { bout.tick + rhythm.wait + 1 } else { bout.ready_tick() };
            holding = !bout.guard().release_owed() && f64::from(ready) > aim;
            if !holding {
                bout.button(false, bout.tick + 1);
            }
        }
        if !holding {
            let press = ((aim + error + 0.5) as u32).max(bout.tick);
            holding = press <= strike.tick;
            bout.button(false, press.min(strike.tick + 1));
        }
        if holding && player == Player::BreakDodger {
            holding = hold_unless_it_breaks(bout, strike.tick);
        }
        bout.button(holding, strike.tick + 1);
    }
}

/// Holds up to the last tick on which letting go still lowers the guard in time, then looks ahead.
fn hold_unless_it_breaks(bout: &mut Bout<impl Observer>, strike_tick: u32) -> bool {
    bout.button(true, strike_tick.saturating_sub(1));
    let mut rehearsal = bout.rehearsal();
    rehearsal.button(true, strike_tick + 1);
    rehearsal.totals()[Metric::Breaks] == bout.totals()[Metric::Breaks]
}
