//! Changes to enemies, their moves and combos, and the encounters that they are in.

mod cells;
mod columns;
mod lists;
mod phases;
mod references;
mod removal;
mod rows;
mod script;
mod style;

use std::collections::{BTreeSet, HashSet};

pub use cells::EnemyCell;
pub use columns::EnemyColumn;
pub use rows::{EnemyRow, EnemyTable};
pub use style::LengthStyle;

use super::Focus;
use crate::model::{Combo, Enemy, Fight, Move, Problem, Spawn, Swing, Tuning, limits, validate};
use crate::units::names;

#[derive(Clone, Debug)]
pub enum EnemyEdit {
    /// Types into cells.
    Write(Vec<EnemyCell>, LengthStyle),
    /// Types a block of text into `columns` of `rows`. Lines that are left over become new rows.
    Paste {
        table: EnemyTable,
        rows: Vec<EnemyRow>,
        columns: Vec<EnemyColumn>,
        block: Vec<Vec<String>>,
        style: LengthStyle,
    },
    /// Adds a row, for the enemy of this index where it needs one.
    Add(EnemyTable, usize),
    /// Makes a combo of these moves, in this order.
    Combine(Vec<EnemyRow>),
    /// Makes an encounter with the enemies of these rows.
    Encounter(Vec<EnemyRow>),
    Duplicate(Vec<EnemyRow>),
    /// Takes what refers to them along. Scripted attacks stay, and keep their numbers.
    Remove(Vec<EnemyRow>),
    /// Turns the repeated attacks of the fight on show into moves, with no change to any result.
    MovesFromScript,
    /// Gives the hero attacks, the enemies health and the encounters time, where they lack them.
    MakeWinnable,
}

impl EnemyEdit {
    pub const WINNABLE_HELP: &str =
        "Gives the hero attacks and a dodge, each enemy health, and each encounter two minutes";

    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Write(..) => "Edit cells",
            Self::Paste { .. } => "Paste cells",
            Self::Add(EnemyTable::Moves, _) => "Add move",
            Self::Add(EnemyTable::Enemies, _) => "Add enemy",
            Self::Add(EnemyTable::Combos, _) | Self::Combine(_) => "Add combo",
            Self::Add(EnemyTable::Encounters, _) | Self::Encounter(_) => "Add encounter",
            Self::Add(EnemyTable::Phases, _) => "Add phase",
            Self::MakeWinnable => "Make it winnable",
            Self::Duplicate(_) => "Duplicate rows",
            Self::Remove(_) => "Delete rows",
            Self::MovesFromScript => "Turn attacks into moves",
        }
    }

    /// Why `tuning` would not take this edit, so that a cell can stay open for a correction.
    pub fn refusal(&self, tuning: &Tuning) -> Option<Problem> {
        let mut trial = tuning.clone();
        self.clone().apply(&mut trial, &mut Focus::default()).and_then(|()| validate(&trial)).err()
    }

    /// An error leaves the document as it was, and is shown as "Not changed: …".
    pub(super) fn apply(self, tuning: &mut Tuning, focus: &mut Focus) -> Result<(), Problem> {
        match self {
            Self::Write(cells, style) => cells::write(tuning, &cells, style),
            Self::Paste { table, mut rows, columns, block, style } => {
                let enemy = rows.last().and_then(|row| row.enemy()).unwrap_or_default();
                rows.extend(add(tuning, table, enemy, block.len().saturating_sub(rows.len()))?);
                let line = |(row, texts): (EnemyRow, Vec<String>)| {
                    columns.iter().zip(texts).map(move |(&column, text)| EnemyCell { row, column, text })
                };
                cells::write(tuning, &Vec::from_iter(rows.into_iter().zip(block).flat_map(line)), style)
            }
            Self::Add(EnemyTable::Enemies, _) => {
                add(tuning, EnemyTable::Enemies, 0, 1)?;
                let enemy = tuning.enemies.len() - 1;
                if tuning.hero.attacks().next().is_some() {
                    phases::give_health(&mut tuning.enemies[enemy]);
                }
                add(tuning, EnemyTable::Moves, enemy, 1)?;
                add(tuning, EnemyTable::Encounters, enemy, 1)?;
                focus.show_fight(tuning, tuning.fights.len() - 1);
                Ok(())
            }
            Self::Add(table, enemy) => add(tuning, table, enemy, 1).map(drop),
            Self::Combine(rows) => combine(tuning, &existing(tuning, rows)?),
            Self::Encounter(rows) => {
                let enemies = BTreeSet::from_iter(existing(tuning, rows)?.into_iter().filter_map(EnemyRow::enemy));
                add(tuning, EnemyTable::Encounters, enemies.first().copied().unwrap_or_default(), 1)?;
                let foes = enemies.iter().map(|&enemy| Spawn::new(&tuning.enemies[enemy].name)).collect();
                tuning.fights.last_mut().expect("one was just added").enemies = foes;
                Ok(())
            }
            Self::Duplicate(rows) => existing(tuning, rows).map(|rows| duplicate(tuning, rows)),
            Self::Remove(rows) => existing(tuning, rows).map(|rows| removal::remove(tuning, focus, &rows)),
            Self::MovesFromScript => script::moves_from(tuning, focus.fight),
            Self::MakeWinnable => {
                phases::make_winnable(tuning);
                Ok(())
            }
        }
    }
}

/// The file may have been reloaded between a question and its answer.
fn existing(tuning: &Tuning, rows: Vec<EnemyRow>) -> Result<Vec<EnemyRow>, Problem> {
    rows.iter().try_for_each(|row| row.check(tuning)).map(|()| rows)
}

/// Hands out names that nothing in a list has yet.
struct Names(HashSet<String>);

