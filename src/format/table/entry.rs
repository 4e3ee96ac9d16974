//! One row as it is being read.

use std::collections::BTreeSet;

use super::cells::{self, Assumed, Cells};
use super::error::TableError;
use super::marks::is_blank;
use super::notes::{Note, Notes};
use super::numbers::Cell;
use super::role::{Kind, Role};
use super::rows::Row;
use super::said::Said;
use super::source::Form;
use crate::model::Bounds;

pub struct Entry<'a> {
    pub row: &'a Row,
    pub cells: &'a Cells<'a>,
    pub assumed: Vec<(Note, Role)>,
}

impl<'a> Entry<'a> {
    pub fn new(row: &'a Row, cells: &'a Cells<'a>) -> Self {
        Self { row, cells, assumed: Vec::new() }
    }

    /// What the row says of its move or attack. `moments` are when its hits land, in a table that has times.
    pub fn said(&mut self, moments: &[f64]) -> Result<Said, TableError> {
        let (cells, mut said) = (self.cells, Said::default());
        self.hits(&mut said, moments)?;
        self.answers(&mut said)?;
        said.set(Role::Weight, self.optional(Role::Weight, |cell, _| cells.weight(cell))?);
        said.set(Role::Angle, self.optional(Role::Angle, |cell, _| cells.angle(cell))?);
        for role in [Role::Chip, Role::BlockStun, Role::Cooldown, Role::Arc, Role::Knockback] {
            self.number(role, &mut said);
        }
        said.phases = self.extra(Role::Phases, |cell, _| cells::phases(cell));
        // An export leaves a cell empty to say that there is none.
        if cells.header.is_exported() {
            for role in [Role::GuardDamage, Role::Chip, Role::BlockStun].into_iter().filter(|&it| cells.header.has(it))
            {
                said.numbers.entry(role).or_default();
            }
            said.phases = said.phases.or(cells.header.has(Role::Phases).then(Default::default));
        }
        if cells.header.layout.form == Form::Export {
            said.drop_needless_guard_damage();
        }
        self.check_sums(&said).map(|()| said)
    }

    /// Reads a number that a move or an enemy can do without.
    pub fn number(&mut self, role: Role, said: &mut Said) {
        let cells = self.cells;
        let read = |cell: &str, assumed: &mut Assumed| {
            let amount = match role.kind() {
                Kind::Time => cells.length(cell, role, assumed)?,
                Kind::Share => cells.share(cell, role)?,
                _ => cells.amount(cell, role, assumed)?,
            };
            cells::within(Said::bounds(role), amount)
        };
        said.set(role, self.extra(role, read));
    }

    /// Whether it can be blocked, parried and dodged.
    fn answers(&mut self, said: &mut Said) -> Result<(), TableError> {
        let header = self.cells.header;
        let mut unblockable = self.either(Role::Unblockable, Role::Blockable)?;
        let parryable = self.either(Role::Parryable, Role::Unparryable)?;
        let mut parry_only = self.switch(Role::ParryOnly)?;
        if !header.is_exported() {
            if parry_only == Some(true) || parry_only.is_none() && (unblockable, parryable) == (Some(true), Some(true))
            {
                self.assumed.extend(parry_only.is_none().then_some((Note::ParryOnly, Role::Name)));
                (unblockable, parry_only) = (Some(false), Some(true));
            } else if unblockable == Some(false) && (header.has(Role::Blockable) || parryable.is_some()) {
                parry_only = Some(false);
            }
        }
        if (parry_only, parryable) == (Some(true), Some(false)) && !header.is_exported() {
            return Err(self.error(Role::ParryOnly, "only a parry stops it, but it cannot be parried"));
        }
        let dodgeable = self.either(Role::Dodgeable, Role::Undodgeable)?;
        let switches = [Role::Unblockable, Role::Parryable, Role::ParryOnly, Role::Dodgeable];
        for (role, is_on) in switches.into_iter().zip([unblockable, parryable, parry_only, dodgeable]) {
            said.set(role, is_on.map(f64::from));
        }
        Ok(())
    }

    /// Whether the column `yes` is on, or its opposite `no` is off.
    fn either(&mut self, yes: Role, no: Role) -> Result<Option<bool>, TableError> {
        let (on, off) = (self.switch(yes)?, self.switch(no)?);
        if on.is_some() && on == off {
            return Err(self.error(no, format!("it contradicts the {} column", yes.name())));
        }
        Ok(on.or(off.map(|off| !off)))
    }

    fn switch(&mut self, role: Role) -> Result<Option<bool>, TableError> {
        let cells = self.cells;
        let is_on = self.optional(role, |cell, _| cells.switch(cell, role))?;
        if is_on.is_none() && cells.blank_is_no(role) {
            let is_notable = matches!(role, Role::Blockable | Role::Parryable | Role::Dodgeable);
            self.assumed.extend(is_notable.then_some((Note::BlankAsNo, role)));
            return Ok(Some(false));
        }
        Ok(is_on)
    }

    /// Lengths that are each within the limit may add up to more.
    fn check_sums(&self, said: &Said) -> Result<(), TableError> {
        let own = [Role::Active, Role::Total].into_iter().filter_map(|role| said.get(role));
        let own = own.chain([Role::Startup, Role::Recovery].into_iter().filter_map(|role| said.get(role)));
        let gaps = said.follow_ups.iter().flatten().filter_map(|hit| hit.after);
        let lengths = own.filter(|_| self.cells.header.is_move_list()).chain(said.get(Role::Blind)).chain(gaps);
        let checked = cells::within(Bounds::LENGTH, lengths.fold(0.0, f64::max));
        checked.map(drop).map_err(|cause| TableError::new(cause).in_row(self.row.number))
    }

    /// As [`Self::optional`], and notes a part of a move that is left empty.
    pub fn length<T>(
        &mut self,
        role: Role,
        read: impl Fn(&str, &mut Assumed) -> Cell<T>,
    ) -> Result<Option<T>, TableError> {
        let (length, header) = (self.optional(role, read)?, self.cells.header);
        if length.is_none() && role != Role::Blind && header.has(role) && header.is_move_list() {
            let is_worked_out =
                role == Role::Recovery && (header.has(Role::Hit) || !is_blank(self.row.cell(Role::Total)));
            self.assumed.extend((!is_worked_out).then_some((Note::Empty, role)));
        }
        Ok(length)
    }

    /// A cell that cannot be read is named, and costs no row.
    pub fn extra<T>(&mut self, role: Role, read: impl Fn(&str, &mut Assumed) -> Cell<T>) -> Option<T> {
        self.optional(role, read).inspect_err(|_| self.assumed.push((Note::LeftOut, role))).ok().flatten()
    }

    pub fn optional<T>(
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

    pub fn required<T>(&mut self, role: Role, read: impl Fn(&str, &mut Assumed) -> Cell<T>) -> Result<T, TableError> {
        let value = self.optional(role, read)?;
        value.ok_or_else(|| self.error(role, format!("the {} is missing; every attack needs one", role.name())))
    }

    pub fn error(&self, role: Role, cause: impl ToString) -> TableError {
        self.cells.header.error(self.row.number, role, cause)
    }

    pub fn commit(&self, notes: &mut Notes) {
        for &(note, role) in self.assumed.iter().collect::<BTreeSet<_>>() {
            notes.add(note, role, self.row.number, self.row.cell(role));
        }
    }
}
