//! One run of a fight in progress. Players drive it through the button alone.

use std::ops::Range;

use guardsmith_runtime::{Guard, Outcome, State, Transitions};

use super::mistake::Defender;
use super::totals::Tally;
use super::{Schedule, Setup, Strike, Totals};

/// How the runtime's clock is advanced. Both give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Pace {
    /// From one edge, press or hit to the next.
    #[default]
    Skipping,
    /// A tick at a time, as a game does.
    Stepping,
}

/// The runtime's outcomes, and the one that only a fight can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HitOutcome {
    Ignored,
    Unguarded,
    Parried,
    Blocked,
    Broke,
    /// Its attacker was stunned by a parry.
    Cancelled,
}

impl HitOutcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ignored => Outcome::Ignored.name(),
            Self::Unguarded => Outcome::Unguarded.name(),
            Self::Parried => Outcome::Parried.name(),
            Self::Blocked => Outcome::Blocked.name(),
            Self::Broke => Outcome::Broke.name(),
            Self::Cancelled => "cancelled",
        }
    }
}

impl From<Outcome> for HitOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Ignored => Self::Ignored,
            Outcome::Unguarded => Self::Unguarded,
            Outcome::Parried => Self::Parried,
            Outcome::Blocked => Self::Blocked,
            Outcome::Broke => Self::Broke,
        }
    }
}

/// What one attack did.
#[derive(Clone, Copy, Debug)]
pub struct HitRecord {
    pub strike: Strike,
    pub outcome: HitOutcome,
    pub through: f64,
    /// The state that the hit met.
    pub state: State,
    pub release_owed: bool,
    pub meter_before: f64,
    /// The meter, the damage through so far and health, just after the hit.
    pub meter: f64,
    pub total_through: f64,
    pub health: f64,
    /// Whether hit protection kept it off health.
    pub shielded: bool,
}

/// Is told what a run does. The unit type watches nothing, and costs nothing.
pub(super) trait Observer {
    fn hit(&mut self, _record: HitRecord) {}
    fn edges(&mut self, _tick: u32, _edges: Transitions) {}
    fn passed(&mut self, _ticks: Range<u32>, _held: bool, _before: &Guard, _after: &Guard) {}
    /// Ends the run early.
    fn has_seen_enough(&self) -> bool {
        false
    }
}

impl Observer for () {}

impl Observer for Vec<HitRecord> {
    fn hit(&mut self, record: HitRecord) {
        self.push(record);
    }
}

pub(super) struct Bout<'a, O> {
    pub schedule: &'a Schedule,
    pub observer: O,
    /// The next tick to run.
    pub tick: u32,
    defender: Defender,
    frame_time: f64,
    pace: Pace,
    /// The strikes still to land.
    coming: &'a [Strike],
    /// The tick on which each attacker was last parried; empty when parries do not stun.
    parried_on: Vec<Option<u32>>,
    tally: Tally,
}

impl<'a, O: Observer> Bout<'a, O> {
    pub fn new(schedule: &'a Schedule, setup: &Setup, observer: O) -> Self {
        let defender = Defender::new(setup.values, schedule.start_meter, setup.mistake);
        Self {
            schedule,
            observer,
            tick: 0,
            defender,
            frame_time: 1.0 / f64::from(schedule.rate),
            pace: setup.pace,
            coming: &schedule.strikes,
            parried_on: vec![None; if schedule.stun_ticks > 0 { schedule.attackers } else { 0 }],
            tally: Tally::new(schedule.health, defender.guard.meter()),
        }
    }

    pub fn guard(&self) -> &Guard {
        &self.defender.guard
    }

    pub fn is_over(&self) -> bool {
        self.tick > self.schedule.last_tick || self.observer.has_seen_enough()
    }

    #[inline]
    pub fn next_strike_tick(&self) -> u32 {
        self.coming.first().map_or(u32::MAX, |strike| strike.tick)
    }

    #[inline]
    pub fn is_cancelled(&self, strike: &Strike) -> bool {
        let parried_on = self.parried_on.get(strike.attacker as usize).copied().flatten();
        parried_on.is_some_and(|tick| strike.tick > tick && strike.tick - tick <= self.schedule.stun_ticks)
    }

    /// Runs every tick before `until`, or to the fight's end, with the button at `held`.
    pub fn button(&mut self, held: bool, until: u32) {
        let until = until.min(self.schedule.last_tick + 1);
        while self.tick < until && !self.observer.has_seen_enough() {
            if self.next_strike_tick() == self.tick {
                self.land_strikes(held);
            }
            let before = self.defender.guard;
            let max_ticks = match self.pace {
                Pace::Skipping => until.min(self.next_strike_tick()) - self.tick,
                Pace::Stepping => 1,
            };
            let (ticks, edges) = self.defender.advance(held, self.frame_time, max_ticks);
            self.observer.passed(self.tick..self.tick + ticks, held, &before, &self.defender.guard);
            self.tally.see_meter(self.defender.guard.meter());
            self.tick += ticks;
            self.observer.edges(self.tick - 1, edges);
        }
    }

    /// A copy of the run so far, on which a player can try something out.
    pub fn rehearsal(&self) -> Bout<'a, ()> {
        let Self { schedule, tick, defender, frame_time, pace, coming, tally, .. } = *self;
        Bout {
            schedule,
            observer: (),
            tick,
            defender,
            frame_time,
            pace,
            coming,
            parried_on: self.parried_on.clone(),
            tally,
        }
    }

    /// The first tick on which a press would raise a guard that is already down.
    pub fn ready_tick(&self) -> u32 {
        let mut guard = self.defender.guard;
        if guard.state() == State::Open {
            self.tick
        } else {
            self.tick + guard.skip(false, self.frame_time, u32::MAX).0
        }
    }

    pub fn totals(&self) -> Totals {
        self.tally.totals(self.schedule, self.guard().meter())
    }

    /// The totals, had these hits let this much through: each a tick and an amount, in landing order.
    pub fn totals_hurt_by(&self, wounds: impl Iterator<Item = (u32, f64)>) -> Totals {
        let mut tally = self.tally.unhurt(self.schedule.health);
        for (tick, through) in wounds {
            tally.hurt(through, tick, self.schedule.protection_ticks);
        }
        tally.totals(self.schedule, self.guard().meter())
    }

    #[inline]
    fn land_strikes(&mut self, held: bool) {
        let early = self.defender.before_hits(held, self.frame_time);
        self.observer.edges(self.tick, early);
        while let Some((strike, rest)) = self.coming.split_first().filter(|(strike, _)| strike.tick == self.tick) {
            self.coming = rest;
            self.land(strike);
        }
    }

    #[inline]
    fn land(&mut self, strike: &Strike) {
        let before = self.defender.guard;
        let (outcome, through) = if self.is_cancelled(strike) {
            (HitOutcome::Cancelled, 0.0)
        } else {
            let hit = self.defender.hit(strike);
            (hit.outcome.into(), hit.through)
        };
        if let (Some(parried_on), HitOutcome::Parried) = (self.parried_on.get_mut(strike.attacker as usize), outcome) {
            *parried_on = Some(strike.tick);
        }
        let meter = self.guard().meter();
        self.tally.count(strike, outcome, meter);
        let shielded = self.tally.hurt(through, strike.tick, self.schedule.protection_ticks);
        self.observer.hit(HitRecord {
            strike: *strike,
            outcome,
            through,
            state: before.state(),
            release_owed: before.release_owed(),
            meter_before: before.meter(),
            meter,
            total_through: self.tally.through,
            health: self.tally.health,
            shielded,
        });
    }
}
