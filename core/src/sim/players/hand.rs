//! A person's timing: where a press is meant to fall, and where it does.

use std::sync::LazyLock;

use guardsmith_runtime::{Guard, Outcome};

use super::Answer;
use crate::model::{Player, Skill};
use crate::sim::combat::mistake::Defender;
use crate::sim::{Luck, Schedule, Setup, Strike};

/// The least time by which a press for a plain block comes ahead of the hit, in seconds, and the least in spreads.
const BLOCKING_LEAD: (f64, f64) = (0.25, 3.5);
/// How much earlier than the middle a cautious parry is aimed, in spreads.
const CAUTION: f64 = 0.75;
/// A long dodge is timed to stay safe for this many spreads after the hit, and no longer.
const DODGE_MARGIN: f64 = 3.0;
/// The further seconds that it takes to react when there are two responses to choose from.
const CHOICE_TIME: f64 = 0.18;
/// An early press comes no more than this share of a reaction before the reaction is over.
const HEAD_START: f64 = 0.2;
/// The standard deviation of the logarithm of a reaction time.
const REACTION_SPREAD: f64 = 0.1;

/// Where a timed player means to press for an attack on `tick`: the middle of the ticks that parry it.
pub fn parry_aim(tick: u32, window_ticks: u32) -> f64 {
    f64::from(tick) - f64::from(window_ticks + 1) / 2.0
}

/// What a press does, in ticks: it stops nothing for `raise`, and then parries for `parry`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub raise: u32,
    pub parry: u32,
}

impl Window {
    /// Of a press made on a guard that is down.
    pub fn of(mut guard: Guard, fight: &Schedule) -> Self {
        guard.step(true, 0.0);
        Self { raise: fight.ticks(guard.values().raise_time), parry: fight.ticks(guard.window()) }
    }
}

/// Whether a guard would parry this hit as it stands.
pub(super) fn parries(mut guard: Guard, strike: &Strike) -> bool {
    guard.take(strike.blow(), true).outcome == Outcome::Parried
}

/// Where a run's chance comes from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Dice {
    Drawn(Luck),
    /// Number `.0` of `.1` rehearsals, which between them spread evenly over a person's errors.
    Even(u32, u32),
}

impl From<Luck> for Dice {
    fn from(luck: Luck) -> Self {
        Self::Drawn(luck)
    }
}

/// What a player makes of a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grasp {
    /// Multiplies the spread.
    pub unease: f64,
    /// Whether its hits are foreseen, and not met one by one as they show.
    pub is_known: bool,
    /// Whether it takes another button than most of its attacker's moves.
    pub is_odd: bool,
}

/// A player's press for one hit, in ticks. Both are `u32::MAX` on a lapse.
#[derive(Clone, Copy, Debug)]
pub(super) struct Intent {
    /// From here the player knows that the hit is coming.
    pub noticed: u32,
    pub press: u32,
}

/// One player's timing, in ticks.
#[derive(Clone, Debug)]
pub struct Hand {
    /// None for the players who always block in time.
    skill: Option<Skill>,
    /// Whether the timing was measured on fast moves too, so that it holds the time to react already.
    has_reacted: bool,
    lag: f64,
    rate: f64,
    pub window: Window,
    invulnerable: u32,
    shapes: &'static Shapes,
}

impl Hand {
    pub fn new(fight: &Schedule, setup: &Setup, player: Player) -> Self {
        let rate = f64::from(fight.rate);
        let in_ticks =
            |it: Skill| Skill { bias: it.bias * rate, spread: it.spread * rate, reaction: it.reaction * rate, ..it };
        Self {
            skill: setup.skill(player).map(in_ticks),
            has_reacted: player == Player::Testers,
            lag: setup.players.lag * rate,
            rate,
            window: Window::of(Defender::new(setup.values, None, setup.mistake).guard, fight),
            invulnerable: fight.kit.invulnerable(),
            shapes: &SHAPES,
        }
    }

    #[inline]
    pub fn is_timed(&self) -> bool {
        self.skill.is_some()
    }

    /// The usual time to react, the game's own delay included.
    pub fn reaction(&self) -> u32 {
        self.skill.map_or(0, |skill| (skill.reaction + self.lag).ceil() as u32)
    }

    #[inline]
    fn spread(skill: &Skill, strike: &Strike) -> f64 {
        let blind = skill.growth * f64::from(strike.blind);
        if strike.blind == 0 { skill.spread } else { (skill.spread * skill.spread + blind * blind).sqrt() }
    }

