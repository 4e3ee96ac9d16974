//! A move's timing as a bar, in the timeline's shapes: a ramp, a line for each hit, and a tail.

use eframe::egui::{Rect, Shape, Stroke, Ui, pos2};

use super::listing::Listing;
use crate::editor::EnemyRow;
use crate::model::Move;
use crate::ui::theme::Palette;
use crate::units::ticks;

/// All of a table's bars share one scale, on which `rect` is `longest_ticks` wide.
pub fn paint(ui: &Ui, rect: Rect, listing: &Listing, row: EnemyRow, longest_ticks: u32) {
    let (palette, painter) = (Palette::of(ui), ui.painter_at(rect.expand(1.0)));
    let width = |seconds| ticks::in_length(seconds, listing.style.rate) as f32 / longest_ticks as f32 * rect.width();
    let mut x = rect.left();
    for Move { swing, .. } in row.moves(listing.tuning) {
        let (start, lands) = (x, x + width(swing.startup));
        let slope = |x: f32| pos2(x, rect.bottom() - rect.height() * (x - start) / (lands - start).max(0.01));
        let ramp = |from: f32, colour| {
            let corners = [slope(from), slope(lands), pos2(lands, rect.bottom()), pos2(from, rect.bottom())];
            let corners = corners[..if from == start { 3 } else { 4 }].to_vec();
            if lands - from >= 0.5 {
                painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
            }
        };
        let tone = if swing.unblockable { palette.unblockable } else { palette.weak };
        ramp(start, palette.canvas.lerp_to_gamma(tone, 0.5));
        ramp((lands - width(swing.blind)).max(start), palette.canvas.lerp_to_gamma(palette.caution, 0.75));

        let gaps = std::iter::once(0.0).chain(swing.follow_ups.iter().map(|hit| width(hit.after)));
        let hits = Vec::from_iter(gaps.scan(lands, |x, gap| {
            *x += gap;
            Some(*x)
        }));
        x = lands;
        let flurry = hits.last().map_or(0.0, |last| last - lands);
        for (length, height, strength) in [(flurry + width(swing.active), 0.6, 0.6), (width(swing.recovery), 0.3, 0.35)]
        {
            let part = Rect::from_x_y_ranges(x..=x + length, rect.bottom() - rect.height() * height..=rect.bottom());
            painter.rect_filled(part, 0, palette.canvas.lerp_to_gamma(palette.weak, strength));
            x += length;
        }
        for hit in hits {
            painter.vline(hit, rect.y_range(), (2.0, if swing.unblockable { tone } else { palette.strong }));
        }
    }
}
