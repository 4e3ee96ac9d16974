//! The rules of a fight, for the figures, the timeline and the arena alike. No players and no statistics.
//!
//! On each tick foes begin their moves, their hits land, the hero's blow lands, and then the player's input counts.

mod events;
mod foe;
mod foes;
mod hero;
mod hits;
pub(super) mod mistake;
mod shield;
mod stage;
mod totals;

use guardsmith_runtime::{Guard, State};

pub use events::{BlowRecord, Ending, HitOutcome, HitRecord, Observer, Played};
pub use foe::Foe;
pub use hero::{Deed, Hero};
pub use mistake::Mistake;
pub use shield::Shield;
pub use stage::{Stage, Standing, turn_between};
use totals::Tally;
pub use totals::{MOST_ATTEMPTS, Totals};

use super::{Act, Luck, Schedule, Setup, Strike};

/// How the runtime's clock is advanced. Both give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Stride {
    /// From one edge, press or hit to the next.
    #[default]
    Skipping,
    /// A tick at a time, as a game does.
    Stepping,
}

/// What a player asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub guard: bool,
    /// Tried on the first tick alone.
    pub act: Option<Act>,
    /// The bearing to turn to, as soon as the guard is down and the hero is free.
    pub face: Option<f64>,
}

impl Input {
    #[inline]
    pub fn button(guard: bool) -> Self {
        Self { guard, act: None, face: None }
    }
}

/// One run in progress. Every method must be given the fight that it was made for.
#[derive(Clone, Debug)]
pub struct Combat<S, O> {
    pub stage: S,
    pub observer: O,
    /// The next tick to run.
    pub tick: u32,
    /// The fight's, until an ending brings it forward.
    pub last_tick: u32,
    pub hero: Hero,
    pub foes: Vec<Foe>,
    /// The hits of the moves that an encounter's foes have begun, in landing order.
    laid: Vec<Strike>,
    /// How many of those, or of a script's hits, have landed.
    landed: usize,
    attacks: usize,
    /// The next tick on which a foe may begin a move, on which a hit lands, and on which anything at all may happen.
    next_turn: u32,
    next_hit: u32,
    next_event: u32,
    /// In a script, the tick on which each attacker was last parried; empty when parries do not stun.
    parried_on: Vec<Option<u32>>,
    tally: Tally,
    luck: Luck,
    frame_time: f64,
}

impl<S: Stage, O: Observer> Combat<S, O> {
    pub fn new(fight: &Schedule, setup: &Setup, luck: Luck, stage: S, observer: O) -> Self {
        let hero = Hero::new(fight, setup);
        let stuns_script = fight.stun_ticks > 0 && !fight.is_encounter();
        let mut combat = Self {
            stage,
            observer,
            tick: 0,
            last_tick: fight.last_tick,
            tally: Tally::new(fight.health, hero.guard().meter()),
            hero,
            foes: (0..fight.entries.len()).map(|index| Foe::new(fight, index, setup, luck)).collect(),
            laid: Vec::new(),
            landed: 0,
            attacks: 0,
            next_turn: u32::MAX,
            next_hit: u32::MAX,
            next_event: 0,
            parried_on: vec![None; if stuns_script { fight.attackers } else { 0 }],
            luck,
            frame_time: 1.0 / f64::from(fight.rate),
        };
        combat.plan_turn(fight, 0);
        combat.plan_hit(fight);
        combat.plan_event();
        combat
    }

    #[inline]
    pub fn guard(&self) -> &Guard {
        self.hero.guard()
    }

    #[inline]
    pub fn health(&self) -> f64 {
        self.tally.health
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.tick > self.last_tick || self.observer.has_seen_enough()
    }

    /// How it ends if nothing more happens.
    pub fn ending(&self) -> Ending {
        self.tally.ending()
    }

    /// The hits still to land, in order: all of a script's, and those of the moves and combos that foes have begun.
    #[inline]
    pub fn coming<'a>(&'a self, fight: &'a Schedule) -> &'a [Strike] {
        &(if fight.is_encounter() { &self.laid } else { &fight.strikes })[self.landed..]
    }

    #[inline]
    pub fn is_cancelled(&self, fight: &Schedule, strike: &Strike) -> bool {
        let parried_on = self.parried_on.get(strike.attacker as usize).copied().flatten();
        strike.is_dropped || parried_on.is_some_and(|tick| strike.tick > tick && strike.tick - tick <= fight.stun_ticks)
    }

    /// Runs every tick before `until`, or to the fight's end.
    #[inline(always)]
    pub fn advance(&mut self, fight: &Schedule, input: Input, until: u32) {
        self.run(fight, input, until, false);
    }

    /// As [`Self::advance`], but stops and returns true as soon as a foe begins a move or a hit lands. The player's
    /// input for that tick is then still to come.
    #[inline(always)]
    pub fn watch(&mut self, fight: &Schedule, input: Input, until: u32) -> bool {
        self.run(fight, input, until, true)
    }

    #[inline(always)]
    fn run(&mut self, fight: &Schedule, input: Input, until: u32, stops_at_news: bool) -> bool {
        if (input.act.is_some() || input.face.is_some()) && self.tick < until && !self.is_over() {
            if self.happen(fight, input.guard) && stops_at_news {
                return true;
            }
            if let Some(act) = input.act.filter(|_| self.tally.health > 0.0)
                && self.act(fight, act)
            {
                self.hero.facing = input.face.unwrap_or(self.hero.facing);
            } else if let Some(bearing) = input.face
                && self.turn(fight, (input.guard, bearing), until, stops_at_news)
            {
                return true;
            }
        }
        if input.guard {
            self.keep::<true>(fight, until, stops_at_news)
        } else {
            self.keep::<false>(fight, until, stops_at_news)
        }
    }

