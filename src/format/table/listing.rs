//! Gathers the rows into attacks, or into enemies with their moves.

use std::collections::{HashMap, HashSet};

use super::cells::{self, Cells};
use super::entry::Entry;
use super::error::TableError;
use super::header::Header;
use super::marks::is_blank;
use super::notes::{Note, Notes};
use super::options::Options;
use super::role::{Kind, Role};
use super::rows::{Row, Rows, Skipped};
use super::said::{Said, Target};
use super::write::unguarded;
use crate::model::{Attack, Bounds, Combo, Pause, limits};
use crate::units::names;
use crate::units::wording::quoted;

/// Either attacks or enemies, in the table's order, and at least one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub attacks: Vec<Attack>,
    /// What the table says of each attack; the rest of it is the defaults.
    pub(super) said_of_attacks: Vec<Said>,
    pub enemies: Vec<ListedEnemy>,
    pub skipped: Vec<Skipped>,
    /// Says what was assumed.
    pub warnings: Vec<String>,
    /// The warning that names the columns that were not read.
    pub ignored: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListedEnemy {
    pub name: String,
    pub moves: Vec<ListedMove>,
    pub(super) said: Said,
    /// The share of health at which each later phase begins, and its speed.
    pub(super) phases: Option<Vec<(f64, Option<f64>)>>,
    /// Each later phase's own pause, or none.
    pub(super) phase_pauses: Vec<Option<Pause>>,
    /// One with no name is known by its moves.
    pub(super) combos: Vec<Combo>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListedMove {
    pub name: String,
    pub(super) said: Said,
    /// In a log: how often it began.
    pub seen: Option<usize>,
}

impl Table {
    pub fn moves(&self) -> impl Iterator<Item = &ListedMove> {
        self.enemies.iter().flat_map(|enemy| &enemy.moves)
    }

    pub fn is_move_list(&self) -> bool {
        self.attacks.is_empty()
    }
}

/// Gives "Knight", "KNIGHT" and "Knight." the spelling that came first.
pub fn unify_enemies(rows: &mut Rows) {
    let mut spellings: HashMap<String, Box<str>> = HashMap::new();
    for row in &mut rows.rows {
        let cell = row.cell(Role::Attacker);
        let first = spellings.entry(names::caseless(cell.trim_end_matches('.'))).or_insert_with(|| cell.into());
        row.set(Role::Attacker, &first.clone());
    }
}

/// `Posture` is the enemy's only if all its moves agree on it. Returns a warning for each column that is dropped.
pub fn drop_what_is_not_the_enemys(rows: &mut Rows, header: &mut Header) -> Vec<String> {
    let mut warnings = Vec::new();
    for role in Vec::from_iter(Role::ALL.into_iter().filter(|&role| role.is_of_enemy() && header.has(role))) {
        let mut firsts = HashMap::new();
        let mut filled = rows.rows.iter().filter(|row| !is_blank(row.cell(role)));
        let odd = filled.find(|row| *firsts.entry(attacker(row)).or_insert(row.cell(role)) != row.cell(role));
        if let Some((row, index)) = odd.map(|row| row.number).zip(header.column(role)) {
            let title = header.title(index);
            warnings.push(format!(
                "{title} was ignored: an enemy has one {}, but in row {row} it differs from move to move",
                role.name()
            ));
            header.unassign(role);
            rows.rows.iter_mut().for_each(|row| row.set(role, ""));
        }
    }
    warnings
}

fn attacker(row: &Row) -> Option<&str> {
    Some(row.cell(Role::Attacker)).filter(|cell| !["", "-"].contains(cell)).map(unguarded)
}

/// Counted as the rows are read, since a short cell can list a hundred.
#[derive(Default)]
struct HitCount(usize);

impl HitCount {
    fn add(&mut self, said: &Said, row: &Row) -> Result<(), TableError> {
        self.0 += 1 + said.follow_ups.as_ref().map_or(0, Vec::len);
        let fault = || TableError::from(limits::too_many("hits", limits::ATTACKS)).in_row(row.number);
        if self.0 > limits::ATTACKS { Err(fault()) } else { Ok(()) }
    }
}

pub fn attacks(rows: &Rows, cells: &Cells, options: &Options, notes: &mut Notes) -> Result<Table, TableError> {
    let (mut table, mut hits) = (Table::default(), HitCount::default());
    for row in &rows.rows {
        let mut entry = Entry::new(row, cells);
        let moments = entry.required(Role::Time, |cell, assumed| cells.moments(cell, assumed))?;
        let said = entry.said(&moments)?;
        hits.add(&said, row)?;
        entry.commit(notes);
        let attacker = attacker(row).or(options.enemy.as_deref()).unwrap_or_default().into();
        let name = unguarded(row.cell(Role::Name)).into();
        let mut attack = Attack { attacker, name, ..Attack::new(moments[0], 0.0) };
        said.make_attack(&mut attack, Target { rate: cells.header.fps(Role::Time), is_new: true });
        table.attacks.push(attack);
        table.said_of_attacks.push(said);
    }
    Ok(table)
}

/// A row that cannot be read is skipped.
pub fn enemies(rows: &Rows, cells: &Cells, options: &Options, notes: &mut Notes) -> Result<Table, TableError> {
    let has_several = rows.rows.iter().filter_map(attacker).collect::<HashSet<_>>().len() > 1;
    let (mut table, mut hits) = (Table::default(), HitCount::default());
    let mut places: HashMap<&str, usize> = HashMap::new();
    let mut rolls: Vec<Roll> = Vec::new();
    for row in &rows.rows {
        let (own, chosen) = (attacker(row).filter(|it| !it.trim().is_empty()), options.enemy.as_deref());
        let name = if has_several { own.or(chosen) } else { chosen.or(own) }.unwrap_or(&options.title);
        let place = *places.entry(name).or_insert(rolls.len());
        if place == rolls.len() {
            rolls.push(Roll { enemy: ListedEnemy { name: name.into(), ..ListedEnemy::default() }, ..Roll::default() });
        }
        let mut entry = Entry::new(row, cells);
        match rolls[place].take(row, &mut entry) {
            Ok(said) => {
                hits.add(&said, row)?;
                entry.commit(notes);
            }
            Err(error) => table.skipped.push(Skipped::new(unguarded(row.cell(Role::Name)), &error)),
        }
    }
    if has_several && options.enemy.is_some() {
        table.warnings.push("the table names several enemies, so the name given is only for rows with none".into());
    }
    table.enemies = rolls.into_iter().map(|roll| roll.enemy).filter(|enemy| !enemy.moves.is_empty()).collect();
    for enemy in &mut table.enemies {
        let names: HashSet<&str> = enemy.moves.iter().map(|it| it.name.as_str()).collect();
        let is_whole = |combo: &Combo| combo.moves.iter().all(|name| names.contains(name.as_str()));
        let dropped = enemy.combos.extract_if(.., |combo| !is_whole(combo));
        table
            .warnings
            .extend(dropped.map(|it| format!("the combo {} names a move that the table lacks", quoted(&it.name))));
    }
    Ok(table)
}

/// One enemy's rows so far.
#[derive(Default)]
struct Roll {
    enemy: ListedEnemy,
    /// Numbers repeated and missing names, the same way on every import.
    taken: HashSet<String>,
    counts: HashMap<String, usize>,
    /// The name and the hit's number in the last row that gave a move.
    above: Option<(String, Option<f64>)>,
}

impl Roll {
    /// Returns what the row says of a move.
    fn take(&mut self, row: &Row, entry: &mut Entry) -> Result<Said, TableError> {
        let (cells, name) = (entry.cells, unguarded(row.cell(Role::Name)));
        self.take_own_numbers(row, entry);
        if let Some(moves) = entry.optional(Role::Combo, |cell, _| cells::combo(cell))? {
            let weight = entry.optional(Role::Weight, |cell, _| cells.weight(cell))?.unwrap_or(1.0);
            self.enemy.combos.push(Combo { name: name.into(), moves, weight });
            return Ok(Said::default());
        } else if row.roles().all(|role| role == Role::Attacker || role.is_of_enemy()) {
            return Ok(Said::default());
        }
        let above = self.above.take();
        let number = entry.extra(Role::Hit, |cell, assumed| cells.amount(cell, Role::Hit, assumed));
        let said = entry.said(&[])?;
        if said.is_no_attack() && !cells.header.is_exported() {
            return Err(TableError::new("it has no damage and no hit, so it is no attack").in_row(row.number));
        }
        let last = self.enemy.moves.last_mut().zip(above).filter(|(_, (above, _))| name.is_empty() || name == above);
        let is_later = |last: &Said| {
            let end = last.last_hit() + last.get(Role::Active).unwrap_or(0.0);
            cells.header.has_moments() && said.get(Role::Startup).is_some_and(|start| start > end - 1e-3)
        };
        match last {
            Some((last, (above, before)))
                if number.zip(before).map_or_else(|| is_later(&last.said), |(it, before)| it > before) =>
            {
                entry.join(&mut last.said, &said)?;
                entry.assumed.extend(number.is_none().then_some((Note::FurtherHit, Role::Name)));
                self.above = Some((above, number));
            }
            _ => {
                let unique = self.unique(name, cells.header.is_exported());
                entry
                    .assumed
                    .extend((unique != name && cells.header.has(Role::Name)).then_some((Note::Renamed, Role::Name)));
                self.enemy.moves.push(ListedMove { name: unique, said: said.clone(), seen: None });
                self.above = Some((name.into(), number));
            }
        }
        Ok(said)
    }

    fn take_own_numbers(&mut self, row: &Row, entry: &mut Entry) {
        let (cells, enemy) = (entry.cells, &mut self.enemy);
        for role in row.roles().filter(|role| role.is_of_enemy() && role.kind() != Kind::Text) {
            if !enemy.said.has(role) {
                entry.number(role, &mut enemy.said);
            }
        }
        if enemy.phase_pauses.is_empty() {
            enemy.phase_pauses = entry.extra(Role::PhasesPause, |cell, _| cells.pauses(cell)).unwrap_or_default();
        }
        if enemy.phases.is_none() {
            let starts = entry.extra(Role::PhasesBelow, |cell, _| cells.list(cell, Role::PhasesBelow, Bounds::SHARE));
            let speeds = entry.extra(Role::PhasesSpeed, |cell, _| cells.list(cell, Role::PhasesSpeed, Bounds::SPEED));
            let speed = |index: usize| speeds.as_ref()?.get(index).copied();
            enemy.phases = starts.map(|starts| starts.into_iter().zip((0..).map(speed)).collect());
        }
    }

    fn unique(&mut self, name: &str, is_exact: bool) -> String {
        let key = |name: &str| if is_exact { name.into() } else { names::normalised(name) };
        let count = self.counts.entry(key(name)).or_default();
        loop {
            *count += 1;
            let candidate = match *count {
                count if name.trim().is_empty() => format!("Move {count}"),
                1 => name.into(),
                count => format!("{name} {count}"),
            };
            if self.taken.insert(key(&candidate)) {
                return candidate;
            }
        }
    }
}
