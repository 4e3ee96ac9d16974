//! Which columns each table has, and what stands in them.

use std::sync::Arc;

use super::fare::{Fare, Figure};
use crate::editor::{EnemyColumn, EnemyRow, EnemyTable, LengthStyle};
use crate::model::{Swing, SwingKey, Tuning};
use crate::units::number::counted;
use crate::units::ticks;

/// One table of the document, as it is shown.
pub struct Listing<'a> {
    pub table: EnemyTable,
    pub tuning: &'a Arc<Tuning>,
    pub style: LengthStyle,
    pub fare: &'a Fare,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The only kind that the cursor visits.
    Typed(EnemyColumn),
    Phases,
    Fare(Figure),
    /// What an enemy has, and where it is met.
    Summary,
    /// The button that shows an encounter in Tune.
    Open,
}

pub struct Heading {
    pub slot: Slot,
    /// The least that it takes.
    pub width: f32,
    /// Its share of any width that is left over.
    pub growth: f32,
    pub lines: [&'static str; 2],
    pub help: &'static str,
}

const fn typed(column: EnemyColumn, width: f32, lines: [&'static str; 2], help: &'static str) -> Heading {
    shown(Slot::Typed(column), width, lines, help)
}

const fn shown(slot: Slot, width: f32, lines: [&'static str; 2], help: &'static str) -> Heading {
    Heading { slot, width, growth: 0.0, lines, help }
}

impl Heading {
    const fn growing(self, growth: f32) -> Self {
        Self { growth, ..self }
    }
}

const OWNER: &str = "Whose it is. Type another name to give it to that enemy, or to a new one.";
const PHASES: &str = "The wind-up, its blind part in amber, a line for each hit, then the active time and the recovery";
const PAUSE: &str = "Before each move or combo it waits for a time drawn evenly between the two pauses";

#[rustfmt::skip]
const MOVES: &[Heading] = {
    use EnemyColumn::*;
    &[
        typed(Owner, 52.0, ["Enemy", ""], OWNER).growing(0.5),
        typed(Name, 80.0, ["Move", ""], "Renaming a move keeps it in its combos and fights").growing(2.0),
        shown(Slot::Phases, 72.0, ["Phases", ""], PHASES).growing(4.0),
        typed(Startup, 58.0, ["Wind-up", ""], "From the start of the move to its first hit"),
        typed(Active, 56.0, ["Active", ""], "Follows the last hit"),
        typed(Recovery, 62.0, ["Recovery", ""], "Follows the active time"),
        typed(Damage, 56.0, ["Damage", ""], "Of the first hit"),
        typed(Weight, 50.0, ["Weight", ""], "How often it is drawn. At 0 it is played only inside combos."),
        typed(Unparryable, 40.0, ["Can't", "parry"], "A parry only blocks it. Click, or press Space."),
        typed(Unblockable, 40.0, ["Can't", "block"], "No guard stops it. Click, or press Space."),
        typed(Blind, 56.0, ["Blind", ""], "For how long before the hit nothing shows when it will land"),
        typed(GuardDamage, 54.0, ["Guard", "damage"], "What the meter must pay to block it, if that is not its damage"),
        typed(FollowUps, 76.0, ["Follow-ups", "gap: damage"],
            "Further hits, as 8f: 12, 10f: 20. A gap alone repeats the first hit; 8f: 12/30 adds a guard damage.",
        ).growing(2.0),
        shown(Slot::Fare(Figure::Through), 54.0, ["Damage", "through"], "The damage that it does in an average run"),
        shown(Slot::Fare(Figure::Parried), 50.0, ["Parried", ""], "The share of its hits that are parried"),
        shown(Slot::Fare(Figure::Kills), 44.0, ["Kills", ""], "The share of runs in which it lands the killing blow"),
    ]
};

#[rustfmt::skip]
const ENEMIES: &[Heading] = {
    use EnemyColumn::*;
    &[
        typed(Name, 110.0, ["Enemy", ""], "Renaming an enemy keeps it in its fights").growing(1.0),
        shown(Slot::Summary, 190.0, ["", ""], "").growing(4.0),
        typed(ShortestPause, 92.0, ["Shortest pause", ""], PAUSE),
        typed(LongestPause, 92.0, ["Longest pause", ""], PAUSE),
        typed(EnemyHealth, 64.0, ["Health", "in Play"], "What the player must take off it in the arena"),
        typed(Speed, 52.0, ["Speed", "m/s"], "How fast it walks in the arena"),
        typed(Reach, 52.0, ["Reach", "metres"], "How far its attacks carry in the arena"),
        typed(Shield, 56.0, ["Shield", ""], "In the arena it carries the tuned guard"),
        typed(Retreats, 56.0, ["Retreats", ""], "In the arena it backs off after attacking"),
        typed(Flinches, 56.0, ["Flinches", ""], "In the arena a hit stops its attack"),
        typed(Formation, 76.0, ["Formation", ""], "Where it stands in company: loose, surround or wall"),
    ]
};

#[rustfmt::skip]
const COMBOS: &[Heading] = {
    use EnemyColumn::*;
    &[
        typed(Owner, 100.0, ["Enemy", ""], "Whose it is"),
        typed(Name, 140.0, ["Combo", ""], "Moves that are played back to back"),
        typed(Steps, 200.0, ["Moves", "in order"], "Names with commas between them").growing(1.0),
        typed(Weight, 56.0, ["Weight", ""], "How often it is drawn, among the enemy's moves and combos"),
        shown(Slot::Phases, 140.0, ["Phases", ""], PHASES).growing(1.0),
    ]
};

#[rustfmt::skip]
const ENCOUNTERS: &[Heading] = {
    use EnemyColumn::*;
    &[
        typed(Name, 160.0, ["Encounter", ""], "A fight in which every run meets another order of attacks"),
        typed(Foes, 200.0, ["Enemies", "and their angles"],
            "As Knight, Archer at 40°. Angles are from straight ahead, and positive to the right.",
        ).growing(1.0),
        typed(AtOnce, 64.0, ["At once", ""], "How many of them may attack at a time"),
        typed(Duration, 68.0, ["Duration", "seconds"], "Hits after it do not count"),
        typed(Health, 64.0, ["Player's", "health"], "What the player starts with"),
        shown(Slot::Open, 124.0, ["", ""], ""),
    ]
};

impl Slot {
    pub fn title(self) -> &'static str {
        match self {
            Self::Typed(column) => column.title(),
            Self::Phases => "Phases",
            Self::Fare(figure) => figure.title(),
            Self::Summary => "Summary",
            Self::Open => "Open",
        }
    }

    pub fn is_number(self) -> bool {
        use EnemyColumn::*;
        match self {
            Self::Typed(column) => {
                !column.is_switch() && !matches!(column, Owner | Name | FollowUps | Formation | Steps | Foes)
            }
            _ => matches!(self, Self::Fare(_)),
        }
    }
}

impl Listing<'_> {
    pub fn headings(&self) -> &'static [Heading] {
        match self.table {
            EnemyTable::Enemies => ENEMIES,
            EnemyTable::Moves => MOVES,
            EnemyTable::Combos => COMBOS,
            EnemyTable::Encounters => ENCOUNTERS,
        }
    }

