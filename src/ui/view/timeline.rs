use eframe::egui::Id;

use crate::editor::{Handle, Selection};
use crate::ui::time_axis::TimeAxis;

#[derive(Default)]
pub struct TimelineView {
    pub axis: TimeAxis,
    /// Whether the enemies' moves are laid out to be placed.
    pub shows_moves: bool,
    pub drag: Option<Drag>,
    /// The lanes and the fight's end as a drag found them, so that nothing shifts under the pointer.
    pub frozen: Option<(Vec<String>, f64)>,
    /// The end of the axis, and which plots are flat. While a value is dragged they only grow, so the picture holds still.
    pub extent: (f64, [bool; 2]),
    /// The first lane on show, when there are too many.
    pub first_lane: f32,
    /// The tick and lane that the context menu was opened on.
    pub menu_place: (u32, Option<usize>),
}

impl TimelineView {
    /// Of the area with the lanes, which takes the keyboard.
    pub fn id() -> Id {
        Id::unique("timeline")
    }
}

#[derive(Clone)]
pub struct Drag {
    pub kind: DragKind,
    /// Where it began, in fight time so that zooming does not move it.
    pub from_seconds: f64,
    pub from_y: f32,
}

#[derive(Clone)]
pub enum DragKind {
    Move,
    Resize(Handle),
    DrawHold,
    /// Adds to this selection.
    Box(Selection),
}
