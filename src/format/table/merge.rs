//! Brings what a table holds into a tuning.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::error::TableError;
use super::listing::{ListedEnemy, ListedMove, Table};
use super::role::Role;
use super::said::Target;
use crate::model::{Attack, Combo, Enemy, Fight, Move, Pause, Phase, Swing, Tuning, limits};
use crate::units::number::counted;
use crate::units::wording::quoted;
use crate::units::{names, number, ticks};

/// What importing did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Merged {
    /// The fight that an attack table went into.
    pub script: Option<usize>,
    /// Those that a move list names, in its order.
    pub enemies: Vec<String>,
    /// Where its moves went: the indices of the enemy and the move.
    places: Vec<(usize, usize)>,
    /// How many of the moves were there already.
    pub updated: usize,
    /// The indices of the fights that were added.
    pub fights: Range<usize>,
    /// How many of those got starting goals.
    pub with_goals: usize,
    pub warnings: Vec<String>,
}

impl Merged {
    /// The table's moves as they now are, each with its enemy's name.
    pub fn moves<'a>(&self, tuning: &'a Tuning) -> impl Iterator<Item = (&'a str, &'a Move)> {
        self.places.iter().map(|&(enemy, place)| (&*tuning.enemies[enemy].name, &tuning.enemies[enemy].moves[place]))
    }

    /// "20 moves for 4 enemies (3 updated), 2 new encounters with starting goals, 1 row skipped".
    pub fn summary(&self, table: &Table, tuning: &Tuning) -> String {
        if let Some(index) = self.script {
            let place = if self.fights.is_empty() { "in place of those of" } else { "in the new fight" };
            return format!(
                "{} {place} {}",
                counted(table.attacks.len(), "attack"),
                quoted(&tuning.fights[index].name)
            );
        }
        let whose = if let [only] = &self.enemies[..] { quoted(only) } else { counted(self.enemies.len(), "enemy") };
        let mut words = format!("{} for {whose}", counted(table.moves().count(), "move"));
        if self.updated > 0 {
            words += &format!(" ({} updated)", self.updated);
        }
        if !self.fights.is_empty() {
            words += &format!(", {}", counted(self.fights.len(), "new encounter"));
        }
        match self.with_goals {
            0 => {}
            count if count == self.fights.len() => words += " with starting goals",
            count => words += &format!(" (the first {count} with starting goals)"),
        }
        if !table.skipped.is_empty() {
            words += &format!(", {} skipped", counted(table.skipped.len(), "row"));
        }
        words
    }
}

/// Changes what the table says, and nothing else. An attack table goes into the script named `fight`.
pub fn merge(tuning: &mut Tuning, table: &Table, fight: &str) -> Result<Merged, TableError> {
    if !table.is_move_list() {
        return merge_attacks(tuning, table, fight);
    } else if table.enemies.len() > limits::ENEMIES {
        return Err(limits::too_many("enemies", limits::ENEMIES).into());
    }
    let (mut merged, known) = (Merged::default(), tuning.enemies.len());
    for listed in &table.enemies {
        let index = enemy_for(tuning, &listed.name, known, table);
        let (target, enemy) = (Target { rate: tuning.tick_rate, is_new: index >= known }, &mut tuning.enemies[index]);
        listed.merge_numbers(enemy, target, &mut merged.warnings);
        let (count, places) = (enemy.moves.len(), listed.merge_moves(enemy, tuning.typical_hit, target.rate));
        merged.updated += places.iter().filter(|&&place| place < count).count();
        merged.places.extend(places.into_iter().map(|place| (index, place)));
        listed.merge_phases(enemy, &mut merged.warnings);
        listed.merge_combos(enemy);
        merged.enemies.push(enemy.name.clone());
    }
    tuning.follow_moves();
    Ok(merged)
}

/// An attack that is there already, by its name or else its moment, keeps what the table does not say.
fn merge_attacks(tuning: &mut Tuning, table: &Table, name: &str) -> Result<Merged, TableError> {
    let (known, rate) = (tuning.fights.len(), tuning.tick_rate);
    let index = tuning.fight_index(name).unwrap_or_else(|| {
        let end = |attack: &Attack| attack.at + attack.swing.follow_ups.iter().map(|hit| hit.after).sum::<f64>();
        let last = table.attacks.iter().map(end).fold(0.0, f64::max);
        tuning.fights.push(Fight::new(name, number::tidy(last + 1.0).min(limits::FIGHT_SECONDS)));
        known
    });
    let fight = &mut tuning.fights[index];
    if fight.is_encounter() {
        let cause = "is an encounter, which these attacks would replace; give the fight another name (--fight)";
        return Err(TableError::new(format!("{} {cause}", quoted(name))));
    }
    let has_names = table.attacks.iter().any(|attack| !attack.name.is_empty());
    let has_attackers = table.attacks.iter().any(|attack| !attack.attacker.is_empty());
    let key = |attack: &Attack| {
        let attacker = has_attackers.then(|| names::caseless(&attack.attacker));
        let name = Some(names::normalised(attack.label())).filter(|name| has_names && !name.is_empty());
        (attacker, name.ok_or(ticks::at_moment(attack.at, rate)))
    };
    let mut earlier: HashMap<_, VecDeque<Attack>> = HashMap::new();
    fight.attacks.drain(..).for_each(|attack| earlier.entry(key(&attack)).or_default().push_back(attack));
    for (listed, said) in table.attacks.iter().zip(&table.said_of_attacks) {
        let mut own = earlier.get_mut(&key(listed)).and_then(VecDeque::pop_front);
        if let Some(own) = &mut own {
            said.make_attack(own, Target { rate, is_new: false });
            if ticks::at_moment(own.at, rate) != ticks::at_moment(listed.at, rate) {
                own.at = listed.at;
            }
        }
        fight.attacks.push(own.unwrap_or_else(|| listed.clone()));
    }
    Ok(Merged { script: Some(index), fights: known..tuning.fights.len(), ..Merged::default() })
}

