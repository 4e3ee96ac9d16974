//! What a person's hands are doing, turned into one input a tick.

use std::collections::VecDeque;

use crate::arena::{Act, Input, Opponent, Round};
use crate::model::Point;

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

    pub(super) fn next_input(&mut self, round: &Round) -> Input {
        let face = match self.aim {
            Aim::Nearest => {
                let target = round.nearest(Opponent::is_striking).or_else(|| round.nearest(|_| true));
                target.map(|target| round.opponents[target].at - round.player.at)
            }
            Aim::At(place) => Some(place - round.player.at),
            Aim::Along(way) => Some(way),
        };
        Input { walk: self.walk, face, guard: self.changes.pop_front().unwrap_or(self.guard), act: self.act.take() }
    }
}
