//! The record of one run, which plots, checks, commands and reports all read.

use std::borrow::Cow;
use std::ops::Range;

use guardsmith_runtime::{Guard, State, Transitions};

use super::{
    BlowRecord, Combat, Deed, Ending, Foe, HitRecord, Luck, Observer, Played, Schedule, Setup, Standing, Totals, replay,
};
use crate::model::{Attack, Fight, Hold, Metric};
use crate::units::ticks;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub rate: u32,
    /// Of the run, which in an encounter ends with a win or a death.
    pub last_tick: u32,
    pub ending: Ending,
    pub window_ticks: u32,
    /// For how many ticks a rising guard stops nothing.
    pub raise_ticks: u32,
    /// Whether a parry changes the re-guard delay.
    pub waits_by_parry: bool,
    pub full_meter: f64,
    pub full_health: f64,
    /// In landing order.
    pub hits: Vec<HitRecord>,
    pub edges: Vec<Edge>,
    /// The ticks on which the button was down.
    pub holds: Vec<Range<u32>>,
    /// The corners of the meter's curve, each a tick and the level as it begins. A hit adds a second, lower one.
    pub meter: Vec<(u32, f64)>,
    /// The rises whose window mashing had shrunk: each the tick of its press, and the ticks of window that it had.
    pub shrunken: Vec<(u32, u32)>,
    /// The hero's blows, dodges and heals, in order.
    pub deeds: Vec<Deed>,
    pub blows: Vec<BlowRecord>,
    /// Each a tick, and the health that the heal left.
    pub heals: Vec<(u32, f64)>,
    /// Each a tick and a foe.
    pub staggers: Vec<(u32, usize)>,
    /// By foe of an encounter.
    pub foes: Vec<FoeTrace>,
    /// In an encounter, what a strike's `attack` indexes.
    pub played: Vec<Played>,
    pub totals: Totals,
}

/// A foe's health and posture over a run. Each list holds the corners of a curve, from the first tick to the last, and
/// is empty where the foe has no such thing.
#[derive(Clone, Debug, Default)]
pub struct FoeTrace {
    pub full_health: Option<f64>,
    pub full_posture: Option<f64>,
    pub health: Vec<(u32, f64)>,
    pub posture: Vec<(u32, f64)>,
    posture_regen: f64,
}

impl FoeTrace {
    fn note(&mut self, tick: u32, health: f64, posture: f64) {
        if let Some(&(_, last)) = self.health.last() {
            self.health.extend([(tick, last), (tick, health)]);
            self.health.dedup();
        }
        if self.full_posture.is_some() {
            self.drain_posture(tick);
            self.posture.push((tick, posture));
        }
    }

    fn drain_posture(&mut self, tick: u32) {
        let Some(&(since, level)) = self.posture.last() else { return };
        let empties = since.saturating_add((level / self.posture_regen).ceil() as u32);
        self.posture.extend((level > 0.0 && empties < tick).then_some((empties, 0.0)));
        self.posture.push((tick, (level - self.posture_regen * f64::from(tick - since)).max(0.0)));
    }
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

impl Trace {
    /// To watch a run with.
    pub fn blank(fight: &Schedule, setup: &Setup) -> Self {
        let foe = |entry: &super::Entry| {
            let (enemy, posture_regen) = (&entry.repertoire.enemy, entry.repertoire.posture_regen_a_tick);
            let [health, posture] =
                [enemy.health, enemy.posture.and(Some(0.0))].map(|level| Vec::from_iter(level.map(|it| (0, it))));
            FoeTrace { full_health: enemy.health, full_posture: enemy.posture, health, posture, posture_regen }
        };
        Self {
            rate: fight.rate,
            last_tick: fight.last_tick,
            window_ticks: fight.ticks(setup.values.parry_window),
            raise_ticks: fight.ticks(setup.values.raise_time),
            waits_by_parry: setup.values.lower_after_parry.is_some(),
            full_meter: setup.values.guard_meter,
            full_health: fight.health,
            hits: Vec::with_capacity(fight.strikes.len()),
            foes: fight.entries.iter().map(foe).collect(),
            ..Self::default()
        }
    }

    /// Of a run that is over. Moves that never landed, nor would have, are left out.
    pub fn finished(mut self, fight: &Schedule, totals: Totals) -> Self {
        self.ending = match (totals[Metric::WinShare], totals[Metric::DeathShare]) {
            (1.0, _) => Ending::Won,
            (_, 1.0) => Ending::Died,
            _ => Ending::Timeout,
        };
        self.last_tick = ticks::at_moment(totals[Metric::FightTime], fight.rate);
        let lands = |played: &Played| played.cut.lands <= self.last_tick;
        let places = Vec::from_iter(self.played.iter().scan(0, |count, played| {
            *count += usize::from(lands(played));
            Some(count.saturating_sub(1))
        }));
        self.played.retain(lands);
        self.hits
            .iter_mut()
            .for_each(|hit| hit.strike.attack = *places.get(hit.strike.attack).unwrap_or(&hit.strike.attack));
        for foe in &mut self.foes {
            foe.health.extend(foe.health.last().map(|&(_, level)| (self.last_tick, level)));
            foe.drain_posture(self.last_tick);
        }
        Self { totals, ..self }
    }

