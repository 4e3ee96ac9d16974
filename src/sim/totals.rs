use std::ops::Index;

use guardsmith_runtime::TOLERANCE;

use super::{HitOutcome, Schedule, Strike};
use crate::model::Metric;

/// Every metric of one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Totals(pub(super) [f64; Metric::ALL.len()]);

impl Index<Metric> for Totals {
    type Output = f64;

    fn index(&self, metric: Metric) -> &f64 {
        &self.0[metric as usize]
    }
}

impl Totals {
    /// A figure in words. A break that did not come has no time.
    pub fn show(&self, metric: Metric) -> String {
        if metric == Metric::FirstBreakTime && self[Metric::Breaks] == 0.0 {
            "never".into()
        } else {
            metric.show(self[metric])
        }
    }

    pub fn less(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|metric| self.0[metric] - other.0[metric]))
    }
}

/// The counts and the defender's health, kept up as a run goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub through: f64,
    pub health: f64,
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
        Self {
            through: 0.0,
            health,
            parries: 0,
            blocks: 0,
            breaks: 0,
            parry_chances: 0,
            lowest_meter: meter,
            first_break: None,
            death: None,
            shielded_through: None,
        }
    }

    /// The same counts, with no damage taken.
    pub fn unhurt(self, health: f64) -> Self {
        Self { through: 0.0, health, death: None, shielded_through: None, ..self }
    }

    #[inline]
    pub fn count(&mut self, strike: &Strike, outcome: HitOutcome, meter: f64) {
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

    pub fn totals(&self, schedule: &Schedule, final_meter: f64) -> Totals {
        let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        let seconds_to =
            |tick: Option<u32>| tick.map_or(schedule.duration, |tick| f64::from(tick) / f64::from(schedule.rate));
        Totals(Metric::ALL.map(|metric| match metric {
            Metric::DamageThrough => self.through,
            Metric::DamageShare => share(self.through, schedule.total_damage),
            Metric::Parries => self.parries.into(),
            Metric::Blocks => self.blocks.into(),
            Metric::Breaks => self.breaks.into(),
            Metric::ParryShare => share(self.parries.into(), self.parry_chances.into()),
            Metric::BreaksPerMinute => f64::from(self.breaks) * 60.0 / schedule.duration,
            Metric::LowestMeter => self.lowest_meter,
            Metric::FinalMeter => final_meter,
            Metric::FinalHealth => self.health,
            Metric::FirstBreakTime => seconds_to(self.first_break),
            Metric::SurvivalTime => seconds_to(self.death),
            Metric::DeathShare => self.death.is_some().into(),
            Metric::BreakShare => self.first_break.is_some().into(),
            Metric::WinShare | Metric::FightTime | Metric::Attempts => 0.0,
        }))
    }
}
