//! What the checks build their fights from, and how they say what they saw.

use guardsmith_runtime::TOLERANCE;

use crate::model::{Attack, Fight, Hold, Param, Swing, Tuning, Values};
use crate::sim::{HitOutcome, HitRecord, Setup, State, Trace};
use crate::units::number::points;
use crate::units::ticks;

pub struct Observation {
    as_expected: bool,
    /// What was expected and what happened, when words are wanted.
    pub words: Option<[String; 2]>,
    pub cause: Option<(Param, &'static str)>,
    pub fights: Vec<Fight>,
}

impl Observation {
    pub fn held(&self) -> bool {
        self.as_expected && self.cause.is_none()
    }

    pub fn and(mut self, holds: bool, expected: &str, otherwise: &str) -> Self {
        self.as_expected &= holds;
        for (words, more) in self.words.iter_mut().flatten().zip([expected, if holds { expected } else { otherwise }]) {
            *words = format!("{words}, {more}");
        }
        self
    }

    pub fn impossible_if(mut self, impossible: bool, key: Param, why: &'static str) -> Self {
        self.cause = self.cause.or(impossible.then_some((key, why)));
        self
    }

    /// For a value with which the fight goes as the rule says, and shows nothing. `words` then say what is lacking.
    pub fn empty_if(mut self, is_empty: bool, key: Param, why: &'static str, words: [&str; 2]) -> Self {
        if is_empty && self.words.is_some() {
            self.words = Some(words.map(String::from));
        }
        self.impossible_if(is_empty, key, why)
    }

    pub fn needs_meter(self, bench: &Bench) -> Self {
        self.impossible_if(bench.full + TOLERANCE < bench.hit, Param::GuardMeter, "is under the typical hit")
    }
}

/// A hit's outcome, its damage through and the meter after it.
pub type Landing = (HitOutcome, f64, f64);

/// One hit of a check's fight.
#[derive(Clone, Copy)]
pub struct Blow {
    pub tick: u32,
    pub damage: f64,
    pub guard_damage: Option<f64>,
    pub parryable: bool,
    pub parry_only: bool,
    pub chip: Option<f64>,
    pub stun_ticks: Option<u32>,
    pub angle: f64,
}

impl Blow {
    pub fn new(tick: u32, damage: f64) -> Self {
        let (guard_damage, chip, stun_ticks) = (None, None, None);
        Self { tick, damage, guard_damage, parryable: true, parry_only: false, chip, stun_ticks, angle: 0.0 }
    }
}

/// The figures from which the checks' fights are built. Times are in ticks.
pub struct Bench<'a> {
    setup: &'a Setup,
    game: &'a dyn Fn(&Fight) -> Trace,
    wants_words: bool,
    pub values: Values,
    pub rate: u32,
    pub hit: f64,
    pub full: f64,
    /// When the button goes down: late enough to see the first wind-up.
    pub press: u32,
    /// The last tick on which a hit is too soon for that press. The window follows it.
    pub risen: u32,
    pub window: u32,
    /// A pause that is long enough to see.
    pub gap: u32,
    /// A tick on which a guard raised at `press` is past its window.
    pub guarding: u32,
}

impl<'a> Bench<'a> {
    pub fn new(tuning: &Tuning, setup: &'a Setup, game: &'a dyn Fn(&Fight) -> Trace, wants_words: bool) -> Self {
        let (values, rate, hit) = (setup.values, tuning.tick_rate, tuning.typical_hit);
        let (press, gap) = (rate.div_ceil(2), rate.div_ceil(2));
        let window = ticks::in_length(values.parry_window, rate);
        let risen = press + ticks::in_length(values.raise_time, rate);
        let (guarding, full) = (risen + window + gap, values.guard_meter);
        Self { setup, game, wants_words, values, rate, hit, full, press, risen, window, gap, guarding }
    }

    pub fn ticks(&self, length: Param) -> u32 {
        ticks::in_length(self.values.get(length), self.rate)
    }

    pub fn fight(&self, holds: &[(u32, u32)], blows: &[Blow]) -> Fight {
        let end = holds.iter().map(|hold| hold.1).chain(blows.iter().map(|blow| blow.tick)).max().unwrap_or(0);
        let seconds = |tick| ticks::to_seconds(tick, self.rate);
        let attack = |&Blow { tick, damage, guard_damage, parryable, parry_only, chip, stun_ticks, angle }: &Blow| {
            let block_stun = stun_ticks.map(seconds);
            let swing = Swing { guard_damage, parryable, parry_only, chip, block_stun, ..Swing::new(damage) };
            Attack { angle, swing, ..Attack::new(seconds(tick), damage) }
        };
        Fight {
            holds: holds.iter().map(|&(from, to)| Hold::of_ticks(from..to, self.rate)).collect(),
            attacks: blows.iter().map(attack).collect(),
            health: self.hit * 5.0,
            front_arc: Some(180.0),
            parry_stun: Some(0.0),
            ..Fight::new("", seconds(end + self.gap))
        }
    }