    /// These holds against the attacks that an idle hero meets in run number `run`, as a script.
    pub fn of_holds(fight: &Schedule, setup: &Setup, run: u32, holds: &[Range<u32>]) -> Self {
        let idle = fight.is_encounter().then(|| Self::of_idle_hero(fight, setup, run));
        let script = idle.as_ref().map_or(Cow::Borrowed(fight), |idle| Cow::Owned(idle.order(fight)));
        let mut combat =
            Combat::new(&script, setup, Luck::of_run(setup.seed, run), Standing, Self::blank(&script, setup));
        replay(&script, &mut combat, holds);
        let totals = combat.totals(&script);
        Self { played: idle.map(|idle| idle.played).unwrap_or_default(), ..combat.observer.finished(&script, totals) }
    }

    /// Of an encounter's run in which the hero does nothing and cannot die.
    pub(super) fn of_idle_hero(fight: &Schedule, setup: &Setup, run: u32) -> Self {
        let deathless = Schedule { health: f64::INFINITY, ..fight.clone() };
        let mut combat =
            Combat::new(&deathless, setup, Luck::of_run(setup.seed, run), Standing, Self::blank(fight, setup));
        replay(&deathless, &mut combat, &[]);
        let totals = combat.totals(fight);
        combat.observer.finished(fight, totals)
    }

    /// The hits that landed, as a script.
    pub(super) fn order(&self, fight: &Schedule) -> Schedule {
        fight.with_strikes(self.hits.iter().map(|hit| hit.strike).collect())
    }

    /// The fight as this run met it: a script whose attacks a strike's `attack` indexes. `laid_out` is `fight` on ticks.
    pub fn script<'a>(&self, fight: &'a Fight, laid_out: &Schedule) -> Cow<'a, Fight> {
        if !fight.is_encounter() {
            return Cow::Borrowed(fight);
        }
        Cow::Owned(Fight {
            attacks: (0..self.played.len()).map(|index| self.attack(laid_out, index)).collect(),
            duration: if self.last_tick < laid_out.last_tick {
                ticks::to_seconds(self.last_tick.max(1), self.rate)
            } else {
                fight.duration
            },
            enemies: Vec::new(),
            at_once: None,
            ..fight.clone()
        })
    }

    /// One of an encounter's moves, as it was played.
    pub fn attack(&self, laid_out: &Schedule, index: usize) -> Attack {
        let Played { foe, phase, cut } = self.played[index];
        let (entry, at) = (&laid_out.entries[foe], ticks::to_seconds(cut.lands, self.rate));
        let attack = Attack::of_move(at, &entry.name, &entry.repertoire.enemy.moves[cut.played]);
        let attack = Attack { angle: entry.angle, ..attack };
        match entry.repertoire.paces[phase].speed {
            1.0 => attack,
            speed => attack.with(|swing| *swing = swing.scaled(1.0, speed)),
        }
    }

    /// The ticks on which a block stun held the button down.
    pub fn stuns(&self) -> impl Iterator<Item = Range<u32>> + '_ {
        let blocks = self.hits.iter().filter(|hit| hit.outcome == super::HitOutcome::Blocked && hit.stun > 0.0);
        blocks.map(|hit| hit.strike.tick..hit.strike.tick + ticks::in_length(hit.stun, self.rate))
    }

    /// What the hero was doing as the hits of `tick` landed.
    pub fn deed_at(&self, tick: u32) -> Option<&Deed> {
        self.deeds[..self.deeds.partition_point(|deed| deed.began < tick)].last().filter(|deed| tick <= deed.ends)
    }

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

    /// Health once the hits and the heal of `tick` have landed.
    pub fn health_after(&self, tick: u32) -> f64 {
        let hit = self.latest_hit(tick).map(|hit| (hit.strike.tick, hit.health));
        let heal = self.heals[..self.heals.partition_point(|heal| heal.0 <= tick)].last().copied();
        hit.into_iter().chain(heal).max_by_key(|change| change.0).map_or(self.full_health, |change| change.1)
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

    pub(super) fn note_button(&mut self, ticks: Range<u32>, held: bool) {
        match self.holds.last_mut() {
            Some(hold) if held && hold.end == ticks.start => hold.end = ticks.end,
            _ if held => self.holds.push(ticks),
            _ => {}
        }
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
    fn hit(&mut self, record: &HitRecord) {
        self.add_corner((record.strike.tick, record.meter_before));
        self.add_corner((record.strike.tick, record.meter));
        self.hits.push(*record);
    }

    fn edges(&mut self, tick: u32, edges: Transitions) {
        self.edges.extend(edges.map(|edge| Edge { tick, from: edge.from, to: edge.to }));
    }

    fn played(&mut self, played: Played) {
        self.played.push(played);
    }

    fn dropped(&mut self, foe: usize, tick: u32) {
        let own = self.played.iter_mut().rev().filter(|played| played.foe == foe);
        own.take_while(|played| played.cut.began > tick).for_each(|played| played.cut.lands = u32::MAX);
    }

    fn acted(&mut self, deed: Deed) {
        self.deeds.push(deed);
    }

    fn blow(&mut self, record: BlowRecord) {
        self.blows.push(record);
    }

    fn healed(&mut self, tick: u32, health: f64) {
        self.heals.push((tick, health));
    }

    fn staggered(&mut self, tick: u32, foe: usize) {
        self.staggers.push((tick, foe));
    }

    fn foe_changed(&mut self, tick: u32, index: usize, foe: &Foe, posture: f64) {
        self.foes[index].note(tick, foe.health, posture);
    }

    fn passed(&mut self, ticks: Range<u32>, held: bool, before: &Guard, after: &Guard) {
        let window = ticks::in_length(after.window(), self.rate);
        if before.state() == State::Open && after.state().is_raised() && window < self.window_ticks {
            self.shrunken.push((ticks.start, window));
        }
        self.note_button(ticks.clone(), held);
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
