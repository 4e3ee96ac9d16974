//! Logs of real presses that have been opened.

use super::Editor;

#[derive(Default)]
pub struct Playtests {}

#[derive(Clone, Debug)]
pub enum PlaytestAction {}

impl Editor {
    pub(super) fn playtest(&mut self, action: PlaytestAction) {
        match action {}
    }
}
