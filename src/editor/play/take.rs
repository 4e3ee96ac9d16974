//! A person playing a fight. Their input is written into a copy of the fight, which is then simulated like any
//! other, so a take and its replay cannot differ.

use std::ops::Range;

use super::clock::{Clock, hit_stop};
use crate::model::{Fight, Hold, Player};
use crate::sim::{HitRecord, Schedule, Setup, State, Trace, trace};
use crate::units::ticks;

const COUNT_IN_SECONDS: f64 = 1.5;
const TURN_DEGREES_PER_SECOND: f64 = 360.0;

pub struct Take {
    pub clock: Clock,
    /// The fight as written, whose angles say where the attackers stand.
    pub original: Fight,
    /// With the holds as played, and each landed attack's angle as faced.
    pub played: Fight,
    /// Of `played`. Past the clock it assumes that the button stays as it is.
    pub trace: Trace,
    pub setup: Setup,
    /// Seconds until the first tick.
    pub count_in: f64,
    pub paused: bool,
    /// Degrees to the right of where the defender began.
    pub facing: f64,
    pub turning: i8,
    /// Whether its attempts are in the timing log.
    pub(super) logged: bool,
    holds: Vec<Range<u32>>,
    button_down: bool,
    revision: u64,
}

impl Take {
    pub(super) fn new(fight: &Fight, rate: u32, setup: Setup) -> Self {
        let played = Fight { holds: Vec::new(), ..fight.clone() };
        Self {
            clock: Clock::default(),
            original: fight.clone(),
            trace: trace(&Schedule::new(&played, rate, &setup.values), &setup, Player::Script, 0),
            played,
            setup,
            count_in: COUNT_IN_SECONDS,
            paused: false,
            facing: 0.0,
            turning: 0,
            logged: false,
            holds: Vec::new(),
            button_down: false,
            revision: 0,
        }
    }

    /// Makes this a retry: it starts at once, with the keys as they are.
    pub(super) fn follow(&mut self, earlier: &Self) {
        (self.count_in, self.turning) = (earlier.count_in, earlier.turning);
        self.button(earlier.button_down);
    }

    pub(super) fn is_of(&self, fight: &Fight, rate: u32, setup: &Setup) -> bool {
        (self.setup.values, self.setup.mistake, self.trace.rate) == (setup.values, setup.mistake, rate)
            && self.original == *fight
    }

    /// Rises whenever `played` changes.
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_over(&self) -> bool {
        self.clock.has_run(self.trace.last_tick) || self.killing_hit().is_some()
    }

    pub fn killing_hit(&self) -> Option<&HitRecord> {
        let landed = self.trace.hits_in(0..self.clock.next_tick());
        landed.get(landed.partition_point(|hit| hit.health > 0.0))
    }

    pub fn is_running(&self) -> bool {
        !self.paused && !self.is_over()
    }

    pub fn is_button_down(&self) -> bool {
        self.button_down
    }

    /// The guard's state, with a press that waits for its tick already shown: displays can be faster than ticks.
    pub fn shown_state(&self) -> State {
        let next = self.clock.next_tick();
        let waiting = self.holds.last().is_some_and(|hold| hold.start == next);
        self.trace.state_at(next + u32::from(waiting))
    }

    /// Every press lasts at least a tick, and so does every release, however fast the finger.
    pub(super) fn button(&mut self, down: bool) {
        if down && self.paused {
            self.paused = false;
        }
        if std::mem::replace(&mut self.button_down, down) == down || self.is_over() {
            return;
        }
        let next = self.clock.next_tick();
        match self.holds.last_mut() {
            last if down => {
                let start = last.map_or(next, |last| next.max(last.end + 1));
                self.holds.push(start..start.max(self.trace.last_tick) + 1);
            }
            Some(_) if self.count_in > 0.0 => self.holds.clear(),
            Some(last) => last.end = next.max(last.start + 1),
            None => {}
        }
        self.played.holds = self.holds.iter().map(|hold| Hold::of_ticks(hold.clone(), self.trace.rate)).collect();
        self.simulate();
    }

    pub(super) fn pause(&mut self) {
        self.button(false);
        (self.paused, self.turning) = (true, 0);
    }

    pub(super) fn pause_or_resume(&mut self) {
        if self.paused { self.paused = false } else { self.pause() }
    }

    pub(super) fn elapse(&mut self, seconds: f64, typical_hit: Option<f64>) {
        let counted = seconds.min(self.count_in);
        self.count_in -= counted;
        if self.count_in > 0.0 {
            return;
        }
        let mut clock = self.clock;
        clock.advance(seconds - counted, self.trace.rate, self.trace.last_tick, |tick| {
            self.face_attacks_of(tick);
            hit_stop(&self.trace, tick, typical_hit)
        });
        self.clock = clock;
        if let Some(hit) = self.killing_hit() {
            self.clock = Clock::at(hit.strike.tick);
        }
    }

    /// The take so far as a fight of its own.
    pub(super) fn as_fight(&self) -> Option<Fight> {
        let (last_tick, rate) = (self.clock.tick(), self.trace.rate);
        let mut fight = Fight { name: format!("{}, my attempt", self.played.name), ..self.played.clone() };
        if last_tick < self.trace.last_tick {
            fight.duration = ticks::to_seconds(last_tick, rate);
            fight.attacks.retain(|attack| ticks::at_moment(attack.at, rate) <= last_tick);
        }
        let played = self.holds.iter().filter(|hold| hold.start <= last_tick);
        fight.holds = played.map(|hold| Hold::of_ticks(hold.start..hold.end.min(last_tick + 1), rate)).collect();
        (last_tick > 0).then_some(fight)
    }

    fn face_attacks_of(&mut self, tick: u32) {
        if !self.trace.state_at(tick).is_raised() {
            self.facing += f64::from(self.turning) * TURN_DEGREES_PER_SECOND / f64::from(self.trace.rate);
        }
        let landing = self.trace.hits_in(tick..tick + 1);
        if self.facing == 0.0 || landing.is_empty() {
            return;
        }
        // A follow-up comes from where its attack's first hit did.
        for hit in landing.iter().filter(|hit| hit.strike.part == 0) {
            let attack = &mut self.played.attacks[hit.strike.attack];
            attack.angle -= self.facing;
            attack.angle = (attack.bearing() * 10.0).round() / 10.0;
        }
        self.simulate();
    }

    fn simulate(&mut self) {
        self.trace =
            trace(&Schedule::new(&self.played, self.trace.rate, &self.setup.values), &self.setup, Player::Script, 0);
        self.revision += 1;
    }
}
