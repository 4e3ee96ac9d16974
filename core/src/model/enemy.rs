//! Enemies, and what they do in an encounter. Lengths are in seconds.

use serde::{Deserialize, Serialize};

use super::row::rows;
use super::{Bounds, Build, Row, Swing};
use crate::units::Unit::{Degrees, Factor, Metres, Points, PointsPerSecond, Seconds, Share};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub name: String,
    /// The wait before each move or combo.
    pub pause: Pause,
    pub health: Option<f64>,
    pub posture: Option<f64>,
    pub posture_regen: f64,
    pub stagger: f64,
    pub stagger_damage: f64,
    /// Those after the first, so `phases[0]` is phase 2.
    pub phases: Vec<Phase>,
    pub moves: Vec<Move>,
    pub combos: Vec<Combo>,
    pub build: Build,
}

/// Drawn evenly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    pub min: f64,
    pub max: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    pub below: f64,
    pub speed: f64,
    /// In place of the enemy's, and not divided by `speed`.
    pub pause: Option<Pause>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub name: String,
    pub weight: f64,
    pub swing: Swing,
    pub cooldown: f64,
    /// Those that it is drawn in, from 1. Empty is all.
    pub phases: Vec<u32>,
    pub arc: f64,
    pub knockback: f64,
}

/// Moves of one enemy, by name, played back to back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combo {
    pub name: String,
    pub moves: Vec<String>,
    pub weight: f64,
}

const WEIGHT: Row = Row::new("weight", "Weight", Points, Bounds::WEIGHT)
    .up_to(10.0)
    .by(0.25)
    .means("How often it is drawn. A move of weight 0 is played only inside combos");

rows!(Enemy {
    health: Row::new("health", "Health", Points, Bounds::POSITIVE).up_to(1000.0).by(10.0).starting(150.0).or("none")
        .tuned().means("Without it, the enemy cannot fall"),
    posture: Row::new("posture", "Posture", Points, Bounds::POSITIVE).up_to(400.0).by(5.0).starting(100.0).or("none")
        .tuned().means("Parries and blows fill it, and the enemy staggers when it is full"),
    posture_regen: Row::new("postureRegen", "Posture regen", PointsPerSecond, Bounds::AMOUNT).up_to(30.0).by(0.5)
        .tuned().means("How fast its posture empties again"),
    stagger: Row::new("stagger", "Stagger time", Seconds, Bounds::LENGTH).up_to(6.0).tuned()
        .means("How long a staggered enemy does nothing"),
    stagger_damage: Row::new("staggerDamage", "Stagger damage", Share, Bounds::SHARE).tuned()
        .means("Part of its full health that a stagger takes; all of it is a deathblow"),
    build.speed: Row::new("speed", "Walking speed", PointsPerSecond, Bounds::DISTANCE).up_to(10.0).by(0.1).arena()
        .means("Metres a second"),
    build.reach: Row::new("reach", "Reach", Metres, Bounds::REACH).arena().means("How far its moves reach"),
    build.sight: Row::new("sight", "Sight", Metres, Bounds::DISTANCE).starting(5.0).or("none").arena()
        .means("It keeps to its post or patrol until the hero is this near and in front; without it, it attacks at once"),
    build.shield: Row::switch("shield", "Shield").means("It carries the tuned guard"),
    build.parry_chance: Row::new("parryChance", "Parry chance", Share, Bounds::SHARE)
        .means("The chance that, having blocked a blow with its shield, it tries to parry the next"),
    build.retreats: Row::switch("retreats", "Retreats").arena().means("It backs off after attacking"),
    build.flinches: Row::switch("flinches", "Flinches").means("A blow stops its attack"),
    build.defensive_below: Row::new("defensiveBelow", "Defensive below", Share, Bounds::SHARE)
        .means("At this part of its health it pauses twice as long"),
});

rows!(Pause {
    min: Row::new("min", "Shortest pause", Seconds, Bounds::LENGTH)
        .up_to(4.0)
        .in_seconds()
        .tuned()
        .means("The least that it waits before a move or combo"),
    max: Row::new("max", "Longest pause", Seconds, Bounds::LENGTH)
        .up_to(6.0)
        .in_seconds()
        .tuned()
        .means("The most that it waits before a move or combo"),
});

