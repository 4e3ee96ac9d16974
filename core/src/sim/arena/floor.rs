//! The stage on which bodies have places.

use guardsmith_runtime::inside_arc;

use super::{Area, BODY};
use crate::model::Point;
use crate::sim::{Cut, Entry, Foe, Hero, HitOutcome, Schedule, Stage, Strike};

pub const HERO_START: Point = Point { x: 0.0, y: -1.5 };
/// How far from the hero an enemy without a post begins, in metres.
const START_DISTANCE: f64 = 3.6;
const ENGAGED_DISTANCE: f64 = 1.5;
/// How far beyond its reach an enemy will begin a move, and the furthest that it steps into one.
const ATTACKING_GAP: f64 = 0.8;
const LUNGE: f64 = 1.2;
/// It steps in until the hero is at this share of its reach.
const STRIKING_SHARE: f64 = 0.65;
/// Cosines: within 10° it faces the hero, and beyond 35° it is flanked.
const FACING: f64 = 0.985;
const FLANKED: f64 = 0.82;
/// Degrees a second.
const ENEMY_TURN: f64 = 240.0;

#[derive(Clone, Debug)]
pub struct Floor {
    pub hero: Point,
    /// Where a person walks, at full speed from a length of 1. A simulated player has none, and keeps close to the
    /// nearest foe.
    pub walk: Option<Point>,
    /// By foe.
    pub bodies: Vec<Body>,
    /// Each hit that covered the hero and each blow that met a foe, in order.
    pub impacts: Vec<Impact>,
    pub(super) thrown: Point,
    /// Whether the hero moved at most of full speed on the last tick.
    pub(super) is_running: bool,
    pub(super) frame_time: f64,
    /// The most that an enemy can turn in a tick, with its shield down and with it up.
    pub(super) turns: [Point; 2],
    tick: u32,
}

#[derive(Clone, Debug)]
pub struct Body {
    pub at: Point,
    pub facing: Point,
    /// The move that it is making, with the ground that it will hit, which is fixed as the wind-up begins.
    pub attack: Option<(Cut, Area)>,
    /// Until it notices the hero: the point of its patrol that it is on its way to.
    pub watching: Option<usize>,
    pub(super) is_standing: bool,
    pub(super) is_guarding: bool,
    pub(super) thrown: Point,
}

/// For showing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub tick: u32,
    pub at: Point,
    /// The direction to whoever dealt it.
    pub from: Point,
    pub struck: Struck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    /// By this hit of this attack.
    Hero {
        attack: usize,
        part: u16,
    },
    Foe(usize),
}

impl Floor {
    pub fn new(fight: &Schedule) -> Self {
        let turn = |degrees: f64| Point::towards((degrees / f64::from(fight.rate)).min(180.0));
        Self {
            hero: HERO_START,
            walk: None,
            bodies: fight.entries.iter().map(Body::new).collect(),
            impacts: Vec::new(),
            thrown: Point::ZERO,
            is_running: false,
            frame_time: 1.0 / f64::from(fight.rate),
            turns: [ENEMY_TURN, ENEMY_TURN / 4.0].map(turn),
            tick: 0,
        }
    }

    /// For a simulated player, who begins as in the figures: among the foes, but for those who keep a post.
    pub fn engaged(fight: &Schedule) -> Self {
        let mut floor = Self::new(fight);
        for (body, entry) in floor.bodies.iter_mut().zip(&fight.entries) {
            if entry.patrol.is_empty() && body.watching.is_none() {
                body.at = HERO_START + Point::towards(entry.angle) * ENGAGED_DISTANCE;
            }
        }
        floor
    }

    /// The index of the nearest standing foe among those that `counts` accepts.
    pub fn nearest(&self, counts: impl Fn(usize) -> bool) -> Option<usize> {
        let standing = self.bodies.iter().enumerate().filter(|&(index, body)| body.is_standing && counts(index));
        let gaps = standing.map(|(index, body)| (index, (body.at - self.hero).dot(body.at - self.hero)));
        gaps.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
    }
}

impl Body {
    /// Where one begins.
    pub fn start(entry: &Entry) -> Point {
        entry.patrol.first().copied().unwrap_or(HERO_START + Point::towards(entry.angle) * START_DISTANCE).on_floor()
    }

