//! Shapes that mean the same wherever they are drawn.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::sim::HitOutcome;
use crate::ui::theme::Palette;

/// A star for a parry, a square for a block, a chevron for a dodge, a cross for a break, a disc for a full hit,
/// a ring for a hit that never was.
pub fn outcome(painter: &Painter, centre: Pos2, radius: f32, outcome: HitOutcome, colour: Color32) {
    match outcome {
        HitOutcome::Parried => star(painter, centre, radius * 1.35, colour),
        HitOutcome::Blocked => {
            painter.rect_filled(Rect::from_center_size(centre, Vec2::splat(radius * 1.7)), 1, colour);
        }
        HitOutcome::Broke => {
            for arm in [vec2(radius, radius), vec2(radius, -radius)] {
                painter.line_segment([centre - arm * 0.85, centre + arm * 0.85], (radius * 0.6, colour));
            }
        }
        HitOutcome::Dodged => {
            let chevron = [vec2(-0.5, -0.9), vec2(0.6, 0.0), vec2(-0.5, 0.9)].map(|corner| centre + corner * radius);
            painter.line(chevron.into(), (radius * 0.5, colour));
        }
        HitOutcome::Unguarded => drop(painter.circle_filled(centre, radius * 0.9, colour)),
        HitOutcome::Cancelled | HitOutcome::Ignored => drop(painter.circle_stroke(centre, radius * 0.7, (1.2, colour))),
    }
}

/// Four points, as two crossed diamonds.
pub fn star(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    for long in [Vec2::X, Vec2::Y] {
        let (long, short) = (long * radius, long.rot90() * radius * 0.38);
        painter.add(Shape::convex_polygon(
            vec![centre + long, centre - short, centre - long, centre + short],
            colour,
            Stroke::NONE,
        ));
    }
}

/// An unblockable attack's badge: a diamond with an exclamation mark.
pub fn unblockable(painter: &Painter, centre: Pos2, radius: f32, palette: &Palette) {
    let corners = (0..4).map(|corner| centre + Vec2::angled(corner as f32 * TAU / 4.0) * radius).collect();
    painter.add(Shape::convex_polygon(corners, palette.unblockable, Stroke::new(1.0, palette.canvas)));
    let ink = Palette::ink_on(palette.unblockable);
    painter.line_segment([centre - vec2(0.0, radius * 0.5), centre + vec2(0.0, radius * 0.12)], (radius * 0.26, ink));
    painter.circle_filled(centre + vec2(0.0, radius * 0.42), radius * 0.15, ink);
}

/// An unparryable attack's badge: a ring with a slash.
pub fn unparryable(painter: &Painter, centre: Pos2, radius: f32, palette: &Palette) {
    let (ring, stroke) = (radius * 0.78, Stroke::new((radius * 0.24).max(1.2), palette.unblockable));
    painter.circle(centre, ring, palette.canvas, stroke);
    let arm = Vec2::angled(-TAU / 8.0) * ring;
    painter.line_segment([centre - arm, centre + arm], stroke);
}
