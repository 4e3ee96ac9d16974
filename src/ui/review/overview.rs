//! Every combination of variants against every fight. A click opens that cell.

use std::ops::Range;

use eframe::egui::{
    Align2, Color32, Frame, Margin, Rect, RichText, Role, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, Vec2,
    WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use crate::analysis::Snapshot;
use crate::analysis::overview::{self, Cell, Overview, Row, row_title};
use crate::editor::{Action, Asked, Question, Workspace};
use crate::model::Fight;
use crate::sim::{Cancelled, Progress};
use crate::ui::theme::{self, PADDING, Palette, RADIUS};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::counted;
use crate::words;

const NAME_WIDTH: f32 = 160.0;
const HEADER: f32 = 24.0;
const ROW_HEIGHT: f32 = 46.0;
const NARROWEST_CELL: f32 = 150.0;
const WIDEST_CELL: f32 = 200.0;
const NAME_SIZE: f32 = 12.0;
const NAME_INSET: f32 = 6.0;
/// Only what is in view is simulated, rounded out to this many rows and fights so that scrolling seldom restarts it.
const BLOCK: usize = 16;

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Part {
    document: Snapshot,
    rows: Vec<Vec<String>>,
    fights: Range<usize>,
}

impl Question for Part {
    type Answer = Overview;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Overview, Cancelled> {
        overview::part(&self.document, &self.rows, self.fights.clone(), asked.mistake, progress)
    }
}

/// Fights run across and combinations down. With no variants the fights run down, and have room to say what fails.
struct Grid<'a> {
    rows: Vec<Vec<String>>,
    fights: &'a [Fight],
    cell: Vec2,
}

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let editor = pane.editor;
    let document = editor.document.tuning();
    Frame::NONE.inner_margin(Margin::symmetric(PADDING, 10)).show(ui, |ui| {
        if document.fights.is_empty() {
            widgets::hint(ui, "There is no fight yet. Add an enemy or a fight, and this shows how players fare in it.");
            return;
        }
        let grid = Grid::new(ui, overview::rows(document), &document.fights);
        let (_, heading) = ui.allocate_space(vec2(ui.available_width(), 20.0));
        widgets::hint(ui, "How average players fare, and the goals that pass. Click a cell to open it.");
        ui.add_space(4.0);
        let area = ScrollArea::both().id_salt("overview").auto_shrink(false).min_scrolled_height(0.0);
        let shown = area.show_viewport(ui, |ui, viewport| {
            let [rows, fights] = grid.in_view(viewport);
            let [wanted_rows, wanted_fights] = [(&rows, grid.rows.len()), (&fights, grid.fights.len())]
                .map(|(seen, all)| seen.start / BLOCK * BLOCK..seen.end.next_multiple_of(BLOCK).min(all));
            let part =
                Part { document: document.clone().into(), rows: grid.rows[wanted_rows].into(), fights: wanted_fights };
            let answer = editor.answer(part);
            ui.multiply_opacity(widgets::freshness(ui, "overview", answer.is_stale));
            grid.show(ui, pane, viewport, answer.latest.as_deref());
            answer.latest
        });
        let words = shown.inner.map_or("Simulating…".into(), |found| grid.headline(&found));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(heading));
        let words = widgets::strong(&ui, words).size(14.0);
        widgets::line(&mut ui, words);
    });
}

impl<'a> Grid<'a> {
    fn new(ui: &Ui, rows: Vec<Vec<String>>, fights: &'a [Fight]) -> Self {
        let room = ui.available_width() - NAME_WIDTH - 8.0;
        let heading_width = |fight: &Fight| {
            let name = ui.painter().layout_no_wrap(fight.name.clone(), theme::bold(NAME_SIZE), Color32::PLACEHOLDER);
            name.size().x.ceil() + 2.0 * NAME_INSET
        };
        let across = match rows.len() {
            1 => room,
            _ => fights.iter().map(heading_width).fold(room / fights.len() as f32, f32::max).min(WIDEST_CELL),
        };
        Self { rows, fights, cell: vec2(across.max(NARROWEST_CELL).floor(), ROW_HEIGHT) }
    }

    fn is_list(&self) -> bool {
        self.rows.len() == 1
    }

    /// Turns rows and fights into what runs down and across, and back.
    fn turned<T>(&self, [one, other]: [T; 2]) -> [T; 2] {
        if self.is_list() { [other, one] } else { [one, other] }
    }

