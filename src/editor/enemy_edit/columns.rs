//! The tables' columns, and what each cell shows.

use super::{EnemyRow, EnemyTable, LengthStyle, lists};
use crate::model::{Address, Combo, Enemy, Fight, Move, Numbers, Part, Pause, Phase, Row, Swing, SwingKey, Tuning};
use crate::units::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EnemyColumn {
    /// The enemy that a move or a combo belongs to.
    Owner,
    Name,
    Number(&'static Row),
    FollowUps,
    /// Those that a move is drawn in.
    Phases,
    Formation,
    /// A combo's moves.
    Steps,
    /// An encounter's enemies, with their angles.
    Spawns,
}

impl EnemyTable {
    /// A column for each number of its rows.
    pub fn numbers(self) -> Vec<EnemyColumn> {
        fn of<T: Numbers>() -> impl Iterator<Item = EnemyColumn> {
            T::SLOTS.iter().map(|slot| EnemyColumn::Number(&slot.row))
        }
        match self {
            Self::Enemies => of::<Pause>().chain(of::<Enemy>()).collect(),
            Self::Phases => of::<Phase>().chain(of::<Pause>()).collect(),
            Self::Moves => of::<Swing>().chain(of::<Move>()).collect(),
            Self::Combos => of::<Combo>().collect(),
            Self::Encounters => of::<Fight>().collect(),
        }
    }

    /// The column of the number with this key, as files spell it.
    pub fn number(self, key: &str) -> EnemyColumn {
        let has_key = |column: &EnemyColumn| column.row().is_some_and(|row| row.key == key);
        self.numbers().into_iter().find(has_key).expect("the key is one of the table's")
    }
}

/// `None` if `owner` has no such number, or has not set it.
fn get<T: Numbers>(owner: &T, key: &str) -> Option<f64> {
    (T::slot(key)?.get)(owner)
}

impl EnemyColumn {
    pub fn row(self) -> Option<&'static Row> {
        if let Self::Number(row) = self { Some(row) } else { None }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Owner => "Enemy",
            Self::Name => "Name",
            Self::Number(row) => row.title,
            Self::FollowUps => SwingKey::FollowUps.title(),
            Self::Phases => "In phases",
            Self::Formation => "Formation",
            Self::Steps => "Moves",
            Self::Spawns => "Enemies",
        }
    }

    pub fn is_switch(self) -> bool {
        self.row().is_some_and(|row| row.unit == Unit::Switch)
    }

    /// The cell's number, if it holds one. Lengths are in seconds.
    pub fn amount(self, tuning: &Tuning, row: EnemyRow) -> Option<f64> {
        let (key, enemies) = (self.row()?.key, &tuning.enemies);
        match row {
            EnemyRow::Enemy(enemy) => get(&enemies[enemy], key).or_else(|| get(&enemies[enemy].pause, key)),
            EnemyRow::Phase(enemy, index) => {
                let phase = &enemies[enemy].phases[index];
                get(phase, key).or_else(|| get(&phase.pause?, key))
            }
            EnemyRow::Move(enemy, index) => {
                let played = &enemies[enemy].moves[index];
                get(&played.swing, key).or_else(|| get(played, key))
            }
            EnemyRow::Combo(enemy, index) => get(&enemies[enemy].combos[index], key),
            EnemyRow::Encounter(fight) => get(&tuning.fights[fight], key),
        }
    }

    /// What a row holds in this column when a file leaves it out.
    pub(super) fn usual(self, table: EnemyTable) -> Option<f64> {
        let key = self.row()?.key;
        match table {
            EnemyTable::Enemies => get(&Enemy::new(""), key).or_else(|| get(&Pause::default(), key)),
            EnemyTable::Phases => get(&Phase::new(0.5), key),
            EnemyTable::Moves => get(&Swing::new(0.0), key).or_else(|| get(&Move::new("", Swing::new(0.0)), key)),
            EnemyTable::Combos => get(&Combo::new("", Vec::new()), key),
            EnemyTable::Encounters => get(&Fight::against(""), key),
        }
    }

    /// Whether any of a table's rows has something other than the default in this column.
    pub fn is_in_use(self, tuning: &Tuning, table: EnemyTable) -> bool {
        let (usual, style) = (self.usual(table), LengthStyle { frames: false, rate: tuning.tick_rate });
        table.rows(tuning).into_iter().any(|row| match self {
            Self::Number(_) => self.amount(tuning, row) != usual,
            _ => !self.text(tuning, row, style).is_empty(),
        })
    }

    /// The path of the cell's number. An encounter's have none.
    pub fn address(self, tuning: &Tuning, row: EnemyRow) -> Option<Address> {
        let [enemy, name] = row.full_name(tuning).map(String::from);
        let parts = match row {
            EnemyRow::Enemy(_) => vec![Part::Enemy(enemy.clone()), Part::Pause(enemy)],
            EnemyRow::Phase(_, index) => vec![Part::Phase(enemy.clone(), index), Part::PhasePause(enemy, index)],
            EnemyRow::Move(..) => vec![Part::Swing(enemy.clone(), name.clone()), Part::Move(enemy, name)],
            EnemyRow::Combo(..) => vec![Part::Combo(enemy, name)],
            EnemyRow::Encounter(_) => Vec::new(),
        };
        parts.iter().find_map(|part| part.address(self.row()?.key))
    }

    /// What the cell shows, which can also be typed into it.
    pub fn text(self, tuning: &Tuning, row: EnemyRow, style: LengthStyle) -> String {
        match (self, row) {
            (Self::Owner, _) => row.full_name(tuning)[0].into(),
            (Self::Name, _) => row.name(tuning).into(),
            (Self::Number(number), _) => match self.amount(tuning, row) {
                // What is off by default stays blank, so that the few that have it stand out.
                Some(0.0) if !number.is_required && self.usual(row.table()) == Some(0.0) => String::new(),
                amount => amount.map(|amount| style.show(number, amount)).unwrap_or_default(),
            },
            (Self::FollowUps, EnemyRow::Move(..)) => style.show_follow_ups(&row.moves(tuning)[0].swing),
            (Self::Phases, EnemyRow::Move(..)) => {
                Vec::from_iter(row.moves(tuning)[0].phases.iter().map(u32::to_string)).join(", ")
            }
            (Self::Formation, EnemyRow::Enemy(enemy)) => tuning.enemies[enemy].build.formation.name().into(),
            (Self::Steps, EnemyRow::Combo(enemy, index)) => tuning.enemies[enemy].combos[index].moves.join(", "),
            (Self::Spawns, EnemyRow::Encounter(fight)) => lists::spawns_text(&tuning.fights[fight].enemies),
            _ => String::new(),
        }
    }
}
