//! The tables' columns, and what each cell shows.

use super::{EnemyRow, LengthStyle, lists};
use crate::model::{Move, Tuning};
use crate::units::number;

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
    EnemyHealth,
    Speed,
    Reach,
    Formation,
    Shield,
    Retreats,
    Flinches,
    /// A combo's moves.
    Steps,
    /// An encounter's enemies, with their angles.
    Foes,
    AtOnce,
    Duration,
    Health,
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
            Self::EnemyHealth => "Health",
            Self::Speed => "Speed",
            Self::Reach => "Reach",
            Self::Formation => "Formation",
            Self::Shield => "Shield",
            Self::Retreats => "Retreats",
            Self::Flinches => "Flinches",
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
        matches!(self, Self::Unparryable | Self::Unblockable | Self::Shield | Self::Retreats | Self::Flinches)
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
                Self::EnemyHealth => tuning.enemies[enemy].health,
                Self::Speed => Some(tuning.enemies[enemy].build.speed),
                Self::Reach => Some(tuning.enemies[enemy].build.reach),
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
            (Self::Formation, EnemyRow::Enemy(enemy)) => tuning.enemies[enemy].build.formation.name().into(),
            (Self::Shield, EnemyRow::Enemy(enemy)) => switch(tuning.enemies[enemy].build.shield),
            (Self::Retreats, EnemyRow::Enemy(enemy)) => switch(tuning.enemies[enemy].build.retreats),
            (Self::Flinches, EnemyRow::Enemy(enemy)) => switch(tuning.enemies[enemy].build.flinches),
            (Self::Steps, EnemyRow::Combo(enemy, index)) => tuning.enemies[enemy].combos[index].moves.join(", "),
            (Self::Foes, EnemyRow::Encounter(fight)) => lists::foes_text(&tuning.fights[fight].enemies),
            _ => match self.amount(tuning, row) {
                Some(seconds) if self.is_length() => style.bare(seconds),
                amount => amount.map(|amount| number::rounded(amount, 4)).unwrap_or_default(),
            },
        }
    }
}
