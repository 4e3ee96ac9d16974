//! Goals for a designer to start from.

use super::{Fight, Goal, Metric, Player, Tuning};
use crate::units::names;

impl Tuning {
    /// Whether the hero has a way to fell every enemy of this fight.
    pub fn can_be_won(&self, fight: &Fight) -> bool {
        let strikes = self.hero.attacks().any(|attack| attack.damage > 0.0);
        let can_fall = |index: usize| {
            let enemy = &self.enemies[index];
            enemy.health.is_some() && (strikes || enemy.posture.is_some() && enemy.stagger_damage > 0.0)
        };
        fight.is_encounter() && fight.enemies.iter().all(|spawn| self.enemy_index(&spawn.enemy).is_some_and(can_fall))
    }

    /// The usual goals for the fight of this name, under names that no goal has yet.
    pub fn starting_goals(&self, fight: &str) -> Vec<Goal> {
        use {Metric::*, Player::*};
        let has_several = self.fights.iter().filter(|fight| fight.is_encounter()).count() > 1;
        let goal = |name: &str, player, metric, min, max| {
            let is_taken = |name: &str| self.goals.iter().any(|goal| goal.name == name);
            let name =
                if has_several || is_taken(name) { name.to_owned() + &Goal::name_suffix(fight) } else { name.into() };
            Goal { min, max, ..Goal::new(names::unused(&name, is_taken), fight, player, metric) }
        };
        let learnt = goal("The parry can be learnt", Average, ParryShare, Some(0.6), None);
        if self.fight_index(fight).is_some_and(|index| self.can_be_won(&self.fights[index])) {
            return vec![
                goal("An average player wins in a few attempts", Average, Attempts, Some(2.0), Some(10.0)),
                goal("An expert mostly wins", Expert, WinShare, Some(0.7), None),
                goal("Holding guard loses", Turtle, WinShare, None, Some(0.1)),
                goal("Mashing loses", Tapper, WinShare, None, Some(0.1)),
                learnt,
            ];
        }
        vec![
            goal("Holding guard ends in a break", Turtle, BreakShare, Some(0.9), None),
            learnt,
            goal("The parry is no sure thing", Novice, ParryShare, None, Some(0.85)),
            Goal { against: Some(Average), ..goal("Timing beats mashing", Tapper, DamageShare, Some(0.25), None) },
            goal("Most players survive", Average, DeathShare, None, Some(0.2)),
        ]
    }
}