rows!(Phase {
    below: Row::new("below", "Starts at health", Share, Bounds::SHARE.without_low())
        .required()
        .means("It begins with the next move once health is at most this part of full"),
    speed: Row::new("speed", "Speed", Factor, Bounds::SPEED)
        .tuned()
        .means("Divides the moves' lengths, and the enemy's pause unless the phase has its own"),
});

rows!(Move {
    weight: WEIGHT,
    cooldown: Row::new("cooldown", "Cooldown", Seconds, Bounds::LENGTH)
        .up_to(20.0)
        .in_seconds()
        .tuned()
        .means("The least time from one start of the move to the next"),
    arc: Row::new("arc", "Arc", Degrees, Bounds::ARC).arena().means("The width of what it hits"),
    knockback: Row::new("knockback", "Knockback", Metres, Bounds::DISTANCE)
        .means("How far its last hit throws the hero, which stops a blow; half as far when blocked"),
});

rows!(Combo { weight: WEIGHT });

impl Default for Pause {
    fn default() -> Self {
        Self { min: 0.8, max: 2.0 }
    }
}

impl Phase {
    pub fn new(below: f64) -> Self {
        Self { below, speed: 1.0, pause: None }
    }
}

impl Move {
    pub const USUAL_ARC: f64 = 90.0;

    pub fn new(name: impl Into<String>, swing: Swing) -> Self {
        let (name, phases) = (name.into(), Vec::new());
        Self { name, weight: 1.0, swing, cooldown: 0.0, phases, arc: Self::USUAL_ARC, knockback: 0.0 }
    }

    /// Phases count from 1.
    pub fn is_in_phase(&self, phase: u32) -> bool {
        self.phases.is_empty() || self.phases.contains(&phase)
    }
}

impl Combo {
    pub fn new(name: impl Into<String>, moves: Vec<String>) -> Self {
        Self { name: name.into(), moves, weight: 1.0 }
    }
}

impl Enemy {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            pause: Pause::default(),
            health: None,
            posture: None,
            posture_regen: 0.0,
            stagger: 2.0,
            stagger_damage: 0.0,
            phases: Vec::new(),
            moves: Vec::new(),
            combos: Vec::new(),
            build: Build::default(),
        }
    }

    pub fn move_index(&self, name: &str) -> Option<usize> {
        self.moves.iter().position(|known| known.name == name)
    }

    /// Everything that it can draw: a weight above 0, and the indices of the moves that are then played.
    pub fn choices(&self) -> impl Iterator<Item = (f64, Vec<usize>)> {
        let alone = self.moves.iter().enumerate().map(|(index, it)| (it.weight, vec![index]));
        let steps = |combo: &Combo| combo.moves.iter().filter_map(|name| self.move_index(name)).collect();
        alone.chain(self.combos.iter().map(move |combo| (combo.weight, steps(combo)))).filter(|choice| choice.0 > 0.0)
    }

    /// From 1.
    pub fn phase_numbers(&self) -> std::ops::RangeInclusive<u32> {
        1..=self.phases.len() as u32 + 1
    }

    /// The [`Self::choices`] whose moves are all in this phase.
    pub fn choices_in(&self, phase: u32) -> impl Iterator<Item = (f64, Vec<usize>)> {
        self.choices().filter(move |(_, moves)| moves.iter().all(|&index| self.moves[index].is_in_phase(phase)))
    }

    /// What divides its moves' lengths in this phase, and the pause then.
    pub fn pace_in(&self, phase: u32) -> (f64, Pause) {
        let Some(Phase { speed, pause, .. }) = phase.checked_sub(2).map(|index| self.phases[index as usize]) else {
            return (1.0, self.pause);
        };
        (speed, pause.unwrap_or(self.pause.divided(speed)))
    }
}

impl Pause {
    #[must_use]
    pub fn divided(self, speed: f64) -> Self {
        let [min, max] = [self.min, self.max].map(|length| crate::units::number::tidy(length / speed));
        Self { min, max }
    }
}
