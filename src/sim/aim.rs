//! The players who press for each attack.

use rand::RngExt;
use rand_distr::StandardNormal;
use rand_pcg::Pcg64Mcg;

use super::bout::{Bout, Observer};
use super::rhythm::Rhythm;
use super::{Schedule, Setup, Strike};
use crate::model::{Metric, Player, Skill};

/// How far ahead of a hit a measured player means to press for a plain block, in seconds: over twice the widest spread.
const BLOCKING_LEAD: f64 = 0.15;
/// The standard deviation of the logarithm of a reaction time.
const REACTION_SPREAD: f64 = 0.1;

/// Where a timed player means to press for an attack on `tick`: the middle of the ticks that parry it.
pub fn parry_aim(tick: u32, window_ticks: u32) -> f64 {
    f64::from(tick) - f64::from(window_ticks + 1) / 2.0
}

/// A player's press for one hit, in ticks.
#[derive(Clone, Copy, Debug)]
pub struct Intent {
    /// Where it was meant to fall.
    pub aim: f64,
    /// Where it falls; infinite when there is none.
    pub press: f64,
}

/// What chance decides about one press, in ticks. It does not depend on the values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    error: f64,
    /// Infinite on a lapse.
    earliest: f64,
}

/// Decides one player's presses, hit by hit.
#[derive(Clone, Debug)]
pub struct Hand {
    /// None for the players who always block in time.
    skill: Option<Skill>,
    lag: f64,
    rate: f64,
    window: u32,
    draws: Pcg64Mcg,
}

impl Hand {
    pub fn new(setup: &Setup, player: Player, run: u32, rate: u32, window: u32) -> Self {
        let (skill, draws) = (setup.skill(player), setup.draws(player, run));
        Self { skill, lag: setup.players.lag, rate: rate.into(), window, draws }
    }

    #[inline]
    pub fn intent(&mut self, strike: &Strike) -> Intent {
        let draw = self.draw(strike);
        self.place(strike, draw)
    }

    /// Takes the same draws for every hit, so that a hit keeps its own whatever the values.
    #[inline]
    fn draw(&mut self, strike: &Strike) -> Draw {
        let Some(skill) = self.skill else { return Draw { error: 0.0, earliest: f64::NEG_INFINITY } };
        let miss: f64 = self.draws.sample(StandardNormal);
        let lapses = self.draws.random::<f64>() < skill.lapse;
        let (spread, earliest) = {
            {
                let spread =
                    if strike.blind > 0.0 { skill.spread.hypot(skill.growth * strike.blind) } else { skill.spread };
                let slowness: f64 = self.draws.sample(StandardNormal);
                let reaction = skill.reaction * (REACTION_SPREAD * slowness).exp() + self.lag;
                (spread, strike.cue as f64 + reaction * self.rate)
            }
        };
        let error = (skill.bias + miss * spread) * self.rate;
        Draw { error, earliest: if lapses { f64::INFINITY } else { earliest } }
    }

    #[inline]
    fn place(&self, strike: &Strike, draw: Draw) -> Intent {
        let block = f64::from(strike.tick) - f64::from(self.window + 1);
        let Some(_) = self.skill else { return Intent { aim: block, press: block } };
        let can_parry = self.window > 0 && !strike.unparryable;
        let (aim, error) = match can_parry {
            true => (parry_aim(strike.tick, self.window), draw.error),
            _ => (block.min(f64::from(strike.tick) - BLOCKING_LEAD * self.rate), draw.error),
        };
        Intent { aim, press: draw.earliest.max(aim + error) }
    }

    /// Whether, on `tick`, the player knows that `strike` is coming.
    fn foresees(&self, strike: &Strike, tick: u32) -> bool {
        self.skill.is_none() || strike.cue <= i64::from(tick)
    }
}

/// One draw for each hit that the player presses for.
pub(super) fn draws(schedule: &Schedule, setup: &Setup, player: Player, run: u32) -> impl Iterator<Item = Draw> {
    let mut hand = Hand::new(setup, player, run, schedule.rate, 0);
    schedule.strikes.iter().filter(|strike| strike.blockable()).map(move |strike| hand.draw(strike))
}

pub(super) fn aim(
    bout: &mut Bout<impl Observer>,
    setup: &Setup,
    player: Player,
    rhythm: Rhythm,
    draws: impl Iterator<Item = Draw>,
) {
    let schedule = bout.schedule;
    let hand = Hand::new(setup, player, 0, schedule.rate, rhythm.window);
    let mut holding = false;
    for (strike, draw) in schedule.strikes.iter().filter(|strike| strike.blockable()).zip(draws) {
        let Intent { aim, press } = hand.place(strike, draw);
        if strike.tick < bout.tick || bout.is_cancelled(strike) {
            continue;
        }
        if holding {
            let ready = if bout.guard().state().is_raised() { bout.tick + rhythm.wait + 1 } else { bout.ready_tick() };
            holding = !bout.guard().release_owed() && f64::from(ready) > aim && hand.foresees(strike, bout.tick);
            if !holding {
                bout.button(false, bout.tick + 1);
            }
        }
        if !holding {
            let press = ((press + 0.5) as u32).max(bout.tick);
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