impl Names {
    fn of<'a>(taken: impl IntoIterator<Item = &'a String>) -> Self {
        Self(taken.into_iter().cloned().collect())
    }

    fn take(&mut self, wanted: &str) -> String {
        let name = names::unused(wanted, |name| self.0.contains(name));
        self.0.insert(name.clone());
        name
    }

    /// Counts on from the last name given, so that many names cost no more each than a few.
    fn several(self, wanted: &str, count: usize) -> Vec<String> {
        let all = std::iter::once(wanted.to_owned()).chain((2_u32..).map(|number| format!("{wanted} {number}")));
        all.filter(|name| !self.0.contains(name)).take(count).collect()
    }
}

fn add(tuning: &mut Tuning, table: EnemyTable, enemy: usize, count: usize) -> Result<Vec<EnemyRow>, Problem> {
    if count == 0 {
        return Ok(Vec::new());
    }
    if table == EnemyTable::Enemies {
        let (before, first) = (tuning.enemies.clone(), tuning.enemies.len());
        let names = Names::of(before.iter().map(|it| &it.name)).several("New enemy", count);
        tuning.enemies.extend(names.into_iter().map(Enemy::new));
        references::follow_names(tuning, &before);
        return Ok((first..first + count).map(EnemyRow::Enemy).collect());
    }
    let owner = tuning.enemies.get_mut(enemy).ok_or_else(|| Problem::new("there is no enemy yet; add one first"))?;
    Ok(match table {
        EnemyTable::Moves => {
            let names = Names::of(owner.moves.iter().map(|it| &it.name)).several("New move", count);
            owner.moves.extend(names.into_iter().map(|name| Move::new(name, Swing::new(tuning.typical_hit))));
            (owner.moves.len() - count..owner.moves.len()).map(|index| EnemyRow::Move(enemy, index)).collect()
        }
        EnemyTable::Phases if owner.phases.len() + count > limits::PHASES => {
            return Err(Problem::new(format!("too many phases: the limit is {} after the first", limits::PHASES)));
        }
        EnemyTable::Phases => {
            (0..count).for_each(|_| phases::add(owner));
            (owner.phases.len() - count..owner.phases.len()).map(|index| EnemyRow::Phase(enemy, index)).collect()
        }
        EnemyTable::Combos => {
            let moves = Vec::from_iter(owner.moves.iter().take(2).map(|it| it.name.clone()));
            let names = Names::of(owner.combos.iter().map(|it| &it.name)).several("New combo", count);
            owner.combos.extend(names.into_iter().map(|name| Combo::new(name, moves.clone())));
            (owner.combos.len() - count..owner.combos.len()).map(|index| EnemyRow::Combo(enemy, index)).collect()
        }
        _ => {
            let names = Names::of(tuning.fights.iter().map(|it| &it.name)).several(&owner.name, count);
            let usual = Fight::against(&owner.name);
            let duration = if tuning.can_be_won(&usual) { Fight::TIME_TO_WIN } else { usual.duration };
            tuning.fights.extend(names.into_iter().map(|name| Fight { name, duration, ..usual.clone() }));
            (tuning.fights.len() - count..tuning.fights.len()).map(EnemyRow::Encounter).collect()
        }
    })
}

fn combine(tuning: &mut Tuning, rows: &[EnemyRow]) -> Result<(), Problem> {
    let enemy = rows.first().and_then(|row| row.enemy()).unwrap_or_default();
    if rows.iter().any(|row| row.enemy() != Some(enemy)) {
        return Err(Problem::new("a combo is made of one enemy's moves"));
    }
    add(tuning, EnemyTable::Combos, enemy, 1)?;
    let moves = rows.iter().map(|row| row.name(tuning).to_owned()).collect();
    tuning.enemies[enemy].combos.last_mut().expect("one was just added").moves = moves;
    Ok(())
}

/// A move's or combo's copy follows it. Enemies and fights are known by their index, so theirs go to the end.
fn duplicate(tuning: &mut Tuning, rows: Vec<EnemyRow>) {
    let rows = BTreeSet::from_iter(rows);
    let before = tuning.enemies.clone();
    let mut enemy_names = Names::of(before.iter().map(|it| &it.name));
    let mut fight_names = Names::of(tuning.fights.iter().map(|it| &it.name));
    for &row in &rows {
        let wanted = format!("{} copy", row.name(tuning));
        match row {
            EnemyRow::Enemy(at) => tuning.enemies.push(Enemy { name: enemy_names.take(&wanted), ..before[at].clone() }),
            EnemyRow::Encounter(at) => {
                tuning.fights.push(Fight { name: fight_names.take(&wanted), ..tuning.fights[at].clone() });
            }
            EnemyRow::Phase(..) | EnemyRow::Move(..) | EnemyRow::Combo(..) => {}
        }
    }
    references::follow_names(tuning, &before);
    for (at, enemy) in tuning.enemies.iter_mut().enumerate() {
        copy_in_place(&mut enemy.moves, |it| &mut it.name, |index| rows.contains(&EnemyRow::Move(at, index)));
        copy_in_place(&mut enemy.combos, |it| &mut it.name, |index| rows.contains(&EnemyRow::Combo(at, index)));
    }
}

fn copy_in_place<T: Clone>(items: &mut Vec<T>, name: fn(&mut T) -> &mut String, is_copied: impl Fn(usize) -> bool) {
    let mut names = Names::of(items.iter_mut().map(|item| &*name(item)));
    for (index, item) in std::mem::take(items).into_iter().enumerate() {
        let mut copy = is_copied(index).then(|| item.clone());
        if let Some(name) = copy.as_mut().map(name) {
            *name = names.take(&format!("{name} copy"));
        }
        items.extend(std::iter::once(item).chain(copy));
    }
}
