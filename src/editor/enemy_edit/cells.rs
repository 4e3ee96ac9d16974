//! What typing into a cell does.

use std::collections::{BTreeMap, BTreeSet};

use super::style::points;
use super::{EnemyColumn, EnemyRow, LengthStyle, lists, references, removal};
use crate::model::{Bounds, Enemy, Fight, Formation, Move, Problem, Tuning};
use crate::units::names;
use crate::units::wording::quoted;

#[derive(Clone, Debug)]
pub struct EnemyCell {
    pub row: EnemyRow,
    pub column: EnemyColumn,
    pub text: String,
}

pub(super) fn write(tuning: &mut Tuning, cells: &[EnemyCell], style: LengthStyle) -> Result<(), Problem> {
    cells.iter().try_for_each(|cell| cell.row.check(tuning))?;
    let before = tuning.enemies.clone();
    let mut owners = BTreeMap::new();
    for EnemyCell { row, column, text } in cells {
        // A cell shows a rounded number, and writing that back must not change the exact one.
        if *text == column.text(tuning, *row, style) {
            continue;
        }
        if *column == EnemyColumn::Owner {
            owners.insert(*row, text.trim());
        } else {
            let named = |problem: Problem, name| format!("{} of {}: {problem}", column.title(), quoted(name));
            let name = row.name(tuning).to_owned();
            write_one(tuning, *row, *column, text.trim(), style).map_err(|found| Problem::new(named(found, &name)))?;
        }
    }
    references::follow_names(tuning, &before);
    hand_over(tuning, owners)
}

/// An empty cell takes the default.
fn write_one(
    tuning: &mut Tuning,
    row: EnemyRow,
    column: EnemyColumn,
    text: &str,
    style: LengthStyle,
) -> Result<(), Problem> {
    let given = (!text.is_empty()).then_some(text);
    match (row, column) {
        (EnemyRow::Move(enemy, index), _) => write_move(&mut tuning.enemies[enemy].moves[index], column, text, style)?,
        (EnemyRow::Combo(enemy, index), EnemyColumn::Name) => tuning.enemies[enemy].combos[index].name = text.into(),
        (EnemyRow::Combo(enemy, index), EnemyColumn::Steps) => {
            tuning.enemies[enemy].combos[index].moves = lists::steps(text, &tuning.enemies[enemy])?;
        }
        (EnemyRow::Combo(enemy, index), _) => tuning.enemies[enemy].combos[index].weight = weight(text)?,
        (EnemyRow::Enemy(enemy), _) => write_enemy(&mut tuning.enemies[enemy], column, given, style)?,
        (EnemyRow::Encounter(fight), EnemyColumn::Name) => references::rename_fight(tuning, fight, text)?,
        (EnemyRow::Encounter(fight), EnemyColumn::Foes) => {
            tuning.fights[fight].enemies = lists::foes(text, tuning, &tuning.fights[fight].enemies)?;
        }
        (EnemyRow::Encounter(fight), _) => write_encounter(&mut tuning.fights[fight], column, given, style)?,
    }
    Ok(())
}

fn write_move(played: &mut Move, column: EnemyColumn, text: &str, style: LengthStyle) -> Result<(), Problem> {
    let (swing, or_zero) = (&mut played.swing, if text.is_empty() { "0" } else { text });
    match column {
        EnemyColumn::Name => played.name = text.into(),
        EnemyColumn::Weight => played.weight = weight(text)?,
        EnemyColumn::Startup => swing.startup = style.read(or_zero)?,
        EnemyColumn::Active => swing.active = style.read(or_zero)?,
        EnemyColumn::Recovery => swing.recovery = style.read(or_zero)?,
        EnemyColumn::Blind => swing.blind = style.read(or_zero)?,
        EnemyColumn::Damage => swing.damage = points(Bounds::DAMAGE, or_zero)?,
        EnemyColumn::GuardDamage if text.is_empty() => swing.guard_damage = None,
        EnemyColumn::GuardDamage => swing.guard_damage = Some(points(Bounds::DAMAGE, text)?),
        EnemyColumn::FollowUps => swing.follow_ups = lists::follow_ups(text, swing, style)?,
        EnemyColumn::Unparryable => swing.parryable = !switch(text)?,
        EnemyColumn::Unblockable => swing.unblockable = switch(text)?,
        _ => {}
    }
    Ok(())
}

