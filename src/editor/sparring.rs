//! A person in the arena.

use super::Editor;

#[derive(Default)]
pub struct Session {}

#[derive(Clone, Debug)]
pub enum SparAction {}

impl Editor {
    pub(super) fn spar(&mut self, action: SparAction) {
        match action {}
    }

    /// Called whenever the tuning on show, the fight or the workspace may have changed.
    pub(super) fn follow_with_sparring(&mut self) {}
}
