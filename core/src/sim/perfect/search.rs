//! One pass over a fight, which tries the button both ways on every tick on which it matters.

use std::collections::VecDeque;
use std::ops::Range;

use guardsmith_runtime::{Outcome, State};

use super::front::{Front, Now, Sieve, Way};
use super::stuns::{Stunned, Stuns};
use crate::sim::combat::mistake::Defender;
use crate::sim::{Cancelled, Progress, Schedule, Setup, Strike};

/// How many ways may wait at once. With the limit on steps, it bounds the memory.
const MOST_WAYS: usize = 200_000;
/// How many steps a search past its limit may take to play the fight out. After these it stops pressing.
const SKIMMING_STEPS: u64 = 10_000_000;
/// Damages are summed in multiples of its inverse, so that the order of a sum cannot break a tie.
const DAMAGE_SCALE: f64 = (1_u64 << 40) as f64;
const NO_HOLD: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Game {
    Real,
    /// The player may take [`Liberty`], and so can do all that one with less meter or a shrunken window could.
    Easier,
}

#[derive(Clone, Copy)]
struct Liberty {
    /// The meter is emptied ahead of the strike with this index.
    emptied_for: Option<usize>,
    /// The tick's hits meet a plain guard, though the window is open.
    declines_parry: bool,
}

pub(super) struct Found {
    pub holds: Vec<Range<u32>>,
    pub damage: f64,
    pub steps: u64,
    /// Whether it stayed within its limits.
    pub is_whole: bool,
}

pub(super) struct Search<'a> {
    schedule: &'a Schedule,
    frame_time: f64,
    raise_ticks: u32,
    /// For how many ticks after a rise another is quick, if mashing is punished.
    mash_ticks: Option<u32>,
    game: Game,
    sieve: Sieve,
    steps: u64,
    most_steps: u64,
    tick: u32,
    /// The ways that come to each tick after this one.
    ahead: VecDeque<Vec<Way>>,
    waiting: usize,
    /// Of the ways that have come to the end.
    best: Option<Way>,
    /// Holds that are over, each with the index of the one before it.
    history: Vec<((u32, u32), u32)>,
    stuns: Stuns,
    /// The strikes that the last landing parried, and those that the present tick's blocked.
    parried: Vec<usize>,
    blocked: Vec<usize>,
}

impl<'a> Search<'a> {
    pub fn new(schedule: &'a Schedule, setup: &Setup, game: Game, sieve: Sieve, most_steps: u64) -> Self {
        let start = Way {
            defender: Defender::new(setup.values, schedule.start_meter, setup.mistake),
            damage: 0.0,
            stunned: Stunned::default(),
            window_reach: 0,
            risen: 0,
            calm: 0,
            hold: (0, 0),
            earlier: NO_HOLD,
            held: 0,
        };
        Self {
            schedule,
            frame_time: 1.0 / f64::from(schedule.rate),
            raise_ticks: schedule.ticks(setup.values.raise_time),
            mash_ticks: (setup.values.mash_penalty > 0.0).then(|| schedule.ticks(setup.values.mash_reset)),
            game,
            sieve,
            steps: 0,
            most_steps,
            tick: 0,
            ahead: VecDeque::from([vec![start]]),
            waiting: 1,
            best: None,
            history: Vec::new(),
            stuns: Stuns::new(schedule),
            parried: Vec::new(),
            blocked: Vec::new(),
        }
    }

    pub fn run(mut self, progress: &Progress) -> Result<Found, Cancelled> {
        let (mut front, mut kept, mut next_strike, mut is_whole) = (Front::default(), Vec::new(), 0, true);
        while let Some(ways) = self.ahead.pop_front() {
            progress.advance(0)?;
            self.waiting -= ways.len();
            while self.schedule.strikes.get(next_strike).is_some_and(|strike| strike.tick < self.tick) {
                next_strike += 1;
            }
            let next_strike_tick = self.schedule.strikes.get(next_strike).map_or(u32::MAX, |strike| strike.tick);
            let now = Now { tick: self.tick, next_strike: next_strike as u32, next_strike_tick };
            if is_whole {
                front.sift(&ways, now, self.sieve, &mut kept);
                is_whole = kept.iter().all(|&index| self.branch(ways[index], next_strike));
            }
            if !is_whole {
                front.skim(&ways, now, &mut kept);
                self.game = Game::Real;
                if let Some(&least_harmed) =
                    kept.first().filter(|_| self.steps > self.most_steps.saturating_add(SKIMMING_STEPS))
                {
                    self.best = Some(ways[least_harmed]);
                    break;
                }
                kept.iter().for_each(|&index| _ = self.branch(ways[index], next_strike));
            }
            self.tick += 1;
        }
        let best = self.best.expect("every way comes to the end, or gives way to one that does");
        Ok(Found { holds: self.holds_of(&best), damage: best.damage, steps: self.steps, is_whole })
    }

