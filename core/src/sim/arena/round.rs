//! A person's attempt in the arena, a tick at a time.

use std::sync::Arc;

use super::{Floor, Impact, Struck};
use crate::model::{Attack, Fight, Hold, Point, Swing, Tuning};
use crate::sim::{Act, Combat, Ending, HitOutcome, HitRecord, Input, Luck, Schedule, Setup, Trace};
use crate::units::ticks;

/// After the end the button is still recorded for this long, so that a late press is known as late.
const LINGER_SECONDS: f64 = 0.25;

/// What a person's hands ask for on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Full speed from a length of 1. A dodge goes this way, or else backwards.
    pub walk: Point,
    /// The direction to turn to.
    pub face: Option<Point>,
    pub guard: bool,
    pub act: Option<Act>,
}

/// It depends only on the tuning, its run's number and one [`Controls`] a tick.
#[derive(Clone, Debug)]
pub struct Round {
    pub fight: Arc<Fight>,
    pub laid_out: Arc<Schedule>,
    pub setup: Setup,
    /// Its enemies draw as in the figures' run of this number.
    pub run: u32,
    pub combat: Combat<Floor, Trace>,
    /// The next tick to run, which goes on a little past the end.
    pub tick: u32,
}

impl Round {
    pub fn new(tuning: &Tuning, fight: &Fight, run: u32) -> Self {
        let (laid_out, setup) = (Arc::new(Schedule::of(tuning, fight)), Setup::new(tuning, None));
        let floor = Floor::new(&laid_out);
        let combat =
            Combat::new(&laid_out, &setup, Luck::of_run(setup.seed, run), floor, Trace::blank(&laid_out, &setup));
        Self { fight: Arc::new(fight.clone()), laid_out, setup, run, combat, tick: 0 }
    }

    /// How it ended, and on which tick.
    pub fn ending(&self) -> Option<(Ending, u32)> {
        self.combat.is_over().then(|| (self.combat.ending(), self.combat.last_tick))
    }

    /// Whether it has ended, and records nothing more.
    pub fn is_over(&self) -> bool {
        self.tick > self.combat.last_tick + self.laid_out.ticks(LINGER_SECONDS)
    }

    /// How long it has been fought for.
    pub fn seconds(&self) -> f64 {
        f64::from(self.tick.min(self.combat.last_tick)) / f64::from(self.laid_out.rate)
    }

    pub fn step(&mut self, controls: Controls) {
        if self.is_over() {
            return;
        }
        if self.combat.is_over() {
            let is_held = controls.guard && self.combat.hero.free_from <= self.tick;
            self.combat.observer.note_button(self.tick..self.tick + 1, is_held);
        } else {
            let face = controls.face.map(|way| Point::AHEAD.degrees_to(way).round() + 0.0);
            self.combat.stage.walk = Some(controls.walk);
            self.combat.advance(
                &self.laid_out,
                Input { guard: controls.guard, act: controls.act, face },
                self.tick + 1,
            );
        }
        self.tick += 1;
    }

    /// What has happened so far. Its totals and its ending are in [`Self::finished_trace`] alone.
    pub fn trace(&self) -> &Trace {
        &self.combat.observer
    }

    /// The round up to now, as a run that ends here. [`Trace::script`] gives its attacks.
    pub fn finished_trace(&self) -> Trace {
        let mut combat = self.combat.clone();
        combat.last_tick = combat.last_tick.min(self.tick.saturating_sub(1));
        let totals = combat.totals(&self.laid_out);
        combat.observer.finished(&self.laid_out, totals)
    }

    /// The hit that made an impact on the hero.
    pub fn hit_of(&self, impact: &Impact) -> Option<&HitRecord> {
        let is_it =
            |hit: &&HitRecord| impact.struck == Struck::Hero { attack: hit.strike.attack, part: hit.strike.part };
        self.trace().hits_in(impact.tick..impact.tick + 1).iter().find(is_it)
    }

    /// The round so far as a script: an attack for each hit that met the hero, and the holds as played.
    pub fn as_fight(&self) -> Fight {
        let (trace, rate) = (self.trace(), self.laid_out.rate);
        let met = trace.hits.iter().filter(|hit| !matches!(hit.outcome, HitOutcome::Cancelled | HitOutcome::Dodged));
        let hits = Vec::from_iter(met);
        let mut attacks = Vec::from_iter(hits.iter().map(|hit| self.as_attack(hit)));
        // A stun or a flinch may have cut a recovery short.
        let mut next_begins = vec![u32::MAX; self.combat.foes.len()];
        for (HitRecord { strike, .. }, Attack { swing, .. }) in hits.into_iter().zip(&mut attacks).rev() {
            let room = next_begins[strike.attacker as usize].saturating_sub(strike.tick);
            if room < swing.tail_ticks(rate) {
                let active = self.laid_out.ticks(swing.active).min(room);
                [swing.active, swing.recovery] = [active, room - active].map(|length| ticks::to_seconds(length, rate));
            }
            next_begins[strike.attacker as usize] = strike.tick.saturating_sub(strike.wind_up);
        }
        Fight {
            name: format!("{}, my attempt", self.fight.name),
            duration: ticks::to_seconds(self.tick.saturating_sub(1).max(1), rate),
            enemies: Vec::new(),
            at_once: None,
            attacks,
            holds: trace.holds.iter().map(|hold| Hold::of_ticks(hold.clone(), rate)).collect(),
            ..Fight::clone(&self.fight)
        }
    }

    fn as_attack(&self, HitRecord { strike, .. }: &HitRecord) -> Attack {
        let (mut attack, seconds) =
            (self.trace().attack(&self.laid_out, strike.attack), |it| ticks::to_seconds(it, self.laid_out.rate));
        attack.unlink();
        let whole = &attack.swing;
        let mut swing = Swing { follow_ups: Vec::new(), ..whole.clone() };
        if let Some(hit) = strike.part.checked_sub(1).map(|index| whole.follow_ups[usize::from(index)]) {
            swing =
                Swing { damage: hit.damage, guard_damage: hit.guard_damage, startup: hit.after, blind: 0.0, ..swing };
        }
        if usize::from(strike.part) < whole.follow_ups.len() {
            (swing.active, swing.recovery) = (0.0, 0.0);
        }
        Attack { at: seconds(strike.tick), angle: strike.angle, swing, ..attack }
    }
}
