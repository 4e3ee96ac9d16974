use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, Record, changed, named, text, whole};
use super::numbers::{Saved, numbers};
use super::swing::{self, SavedSwing};
use crate::format::syntax::tree::Node;
use crate::model::{Bounds, Combo, Enemy, Formation, Move, Numbers, Pause, Phase, Swing, limits, lookup};

/// What encounters are made of.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedEnemy<'a> {
    /// Unique among the enemies.
    name: &'a str,
    /// The wait before each move or combo, drawn evenly from this range.
    pause: Option<Saved<Pause>>,
    #[serde(flatten)]
    numbers: Saved<Enemy>,
    /// Where it stands in the arena when it has company. In a wall, one attacks at a time.
    #[schemars(extend("enum" = Formation::ALL.map(Formation::name)))]
    formation: Option<&'static str>,
    /// Those after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::PHASES))]
    phases: Vec<SavedPhase>,
    #[schemars(default, length(max = limits::MOVES))]
    moves: Vec<SavedMove<'a>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::COMBOS))]
    combos: Vec<SavedCombo<'a>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedPhase {
    #[serde(flatten)]
    numbers: Saved<Phase>,
    /// In place of the enemy's.
    pause: Option<Saved<Pause>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("required" = ["name", "damage"]))]
struct SavedMove<'a> {
    /// Unique among this enemy's moves.
    name: &'a str,
    #[serde(flatten)]
    swing: SavedSwing,
    #[serde(flatten)]
    numbers: Saved<Move>,
    /// Those that it is drawn in, from 1; all when left out.
    phases: Option<&'a [u32]>,
}

/// Moves that are played back to back, in the phases that all of them are in.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedCombo<'a> {
    /// Unique among this enemy's combos.
    name: &'a str,
    #[schemars(length(min = 1, max = limits::COMBO_MOVES))]
    moves: &'a [String],
    #[serde(flatten)]
    numbers: Saved<Combo>,
}

impl<'a> SavedEnemy<'a> {
    pub fn new(enemy: &'a Enemy, rate: u32) -> Self {
        let (usual, usual_move) = (Enemy::new(""), Move::new("", Swing::new(0.0)));
        let pause = |pause: Pause| Saved::chosen(&pause, rate, |_| true);
        let phase =
            |it: &Phase| SavedPhase { numbers: Saved::new(it, &Phase::new(0.0), rate), pause: it.pause.map(pause) };
        let played = |it: &'a Move| SavedMove {
            name: &it.name,
            swing: SavedSwing::new(&it.swing, None, rate),
            numbers: Saved::new(it, &usual_move, rate),
            phases: changed(it.phases.as_slice(), &[]),
        };
        let combo = |it: &'a Combo| SavedCombo {
            name: &it.name,
            moves: &it.moves,
            numbers: Saved::new(it, &Combo::new("", Vec::new()), rate),
        };
        Self {
            name: &enemy.name,
            pause: changed(enemy.pause, usual.pause).map(pause),
            numbers: Saved::new(enemy, &usual, rate),
            formation: changed(enemy.build.formation, usual.build.formation).map(Formation::name),
            phases: enemy.phases.iter().map(phase).collect(),
            moves: enemy.moves.iter().map(played).collect(),
            combos: enemy.combos.iter().map(combo).collect(),
        }
    }
}

pub fn enemy(node: &Node, rate: u32) -> Read<Enemy> {
    let record = Record::with::<Enemy>(node, &["name", "pause", "phases", "moves", "combos", "formation"])?;
    let mut enemy = record.numbers(Enemy::new(record.field("name").required(text)?), rate)?;
    enemy.build.formation = record.field("formation").or(enemy.build.formation, named(lookup::formation))?;
    Ok(Enemy {
        pause: record.field("pause").or(enemy.pause, numbers(enemy.pause, rate))?,
        phases: record.field("phases").list(|node| phase(node, rate))?,
        moves: record.field("moves").list(|node| played(node, rate))?,
        combos: record.field("combos").list(combo)?,
        ..enemy
    })
}

fn phase(node: &Node, rate: u32) -> Read<Phase> {
    let record = Record::with::<Phase>(node, &["pause"])?;
    let pause = record.field("pause").optional(numbers(Pause::default(), rate))?;
    record.numbers(Phase { pause, ..Phase::new(0.0) }, rate)
}

fn played(node: &Node, rate: u32) -> Read<Move> {
    let record = Record::new(node, ["name"].into_iter().chain(swing::keys()).chain(Move::keys()).chain(["phases"]))?;
    let base = Move::new(record.field("name").required(text)?, swing::swing(&record, false, rate)?);
    record.numbers(Move { phases: record.field("phases").one_or_list(whole(Bounds::PHASE))?, ..base }, rate)
}

fn combo(node: &Node) -> Read<Combo> {
    let record = Record::with::<Combo>(node, &["name", "moves"])?;
    record.numbers(Combo::new(record.field("name").required(text)?, record.field("moves").list(text)?), 1)
}
