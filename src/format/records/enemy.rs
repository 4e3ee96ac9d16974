use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, amount, changed, degrees, fields, points, text, within};
use super::sparring::{self, SavedBuild};
use super::swing::{self, SavedSwing};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, Combo, Enemy, Move, Pause, limits};
use crate::units::Unit;

/// What encounters are made of. Lengths are in seconds.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedEnemy<'a> {
    /// Unique among the enemies.
    name: &'a str,
    pause: Option<SavedPause>,
    #[serde(flatten)]
    build: SavedBuild,
    #[schemars(default, length(max = limits::MOVES))]
    moves: Vec<SavedMove<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::COMBOS))]
    combos: Vec<SavedCombo<'a>>,
}

/// The wait before each move or combo, drawn evenly from this range.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedPause {
    #[schemars(transform = within(Bounds::LENGTH))]
    min: f64,
    #[schemars(transform = within(Bounds::LENGTH))]
    max: f64,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedMove<'a> {
    /// Unique among this enemy's moves.
    name: &'a str,
    /// Of the first hit.
    #[schemars(transform = within(Bounds::DAMAGE))]
    damage: f64,
    unblockable: Option<bool>,
    #[serde(flatten)]
    swing: SavedSwing,
    /// How often it is drawn; 1 when left out. At 0 it is played only inside combos.
    #[schemars(transform = within(Bounds::WEIGHT))]
    weight: Option<f64>,
    /// In the arena: the width of what it hits, in degrees.
    #[schemars(transform = within(Bounds::ARC))]
    arc: Option<f64>,
    /// In the arena: how far it throws the player, in metres.
    #[schemars(transform = within(Bounds::DISTANCE))]
    knockback: Option<f64>,
}

/// Moves that are played back to back.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedCombo<'a> {
    /// Unique among this enemy's combos.
    name: &'a str,
    #[schemars(length(min = 1, max = limits::COMBO_MOVES))]
    moves: &'a [String],
    /// How often it is drawn; 1 when left out.
    #[schemars(transform = within(Bounds::WEIGHT))]
    weight: Option<f64>,
}

impl<'a> From<&'a Enemy> for SavedEnemy<'a> {
    fn from(Enemy { name, pause, moves, combos, build }: &'a Enemy) -> Self {
        let combo =
            |Combo { name, moves, weight }: &'a Combo| SavedCombo { name, moves, weight: changed(*weight, 1.0) };
        Self {
            name,
            pause: changed(*pause, Pause::default()).map(|Pause { min, max }| SavedPause { min, max }),
            build: (*build).into(),
            moves: moves.iter().map(SavedMove::from).collect(),
            combos: combos.iter().map(combo).collect(),
        }
    }
}

impl<'a> From<&'a Move> for SavedMove<'a> {
    fn from(Move { name, weight, swing, arc, knockback }: &'a Move) -> Self {
        Self {
            name,
            damage: swing.damage,
            unblockable: changed(swing.unblockable, false),
            swing: SavedSwing::new(swing, |key| swing::is_unusual(swing, key)),
            weight: changed(*weight, 1.0),
            arc: changed(*arc, Move::USUAL_ARC),
            knockback: changed(*knockback, 0.0),
        }
    }
}

pub fn enemy(node: &Node, rate: u32) -> Read<Enemy> {
    let [a, b, c, d, e, f, g, h, i, j] = sparring::BUILD_KEYS;
    let [name, pause_field, moves, combos, build @ ..] =
        fields(node, ["name", "pause", "moves", "combos", a, b, c, d, e, f, g, h, i, j])?;
    Ok(Enemy {
        name: name.required(text)?,
        pause: pause_field.or(Pause::default(), |node| pause(node, rate))?,
        moves: moves.list(|node| played(node, rate))?,
        combos: combos.list(combo)?,
        build: sparring::build(build)?,
    })
}

fn pause(node: &Node, rate: u32) -> Read<Pause> {
    let [min, max] = fields(node, ["min", "max"])?;
    let (usual, seconds) = (Pause::default(), amount(Unit::Seconds, rate));
    Ok(Pause { min: min.or(usual.min, seconds)?, max: max.or(usual.max, seconds)? })
}

fn played(node: &Node, rate: u32) -> Read<Move> {
    let [a, b, c, d, e, f, g, h, i] = swing::KEYS;
    let [name, weight, arc, knockback, numbers @ ..] =
        fields(node, ["name", "weight", "arc", "knockback", a, b, c, d, e, f, g, h, i])?;
    Ok(Move {
        name: name.required(text)?,
        weight: weight.or(1.0, points)?,
        swing: swing::swing(numbers, false, rate)?,
        arc: arc.or(Move::USUAL_ARC, degrees)?,
        knockback: knockback.or(0.0, points)?,
    })
}

fn combo(node: &Node) -> Read<Combo> {
    let [name, moves, weight] = fields(node, ["name", "moves", "weight"])?;
    Ok(Combo { name: name.required(text)?, moves: moves.list(text)?, weight: weight.or(1.0, points)? })
}
