use std::collections::HashMap;
use std::ops::Range;

use guardsmith_runtime::{Blow, inside_arc};

use crate::model::{Fight, Swing, Values};
use crate::units::ticks;

/// One order of a fight, laid out on ticks. Of the values it depends only on the arc and the stun, so one serves a
/// whole sweep.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Schedule {
    pub rate: u32,
    pub duration: f64,
    pub last_tick: u32,
    /// In landing order, without the hits that fall past the end.
    pub strikes: Vec<Strike>,
    /// The fight's own holds: sorted, with those that touch joined.
    pub holds: Vec<Range<u32>>,
    pub start_meter: Option<f64>,
    pub health: f64,
    /// The sum of every hit's positive damage.
    pub total_damage: f64,
    pub stun_ticks: u32,
    pub protection_ticks: Option<u32>,
    pub attackers: usize,
}

/// A hit on its tick.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Strike {
    /// Its index among the script's attacks.
    pub attack: usize,
    /// 0 for an attack's first hit, then the number of its follow-up.
    pub part: u16,
    pub tick: u32,
    pub damage: f64,
    pub guard_damage: f64,
    /// Seconds since its attack began to wind up.
    pub startup: f64,
    /// The tick from which a player can see it coming: its wind-up's start, or that of the combo that it is in.
    pub cue: i64,
    /// Seconds before it lands in which nothing shows when that will be.
    pub blind: f64,
    /// The tick on which its attack's recovery ends.
    pub ends: u32,
    pub in_front: bool,
    pub unblockable: bool,
    pub unparryable: bool,
    pub attacker: u32,
    /// Its index in [`super::Orders::sources`].
    pub source: u32,
}

impl Strike {
    pub fn guardable(&self) -> bool {
        self.in_front && !self.unblockable
    }

    /// Whether a raised guard would make a difference to it.
    pub fn blockable(&self) -> bool {
        self.guardable() && (self.damage > 0.0 || self.guard_damage > 0.0)
    }

    /// Whether a well-timed press would parry it.
    pub fn parryable(&self) -> bool {
        self.blockable() && !self.unparryable
    }

    #[inline]
    pub fn blow(&self) -> Blow {
        Blow::new(self.damage).with_guard_damage(self.guard_damage).with_parryable(!self.unparryable)
    }

    /// A swing's hits, for a first hit on tick 0.
    pub(super) fn of_swing(swing: &Swing, rate: u32) -> impl Iterator<Item = Self> {
        let first = Self {
            attack: 0,
            part: 0,
            tick: 0,
            damage: swing.damage,
            guard_damage: swing.guard_damage.unwrap_or(swing.damage),
            startup: swing.startup,
            cue: -i64::from(ticks::in_length(swing.startup, rate)),
            blind: f64::from(ticks::in_length(swing.blind, rate)) / f64::from(rate),
            ends: swing.tail_ticks(rate),
            in_front: true,
            unblockable: swing.unblockable,
            unparryable: !swing.parryable,
            attacker: 0,
            source: 0,
        };
        let follow_ups = swing.follow_ups.iter().scan(first, move |last, hit| {
            *last = Self {
                part: last.part + 1,
                tick: last.tick.saturating_add(ticks::in_length(hit.after, rate)),
                damage: hit.damage,
                guard_damage: hit.guard_damage.unwrap_or(hit.damage),
                startup: last.startup + hit.after,
                blind: 0.0,
                ..*last
            };
            Some(*last)
        });
        std::iter::once(first).chain(follow_ups)
    }

    /// This hit as part of attack number `attack`, whose first hit lands on `tick`.
    #[inline]
    pub(super) fn placed(self, attack: usize, tick: u32) -> Self {
        let [own, ends] = [self.tick, self.ends].map(|offset| offset.saturating_add(tick));
        Self { attack, tick: own, cue: self.cue + i64::from(tick), ends, ..self }
    }
}

impl Schedule {
    /// Lays out a script. An encounter has many orders: see [`super::Orders`].
    pub fn new(script: &Fight, rate: u32, values: &Values) -> Self {
        let arc = script.arc(values);
        let (mut attackers, mut sources) = (HashMap::new(), HashMap::new());
        let mut strikes = Vec::with_capacity(script.attacks.len());
        for (index, attack) in script.attacks.iter().enumerate() {
            let (new_attacker, new_source) = (attackers.len() as u32, sources.len() as u32);
            let attacker = *attackers.entry(attack.attacker.as_str()).or_insert(new_attacker);
            let source = *sources.entry((attacker, attack.label())).or_insert(new_source);
            let (tick, in_front) = (ticks::at_moment(attack.at, rate), inside_arc(attack.angle, arc));
            let hits = Strike::of_swing(&attack.swing, rate);
            strikes.extend(hits.map(|hit| Strike { in_front, attacker, source, ..hit.placed(index, tick) }));
        }
        let empty = Self {
            rate,
            duration: script.duration,
            last_tick: ticks::at_moment(script.duration, rate),
            total_damage: 0.0,
            strikes: Vec::new(),
            holds: joined_holds(script, rate),
            start_meter: script.start_meter,
            health: script.health,
            stun_ticks: ticks::in_length(script.stun(values), rate),
            protection_ticks: (script.hit_protection > 0.0).then(|| ticks::in_length(script.hit_protection, rate)),
            attackers: attackers.len(),
        };
        empty.with_strikes(strikes)
    }

    /// Takes `strikes` in the order of their attacks.
    pub(super) fn with_strikes(self, mut strikes: Vec<Strike>) -> Self {
        strikes.retain(|strike| strike.tick <= self.last_tick);
        // A stable sort: attacks on one tick land in file order.
        strikes.sort_by_key(|strike| strike.tick);
        // By attacker: when the attacks so far end, and their cue. One that begins by then is part of a learnt combo.
        let mut last = vec![(i64::MIN, 0); self.attackers];
        for strike in &mut strikes {
            let (ends, cue) = &mut last[strike.attacker as usize];
            if strike.cue <= *ends {
                strike.cue = strike.cue.min(*cue);
            }
            (*ends, *cue) = (i64::from(strike.ends).max(*ends), strike.cue);
        }
        Self { total_damage: strikes.iter().map(|strike| strike.damage.max(0.0)).sum(), strikes, ..self }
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
