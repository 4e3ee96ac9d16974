//! The record of one run, which plots, checks, commands and reports all read.

use std::ops::Range;

use guardsmith_runtime::{Guard, State, Transitions};

use super::bout::Observer;
use super::play::play;
use super::{HitRecord, Schedule, Setup, Totals};
use crate::model::{Hold, Player};
use crate::units::ticks;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub rate: u32,
    pub last_tick: u32,
    pub window_ticks: u32,
    pub full_meter: f64,
    pub full_health: f64,
    /// In landing order.
    pub hits: Vec<HitRecord>,
    pub edges: Vec<Edge>,
    /// The ticks on which the button was down.
    pub holds: Vec<Range<u32>>,
    /// The corners of the meter's curve, each a tick and the level as it begins. A hit adds a second, lower one.
    pub meter: Vec<(u32, f64)>,
    pub totals: Totals,
}

/// An edge taken at the end of `tick`; hits meet the new state from the next tick on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub tick: u32,
    pub from: State,
    pub to: State,
}

/// An unbroken stretch of ticks that begin in one state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateSpan {
    pub state: State,
    pub ticks: Range<u32>,
}

pub fn state_title(state: State) -> &'static str {
    match state {
        State::Open => "Guard down",
        State::Parry => "Parry window",
        State::Guard => "Guarding",
        State::Lowering => "Lowering",
        State::Broken => "Guard broken",
    }
}

/// Plays run number `run` of a fight and records it.
pub fn trace(schedule: &Schedule, setup: &Setup, player: Player, run: u32) -> Trace {
    let blank = Trace {
        rate: schedule.rate,
        last_tick: schedule.last_tick,
        window_ticks: ticks::in_length(setup.values.parry_window, schedule.rate),
        full_meter: setup.values.guard_meter,
        full_health: schedule.health,
        hits: Vec::with_capacity(schedule.strikes.len()),
        ..Trace::default()
    };
    let bout = play(schedule, setup, player, run, blank);
    Trace { totals: bout.totals(), ..bout.observer }
}

impl Trace {
    pub fn seconds(&self, tick: u32) -> f64 {
        f64::from(tick) / f64::from(self.rate)
    }

    /// The state in which `tick` begins: the one that its first hit meets.
    pub fn state_at(&self, tick: u32) -> State {
        self.last_edge_before(tick).map_or(State::Open, |edge| edge.to)
    }

    pub fn last_edge_before(&self, tick: u32) -> Option<&Edge> {
        self.edges[..self.edges.partition_point(|edge| edge.tick < tick)].last()
    }

    /// The meter as `tick` begins, ahead of its hits.
    pub fn meter_at(&self, tick: u32) -> f64 {
        let next = self.meter.partition_point(|&(corner, _)| corner < tick).min(self.meter.len() - 1);
        let ((from_tick, from), (to_tick, to)) = (self.meter[next.saturating_sub(1)], self.meter[next]);
        if tick >= to_tick {
            to
        } else {
            from + (to - from) * f64::from(tick - from_tick) / f64::from(to_tick - from_tick)
        }
    }

    pub fn held_at(&self, tick: u32) -> bool {
        self.holds.get(self.holds.partition_point(|hold| hold.end <= tick)).is_some_and(|hold| hold.start <= tick)
    }

    pub fn hits_in(&self, ticks: Range<u32>) -> &[HitRecord] {
        let position = |tick| self.hits.partition_point(|hit| hit.strike.tick < tick);
        &self.hits[position(ticks.start)..position(ticks.end.max(ticks.start))]
    }

    /// The last hit to land on or before `tick`.
    pub fn latest_hit(&self, tick: u32) -> Option<&HitRecord> {
        self.hits_in(0..tick.saturating_add(1)).last()
    }

    /// Health once the hits of `tick` have landed.
    pub fn health_after(&self, tick: u32) -> f64 {
        self.latest_hit(tick).map_or(self.full_health, |hit| hit.health)
    }

    /// The states from the first tick to the last, without those that lasted no tick.
    pub fn spans(&self) -> impl Iterator<Item = StateSpan> + '_ {
        let starts = std::iter::once((0, State::Open)).chain(self.edges.iter().map(|edge| (edge.tick + 1, edge.to)));
        let ends = self.edges.iter().map(|edge| edge.tick + 1).chain([self.last_tick + 1]);
        starts
            .zip(ends)
            .map(|((start, state), end)| StateSpan { state, ticks: start..end })
            .filter(|span| !span.ticks.is_empty())
    }

    /// The share of the fight's ticks that begin in `state`.
    pub fn time_share(&self, state: State) -> f64 {
        let ticks: usize = self.spans().filter(|span| span.state == state).map(|span| span.ticks.len()).sum();
        ticks as f64 / f64::from(self.last_tick + 1)
    }

    pub fn edge_count(&self, from: State, to: State) -> usize {
        self.edges.iter().filter(|edge| edge.from == from && edge.to == to).count()
    }

    /// Holds with which the `script` player repeats this run.
    pub fn holds_in_seconds(&self) -> Vec<Hold> {
        self.holds.iter().map(|hold| Hold::of_ticks(hold.clone(), self.rate)).collect()
    }

    fn add_corner(&mut self, corner: (u32, f64)) {
        match self.meter.as_mut_slice() {
            [.., last] if *last == corner => {}
            [.., before, last] if before.1 == corner.1 && last.1 == corner.1 => *last = corner,
            _ => self.meter.push(corner),
        }
    }
}

impl Observer for Trace {
    fn hit(&mut self, record: HitRecord) {
        self.add_corner((record.strike.tick, record.meter_before));
        self.add_corner((record.strike.tick, record.meter));
        self.hits.push(record);
    }

    fn edges(&mut self, tick: u32, edges: Transitions) {
        self.edges.extend(edges.map(|edge| Edge { tick, from: edge.from, to: edge.to }));
    }

    fn passed(&mut self, ticks: Range<u32>, held: bool, before: &Guard, after: &Guard) {
        match self.holds.last_mut() {
            Some(hold) if held && hold.end == ticks.start => hold.end = ticks.end,
            _ if held => self.holds.push(ticks.clone()),
            _ => {}
        }
        self.add_corner((ticks.start, before.meter()));
        if before.meter() != after.meter() && ticks.len() > 1 {
            let frame_time = 1.0 / f64::from(self.rate);
            let meter_after = |count| {
                let mut guard = *before;
                guard.skip(held && before.state() != State::Broken, frame_time, count);
                guard.meter()
            };
            // The curve bends where a delay ends and where the meter fills or empties: ask the runtime on which ticks.
            let last = ticks.len() as u32;
            let first_where = |reached: &dyn Fn(f64) -> bool| {
                let (mut short, mut enough) = (0, last);
                while enough - short > 1 {
                    let middle = short.midpoint(enough);
                    *(if reached(meter_after(middle)) { &mut enough } else { &mut short }) = middle;
                }
                enough
            };
            let starts = (before.regen_wait() > 0.0).then(|| first_where(&|meter| meter != before.meter()) - 1);
            let is_spent = after.meter() == self.full_meter || after.meter() == 0.0;
            let stops = is_spent.then(|| first_where(&|meter| meter == after.meter()));
            for count in starts.into_iter().chain(stops.into_iter().flat_map(|stops| [stops - 1, stops])) {
                self.add_corner((ticks.start + count, meter_after(count)));
            }
        }
        self.add_corner((ticks.end, after.meter()));
    }
}
