//! Changes to enemies, their moves and combos, and the encounters that they are in.

use super::Focus;
use crate::model::{Problem, Tuning};

#[derive(Clone, Debug)]
pub enum EnemyEdit {}

impl EnemyEdit {
    pub(super) fn label(&self) -> &'static str {
        match *self {}
    }

    /// An error leaves the document as it was, and is shown as "Not changed: …".
    pub(super) fn apply(self, _tuning: &mut Tuning, _focus: &mut Focus) -> Result<(), Problem> {
        match self {}
    }
}
