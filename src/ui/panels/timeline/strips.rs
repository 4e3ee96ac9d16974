//! The ruler with its grid, and the strips of what the hero does and of the guard's states.

use eframe::egui::{Align2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::rows::Rows;
use crate::editor::Editor;
use crate::sim::{Act, State};
use crate::ui::theme::{self, Palette};
use crate::ui::time_axis::TimeAxis;
use crate::ui::view::{Pane, TimelineView};
use crate::ui::widgets;
use crate::units::number::{counted, rounded};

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
        let label = painter.layout_no_wrap(words, theme::tiny(), palette.weak);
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
            Rect::from_x_y_ranges(
                left..=right.max(left + 1.0),
                rows.states.y_range().shrink(inset * rows.states.height() / 24.0),
            ),
            palette.state(span.state),
        );
        painter.rect_filled(block, 0, colour);
        let on_show = block.intersect(rows.states);
        if span.state != State::Open && on_show.width() > 6.0 * name.len() as f32 + 2.0 {
            painter.text(on_show.center(), Align2::CENTER_CENTER, name, theme::tiny(), Palette::ink_on(colour));
        }
    }
    // A shrunken window is flagged, and what it lost is drawn hollow.
    let trace = &pane.editor.replay.trace;
    for &(press, window) in &trace.shrunken {
        let opens = f64::from(press + trace.raise_ticks) + 0.5;
        let [from, to] = [window, trace.window_ticks].map(|length| axis.x_of_tick(opens + f64::from(length)));
        let lost = Rect::from_x_y_ranges(from..=to, rows.states.y_range().shrink(3.0));
        if lost.width() >= 3.0 {
            painter.rect_stroke(lost, 0, (1.0, palette.caution), StrokeKind::Inside);
        }
        let tip = pos2(axis.x_of_tick(press), rows.states.top() + 6.0);
        let flag = vec![tip, tip + vec2(-4.0, -6.0), tip + vec2(4.0, -6.0)];
        painter.add(Shape::convex_polygon(flag, palette.caution, Stroke::new(1.0, palette.canvas)));
    }
}

/// The hero's blows, dodges and heals. Each is faint for as long as it takes, and solid while it works.
pub fn deeds(ui: &Ui, editor: &Editor, rows: &Rows, axis: &TimeAxis) {
    let (palette, painter, hero) = (Palette::of(ui), ui.painter_at(rows.deeds), &editor.shown.hero);
    if rows.deeds.height() == 0.0 {
        return;
    }
    let look = |act| match act {
        Act::Light | Act::Heavy => ("blow", palette.strong),
        Act::Dodge => ("dodge", palette.baseline),
        Act::Heal => ("heal", palette.pass),
    };
    let able = [
        (Act::Light, hero.light.or(hero.heavy).is_some()),
        (Act::Dodge, hero.dodge.is_some()),
        (Act::Heal, hero.heal.is_some()),
    ];
    let kinds = Vec::from_iter(able.into_iter().filter(|&(_, is_able)| is_able).map(|(act, _)| look(act)));
    let mut place = pos2(rows.whole.left() + 12.0, rows.deeds.center().y);
    for &(name, colour) in &kinds {
        place.x = ui.painter().text(place, Align2::LEFT_CENTER, name, theme::small(), colour).right() + 6.0;
    }
    let deeds = &editor.replay.trace.deeds;
    widgets::describe(&ui.interact(rows.deeds, TimelineView::id().with("deeds"), Sense::hover()), || {
        let count =
            |&(name, _): &(&str, _)| counted(deeds.iter().filter(|deed| look(deed.act).0 == name).count(), name);
        format!("The hero: {}", Vec::from_iter(kinds.iter().map(count)).join(", "))
    });
    for deed in deeds {
        let [began, works, recovers, ends] =
            [deed.began, deed.works, deed.recovers, deed.ends].map(|it| axis.x_of_tick(it));
        let height = rows.deeds.y_range().shrink(rows.deeds.height() * if deed.act == Act::Light { 0.3 } else { 0.15 });
        let colour = look(deed.act).1;
        painter.rect_filled(Rect::from_x_y_ranges(began..=ends, height), 0, colour.gamma_multiply(0.22));
        painter.rect_filled(Rect::from_x_y_ranges(works..=recovers.max(works + 1.5), height), 0, colour);
    }
}
