//! An encounter, prepared once for many rounds.

use guardsmith_runtime::Guard;

use crate::model::{Attack, Build, Fight, Move, Point, Spawn, Tuning, limits};
use crate::sim::{Repertoire, Schedule, Setup, Strike};
use crate::units::ticks;

/// How far from the player an enemy without a post begins, in metres.
const START_DISTANCE: f64 = 3.6;
/// Degrees a second.
const PLAYER_TURN: f64 = 900.0;
const ENEMY_TURN: f64 = 240.0;
/// How much of a throw is covered in a second, at its start.
const THROW_RATE: f64 = 12.0;
/// Of full speed, with the guard up.
const GUARDED_SPEED: f64 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Sparring {
    pub speed: f64,
    pub light: crate::model::HeroAttack,
    pub heavy: crate::model::HeroAttack,
    pub dodge: crate::model::Dodge,
}

#[derive(Debug)]
pub struct Arena {
    pub fight: Fight,
    pub setup: Setup,
    pub sparring: Sparring,
    pub rate: u32,
    /// What every guard covers, in degrees.
    pub arc: f64,
    /// How many ticks a parry stuns for, whoever makes it.
    pub stun: u32,
    pub entrants: Vec<Entrant>,
    pub(super) frame_time: f64,
    /// The most that each can turn in a tick.
    pub(super) player_turn: Point,
    pub(super) enemy_turn: Point,
}

/// What never changes about one of the encounter's enemies.
#[derive(Debug)]
pub struct Entrant {
    /// As an attacker.
    pub name: String,
    /// Its enemy's index in the tuning.
    pub enemy: usize,
    pub build: Build,
    pub health: f64,
    pub start: Point,
    pub patrol: Vec<Point>,
    pub techniques: Vec<Technique>,
    pub(super) repertoire: Repertoire,
    pub(super) least_pause: u32,
}

#[derive(Debug)]
pub struct Technique {
    pub played: Move,
    /// For a first hit on tick 0.
    pub(super) hits: Vec<Strike>,
}

impl Arena {
    pub const PLAYER_START: Point = Point { x: 0.0, y: -1.5 };

    pub fn new(tuning: &Tuning, fight: &Fight) -> Self {
        let (rate, own_stun) = (tuning.tick_rate, fight.stun(&tuning.values));
        let turn = |degrees: f64| Point::towards((degrees / f64::from(rate)).min(180.0));
        let entrant = |(foe, name)| Entrant::new(tuning, foe, name);
        let stun = if own_stun > 0.0 { own_stun } else { 0.8 };
        Self {
            fight: fight.clone(),
            setup: Setup::new(tuning, None),
            sparring: Sparring {
                speed: tuning.hero.speed,
                light: tuning.hero.light.unwrap_or(crate::model::HeroAttack::LIGHT),
                heavy: tuning.hero.heavy.unwrap_or(crate::model::HeroAttack::HEAVY),
                dodge: tuning.hero.dodge.unwrap_or_default(),
            },
            rate,
            arc: fight.arc(&tuning.values),
            stun: ticks::in_length(stun.min(limits::FIGHT_SECONDS), rate),
            entrants: fight.enemies.iter().zip(tuning.attacker_names(fight)).map(entrant).collect(),
            frame_time: 1.0 / f64::from(rate),
            player_turn: turn(PLAYER_TURN),
            enemy_turn: turn(ENEMY_TURN),
        }
    }

    pub fn ticks(&self, seconds: f64) -> u32 {
        ticks::in_length(seconds, self.rate)
    }

    pub(super) fn guard(&self) -> Guard {
        Guard::new(self.setup.values.for_guard())
    }

    /// How far someone walks in a tick.
    pub(super) fn stride(&self, speed: f64, is_guarding: bool) -> f64 {
        speed * self.frame_time * if is_guarding { GUARDED_SPEED } else { 1.0 }
    }

    /// Takes one tick's part out of what is left of a throw.
    pub(super) fn flight(&self, thrown: &mut Point) -> Point {
        let part = if thrown.dot(*thrown) < 1e-6 { *thrown } else { *thrown * (THROW_RATE * self.frame_time).min(1.0) };
        *thrown = *thrown - part;
        part
    }
}

impl Entrant {
    fn new(tuning: &Tuning, foe: &Spawn, name: String) -> Self {
        let index = tuning.enemy_index(&foe.enemy).expect("a valid encounter names the tuning's enemies");
        let (enemy, rate) = (&tuning.enemies[index], tuning.tick_rate);
        let technique = |played: &Move| {
            let alone =
                Fight { attacks: vec![Attack::of_move(0.0, "", played)], ..Fight::new("", limits::FIGHT_SECONDS) };
            Technique { played: played.clone(), hits: Schedule::new(&alone, rate, &tuning.values).strikes }
        };
        let at_its_angle = Arena::PLAYER_START + Point::towards(foe.angle) * START_DISTANCE;
        Self {
            name,
            enemy: index,
            build: enemy.build,
            health: enemy.health.unwrap_or(150.0),
            start: foe.patrol.first().unwrap_or(&at_its_angle).on_floor(),
            patrol: foe.patrol.iter().map(|point| point.on_floor()).collect(),
            techniques: enemy.moves.iter().map(technique).collect(),
            repertoire: Repertoire::new(enemy, rate),
            least_pause: ticks::in_length(enemy.pause.min, rate),
        }
    }
}
