//! Reads each row as an attack or as a move.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::cells::{self, Assumed, Cells, switch};
use super::error::TableError;
use super::notes::{Note, Notes, USUAL_GAP, spelt_alike};
use super::numbers::Cell;
use super::options::Options;
use super::role::Role;
use super::rows::{Row, Rows, Skipped, is_blank};
use super::write::unguarded;
use crate::model::{Attack, Bounds, FollowUp, Swing, SwingKey};
use crate::units::ticks;

/// Either attacks or moves, in the table's order, and at least one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub attacks: Vec<Attack>,
    pub moves: Vec<ListedMove>,
    pub skipped: Vec<Skipped>,
    /// Says what was assumed.
    pub warnings: Vec<String>,
    /// The warning that names the columns that were not read.
    pub ignored: Option<String>,
}

/// One row of a move list.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedMove {
    pub enemy: String,
    pub name: String,
    pub weight: Option<f64>,
    pub swing: Swing,
    /// What the table says about it; the rest of `swing` is the defaults.
    pub given: BTreeSet<SwingKey>,
}

pub fn attacks(rows: &Rows, cells: &Cells, options: &Options, notes: &mut Notes) -> Result<Vec<Attack>, TableError> {
    let attack = |row| {
        let mut entry = Entry::new(row, cells);
        let moments = entry.required(Role::Time, |cell, assumed| cells.moments(cell, assumed))?;
        let swing = entry.swing(&moments, 0.0)?;
        let angle = entry.optional(Role::Angle, |cell, _| cells.angle(cell))?.unwrap_or(0.0);
        let attacker = attacker(row).or(options.enemy.as_deref()).unwrap_or_default().into();
        entry.commit(notes);
        Ok(Attack {
            angle,
            attacker,
            name: unguarded(row.cell(Role::Name)).into(),
            swing,
            ..Attack::new(moments[0], 0.0)
        })
    };
    rows.rows.iter().map(attack).collect()
}

/// A row that cannot be read joins those that were skipped.
pub fn moves(
    rows: &mut Rows,
    cells: &Cells,
    options: &Options,
    usual_damage: f64,
    notes: &mut Notes,
) -> Vec<ListedMove> {
    let has_several = names_several_enemies(rows);
    let (mut moves, mut names) = (Vec::new(), MoveNames::default());
    for row in &rows.rows {
        let mut entry = Entry::new(row, cells);
        let name = unguarded(row.cell(Role::Name));
        let swing = entry.swing(&[], usual_damage);
        match swing.and_then(|swing| Ok((swing, entry.optional(Role::Weight, |cell, _| cells.weight(cell))?))) {
            Ok((swing, weight)) => {
                let (own, chosen) = (attacker(row).filter(|it| !it.trim().is_empty()), options.enemy.as_deref());
                let enemy = if has_several { own.or(chosen) } else { chosen.or(own) }.unwrap_or(&options.title);
                let unique = names.unique(enemy, name);
                if unique != name && cells.header.has(Role::Name) {
                    entry.assumed.push((Note::Renamed, Role::Name));
                }
                entry.commit(notes);
                moves.push(ListedMove { enemy: enemy.into(), name: unique, weight, swing, given: entry.given });
            }
            Err(error) => rows.skipped.push(Skipped::new(name, &error)),
        }
    }
    moves
}

fn attacker(row: &Row) -> Option<&str> {
    Some(row.cell(Role::Attacker)).filter(|cell| !["", "-"].contains(cell)).map(unguarded)
}

pub fn names_several_enemies(rows: &Rows) -> bool {
    let mut enemies = rows.rows.iter().filter_map(attacker);
    enemies.next().is_some_and(|first| enemies.any(|other| other != first))
}

/// A parry stuns one attacker by exact name, so `Knight` and `knight` would quietly act as two.
pub fn attackers_alike(rows: &Rows) -> Option<String> {
    spelt_alike(rows.rows.iter().filter_map(attacker), "attackers")
}

/// Numbers each enemy's repeated and missing names, the same way on every import.
#[derive(Default)]
struct MoveNames<'a> {
    taken: HashSet<(&'a str, String)>,
    counts: HashMap<(&'a str, &'a str), usize>,
}

