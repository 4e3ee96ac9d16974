//! A table whose figures are drawn over bars, and whose rows can be clicked.

use eframe::egui::{Align2, Color32, FontId, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::{highlight, paint_fitted};
use crate::ui::theme::{self, Palette};

pub struct Bars<'a> {
    pub columns: &'a [&'a str],
    pub name_width: f32,
    pub row_height: f32,
}

pub struct Bar {
    text: String,
    share: f64,
    colour: Color32,
    /// The baseline's, where it differs.
    pub before: Option<(String, f64)>,
}

impl Bar {
    pub fn new(text: impl Into<String>, share: f64, colour: Color32) -> Self {
        Self { text: text.into(), share, colour, before: None }
    }

    fn paint(&self, ui: &Ui, cell: Rect) {
        let (palette, painter) = (Palette::of(ui), ui.painter());
        let x = |share: f64| cell.left() + cell.width() * share.clamp(0.0, 1.0) as f32;
        painter.rect_filled(cell, 2, palette.canvas);
        if self.share > 0.0 {
            painter.rect_filled(cell.with_max_x(x(self.share)), 2, palette.canvas.lerp_to_gamma(self.colour, 0.36));
        }
        let figure = write(ui, cell, &self.text, theme::small(), palette.strong);
        let Some((text, share)) = &self.before else { return };
        let direction = if self.share > *share { "↑" } else { "↓" };
        let [words, direction] = [format!("was {text}"), direction.into()]
            .map(|text| painter.layout_no_wrap(text, theme::tiny(), palette.baseline));
        let words = if figure.right() + words.size().x + 6.0 < cell.right() { words } else { direction };
        let place = Align2::RIGHT_CENTER.anchor_size(cell.right_center() - vec2(3.0, 0.0), words.size());
        painter.galley(place.min, words, palette.baseline);
    }
}

impl Bars<'_> {
    pub const HEADER: f32 = 18.0;

    pub fn header(&self, ui: &mut Ui, first: &str) {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), Self::HEADER));
        let name = (row.with_max_x(row.left() + self.name_width), &first);
        for (cell, title) in self.cells(row).zip(self.columns).chain([name]) {
            write(ui, cell.with_max_x(cell.right() + 8.0), title, theme::small(), Palette::of(ui).weak);
        }
    }

    /// `verb` says what a click does with `name`.
    pub fn row(&self, ui: &mut Ui, (verb, name): (&str, &str), selected: bool, bars: &[Bar]) -> Response {
        let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), self.row_height), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, format!("{verb} {name}")));
        ui.ctx().accesskit_node_builder(response.id, |node| {
            let figures = self.columns.iter().zip(bars).map(|(column, bar)| format!("{column}: {}", bar.text));
            node.set_description(Vec::from_iter(figures).join(". "));
        });
        highlight(ui, &response, selected);
        let ink = if selected { Palette::of(ui).strong } else { Palette::of(ui).text };
        write(ui, row.with_max_x(row.left() + self.name_width), name, FontId::proportional(12.0), ink);
        self.cells(row.shrink2(vec2(0.0, 2.0))).zip(bars).for_each(|(cell, bar)| bar.paint(ui, cell));
        response
    }

    fn cells(&self, row: Rect) -> impl Iterator<Item = Rect> + use<> {
        const WIDEST: f32 = 170.0;
        let (left, count) = (row.left() + self.name_width, self.columns.len());
        let width = ((row.right() - left) / count as f32).min(WIDEST);
        (0..count)
            .map(move |index| left + index as f32 * width)
            .map(move |x| row.with_min_x(x).with_max_x(x + width - 4.0))
    }
}

fn write(ui: &Ui, cell: Rect, text: &str, font: FontId, colour: Color32) -> Rect {
    let place = (cell.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER);
    paint_fitted(ui.painter(), place, text, font, colour, cell.width() - 6.0)
}
