use std::collections::HashMap;
use std::ops::Range;

use guardsmith_runtime::inside_arc;

use crate::model::Fight;
use crate::units::ticks;

/// A fight laid out on ticks. It does not depend on the six values, so one serves a whole sweep.
#[derive(Clone, Debug)]
pub struct Schedule {
    pub rate: u32,
    pub duration: f64,
    pub last_tick: u32,
    /// In landing order, without the attacks that fall past the end.
    pub strikes: Vec<Strike>,
    /// The fight's own holds: sorted, with those that touch joined.
    pub holds: Vec<Range<u32>>,
    pub start_meter: Option<f64>,
    pub health: f64,
    /// The sum of every attack's positive damage.
    pub total_damage: f64,
    pub stun_ticks: u32,
    pub(super) protection_ticks: Option<u32>,
    pub(super) attackers: usize,
}

/// An attack on its tick.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    /// Its index among the fight's attacks.
    pub attack: usize,
    pub tick: u32,
    pub damage: f64,
    pub startup: f64,
    pub in_front: bool,
    pub unblockable: bool,
    pub(super) attacker: u32,
}

impl Strike {
    pub fn guardable(&self) -> bool {
        self.in_front && !self.unblockable
    }

    /// Whether a well-timed press would parry it.
    pub fn parryable(&self) -> bool {
        self.guardable() && self.damage > 0.0
    }
}

impl Schedule {
    pub fn new(fight: &Fight, rate: u32) -> Self {
        let last_tick = ticks::at_moment(fight.duration, rate);
        let mut attackers = HashMap::new();
        let mut strikes: Vec<Strike> = (fight.attacks.iter().enumerate())
            .map(|(index, attack)| {
                let unused = attackers.len() as u32;
                Strike {
                    attack: index,
                    tick: ticks::at_moment(attack.at, rate),
                    damage: attack.damage,
                    startup: attack.startup,
                    in_front: inside_arc(attack.angle, fight.front_arc),
                    unblockable: attack.unblockable,
                    attacker: *attackers.entry(attack.attacker.as_str()).or_insert(unused),
                }
            })
            .filter(|strike| strike.tick <= last_tick)
            .collect();
        // A stable sort: attacks on one tick land in file order.
        strikes.sort_by_key(|strike| strike.tick);
        Self {
            rate,
            duration: fight.duration,
            last_tick,
            total_damage: strikes.iter().map(|strike| strike.damage.max(0.0)).sum(),
            strikes,
            holds: joined_holds(fight, rate),
            start_meter: fight.start_meter,
            health: fight.health,
            stun_ticks: ticks::in_length(fight.parry_stun, rate),
            protection_ticks: (fight.hit_protection > 0.0).then(|| ticks::in_length(fight.hit_protection, rate)),
            attackers: attackers.len(),
        }
    }
}

fn joined_holds(fight: &Fight, rate: u32) -> Vec<Range<u32>> {
    let mut holds: Vec<Range<u32>> = fight.holds.iter().map(|hold| hold.ticks(rate)).collect();
    holds.sort_by_key(|hold| hold.start);
    holds.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(later.end);
        }
        touches
    });
    holds
}
