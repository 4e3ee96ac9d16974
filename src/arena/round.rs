//! One round, a tick at a time.

use std::ops::Range;
use std::sync::Arc;

use guardsmith_runtime::{Outcome, TOLERANCE, inside_arc};
use rand::RngExt;

use super::opponent::Moment;
use super::{Arena, Doing, Fighter, Impact, Input, Landed, Opponent, Phase, Ramp, Struck, conduct};
use crate::model::{HeroAttack, limits};

/// After the end the button is still recorded for this long, so that a late press is known as late.
const LINGER_SECONDS: f64 = 0.25;
const FLINCH_SECONDS: f64 = 0.3;
const BAIT_SECONDS: f64 = 1.0;
const RETURN_SECONDS: f64 = 2.0;
/// Of a move's knockback, when it is blocked.
const BLOCKED_THROW: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Died,
    /// It has lasted as long as a fight can.
    OutOfTime,
}

#[derive(Clone, Debug)]
pub struct Round {
    pub arena: Arc<Arena>,
    pub order: u32,
    /// Whether the fallen return and the pace rises.
    pub endless: bool,
    /// The next tick to run.
    pub tick: u32,
    pub player: Fighter,
    pub opponents: Vec<Opponent>,
    /// How it ended, and on which tick.
    pub ending: Option<(Ending, u32)>,
    pub felled: u32,
    /// The hits that reached the player.
    pub landed: Vec<Landed>,
    pub impacts: Vec<Impact>,
    pub(super) holds: Vec<Range<u32>>,
}

impl Round {
    pub fn new(arena: Arc<Arena>, order: u32, endless: bool) -> Self {
        Self {
            player: Fighter::new(&arena),
            opponents: (0..arena.entrants.len()).map(|index| Opponent::new(&arena, index, order)).collect(),
            arena,
            order,
            endless,
            tick: 0,
            ending: None,
            felled: 0,
            landed: Vec::new(),
            impacts: Vec::new(),
            holds: Vec::new(),
        }
    }

    /// Whether it has ended, and records nothing more.
    pub fn is_over(&self) -> bool {
        self.ending.is_some_and(|(_, tick)| self.tick > tick + self.arena.ticks(LINGER_SECONDS))
    }

    /// How long it has been fought for.
    pub fn seconds(&self) -> f64 {
        f64::from(self.ending.map_or(self.tick, |(_, tick)| tick)) * self.arena.frame_time
    }

    pub fn ramp(&self) -> Ramp {
        if self.endless { Ramp::after(self.seconds()) } else { Ramp::default() }
    }

    /// The index of the nearest standing enemy among those that `counts` accepts.
    pub fn nearest(&self, counts: impl Fn(&Opponent) -> bool) -> Option<usize> {
        let standing = self.opponents.iter().enumerate().filter(|(_, it)| it.is_standing() && counts(it));
        let gaps = standing.map(|(index, it)| (index, (it.at - self.player.at).dot(it.at - self.player.at)));
        gaps.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(index, _)| index)
    }

    /// Runs one tick. As in a game on the runtime, its hits land before its input counts.
    pub fn step(&mut self, input: Input) {
        if self.is_over() {
            return;
        }
        let held = if self.ending.is_none() {
            self.fight(input)
        } else {
            let held = input.guard && self.player.doing == Doing::Nothing;
            self.player.guard.step(held, self.arena.frame_time);
            held
        };
        match self.holds.last_mut() {
            Some(hold) if held && hold.end == self.tick => hold.end += 1,
            _ if held => self.holds.push(self.tick..self.tick + 1),
            _ => {}
        }
        self.tick += 1;
    }

    fn fight(&mut self, input: Input) -> bool {
        let now = Moment { arena: &self.arena, tick: self.tick, ramp: self.ramp(), player: self.player.at };
        let Self { player, opponents, landed, impacts, .. } = self;
        for (index, it) in opponents.iter_mut().enumerate() {
            it.keep_time(&now.arena.entrants[index], &now);
            if let Phase::Fallen { since } = it.phase
                && self.endless
                && now.tick - since > now.arena.ticks(RETURN_SECONDS).max(now.arena.stun)
            {
                it.return_to_fight(index, &now);
            }
        }
        conduct::keep_watch(opponents, &now);
        conduct::take_turns(opponents, &now);
        for (index, it) in opponents.iter_mut().enumerate() {
            strike_player(it, index, player, &now, landed, impacts);
        }
        for (index, it) in opponents.iter_mut().enumerate() {
            if let Some(attack) = player.active_attack(now.arena, now.tick)
                && player.health > 0.0
                && player.struck & 1 << index == 0
                && it.is_standing()
                && player.area(attack).touches(it.at)
            {
                impacts.push(strike_opponent(it, index, player, attack, &now));
                self.felled += u32::from(!it.is_standing());
            }
        }
        let held = player.obey(input, now.arena, now.tick);
        (0..opponents.len()).for_each(|index| conduct::act(opponents, index, player, &now));
        conduct::jostle(opponents, player, now.tick);
        let ending = match () {
            () if player.health == 0.0 => Some(Ending::Died),
            () if !self.endless && self.felled as usize == opponents.len() => Some(Ending::Won),
            () if f64::from(now.tick) * now.arena.frame_time >= limits::FIGHT_SECONDS - 2.0 => Some(Ending::OutOfTime),
            () => None,
        };
        self.ending = ending.map(|ending| (ending, now.tick));
        held
    }
}

