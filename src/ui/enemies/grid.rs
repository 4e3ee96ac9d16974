//! Draws a table, and follows the pointer in it. Only the lines in view are drawn.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::text_edit::TextEditState;
use eframe::egui::{
    Align2, CursorIcon, Frame, Margin, PointerButton, Pos2, Rangef, Rect, Response, Role, ScrollArea, Sense,
    StrokeKind, TextEdit, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use super::cell::{self, Cell};
use super::cursor::Place;
use super::headings::Slot;
use super::listing::Listing;
use super::order::Change;
use super::state::{EVERY_KEY, Grid, draft_id, id};
use crate::editor::EnemyColumn;
use crate::ui::theme::{self, Palette, ROW};
use crate::ui::view::Pane;
use crate::units::number::plural;

const HEADER: f32 = 34.0;
const MARGIN: f32 = 4.0;
const ROOM_FOR_A_NAME: f32 = 96.0;

/// Where the cells are on screen.
struct Places {
    top: f32,
    spans: Vec<Rangef>,
    /// The index in `spans` of each column that can be typed into.
    typed: Vec<usize>,
}

impl Places {
    fn new(listing: &Listing, grid: &Grid, origin: Pos2, width: f32) -> Self {
        let headings = &listing.headings;
        let spare = width - 2.0 * MARGIN - grid.order.widths.iter().sum::<f32>();
        let per_share = spare.max(0.0) / headings.iter().map(|it| it.growth).sum::<f32>();
        let spans = headings.iter().zip(&grid.order.widths).scan(origin.x + MARGIN, |right, (heading, least)| {
            // Long names give way before the last columns are pushed out of sight, if that is enough.
            let is_name = heading.slot == Slot::Typed(EnemyColumn::Name);
            let least = if is_name && least + spare >= ROOM_FOR_A_NAME { least + spare.min(0.0) } else { *least };
            let width = grid.dragged_widths.get(&heading.slot).copied().unwrap_or(least + heading.growth * per_share);
            Some(Rangef::new(std::mem::replace(right, *right + width.floor()), *right))
        });
        let typed = (0..headings.len()).filter(|&index| matches!(headings[index].slot, Slot::Typed(_)));
        Self { top: origin.y + HEADER, spans: spans.collect(), typed: typed.collect() }
    }

    fn heights(&self, line: usize) -> Rangef {
        Rangef::new(self.top + line as f32 * ROW, self.top + (line + 1) as f32 * ROW)
    }

    fn rect(&self, place: Place) -> Rect {
        Rect::from_x_y_ranges(self.spans[self.typed[place.column]], self.heights(place.line))
    }

    /// Over a column that only shows something, the one to its left.
    fn at(&self, point: Pos2) -> Place {
        let column = self.typed.iter().rposition(|&index| self.spans[index].min <= point.x).unwrap_or_default();
        Place { line: ((point.y - self.top) / ROW) as usize, column }
    }
}

impl Grid {
    pub fn follow(&mut self, listing: &Listing, filter: &str) {
        if let Some(change) = self.order.follow(listing, filter, &mut self.cursor) {
            (self.reveal, self.wants_keyboard) = (true, true);
            if change == Change::BlankRow {
                self.open(listing, None);
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, pane: &mut Pane, listing: &Listing) {
        let (palette, area) = (Palette::of(ui), ui.available_rect_before_wrap());
        ui.painter().rect_filled(area, 0, palette.canvas);
        self.lines_in_view = ((area.height() - HEADER) / ROW).max(1.0) as usize;
        self.take_keys(ui.ctx(), pane, listing);
        let scrolling = ScrollArea::both().id_salt(listing.table).auto_shrink(false).animated(false);
        scrolling.min_scrolled_height(0.0).show_viewport(ui, |ui, viewport| {
            let origin = ui.max_rect().min;
            let (places, view) =
                (Places::new(listing, self, origin, area.width()), viewport.translate(origin.to_vec2()));
            let width = places.spans.last().map_or(0.0, |last| last.max) + MARGIN - origin.x;
            ui.allocate_space(vec2(width, HEADER + self.order.rows.len() as f32 * ROW + MARGIN));
            let body = view.with_min_y(view.top() + HEADER);
            let response = ui.interact(body, id(listing.table), Sense::click_and_drag());
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Grid, true, format!("Table of {}", plural(listing.table.noun())))
            });
            self.point(ui, pane, listing, &response, &places);
            let mut lines = ui.new_child(UiBuilder::new().max_rect(body));
            lines.shrink_clip_rect(body);
            self.lines(&mut lines, pane, listing, &places, body);
            self.header(ui, listing, &places, view.with_max_y(body.top()));
            if std::mem::take(&mut self.reveal) {
                let cell = places.rect(self.cursor.at);
                ui.scroll_to_rect(cell.with_min_y(cell.top() - HEADER), None);
            }
        });
        self.note_keyboard(ui.ctx(), pane, listing);
    }

    fn point(&mut self, ui: &Ui, pane: &mut Pane, listing: &Listing, response: &Response, places: &Places) {
        let (modifiers, is_pressed) = ui.input(|input| (input.modifiers, input.pointer.any_pressed()));
        let point = response.interact_pointer_pos().zip(self.order.rows.len().checked_sub(1));
        if let Some((point, last)) = point {
            let pointed = places.at(point);
            let place = Place { line: pointed.line.min(last), ..pointed };
            let is_on_cell = places.rect(place).contains(point);
            if is_pressed {
                self.commit(pane, listing);
                response.request_focus();
                let is_for_menu = ui.input(|input| input.pointer.button_pressed(PointerButton::Secondary));
                match modifiers.command {
                    _ if is_for_menu && self.cursor.has_line(place.line) => {}
                    true => self.cursor.toggle(place),
                    false => self.cursor.go(place, modifiers.shift),
                }
            } else if response.dragged() && !modifiers.command && place != self.cursor.at {
                self.cursor.go(place, true);
                self.reveal = true;
            }
            let is_switch = listing.columns()[place.column].is_switch();
            if is_on_cell && is_switch && response.clicked() && !modifiers.any() {
                self.flip(pane, listing);
            } else if is_on_cell && !is_switch && response.double_clicked() {
                self.open(listing, None);
            }
        }
        response.context_menu(|ui| self.menu(ui, pane, listing));
    }

    fn lines(&mut self, ui: &mut Ui, pane: &mut Pane, listing: &Listing, places: &Places, body: Rect) {
        let palette = Palette::of(ui);
        if self.order.rows.is_empty() {
            let words = if self.order.all.is_empty() { "There are no {} yet." } else { "No {} fit the filter." };
            let (words, at) = (words.replace("{}", &plural(listing.table.noun())), body.center_top() + vec2(0.0, ROW));
            ui.painter().text(at, Align2::CENTER_CENTER, words, theme::body(), palette.weak);
        }
        let is_active = self.had_keyboard || self.wants_keyboard;
        let [first, last] = [body.left_top(), body.left_bottom()].map(|corner| places.at(corner).line);
        for (line, &row) in self.order.rows.iter().enumerate().take(last + 1).skip(first) {
            let heights = places.heights(line);
            let is_selected = self.cursor.has_line(line);
            if is_selected {
                let wash = palette.canvas.lerp_to_gamma(palette.accent, if is_active { 0.1 } else { 0.06 });
                ui.painter().rect_filled(Rect::from_x_y_ranges(body.x_range(), heights), 0, wash);
            }
            for column in self.cursor.columns().filter(|_| is_selected && is_active) {
                let wash = palette.canvas.lerp_to_gamma(palette.accent, 0.22);
                ui.painter().rect_filled(places.rect(Place { line, column }), 0, wash);
            }
            let starts_group = line == 0 || self.order.rows[line - 1].enemy() != row.enemy();
            let rule = if starts_group { palette.line } else { palette.panel };
            ui.painter().hline(body.x_range(), heights.min + 0.5, (1.0, rule));
            for (heading, &span) in listing.headings.iter().zip(&places.spans) {
                let rect = Rect::from_x_y_ranges(span, heights);
                let cell = Cell { listing, row, slot: heading.slot, rect, starts_group };
                cell.show(ui, pane, self.order.longest_ticks);
            }
        }
        let rect = places.rect(self.cursor.at);
        if self.draft.is_some() {
            self.field(ui, listing, rect, body);
        } else if is_active && !self.order.rows.is_empty() {
            ui.painter().rect_stroke(rect, 2, (1.5, palette.accent), StrokeKind::Inside);
        }
    }

    fn field(&mut self, ui: &mut Ui, listing: &Listing, cell: Rect, body: Rect) {
        const ROOM_FOR_TEXT: f32 = 180.0;
        let Some(draft) = &mut self.draft else { return };
        let (palette, id, is_number) =
            (Palette::of(ui), draft_id(listing.table), Slot::Typed(draft.column).is_number());
        let rect = if is_number { cell } else { cell.with_max_x(cell.right().max(cell.left() + ROOM_FOR_TEXT)) };
        let rect = rect.translate(vec2((body.right() - rect.right()).min(0.0), 0.0));
        if let Some(from) = draft.select_from.take() {
            let mut state = TextEditState::default();
            let end = draft.text.chars().count();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(from.min(end)), CCursor::new(end))));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        ui.painter().rect(rect, 2, palette.canvas, (1.5, palette.accent), StrokeKind::Inside);
        let field = TextEdit::singleline(&mut draft.text)
            .id(id)
            .frame(Frame::NONE.inner_margin(Margin::symmetric(cell::INSET as i8, 0)))
            .font(if is_number { theme::digits() } else { theme::body() })
            .align(if is_number { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER })
            .text_color(palette.strong)
            .desired_width(rect.width())
            .event_filter(EVERY_KEY);
        ui.place(rect, field).accessible_name(draft.column.title());
    }

    fn header(&mut self, ui: &Ui, listing: &Listing, places: &Places, bar: Rect) {
        let palette = Palette::of(ui);
        ui.painter().rect_filled(bar, 0, palette.panel);
        ui.painter().hline(bar.x_range(), bar.bottom() + 0.5, (1.0, palette.line));
        for (heading, &span) in listing.headings.iter().zip(&places.spans).filter(|(it, _)| !it.help.is_empty()) {
            let rect = Rect::from_min_max(pos2(span.min, bar.top()), pos2(span.max, bar.bottom()));
            let sorted = self.order.sort.filter(|&(slot, _)| slot == heading.slot).map(|(_, is_falling)| is_falling);
            if cell::heading(ui, listing, heading, rect, sorted).clicked() {
                self.order.sort_by(heading.slot);
                ui.ctx().request_repaint();
            }
            if heading.growth > 0.0 {
                self.edge(ui, listing, heading.slot, rect);
            }
        }
    }

    /// Dragging it sets the column's width.
    fn edge(&mut self, ui: &Ui, listing: &Listing, slot: Slot, heading: Rect) {
        let edge =
            ui.interact(heading.with_min_x(heading.right() - 6.0), id(listing.table).with((slot, "edge")), Sense::DRAG);
        edge.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, format!("Resize the column {}", slot.title())));
        if let Some(pointer) = edge.on_hover_and_drag_cursor(CursorIcon::ResizeColumn).interact_pointer_pos() {
            self.dragged_widths.insert(slot, (pointer.x + 3.0 - heading.left()).max(2.0 * ROW));
            ui.ctx().request_repaint();
        }
    }
}
