//! Changes to the selected attacks and holds of one fight. Whatever moves lands on a tick.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::model::{Attack, Fight, FollowUp, Hold, SwingKey, limits, repeat};
use crate::units::ticks;

/// An index into a fight's attacks or holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Attack(usize),
    Hold(usize),
}

pub type Selection = BTreeSet<Item>;

/// An edge that can be dragged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Startup,
    Active,
    Recovery,
    HoldStart,
    HoldEnd,
}

#[derive(Clone, Debug)]
pub enum AttackField {
    At(f64),
    Angle(f64),
    /// One that is not set follows the move again.
    Number(SwingKey, Option<f64>),
    FollowUps(Vec<FollowUp>),
    /// Drops what the attack overrides of its move.
    FollowMove,
    /// Keeps its numbers, and stops following its move.
    Unlink,
    Attacker(String),
    Name(String),
}

#[derive(Clone, Debug)]
pub enum TimelineEdit {
    /// Adds these and selects them.
    Insert(Vec<Attack>, Vec<Hold>),
    /// Moves the selection, and hands its attacks to another attacker if one is named.
    Move {
        ticks: i64,
        attacker: Option<String>,
    },
    Resize {
        handle: Handle,
        ticks: i64,
    },
    Delete,
    /// Puts a copy of the selection just after it.
    Duplicate,
    /// The gap between copies eases from the first to the last, in seconds.
    Repeat {
        copies: u32,
        first_gap: f64,
        last_gap: f64,
    },
    Attack(AttackField),
    Hold(usize, Hold),
    ReplaceHolds(Vec<Hold>),
}

impl Item {
    pub fn is_in(self, fight: &Fight) -> bool {
        match self {
            Self::Attack(index) => index < fight.attacks.len(),
            Self::Hold(index) => index < fight.holds.len(),
        }
    }

    pub fn everything_in(fight: &Fight) -> Selection {
        (0..fight.attacks.len()).map(Self::Attack).chain((0..fight.holds.len()).map(Self::Hold)).collect()
    }
}

/// Attacks and holds that move together.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub attacks: Vec<Attack>,
    pub holds: Vec<Hold>,
}

impl Group {
    pub fn of(fight: &Fight, selection: &Selection) -> Self {
        let mut group = Self::default();
        for &item in selection {
            match item {
                Item::Attack(index) => group.attacks.push(fight.attacks[index].clone()),
                Item::Hold(index) => group.holds.push(fight.holds[index]),
            }
        }
        group
    }

    /// The first landing or press.
    pub fn first_tick(&self, rate: u32) -> u32 {
        let moments = self.attacks.iter().map(|attack| attack.at).chain(self.holds.iter().map(|hold| hold.from));
        moments.map(|moment| ticks::at_moment(moment, rate)).min().unwrap_or(0)
    }

    /// From the first wind-up to the last recovery, in seconds.
    pub fn extent(&self) -> Range<f64> {
        let attacks = self.attacks.iter().map(|attack| {
            attack.at - attack.swing.startup
                ..attack.at
                    + attack.swing.follow_ups.iter().map(|hit| hit.after).sum::<f64>()
                    + attack.swing.active
                    + attack.swing.recovery
        });
        let all = attacks.chain(self.holds.iter().map(|hold| hold.from..hold.to));
        all.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end)).unwrap_or(0.0..0.0)
    }

    pub fn moved(&self, by: i64, rate: u32) -> Self {
        Self {
            attacks: self
                .attacks
                .iter()
                .map(|attack| Attack { at: moved_moment(attack.at, by, rate), ..attack.clone() })
                .collect(),
            holds: self.holds.iter().map(|&hold| moved_hold(hold, by, by, rate)).collect(),
        }
    }

    /// Lengthens the fight if that is what it takes for the new attacks to land.
    fn add_to(self, fight: &mut Fight, selection: &mut Selection) {
        let last_landing = self.attacks.iter().map(|attack| attack.at).fold(0.0, f64::max);
        if last_landing > fight.duration {
            fight.duration = (last_landing + 1.0).ceil().min(limits::FIGHT_SECONDS);
        }
        selection.extend((fight.attacks.len()..).take(self.attacks.len()).map(Item::Attack));
        selection.extend((fight.holds.len()..).take(self.holds.len()).map(Item::Hold));
        fight.attacks.extend(self.attacks);
        fight.holds.extend(self.holds);
    }
}

