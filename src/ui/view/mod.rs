//! What the window remembers that the editor has no use for, and what each panel is handed.

mod dialog;
mod path_dialog;
mod timeline;

use eframe::egui::{Id, Rect};

use crate::analysis::fairness::MoveFigures;
use crate::editor::{Action, Editor, PlayAction};
use crate::model::{Param, Player};
use crate::sim::{HitOutcome, State};

pub use dialog::{Dialog, RepeatDialog};
pub use path_dialog::PathDialog;
pub use timeline::{Drag, DragKind, TimelineView};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InsightTab {
    Stage,
    #[default]
    Players,
    Hits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReviewTab {
    #[default]
    Overview,
    Fairness,
    Sweep,
    Playtests,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChecksTab {
    #[default]
    Goals,
    Rules,
    Findings,
}

pub struct View {
    pub insight: InsightTab,
    pub review: ReviewTab,
    pub stage_is_a_tab: bool,
    pub checks: ChecksTab,
    /// In a short window the inspector and the state graph share one place.
    pub graph_in_front: bool,
    /// The value whose reason and sweep are on show.
    pub value: Param,
    /// Whether the player table lists everybody, or only the few that matter most.
    pub all_players: bool,
    pub open_goal: Option<usize>,
    /// The goals as last listed. The order holds while one is open, so that it does not move away as it is edited.
    pub goal_order: Vec<usize>,
    pub timeline: TimelineView,
    pub dialog: Option<Dialog>,
    /// The slider that last had the keyboard. It takes the arrow keys, and leaves Space to play.
    pub focused_slider: Option<Id>,
    pub last_focus: Option<Id>,
    /// Set by Escape, and held until the pointer is let go.
    pub drag_cancelled: bool,
    /// Where the stage and the timeline were last drawn.
    pub stage_rect: Rect,
    pub plots_rect: Rect,
    /// The timeline is being saved as a picture, so it shows a caption and no playhead or selection.
    pub taking_picture: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            insight: InsightTab::default(),
            review: ReviewTab::default(),
            checks: ChecksTab::default(),
            graph_in_front: true,
            value: Param::ParryWindow,
            all_players: false,
            open_goal: None,
            goal_order: Vec::new(),
            stage_is_a_tab: false,
            taking_picture: false,
            timeline: TimelineView::default(),
            dialog: None,
            focused_slider: None,
            last_focus: None,
            drag_cancelled: false,
            stage_rect: Rect::NOTHING,
            plots_rect: Rect::NOTHING,
        }
    }
}

pub struct Pane<'a> {
    pub editor: &'a Editor,
    pub view: &'a mut View,
    pub actions: Vec<Action>,
}

impl Pane<'_> {
    pub fn act(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    /// The state at the playhead: the one that its tick's hits meet, unless one of them has just broken the guard.
    pub fn state_on_show(&self) -> State {
        let (trace, tick) = (&self.editor.replay.trace, self.editor.clock().tick());
        match &self.editor.take {
            Some(take) => take.shown_state(),
            None if trace.hits_in(tick..tick + 1).iter().any(|hit| hit.outcome == HitOutcome::Broke) => State::Broken,
            None => trace.state_at(tick),
        }
    }

    /// Plays the run that shows a move at its worst, from just before it.
    pub fn watch(&mut self, player: Player, figures: &MoveFigures) {
        if self.view.stage_is_a_tab {
            self.view.insight = InsightTab::Stage;
        }
        self.act(Action::ShowRun(player, figures.run));
        self.act(PlayAction::PlayFrom(figures.tick.saturating_sub(2 * self.editor.shown.tick_rate)));
    }

    pub fn act_if(&mut self, condition: bool, action: impl Into<Action>) {
        if condition {
            self.act(action);
        }
    }
}