    fn margin(&self) -> Vec2 {
        vec2(NAME_WIDTH, if self.is_list() { 0.0 } else { HEADER })
    }

    /// The rows and the fights that `viewport` touches, and one more on each side for the keyboard to move to.
    fn in_view(&self, viewport: Rect) -> [Range<usize>; 2] {
        let [down, across] = self.turned([self.rows.len(), self.fights.len()]);
        let (from, to) = (viewport.min.to_vec2() / self.cell, (viewport.max.to_vec2() - self.margin()) / self.cell);
        let span =
            |from: f32, to: f32, all: usize| (from as usize).saturating_sub(1).min(all)..(to as usize + 2).min(all);
        self.turned([span(from.y, to.y, down), span(from.x, to.x, across)])
    }

    fn headline(&self, found: &Overview) -> String {
        let is_whole = (found.rows.len(), found.fights.len()) == (self.rows.len(), self.fights.len());
        let cells = || found.rows.iter().flat_map(|row| &row.cells);
        let (count, noun) = match self.is_list() {
            true => (cells().filter(|cell| !cell.grade.failing.is_empty()).count(), "fight"),
            false => (found.rows.iter().filter(|row| !row.variants.is_empty() && !row.passed()).count(), "combination"),
        };
        let base = found.rows.first().filter(|row| row.variants.is_empty());
        let words = match (count, base) {
            (_, Some(base)) if self.is_list() && !base.failing_rules.is_empty() => {
                format!("A rule check fails: {}", base.failing_rules[0])
            }
            (0, Some(base)) if !base.passed() => "Something fails with the base values".into(),
            (0, _) if cells().all(|cell| cell.grade.goals == 0) => "There are no goals".into(),
            (0, _) => "No goal fails".into(),
            (_, Some(base)) if !base.passed() && !self.is_list() => {
                format!("Something fails with the base values, and in {}", counted(count, noun))
            }
            _ => format!("Something fails in {}", counted(count, noun)),
        };
        if is_whole { words } else { words + " in this part of the grid. Scroll to simulate the rest." }
    }

    fn show(&self, ui: &mut Ui, pane: &mut Pane, viewport: Rect, found: Option<&Overview>) {
        let [down, across] = self.turned([self.rows.len(), self.fights.len()]);
        let (_, all) = ui.allocate_space(self.margin() + self.cell * vec2(across as f32, down as f32));
        let seen = viewport.translate(all.min.to_vec2());
        let body = Rect::from_min_max(seen.min + self.margin(), seen.max);
        let place = |row: usize, fight: usize| {
            let [down, across] = self.turned([row, fight]);
            Rect::from_min_size(all.min + self.margin() + self.cell * vec2(across as f32, down as f32), self.cell)
        };
        let found_row = |row: usize| found?.rows.iter().find(|it| it.variants == self.rows[row]);
        let ([rows, fights], clip) = (self.in_view(viewport), ui.clip_rect());
        ui.set_clip_rect(clip.intersect(body));
        for (row, fight) in rows.clone().flat_map(|row| fights.clone().map(move |fight| (row, fight))) {
            let cell = || found_row(row)?.cells.get(fight.checked_sub(found?.fights.start)?);
            self.cell(ui, pane, place(row, fight).shrink(2.0), (row, fight), cell());
        }
        ui.set_clip_rect(clip.intersect(seen.with_min_y(body.top())));
        let beside = |cell: Rect| Rect::from_x_y_ranges(seen.left()..=body.left() - 8.0, cell.y_range());
        if self.is_list() {
            fights.for_each(|fight| fight_name(ui, beside(place(0, fight)), &self.fights[fight]));
            return;
        }
        rows.for_each(|row| row_name(ui, beside(place(row, 0)), &self.rows[row], found_row(row)));
        ui.set_clip_rect(clip.intersect(seen.with_min_x(body.left())));
        for fight in fights {
            let above = Rect::from_x_y_ranges(place(0, fight).x_range().shrink(NAME_INSET), seen.top()..=body.top());
            name(ui, above, &self.fights[fight].name, None);
        }
    }

