//! Which dialog is open, and what has been entered in it.

use super::PathDialog;
use crate::editor::Editor;

pub enum Dialog {
    Export,
    Gallery,
    Help,
    Path(PathDialog),
    RenameFight(String),
    Repeat(RepeatDialog),
    Settings,
    Solver,
    /// Edits the variant that was picked last.
    Variant,
}

pub struct RepeatDialog {
    pub copies: u32,
    pub first_gap: f64,
    /// The gap that a ramp ends on.
    pub floor: Option<f64>,
}

impl RepeatDialog {
    pub fn new(editor: &Editor) -> Self {
        let extent = editor.selection_extent();
        Self { copies: 2, first_gap: ((extent.end - extent.start) * 10.0).ceil().max(1.0) / 10.0, floor: None }
    }
}
