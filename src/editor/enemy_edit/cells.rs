//! What typing into a cell does.

use std::collections::BTreeMap;

use super::style::points;
use super::{EnemyColumn, EnemyRow, LengthStyle, lists, references, removal};
use crate::model::{Bounds, Enemy, Fight, Formation, Move, Problem, Tuning, limits};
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

/// An empty cell takes the default.
fn write_one(tuning: &mut Tuning, cell: &EnemyCell, owner: Option<usize>, style: LengthStyle) -> Result<(), Problem> {
    let (row, column, text) = (cell.row, cell.column, cell.text.trim());
    let given = (!text.is_empty()).then_some(text);
    match (row, column) {
        (EnemyRow::Move(enemy, index), _) => write_move(&mut tuning.enemies[enemy].moves[index], column, text, style)?,
        (EnemyRow::Combo(enemy, index), EnemyColumn::Name) => tuning.enemies[enemy].combos[index].name = text.into(),
        (EnemyRow::Combo(enemy, index), EnemyColumn::Steps) => {
            tuning.enemies[enemy].combos[index].moves = lists::steps(text, &tuning.enemies[owner.unwrap_or(enemy)])?;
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
    let (Enemy { name, pause, build, health, .. }, usual) = (enemy, Enemy::new(""));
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
        EnemyColumn::EnemyHealth => *health = given.map(|text| points(Bounds::FINITE, text)).transpose()?,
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
            EnemyRow::Move(_, index) => to.moves.push(from.moves[index].clone()),
            EnemyRow::Combo(_, index) => to.combos.push(from.combos[index].clone()),
            EnemyRow::Enemy(_) | EnemyRow::Encounter(_) => {}
        }
    }
    removal::drop_rows(tuning, &owners.keys().copied().collect());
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
