//! An enemy in a run: its health and posture, and what it does next.

use guardsmith_runtime::{Guard, TOLERANCE};

use super::Shield;
use crate::sim::{Choice, Cut, Luck, Repertoire, Schedule, Setup};

/// A defensive enemy's pauses are this many times as long.
const DEFENSIVE_PAUSE: u32 = 2;

#[derive(Clone, Debug)]
pub struct Foe {
    /// Infinite for one that cannot fall.
    pub health: f64,
    /// As it stood on `posture_tick`.
    posture: f64,
    posture_tick: u32,
    pub shield: Option<Box<Shield>>,
    /// Its last choice, unless it dropped that.
    attack: Option<Attack>,
    /// Before this tick it is attacking.
    pub busy_until: u32,
    /// Before this tick it does nothing.
    pub stunned_until: u32,
    pub staggered_until: u32,
    /// The tick from which it wants to attack.
    pub(super) ready: u32,
    /// Someone who knows it can count on no hit before this tick, but for those of a move that they have seen begin.
    pub quiet_until: u32,
    /// When the move that last landed a hit is over.
    pub recovered: u32,
    /// The shortest wind-up with which it can open at present.
    pub fastest: u32,
    pub(super) choices: u32,
    /// For its next choice, and the pause before it.
    drawn: Luck,
    /// By move, the tick from which it can be drawn again; empty when no move has a cooldown.
    cooling: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Attack {
    began: u32,
    phase: usize,
    choice: usize,
}

impl Foe {
    pub(super) fn new(fight: &Schedule, index: usize, setup: &Setup, luck: Luck) -> Self {
        let kind = &*fight.entries[index].repertoire;
        let shield = || Box::new(Shield::new(Guard::new(setup.values.for_guard()), fight.rate));
        let mut foe = Self {
            health: kind.enemy.health.unwrap_or(f64::INFINITY),
            posture: 0.0,
            posture_tick: 0,
            shield: kind.enemy.build.shield.then(shield),
            attack: None,
            busy_until: 0,
            stunned_until: 0,
            staggered_until: 0,
            ready: 0,
            quiet_until: 0,
            recovered: 0,
            fastest: 0,
            choices: 0,
            drawn: luck.of_choice(index, 0),
            cooling: vec![0; kind.cooldowns.len()],
        };
        foe.quiet_until = foe.pause_from(0, kind, kind.phase_at(foe.health));
        foe
    }

    #[inline]
    pub fn is_standing(&self) -> bool {
        self.health > 0.0
    }

    #[inline]
    pub fn is_defensive(&self, kind: &Repertoire) -> bool {
        kind.enemy.health.is_some_and(|full| self.health <= full * kind.enemy.build.defensive_below)
    }

    pub fn is_guarding(&self) -> bool {
        self.shield.as_ref().is_some_and(|shield| shield.guard.state().is_raised())
    }

    #[inline]
    pub fn posture_at(&self, kind: &Repertoire, tick: u32) -> f64 {
        (self.posture - kind.posture_regen_a_tick * f64::from(tick.saturating_sub(self.posture_tick))).max(0.0)
    }

    /// The move that it is making on `tick`.
    pub fn cut_at(&self, kind: &Repertoire, tick: u32) -> Option<Cut> {
        let Attack { began, phase, choice } = self.attack.filter(|_| tick < self.busy_until)?;
        kind.paces[phase].choices[choice].cuts.iter().map(|cut| cut.from(began)).find(|cut| tick < cut.ends)
    }

    /// Whether a hit of its attack is still to land.
    pub fn is_striking(&self, kind: &Repertoire, tick: u32) -> bool {
        self.attack.is_some_and(|it| tick <= kind.paces[it.phase].choices[it.choice].last().from(it.began).last_lands)
    }

    /// Draws the pause that begins on `tick`. Returns the earliest tick on which a hit could follow it.
    #[inline]
    fn pause_from(&mut self, tick: u32, kind: &Repertoire, phase: usize) -> u32 {
        let pace = &kind.paces[phase];
        let pause = pace.pause_at(self.drawn.shares()[0]) * if self.is_defensive(kind) { DEFENSIVE_PAUSE } else { 1 };
        (self.ready, self.fastest) = (tick.saturating_add(pause), pace.fastest);
        tick.saturating_add(pace.pause.0).saturating_add(pace.fastest)
    }

