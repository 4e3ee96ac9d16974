//! A table's keys, and the text that is being typed into a cell.

use eframe::egui::{Context, Event, FocusDirection, Key, Modifiers};

use super::cursor::Place;
use super::headings::Slot;
use super::listing::Listing;
use super::order::Change;
use super::state::{self, Draft, EVERY_KEY, Grid};
use crate::editor::{Action, Edit, EnemyCell, EnemyColumn, EnemyEdit, EnemyRow, EnemyTable};
use crate::ui::keyboard;
use crate::ui::view::Pane;

impl Draft {
    fn edit(&self, listing: &Listing) -> EnemyEdit {
        let cell = |&row: &EnemyRow| EnemyCell { row, column: self.column, text: self.text.clone() };
        EnemyEdit::Write(self.rows.iter().map(cell).collect(), listing.style)
    }

    fn ends_on(&self, event: &Event) -> bool {
        match event {
            Event::Key { key: Key::ArrowLeft | Key::ArrowRight, pressed: true, .. } => self.is_typed_over,
            Event::Key { key, pressed: true, .. } => {
                matches!(key, Key::Enter | Key::Tab | Key::Escape | Key::ArrowUp | Key::ArrowDown)
            }
            _ => false,
        }
    }
}

/// Chords that a table has no use for stay in the input, for zooming and the like.
fn is_for_a_table(event: &Event) -> bool {
    match event {
        Event::Key { key: Key::Plus | Key::Equals | Key::Minus | Key::Num0, .. } => false,
        Event::Key { pressed, .. } => *pressed,
        _ => matches!(event, Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_)),
    }
}

