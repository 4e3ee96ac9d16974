//! Brings what a table holds into a tuning.

use std::collections::HashMap;

use super::entries::{ListedMove, Table};
use crate::model::{Attack, Enemy, Fight, Move, Param, Tuning, limits};
use crate::units::number::counted;
use crate::units::wording::quoted;
use crate::units::{Unit, names, number};

/// Starting goals go to this many new encounters at most, since every goal is simulated after every change.
pub const MOST_WITH_GOALS: usize = 8;
/// Damage this many times the typical hit, or this many times less, is on another scale.
const OTHER_SCALE: f64 = 3.0;

/// What to do besides taking the moves in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extras {
    pub starting_goals: bool,
    /// A typical hit to size the tuning to.
    pub rescale: Option<f64>,
}

/// What importing a move list did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Merged {
    /// Those that the table names, in its order.
    pub enemies: Vec<String>,
    /// How many of the moves were there already.
    pub updated: usize,
    /// The indices of the fights that were added.
    pub encounters: std::ops::Range<usize>,
    /// How many of those got starting goals.
    pub with_goals: usize,
}

impl Merged {
    /// "20 moves for 4 enemies (3 updated), 2 new encounters with starting goals, 1 row skipped".
    pub fn summary(&self, table: &Table) -> String {
        let whose = if let [only] = &self.enemies[..] { quoted(only) } else { counted(self.enemies.len(), "enemy") };
        let mut words = format!("{} for {whose}", counted(table.moves.len(), "move"));
        if self.updated > 0 {
            words += &format!(" ({} updated)", self.updated);
        }
        if !self.encounters.is_empty() {
            words += &format!(", {}", counted(self.encounters.len(), "new encounter"));
        }
        match self.with_goals {
            0 => {}
            count if count == self.encounters.len() => words += " with starting goals",
            count => words += &format!(" (the first {count} with starting goals)"),
        }
        if !table.skipped.is_empty() {
            words += &format!(", {} skipped", counted(table.skipped.len(), "row"));
        }
        words
    }
}

pub trait Import {
    fn import_attacks(&mut self, fight_name: &str, attacks: Vec<Attack>) -> usize;
    fn import_moves(&mut self, moves: &[ListedMove], extras: Extras) -> Merged;
    fn enemy_for(&mut self, name: &str, known: usize, moves: &[ListedMove]) -> usize;
    fn add_encounters(&mut self, first: usize) -> std::ops::Range<usize>;
    fn other_scale(&self, moves: &[ListedMove]) -> Option<f64>;
    fn rescale(&mut self, hit: f64);
}

impl Import for Tuning {
    /// Replaces the attacks of the fight of this name, and nothing else about it. With no such fight,
    /// adds one that lasts until a second after the last hit. Returns the fight's index.
    fn import_attacks(&mut self, fight_name: &str, attacks: Vec<Attack>) -> usize {
        let index = self.fight_index(fight_name).unwrap_or_else(|| {
            let end = |attack: &Attack| attack.at + attack.swing.follow_ups.iter().map(|hit| hit.after).sum::<f64>();
            let last = attacks.iter().map(end).fold(0.0, f64::max);
            self.fights.push(Fight::new(fight_name, number::tidy(last + 1.0).min(limits::FIGHT_SECONDS)));
            self.fights.len() - 1
        });
        (self.fights[index].attacks, self.fights[index].enemies) = (attacks, Vec::new());
        index
    }

