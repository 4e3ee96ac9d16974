//! Finds the moves in a scripted fight.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Names, references};
use crate::model::{Attack, Enemy, Move, MoveLink, Problem, Roster, SwingKey, Tuning};
use crate::units::names;

/// Attacks of one enemy are the same move if they share a name or, having none, all their numbers. The move takes the
/// commonest numbers, and an attack that differs keeps its own. A lone attack is tied only to a move that exists.
pub fn moves_from(tuning: &mut Tuning, fight: usize) -> Result<(), Problem> {
    let mut attacks = tuning.fights.get(fight).map(|fight| fight.attacks.clone()).unwrap_or_default();
    let (before, nameless) = (tuning.enemies.clone(), name_for_the_nameless(tuning, &attacks));
    let roster = Roster::new(&before);
    let owner = |attack: &Attack| match roster.enemy_of(&attack.attacker) {
        _ if attack.attacker.is_empty() => nameless.clone(),
        Some(enemy) => before[enemy].name.clone(),
        None => kind(&attack.attacker).to_owned(),
    };
    let numbers = |attack: &Attack| format!("{:?}", attack.swing);
    let unlinked = (0..attacks.len()).filter(|&index| attacks[index].link.is_none());
    let mut alike = grouped(unlinked, |index| {
        let attack = &attacks[index];
        (owner(attack), attack.name.clone(), attack.name.trim().is_empty().then(|| numbers(attack)))
    });
    alike.retain(|group| {
        let first = &attacks[group[0]];
        group.len() > 1 || roster.move_of(&first.attacker, &first.name).is_some()
    });
    if alike.is_empty() {
        return Err(Problem::new("this fight repeats no attack that is not already a move"));
    }
    // Named attacks go first, so that a made-up name never takes theirs.
    alike.sort_by_key(|group| attacks[group[0]].name.trim().is_empty());
    let mut taken: HashMap<usize, Names> = HashMap::new();
    for group in alike {
        let first = attacks[group[0]].clone();
        let enemy = enemy_named(tuning, &owner(&first));
        let played = roster.move_of(&first.attacker, &first.name).cloned().unwrap_or_else(|| {
            let by_numbers = grouped(group.iter().copied(), |index| numbers(&attacks[index]));
            let commonest = by_numbers.iter().rev().max_by_key(|same| same.len()).map_or(group[0], |same| same[0]);
            let Enemy { name: enemy_name, moves, .. } = &mut tuning.enemies[enemy];
            let names = taken.entry(enemy).or_insert_with(|| Names::of(moves.iter().map(|it| &it.name)));
            let name = names.take(if first.name.trim().is_empty() { "Attack" } else { &first.name });
            let mut played = Move::new(name, attacks[commonest].swing.clone());
            // A move that could be drawn would change the encounters that its enemy is in.
            let is_met = tuning.fights.iter().flat_map(|fight| &fight.enemies).any(|foe| foe.enemy == *enemy_name);
            played.weight = if is_met { 0.0 } else { group.len() as f64 };
            moves.push(played.clone());
            played
        });
        group.into_iter().for_each(|index| link(&mut attacks[index], &played));
    }
    references::follow_names(tuning, &before);
    if tuning.enemy_index(&nameless).is_some() {
        attacks.iter_mut().filter(|it| it.attacker.is_empty()).for_each(|it| it.attacker.clone_from(&nameless));
    }
    tuning.fights[fight].attacks = attacks;
    Ok(())
}

fn link(attack: &mut Attack, played: &Move) {
    let own = SwingKey::ALL.into_iter().filter(|&key| attack.swing.differs(key, &played.swing)).collect();
    (attack.link, attack.name) = (Some(MoveLink { name: played.name.clone(), own }), String::new());
}

/// "Guard" for "Guard 2".
fn kind(attacker: &str) -> &str {
    attacker.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(attacker, |(kind, _)| kind)
}

fn name_for_the_nameless(tuning: &Tuning, attacks: &[Attack]) -> String {
    let is_attacker = |name: &str| attacks.iter().any(|it| it.attacker == name || kind(&it.attacker) == name);
    names::unused("Enemy", |name| is_attacker(name) || tuning.enemy_index(name).is_some())
}

fn enemy_named(tuning: &mut Tuning, name: &str) -> usize {
    tuning.enemy_index(name).unwrap_or_else(|| {
        tuning.enemies.push(Enemy::new(name));
        tuning.enemies.len() - 1
    })
}

/// The indices that share a key, in the order of their first.
fn grouped<K: Hash + Eq>(indices: impl Iterator<Item = usize>, key: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    let mut groups: HashMap<K, Vec<usize>> = HashMap::new();
    indices.for_each(|index| groups.entry(key(index)).or_default().push(index));
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|group| group[0]);
    groups
}