fn write_enemy(enemy: &mut Enemy, column: EnemyColumn, given: Option<&str>, style: LengthStyle) -> Result<(), Problem> {
    let (Enemy { name, pause, build, .. }, usual) = (enemy, Enemy::new(""));
    let length = |usual| given.map_or(Ok(usual), |text| style.read(text));
    let amount = |usual| given.map_or(Ok(usual), |text| points(Bounds::FINITE, text));
    let text = given.unwrap_or_default();
    match column {
        EnemyColumn::Name => *name = text.into(),
        // Each end of the pause pushes the other along, so that they can be typed in either order.
        EnemyColumn::ShortestPause => {
            pause.min = length(usual.pause.min)?;
            pause.max = pause.max.max(pause.min);
        }
        EnemyColumn::LongestPause => {
            pause.max = length(usual.pause.max)?;
            pause.min = pause.min.min(pause.max);
        }
        EnemyColumn::EnemyHealth => build.health = amount(usual.build.health)?,
        EnemyColumn::Speed => build.speed = amount(usual.build.speed)?,
        EnemyColumn::Reach => build.reach = amount(usual.build.reach)?,
        EnemyColumn::Formation => {
            let typed = given.unwrap_or(usual.build.formation.name());
            let index = names::find("formation", typed, Formation::ALL.map(Formation::name)).map_err(Problem::new)?;
            build.formation = Formation::ALL[index];
        }
        EnemyColumn::Shield => build.shield = switch(text)?,
        EnemyColumn::Retreats => build.retreats = switch(text)?,
        EnemyColumn::Flinches => build.flinches = switch(text)?,
        _ => {}
    }
    Ok(())
}

fn write_encounter(
    fight: &mut Fight,
    column: EnemyColumn,
    given: Option<&str>,
    style: LengthStyle,
) -> Result<(), Problem> {
    let (usual, in_seconds) = (Fight::against(""), LengthStyle { frames: false, ..style });
    match column {
        EnemyColumn::AtOnce => {
            let whole = |text: &str| text.parse().map_err(|_| format!("{} is not a whole number", quoted(text)));
            fight.at_once =
                given.filter(|text| !names::alike(text, "all")).map(whole).transpose().map_err(Problem::new)?;
        }
        EnemyColumn::Duration => fight.duration = given.map_or(Ok(usual.duration), |text| in_seconds.read(text))?,
        EnemyColumn::Health => fight.health = given.map_or(Ok(usual.health), |text| points(Bounds::POSITIVE, text))?,
        _ => {}
    }
    Ok(())
}

/// Gives moves and combos to other enemies, which are added if they are new.
fn hand_over(tuning: &mut Tuning, owners: BTreeMap<EnemyRow, &str>) -> Result<(), Problem> {
    if owners.is_empty() {
        return Ok(());
    }
    let before = tuning.enemies.clone();
    let mut moved = BTreeMap::new();
    for (row, name) in owners {
        let known = names::find("enemy", name, tuning.enemies.iter().map(|enemy| enemy.name.as_str()));
        let owner = known.unwrap_or_else(|_| {
            tuning.enemies.push(Enemy::new(name));
            tuning.enemies.len() - 1
        });
        moved.extend((row.enemy() != Some(owner)).then_some((row, owner)));
    }
    references::follow_names(tuning, &before);
    let rows = BTreeSet::from_iter(moved.keys().copied());
    if let Some(place) = removal::uses(tuning, &rows).first() {
        return Err(Problem::new(format!("a move in use cannot go to another enemy, so give it a duplicate. {place}")));
    }
    for (row, owner) in moved {
        match row {
            EnemyRow::Move(enemy, index) => tuning.enemies[owner].moves.push(before[enemy].moves[index].clone()),
            EnemyRow::Combo(enemy, index) => tuning.enemies[owner].combos.push(before[enemy].combos[index].clone()),
            EnemyRow::Enemy(_) | EnemyRow::Encounter(_) => {}
        }
    }
    removal::drop_rows(tuning, &rows);
    Ok(())
}

fn weight(text: &str) -> Result<f64, Problem> {
    if text.is_empty() { Ok(1.0) } else { points(Bounds::WEIGHT, text) }
}

fn switch(text: &str) -> Result<bool, Problem> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" => Ok(true),
        "no" | "n" | "false" | "" | "0" => Ok(false),
        _ => Err(Problem::new(format!("{} is neither yes nor no", quoted(text)))),
    }
}
