use schemars::JsonSchema;
use serde::Serialize;

use super::fields::{Read, Record};
use super::numbers::{Saved, numbers};
use crate::format::syntax::tree::Node;
use crate::model::{Dodge, Heal, Hero, HeroAttack};

/// What the hero can do besides guarding. What it lacks, it cannot do.
#[derive(Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SavedHero {
    #[serde(flatten)]
    numbers: Saved<Hero>,
    light: Option<Saved<HeroAttack>>,
    heavy: Option<Saved<HeroAttack>>,
    dodge: Option<Saved<Dodge>>,
    heal: Option<Saved<Heal>>,
}

impl SavedHero {
    pub fn new(hero: &Hero, rate: u32) -> Self {
        Self {
            numbers: Saved::new(hero, &Hero::default(), rate),
            light: hero.light.map(|it| Saved::new(&it, &HeroAttack::LIGHT, rate)),
            heavy: hero.heavy.map(|it| Saved::new(&it, &HeroAttack::HEAVY, rate)),
            dodge: hero.dodge.map(|it| Saved::new(&it, &Dodge::default(), rate)),
            heal: hero.heal.map(|it| Saved::new(&it, &Heal::default(), rate)),
        }
    }
}

pub fn hero(node: &Node, rate: u32) -> Read<Hero> {
    let record = Record::with::<Hero>(node, &["light", "heavy", "dodge", "heal"])?;
    Ok(Hero {
        light: record.field("light").optional(numbers(HeroAttack::LIGHT, rate))?,
        heavy: record.field("heavy").optional(numbers(HeroAttack::HEAVY, rate))?,
        dodge: record.field("dodge").optional(numbers(Dodge::default(), rate))?,
        heal: record.field("heal").optional(numbers(Heal::default(), rate))?,
        ..record.numbers(Hero::default(), rate)?
    })
}
