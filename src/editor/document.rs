//! The open tuning and its history. Every change passes through [`Document::adjust`].

use std::collections::VecDeque;
use std::sync::Arc;

use crate::model::{Problem, Tuning, validate};

/// Old steps are dropped past this many, or once together they hold this many moves, attacks and holds.
const MOST_STEPS: usize = 1_000;
const MOST_ITEMS: usize = 400_000;

pub struct Document {
    tuning: Arc<Tuning>,
    /// What closing would not lose.
    saved: Option<Arc<Tuning>>,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    /// The step that an unfinished drag will become.
    gesture: Option<Step>,
    /// The tuning as it would be with the text that is still being typed.
    draft: Option<Arc<Tuning>>,
}

struct Step {
    label: &'static str,
    /// The fight that was on show, so that an undo can be seen.
    fight: usize,
    tuning: Arc<Tuning>,
}

impl Document {
    pub fn new(tuning: Tuning) -> Self {
        let tuning = Arc::new(tuning);
        let saved = Some(tuning.clone());
        Self { saved, tuning, undo: VecDeque::new(), redo: Vec::new(), gesture: None, draft: None }
    }

    pub fn tuning(&self) -> &Arc<Tuning> {
        &self.tuning
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved().is_some()
    }

    /// What a crash would lose, with any text that is still being typed.
    pub(super) fn unsaved(&self) -> Option<&Arc<Tuning>> {
        let differs = |saved: &Arc<Tuning>| !Arc::ptr_eq(saved, &self.tuning) && *saved != self.tuning;
        self.draft.as_ref().or_else(|| self.saved.as_ref().is_none_or(differs).then_some(&self.tuning))
    }

    pub fn has_draft(&self) -> bool {
        self.draft.is_some()
    }

    /// A draft that is invalid could not be read back, so it counts as none.
    pub(super) fn set_draft(&mut self, draft: Option<Tuning>) {
        self.draft = draft.filter(|draft| *draft != *self.tuning && validate(draft).is_ok()).map(Arc::new);
    }

    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn undo_label(&self) -> Option<&'static str> {
        self.undo.back().map(|step| step.label)
    }

    pub fn redo_label(&self) -> Option<&'static str> {
        self.redo.last().map(|step| step.label)
    }

    pub(super) fn mark_saved(&mut self) {
        (self.saved, self.draft) = (Some(self.tuning.clone()), None);
    }

    /// For when no file holds this work any more.
    pub(super) fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// Changes the tuning as it was when the gesture began, so a drag can restate its whole movement on every frame.
    /// A change that would be invalid leaves everything as it is.
    pub(super) fn adjust(
        &mut self,
        label: &'static str,
        fight: usize,
        change: impl FnOnce(&mut Tuning) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut changed = Tuning::clone(self.gesture.as_ref().map_or(&self.tuning, |start| &start.tuning));
        change(&mut changed)?;
        validate(&changed)?;
        self.gesture.get_or_insert_with(|| Step { label, fight, tuning: self.tuning.clone() });
        if changed != *self.tuning {
            (self.tuning, self.draft) = (Arc::new(changed), None);
        }
        Ok(())
    }

    /// Makes the gesture one undo step, unless it came to nothing.
    pub(super) fn finish(&mut self) {
        let Some(step) = self.gesture.take().filter(|start| start.tuning != self.tuning) else { return };
        self.undo.push_back(step);
        self.redo.clear();
        let items: usize =
            self.tuning.fights.iter().map(|fight| fight.attacks.len() + fight.holds.len()).sum::<usize>()
                + self.tuning.enemies.iter().map(|enemy| enemy.moves.len()).sum::<usize>();
        let kept = (MOST_ITEMS / items.max(1)).clamp(10, MOST_STEPS);
        self.undo.drain(..self.undo.len().saturating_sub(kept));
    }

    pub(super) fn cancel(&mut self) {
        if let Some(start) = self.gesture.take() {
            self.tuning = start.tuning;
        }
    }

    /// Returns the fight in which the step was made.
    pub(super) fn undo(&mut self) -> Option<usize> {
        self.finish();
        let mut step = self.undo.pop_back()?;
        std::mem::swap(&mut step.tuning, &mut self.tuning);
        self.redo.push(step);
        self.redo.last().map(|step| step.fight)
    }

    pub(super) fn redo(&mut self) -> Option<usize> {
        self.finish();
        let mut step = self.redo.pop()?;
        std::mem::swap(&mut step.tuning, &mut self.tuning);
        self.undo.push_back(step);
        self.undo.back().map(|step| step.fight)
    }
}
