//! What the stage of a script and the arena draw alike.

use eframe::egui::emath::Rot2;
use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, StrokeKind, Vec2, vec2};

use crate::model::{Attack, Swing};
use crate::sim::{Cause, HitOutcome, HitRecord, State, state_title};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{self, marks};
use crate::units::number::{points, rounded};

/// The height that [`gauges`] takes at the bottom.
pub const GAUGES_HEIGHT: f32 = 36.0;
/// In seconds of the fight.
pub const SPARK_TIME: f32 = 0.3;

/// The rim of an arc this many degrees wide, whose middle is at `centre + ray`.
pub fn rim(centre: Pos2, ray: Vec2, degrees: f64) -> Vec<Pos2> {
    let turn = |step: i16| Rot2::from_angle((degrees as f32).to_radians() * f32::from(step) / 24.0);
    (-12..=12).map(|step| centre + turn(step) * ray).collect()
}

/// A slice of a disc, shaded from its point to its rim.
pub fn fan(painter: &Painter, centre: Pos2, rim: &[Pos2], inner: Color32, outer: Color32) {
    let mut fan = Mesh::default();
    fan.colored_vertex(centre, inner);
    rim.iter().for_each(|&point| fan.colored_vertex(point, outer));
    (1..rim.len() as u32).for_each(|index| fan.add_triangle(0, index, index + 1));
    painter.add(fan);
}

/// A guard in each of its states. `ray` reaches its middle when it is raised.
pub fn shield(painter: &Painter, palette: &Palette, centre: Pos2, ray: Vec2, degrees: f64, state: State) {
    let (unit, colour) = (ray.length() / 24.0, palette.state(state));
    let shield = rim(centre, if state.is_raised() { ray } else { ray * 0.85 }, degrees);
    match state {
        State::Open => drop(painter.line(shield, (1.5 * unit, colour))),
        State::Lowering => painter.extend(Shape::dashed_line(&shield, (2.5 * unit, colour), 3.0 * unit, 3.0 * unit)),
        State::Guard => drop(painter.line(shield, (5.0 * unit, colour))),
        State::Parry => {
            painter.line(rim(centre, ray * 1.25, degrees), (1.5 * unit, colour));
            painter.line(shield, (6.0 * unit, colour));
        }
        State::Broken => {
            for (index, shard) in shield.chunks_exact(5).enumerate() {
                let outwards = (shard[0] - centre) * if index % 2 == 0 { 0.35 } else { -0.1 };
                painter.line_segment([shard[0] + outwards, shard[3]], (3.5 * unit, colour));
            }
        }
    }
}

pub fn threat_colour(palette: &Palette, swing: &Swing) -> Color32 {
    if swing.unblockable || !swing.parryable || swing.parry_only { palette.unblockable } else { palette.fail }
}

/// Marks an attack that the guard cannot fully answer.
pub fn badge(painter: &Painter, palette: &Palette, centre: Pos2, radius: f32, swing: &Swing) {
    if swing.unblockable {
        marks::unblockable(painter, centre, radius, palette);
    } else if !swing.parryable {
        marks::unparryable(painter, centre, radius, palette);
    }
}

/// Round someone who is stunned.
pub fn stars(painter: &Painter, palette: &Palette, centre: Pos2, size: f32, spin: f32) {
    for star in 0..3 {
        let at = centre + Vec2::angled(spin + star as f32 * 2.094) * size * 1.55;
        marks::star(painter, at, size * 0.5, palette.outcome(HitOutcome::Parried));
    }
}

pub fn sparks(
    painter: &Painter,
    palette: &Palette,
    (contact, reach): (Pos2, f32),
    outcome: HitOutcome,
    tick: u32,
    age: f32,
) {
    let (count, progress) = (if outcome == HitOutcome::Blocked { 6 } else { 11 }, age / SPARK_TIME);
    let colour = palette.outcome(outcome).gamma_multiply(1.0 - progress);
    for spark in 0..count {
        // The golden angle scatters them without a random number.
        let turn = (spark + tick % 16) as f32 * 2.399_963;
        let flight = Vec2::angled(turn) * reach * (0.75 + 0.25 * (turn * 3.0).sin());
        let along = 0.17 + 0.25 * progress.sqrt();
        let ends = [along, along + 0.08 * (1.0 - progress)].map(|share| contact + flight * share);
        painter.line_segment(ends, (1.5, colour));
    }
}

