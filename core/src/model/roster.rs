//! Which enemy and which move a name in a fight stands for.

use std::collections::HashMap;

use super::{Enemy, Fight, Move, Swing, SwingKey, Tuning};
use crate::units::names;

/// A tuning's enemies and moves by name, for looking up many.
pub struct Roster<'a> {
    enemies: HashMap<&'a str, usize>,
    moves: HashMap<(usize, &'a str), &'a Move>,
}

impl<'a> Roster<'a> {
    pub fn new(enemies: &'a [Enemy]) -> Self {
        let moves =
            |(index, enemy): (usize, &'a Enemy)| enemy.moves.iter().map(move |it| ((index, it.name.as_str()), it));
        Self {
            enemies: enemies.iter().map(|enemy| enemy.name.as_str()).zip(0..).collect(),
            moves: enemies.iter().enumerate().flat_map(moves).collect(),
        }
    }

    pub fn enemy(&self, name: &str) -> Option<usize> {
        self.enemies.get(name).copied()
    }

    /// The enemy that an attacker is one of: "Knight 2" is a Knight, unless an enemy has that very name.
    pub fn enemy_of(&self, attacker: &str) -> Option<usize> {
        let kind = || attacker.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        self.enemy(attacker).or_else(|| self.enemy(kind()?.0))
    }

    pub fn move_of(&self, attacker: &str, name: &str) -> Option<&'a Move> {
        self.moves.get(&(self.enemy_of(attacker)?, name)).copied()
    }
}

impl Tuning {
    pub fn enemy_index(&self, name: &str) -> Option<usize> {
        self.enemies.iter().position(|enemy| enemy.name == name)
    }

    /// What each of an encounter's enemies is called as an attacker: Knight, Knight 2 and so on.
    pub fn attacker_names(&self, fight: &Fight) -> Vec<String> {
        let mut given: Vec<String> = Vec::new();
        for foe in &fight.enemies {
            let is_another_enemy = |name: &str| name != foe.enemy && self.enemy_index(name).is_some();
            given.push(names::unused(&foe.enemy, |name| given.iter().any(|it| it == name) || is_another_enemy(name)));
        }
        given
    }

    /// Gives each attack that names a move that move's numbers, but for those that it overrides.
    /// A reason goes when its number has.
    pub fn follow_moves(&mut self) {
        self.drop_orphaned_reasons();
        let roster = Roster::new(&self.enemies);
        for attack in self.fights.iter_mut().flat_map(|fight| &mut fight.attacks) {
            let Some(link) = &attack.link else { continue };
            let Some(played) = roster.move_of(&attack.attacker, &link.name) else { continue };
            for key in SwingKey::ALL.into_iter().filter(|key| !link.own.contains(key)) {
                attack.swing.copy(key, &played.swing);
            }
        }
    }

    /// Those of every move and every scripted attack.
    pub fn swings(&self) -> impl Iterator<Item = &Swing> {
        let moves = self.enemies.iter().flat_map(|enemy| &enemy.moves).map(|it| &it.swing);
        moves.chain(self.fights.iter().flat_map(|fight| &fight.attacks).map(|attack| &attack.swing))
    }
}
