//! An enemy in a round, and the course of its attacks.

use guardsmith_runtime::Guard;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{Area, Arena, BODY, Entrant, Ramp};
use crate::model::Point;
use crate::sim::Strike;

/// The furthest that it steps into a move, in metres.
pub(super) const LUNGE: f64 = 1.2;
/// It steps in until the player is at this share of its reach.
const STRIKING_SHARE: f64 = 0.65;
const RETREAT_SECONDS: f64 = 0.7;
const DEFENSIVE_PAUSE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// At its post, or on its way to this point of its patrol.
    Watching(usize),
    /// Closing in, or waiting for its turn.
    Stalking,
    /// With the ground that the move will hit, which is fixed as its wind-up begins.
    Attacking(Cut, Area),
    Retreating {
        until: u32,
    },
    Stunned {
        until: u32,
    },
    Fallen {
        since: u32,
    },
}

/// One move of an attack, laid out on ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub technique: usize,
    pub began: u32,
    /// From here to the first hit nothing shows when that will land.
    pub blind_from: u32,
    pub lands: u32,
    pub last_lands: u32,
    pub recovers: u32,
    pub ends: u32,
}

#[derive(Clone, Debug)]
pub struct Opponent {
    pub at: Point,
    pub facing: Point,
    pub health: f64,
    pub shield: Option<Guard>,
    pub phase: Phase,
    pub is_defensive: bool,
    /// The tick from which it wants to attack.
    pub(super) ready: u32,
    /// The moves and hits still to come in this attack, the next at the end. A hit's `source` is its technique.
    pub(super) cuts: Vec<Cut>,
    pub(super) hits: Vec<Strike>,
    /// Until this tick, someone who knows it can strike in safety.
    pub(super) open_until: u32,
    /// Until this tick it keeps its shield down, to parry.
    pub(super) baits_until: u32,
    /// For how many ticks the player has been off to one side.
    pub(super) flanked_for: u32,
    pub(super) thrown: Point,
    /// Apart, so that what the player does to its shield leaves the order of its moves alone.
    pub(super) whims: Pcg64Mcg,
    draws: Pcg64Mcg,
}

impl Cut {
    /// How far its wind-up shows as having come at `moment`, in ticks. It stands still through the blind time.
    pub fn shown_progress(&self, moment: f64) -> f64 {
        let shown = moment.min(self.blind_from.into()) - f64::from(self.began);
        if moment >= f64::from(self.lands) { 1.0 } else { shown.max(0.0) / f64::from((self.lands - self.began).max(1)) }
    }
}

impl Opponent {
    pub(super) fn new(arena: &Arena, index: usize, order: u32) -> Self {
        let entrant = &arena.entrants[index];
        let stream = arena.setup.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (0x200 + index as u64) << 32;
        let mut draws = Pcg64Mcg::seed_from_u64(stream ^ u64::from(order));
        let looks_at = entrant.patrol.get(1).copied().unwrap_or(Arena::PLAYER_START);
        Self {
            at: entrant.start,
            facing: (looks_at - entrant.start).unit(),
            health: entrant.health,
            shield: entrant.build.shield.then(|| arena.guard()),
            phase: if entrant.build.sight.is_some() { Phase::Watching(0) } else { Phase::Stalking },
            is_defensive: false,
            ready: entrant.repertoire.pause(&mut draws),
            cuts: Vec::new(),
            hits: Vec::new(),
            open_until: 0,
            baits_until: 0,
            flanked_for: 0,
            thrown: Point::ZERO,
            whims: Pcg64Mcg::from_rng(&mut draws),
            draws,
        }
    }

    pub fn is_standing(&self) -> bool {
        !matches!(self.phase, Phase::Fallen { .. })
    }

    pub fn is_attacking(&self) -> bool {
        matches!(self.phase, Phase::Attacking(..))
    }

    /// Whether a hit of its attack is still to land.
    pub fn is_striking(&self) -> bool {
        !self.hits.is_empty()
    }

    pub fn is_guarding(&self) -> bool {
        self.shield.as_ref().is_some_and(|shield| shield.state().is_raised())
    }

    pub(super) fn is_engaged(&self) -> bool {
        !matches!(self.phase, Phase::Fallen { .. } | Phase::Watching(_))
    }

