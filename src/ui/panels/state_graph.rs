//! Five states and seven edges, placed by hand so that nothing crosses, and lit by the playhead.

use eframe::egui::{Align2, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::sim::{EDGES, Edge, STATES, State, state_title};
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;

const NODE_HEIGHT: f32 = 32.0;
/// An edge stays lit for this long after it is taken, in seconds.
const GLOW: f64 = 0.25;

/// The nodes form a ring: down, parry and guarding along the top, broken back along the bottom, lowering inside.
struct Plan {
    area: Rect,
    node_width: f32,
}

impl Plan {
    fn node(&self, state: State) -> Rect {
        let (column, row) = match state {
            State::Open => (0.0, 0.5),
            State::Parry => (0.5, 0.0),
            State::Lowering => (0.5, 0.5),
            State::Guard => (1.0, 0.5),
            State::Broken => (0.5, 1.0),
        };
        let size = vec2(self.node_width, NODE_HEIGHT);
        Rect::from_min_size(self.area.min + (self.area.size() - size) * vec2(column, row), size)
    }

    /// An edge's corners, and where its label goes.
    fn route(&self, from: State, to: State) -> (Vec<Pos2>, Pos2, Align2) {
        let (start, end) = (self.node(from), self.node(to));
        let above =
            |corner: Pos2, other: Pos2| (pos2(corner.x.midpoint(other.x), corner.y - 3.0), Align2::CENTER_BOTTOM);
        let below = |corner: Pos2, other: Pos2| (pos2(corner.x.midpoint(other.x), corner.y + 3.0), Align2::CENTER_TOP);
        let (path, (at, anchor)) = match (from, to) {
            (State::Open, _) => {
                let corner = pos2(start.center().x, end.center().y);
                (vec![start.center_top(), corner, end.left_center()], above(corner, end.left_center()))
            }
            (State::Parry, State::Guard) => {
                let corner = pos2(end.center().x, start.center().y);
                (
                    vec![start.right_center(), corner, end.center_top()],
                    above(corner, start.right_center() + vec2(30.0, 0.0)),
                )
            }
            (State::Parry, _) => (
                vec![start.center_bottom(), end.center_top()],
                (start.center_bottom().lerp(end.center_top(), 0.35) + vec2(6.0, 0.0), Align2::LEFT_CENTER),
            ),
            (State::Guard, State::Broken) => {
                let corner = pos2(start.center().x, end.center().y);
                (
                    vec![start.center_bottom(), corner, end.right_center()],
                    below(corner, end.right_center() + vec2(30.0, 0.0)),
                )
            }
            (State::Broken, _) => {
                let corner = pos2(end.center().x, start.center().y);
                (
                    vec![start.left_center(), corner, end.center_bottom()],
                    below(corner, start.left_center() - vec2(30.0, 0.0)),
                )
            }
            // The two short edges along the middle row have no room between their nodes, so their labels go under it.
            _ => (
                vec![start.left_center(), end.right_center()],
                below(start.left_bottom() + vec2(if to == State::Open { 16.0 } else { 0.0 }, 0.0), end.right_bottom()),
            ),
        };
        (path, at, anchor)
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (palette, trace, tick) = (Palette::of(ui), &pane.editor.replay.trace, pane.editor.clock().tick());
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let current = pane.state_on_show();
    // A take's trace runs on past the clock, into what has not been played yet.
    let until = pane.editor.take.as_ref().map_or(trace.last_tick + 1, |take| take.clock.next_tick());
    let mut ticks_in = [0; STATES.len()];
    trace
        .spans()
        .for_each(|span| ticks_in[span.state as usize] += span.ticks.end.min(until).saturating_sub(span.ticks.start));
    let taken = &trace.edges[..trace.edges.partition_point(|edge| edge.tick < until)];
    let shares = ticks_in.map(|ticks| format!("{:.0}%", 100.0 * f64::from(ticks) / f64::from(until.max(1))));
    widgets::describe(&response, || {
        let shares: Vec<String> =
            STATES.iter().zip(&shares).map(|(&state, share)| format!("{} {share}", state_title(state))).collect();
        format!("State graph, now {}. Share of time: {}", state_title(current), shares.join(", "))
    });
    let area = rect.shrink2(vec2(10.0, 12.0));
    let (plan, painter) = (Plan { area, node_width: (area.width() * 0.28).clamp(76.0, 92.0) }, ui.painter_at(rect));
    let recent = trace.last_edge_before(tick).filter(|edge| trace.seconds(tick - edge.tick) <= GLOW);
    for (from, to, label) in EDGES {
        let (path, at, anchor) = plan.route(from, to);
        let is_this = |edge: &Edge| (edge.from, edge.to) == (from, to);
        let (count, lit) = (taken.iter().filter(|edge| is_this(edge)).count(), recent.is_some_and(is_this));
        let colour =
            if lit { palette.strong } else { palette.weak.gamma_multiply(if count == 0 { 0.45 } else { 0.9 }) };
        arrow(&painter, path, Stroke::new(if lit { 2.0 } else { 1.0 }, colour));
        painter.text(
            at,
            anchor,
            format!("{label} ×{count}"),
            theme::tiny(),
            if lit { palette.strong } else { palette.weak },
        );
    }
    for (state, share) in STATES.into_iter().zip(shares) {
        let (node, colour) = (plan.node(state), palette.state(state));
        let (fill, ink) =
            if state == current { (colour, Palette::ink_on(colour)) } else { (palette.tint(colour), palette.text) };
        painter.rect(node, 6, fill, (1.0, colour), StrokeKind::Inside);
        painter.text(node.center() + vec2(0.0, 1.0), Align2::CENTER_BOTTOM, state_title(state), theme::bold(10.5), ink);
        painter.text(node.center() + vec2(0.0, 1.0), Align2::CENTER_TOP, share, theme::tiny(), ink);
    }
}

fn arrow(painter: &Painter, mut path: Vec<Pos2>, stroke: Stroke) {
    let last = path.len() - 1;
    let (tip, along) = (path[last], (path[last] - path[last - 1]).normalized());
    path[last] = tip - along * 5.0;
    painter.line(path, stroke);
    let (base, side) = (tip - along * 6.0, along.rot90() * 3.5);
    painter.add(Shape::convex_polygon(vec![tip, base - side, base + side], stroke.color, Stroke::NONE));
}
