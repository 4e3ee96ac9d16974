//! Deleting rows, and saying first what that would take along.

use std::collections::{BTreeSet, HashSet};

use super::{EnemyEdit, EnemyRow, phases};
use crate::editor::{Action, Choice, Edit, Focus, Prompt};
use crate::model::{Attack, Fight, Part, Roster, Tuning};
use crate::units::number::counted;
use crate::units::wording::quoted;

impl EnemyEdit {
    /// Deletes the rows, or asks first if anything else uses them.
    pub fn removal(tuning: &Tuning, rows: Vec<EnemyRow>) -> Action {
        const MOST_LISTED: usize = 8;
        let mut places = uses(tuning, &rows.iter().copied().collect());
        let title = match rows[..] {
            [] => String::new(),
            [only] => format!("Delete {}, which is in use?", quoted(only.name(tuning))),
            [first, ..] => format!("Delete {}? Some are in use.", counted(rows.len(), first.table().noun())),
        };
        let edit = Edit::Enemies(Self::Remove(rows));
        if places.is_empty() {
            return edit.into();
        }
        if places.len() > MOST_LISTED {
            let others = places.drain(MOST_LISTED..).count();
            places.push(format!("And {}.", counted(others, "other place")));
        }
        let choices = vec![Choice::new("Delete anyway", edit)];
        Action::Ask(Prompt::Question { title, message: places.join("\n"), choices, dismissal: "Cancel" })
    }
}

/// The rows that are to go, by the names under which other things refer to them.
struct Doomed<'a> {
    rows: &'a BTreeSet<EnemyRow>,
    roster: Roster<'a>,
    moves: HashSet<(usize, &'a str)>,
}

impl<'a> Doomed<'a> {
    fn new(tuning: &'a Tuning, rows: &'a BTreeSet<EnemyRow>) -> Self {
        let played = |row: &EnemyRow| match *row {
            EnemyRow::Move(enemy, _) => Some((enemy, row.name(tuning))),
            _ => None,
        };
        Self { rows, roster: Roster::new(&tuning.enemies), moves: rows.iter().filter_map(played).collect() }
    }

    fn has_enemy(&self, name: &str) -> bool {
        self.roster.enemy(name).is_some_and(|enemy| self.rows.contains(&EnemyRow::Enemy(enemy)))
    }

    fn has_move_of(&self, attack: &Attack) -> bool {
        let (Some(link), Some(enemy)) = (&attack.link, self.roster.enemy_of(&attack.attacker)) else { return false };
        self.rows.contains(&EnemyRow::Enemy(enemy)) || self.moves.contains(&(enemy, &link.name))
    }

    /// An encounter also goes with the last of its enemies.
    fn has_fight(&self, index: usize, fight: &Fight) -> bool {
        self.rows.contains(&EnemyRow::Encounter(index))
            || fight.is_encounter() && fight.enemies.iter().all(|foe| self.has_enemy(&foe.enemy))
    }
}

/// A sentence for each place that uses one of `rows`, with what becomes of it.
pub fn uses(tuning: &Tuning, rows: &BTreeSet<EnemyRow>) -> Vec<String> {
    let (doomed, mut places) = (Doomed::new(tuning, rows), Vec::new());
    for (at, enemy) in tuning.enemies.iter().enumerate() {
        for combo in &enemy.combos {
            let name = quoted(&combo.name);
            match combo.moves.iter().filter(|step| doomed.moves.contains(&(at, step))).count() {
                0 => {}
                lost if lost == combo.moves.len() => places.push(format!("The combo {name} would be empty, and go.")),
                lost => places.push(format!("The combo {name} would lose {}.", counted(lost, "move"))),
            }
        }
    }
    for (index, fight) in tuning.fights.iter().enumerate() {
        let name = quoted(&fight.name);
        let attacks = fight.attacks.iter().filter(|attack| doomed.has_move_of(attack)).count();
        let foes = fight.enemies.iter().filter(|foe| doomed.has_enemy(&foe.enemy)).count();
        if doomed.has_fight(index, fight) {
            match tuning.goals.iter().filter(|goal| goal.fight == fight.name).count() {
                0 if foes == 0 => {}
                0 => places.push(format!("The encounter {name} would be empty, and go.")),
                goals => places.push(format!("The encounter {name} would go, with {}.", counted(goals, "goal"))),
            }
        } else if foes > 0 {
            places.push(format!("The encounter {name} would lose {}.", counted(foes, "enemy")));
        } else if attacks > 0 {
            let attacks = counted(attacks, "attack");
            places.push(format!("In the fight {name}, {attacks} would keep the same numbers and follow no move."));
        }
    }
    places
}

pub fn remove(tuning: &mut Tuning, focus: &mut Focus, rows: &[EnemyRow]) {
    let (before, mut rows) = (tuning.clone(), BTreeSet::from_iter(rows.iter().copied()));
    let (doomed, mut emptied) = (Doomed::new(&before, &rows), Vec::new());
    for (at, enemy) in tuning.enemies.iter_mut().enumerate() {
        for (index, combo) in enemy.combos.iter_mut().enumerate() {
            combo.moves.retain(|step| !doomed.moves.contains(&(at, step)));
            emptied.extend(combo.moves.is_empty().then_some(EnemyRow::Combo(at, index)));
        }
    }
    for (index, fight) in tuning.fights.iter_mut().enumerate() {
        if doomed.has_fight(index, fight) {
            emptied.push(EnemyRow::Encounter(index));
            tuning.goals.retain(|goal| goal.fight != fight.name);
        }
        fight.enemies.retain(|foe| !doomed.has_enemy(&foe.enemy));
        fight.attacks.iter_mut().filter(|attack| doomed.has_move_of(attack)).for_each(Attack::unlink);
    }
    rows.extend(emptied);
    drop_rows(tuning, &rows);
    match before.fights.get(focus.fight).and_then(|fight| tuning.fight_index(&fight.name)) {
        Some(index) => focus.fight = index,
        None => focus.show_fight(tuning, 0),
    }
}

/// Takes out the rows and nothing else.
pub fn drop_rows(tuning: &mut Tuning, rows: &BTreeSet<EnemyRow>) {
    fn without<T>(items: &mut Vec<T>, rows: &BTreeSet<EnemyRow>, row: impl Fn(usize) -> EnemyRow) {
        let mut indices = 0..;
        items.retain(|_| indices.next().is_some_and(|index| !rows.contains(&row(index))));
    }
    for &row in rows.iter().rev() {
        let EnemyRow::Phase(enemy, gone) = row else { continue };
        let name = tuning.enemies[enemy].name.clone();
        tuning.move_reasons(|part| match part {
            Part::Phase(enemy, index) | Part::PhasePause(enemy, index) if *enemy == name && *index >= gone => {
                std::mem::replace(index, index.saturating_sub(1)) > gone
            }
            _ => true,
        });
    }
    for (at, enemy) in tuning.enemies.iter_mut().enumerate() {
        for index in (0..enemy.phases.len()).rev().filter(|&index| rows.contains(&EnemyRow::Phase(at, index))) {
            phases::remove(enemy, index);
        }
        without(&mut enemy.moves, rows, |index| EnemyRow::Move(at, index));
        without(&mut enemy.combos, rows, |index| EnemyRow::Combo(at, index));
    }
    without(&mut tuning.enemies, rows, EnemyRow::Enemy);
    without(&mut tuning.fights, rows, EnemyRow::Encounter);
}
