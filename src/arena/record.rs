//! What a round leaves behind, and the ordinary fight that it makes.

use guardsmith_runtime::Hit;

use super::{Arena, Cut, Round};
use crate::model::{Attack, Fight, Hold, Player, Point, Swing};
use crate::sim::{self, Schedule, Trace};
use crate::units::ticks;

/// A hit that reached the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landed {
    pub opponent: usize,
    pub cut: Cut,
    /// 0 for its move's first hit, then the number of its follow-up.
    pub part: usize,
    pub tick: u32,
    /// From where the player faced.
    pub angle: f64,
    pub hit: Hit,
}

/// A blow by anyone that met a body, for showing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    pub tick: u32,
    pub at: Point,
    /// The direction to whoever dealt it.
    pub from: Point,
    pub damage: f64,
    pub struck: Struck,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Struck {
    /// With its index among the landed hits.
    Player(usize),
    Opponent(usize, Hit),
    /// The player dodged it.
    Air,
}

impl Round {
    /// The round so far as a script: an attack for each landed hit, in their order, and the holds as played.
    pub fn as_fight(&self) -> Fight {
        let (arena, rate) = (&*self.arena, self.arena.rate);
        let mut attacks: Vec<Attack> = self.landed.iter().map(|landed| landed.as_attack(arena)).collect();
        // A stun or a flinch may have cut a recovery short.
        let mut next_begins = vec![u32::MAX; self.opponents.len()];
        for (landed, Attack { swing, .. }) in self.landed.iter().zip(&mut attacks).rev() {
            let room = next_begins[landed.opponent].saturating_sub(landed.tick);
            if room < swing.tail_ticks(rate) {
                let active = arena.ticks(swing.active).min(room);
                [swing.active, swing.recovery] = [active, room - active].map(|length| ticks::to_seconds(length, rate));
            }
            next_begins[landed.opponent] = landed.tick.saturating_sub(arena.ticks(swing.startup));
        }
        Fight {
            name: format!("{} round", arena.fight.name),
            duration: ticks::to_seconds(self.tick.saturating_sub(1).max(1), rate),
            parry_stun: Some(ticks::to_seconds(arena.stun, rate)),
            enemies: Vec::new(),
            at_once: None,
            attacks,
            holds: self.holds.iter().map(|hold| Hold::of_ticks(hold.clone(), rate)).collect(),
            ..arena.fight.clone()
        }
    }

    /// [`Self::as_fight`], and its replay, which is what explains each hit.
    pub fn replayed(&self) -> (Fight, Trace) {
        let (fight, setup) = (self.as_fight(), &self.arena.setup);
        let trace = sim::trace(&Schedule::new(&fight, self.arena.rate, &setup.values), setup, Player::Script, 0);
        (fight, trace)
    }
}

impl Landed {
    fn as_attack(&self, arena: &Arena) -> Attack {
        let (entrant, seconds) = (&arena.entrants[self.opponent], |length| ticks::to_seconds(length, arena.rate));
        let (played, cut) = (&entrant.techniques[self.cut.technique].played, self.cut);
        let alone = Swing { follow_ups: Vec::new(), ..played.swing.clone() };
        let mut swing = match self.part.checked_sub(1).map(|index| played.swing.follow_ups[index]) {
            None => {
                Swing { startup: seconds(cut.lands - cut.began), blind: seconds(cut.lands - cut.blind_from), ..alone }
            }
            Some(hit) => {
                Swing { damage: hit.damage, guard_damage: hit.guard_damage, startup: hit.after, blind: 0.0, ..alone }
            }
        };
        if self.part < played.swing.follow_ups.len() {
            (swing.active, swing.recovery) = (0.0, 0.0);
        }
        let (attacker, name) = (entrant.name.clone(), played.name.clone());
        Attack { at: seconds(self.tick), angle: self.angle, attacker, name, swing, link: None }
    }
}
