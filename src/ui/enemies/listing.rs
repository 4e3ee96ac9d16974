//! What stands in a table's cells.

use std::sync::Arc;

use super::fare::Fare;
use super::headings::{Heading, Slot};
use crate::editor::{EnemyColumn, EnemyRow, EnemyTable, LengthStyle};
use crate::model::{Enemy, Swing, SwingKey, Tuning};
use crate::units::number::counted;
use crate::units::ticks;

/// One table of the document, as it is shown.
pub struct Listing<'a> {
    pub table: EnemyTable,
    pub tuning: &'a Arc<Tuning>,
    pub style: LengthStyle,
    pub fare: &'a Fare,
    /// Those on show.
    pub headings: Vec<Heading>,
}

impl Listing<'_> {
    /// Those that can be typed into, from the left.
    pub fn columns(&self) -> Vec<EnemyColumn> {
        let typed = |heading: &Heading| if let Slot::Typed(column) = heading.slot { Some(column) } else { None };
        self.headings.iter().filter_map(typed).collect()
    }

    pub fn text(&self, row: EnemyRow, slot: Slot) -> String {
        match slot {
            Slot::Typed(column) => column.text(self.tuning, row, self.style),
            Slot::Timing => format!("{} in all", self.style.with_unit(self.amount(row, slot).unwrap_or_default())),
            Slot::Fare(figure) => self.amount(row, slot).map(|amount| figure.show(amount)).unwrap_or_default(),
            Slot::Answer => self.fare.answer(row.full_name(self.tuning)).unwrap_or_default().into(),
            Slot::Phase => row.full_name(self.tuning).join(", "),
            Slot::Summary => match row {
                EnemyRow::Phase(enemy, index) => moves_in(&self.tuning.enemies[enemy], index as u32 + 2),
                _ => row.enemy().map(|enemy| summary(self.tuning, enemy)).unwrap_or_default(),
            },
            Slot::Open => String::new(),
        }
    }

    /// A guess at the room that a column of names needs, from their letters, since measuring thousands would be slow.
    pub fn width_for(&self, heading: &Heading, rows: &[EnemyRow]) -> f32 {
        let (part, most) = match heading.slot {
            Slot::Typed(EnemyColumn::Owner) => (0, 110.0),
            Slot::Typed(EnemyColumn::Name) => (1, 164.0),
            _ => return heading.width,
        };
        let letters = rows.iter().map(|row| row.full_name(self.tuning)[part].chars().count()).max().unwrap_or_default();
        (letters as f32 * 7.5 + 14.0).min(most).max(heading.width)
    }

    /// What a column of numbers is sorted by.
    pub fn amount(&self, row: EnemyRow, slot: Slot) -> Option<f64> {
        match slot {
            Slot::Typed(column) => column.amount(self.tuning, row),
            Slot::Timing => Some(ticks::to_seconds(self.ticks(row), self.style.rate)),
            Slot::Fare(figure) => self.fare.figure(row.full_name(self.tuning), figure),
            Slot::Answer | Slot::Phase | Slot::Summary | Slot::Open => None,
        }
    }

    pub fn ticks(&self, row: EnemyRow) -> u32 {
        row.moves(self.tuning).iter().map(|it| it.swing.ticks(self.style.rate)).fold(0, u32::saturating_add)
    }

    /// "a wind-up of 12 s", if this cell holds a length that was most likely given in the wrong unit.
    pub fn implausible(&self, row: EnemyRow, slot: Slot) -> Option<String> {
        let (EnemyRow::Move(enemy, index), Slot::Typed(column)) = (row, slot) else { return None };
        let key = SwingKey::ALL.into_iter().find(|key| key.title() == column.title())?;
        let mut alone = Swing::new(0.0);
        alone.copy(key, &self.tuning.enemies[enemy].moves[index].swing);
        alone.implausible()
    }
}

fn summary(tuning: &Tuning, enemy: usize) -> String {
    let enemy = &tuning.enemies[enemy];
    let met = tuning.fights.iter().filter(|fight| fight.enemies.iter().any(|foe| foe.enemy == enemy.name));
    let met = match met.count() {
        0 => "no encounter".into(),
        count => counted(count, "encounter"),
    };
    let combos =
        if enemy.combos.is_empty() { String::new() } else { format!(", {}", counted(enemy.combos.len(), "combo")) };
    format!("{}{combos} · in {met}", counted(enemy.moves.len(), "move"))
}

fn moves_in(enemy: &Enemy, phase: u32) -> String {
    let new = enemy.moves.iter().filter(|it| it.is_in_phase(phase) && !it.is_in_phase(phase - 1));
    let new = Vec::from_iter(new.map(|it| it.name.as_str())).join(", ");
    let count = counted(enemy.moves.iter().filter(|it| it.is_in_phase(phase)).count(), "move");
    if new.is_empty() { count } else { format!("{count} · new: {new}") }
}