    /// Where the press is meant to fall.
    #[inline]
    pub(super) fn aim(&self, strike: &Strike, answer: Answer, window: Window) -> f64 {
        let (tick, raise) = (f64::from(strike.tick), f64::from(window.raise));
        let block = tick - raise - f64::from(window.parry + 1);
        let Some(skill) = &self.skill else { return block };
        let spread = Self::spread(skill, strike);
        match answer {
            Answer::Parry => parry_aim(strike.tick, window.parry) - raise,
            Answer::CautiousParry => parry_aim(strike.tick, window.parry) - raise - CAUTION * spread,
            Answer::Block => block.min(tick - raise - (BLOCKING_LEAD.0 * self.rate).max(BLOCKING_LEAD.1 * spread)),
            Answer::Dodge | Answer::None => {
                let ending_soon = tick - f64::from(self.invulnerable) + DODGE_MARGIN * spread + 0.5;
                parry_aim(strike.tick, self.invulnerable).min(ending_soon)
            }
        }
    }

    /// A hit's draws are its own, whatever the answer, the player and the values.
    #[inline(always)]
    pub(super) fn intent(&self, strike: &Strike, aim: f64, grasp: Grasp, dice: Dice) -> Intent {
        let Some(skill) = &self.skill else {
            return Intent { noticed: strike.cue.max(0) as u32, press: aim as u32 };
        };
        let bits = match dice {
            Dice::Drawn(luck) => luck.of_hit(strike.key).bits(),
            Dice::Even(number, count) => even_bits(number, count, strike.part),
        };
        if f64::from((bits >> 32) as u32) < skill.lapse * (1_u64 << 32) as f64 {
            return Intent { noticed: u32::MAX, press: u32::MAX };
        }
        let miss = f64::from(self.shapes.misses[bits as usize % STEPS]);
        let slowness = f64::from(self.shapes.slowness[(bits >> 16) as usize % STEPS]);
        let cue = if grasp.is_known { strike.cue } else { i64::from(strike.tick) - i64::from(strike.wind_up) };
        let choosing = if grasp.is_odd { CHOICE_TIME * self.rate } else { 0.0 };
        let reaction = (skill.reaction + choosing) * slowness;
        let noticed = cue as f64 + reaction + self.lag;
        // A hurried press errs like any other. Were it only the later of the two, a fast move would rule out pressing too
        // early, and be easier to parry than a slow one.
        let (meant, error) = (aim + skill.bias, miss * Self::spread(skill, strike) * grasp.unease);
        let hurried = (meant.max(noticed) + error).max(noticed - HEAD_START * reaction);
        let press = if self.has_reacted { meant + error } else { hurried };
        // Each falls on the nearest tick.
        let [noticed, press] = [noticed, press].map(|moment| (moment + 0.5) as u32);
        Intent { noticed: noticed.min(press), press }
    }
}

/// Errors at even steps, paired with reactions and with later hits' errors as on a lattice. There is no lapse.
fn even_bits(number: u32, count: u32, part: u16) -> u64 {
    let step = |stride: u32, shift: u32| {
        let place = (number * stride + shift) % count;
        u64::from((2 * place + 1) * STEPS as u32 / (2 * count))
    };
    let part = u32::from(part);
    u64::from(u32::MAX) << 32 | step(13, 5 * part) << 16 | step(1 + 18 * part, 7 * part)
}

const STEPS: usize = 1024;

/// The quantiles of a timing error of spread 1, and of a reaction time of median 1.
#[derive(Debug)]
struct Shapes {
    misses: [f32; STEPS],
    slowness: [f32; STEPS],
}

static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    /// The share of a normal error that lies below one standard deviation.
    const ONE_SPREAD: f64 = 0.841_344_746;
    let scaled =
        |quantile: fn(f64) -> f64, step: usize| quantile((step as f64 + 0.5) / STEPS as f64) / quantile(ONE_SPREAD);
    Shapes {
        misses: std::array::from_fn(|step| scaled(student_4, step) as f32),
        slowness: std::array::from_fn(|step| libm::exp(REACTION_SPREAD * scaled(logistic, step)) as f32),
    }
});

/// The quantile of Student's t with 4 degrees of freedom, which has a closed form.
fn student_4(share: f64) -> f64 {
    let root = (4.0 * share * (1.0 - share)).sqrt();
    (2.0 * (libm::cos(libm::acos(root) / 3.0) / root - 1.0).max(0.0).sqrt()).copysign(share - 0.5)
}

fn logistic(share: f64) -> f64 {
    libm::log(share / (1.0 - share))
}
