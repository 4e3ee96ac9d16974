use schemars::JsonSchema;
use serde::Serialize;

use super::attack::{SavedAttack, attack};
use super::fields::{Read, Record, text};
use super::numbers::{Saved, numbers};
use crate::format::syntax::tree::Node;
use crate::model::{Fight, Hold, Point, Spawn, limits};

const NO_HOLD: Hold = Hold { from: 0.0, to: 0.0 };

/// A script of attacks or, with enemies, an encounter.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedFight<'a> {
    /// Unique among the fights.
    name: &'a str,
    #[serde(flatten)]
    numbers: Saved<Fight>,
    /// In place of attacks: each run then meets another order of their moves.
    #[schemars(length(max = limits::FOES))]
    enemies: Option<Vec<SavedSpawn<'a>>>,
    #[schemars(length(max = limits::ATTACKS))]
    attacks: Option<Vec<SavedAttack<'a>>>,
    /// When the guard button is down.
    #[schemars(length(max = limits::HOLDS))]
    holds: Option<Vec<Saved<Hold>>>,
}

#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavedSpawn<'a> {
    /// The name of one of the file's enemies.
    enemy: &'a str,
    #[serde(flatten)]
    numbers: Saved<Spawn>,
    /// In the arena it starts on the first point and walks round them. One point is a post.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = limits::PATROL_POINTS))]
    patrol: Vec<Saved<Point>>,
}

impl<'a> SavedFight<'a> {
    pub fn new(fight: &'a Fight, rate: u32) -> Self {
        let Fight { name, enemies, attacks, holds, .. } = fight;
        let spawn = |it: &'a Spawn| SavedSpawn {
            enemy: &it.enemy,
            numbers: Saved::new(it, &Spawn::new(""), rate),
            patrol: it.patrol.iter().map(|point| Saved::new(point, &Point::default(), rate)).collect(),
        };
        let is_script = !fight.is_encounter();
        let holds = || holds.iter().map(|hold| Saved::new(hold, &NO_HOLD, rate)).collect();
        Self {
            name,
            numbers: Saved::new(fight, &Fight::new("", 0.0), rate),
            enemies: (!is_script).then(|| enemies.iter().map(spawn).collect()),
            attacks: is_script.then(|| attacks.iter().map(|it| SavedAttack::new(it, rate)).collect()),
            holds: (is_script || !fight.holds.is_empty()).then(holds),
        }
    }
}

pub fn fight(node: &Node, rate: u32) -> Read<Fight> {
    let record = Record::with::<Fight>(node, &["name", "enemies", "attacks", "holds"])?;
    let base = record.numbers(Fight::new(record.field("name").required(text)?, 0.0), rate)?;
    Ok(Fight {
        enemies: record.field("enemies").list(|node| spawn(node, rate))?,
        attacks: record.field("attacks").list(|node| attack(node, rate))?,
        holds: record.field("holds").list(numbers(NO_HOLD, rate))?,
        ..base
    })
}

fn spawn(node: &Node, rate: u32) -> Read<Spawn> {
    let record = Record::with::<Spawn>(node, &["enemy", "patrol"])?;
    let patrol = record.field("patrol").list(numbers(Point::default(), rate))?;
    record.numbers(Spawn { patrol, ..Spawn::new(record.field("enemy").required(text)?) }, rate)
}
