//! A fight as its runs meet it: one order of attacks for a script, and another in every run for an encounter.

use std::borrow::Cow;
use std::collections::HashSet;

use super::encounter::{Encounter, enemies};
use super::{Schedule, Setup};
use crate::model::{Fight, Player, Tuning};

#[derive(Clone, Debug)]
pub enum Orders {
    Script(Schedule),
    Encounter(Encounter),
}

/// Where hits come from: one attacker's move, or its scripted attacks of one name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Source {
    pub attacker: String,
    pub name: String,
}

impl Orders {
    pub fn new(tuning: &Tuning, fight: &Fight) -> Self {
        if fight.is_encounter() {
            Self::Encounter(Encounter::new(tuning, fight))
        } else {
            Self::Script(Schedule::new(fight, tuning.tick_rate, &tuning.values))
        }
    }

    /// Whether two runs can meet different attacks.
    pub fn vary(&self) -> bool {
        matches!(self, Self::Encounter(_))
    }

    /// The attacks of run number `run`. They depend on the seed and that number, never on the player or the values.
    pub fn schedule(&self, seed: u64, run: u32) -> Cow<'_, Schedule> {
        match self {
            Self::Script(schedule) => Cow::Borrowed(schedule),
            Self::Encounter(encounter) => Cow::Owned(encounter.schedule(seed, run)),
        }
    }

    /// For the fight's rate, length and settings, which all its orders share.
    pub fn stage(&self) -> &Schedule {
        match self {
            Self::Script(schedule) => schedule,
            Self::Encounter(encounter) => encounter.stage(),
        }
    }

    /// Whether two runs of this player can differ.
    pub fn is_random(&self, setup: &Setup, player: Player) -> bool {
        self.vary() || setup.presses_vary(player)
    }

    pub fn runs_of(&self, setup: &Setup, player: Player) -> u32 {
        if self.is_random(setup, player) { setup.runs } else { 1 }
    }

    /// What a strike's `source` indexes.
    pub fn sources(tuning: &Tuning, fight: &Fight) -> Vec<Source> {
        let source = |attacker: &str, name: &str| Source { attacker: attacker.into(), name: name.into() };
        let mut seen = HashSet::new();
        let scripted = fight.attacks.iter().map(|it| (it.attacker.as_str(), it.label())).filter(|it| seen.insert(*it));
        let mut sources: Vec<Source> = scripted.map(|(attacker, name)| source(attacker, name)).collect();
        for (attacker, enemy) in tuning.attacker_names(fight).iter().zip(enemies(tuning, fight)) {
            sources.extend(enemy.moves.iter().map(|played| source(attacker, &played.name)));
        }
        sources
    }
}

/// The fight that run number `run` meets, as a script. A strike's `attack` indexes its attacks.
pub fn script<'a>(tuning: &Tuning, fight: &'a Fight, run: u32) -> Cow<'a, Fight> {
    if !fight.is_encounter() {
        return Cow::Borrowed(fight);
    }
    let attacks = Encounter::new(tuning, fight).attacks(tuning, fight, tuning.seed, run);
    Cow::Owned(Fight { attacks, enemies: Vec::new(), at_once: None, ..fight.clone() })
}