impl Grid {
    pub fn take_keys(&mut self, ctx: &Context, pane: &mut Pane, listing: &Listing) {
        let (own, field) = (state::id(listing.table), state::draft_id(listing.table));
        let focused = ctx.memory(|memory| memory.focused());
        let is_pressed = ctx.input(|input| input.pointer.any_pressed());
        self.commit_if_left(ctx, pane, listing);
        if keyboard::is_blocked(pane) || ctx.any_popup_open() {
            self.wants_keyboard |= focused == Some(own);
            self.waiting.clear();
            return ctx.memory_mut(|memory| memory.surrender_focus(own));
        }
        let is_arrow = |key| ctx.input(|input| input.key_pressed(key));
        let is_called = focused.is_none() && listing.table == EnemyTable::Moves && is_arrow(Key::ArrowDown);
        if (std::mem::take(&mut self.wants_keyboard) && !is_pressed || is_called) && self.draft.is_none() {
            return ctx.memory_mut(|memory| {
                memory.request_focus(own);
                memory.move_focus(FocusDirection::None);
            });
        }
        // The Tab that brings the keyboard here is not also a step within the table.
        if !self.had_keyboard || focused != Some(own) && focused != Some(field) {
            return self.waiting.clear();
        }
        ctx.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.set_focus_lock_filter(own, EVERY_KEY);
        });
        ctx.input_mut(|input| self.waiting.extend(input.events.extract_if(.., |event| is_for_a_table(event))));
        self.work_off(ctx, pane, listing);
        if !self.waiting.is_empty() {
            ctx.request_repaint();
        }
    }

    fn commit_if_left(&mut self, ctx: &Context, pane: &mut Pane, listing: &Listing) {
        let focused = ctx.memory(|memory| memory.focused());
        let was_shown = self.draft.as_ref().is_some_and(|draft| draft.select_from.is_none());
        if was_shown && focused != Some(state::draft_id(listing.table)) {
            // In a field's first frame, egui takes Escape for itself.
            self.draft.take_if(|_| ctx.input(|input| input.key_pressed(Key::Escape)));
            self.commit(pane, listing);
            self.wants_keyboard = focused.is_none() && !ctx.input(|input| input.pointer.any_pressed());
        }
    }

    /// A press elsewhere hands the text in on its own frame, before its click can move or delete the rows.
    pub fn note_keyboard(&mut self, ctx: &Context, pane: &mut Pane, listing: &Listing) {
        self.commit_if_left(ctx, pane, listing);
        let table = listing.table;
        let has_it =
            ctx.memory(|memory| memory.has_focus(state::id(table)) || memory.has_focus(state::draft_id(table)));
        if std::mem::replace(&mut self.had_keyboard, has_it) != has_it {
            ctx.request_repaint();
        }
    }

    /// Stops at the first edit, or at the first event that is the field's.
    fn work_off(&mut self, ctx: &Context, pane: &mut Pane, listing: &Listing) {
        while pane.actions.is_empty() {
            if let Some(draft) = &self.draft {
                let typed = self.waiting.iter().take_while(|event| !draft.ends_on(event)).count();
                if typed > 0 {
                    return ctx.input_mut(|input| input.events.extend(self.waiting.drain(..typed)));
                }
            }
            match self.waiting.pop_front() {
                None => return,
                Some(Event::Key { key, modifiers, .. }) => self.press(ctx, pane, listing, key, modifiers),
                Some(Event::Text(text)) if text == " " => self.flip(pane, listing),
                Some(Event::Text(text)) => self.open(listing, Some(text)),
                Some(Event::Paste(text)) => self.paste(pane, listing, text),
                Some(Event::Cut) => {
                    self.copy(ctx, listing);
                    self.delete(pane, listing);
                }
                Some(_) => self.copy(ctx, listing),
            }
        }
    }

    fn press(&mut self, ctx: &Context, pane: &mut Pane, listing: &Listing, key: Key, modifiers: Modifiers) {
        let own = state::id(listing.table);
        if let Some(draft) = &self.draft {
            if key == Key::Escape {
                self.draft = None;
                return ctx.memory_mut(|memory| memory.request_focus(own));
            }
            if let Some(problem) = draft.edit(listing).refusal(listing.tuning) {
                self.waiting.clear();
                return pane.act(Action::Tell(Err(format!("Not changed: {}", problem.cause()))));
            }
            self.commit(pane, listing);
            ctx.memory_mut(|memory| memory.request_focus(own));
            // Several lines stay selected, so that what they took can be seen, and the next column filled.
            if !self.cursor.has_one_line() && key == Key::Enter {
                return;
            }
        }
        match key {
            Key::Escape if self.cursor.has_one_line() => {
                ctx.memory_mut(|memory| memory.surrender_focus(own));
            }
            Key::Escape => self.cursor.go(self.cursor.at, false),
            Key::F2 => self.open(listing, None),
            Key::Backspace => self.open(listing, Some(String::new())),
            Key::Delete => self.delete(pane, listing),
            Key::Enter if modifiers.command => self.add(pane, listing.table, self.current()),
            Key::D if modifiers.command => self.duplicate(pane),
            Key::A if modifiers.command => {
                self.cursor.select((0..self.order.rows.len()).collect(), 0..=listing.columns().len() - 1);
            }
            _ => self.step(listing, key, modifiers),
        }
    }

    fn step(&mut self, listing: &Listing, key: Key, Modifiers { shift, command, .. }: Modifiers) {
        let Some(last_line) = self.order.rows.len().checked_sub(1) else { return };
        let (Place { line, column }, last_column) = (self.cursor.at, listing.columns().len() - 1);
        let far = if command { last_line.max(last_column) } else { 1 };
        let start = self.cursor.tabbed_from.unwrap_or(column);
        let (line, column) = match key {
            Key::ArrowUp => (line.saturating_sub(far), column),
            Key::ArrowDown => (line + far, column),
            Key::ArrowLeft => (line, column.saturating_sub(far)),
            Key::ArrowRight => (line, column + far),
            Key::PageUp => (line.saturating_sub(self.lines_in_view), column),
            Key::PageDown => (line + self.lines_in_view, column),
            Key::Home => (if command { 0 } else { line }, 0),
            Key::End => (if command { last_line } else { line }, last_column),
            Key::Enter => (if shift { line.saturating_sub(1) } else { line + 1 }, start),
            Key::Tab if !self.cursor.has_one_line() => {
                let column = if shift { column.saturating_sub(1) } else { last_column.min(column + 1) };
                return self.cursor.select(self.cursor.lines(), column..=column);
            }
            Key::Tab if shift && column == 0 && line > 0 => (line - 1, last_column),
            Key::Tab if shift => (line, column.saturating_sub(1)),
            Key::Tab if column == last_column && line < last_line => (line + 1, 0),
            Key::Tab => (line, column + 1),
            _ => return,
        };
        let to = Place { line: line.min(last_line), column: column.min(last_column) };
        let is_along_a_line = key == Key::Tab && to.line == self.cursor.at.line;
        self.cursor.go(to, shift && !matches!(key, Key::Enter | Key::Tab));
        (self.cursor.tabbed_from, self.reveal) = (is_along_a_line.then_some(start), true);
    }

    /// Begins to edit the cursor's column in every selected line, with `typed` in place of what is there.
    pub fn open(&mut self, listing: &Listing, typed: Option<String>) {
        let Some(row) = self.current() else { return };
        let column = listing.columns()[self.cursor.at.column];
        // A list is opened to add to it, and anything else to replace it.
        let is_list = matches!(column, EnemyColumn::Steps | EnemyColumn::Spawns | EnemyColumn::FollowUps);
        self.draft = Some(Draft {
            column,
            select_from: Some(if typed.is_some() || is_list { usize::MAX } else { 0 }),
            rows: self.selected(),
            is_typed_over: typed.is_some(),
            text: typed.unwrap_or_else(|| listing.text(row, Slot::Typed(column))),
        });
        self.reveal = true;
    }

    pub fn commit(&mut self, pane: &mut Pane, listing: &Listing) {
        if let Some(draft) = self.draft.take() {
            self.edit(pane, Change::Cells, draft.edit(listing));
        }
    }

    pub fn edit(&mut self, pane: &mut Pane, change: Change, edit: EnemyEdit) {
        self.order.expected = change;
        pane.act(Edit::Enemies(edit));
    }
}