/// `Blocked −4`; nothing for a hit that was ignored.
pub fn verdict(outcome: HitOutcome, through: f64) -> Option<String> {
    let word = match outcome {
        HitOutcome::Parried => "Parried",
        HitOutcome::Blocked => "Blocked",
        HitOutcome::Broke => "Broken",
        HitOutcome::Cancelled => "Cancelled",
        HitOutcome::Dodged => "Dodged",
        HitOutcome::Unguarded => "Hit",
        HitOutcome::Ignored => return None,
    };
    Some(if through > 0.0 { format!("{word} −{}", points(through)) } else { word.into() })
}

/// A cause in the words that it has everywhere, less the outcome that [`verdict`] has just named.
pub fn detail(hit: &HitRecord, cause: Cause) -> String {
    let (words, outcome) = (cause.to_string(), hit.outcome.name());
    let rest = words.strip_prefix(outcome).or(words.strip_suffix(outcome)).unwrap_or(&words);
    rest.trim_matches([':', ',', ' ']).into()
}

/// The title and first line of the card that ends a fight in death.
pub fn killed_by(attack: &Attack, cause: Option<Cause>) -> (String, String) {
    let by = format!("Killed by {}", attack.credited());
    ("You died".into(), cause.map_or(by.clone(), |cause| format!("{by}\nWhy: {cause}")))
}

/// The meter and health along the bottom, each a level and what is full, and the state at the top.
pub fn gauges(
    painter: &Painter,
    palette: &Palette,
    stage: Rect,
    state: State,
    levels: [(f64, f64); 2],
    meter_shows: bool,
) {
    let width = (stage.width() - 36.0) / 2.0;
    let looks = [("Meter", palette.state(State::Guard), meter_shows), ("Health", palette.pass, true)];
    for (index, ((level, full), (name, colour, shows))) in levels.into_iter().zip(looks).enumerate() {
        let corner = stage.left_bottom() + vec2(12.0 + index as f32 * (width + 12.0), -15.0);
        let bar = Rect::from_min_size(corner, vec2(width, 5.0));
        painter.rect_filled(bar, 2, palette.control);
        painter.rect_filled(bar.with_max_x(bar.left() + width * (level / full) as f32), 2, colour);
        painter.text(bar.left_top() - vec2(0.0, 3.0), Align2::LEFT_BOTTOM, name, theme::small(), palette.weak);
        let figure = if shows { rounded(level, 0) } else { "?".into() };
        painter.text(bar.right_top() - vec2(0.0, 3.0), Align2::RIGHT_BOTTOM, figure, theme::digits(), palette.strong);
    }
    painter.circle_filled(stage.min + vec2(14.0, 16.0), 3.5, palette.state(state));
    painter.text(stage.min + vec2(22.0, 16.0), Align2::LEFT_CENTER, state_title(state), theme::small(), palette.text);
}

/// A title over centred lines, standing on `foot`.
pub fn card(painter: &Painter, palette: &Palette, foot: Pos2, most_width: f32, title: &str, lines: &str) {
    let title = widgets::fitted(painter, title, theme::bold(22.0), palette.strong, most_width - 32.0);
    let line = |line| widgets::fitted(painter, line, theme::body(), palette.text, most_width - 32.0);
    let rows: Vec<_> = [title].into_iter().chain(lines.lines().map(line)).collect();
    let size =
        rows.iter().fold(vec2(160.0, 0.0), |size, row| vec2(size.x.max(row.size().x), size.y + row.size().y + 3.0));
    let card = Align2::CENTER_BOTTOM.anchor_size(foot, size + vec2(32.0, 20.0));
    painter.rect(card, 8, palette.panel.gamma_multiply(0.96), (1.0, palette.hover), StrokeKind::Inside);
    let mut top = card.center_top() + vec2(0.0, 10.0);
    for row in rows {
        let size = row.size();
        painter.galley(top - vec2(size.x / 2.0, 0.0), row, palette.text);
        top.y += size.y + 3.0;
    }
}