    /// `fight`, going on until a little after `tick`.
    pub fn until(&self, tick: u32, fight: Fight) -> Fight {
        Fight { duration: ticks::to_seconds(tick + self.gap, self.rate), ..fight }
    }

    pub fn run(&self, fight: &Fight) -> Trace {
        (self.game)(fight)
    }

    /// The meter as `tick` begins, on a sound guard that has been held since `press` and has met no hit.
    pub fn level(&self, tick: u32) -> f64 {
        if self.values.raise_cost == 0.0 && self.values.raised_regen == 0.0 {
            return self.full;
        }
        let fight = self.fight(&[(self.press, tick + 1)], &[Blow::new(tick, 0.0)]);
        super::play(&fight, self.rate, &Setup { mistake: None, ..*self.setup }).hits[0].meter_before
    }

    /// The typical hit. Where a raise cost or a drain leaves too little to block it, it asks only for `level`.
    pub fn payable_hit(&self, tick: u32, level: f64) -> Blow {
        let is_short = level < self.hit && level < self.full;
        Blow { guard_damage: is_short.then_some(level), ..Blow::new(tick, self.hit) }
    }

    /// The typical hit, asking for no more meter than there is, and what there is.
    pub fn blockable_hit(&self, tick: u32) -> (Blow, f64) {
        let level = self.level(tick);
        (Blow { guard_damage: (level < self.hit).then_some(level), ..Blow::new(tick, self.hit) }, level)
    }

    pub fn breaking_blow(&self) -> Blow {
        Blow::new(self.guarding, self.full + self.hit.max(1.0))
    }

    pub fn block_leaving(&self, meter: f64) -> Landing {
        (HitOutcome::Blocked, self.hit * (1.0 - self.values.guard_reduction), meter.max(0.0))
    }

    pub fn break_by(&self, damage: f64) -> Landing {
        (HitOutcome::Broke, damage * (1.0 - self.values.break_reduction), 0.0)
    }

    pub fn parry_on(&self, meter: f64) -> Landing {
        (HitOutcome::Parried, 0.0, (meter - self.values.parry_cost).clamp(0.0, self.full))
    }

    pub fn observed(&self, as_expected: bool, fights: Vec<Fight>, words: impl FnOnce() -> [String; 2]) -> Observation {
        Observation { as_expected, words: self.wants_words.then(words), cause: None, fights }
    }

    /// Holds the button through `blows`, and compares the landing of the one at `index`.
    pub fn expect(&self, blows: &[Blow], index: usize, expected: Landing) -> (Observation, Trace) {
        let fight = self.fight(&[(self.press, blows[blows.len() - 1].tick + self.gap)], blows);
        let trace = self.run(&fight);
        (self.compare(fight, &trace.hits[index], expected), trace)
    }

    pub fn compare(&self, fight: Fight, hit: &HitRecord, expected: Landing) -> Observation {
        let words = |(outcome, through, meter): Landing| {
            format!("{}, {} through, meter {}", outcome.name(), points(through), points(meter))
        };
        let as_expected = hit.outcome == expected.0 && near(hit.through, expected.1) && near(hit.meter, expected.2);
        self.observed(as_expected, vec![fight], || [expected, (hit.outcome, hit.through, hit.meter)].map(words))
    }

    /// Checks on which tick the guard rises for the second time, counted from tick `since`.
    pub fn expect_second_rise(&self, fight: Fight, since: (u32, &str), expected: u32) -> (Observation, Trace) {
        let trace = self.run(&fight);
        let rise = entries(&trace, State::Parry).nth(1);
        let after = |tick: u32| format!("a rise {} f after {}", tick.saturating_sub(since.0), since.1);
        let words = || [after(expected), rise.map_or("no second rise".into(), after)];
        (self.observed(rise == Some(expected), vec![fight], words), trace)
    }
}

/// The ticks on which the guard entered `state`.
pub fn entries(trace: &Trace, state: State) -> impl Iterator<Item = u32> {
    trace.edges.iter().filter(move |edge| edge.to == state).map(|edge| edge.tick)
}

pub fn near(one: f64, other: f64) -> bool {
    (one - other).abs() <= 2.0 * TOLERANCE
}