impl<'a> MoveNames<'a> {
    fn unique(&mut self, enemy: &'a str, name: &'a str) -> String {
        let count = self.counts.entry((enemy, name)).or_default();
        loop {
            *count += 1;
            let candidate = match *count {
                count if name.trim().is_empty() => format!("Move {count}"),
                1 => name.into(),
                count => format!("{name} {count}"),
            };
            if self.taken.insert((enemy, candidate.clone())) {
                return candidate;
            }
        }
    }
}

/// One row as it is being read.
struct Entry<'a> {
    row: &'a Row,
    cells: &'a Cells<'a>,
    assumed: Vec<(Note, Role)>,
    given: BTreeSet<SwingKey>,
}

impl<'a> Entry<'a> {
    fn new(row: &'a Row, cells: &'a Cells<'a>) -> Self {
        Self { row, cells, assumed: Vec::new(), given: BTreeSet::new() }
    }

    /// `moments` are when its hits land, in a table that has times.
    fn swing(&mut self, moments: &[f64], usual_damage: f64) -> Result<Swing, TableError> {
        let cells = self.cells;
        let mut damages = vec![usual_damage];
        if cells.header.has(Role::Damage) {
            damages = self.required(Role::Damage, |cell, assumed| cells.damages(cell, Role::Damage, assumed))?;
            self.given.extend([SwingKey::Damage, SwingKey::FollowUps]);
        }
        if moments.len() > 1 {
            damages = self.for_each_hit(damages, moments.len(), Role::Damage)?;
        }
        let mut swing = Swing::new(damages[0]);
        for (role, key, length) in [
            (Role::Startup, SwingKey::Startup, &mut swing.startup),
            (Role::Recovery, SwingKey::Recovery, &mut swing.recovery),
            (Role::Blind, SwingKey::Blind, &mut swing.blind),
        ] {
            *length = self.timing(role, key, |cell, assumed| cells.length(cell, role, assumed))?.unwrap_or(*length);
        }
        let stretches = self.timing(Role::Active, SwingKey::Active, |cell, assumed| cells.stretches(cell, assumed))?;
        let mut stretches = stretches.unwrap_or_else(|| vec![swing.active]);
        let gaps = if moments.len() > 1 {
            moments.windows(2).map(|pair| self.gap(pair[1] - pair[0])).collect()
        } else if stretches.len() == damages.len() {
            stretches.drain(..damages.len() - 1).collect()
        } else {
            self.assumed.extend((damages.len() > 1).then_some((Note::UsualGap, Role::Damage)));
            vec![USUAL_GAP; damages.len() - 1]
        };
        self.assumed.extend((stretches.len() > 1).then_some((Note::Summed, Role::Active)));
        swing.active = cells::sum(&stretches);
        let hit = |(after, &damage)| FollowUp { after, damage, guard_damage: None };
        swing.follow_ups = gaps.into_iter().zip(&damages[1..]).map(hit).collect();
        self.guard_damage(&mut swing)?;
        self.listed_follow_ups(&mut swing)?;
        swing.unblockable = self.either(SwingKey::Unblockable, Role::Unblockable, Role::Blockable)?;
        swing.parryable = !self.either(SwingKey::Parryable, Role::Unparryable, Role::Parryable)?;
        self.check_sums(&swing).map(|()| swing)
    }

    /// The difference of two moments, each of which may have been rounded down from a frame.
    fn gap(&self, seconds: f64) -> f64 {
        let fps = self.cells.header.fps(Role::Time);
        let whole = ticks::to_seconds(ticks::at_moment(seconds, fps), fps);
        if (whole - seconds).abs() < 1.5e-4 { whole } else { cells::sum(&[seconds, 0.0]) }
    }

    /// Lengths that are each within the limit may add up to more.
    fn check_sums(&self, swing: &Swing) -> Result<(), TableError> {
        let own = [swing.startup, swing.active, swing.recovery]
            .map(|it| if self.cells.header.is_move_list() { it } else { 0.0 });
        let lengths = own.into_iter().chain([swing.blind]).chain(swing.follow_ups.iter().map(|hit| hit.after));
        let checked = cells::within(Bounds::LENGTH, lengths.fold(0.0, f64::max));
        checked.map(drop).map_err(|cause| TableError::new(cause).in_row(self.row.number))
    }

