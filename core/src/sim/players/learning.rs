//! What a player has learnt of a fight's moves.

use super::hand::Grasp;
use crate::sim::{Schedule, Setup};

/// The spread against a move never seen is larger by this share, which falls by a factor of e in so many sights.
const FIRST_UNEASE: f64 = 1.4;
const SIGHTS_TO_SETTLE: f64 = 5.7;
/// A move seen fewer times than this is not told from the others.
const SIGHTS_TO_KNOW: u32 = 3;

#[derive(Clone, Debug)]
pub struct Memory {
    /// By kind of move.
    moves: Vec<Sights>,
    /// What one sight leaves of the unease.
    fading: f64,
    /// Which of a playtest's people is learning.
    pub(super) tester: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Sights {
    /// Before its latest attack.
    count: u32,
    unease: f64,
    /// In this attempt.
    latest: Option<usize>,
}

impl Memory {
    /// Of someone who has never seen these enemies.
    pub fn blank(fight: &Schedule, setup: &Setup) -> Self {
        let unseen = Sights { count: 0, unease: FIRST_UNEASE, latest: None };
        Self {
            moves: vec![unseen; fight.source_count],
            tester: None,
            fading: libm::exp(-1.0 / (SIGHTS_TO_SETTLE * setup.clumsiness)),
        }
    }

    pub fn end_attempt(&mut self) {
        for kind in 0..self.moves.len() {
            self.moves[kind] = Sights { latest: None, ..self.before(kind, usize::MAX) };
        }
    }

    /// What had been seen of a move before this attack.
    #[inline]
    fn before(&self, kind: usize, attack: usize) -> Sights {
        match self.moves[kind] {
            Sights { count, unease, latest: Some(latest) } if latest < attack => {
                Sights { count: count + 1, unease: unease * self.fading, latest: Some(attack) }
            }
            sights => Sights { latest: sights.latest.or(Some(attack)), ..sights },
        }
    }

    /// Returns how often it had been seen before this attack.
    #[inline]
    pub(super) fn see(&mut self, kind: usize, attack: usize) -> u32 {
        self.moves[kind] = self.before(kind, attack);
        self.moves[kind].count
    }

    #[inline]
    pub(super) fn grasp(&self, kind: usize, attack: usize, is_odd: bool) -> Grasp {
        let Sights { count, unease, .. } = self.before(kind, attack);
        let is_known = count >= SIGHTS_TO_KNOW;
        Grasp { unease: 1.0 + unease, is_known, is_odd: is_odd && is_known }
    }
}