    /// Begins a move or a combo, and returns it with its phase's index. With nothing to draw, it waits instead.
    #[inline(always)]
    pub(super) fn choose<'a>(
        &mut self,
        kind: &'a Repertoire,
        (index, luck): (usize, Luck),
        tick: u32,
    ) -> Option<(usize, &'a Choice)> {
        let (phase, drawn) = (kind.phase_at(self.health), self.drawn);
        let pace = &kind.paces[phase];
        self.ready = u32::MAX;
        let mut choice = pace.choice_at(drawn.shares()[1])?;
        if !self.cooling.is_empty() {
            if self.cool_from(&pace.choices[choice]) > tick {
                choice = self.choose_among_cool(&pace.choices, drawn.at(1).shares()[0], tick)?;
            }
            for cut in &pace.choices[choice].cuts {
                self.cooling[cut.played] = tick.saturating_add(cut.began).saturating_add(kind.cooldowns[cut.played]);
            }
        }
        let last = pace.choices[choice].last().from(tick);
        (self.attack, self.busy_until) = (Some(Attack { began: tick, phase, choice }), last.ends);
        self.choices += 1;
        self.drawn = luck.of_choice(index, self.choices);
        self.pause_from(last.ends, kind, phase);
        if let Some(shield) = &mut self.shield {
            shield.lower(tick, last.last_lands..last.ends);
        }
        Some((phase, &pace.choices[choice]))
    }

    /// The first tick on which a choice could begin with each of its moves off its cooldown.
    #[inline]
    fn cool_from(&self, choice: &Choice) -> u32 {
        choice.cuts.iter().map(|cut| self.cooling[cut.played].saturating_sub(cut.began)).max().unwrap_or(0)
    }

    fn choose_among_cool(&mut self, choices: &[Choice], share: f64, tick: u32) -> Option<usize> {
        let cool = || choices.iter().enumerate().filter(|(_, choice)| self.cool_from(choice) <= tick);
        let mut left = share * cool().map(|(_, choice)| choice.weight).sum::<f64>();
        let found = cool().find(|(_, choice)| {
            left -= choice.weight;
            left < 0.0
        });
        let found = found.or_else(|| cool().next_back()).map(|(index, _)| index);
        if found.is_none() {
            self.ready = choices.iter().map(|choice| self.cool_from(choice)).min().unwrap_or(u32::MAX);
        }
        found
    }

    /// Drops its attack, and does nothing for `ticks`. An attack that was dropped is followed by a pause.
    pub(super) fn stun(&mut self, kind: &Repertoire, tick: u32, ticks: u32) {
        let until = self.stunned_until.max(tick.saturating_add(ticks));
        if tick < self.busy_until {
            self.quiet_until = self.pause_from(until, kind, kind.phase_at(self.health));
        }
        (self.attack, self.busy_until, self.recovered) = (None, self.busy_until.min(tick), self.recovered.min(tick));
        // As in a script, no hit lands on the last tick of a stun.
        (self.stunned_until, self.ready) = (until, self.ready.max(until.saturating_add((self.fastest == 0).into())));
        self.quiet_until = self.quiet_until.max(until.saturating_add(self.fastest));
        if let Some(shield) = &mut self.shield {
            shield.lower(tick, tick..until.max(tick + 1));
        }
    }

    /// Takes damage off its health. Returns whether that felled it.
    #[inline]
    pub(super) fn hurt(&mut self, damage: f64) -> bool {
        self.health -= damage;
        let falls = self.health <= TOLERANCE;
        if falls {
            (self.health, self.ready, self.busy_until, self.attack) = (0.0, u32::MAX, 0, None);
        }
        falls
    }

    /// Returns whether its posture is now reached. A staggered foe's stays at 0.
    #[inline(always)]
    pub(super) fn add_posture(&mut self, kind: &Repertoire, amount: f64, tick: u32) -> bool {
        let Some(full) = kind.enemy.posture.filter(|_| amount > 0.0 && tick >= self.staggered_until) else {
            return false;
        };
        (self.posture, self.posture_tick) = ((self.posture_at(kind, tick) + amount).min(full), tick);
        self.posture + TOLERANCE >= full
    }

    pub(super) fn stagger_until(&mut self, tick: u32) {
        (self.posture, self.staggered_until) = (0.0, tick);
    }
}
