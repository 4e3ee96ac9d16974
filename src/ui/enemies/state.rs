//! What the workspace remembers between frames.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use eframe::egui::{Event, EventFilter, Id};

use super::cursor::Cursor;
use super::headings::{self, Heading, Slot};
use super::order::Order;
use crate::editor::{EnemyColumn, EnemyRow, EnemyTable};
use crate::model::{Address, Player, Tuning};

pub const EVERY_KEY: EventFilter =
    EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };

#[derive(Default)]
pub struct EnemiesView {
    pub(super) filter: String,
    /// Whose results stand beside the moves.
    pub(super) player: Option<Player>,
    pub(super) lower: Lower,
    /// In the order of [`EnemyTable`].
    pub(super) grids: [Grid; 5],
    /// The number that was last chosen, whose band is shown.
    pub(super) in_hand: Option<Address>,
    pub(super) shows_band: bool,
}

/// What stands under the moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Lower {
    Table(EnemyTable),
    Hero,
}

impl Default for Lower {
    fn default() -> Self {
        Self::Table(EnemyTable::Enemies)
    }
}

/// A table with a cell cursor.
#[derive(Default)]
pub struct Grid {
    pub order: Order,
    pub cursor: Cursor,
    pub draft: Option<Draft>,
    /// Keys that came faster than frames. Each must meet the document as the one before it left it.
    pub waiting: VecDeque<Event>,
    pub had_keyboard: bool,
    /// Takes the keyboard once no dialog or menu is in the way.
    pub wants_keyboard: bool,
    /// Whether to scroll to the cursor.
    pub reveal: bool,
    pub lines_in_view: usize,
    pub dragged_widths: HashMap<Slot, f32>,
    /// The rarer columns that are on show. One stays when its last cell is emptied, so the cursor does not jump.
    pub extras: HashSet<EnemyColumn>,
    /// Those that were switched off though they are in use.
    pub hidden: HashSet<EnemyColumn>,
    extras_found_in: Option<Arc<Tuning>>,
}

/// The text that is being typed. It names its own cells, so it reaches them even if the cursor has gone on.
pub struct Draft {
    pub text: String,
    pub column: EnemyColumn,
    /// For a field that has yet to be shown: where its selection begins.
    pub select_from: Option<usize>,
    pub rows: Vec<EnemyRow>,
    /// Begun by typing over the cell, so Left and Right leave it and do not move within it.
    pub is_typed_over: bool,
}

pub fn id(table: EnemyTable) -> Id {
    Id::unique(("enemy table", table))
}

pub fn draft_id(table: EnemyTable) -> Id {
    id(table).with("draft")
}

impl Grid {
    pub fn selected(&self) -> Vec<EnemyRow> {
        self.cursor.lines().into_iter().filter_map(|line| self.order.rows.get(line).copied()).collect()
    }

    pub fn current(&self) -> Option<EnemyRow> {
        self.order.rows.get(self.cursor.at.line).copied()
    }

    /// The columns on show: the usual ones, and the rarer ones that are in use or were asked for.
    pub fn headings(&mut self, table: EnemyTable, tuning: &Arc<Tuning>) -> Vec<Heading> {
        let all = headings::of(table);
        if self.extras_found_in.replace(tuning.clone()).is_none_or(|known| !Arc::ptr_eq(&known, tuning)) {
            let unseen = all.iter().filter_map(Heading::extra).filter(|column| !self.extras.contains(column));
            self.extras.extend(Vec::from_iter(unseen.filter(|&column| headings::is_called_for(column, table, tuning))));
        }
        let is_shown = |column| self.extras.contains(&column) && !self.hidden.contains(&column);
        all.into_iter().filter(|heading| heading.extra().is_none_or(is_shown)).collect()
    }
}