    /// Updates moves by name and adds the others. Each new enemy gets an encounter.
    fn import_moves(&mut self, moves: &[ListedMove], extras: Extras) -> Merged {
        if let Some(hit) = extras.rescale {
            self.rescale(hit);
        }
        let (mut merged, known) = (Merged::default(), self.enemies.len());
        let mut enemies: HashMap<&str, (usize, HashMap<String, usize>)> = HashMap::new();
        for listed in moves {
            let (index, places) = enemies.entry(&listed.enemy).or_insert_with(|| {
                let index = self.enemy_for(&listed.enemy, known, moves);
                merged.enemies.push(self.enemies[index].name.clone());
                (index, self.enemies[index].moves.iter().map(|it| it.name.clone()).zip(0..).collect())
            });
            let own = &mut self.enemies[*index].moves;
            let place = places.get(&listed.name).copied().inspect(|_| merged.updated += 1).unwrap_or_else(|| {
                own.push(Move::new(&listed.name, listed.swing.clone()));
                own.len() - 1
            });
            listed.given.iter().for_each(|&key| own[place].swing.copy(key, &listed.swing));
            own[place].weight = listed.weight.unwrap_or(own[place].weight);
        }
        self.follow_moves();
        merged.encounters = self.add_encounters(known);
        for index in merged.encounters.clone().take(if extras.starting_goals { MOST_WITH_GOALS } else { 0 }) {
            let goals = self.starting_goals(&self.fights[index].name);
            self.goals.extend(goals);
            merged.with_goals += 1;
        }
        merged
    }

    /// One of the first `known` enemies, or a new one. `knight.csv` is the Knight's, unless the table has both.
    fn enemy_for(&mut self, name: &str, known: usize, moves: &[ListedMove]) -> usize {
        let found = names::find("enemy", name, self.enemies[..known].iter().map(|enemy| enemy.name.as_str())).ok();
        let is_free =
            |own: &str| own == name || moves.iter().all(|it| it.enemy == name || !names::alike(&it.enemy, own));
        found.filter(|&index| is_free(&self.enemies[index].name)).unwrap_or_else(|| {
            self.enemies.push(Enemy::new(name));
            self.enemies.len() - 1
        })
    }

    /// For the enemies from `first` on, as far as there is room.
    fn add_encounters(&mut self, first: usize) -> std::ops::Range<usize> {
        let (start, usual_hit) = (self.fights.len(), Self::default().typical_hit);
        let scale = if is_other_scale(self.typical_hit, usual_hit) { self.typical_hit / usual_hit } else { 1.0 };
        for enemy in self.enemies[first..].iter().take(limits::FIGHTS.saturating_sub(start)) {
            let name = names::unused(&enemy.name, |name| self.fights.iter().any(|fight| fight.name == name));
            let fight = Fight::against(&enemy.name);
            self.fights.push(Fight { name, health: number::tidy(fight.health * scale), ..fight });
        }
        start..self.fights.len()
    }

    /// The moves' middle damage to two figures, if it is on another scale than the typical hit.
    fn other_scale(&self, moves: &[ListedMove]) -> Option<f64> {
        let mut damages: Vec<f64> = moves.iter().map(|it| it.swing.damage).filter(|&damage| damage > 0.0).collect();
        damages.sort_by(f64::total_cmp);
        let middle = format!("{:.1e}", damages.get(damages.len() / 2)?).parse().ok()?;
        is_other_scale(middle, self.typical_hit).then_some(middle)
    }

    /// Sizes everything that the guard counts in points, in the variants too, to another typical hit.
    fn rescale(&mut self, hit: f64) {
        let factor = hit / std::mem::replace(&mut self.typical_hit, hit);
        let is_points = |key: &Param| matches!(key.row().unit, Unit::Points | Unit::PointsPerSecond);
        let sized = |key: Param, amount: f64| key.bounds().nearest(number::tidy(amount * factor));
        for key in self.values.given().filter(is_points) {
            if self.reasons.contains_key(&key) {
                self.reasons_written_for.entry(key).or_insert(self.values.get(key));
            }
            self.values = self.values.with(key, sized(key, self.values.get(key)));
        }
        let of_variants = self.variants.iter_mut().flat_map(|variant| &mut variant.values);
        of_variants.filter(|(key, _)| is_points(key)).for_each(|(&key, amount)| *amount = sized(key, *amount));
    }
}

fn is_other_scale(one: f64, other: f64) -> bool {
    one.max(other) >= OTHER_SCALE * one.min(other)
}
