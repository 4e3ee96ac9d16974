use std::io;
use std::path::Path;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::{Entity, Resource};
use guardsmith_runtime::{FileRecorder, Guard, Hit, Transitions};

use crate::IncomingHit;

/// Writes the log that Guardsmith reads, for one defender. It is off until [`start`](Self::start).
///
/// Say when a move begins and ends, before [`GuardSystems`](crate::GuardSystems). Presses and hits are logged without
/// a call, and a hit that names its attacker belongs to the move which that attacker began last.
#[derive(Resource, Debug, Default)]
pub struct GuardRecorder {
    log: FileRecorder,
    defender: Option<Entity>,
    /// Each attacker's name, and its last move's.
    moves: EntityHashMap<(String, String)>,
}

impl GuardRecorder {
    /// Follows `defender` into a new file in `folder`, which is made if need be.
    pub fn start(
        &mut self,
        defender: Entity,
        folder: impl AsRef<Path>,
        tester: &str,
        tick_rate: u32,
    ) -> io::Result<()> {
        self.log = FileRecorder::in_folder(folder, tester, tick_rate)?;
        self.defender = Some(defender);
        Ok(())
    }

    /// `attacker`, which is an `enemy`, starts a move's wind-up.
    pub fn begin(&mut self, attacker: Entity, enemy: &str, name: &str) {
        if self.log.is_on() {
            self.log.begin(enemy, name);
            self.moves.insert(attacker, (enemy.into(), name.into()));
        }
    }

    /// The attacker's move has run to its end. Leave this out for one that is cut short.
    pub fn end(&mut self, attacker: Entity) {
        if let Some((enemy, name)) = self.moves.get(&attacker) {
            self.log.end(enemy, name);
        }
    }

    /// A hit of the attacker's that a dodge kept from the guard.
    pub fn dodged(&mut self, attacker: Entity) {
        let (enemy, name) = names(&self.moves, Some(attacker));
        self.log.dodged(enemy, name);
    }

    /// The attempt is over.
    pub fn finish(&mut self, won: bool) {
        self.log.finish(won);
    }

    pub(crate) fn hit(&mut self, hit: &IncomingHit, result: Hit) {
        if self.defender == Some(hit.target) {
            let (enemy, name) = names(&self.moves, hit.attacker);
            self.log.hit(enemy, name, result, hit.angle);
        }
    }

    pub(crate) fn step(&mut self, defender: Entity, guard: &mut Guard, held: bool, frame_time: f64) -> Transitions {
        if self.defender == Some(defender) {
            self.log.step(guard, held, frame_time)
        } else {
            guard.step(held, frame_time)
        }
    }
}

fn names(moves: &EntityHashMap<(String, String)>, attacker: Option<Entity>) -> (&str, &str) {
    attacker.and_then(|attacker| moves.get(&attacker)).map_or(("", ""), |(enemy, name)| (enemy, name))
}
