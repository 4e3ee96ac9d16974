//! Keeps what refers to an enemy or a move by name pointing at it when names change.

use std::collections::{HashMap, HashSet};

use crate::editor::{Edit, FightSetting, Focus};
use crate::model::{Enemy, Fight, Part, Problem, Roster, Tuning};
use crate::units::names;
use crate::units::wording::quoted;

/// Call it after enemies or moves were renamed or added at the end, with the enemies as they were.
/// All names change at once, so two can be swapped.
pub fn follow_names(tuning: &mut Tuning, before: &[Enemy]) {
    let mut moves: HashMap<(usize, &str), String> = HashMap::new();
    for (at, (old, new)) in before.iter().zip(&mut tuning.enemies).enumerate() {
        let renamed = old.moves.iter().zip(&new.moves).filter(|(old, new)| old.name != new.name);
        moves.extend(renamed.map(|(old, new)| ((at, old.name.as_str()), new.name.clone())));
        for step in new.combos.iter_mut().flat_map(|combo| &mut combo.moves) {
            *step = moves.get(&(at, step.as_str())).unwrap_or(step).clone();
        }
    }
    follow_reasons(tuning, before);
    let (old, new) = (Roster::new(before), Roster::new(&tuning.enemies));
    let mut namesakes = Vec::new();
    for (index, fight) in tuning.fights.iter_mut().enumerate() {
        for attack in &mut fight.attacks {
            let (Some(link), Some(enemy)) = (&mut attack.link, old.enemy_of(&attack.attacker)) else { continue };
            link.name = moves.get(&(enemy, link.name.as_str())).unwrap_or(&link.name).clone();
        }
        follow_attackers(fight, (before, &old), (&tuning.enemies, &new));
        for foe in &mut fight.enemies {
            let Some(name) = old.enemy(&foe.enemy).map(|enemy| &tuning.enemies[enemy].name) else { continue };
            namesakes.extend((fight.name == foe.enemy && foe.enemy != *name).then(|| (index, name.clone())));
            foe.enemy.clone_from(name);
        }
    }
    // An encounter that is named after its enemy follows it, unless another fight has that name.
    for (fight, name) in namesakes {
        rename_fight(tuning, fight, &name).ok();
    }
}

fn follow_reasons(tuning: &mut Tuning, before: &[Enemy]) {
    let after = if tuning.number_reasons.is_empty() { return } else { tuning.enemies.clone() };
    tuning.move_reasons(|part| {
        let is_combo = matches!(part, Part::Combo(..));
        let [Some(enemy), name] = part.names_mut() else { return true };
        let Some((old, new)) = before.iter().zip(&after).find(|(old, _)| old.name == *enemy) else { return false };
        let names = |enemy: &Enemy| match is_combo {
            true => Vec::from_iter(enemy.combos.iter().map(|it| it.name.clone())),
            false => Vec::from_iter(enemy.moves.iter().map(|it| it.name.clone())),
        };
        if let Some(name) = name {
            *name =
                names(old).into_iter().zip(names(new)).find(|(old, _)| old == name).map(|it| it.1).unwrap_or_default();
        }
        enemy.clone_from(&new.name);
        true
    });
}

/// "Knight 2" becomes "Guard 2", or takes another number where that would be another attacker or another enemy.
fn follow_attackers(fight: &mut Fight, (before, old): (&[Enemy], &Roster), (after, new): (&[Enemy], &Roster)) {
    let is_affected = |attacker: &str| {
        let enemy = old.enemy_of(attacker)?;
        (before[enemy].name != after[enemy].name || new.enemy_of(attacker) != Some(enemy)).then_some(enemy)
    };
    let attackers = || fight.attacks.iter().map(|attack| &attack.attacker);
    let mut taken: HashSet<String> = attackers().filter(|it| is_affected(it).is_none()).cloned().collect();
    let mut renamed: HashMap<String, String> = HashMap::new();
    for attacker in attackers() {
        let Some(enemy) = is_affected(attacker).filter(|_| !renamed.contains_key(attacker)) else { continue };
        let stem = &after[enemy].name;
        // Two enemies of one name are refused later on, and must not make this search endless.
        let is_taken = |name: &str| taken.contains(name) || new.enemy_of(name) != new.enemy(stem);
        let wanted = format!("{stem}{}", &attacker[before[enemy].name.len()..]);
        let name = if is_taken(&wanted) { names::unused(stem, is_taken) } else { wanted };
        taken.insert(name.clone());
        renamed.insert(attacker.clone(), name);
    }
    for attack in &mut fight.attacks {
        if let Some(name) = renamed.get(&attack.attacker) {
            attack.attacker.clone_from(name);
        }
    }
}

/// Refused at once if the name is taken, or the two fights' goals would be mixed up.
pub fn rename_fight(tuning: &mut Tuning, fight: usize, name: &str) -> Result<(), Problem> {
    if tuning.fight_index(name).is_some_and(|other| other != fight) {
        return Err(Problem::new(format!("another fight is already named {}", quoted(name))));
    }
    Edit::Fight(FightSetting::Name(name.into())).apply(tuning, &mut Focus { fight, ..Focus::default() })
}
