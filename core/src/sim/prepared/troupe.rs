use std::collections::HashMap;

use crate::model::Population;
use crate::units::names::{caseless, normalised};

/// A playtest's people, as they bear on one fight.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Troupe {
    pub population: Population,
    /// By source: its place among the population's moves.
    pub known: Vec<Option<usize>>,
    /// The tester whom every run draws, if there is one.
    pub only: Option<usize>,
}

impl Troupe {
    /// Takes each source's attacker and name.
    pub fn new<'a>(population: &Population, sources: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let (mut by_enemy, mut by_name) = (HashMap::new(), HashMap::new());
        for (place, met) in population.moves.iter().enumerate() {
            by_enemy.insert((caseless(&met.enemy), normalised(&met.name)), place);
            by_name.entry(normalised(&met.name)).or_insert(place);
        }
        let find = |(attacker, name): (&str, &str)| {
            let (name, kind) = (normalised(name), attacker.trim_end_matches(|it: char| it.is_ascii_digit()));
            let of = |enemy: &str| by_enemy.get(&(caseless(enemy), name.clone()));
            [attacker, kind, ""]
                .into_iter()
                .find_map(of)
                .or(by_name.get(&name).filter(|_| attacker.is_empty()))
                .copied()
        };
        Self { population: population.clone(), known: sources.map(find).collect(), only: None }
    }
}
