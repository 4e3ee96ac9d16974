//! The five states with their shares of time, and the seven edges with their counts.

use super::figure::{Figure, Outline, Point};
use crate::sim::{EDGES, STATES, State, Trace, state_title};
use crate::units::number::rounded;

/// Half a node's width and height.
const HALF: Point = (47.0, 20.0);

pub fn state_graph(trace: &Trace) -> Figure {
    let mut figure = Figure::new(420.0, 244.0, "The state graph, with shares of time and counts of edges".into());
    for (from, to, label) in EDGES {
        let count = trace.edge_count(from, to);
        let (route, (x, y), class) = route(from, to);
        let (line, head) = if count > 0 { ("edge", "head") } else { ("edge unused", "head unused") };
        figure.shape(head, [arrowhead(route[route.len() - 2], route[route.len() - 1])]);
        figure.shape(line, [Outline::line(route)]);
        figure.text(class, (x, y - 7.0), label);
        figure.text(class, (x, y + 15.0), format!("×{count}"));
    }
    for state in STATES {
        let (x, y) = centre(state);
        let across = x - HALF.0..x + HALF.0;
        figure.shape("node", [Outline::rectangle(across.clone(), y - HALF.1..y + HALF.1)]);
        figure.shape(state.name(), [Outline::rectangle(across, y + HALF.1 - 4.0..y + HALF.1)]);
        figure.text("middle ink", (x, y - 4.0), state_title(state));
        figure.text("middle", (x, y + 11.0), format!("{}%", rounded(100.0 * trace.time_share(state), 0)));
    }
    figure
}

fn centre(state: State) -> Point {
    match state {
        State::Open => (48.0, 122.0),
        State::Parry => (210.0, 26.0),
        State::Guard => (372.0, 122.0),
        State::Lowering => (210.0, 122.0),
        State::Broken => (210.0, 218.0),
    }
}

/// An edge's corners, and the place and alignment of its label, which straddles it or stands beside it.
fn route(from: State, to: State) -> (Vec<Point>, Point, &'static str) {
    let (start, end) = (centre(from), centre(to));
    let (right, down) = ((end.0 - start.0).signum(), (end.1 - start.1).signum());
    let (leaves_side, meets_side) = ((start.0 + right * HALF.0, start.1), (end.0 - right * HALF.0, end.1));
    let (leaves_end, meets_end) = ((start.0, start.1 + down * HALF.1), (end.0, end.1 - down * HALF.1));
    let halfway = |one: Point, other: Point| (one.0.midpoint(other.0), one.1.midpoint(other.1));
    if start.0 == end.0 {
        (vec![leaves_end, meets_end], (start.0 + 8.0, halfway(start, end).1), "start")
    } else if start.1 == end.1 {
        (vec![leaves_side, meets_side], halfway(start, end), "middle")
    } else if matches!(from, State::Open | State::Guard) {
        let corner = (start.0, end.1);
        (vec![leaves_end, corner, meets_side], halfway(corner, meets_side), "middle")
    } else {
        let corner = (end.0, start.1);
        (vec![leaves_side, corner, meets_end], halfway(leaves_side, corner), "middle")
    }
}

fn arrowhead(from: Point, tip: Point) -> Outline {
    let length = (tip.0 - from.0).hypot(tip.1 - from.1);
    let (x, y) = ((tip.0 - from.0) / length, (tip.1 - from.1) / length);
    let barb = |side: f64| (tip.0 - 8.0 * x + side * y, tip.1 - 8.0 * y - side * x);
    Outline::polygon([tip, barb(4.0), barb(-4.0)])
}
