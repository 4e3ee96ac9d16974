//! A tuning's enemies, phases, moves, combos and encounters, seen as the rows of tables.

use std::sync::LazyLock;

use crate::model::{Move, Problem, Tuning, limits};

static PHASE_NAMES: LazyLock<[String; limits::PHASES]> =
    LazyLock::new(|| std::array::from_fn(|index| format!("phase {}", index + 2)));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EnemyTable {
    #[default]
    Enemies,
    Phases,
    Moves,
    Combos,
    Encounters,
}

/// By index. A move or a combo has its enemy's first, and an encounter has its index among all the fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EnemyRow {
    Enemy(usize),
    /// By its index among the phases after the first.
    Phase(usize, usize),
    Move(usize, usize),
    Combo(usize, usize),
    Encounter(usize),
}

impl EnemyTable {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Enemies => "enemy",
            Self::Phases => "phase",
            Self::Moves => "move",
            Self::Combos => "combo",
            Self::Encounters => "encounter",
        }
    }

    /// In the file's order.
    pub fn rows(self, tuning: &Tuning) -> Vec<EnemyRow> {
        let enemies = tuning.enemies.iter().enumerate();
        match self {
            Self::Enemies => enemies.map(|(at, _)| EnemyRow::Enemy(at)).collect(),
            Self::Phases => {
                enemies.flat_map(|(at, it)| (0..it.phases.len()).map(move |index| EnemyRow::Phase(at, index))).collect()
            }
            Self::Moves => {
                enemies.flat_map(|(at, it)| (0..it.moves.len()).map(move |index| EnemyRow::Move(at, index))).collect()
            }
            Self::Combos => {
                enemies.flat_map(|(at, it)| (0..it.combos.len()).map(move |index| EnemyRow::Combo(at, index))).collect()
            }
            Self::Encounters => (0..tuning.fights.len())
                .filter(|&at| tuning.fights[at].is_encounter())
                .map(EnemyRow::Encounter)
                .collect(),
        }
    }
}

impl EnemyRow {
    pub fn table(self) -> EnemyTable {
        match self {
            Self::Enemy(_) => EnemyTable::Enemies,
            Self::Phase(..) => EnemyTable::Phases,
            Self::Move(..) => EnemyTable::Moves,
            Self::Combo(..) => EnemyTable::Combos,
            Self::Encounter(_) => EnemyTable::Encounters,
        }
    }

    /// The enemy that it is, or belongs to.
    pub fn enemy(self) -> Option<usize> {
        match self {
            Self::Enemy(enemy) | Self::Phase(enemy, _) | Self::Move(enemy, _) | Self::Combo(enemy, _) => Some(enemy),
            Self::Encounter(_) => None,
        }
    }

    pub fn name(self, tuning: &Tuning) -> &str {
        match self {
            Self::Enemy(enemy) => &tuning.enemies[enemy].name,
            Self::Phase(_, index) => &PHASE_NAMES[index],
            Self::Move(enemy, index) => &tuning.enemies[enemy].moves[index].name,
            Self::Combo(enemy, index) => &tuning.enemies[enemy].combos[index].name,
            Self::Encounter(fight) => &tuning.fights[fight].name,
        }
    }

    /// Its enemy's name and its own, which together tell it from the other rows of its table.
    pub fn full_name(self, tuning: &Tuning) -> [&str; 2] {
        [self.enemy().map_or("", |enemy| &tuning.enemies[enemy].name), self.name(tuning)]
    }

    /// The moves that it plays, in order.
    pub fn moves(self, tuning: &Tuning) -> Vec<&Move> {
        match self {
            Self::Move(enemy, index) => vec![&tuning.enemies[enemy].moves[index]],
            Self::Combo(enemy, index) => {
                let enemy = &tuning.enemies[enemy];
                enemy.combos[index]
                    .moves
                    .iter()
                    .filter_map(|name| Some(&enemy.moves[enemy.move_index(name)?]))
                    .collect()
            }
            Self::Enemy(_) | Self::Phase(..) | Self::Encounter(_) => Vec::new(),
        }
    }

    pub(super) fn check(self, tuning: &Tuning) -> Result<(), Problem> {
        let exists = match self {
            Self::Enemy(enemy) => enemy < tuning.enemies.len(),
            Self::Phase(enemy, index) => tuning.enemies.get(enemy).is_some_and(|it| index < it.phases.len()),
            Self::Move(enemy, index) => tuning.enemies.get(enemy).is_some_and(|it| index < it.moves.len()),
            Self::Combo(enemy, index) => tuning.enemies.get(enemy).is_some_and(|it| index < it.combos.len()),
            Self::Encounter(fight) => tuning.fights.get(fight).is_some_and(|it| it.is_encounter()),
        };
        if exists { Ok(()) } else { Err(Problem::new(format!("that {} is gone", self.table().noun()))) }
    }
}