/// One of the first `known` enemies, or a new one. `knight.csv` is the Knight's, unless the table has both.
fn enemy_for(tuning: &mut Tuning, name: &str, known: usize, table: &Table) -> usize {
    let found = names::find("enemy", name, tuning.enemies[..known].iter().map(|enemy| enemy.name.as_str())).ok();
    let is_free =
        |own: &str| own == name || table.enemies.iter().all(|it| it.name == name || !names::alike(&it.name, own));
    found.filter(|&index| is_free(&tuning.enemies[index].name)).unwrap_or_else(|| {
        tuning.enemies.push(Enemy::new(name));
        tuning.enemies.len() - 1
    })
}

/// Finds an enemy's moves by name, however an accent was typed.
pub(super) struct MoveFinder(HashMap<String, usize>);

impl MoveFinder {
    pub fn new(enemy: &Enemy) -> Self {
        let names = || enemy.moves.iter().map(|it| &it.name).zip(0..);
        let loose = names().map(|(name, index)| (names::normalised(name), index));
        Self(loose.chain(names().map(|(name, index)| (name.clone(), index))).collect())
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.get(name).or_else(|| self.0.get(&names::normalised(name))).copied()
    }
}

impl ListedEnemy {
    fn merge_numbers(&self, enemy: &mut Enemy, target: Target, warnings: &mut Vec<String>) {
        self.said.set_numbers(enemy, target);
        if enemy.health.is_none() && std::mem::take(&mut enemy.stagger_damage) > 0.0 {
            warnings.push(format!("{} has no health, so its stagger damage was left out", quoted(&enemy.name)));
        }
        let Pause { min, max } = enemy.pause;
        let said = |role, own| self.said.get(role).map(|said| target.length(own, said));
        let (least, most) = (said(Role::PauseMin, min), said(Role::PauseMax, max));
        let min = least.unwrap_or(min.min(most.unwrap_or(min)));
        enemy.pause = Pause { min, max: most.unwrap_or(max.max(min)) };
    }

    /// Returns their indices.
    fn merge_moves(&self, enemy: &mut Enemy, usual_damage: f64, rate: u32) -> Vec<usize> {
        let (finder, known) = (MoveFinder::new(enemy), enemy.moves.len());
        let merge = |listed: &ListedMove| {
            let place = finder.find(&listed.name).unwrap_or_else(|| {
                enemy.moves.push(Move::new(&listed.name, Swing::new(usual_damage)));
                enemy.moves.len() - 1
            });
            let (own, target) = (&mut enemy.moves[place], Target { rate, is_new: place >= known });
            listed.said.set_numbers(own, target);
            listed.said.make_swing(&mut own.swing, target);
            place
        };
        self.moves.iter().map(merge).collect()
    }

    fn merge_phases(&self, enemy: &mut Enemy, warnings: &mut Vec<String>) {
        let of_moves = || self.moves.iter().filter_map(|it| Some((&it.name, it.said.phases.as_ref()?)));
        let last = of_moves().flat_map(|(_, phases)| phases.listed.iter().copied()).max().unwrap_or(1) as usize;
        if enemy.health.is_none() {
            if last > 1 || self.phases.is_some() {
                warnings.push(format!("{} has no health, so its phases were left out", quoted(&enemy.name)));
            }
            return;
        }
        if let Some(said) = &self.phases {
            let phase = |(index, &(below, speed)): (usize, &(f64, Option<f64>))| {
                let own = enemy.phases.get(index).copied().unwrap_or(Phase::new(below));
                Phase { below, speed: speed.unwrap_or(own.speed), ..own }
            };
            enemy.phases = said.iter().enumerate().map(phase).collect();
        }
        let missing = (last - 1).saturating_sub(enemy.phases.len());
        if missing > 0 {
            let step = enemy.phases.last().map_or(1.0, |phase| phase.below) / (missing + 1) as f64;
            enemy.phases.extend((1..=missing).rev().map(|steps| Phase::new(number::tidy(step * steps as f64))));
            let name = quoted(&enemy.name);
            warnings.push(format!(
                "the table does not say when the phases of {name} begin, so they share its health evenly"
            ));
        }
        enemy.phases.iter_mut().zip(&self.phase_pauses).for_each(|(phase, &pause)| phase.pause = pause);
        let (finder, count) = (MoveFinder::new(enemy), enemy.phases.len() as u32 + 1);
        for (place, said) in of_moves().filter_map(|(name, said)| Some((finder.find(name)?, said))) {
            let later = said.listed.last().filter(|_| said.and_later).into_iter().flat_map(|&last| last + 1..=count);
            enemy.moves[place].phases = said.listed.iter().copied().chain(later).collect();
        }
    }

    fn merge_combos(&self, enemy: &mut Enemy) {
        let finder = MoveFinder::new(enemy);
        for combo in &self.combos {
            let moves =
                Vec::from_iter(combo.moves.iter().filter_map(|it| Some(enemy.moves[finder.find(it)?].name.clone())));
            let is_same = |own: &Combo| if combo.name.is_empty() { own.moves == moves } else { own.name == combo.name };
            match enemy.combos.iter().position(is_same) {
                Some(place) => (enemy.combos[place].moves, enemy.combos[place].weight) = (moves, combo.weight),
                None => {
                    let name = if combo.name.is_empty() { moves.join(" + ") } else { combo.name.clone() };
                    let name = names::unused(&name, |name| enemy.combos.iter().any(|own| own.name == name));
                    enemy.combos.push(Combo { name, moves, weight: combo.weight });
                }
            }
        }
    }
}