impl TimelineEdit {
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Insert(..) => "Add",
            Self::Move { .. } => "Move",
            Self::Resize { .. } => "Resize",
            Self::Delete => "Delete",
            Self::Duplicate => "Duplicate",
            Self::Repeat { .. } => "Repeat",
            Self::Attack(_) => "Edit attack",
            Self::Hold(..) => "Edit hold",
            Self::ReplaceHolds(_) => "Keep a run's presses",
        }
    }

    pub(super) fn apply(self, fight: &mut Fight, rate: u32, selection: &mut Selection) {
        // A drag that adds something has selected it, yet starts each frame from the fight without it.
        selection.retain(|item| item.is_in(fight));
        let group = Group::of(fight, selection);
        match self {
            Self::Insert(attacks, holds) => {
                selection.clear();
                Group { attacks, holds }.add_to(fight, selection);
            }
            Self::Move { ticks, attacker } => {
                let by = ticks.max(-i64::from(group.first_tick(rate)));
                for_attacks(fight, selection, |attack| {
                    attack.at = moved_moment(attack.at, by, rate);
                    attacker.iter().for_each(|attacker| hand_over(attack, attacker));
                });
                for_holds(fight, selection, |hold| moved_hold(hold, by, by, rate));
            }
            Self::Resize { handle, ticks } => resize(fight, selection, handle, ticks, rate),
            Self::Delete => {
                remove_where(&mut fight.attacks, |index| selection.contains(&Item::Attack(index)));
                remove_where(&mut fight.holds, |index| selection.contains(&Item::Hold(index)));
                selection.clear();
            }
            Self::Duplicate => {
                let Range { start, end } = group.extent();
                selection.clear();
                // One tick more, so that a copied hold does not run into its original.
                group.moved(i64::from(ticks::in_length(end - start, rate)) + 1, rate).add_to(fight, selection);
            }
            Self::Repeat { copies, first_gap, last_gap } => {
                // Past the limit the edit is refused anyway, so there is no need to build it all.
                let enough = (limits::ATTACKS + limits::HOLDS) / selection.len().max(1) + 1;
                for offset in repeat::offsets(copies, first_gap, last_gap, rate).into_iter().take(enough) {
                    group.moved(offset.into(), rate).add_to(fight, selection);
                }
            }
            Self::Attack(field) => for_attacks(fight, selection, |attack| field.clone().apply(attack)),
            Self::Hold(index, hold) => fight.holds.iter_mut().skip(index).take(1).for_each(|old| *old = hold),
            Self::ReplaceHolds(holds) => {
                selection.clear();
                fight.holds = holds;
            }
        }
    }
}

impl AttackField {
    fn apply(self, attack: &mut Attack) {
        match self {
            Self::At(seconds) => attack.at = seconds,
            Self::Angle(degrees) => attack.angle = degrees,
            Self::Attacker(attacker) => hand_over(attack, &attacker),
            Self::Number(key, amount) => match (amount, &mut attack.link) {
                (None, Some(link)) => drop(link.own.remove(&key)),
                _ => key.slot().into_iter().for_each(|slot| (slot.set)(&mut attack.swing, amount)),
            },
            Self::FollowUps(hits) => attack.swing.follow_ups = hits,
            Self::FollowMove => attack.link.iter_mut().for_each(|link| link.own.clear()),
            Self::Unlink => attack.unlink(),
            Self::Name(name) => attack.name = name,
        }
    }
}

/// Another attacker may not have the move, so the attack keeps its numbers as its own.
fn hand_over(attack: &mut Attack, attacker: &str) {
    if attack.attacker != attacker {
        attack.unlink();
        attack.attacker = attacker.into();
    }
}

fn resize(fight: &mut Fight, selection: &Selection, handle: Handle, by: i64, rate: u32) {
    let longer = |seconds: f64, by: i64| {
        if by == 0 { seconds } else { ticks::to_seconds(offset(ticks::in_length(seconds, rate), by), rate) }
    };
    match handle {
        Handle::Startup => for_attacks(fight, selection, |attack| {
            attack.swing.startup = longer(attack.swing.startup, by.saturating_neg())
        }),
        Handle::Active => for_attacks(fight, selection, |attack| attack.swing.active = longer(attack.swing.active, by)),
        Handle::Recovery => {
            for_attacks(fight, selection, |attack| attack.swing.recovery = longer(attack.swing.recovery, by))
        }
        Handle::HoldStart => {
            for_holds(fight, selection, |hold| moved_hold(hold, by.min(hold.ticks(rate).len() as i64 - 1), 0, rate))
        }
        Handle::HoldEnd => {
            for_holds(fight, selection, |hold| moved_hold(hold, 0, by.max(1 - hold.ticks(rate).len() as i64), rate))
        }
    }
}

fn offset(tick: u32, by: i64) -> u32 {
    i64::from(tick).saturating_add(by).clamp(0, u32::MAX.into()) as u32
}

/// A drag that comes back to where it began leaves a hand-typed time as it was.
fn moved_moment(seconds: f64, by: i64, rate: u32) -> f64 {
    if by == 0 { seconds } else { ticks::to_seconds(offset(ticks::at_moment(seconds, rate), by), rate) }
}

fn moved_hold(hold: Hold, start_by: i64, end_by: i64, rate: u32) -> Hold {
    let Range { start, end } = hold.ticks(rate);
    if (start_by, end_by) == (0, 0) { hold } else { Hold::of_ticks(offset(start, start_by)..offset(end, end_by), rate) }
}

fn for_attacks(fight: &mut Fight, selection: &Selection, mut change: impl FnMut(&mut Attack)) {
    for &item in selection {
        if let Item::Attack(index) = item {
            let attack = &mut fight.attacks[index];
            let before = attack.swing.clone();
            change(attack);
            attack.override_where_it_differs(&before);
        }
    }
}

fn for_holds(fight: &mut Fight, selection: &Selection, changed: impl Fn(Hold) -> Hold) {
    for &item in selection {
        if let Item::Hold(index) = item {
            fight.holds[index] = changed(fight.holds[index]);
        }
    }
}

fn remove_where<T>(items: &mut Vec<T>, doomed: impl Fn(usize) -> bool) {
    *items = items.drain(..).enumerate().filter(|&(index, _)| !doomed(index)).map(|(_, item)| item).collect();
}
