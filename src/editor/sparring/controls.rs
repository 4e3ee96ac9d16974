//! What a person's hands are doing, turned into one input a tick.

use std::collections::VecDeque;

use crate::model::Point;
use crate::sim::Act;
use crate::sim::arena::{self, Round};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aim {
    /// At the nearest enemy that is attacking, or else the nearest.
    #[default]
    Nearest,
    At(Point),
    Along(Point),
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub walk: Point,
    pub aim: Aim,
    pub guard: bool,
    /// The guard button's changes that no tick has seen yet, so that each lasts a tick however fast the finger.
    changes: VecDeque<bool>,
    act: Option<Act>,
}

impl Controls {
    pub(in crate::editor) fn button(&mut self, down: bool) {
        if std::mem::replace(&mut self.guard, down) != down {
            self.changes.push_back(down);
        }
    }

    pub(super) fn act(&mut self, act: Act) {
        self.act = Some(act);
    }

    pub(super) fn forget_presses(&mut self) {
        self.changes.clear();
        self.act = None;
    }

    pub(super) fn next_input(&mut self, round: &Round) -> arena::Controls {
        let (floor, foes) = (&round.combat.stage, &round.combat.foes);
        let face = match self.aim {
            Aim::Nearest => {
                let is_striking =
                    |foe: usize| foes[foe].is_striking(&round.laid_out.entries[foe].repertoire, round.tick);
                let target = floor.nearest(is_striking).or_else(|| floor.nearest(|_| true));
                target.map(|target| floor.bodies[target].at - floor.hero)
            }
            Aim::At(place) => Some(place - floor.hero),
            Aim::Along(way) => Some(way),
        };
        arena::Controls {
            walk: self.walk,
            face,
            guard: self.changes.pop_front().unwrap_or(self.guard),
            act: self.act.take(),
        }
    }
}