    /// Those that can be typed into, from the left.
    pub fn columns(&self) -> Vec<EnemyColumn> {
        let typed = |heading: &Heading| if let Slot::Typed(column) = heading.slot { Some(column) } else { None };
        self.headings().iter().filter_map(typed).collect()
    }

    pub fn text(&self, row: EnemyRow, slot: Slot) -> String {
        match slot {
            Slot::Typed(column) => column.text(self.tuning, row, self.style),
            Slot::Phases => format!("{} in all", self.style.with_unit(self.amount(row, slot).unwrap_or_default())),
            Slot::Fare(figure) => self.amount(row, slot).map(|amount| figure.show(amount)).unwrap_or_default(),
            Slot::Summary => row.enemy().map(|enemy| summary(self.tuning, enemy)).unwrap_or_default(),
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
            Slot::Phases => Some(ticks::to_seconds(self.ticks(row), self.style.rate)),
            Slot::Fare(figure) => self.fare.figure(row.full_name(self.tuning), figure),
            Slot::Summary | Slot::Open => None,
        }
    }

    pub fn ticks(&self, row: EnemyRow) -> u32 {
        row.moves(self.tuning).iter().map(|it| it.swing.ticks(self.style.rate)).fold(0, u32::saturating_add)
    }

    /// "a wind-up of 12 s", if this cell holds a length that was most likely given in the wrong unit.
    pub fn implausible(&self, row: EnemyRow, slot: Slot) -> Option<String> {
        let (EnemyRow::Move(enemy, index), Slot::Typed(column)) = (row, slot) else { return None };
        let key = match column {
            EnemyColumn::Startup => SwingKey::Startup,
            EnemyColumn::Active => SwingKey::Active,
            EnemyColumn::Recovery => SwingKey::Recovery,
            EnemyColumn::Blind => SwingKey::Blind,
            EnemyColumn::FollowUps => SwingKey::FollowUps,
            _ => return None,
        };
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
