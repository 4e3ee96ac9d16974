//! What most designers want of a guard, as goals to begin from.

use super::{Goal, Metric, Player, Tuning};

impl Tuning {
    /// The usual goals for the fight of this name, under names that no goal has yet.
    pub fn starting_goals(&self, fight: &str) -> Vec<Goal> {
        let has_several = self.fights.iter().filter(|fight| fight.is_encounter()).count() > 1;
        let goal = |name: &str, player, metric| {
            let is_taken = |name: &str| self.goals.iter().any(|goal| goal.name == name);
            let name =
                if has_several || is_taken(name) { name.to_owned() + &Goal::name_suffix(fight) } else { name.into() };
            Goal::new(crate::units::names::unused(&name, is_taken), fight, player, metric)
        };
        vec![
            Goal { min: Some(0.9), ..goal("Holding guard ends in a break", Player::Turtle, Metric::BreakShare) },
            Goal { min: Some(0.6), ..goal("The parry can be learnt", Player::Average, Metric::ParryShare) },
            Goal { max: Some(0.85), ..goal("The parry is no sure thing", Player::Novice, Metric::ParryShare) },
            Goal {
                min: Some(0.25),
                against: Some(Player::Average),
                ..goal("Timing beats mashing", Player::Tapper, Metric::DamageShare)
            },
            Goal { max: Some(0.2), ..goal("Most players survive", Player::Average, Metric::DeathShare) },
        ]
    }
}
