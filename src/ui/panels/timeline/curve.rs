//! One plot on the timeline's axis.

use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2};

use super::rows::Rows;
use crate::ui::theme::{self, Palette};
use crate::ui::time_axis::TimeAxis;
use crate::ui::view::TimelineView;
use crate::ui::widgets;
use crate::units::number::rounded;

/// Corners in order, each a time in seconds and an amount.
pub type Curve = Vec<[f64; 2]>;

pub struct Plot<'a> {
    pub painter: Painter,
    pub area: Rect,
    axis: &'a TimeAxis,
    top: f64,
    colour: Color32,
}

impl<'a> Plot<'a> {
    /// Draws its name and, with room for it, its scale from 0 to `top`.
    pub fn new(
        ui: &Ui,
        (rows, axis): (&Rows, &'a TimeAxis),
        area: Rect,
        (name, colour): (&str, Color32),
        top: f64,
    ) -> Self {
        let plot = Self { painter: ui.painter_at(area), area, axis, top, colour };
        rows.rule(ui, area.top());
        rows.name(ui, area.center().y, name, colour);
        widgets::describe(&ui.interact(area, TimelineView::id().with(name), Sense::hover()), || format!("{name} plot"));
        for amount in [0.0, top].into_iter().filter(|_| area.height() > 48.0) {
            let at = pos2(area.left() - 5.0, plot.y(amount));
            ui.painter().text(at, Align2::RIGHT_CENTER, rounded(amount, 0), theme::tiny(), Palette::of(ui).weak);
        }
        plot
    }

    pub fn y(&self, amount: f64) -> f32 {
        let margin = (self.area.height() * 0.15).min(8.0);
        self.area.bottom() - margin - (self.area.height() - 2.0 * margin) * (amount / self.top).clamp(0.0, 1.0) as f32
    }

    pub fn line(&self, curve: &Curve) {
        self.painter.line(self.points(curve), (1.5, self.colour));
    }

    pub fn filled(&self, curve: &Curve) {
        let (points, mut mesh) = (self.points(curve), Mesh::default());
        for (point, index) in points.iter().zip((0..).step_by(2)) {
            for corner in [*point, pos2(point.x, self.y(0.0))] {
                mesh.colored_vertex(corner, self.colour.gamma_multiply(0.16));
            }
            if index > 0 {
                mesh.add_triangle(index - 2, index - 1, index);
                mesh.add_triangle(index - 1, index, index + 1);
            }
        }
        self.painter.add(mesh);
        self.painter.line(points, (1.5, self.colour));
    }

    /// The same under the baseline.
    pub fn ghost(&self, curve: &Curve, colour: Color32) {
        let (points, stroke) = (self.points(curve), Stroke::new(1.5, colour));
        // Zoomed far in, most of the dashes would lie off the screen.
        if self.axis.pixels_per_tick() < 8.0 {
            self.painter.extend(Shape::dashed_line(&points, stroke, 5.0, 3.0));
        } else {
            self.painter.line(points, stroke);
        }
    }

    /// A few words after `x`, or as near as they fit.
    pub fn remark(&self, x: f32, words: String, colour: Color32, backdrop: Color32) {
        let words = self.painter.layout_no_wrap(words, theme::tiny(), colour);
        let left = (x + 5.0).min(self.area.right() - words.size().x - 10.0);
        let place = Align2::LEFT_CENTER.anchor_size(pos2(left, self.area.center().y), words.size());
        self.painter.rect_filled(place.expand(1.0), 2, backdrop.gamma_multiply(0.8));
        self.painter.galley(place.min, words, colour);
    }

    /// The part on show, with only the ends and extremes of each column of pixels.
    fn points(&self, curve: &Curve) -> Vec<Pos2> {
        let visible = self.axis.visible();
        let first = curve.partition_point(|point| point[0] < *visible.start()).saturating_sub(1);
        let end = (curve.partition_point(|point| point[0] <= *visible.end()) + 1).min(curve.len());
        let (mut kept, scale) = (Curve::new(), self.axis.pixels_per_second());
        for column in curve[first..end].chunk_by(|one, next| (one[0] * scale) as i64 == (next[0] * scale) as i64) {
            let (low, high) =
                column.iter().fold((f64::MAX, f64::MIN), |(low, high), point| (low.min(point[1]), high.max(point[1])));
            match column {
                [start, _, _, _, .., end] => kept.extend([*start, [start[0], low], [end[0], high], *end]),
                few => kept.extend(few),
            }
        }
        let mut points = Vec::from_iter(kept.into_iter().map(|[time, amount]| pos2(self.axis.x(time), self.y(amount))));
        points.dedup();
        points
    }
}
