//! Adding and removing an enemy's phases, with its moves kept in step, and what else a fight needs to be won.

use crate::model::{Enemy, Fight, Hero, Numbers, Phase, Tuning};
use crate::units::number::tidy;

pub fn give_health(enemy: &mut Enemy) {
    enemy.health = enemy.health.or(Enemy::slot("health").map(|slot| slot.start));
}

/// The new phase has the moves of the one before it.
pub fn add(enemy: &mut Enemy) {
    let (last, below) = (*enemy.phase_numbers().end(), enemy.phases.last().map_or(1.0, |phase| phase.below));
    give_health(enemy);
    enemy.phases.push(Phase::new(tidy(below / 2.0)));
    enemy.moves.iter_mut().filter(|it| it.phases.contains(&last)).for_each(|it| it.phases.push(last + 1));
}

/// The phase before it takes over its stretch of health, and its moves.
pub fn remove(enemy: &mut Enemy, index: usize) {
    enemy.phases.remove(index);
    let count = enemy.phases.len() + 1;
    for phases in enemy.moves.iter_mut().map(|played| &mut played.phases) {
        phases.iter_mut().filter(|phase| **phase as usize >= index + 2).for_each(|phase| *phase -= 1);
        phases.sort_unstable();
        phases.dedup();
        if phases.len() == count {
            phases.clear();
        }
    }
}

/// Adds only what is missing: a way to strike, health for every enemy, and time enough.
pub fn make_winnable(tuning: &mut Tuning) {
    let could_be_won = Vec::from_iter(tuning.fights.iter().map(|fight| tuning.can_be_won(fight)));
    if tuning.hero.only_guards() {
        tuning.hero = Hero { speed: tuning.hero.speed, ..Hero::armed() };
    } else if tuning.hero.attacks().next().is_none() {
        tuning.hero.light = Hero::armed().light;
    }
    tuning.enemies.iter_mut().for_each(give_health);
    for (fight, _) in tuning.fights.iter_mut().zip(could_be_won).filter(|(it, could)| it.is_encounter() && !could) {
        fight.duration = fight.duration.max(Fight::TIME_TO_WIN);
    }
}
