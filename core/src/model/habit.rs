use serde::{Deserialize, Serialize};

use super::Hero;

/// How a timed player fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Habit {
    #[default]
    Best,
    Parry,
    Block,
    Dodge,
    Light,
    Heavy,
}

impl Habit {
    pub const ALL: [Self; 6] = [Self::Best, Self::Parry, Self::Block, Self::Dodge, Self::Light, Self::Heavy];

    /// As files and commands spell it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn title(self) -> &'static str {
        self.words().1
    }

    pub fn description(self) -> &'static str {
        self.words().2
    }

    /// What follows a player in a sentence, if anything.
    pub fn clause(self) -> Option<&'static str> {
        match self {
            Self::Best => None,
            Self::Parry => Some("who only parries"),
            Self::Block => Some("who only blocks"),
            Self::Dodge => Some("who only dodges"),
            Self::Light => Some("who only uses the light attack"),
            Self::Heavy => Some("who only uses the heavy attack"),
        }
    }

    /// The action that this habit needs and `hero` lacks.
    pub fn lacking(self, hero: &Hero) -> Option<&'static str> {
        match self {
            Self::Dodge if hero.dodge.is_none() => Some("dodge"),
            Self::Light if hero.light.is_none() => Some("light attack"),
            Self::Heavy if hero.heavy.is_none() => Some("heavy attack"),
            _ => None,
        }
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Best => ("best", "Whatever works", "Meets each move with the answer that works best at their skill"),
            Self::Parry => ("parry", "Only parries", "Tries to parry every hit, and strikes in the openings"),
            Self::Block => ("block", "Only blocks", "Blocks every hit, and strikes in the openings"),
            Self::Dodge => ("dodge", "Only dodges", "Dodges every hit, and strikes in the openings"),
            Self::Light => ("light", "Only light attacks", "Repeats the light attack, and never defends"),
            Self::Heavy => ("heavy", "Only heavy attacks", "Repeats the heavy attack, and never defends"),
        }
    }
}
