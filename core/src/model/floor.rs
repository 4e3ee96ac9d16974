//! The arena's floor, and an enemy's body. Distances are in metres.

use serde::{Deserialize, Serialize};

use super::row::rows;
use super::{Bounds, Row};
use crate::units::Unit::Metres;

/// A place on the arena's floor, from its middle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

rows!(Point {
    x: Row::new("x", "Right", Metres, Bounds::FLOOR_X).required().arena().means("To the right of the floor's middle"),
    y: Row::new("y", "Ahead", Metres, Bounds::FLOOR_Y).required().arena().means("Ahead of the floor's middle"),
});

/// An enemy's body and behaviour. Its rows are [`super::Enemy`]'s.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Build {
    pub speed: f64,
    pub reach: f64,
    pub sight: Option<f64>,
    pub shield: bool,
    pub parry_chance: f64,
    pub retreats: bool,
    pub flinches: bool,
    pub formation: Formation,
    pub defensive_below: f64,
}

/// Where an enemy stands when it has company.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Formation {
    /// It comes straight at the player.
    #[default]
    Loose,
    Surround,
    /// Shoulder to shoulder, and one attacks at a time.
    Wall,
}

impl Point {
    /// The floor reaches this far each way.
    pub const CORNER: Self = Self { x: 8.0, y: 6.0 };
}

impl Formation {
    pub const ALL: [Self; 3] = [Self::Loose, Self::Surround, Self::Wall];

    /// As files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Loose => "loose",
            Self::Surround => "surround",
            Self::Wall => "wall",
        }
    }
}

impl Default for Build {
    fn default() -> Self {
        Self {
            speed: 2.6,
            reach: 1.8,
            sight: None,
            shield: false,
            parry_chance: 0.5,
            retreats: false,
            flinches: false,
            formation: Formation::Loose,
            defensive_below: 0.0,
        }
    }
}
