use std::ops::Index;

use guardsmith_runtime::TOLERANCE;

use super::{Ending, HitOutcome};
use crate::model::Metric;
use crate::sim::{Schedule, Strike};

/// Someone who has not won by then counts as having taken this many.
pub const MOST_ATTEMPTS: u32 = 50;

/// Every metric of one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Totals(pub(in crate::sim) [f64; Metric::ALL.len()]);

impl Index<Metric> for Totals {
    type Output = f64;

    #[inline]
    fn index(&self, metric: Metric) -> &f64 {
        &self.0[metric as usize]
    }
}

impl Totals {
    /// A figure in words. A break that did not come has no time.
    pub fn show(&self, metric: Metric) -> String {
        if metric == Metric::FirstBreakTime && self[Metric::BreakShare] == 0.0 {
            "never".into()
        } else {
            metric.show(self[metric])
        }
    }

    pub fn less(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|metric| self.0[metric] - other.0[metric]))
    }

    pub(in crate::sim) fn with_attempts(mut self, attempts: u32) -> Self {
        self.0[Metric::Attempts as usize] = attempts.into();
        self
    }
}

/// The counts and the hero's health, kept up as a run goes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub through: f64,
    pub health: f64,
    pub has_won: bool,
    /// The damage of every hit so far, whatever became of it.
    faced: f64,
    parries: u32,
    blocks: u32,
    breaks: u32,
    parry_chances: u32,
    lowest_meter: f64,
    first_break: Option<u32>,
    death: Option<u32>,
    shielded_through: Option<u32>,
}

impl Tally {
    pub fn new(health: f64, meter: f64) -> Self {
        Self { health, lowest_meter: meter, ..Self::default() }
    }

    /// The same counts, with no damage taken.
    pub fn unhurt(self, health: f64) -> Self {
        Self { through: 0.0, health, death: None, shielded_through: None, ..self }
    }

    #[inline]
    pub fn count(&mut self, strike: &Strike, outcome: HitOutcome, meter: f64) {
        self.faced += if strike.damage > 0.0 { strike.damage } else { 0.0 };
        self.parry_chances += u32::from(strike.parryable() && outcome != HitOutcome::Cancelled);
        self.parries += u32::from(outcome == HitOutcome::Parried);
        self.blocks += u32::from(outcome == HitOutcome::Blocked);
        if outcome == HitOutcome::Broke {
            self.breaks += 1;
            self.first_break.get_or_insert(strike.tick);
        }
        self.see_meter(meter);
    }

    #[inline]
    pub fn see_meter(&mut self, meter: f64) {
        if meter < self.lowest_meter {
            self.lowest_meter = meter;
        }
    }

    /// Takes damage off health. Returns whether hit protection stopped it.
    #[inline]
    pub fn hurt(&mut self, through: f64, tick: u32, protection_ticks: Option<u32>) -> bool {
        self.through += through;
        if through <= 0.0 || self.death.is_some() {
            return false;
        }
        if self.shielded_through.is_some_and(|last| tick <= last) {
            return true;
        }
        self.health -= through;
        // Twenty-five hits of 20 × (1 − 0.8) leave a crumb of rounding, which is no health.
        if self.health <= TOLERANCE {
            self.health = 0.0;
            self.death = Some(tick);
        }
        self.shielded_through = protection_ticks.map(|ticks| tick.saturating_add(ticks));
        false
    }

    pub fn ending(&self) -> Ending {
        match self.death {
            Some(_) => Ending::Died,
            None if self.has_won => Ending::Won,
            None => Ending::Timeout,
        }
    }

    pub fn totals(&self, fight: &Schedule, last_tick: u32, final_meter: f64) -> Totals {
        let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        let seconds_to = |tick: Option<u32>| tick.map_or(fight.duration, |it| f64::from(it) / f64::from(fight.rate));
        let seconds = seconds_to((last_tick < fight.last_tick).then_some(last_tick));
        // A script plays on after a death, but only the living have a guard to break.
        let first_break = self.first_break.filter(|&tick| self.death.is_none_or(|death| tick <= death));
        let mut figures = [0.0; Metric::ALL.len()];
        for (metric, figure) in [
            (Metric::DamageThrough, self.through),
            (Metric::DamageShare, share(self.through, self.faced)),
            (Metric::Parries, self.parries.into()),
            (Metric::Blocks, self.blocks.into()),
            (Metric::Breaks, self.breaks.into()),
            (Metric::ParryShare, share(self.parries.into(), self.parry_chances.into())),
            (Metric::BreaksPerMinute, share(f64::from(self.breaks) * 60.0, seconds)),
            (Metric::LowestMeter, self.lowest_meter),
            (Metric::FinalMeter, final_meter),
            (Metric::FinalHealth, self.health),
            (Metric::FirstBreakTime, seconds_to(first_break)),
            (Metric::SurvivalTime, seconds_to(self.death)),
            (Metric::DeathShare, self.death.is_some().into()),
            (Metric::BreakShare, first_break.is_some().into()),
            (Metric::WinShare, (self.ending() == Ending::Won).into()),
            (Metric::FightTime, seconds),
            // One run cannot tell, so a trial counts them.
            (Metric::Attempts, MOST_ATTEMPTS.into()),
        ] as [_; Metric::ALL.len()]
        {
            figures[metric as usize] = figure;
        }
        Totals(figures)
    }
}