    /// Runs until the hands are free and the guard is down, and then turns. Returns whether news stopped it first.
    #[inline(never)]
    fn turn(&mut self, fight: &Schedule, (is_down, bearing): (bool, f64), until: u32, stops_at_news: bool) -> bool {
        while self.tick < until && !self.is_over() {
            if self.happen(fight, is_down) && stops_at_news {
                return true;
            }
            if self.tick < self.hero.free_from {
                self.pass(fight, false, until.min(self.hero.free_from));
            } else if self.guard().state().is_raised() {
                self.pass(fight, is_down, if is_down { until } else { self.tick + 1 });
            } else {
                self.hero.facing = bearing;
                break;
            }
        }
        false
    }

    /// Runs with the button down or up throughout. The two are compiled apart, as nearly all time is spent here.
    #[inline(never)]
    fn keep<const IS_DOWN: bool>(&mut self, fight: &Schedule, until: u32, stops_at_news: bool) -> bool {
        while self.tick < until && !self.is_over() {
            if self.happen(fight, IS_DOWN) && stops_at_news {
                return true;
            }
            if IS_DOWN && self.tick >= self.hero.free_from {
                self.pass(fight, true, until);
            } else {
                self.pass(fight, false, if IS_DOWN { until.min(self.hero.free_from) } else { until });
            }
        }
        false
    }

    /// Ends this tick and those before `until` on which nothing happens.
    #[inline(always)]
    fn pass(&mut self, fight: &Schedule, held: bool, until: u32) {
        let stop = if S::MOVES { self.tick + 1 } else { until.min(self.next_event).min(self.last_tick + 1) };
        if S::MOVES {
            self.foes.iter_mut().filter_map(|foe| foe.shield.as_mut()).for_each(|shield| shield.catch_up(stop));
        }
        let mut tick = self.tick;
        while tick < stop {
            let before = self.hero.defender.guard;
            let (ticks, edges) = self.hero.defender.advance(held, self.frame_time, stop - tick);
            self.observer.passed(tick..tick + ticks, held, &before, self.hero.guard());
            // Only a guard that is held can drain.
            if held || before.state().is_raised() {
                self.tally.see_meter(self.hero.guard().meter());
            }
            tick += ticks;
            self.observer.edges(tick - 1, edges);
        }
        if S::MOVES {
            self.stage.step(fight, &self.hero, &self.foes, self.tick);
        }
        self.tick = stop;
    }

    /// All that happens on this tick before the player's input. Returns whether a player would take note of it.
    #[inline(always)]
    fn happen(&mut self, fight: &Schedule, held: bool) -> bool {
        if self.tick < self.next_event {
            return false;
        }
        let mut is_news = self.tick >= self.next_turn && self.take_turns(fight);
        if S::MOVES {
            self.stage.aim(fight, &self.foes, self.tick);
        }
        if self.tick == self.next_hit {
            self.land_hits(fight, held);
            is_news = true;
        }
        if self.tick == self.hero.due {
            self.take_effect(fight);
        }
        self.plan_event();
        is_news
    }

    #[inline]
    fn plan_event(&mut self) {
        self.next_event = self.next_hit.min(self.next_turn).min(self.hero.due);
    }

    #[inline]
    fn plan_hit(&mut self, fight: &Schedule) {
        self.next_hit = self.coming(fight).first().map_or(u32::MAX, |strike| strike.tick);
    }

    /// Returns whether the hero was able to.
    #[inline(always)]
    fn act(&mut self, fight: &Schedule, act: Act) -> bool {
        let Some(deed) = self.hero.begin(fight, act, self.tick) else { return false };
        self.observer.acted(deed);
        self.tally.see_meter(self.hero.guard().meter());
        self.next_event = self.next_event.min(self.hero.due);
        if fight.has_shields && fight.kit.attack(act).is_some() {
            self.spring_baits(fight, deed.works);
        }
        true
    }

    /// The first tick on which a press would raise the guard, if the button is up from now on.
    #[inline]
    pub fn ready_tick(&self) -> u32 {
        let (mut guard, mut tick) = (*self.guard(), self.tick);
        while guard.state() != State::Open || guard.release_owed() {
            tick += guard.skip(false, self.frame_time, if guard.state() == State::Open { 1 } else { u32::MAX }).0;
        }
        tick.max(self.hero.free_from)
    }

    /// The first tick on which the hero could begin an action, if nothing more happens.
    #[inline]
    pub fn acting_tick(&self, fight: &Schedule) -> u32 {
        match self.guard().state() {
            _ if self.hero.can_act(self.tick) => self.tick,
            State::Broken => self.ready_tick(),
            _ => self.hero.free_from.max(self.tick + fight.ticks(self.guard().stun_left()).max(1)),
        }
    }

    /// The guard as it would stand on `tick`, with the button at `held` until then and no hit.
    #[inline]
    pub fn guard_on(&self, tick: u32, held: bool) -> Guard {
        let (mut guard, mut now) = (*self.guard(), self.tick);
        while now < tick {
            now += guard.skip(held, self.frame_time, tick - now).0;
        }
        guard
    }

    pub fn totals(&self, fight: &Schedule) -> Totals {
        self.tally.totals(fight, self.last_tick, self.guard().meter())
    }

    /// The totals, had these hits let this much through: each a tick and an amount, in landing order.
    pub fn totals_hurt_by(&self, fight: &Schedule, wounds: impl Iterator<Item = (u32, f64)>) -> Totals {
        let mut tally = self.tally.unhurt(fight.health);
        for (tick, through) in wounds {
            tally.hurt(through, tick, fight.protection_ticks);
        }
        tally.totals(fight, self.last_tick, self.guard().meter())
    }
}
