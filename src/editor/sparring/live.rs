//! A round in real time.

use std::sync::Arc;

use super::Controls;
use crate::analysis::Baseline;
use crate::arena::{Arena, Round};
use crate::editor::play::stop_for;
use crate::editor::{Clock, TimingLog};
use crate::model::{Attack, Fight, Point, Tuning};
use crate::sim::{self, Cause, HitRecord, Trace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundStatus {
    Ready,
    Running,
    Paused,
}

pub struct LiveRound {
    pub round: Round,
    pub status: RoundStatus,
    pub clock: Clock,
    /// Where the enemies and then the player stood a tick ago, to draw them between ticks.
    pub stood: Vec<Point>,
    /// The round as a fight, and its replay, as of the last hit or press.
    replayed: (Fight, Trace),
    source: (Arc<Tuning>, usize, Option<Baseline>),
    logged: bool,
}

impl LiveRound {
    pub(super) fn new(
        shown: &Arc<Tuning>,
        fight: usize,
        baseline: Option<&Baseline>,
        order: u32,
        endless: bool,
    ) -> Self {
        let tuning = baseline.map_or_else(|| shown.clone(), |baseline| Arc::new(baseline.applied_to(shown)));
        let round = Round::new(Arc::new(Arena::new(&tuning, &tuning.fights[fight])), order, endless);
        Self {
            status: RoundStatus::Ready,
            clock: Clock::default(),
            stood: places(&round).collect(),
            replayed: round.replayed(),
            source: (shown.clone(), fight, baseline.cloned()),
            logged: false,
            round,
        }
    }

    pub(super) fn is_of(&self, shown: &Arc<Tuning>, fight: usize, baseline: Option<&Baseline>) -> bool {
        let (own, own_fight, own_baseline) = &self.source;
        (*own_fight, own_baseline.as_ref()) == (fight, baseline)
            && (Arc::ptr_eq(own, shown) || as_played(own) == as_played(shown))
    }

    pub fn is_running(&self) -> bool {
        self.status == RoundStatus::Running && !self.round.is_over()
    }

    pub fn trace(&self) -> &Trace {
        &self.replayed.1
    }

    /// One of the round's landed hits, and why it went as it did.
    pub fn explained(&self, landed: usize) -> Option<(&HitRecord, &Attack, Cause)> {
        let (fight, trace) = &self.replayed;
        let (hit, attack) = (trace.hits.get(landed)?, fight.attacks.get(landed)?);
        Some((hit, attack, sim::explain(trace, hit, attack)))
    }

    pub(super) fn elapse(&mut self, seconds: f64, controls: &mut Controls, typical_hit: Option<f64>) {
        let Self { round, clock, stood, .. } = self;
        let mut has_news = false;
        clock.advance(seconds, round.arena.rate, u32::MAX, |_| {
            let (impacts, was_raised) = (round.impacts.len(), round.player.guard.state().is_raised());
            stood.clear();
            stood.extend(places(round));
            round.step(controls.next_input(round));
            has_news |= round.impacts.len() > impacts || round.player.guard.state().is_raised() != was_raised;
            let heaviest = round.impacts[impacts..].iter().map(|impact| impact.damage).reduce(f64::max);
            stop_for(heaviest, typical_hit)
        });
        if has_news || self.round.is_over() {
            self.replayed = self.round.replayed();
        }
        if self.round.is_over() {
            self.clock = Clock::at(self.round.tick - 1);
        }
    }

    pub(super) fn log(&mut self, timing: &mut TimingLog) {
        if !std::mem::replace(&mut self.logged, true) && self.round.tick > 0 {
            timing.add_played(&self.round.replayed().1, self.round.tick, &self.round.arena.setup.players);
        }
    }
}

fn places(round: &Round) -> impl Iterator<Item = Point> {
    round.opponents.iter().map(|it| it.at).chain([round.player.at])
}

/// Without what cannot touch a round, so that an export or a note does not end one.
fn as_played(tuning: &Tuning) -> Tuning {
    let (exports, goals, reasons, reasons_written_for, variants) = Default::default();
    Tuning { exports, goals, reasons, reasons_written_for, variants, ..tuning.clone() }
}
