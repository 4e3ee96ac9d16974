//! Enemies, and what they do in an encounter.

use super::{Build, Swing};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Enemy {
    pub name: String,
    /// The wait before each move or combo.
    pub pause: Pause,
    pub moves: Vec<Move>,
    pub combos: Vec<Combo>,
    /// Only the arena uses it.
    pub build: Build,
}

/// Drawn evenly, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Pause {
    pub min: f64,
    pub max: f64,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Move {
    pub name: String,
    /// How often it is drawn. At 0 it is played only inside combos.
    pub weight: f64,
    pub swing: Swing,
    /// In the arena: the width of what it hits, in degrees.
    pub arc: f64,
    /// In the arena: how far it throws the player, in metres.
    pub knockback: f64,
}

/// Moves of one enemy, by name, played back to back.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Combo {
    pub name: String,
    pub moves: Vec<String>,
    pub weight: f64,
}

impl Default for Pause {
    fn default() -> Self {
        Self { min: 0.8, max: 2.0 }
    }
}

impl Move {
    pub const USUAL_ARC: f64 = 90.0;

    pub fn new(name: impl Into<String>, swing: Swing) -> Self {
        Self { name: name.into(), weight: 1.0, swing, arc: Self::USUAL_ARC, knockback: 0.0 }
    }
}

impl Enemy {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            pause: Pause::default(),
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
}