    fn new(entry: &Entry) -> Self {
        let (at, looks_at) = (Self::start(entry), entry.patrol.get(1).copied().unwrap_or(HERO_START));
        Self {
            at,
            facing: (looks_at - at).unit(),
            attack: None,
            watching: entry.repertoire.enemy.build.sight.map(|_| 0),
            is_standing: true,
            is_guarding: false,
            thrown: Point::ZERO,
        }
    }

    fn aim(&mut self, entry: &Entry, cut: Cut, hero: Point) {
        let (enemy, to_hero) = (&entry.repertoire.enemy, hero - self.at);
        if !self.is_guarding {
            self.facing = to_hero.unit();
        }
        let gap = to_hero.dot(self.facing) - (enemy.build.reach * STRIKING_SHARE).max(2.0 * BODY);
        let origin = (self.at + self.facing * gap.clamp(0.0, LUNGE.min(enemy.build.speed))).on_floor();
        let area = Area { origin, facing: self.facing, reach: enemy.build.reach, arc: enemy.moves[cut.played].arc };
        self.attack = Some((cut, area));
    }
}

impl Stage for Floor {
    const MOVES: bool = true;

    /// In whole degrees, so that a round that is kept as a script holds the very angles.
    fn bearing(&self, _fight: &Schedule, foe: usize) -> f64 {
        Point::AHEAD.degrees_to(self.bodies[foe].at - self.hero).round() + 0.0
    }

    fn gap(&self, foe: usize, reach: f64) -> f64 {
        ((self.bodies[foe].at - self.hero).length() - BODY - reach).max(0.0)
    }

    fn may_attack(&self, fight: &Schedule, foe: usize) -> bool {
        let (body, to_hero) = (&self.bodies[foe], self.hero - self.bodies[foe].at);
        body.watching.is_none()
            && to_hero.length() <= fight.entries[foe].repertoire.enemy.build.reach + ATTACKING_GAP
            && body.facing.dot(to_hero.unit()) >= if body.is_guarding { FACING } else { FLANKED }
    }

    fn reaches_hero(&self, foe: usize) -> bool {
        self.bodies[foe].attack.is_none_or(|(_, area)| area.touches(self.hero))
    }

    fn faces_hero(&self, fight: &Schedule, foe: usize) -> bool {
        inside_arc(self.bodies[foe].facing.degrees_to(self.hero - self.bodies[foe].at), fight.arc)
    }

    fn aim(&mut self, fight: &Schedule, foes: &[Foe], tick: u32) {
        self.tick = tick;
        for ((body, foe), entry) in self.bodies.iter_mut().zip(foes).zip(&fight.entries) {
            match foe.cut_at(&entry.repertoire, tick) {
                Some(cut) if body.attack.is_none_or(|(aimed, _)| aimed != cut) => body.aim(entry, cut, self.hero),
                Some(_) => {}
                None => body.attack = None,
            }
            if let Some((_, area)) = body.attack.filter(|(cut, _)| cut.lands == tick) {
                body.at = area.origin;
            }
        }
    }

    fn hero_was_hit(&mut self, strike: &Strike, outcome: HitOutcome, throw: f64) {
        let foe = strike.attacker as usize;
        if outcome == HitOutcome::Dodged && !self.reaches_hero(foe) {
            return;
        }
        let (body, struck) = (&self.bodies[foe], Struck::Hero { attack: strike.attack, part: strike.part });
        let from = (body.at - self.hero).unit();
        self.impacts.push(Impact { tick: strike.tick, at: self.hero, from, struck });
        self.thrown += from * -throw;
    }

    fn foe_was_hit(&mut self, foe: usize, knockback: f64) {
        let (body, from) = (self.bodies[foe].at, (self.hero - self.bodies[foe].at).unit());
        self.bodies[foe].thrown += from * -knockback;
        self.impacts.push(Impact { tick: self.tick, at: body, from, struck: Struck::Foe(foe) });
        self.wake();
    }

    fn step(&mut self, fight: &Schedule, hero: &Hero, foes: &[Foe], tick: u32) {
        for (body, foe) in self.bodies.iter_mut().zip(foes) {
            (body.is_standing, body.is_guarding) = (foe.is_standing(), foe.is_guarding());
            body.attack = body.attack.filter(|_| tick < foe.busy_until);
        }
        self.keep_watch(fight);
        self.move_hero(fight, hero, tick);
        (0..foes.len()).for_each(|index| self.move_foe(fight, foes, index, tick));
        self.jostle(hero.is_invulnerable(tick));
    }
}
