//! The ruler with its grid, and the strips of states and health.

use eframe::egui::{Align2, FontId, Rect, Ui, pos2};

use super::rows::Rows;
use crate::editor::Editor;
use crate::sim::State;
use crate::ui::theme::Palette;
use crate::ui::time_axis::TimeAxis;
use crate::ui::view::Pane;
use crate::units::number::rounded;

pub fn ruler(ui: &Ui, editor: &Editor, rows: &Rows, axis: &TimeAxis) {
    let (palette, painter) = (Palette::of(ui), ui.painter_at(rows.ruler.union(rows.body)));
    if axis.pixels_per_tick() >= 7.0 {
        for tick in axis.tick_at(axis.pixels().min)..=axis.tick_at(axis.pixels().max) {
            painter.vline(axis.x_of_tick(tick), rows.body.y_range(), (1.0, palette.line.gamma_multiply(0.3)));
        }
    }
    let (in_frames, rate) = (editor.settings.frames, f64::from(editor.replay.trace.rate));
    for seconds in axis.marks(56.0, in_frames) {
        let x = axis.x(seconds);
        painter.vline(x, rows.ruler.top() + 6.0..=rows.body.bottom(), (1.0, palette.line.gamma_multiply(0.7)));
        let words = if in_frames { rounded(seconds * rate, 0) + " f" } else { rounded(seconds, 3) + " s" };
        let label = painter.layout_no_wrap(words, FontId::proportional(10.5), palette.weak);
        if x + 4.0 + label.size().x < rows.ruler.right() {
            painter.galley(pos2(x + 4.0, rows.ruler.top() + 3.0), label, palette.weak);
        }
    }
    rows.rule(ui, rows.ruler.bottom());
}

/// Each tick's state is drawn centred on that tick, so a hit stands on the state that it met.
pub fn states(ui: &Ui, pane: &Pane, rows: &Rows, axis: &TimeAxis) {
    let (palette, painter) = (Palette::of(ui), ui.painter_at(rows.states));
    rows.rule(ui, rows.states.top());
    rows.name(ui, rows.states.center().y, "State", palette.weak);
    let mut drawn_to = f32::MIN;
    for span in pane.editor.replay.trace.spans() {
        let [left, right] = [span.ticks.start, span.ticks.end].map(|tick| axis.x_of_tick(f64::from(tick) - 0.5));
        // With more spans than pixels, one stands for each pixel.
        if right < axis.pixels().min || left > axis.pixels().max || right < drawn_to + 0.5 {
            continue;
        }
        drawn_to = right;
        let (name, inset) = match span.state {
            State::Open => ("down", 11.0),
            State::Parry => ("parry", 3.0),
            State::Guard => ("guarding", 5.0),
            State::Lowering => ("lowering", 7.0),
            State::Broken => ("broken", 3.0),
        };
        let (block, colour) = (
            Rect::from_x_y_ranges(left..=right.max(left + 1.0), rows.states.y_range().shrink(inset)),
            palette.state(span.state),
        );
        painter.rect_filled(block, 0, colour);
        let on_show = block.intersect(rows.states);
        if span.state != State::Open && on_show.width() > 6.0 * name.len() as f32 + 2.0 {
            painter.text(
                on_show.center(),
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(10.0),
                Palette::ink_on(colour),
            );
        }
    }
}

/// A bar that thins as health falls, and ends where it runs out.
pub fn health(ui: &Ui, pane: &Pane, rows: &Rows, axis: &TimeAxis) {
    let (palette, painter, trace) = (Palette::of(ui), ui.painter_at(rows.health), &pane.editor.replay.trace);
    rows.rule(ui, rows.health.top());
    rows.name(ui, rows.health.center().y, "Health", palette.pass);
    let (floor, height) = (rows.health.bottom() - 2.0, rows.health.height() - 5.0);
    let losses = trace.hits.iter().filter(|hit| hit.through > 0.0).map(|hit| (hit.strike.tick, hit.health));
    let (mut left, mut level) = (axis.x(0.0), trace.full_health);
    for (tick, after) in losses.chain([(trace.last_tick, 0.0)]) {
        let right = axis.x_of_tick(tick);
        if right - left >= 1.0 || after == 0.0 {
            let top = floor - (height * (level / trace.full_health) as f32).max(1.0);
            painter.rect_filled(Rect::from_x_y_ranges(left..=right, top..=floor), 0, palette.pass.gamma_multiply(0.45));
            left = right;
        }
        level = after;
        if after == 0.0 {
            break;
        }
    }
    let (left_over, y) = (trace.health_after(trace.last_tick), rows.health.center().y);
    let (words, colour) = match trace.hits.iter().find(|hit| hit.health == 0.0) {
        Some(fatal) => {
            (format!("killed by {}", pane.editor.replay.fight().attacks[fatal.strike.attack].title()), palette.fail)
        }
        None => (format!("{} left", rounded(left_over, 0)), palette.strong),
    };
    let words = painter.layout_no_wrap(words, FontId::proportional(10.5), colour);
    let x = (left + 6.0).min(rows.health.right() - words.size().x - 12.0);
    painter.galley(pos2(x, y - words.size().y / 2.0), words, colour);
}
