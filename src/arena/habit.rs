//! Five one-track players, timed like the average player.

use std::sync::Arc;

use guardsmith_runtime::inside_arc;

use super::conduct::ATTACKING_GAP;
use super::{Act, Arena, BODY, Input, Opponent, Phase, Round, Weight};
use crate::model::{Player, Point};
use crate::sim::{Hand, Strike};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Habit {
    Light,
    Heavy,
    Block,
    Parry,
    Dodge,
}

/// Plays a round by one habit.
pub struct Sparrer {
    habit: Habit,
    hand: Hand,
    /// In ticks.
    reaction: u32,
    threats: Vec<Threat>,
}

/// A hit on its way, and what the player means to do about it. Times are ticks.
#[derive(Clone, Copy)]
struct Threat {
    opponent: usize,
    cue: i64,
    lands: u32,
    noticed: f64,
    aim: f64,
    press: f64,
}

impl Habit {
    pub const ALL: [Self; 5] = [Self::Light, Self::Heavy, Self::Block, Self::Parry, Self::Dodge];
    /// A round that is not won by then counts as lost.
    pub const SECONDS: f64 = 120.0;

    /// As commands spell it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn title(self) -> &'static str {
        self.words().1
    }

    pub fn description(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Light => ("light", "Light attacks", "Walks at the nearest enemy and only uses the light attack"),
            Self::Heavy => ("heavy", "Heavy attacks", "Walks at the nearest enemy and only uses the heavy attack"),
            Self::Block => ("block", "Blocking", "Holds the guard while the meter lasts, and strikes in the openings"),
            Self::Parry => ("parry", "Parrying", "Times a parry for each hit, and strikes in the openings"),
            Self::Dodge => ("dodge", "Dodging", "Times a sidestep for each hit, and strikes in the openings"),
        }
    }

    /// Plays the round of this number to its end, or to the time limit.
    pub fn play(self, arena: &Arc<Arena>, order: u32) -> Round {
        let (mut round, mut sparrer) = (Round::new(arena.clone(), order, false), Sparrer::new(self, arena, order));
        let limit = arena.ticks(Self::SECONDS);
        while round.ending.is_none() && round.tick < limit {
            round.step(sparrer.input(&round));
        }
        round
    }
}

impl Sparrer {
    pub fn new(habit: Habit, arena: &Arena, order: u32) -> Self {
        let setup = &arena.setup;
        let window = if habit == Habit::Dodge { arena.sparring.dodge.invulnerable } else { setup.values.parry_window };
        let reaction = setup.skill(Player::Average).map_or(0.0, |skill| skill.reaction) + setup.players.lag;
        let hand = Hand::new(setup, Player::Average, order, arena.rate, arena.ticks(window));
        Self { habit, hand, reaction: arena.ticks(reaction), threats: Vec::new() }
    }

    /// Call it once for each tick, ahead of that tick.
    pub fn input(&mut self, round: &Round) -> Input {
        let Some(nearest) = round.nearest(|_| true) else { return Input::default() };
        match self.habit {
            Habit::Light => assault(round, nearest, Weight::Light),
            Habit::Heavy => assault(round, nearest, Weight::Heavy),
            Habit::Block | Habit::Parry | Habit::Dodge => {
                self.watch(round);
                self.defend(round, nearest)
            }
        }
    }

    /// Plans for each attack that has just begun, combo and all, and forgets those that are past or stopped.
    fn watch(&mut self, round: &Round) {
        let cue_of = |it: &Opponent| it.hits.last().map(|hit| hit.cue);
        self.threats.retain(|it| it.lands > round.tick && cue_of(&round.opponents[it.opponent]) == Some(it.cue));
        let (dodges, cue) = (self.habit == Habit::Dodge, i64::from(round.tick) - 1);
        for (opponent, it) in round.opponents.iter().enumerate().filter(|(_, it)| cue_of(it) == Some(cue)) {
            for hit in it.hits.iter().rev().filter(|hit| dodges || hit.blockable()) {
                let intent = self.hand.intent(&Strike { unparryable: hit.unparryable && !dodges, ..*hit });
                // A press falls on the nearest tick.
                let (aim, press) = (intent.aim, intent.press - 0.5);
                let noticed = press.min(cue as f64 + f64::from(self.reaction));
                self.threats.push(Threat { opponent, cue, lands: hit.tick, noticed, aim, press });
            }
        }
    }

    fn defend(&self, round: &Round, nearest: usize) -> Input {
        let (arena, player, now) = (&*round.arena, &round.player, f64::from(round.tick));
        let is_felt = |threat: &&Threat| match round.opponents[threat.opponent].phase {
            _ if threat.noticed > now => false,
            Phase::Attacking(cut, area) if threat.lands <= cut.last_lands => area.touches(player.at),
            _ => true,
        };
        let threat = self.threats.iter().filter(is_felt).min_by_key(|threat| threat.lands);
        let light = arena.sparring.light;
        let is_open = |it: &Opponent| round.tick + arena.ticks(light.startup) < it.open_until || !it.is_engaged();
        let swing_ends = now + (light.startup + light.active + light.recovery) * f64::from(arena.rate);
        if let Some(open) = round.nearest(is_open).filter(|_| threat.is_none_or(|threat| threat.aim > swing_ends)) {
            return assault(round, open, Weight::Light);
        }
        let facing = threat.map_or(nearest, |threat| threat.opponent);
        let to_enemy = round.opponents[facing].at - player.at;
        let is_near = to_enemy.length() <= arena.entrants[facing].build.reach + ATTACKING_GAP;
        let walk = if is_near || threat.is_some() { Point::ZERO } else { to_enemy.unit() };
        let stance = Input { walk, face: Some(to_enemy), ..Input::default() };
        let is_due = threat.is_some_and(|threat| now >= threat.press);
        let is_raised = player.guard.state().is_raised();
        // The guard locks the facing, so it rises only once the turn is nearly made.
        let can_guard = || {
            let cover = if is_raised { arena.arc } else { arena.arc / 2.0 };
            inside_arc(player.facing.degrees_to(to_enemy), cover) && !player.guard.release_owed()
        };
        match self.habit {
            Habit::Dodge if is_due => {
                let side = to_enemy.unit().right();
                Input {
                    walk: if side.dot(player.at) > 0.0 { side * -1.0 } else { side },
                    act: Some(Act::Dodge),
                    ..stance
                }
            }
            Habit::Block => {
                let is_rested =
                    player.guard.meter() >= player.guard.values().guard_meter * if is_raised { 0.5 } else { 1.0 };
                Input { guard: (is_near && is_rested || threat.is_some()) && can_guard(), ..stance }
            }
            Habit::Parry => {
                let raised_again = now + f64::from(arena.ticks(arena.setup.values.lower_time) + 1);
                let must_hold = is_raised && threat.is_some_and(|threat| raised_again > threat.aim);
                Input { guard: (is_due || must_hold) && can_guard(), ..stance }
            }
            _ => stance,
        }
    }
}

/// Walks up to an enemy and attacks.
fn assault(round: &Round, target: usize, weight: Weight) -> Input {
    let to_enemy = round.opponents[target].at - round.player.at;
    let is_near = to_enemy.length() <= weight.of(&round.arena.sparring).reach.max(2.0 * BODY + 0.05);
    let act = is_near.then_some(Act::Attack(weight));
    Input { walk: if is_near { Point::ZERO } else { to_enemy.unit() }, face: Some(to_enemy), guard: false, act }
}