    /// Draws a move or a combo, and lays all of it out from this tick.
    pub(super) fn attack(&mut self, entrant: &Entrant, now: &Moment) {
        let (arena, mut began) = (now.arena, now.tick);
        let Some(moves) = entrant.repertoire.choice(&mut self.draws) else { return self.ready = u32::MAX };
        for &technique in moves {
            let (swing, hits) = (&entrant.techniques[technique].played.swing, &entrant.techniques[technique].hits);
            let wind_up = now.ramp.wind_up(arena.ticks(swing.startup), arena);
            let (lands, blind) = (began.saturating_add(wind_up), arena.ticks(swing.blind).min(wind_up));
            let last_lands = lands.saturating_add(swing.flurry_ticks(arena.rate));
            let recovers = last_lands.saturating_add(arena.ticks(swing.active));
            let ends = recovers.saturating_add(arena.ticks(swing.recovery));
            self.cuts.push(Cut { technique, began, blind_from: lands - blind, lands, last_lands, recovers, ends });
            let placed = |hit: &Strike| Strike {
                tick: lands.saturating_add(hit.tick),
                cue: now.tick.into(),
                ends,
                source: technique as u32,
                ..*hit
            };
            self.hits.extend(hits.iter().map(placed));
            // A move lasts until its last hit has landed, even when nothing follows that.
            began = ends.max(last_lands.saturating_add(1));
        }
        self.cuts.reverse();
        self.hits.reverse();
        self.open_until = 0;
        self.next_cut(entrant, now);
    }

    /// Moves on from whatever ends on this tick.
    pub(super) fn keep_time(&mut self, entrant: &Entrant, now: &Moment) {
        match self.phase {
            Phase::Attacking(cut, _) if now.tick >= cut.ends && now.tick > cut.last_lands => {
                self.next_cut(entrant, now)
            }
            Phase::Retreating { until } | Phase::Stunned { until } if now.tick >= until => self.phase = Phase::Stalking,
            _ => {}
        }
    }

    fn next_cut(&mut self, entrant: &Entrant, now: &Moment) {
        let Some(cut) = self.cuts.pop() else {
            let until = now.tick + now.arena.ticks(RETREAT_SECONDS);
            let retreats = entrant.build.retreats && !self.is_defensive;
            self.phase = if retreats { Phase::Retreating { until } } else { Phase::Stalking };
            return self.rest(entrant, now);
        };
        let (to_player, reach) = (now.player - self.at, entrant.build.reach);
        if !self.is_guarding() {
            self.facing = to_player.unit();
        }
        let gap = to_player.dot(self.facing) - (reach * STRIKING_SHARE).max(2.0 * BODY);
        let origin = (self.at + self.facing * gap.clamp(0.0, LUNGE.min(entrant.build.speed))).on_floor();
        let arc = entrant.techniques[cut.technique].played.arc;
        self.phase = Phase::Attacking(cut, Area { origin, facing: self.facing, reach, arc });
    }

    pub(super) fn rest(&mut self, entrant: &Entrant, now: &Moment) {
        let pause = now.ramp.pause(entrant.repertoire.pause(&mut self.draws), now.arena);
        self.ready = now.tick.saturating_add(pause.saturating_mul(if self.is_defensive { DEFENSIVE_PAUSE } else { 1 }));
    }

    /// Takes the next hit if it lands on `tick`.
    pub(super) fn due_hit(&mut self, entrant: &Entrant, tick: u32) -> Option<(Strike, Cut, Area)> {
        let Phase::Attacking(cut, area) = self.phase else { return None };
        let hit = self.hits.pop_if(|hit| hit.tick <= tick)?;
        if self.hits.is_empty() {
            self.open_until = cut.ends.saturating_add(self.unguarded_rest(entrant));
        }
        Some((hit, cut, area))
    }

    /// Stops its attack, and keeps it from doing anything for `ticks` after this one.
    pub(super) fn stun(&mut self, ticks: u32, entrant: &Entrant, now: &Moment) {
        let earlier = if let Phase::Stunned { until } = self.phase { until } else { 0 };
        let until = earlier.max(now.tick + ticks + 1);
        if self.is_attacking() {
            self.rest(entrant, &Moment { tick: until, ..*now });
            self.open_until = until + self.unguarded_rest(entrant);
        }
        self.open_until = self.open_until.max(until);
        self.drop_attack(Phase::Stunned { until });
    }

    pub(super) fn drop_attack(&mut self, phase: Phase) {
        self.phase = phase;
        self.cuts.clear();
        self.hits.clear();
    }

    /// Comes back whole, at its start, and goes on with its order of moves.
    pub(super) fn return_to_fight(&mut self, index: usize, now: &Moment) {
        let (draws, whims) = (self.draws.clone(), self.whims.clone());
        *self = Self { draws, whims, phase: Phase::Stalking, ..Self::new(now.arena, index, 0) };
        self.rest(&now.arena.entrants[index], now);
    }

    fn unguarded_rest(&self, entrant: &Entrant) -> u32 {
        if self.shield.is_some() { 0 } else { entrant.least_pause }
    }
}

/// What every enemy knows on a tick.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub arena: &'a Arena,
    pub tick: u32,
    pub ramp: Ramp,
    pub player: Point,
}