    fn guard_damage(&mut self, swing: &mut Swing) -> Result<(), TableError> {
        let (cells, role) = (self.cells, Role::GuardDamage);
        self.given.extend(cells.header.has(role).then_some(SwingKey::GuardDamage));
        if let Some(amounts) = self.optional(role, |cell, assumed| cells.damages(cell, role, assumed))? {
            let amounts = self.for_each_hit(amounts, swing.hit_count(), role)?;
            swing.guard_damage = Some(amounts[0]);
            swing.follow_ups.iter_mut().zip(&amounts[1..]).for_each(|(hit, &amount)| hit.guard_damage = Some(amount));
        }
        Ok(())
    }

    fn listed_follow_ups(&mut self, swing: &mut Swing) -> Result<(), TableError> {
        let cells = self.cells;
        self.given.extend(cells.header.has(Role::FollowUps).then_some(SwingKey::FollowUps));
        let Some(hits) = self.optional(Role::FollowUps, |cell, _| cells.follow_ups(cell))? else { return Ok(()) };
        if !std::mem::replace(&mut swing.follow_ups, hits).is_empty() {
            return Err(self.error(Role::FollowUps, "another cell lists several hits too; keep one of the two"));
        }
        Ok(())
    }

    /// One amount stands for every hit.
    fn for_each_hit(&self, amounts: Vec<f64>, hits: usize, role: Role) -> Result<Vec<f64>, TableError> {
        match amounts[..] {
            [amount] => Ok(vec![amount; hits]),
            _ if amounts.len() == hits => Ok(amounts),
            _ => Err(self.error(role, format!("it lists {} hits, but the row has {hits}", amounts.len()))),
        }
    }

    /// Whether the column `yes` is on, or its opposite `no` is off.
    fn either(&mut self, key: SwingKey, yes: Role, no: Role) -> Result<bool, TableError> {
        self.given.extend((self.cells.header.has(yes) || self.cells.header.has(no)).then_some(key));
        let on = self.optional(yes, |cell, _| switch(cell, yes))?;
        let off = self.optional(no, |cell, _| switch(cell, no))?;
        if on.is_some() && on == off {
            return Err(self.error(no, format!("it contradicts the {} column", yes.name())));
        }
        Ok(on.or(off.map(|off| !off)).unwrap_or(false))
    }

    fn timing<T>(
        &mut self,
        role: Role,
        key: SwingKey,
        read: impl Fn(&str, &mut Assumed) -> Cell<T>,
    ) -> Result<Option<T>, TableError> {
        let (length, header) = (self.optional(role, read)?, self.cells.header);
        if length.is_some() || role == Role::Blind && header.has(role) {
            self.given.insert(key);
        } else if header.has(role) && header.is_move_list() {
            self.assumed.push((Note::Empty, role));
        }
        Ok(length)
    }

    fn optional<T>(
        &mut self,
        role: Role,
        read: impl Fn(&str, &mut Assumed) -> Cell<T>,
    ) -> Result<Option<T>, TableError> {
        let (cell, mut assumed) = (self.row.cell(role), Vec::new());
        if is_blank(cell) {
            return Ok(None);
        }
        let value = read(cell, &mut assumed).map_err(|cause| self.error(role, cause))?;
        self.assumed.extend(assumed.into_iter().map(|note| (note, role)));
        Ok(Some(value))
    }

    fn required<T>(&mut self, role: Role, read: impl Fn(&str, &mut Assumed) -> Cell<T>) -> Result<T, TableError> {
        let value = self.optional(role, read)?;
        value.ok_or_else(|| self.error(role, format!("the {} is missing; every attack needs one", role.name())))
    }

    fn error(&self, role: Role, cause: impl ToString) -> TableError {
        self.cells.header.error(self.row.number, role, cause)
    }

    fn commit(&self, notes: &mut Notes) {
        for &(note, role) in self.assumed.iter().collect::<BTreeSet<_>>() {
            notes.add(note, role, self.row.number, self.row.cell(role));
        }
    }
}