fn strike_player(
    it: &mut Opponent,
    index: usize,
    player: &mut Fighter,
    now: &Moment,
    landed: &mut Vec<Landed>,
    impacts: &mut Vec<Impact>,
) {
    let (arena, entrant, tick) = (now.arena, &now.arena.entrants[index], now.tick);
    while let Some((strike, cut, area)) = it.due_hit(entrant, tick) {
        it.at = area.origin;
        if player.health == 0.0 || !area.touches(player.at) {
            continue;
        }
        let from = (area.origin - player.at).unit();
        let impact = Impact { tick, at: player.at, from, damage: strike.damage, struck: Struck::Air };
        if player.is_invulnerable(tick) {
            impacts.push(impact);
            continue;
        }
        // Rounded before it is judged, so that a kept fight holds the very angle.
        let angle = (player.facing.degrees_to(from) * 10.0).round() / 10.0 + 0.0;
        let hit = player.guard.take(strike.blow(), inside_arc(angle, arena.arc) && !strike.unblockable);
        player.hurt(hit.through, arena, tick);
        impacts.push(Impact { struck: Struck::Player(landed.len()), ..impact });
        landed.push(Landed { opponent: index, cut, part: strike.part.into(), tick, angle, hit });
        let throw = from * -entrant.techniques[cut.technique].played.knockback;
        match hit.outcome {
            Outcome::Parried if arena.stun > 0 => it.stun(arena.stun, entrant, now),
            Outcome::Parried => {}
            _ if tick < cut.last_lands => {}
            Outcome::Blocked => player.thrown += throw * BLOCKED_THROW,
            _ => player.thrown += throw,
        }
    }
}

fn strike_opponent(it: &mut Opponent, index: usize, player: &mut Fighter, attack: HeroAttack, now: &Moment) -> Impact {
    let (arena, entrant, tick) = (now.arena, &now.arena.entrants[index], now.tick);
    let (from, build) = ((player.at - it.at).unit(), &entrant.build);
    let in_front = inside_arc(it.facing.degrees_to(from), arena.arc);
    let hit = it.shield.as_mut().unwrap_or(&mut arena.guard()).hit(attack.damage, in_front);
    player.struck |= 1 << index;
    it.health -= hit.through;
    it.is_defensive = it.health <= arena.entrants[index].health * build.defensive_below;
    match hit.outcome {
        _ if it.health <= TOLERANCE => {
            (it.health, it.thrown) = (0.0, from * -attack.knockback);
            it.drop_attack(Phase::Fallen { since: tick });
        }
        Outcome::Parried => {
            it.baits_until = 0;
            if arena.stun > 0 {
                player.doing = Doing::Stunned { ends: tick + arena.stun };
            }
        }
        Outcome::Blocked if !it.is_attacking() && it.whims.random::<f64>() < build.parry_chance => {
            it.baits_until = tick + arena.ticks(BAIT_SECONDS);
        }
        Outcome::Broke => it.stun(arena.ticks(arena.setup.values.break_time), entrant, now),
        Outcome::Unguarded if build.flinches => {
            it.thrown += from * -attack.knockback;
            it.stun(arena.ticks(FLINCH_SECONDS), entrant, now);
        }
        _ => {}
    }
    Impact { tick, at: it.at, from, damage: attack.damage, struck: Struck::Opponent(index, hit) }
}
