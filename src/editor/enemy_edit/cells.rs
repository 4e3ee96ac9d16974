//! What each cell of the tables shows, and what typing into it does.

use std::collections::{BTreeMap, BTreeSet};

use super::{EnemyRow, lists, references, removal};
use crate::editor::{Edit, FightSetting, Focus};
use crate::model::{Bounds, Enemy, Fight, Move, Pause, Problem, Tuning};
use crate::units::quantity::{self, TimeUnit, Written};
use crate::units::wording::quoted;
use crate::units::{Unit, names, number, ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EnemyColumn {
    /// The enemy that a move or a combo belongs to.
    Owner,
    Name,
    Startup,
    Active,
    Recovery,
    Damage,
    Weight,
    Blind,
    GuardDamage,
    FollowUps,
    Unparryable,
    Unblockable,
    ShortestPause,
    LongestPause,
    /// A combo's moves.
    Steps,
    /// An encounter's enemies, with their angles.
    Foes,
    AtOnce,
    Duration,
    Health,
}

#[derive(Clone, Debug)]
pub struct EnemyCell {
    pub row: EnemyRow,
    pub column: EnemyColumn,
    pub text: String,
}

/// How lengths are shown, and what a bare number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthStyle {
    pub frames: bool,
    pub rate: u32,
}

impl LengthStyle {
    pub fn bare(self, seconds: f64) -> String {
        if self.frames { ticks::in_length(seconds, self.rate).to_string() } else { number::rounded(seconds, 4) }
    }

    pub fn with_unit(self, seconds: f64) -> String {
        self.bare(seconds) + if self.frames { "f" } else { "s" }
    }

    pub(super) fn read(self, text: &str) -> Result<f64, Problem> {
        let is_frames = self.frames && !text.contains(['.', ',']);
        let bare = if is_frames { TimeUnit::Frames } else { TimeUnit::Seconds };
        let seconds = Written::read(text, None).and_then(|written| written.seconds(bare, self.rate));
        within(Bounds::LENGTH, seconds.map_err(Problem::new)?)
    }
}

