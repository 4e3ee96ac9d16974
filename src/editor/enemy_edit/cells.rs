//! What typing into a cell does.

use std::collections::BTreeMap;

use super::{EnemyColumn, EnemyRow, EnemyTable, LengthStyle, lists, references, removal};
use crate::model::{Enemy, Move, Numbers, Pause, Problem, Row, Tuning, limits, lookup};
use crate::units::wording::quoted;
use crate::units::{Unit, names};

#[derive(Clone, Debug)]
pub struct EnemyCell {
    pub row: EnemyRow,
    pub column: EnemyColumn,
    pub text: String,
}

pub(super) fn write(tuning: &mut Tuning, cells: &[EnemyCell], style: LengthStyle) -> Result<(), Problem> {
    cells.iter().try_for_each(|cell| cell.row.check(tuning))?;
    let owners = new_owners(tuning, cells)?;
    let before = tuning.enemies.clone();
    for cell @ EnemyCell { row, column, text } in cells.iter().filter(|cell| cell.column != EnemyColumn::Owner) {
        // A cell shows a rounded number, and writing that back must not change the exact one.
        if *text != column.text(tuning, *row, style) {
            let name = quoted(row.name(tuning));
            let named = |problem| Problem::new(format!("{} of {name}: {problem}", column.title()));
            write_one(tuning, cell, owners.get(row).copied(), style).map_err(named)?;
        }
    }
    references::follow_names(tuning, &before);
    hand_over(tuning, &owners);
    Ok(())
}

fn write_one(tuning: &mut Tuning, cell: &EnemyCell, owner: Option<usize>, style: LengthStyle) -> Result<(), Problem> {
    use {EnemyColumn as Column, EnemyRow::*};
    let text = cell.text.trim();
    match (cell.row, cell.column) {
        (row, Column::Number(number)) => write_number(tuning, row, number, text, style)?,
        (Enemy(enemy), Column::Name) => tuning.enemies[enemy].name = text.into(),
        (Enemy(enemy), Column::Formation) => {
            let typed = (!text.is_empty()).then(|| lookup::formation(text)).transpose().map_err(Problem::new)?;
            tuning.enemies[enemy].build.formation = typed.unwrap_or_default();
        }
        (Move(enemy, index), Column::Name) => tuning.enemies[enemy].moves[index].name = text.into(),
        (Move(enemy, index), Column::Phases) => tuning.enemies[enemy].moves[index].phases = lists::phases(text)?,
        (Move(enemy, index), Column::FollowUps) => {
            let swing = &mut tuning.enemies[enemy].moves[index].swing;
            swing.follow_ups = style.read_follow_ups(text, swing)?;
        }
        (Combo(enemy, index), Column::Name) => tuning.enemies[enemy].combos[index].name = text.into(),
        (Combo(enemy, index), Column::Steps) => {
            tuning.enemies[enemy].combos[index].moves = lists::steps(text, &tuning.enemies[owner.unwrap_or(enemy)])?;
        }
        (Encounter(fight), Column::Name) => references::rename_fight(tuning, fight, text)?,
        (Encounter(fight), Column::Spawns) => {
            tuning.fights[fight].enemies = lists::spawns(text, tuning, &tuning.fights[fight].enemies)?;
        }
        _ => {}
    }
    Ok(())
}

/// An empty cell takes the default, but a move's lengths become 0.
fn write_number(
    tuning: &mut Tuning,
    row: EnemyRow,
    number: &'static Row,
    text: &str,
    style: LengthStyle,
) -> Result<(), Problem> {
    fn set<T: Numbers>(owner: &mut T, key: &str, amount: Option<f64>) {
        T::slot(key).into_iter().for_each(|slot| (slot.set)(owner, amount));
    }
    /// Each end pushes the other along, so that they can be typed in either order.
    fn set_pause(pause: &mut Pause, key: &str, amount: Option<f64>) {
        set(pause, key, amount);
        if pause.min > pause.max {
            Pause::keys().for_each(|key| set(pause, key, amount));
        }
    }
    let is_empty = text.is_empty() || number.unset.is_some_and(|word| names::alike(word, text));
    let amount = match EnemyColumn::Number(number).usual(row.table()) {
        _ if !is_empty => Some(style.read_number(number, text)?),
        Some(_) if row.table() == EnemyTable::Moves && number.unit == Unit::Seconds => Some(0.0),
        usual => usual,
    };
    let key = number.key;
    match row {
        EnemyRow::Enemy(enemy) => {
            set(&mut tuning.enemies[enemy], key, amount);
            set_pause(&mut tuning.enemies[enemy].pause, key, amount);
        }
        EnemyRow::Phase(enemy, index) => {
            let Enemy { pause, phases, .. } = &mut tuning.enemies[enemy];
            match (Pause::slot(key), amount) {
                (None, _) => set(&mut phases[index], key, amount),
                (Some(_), None) => phases[index].pause = None,
                (Some(_), _) => set_pause(phases[index].pause.get_or_insert(*pause), key, amount),
            }
        }
        EnemyRow::Move(enemy, index) => {
            let played = &mut tuning.enemies[enemy].moves[index];
            set(&mut played.swing, key, amount);
            set(played, key, amount);
        }
        EnemyRow::Combo(enemy, index) => set(&mut tuning.enemies[enemy].combos[index], key, amount),
        EnemyRow::Encounter(fight) => set(&mut tuning.fights[fight], key, amount),
    }
    Ok(())
}

/// The moves and combos that go to other enemies, which are added if they are new.
fn new_owners(tuning: &mut Tuning, cells: &[EnemyCell]) -> Result<BTreeMap<EnemyRow, usize>, Problem> {
    let (before, mut owners) = (tuning.enemies.clone(), BTreeMap::new());
    for EnemyCell { row, text, .. } in cells.iter().filter(|cell| cell.column == EnemyColumn::Owner) {
        let alike = || tuning.enemies.iter().position(|enemy| names::alike(&enemy.name, text));
        let owner = tuning.enemy_index(text).or_else(alike).unwrap_or_else(|| {
            tuning.enemies.push(Enemy::new(text.trim()));
            tuning.enemies.len() - 1
        });
        if owner >= limits::ENEMIES {
            return Err(limits::too_many("enemies", limits::ENEMIES));
        }
        owners.extend((row.enemy() != Some(owner)).then_some((*row, owner)));
    }
    references::follow_names(tuning, &before);
    let refusal = |place| format!("a move in use cannot go to another enemy, so give it a duplicate. {place}");
    let uses = removal::uses(tuning, &owners.keys().copied().collect());
    uses.first().map_or(Ok(owners), |place| Err(Problem::new(refusal(place))))
}

fn hand_over(tuning: &mut Tuning, owners: &BTreeMap<EnemyRow, usize>) {
    for (&row, &owner) in owners {
        let Some(Ok([from, to])) = row.enemy().map(|enemy| tuning.enemies.get_disjoint_mut([enemy, owner])) else {
            continue;
        };
        match row {
            EnemyRow::Move(_, index) => to.moves.push(Move { phases: Vec::new(), ..from.moves[index].clone() }),
            EnemyRow::Combo(_, index) => to.combos.push(from.combos[index].clone()),
            EnemyRow::Enemy(_) | EnemyRow::Phase(..) | EnemyRow::Encounter(_) => {}
        }
    }
    removal::drop_rows(tuning, &owners.keys().copied().collect());
}