    /// Plays the present tick in every way. Returns whether the search is still within its limits.
    fn branch(&mut self, mut way: Way, next_strike: usize) -> bool {
        if way.hold.0 < way.hold.1 && way.hold.1 < self.tick {
            self.history.push((way.hold, way.earlier));
            (way.hold, way.earlier) = ((0, 0), self.history.len() as u32 - 1);
        }
        let is_hit = self.schedule.strikes.get(next_strike).is_some_and(|strike| strike.tick == self.tick);
        let may_decline = self.game == Game::Easier && self.mash_ticks.is_some() && is_hit;
        for held in [false, true] {
            self.play_with_any_meter(way, next_strike, held, false);
            if may_decline {
                self.play_with_any_meter(way, next_strike, held, true);
            }
        }
        self.is_within_limits()
    }

    fn play_with_any_meter(&mut self, way: Way, next_strike: usize, held: bool, declines_parry: bool) {
        self.blocked.clear();
        self.play(way, next_strike, held, Liberty { declines_parry, emptied_for: None });
        if self.game == Game::Easier && !self.blocked.is_empty() {
            for strike in std::mem::take(&mut self.blocked) {
                if self.is_within_limits() {
                    self.play(way, next_strike, held, Liberty { declines_parry, emptied_for: Some(strike) });
                }
            }
        }
    }

    fn is_within_limits(&self) -> bool {
        self.steps + self.stuns.size <= self.most_steps && self.waiting <= MOST_WAYS
    }

    /// Plays the present tick, and then lets go for as long as holding would do nothing or only put off the next raise.
    fn play(&mut self, mut way: Way, mut next_strike: usize, mut held: bool, liberty: Liberty) {
        let (strikes, mut tick) = (&self.schedule.strikes, self.tick);
        let was_raised = way.defender.guard.state().is_raised();
        if held {
            way.hold = (if way.hold.0 < way.hold.1 { way.hold.0 } else { tick }, tick + 1);
            way.held += 1;
        }
        if held && !was_raised {
            way.risen = tick + 1 + self.raise_ticks;
            way.calm = self.mash_ticks.map_or(0, |ticks| tick + 1 + ticks);
        }
        let mut most_ticks = 1;
        loop {
            if strikes.get(next_strike).is_some_and(|strike| strike.tick == tick) {
                next_strike = self.land(&mut way, next_strike, held, liberty);
            }
            let Some(coming) = strikes.get(next_strike) else { return self.finish(way) };
            self.steps += 1;
            tick += way.defender.advance(held, self.frame_time, most_ticks.min(coming.tick - tick)).0;
            let guard = &way.defender.guard;
            if guard.state().is_raised() || guard.state() == State::Open && !guard.release_owed() {
                break;
            }
            (held, most_ticks) = (false, if guard.state() == State::Open { 1 } else { u32::MAX });
        }
        if !was_raised && way.defender.guard.state().is_raised() {
            let mut guard = way.defender.guard;
            let left = if guard.state() == State::Parry { guard.skip(true, self.frame_time, u32::MAX).0 } else { 0 };
            let reached = strikes[next_strike..].iter().take_while(|strike| strike.tick < tick + left).count();
            self.steps += reached as u64;
            way.window_reach = (next_strike + reached) as u32;
        }
        let offset = (tick - self.tick - 1) as usize;
        if self.ahead.len() <= offset {
            self.ahead.resize_with(offset + 1, Vec::new);
        }
        self.ahead[offset].push(way);
        self.waiting += 1;
    }

    /// Lands all the hits of one tick. Returns the index of the strike after them.
    fn land(&mut self, way: &mut Way, first: usize, held: bool, liberty: Liberty) -> usize {
        let strikes = &self.schedule.strikes;
        let (tick, mut next) = (strikes[first].tick, first);
        way.defender.before_hits(held, self.frame_time);
        self.parried.clear();
        while let Some(strike) = strikes.get(next).filter(|strike| strike.tick == tick) {
            if liberty.emptied_for == Some(next) {
                way.defender.guard = way.defender.guard.with_meter(0.0);
            }
            if !self.stuns.cancels(way.stunned, strike) {
                let hit =
                    way.defender.hit(&Strike { unparryable: strike.unparryable || liberty.declines_parry, ..*strike });
                way.damage += (hit.through * DAMAGE_SCALE).round() / DAMAGE_SCALE;
                match hit.outcome {
                    Outcome::Parried => self.parried.push(next),
                    Outcome::Blocked => self.blocked.push(next),
                    _ => {}
                }
            }
            next += 1;
        }
        self.steps += (next - first) as u64;
        way.stunned = self.stuns.after(way.stunned, tick, &self.parried);
        next
    }

    fn finish(&mut self, way: Way) {
        if self.best.is_none_or(|best| (way.damage, way.held) < (best.damage, best.held)) {
            self.best = Some(way);
        }
    }

    fn holds_of(&self, way: &Way) -> Vec<Range<u32>> {
        let chain = std::iter::successors(Some((way.hold, way.earlier)), |it| self.history.get(it.1 as usize).copied());
        let mut holds = Vec::from_iter(chain.map(|((from, to), _)| from..to).filter(|hold| !hold.is_empty()));
        holds.reverse();
        holds
    }
}
