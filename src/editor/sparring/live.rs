//! A round in real time.

use std::sync::Arc;

use super::Controls;
use crate::analysis::Baseline;
use crate::editor::play::stop_for;
use crate::editor::{Clock, TimingLog};
use crate::model::{Point, Tuning};
use crate::sim::HitOutcome::{Cancelled, Dodged};
use crate::sim::arena::Round;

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
    source: (Arc<Tuning>, usize, Option<Baseline>),
    logged: bool,
}

impl LiveRound {
    pub(super) fn new(shown: &Arc<Tuning>, fight: usize, baseline: Option<&Baseline>, run: u32) -> Self {
        let tuning = baseline.map_or_else(|| shown.clone(), |baseline| Arc::new(baseline.applied_to(shown)));
        let round = Round::new(&tuning, &tuning.fights[fight], run);
        Self {
            status: RoundStatus::Ready,
            clock: Clock::default(),
            stood: places(&round).collect(),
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

    pub(super) fn elapse(&mut self, seconds: f64, controls: &mut Controls, typical_hit: Option<f64>) {
        let Self { round, clock, stood, .. } = self;
        clock.advance(seconds, round.laid_out.rate, u32::MAX, |_| {
            let (hits, blows) = (round.trace().hits.len(), round.trace().blows.len());
            stood.clear();
            stood.extend(places(round));
            round.step(controls.next_input(round));
            let met = round.trace().hits[hits..].iter().filter(|hit| !matches!(hit.outcome, Cancelled | Dodged));
            let dealt = round.trace().blows[blows..].iter().map(|blow| blow.damage);
            stop_for(met.map(|hit| hit.strike.damage).chain(dealt).reduce(f64::max), typical_hit)
        });
        if self.round.is_over() {
            self.clock = Clock::at(self.round.tick - 1);
        }
    }

    pub(super) fn log(&mut self, timing: &mut TimingLog) {
        if !std::mem::replace(&mut self.logged, true) && self.round.tick > 0 {
            timing.add_played(self.round.trace(), self.round.tick, &self.round.setup.players);
        }
    }
}

fn places(round: &Round) -> impl Iterator<Item = Point> {
    round.combat.stage.bodies.iter().map(|body| body.at).chain([round.combat.stage.hero])
}

/// Without what cannot touch a round, so that an export or a note does not end one.
fn as_played(tuning: &Tuning) -> Tuning {
    let (exports, goals, reasons, reasons_written_for, variants) = Default::default();
    Tuning { exports, goals, reasons, reasons_written_for, variants, ..tuning.clone() }
}