    fn cell(&self, ui: &Ui, pane: &mut Pane, rect: Rect, (row, fight): (usize, usize), cell: Option<&Cell>) {
        let (palette, focus, variants) = (Palette::of(ui), &pane.editor.focus, &self.rows[row]);
        let is_open = focus.fight == fight
            && focus.variants.len() == variants.len()
            && variants.iter().all(|name| focus.variants.contains(name));
        let title = format!("{} in {}", row_title(variants), self.fights[fight].name);
        let response = ui.interact(rect, ui.scope_id().with((row, fight)), Sense::click());
        response.widget_info(|| {
            let figures =
                cell.map(|cell| format!(": {}, {}", words::short_outcome(cell), words::short_grade(&cell.grade)));
            WidgetInfo::selected(Role::Button, true, is_open, title.clone() + &figures.unwrap_or_default())
        });
        let fails = cell.is_some_and(|cell| !cell.grade.failing.is_empty());
        let fill = if fails { palette.tint(palette.fail) } else { palette.canvas };
        let edge = match (response.has_focus() || response.hovered(), is_open) {
            (true, _) => palette.accent,
            (false, true) => palette.weak,
            (false, false) => Color32::TRANSPARENT,
        };
        ui.painter().rect(rect, RADIUS, fill, (1.0, edge), StrokeKind::Inside);
        if response.gained_focus() {
            ui.scroll_to_rect(Rect::from_min_max(rect.min - self.margin(), rect.max), None);
        }
        if response.clicked() {
            pane.act(Action::ShowVariants(variants.clone()));
            pane.act(Action::ShowFight(fight));
            pane.act(Action::ShowWorkspace(Workspace::Tune));
        }
        let Some(cell) = cell else { return };
        figures(ui, rect, cell);
        response.on_hover_ui(|ui| {
            const MOST_NAMED: usize = 8;
            ui.label(widgets::strong(ui, title));
            for (goal, result) in cell.grade.failing.iter().take(MOST_NAMED) {
                widgets::note(ui, words::failure(goal, result), palette.fail);
            }
        });
    }
}

fn figures(ui: &Ui, rect: Rect, cell: &Cell) {
    let (palette, painter, passed) = (Palette::of(ui), ui.painter(), cell.grade.failing.is_empty());
    let text = |at: Vec2, words: String, font, colour| {
        let room = rect.width() - at.x - 4.0;
        widgets::paint_fitted(painter, (rect.min + at, Align2::LEFT_CENTER), words, font, colour, room)
    };
    text(vec2(8.0, 13.0), words::short_outcome(cell), theme::small(), palette.strong);
    let ink = if cell.grade.goals == 0 { palette.weak } else { palette.verdict(passed) };
    let symbol = if cell.grade.goals == 0 {
        Icon::Minus
    } else if passed {
        Icon::Check
    } else {
        Icon::X
    };
    text(vec2(7.0, 29.0), symbol.unicode().into(), theme::icons(13.0), ink);
    text(vec2(24.0, 29.0), words::short_grade(&cell.grade), theme::small(), ink);
    for ((goal, result), down) in cell.grade.failing.iter().zip([13.0, 29.0]).filter(|_| rect.width() > 300.0) {
        text(vec2(170.0, down), words::failure(goal, result), theme::small(), palette.fail);
    }
}

fn fight_name(ui: &mut Ui, rect: Rect, fight: &Fight) {
    let kind = if fight.is_encounter() { "encounter" } else { "script" };
    name(ui, rect, &fight.name, Some((kind.into(), Palette::of(ui).weak)));
}

fn row_name(ui: &mut Ui, rect: Rect, variants: &[String], row: Option<&Row>) {
    let rules = row.map(|row| &row.failing_rules).filter(|rules| !rules.is_empty());
    let failure = rules.map(|rules| (format!("Fails: {}", rules.join("; ")), Palette::of(ui).fail));
    name(ui, rect, &row_title(variants), failure);
}

/// A label that is cut short shows in full on hover.
fn name(ui: &mut Ui, rect: Rect, title: &str, remark: Option<(String, Color32)>) {
    let top = rect.center().y - if remark.is_some() { 16.0 } else { 8.0 };
    let place = Rect::from_min_max(pos2(rect.left(), top), rect.max);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(place));
    ui.spacing_mut().item_spacing.y = 1.0;
    let title = widgets::strong(&ui, title).size(NAME_SIZE);
    widgets::line(&mut ui, title);
    if let Some((words, colour)) = remark {
        widgets::line(&mut ui, RichText::new(words).font(theme::small()).color(colour));
    }
}