impl EnemyColumn {
    pub fn title(self) -> &'static str {
        match self {
            Self::Owner => "Enemy",
            Self::Name => "Name",
            Self::Startup => "Wind-up",
            Self::Active => "Active",
            Self::Recovery => "Recovery",
            Self::Damage => "Damage",
            Self::Weight => "Weight",
            Self::Blind => "Blind",
            Self::GuardDamage => "Guard damage",
            Self::FollowUps => "Follow-ups",
            Self::Unparryable => "Can't parry",
            Self::Unblockable => "Can't block",
            Self::ShortestPause => "Shortest pause",
            Self::LongestPause => "Longest pause",
            Self::Steps => "Moves",
            Self::Foes => "Enemies",
            Self::AtOnce => "At once",
            Self::Duration => "Duration",
            Self::Health => "Player's health",
        }
    }

    pub fn is_length(self) -> bool {
        use EnemyColumn::*;
        matches!(self, Startup | Active | Recovery | Blind | ShortestPause | LongestPause)
    }

    pub fn is_switch(self) -> bool {
        matches!(self, Self::Unparryable | Self::Unblockable)
    }

    /// The cell's number, if it holds one. Lengths are in seconds.
    pub fn amount(self, tuning: &Tuning, row: EnemyRow) -> Option<f64> {
        match row {
            EnemyRow::Move(enemy, index) => {
                let Move { swing, weight, .. } = &tuning.enemies[enemy].moves[index];
                match self {
                    Self::Startup => Some(swing.startup),
                    Self::Active => Some(swing.active),
                    Self::Recovery => Some(swing.recovery),
                    Self::Damage => Some(swing.damage),
                    Self::Weight => Some(*weight),
                    Self::Blind => (swing.blind > 0.0).then_some(swing.blind),
                    Self::GuardDamage => swing.guard_damage,
                    _ => None,
                }
            }
            EnemyRow::Combo(enemy, index) => (self == Self::Weight).then(|| tuning.enemies[enemy].combos[index].weight),
            EnemyRow::Enemy(enemy) => match self {
                Self::ShortestPause => Some(tuning.enemies[enemy].pause.min),
                Self::LongestPause => Some(tuning.enemies[enemy].pause.max),
                _ => None,
            },
            EnemyRow::Encounter(fight) => match self {
                Self::AtOnce => tuning.fights[fight].at_once.map(f64::from),
                Self::Duration => Some(tuning.fights[fight].duration),
                Self::Health => Some(tuning.fights[fight].health),
                _ => None,
            },
        }
    }

    /// What the cell shows, which can also be typed into it.
    pub fn text(self, tuning: &Tuning, row: EnemyRow, style: LengthStyle) -> String {
        let swing = |enemy: usize, index: usize| &tuning.enemies[enemy].moves[index].swing;
        let switch = |is_on| if is_on { "yes".into() } else { String::new() };
        match (self, row) {
            (Self::Owner, _) => row.full_name(tuning)[0].into(),
            (Self::Name, _) => row.name(tuning).into(),
            (Self::FollowUps, EnemyRow::Move(enemy, index)) => lists::follow_ups_text(swing(enemy, index), style),
            (Self::Unparryable, EnemyRow::Move(enemy, index)) => switch(!swing(enemy, index).parryable),
            (Self::Unblockable, EnemyRow::Move(enemy, index)) => switch(swing(enemy, index).unblockable),
            (Self::Steps, EnemyRow::Combo(enemy, index)) => tuning.enemies[enemy].combos[index].moves.join(", "),
            (Self::Foes, EnemyRow::Encounter(fight)) => lists::foes_text(&tuning.fights[fight].enemies),
            _ => match self.amount(tuning, row) {
                Some(seconds) if self.is_length() => style.bare(seconds),
                amount => amount.map(|amount| number::rounded(amount, 4)).unwrap_or_default(),
            },
        }
    }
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
        (EnemyRow::Enemy(enemy), EnemyColumn::Name) => tuning.enemies[enemy].name = text.into(),
        // Each end of the pause pushes the other along, so that they can be typed in either order.
        (EnemyRow::Enemy(enemy), EnemyColumn::ShortestPause) => {
            let pause = &mut tuning.enemies[enemy].pause;
            pause.min = given.map_or(Ok(Pause::default().min), |text| style.read(text))?;
            pause.max = pause.max.max(pause.min);
        }
        (EnemyRow::Enemy(enemy), _) => {
            let pause = &mut tuning.enemies[enemy].pause;
            pause.max = given.map_or(Ok(Pause::default().max), |text| style.read(text))?;
            pause.min = pause.min.min(pause.max);
        }
        (EnemyRow::Encounter(fight), EnemyColumn::Name) => rename_fight(tuning, fight, text)?,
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

/// Refused at once if the name is taken, or the two fights' goals would be mixed up.
pub(super) fn rename_fight(tuning: &mut Tuning, fight: usize, name: &str) -> Result<(), Problem> {
    if tuning.fight_index(name).is_some_and(|other| other != fight) {
        return Err(Problem::new(format!("another fight is already named {}", quoted(name))));
    }
    Edit::Fight(FightSetting::Name(name.into())).apply(tuning, &mut Focus { fight, ..Focus::default() })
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

pub(super) fn points(bounds: Bounds, text: &str) -> Result<f64, Problem> {
    within(bounds, quantity::parse(text, Unit::Points, 1).map_err(Problem::new)?)
}

fn weight(text: &str) -> Result<f64, Problem> {
    if text.is_empty() { Ok(1.0) } else { points(Bounds::WEIGHT, text) }
}

fn within(bounds: Bounds, amount: f64) -> Result<f64, Problem> {
    if bounds.contains(amount) { Ok(amount) } else { Err(bounds.refusal(amount)) }
}

fn switch(text: &str) -> Result<bool, Problem> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" => Ok(true),
        "no" | "n" | "false" | "" | "0" => Ok(false),
        _ => Err(Problem::new(format!("{} is neither yes nor no", quoted(text)))),
    }
}
