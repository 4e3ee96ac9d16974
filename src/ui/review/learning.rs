//! The share who win on each attempt, for each player who learns.

use eframe::egui::{Align2, Color32, Pos2, Rect, Sense, Ui, pos2, vec2};

use crate::analysis::fairness::percent;
use crate::editor::Editor;
use crate::model::Player;
use crate::sim::State;
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::widgets;

const HEIGHT: f32 = 170.0;
/// To the right of the plot, for the curves' names.
const NAMES_WIDTH: f32 = 92.0;
const LINE_HEIGHT: f32 = 14.0;

pub fn show(ui: &mut Ui, editor: &Editor) {
    let players = editor.shown.players.players().filter(|&player| editor.shown.players.skill(player).is_some());
    let jobs = Vec::from_iter(players.map(|player| editor.fare(player, true)));
    let fares = jobs.iter().filter_map(|job| job.latest.as_deref());
    let curves = Vec::from_iter(fares.filter(|fare| fare.learning.len() > 1).map(|fare| (fare.player, &fare.learning)));
    ui.multiply_opacity(widgets::freshness(ui, "learning", jobs.iter().any(|job| job.is_stale)));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    widgets::describe(&response, || {
        let ends = curves.iter().map(|(player, wins)| {
            format!(" {} from {} to {}.", player.title(), percent(wins[0]), percent(wins[wins.len() - 1]))
        });
        format!("Wins by attempt.{}", String::from_iter(ends))
    });
    let Some(attempts) = curves.first().map(|(_, wins)| wins.len()) else { return };
    let (palette, painter) = (Palette::of(ui), ui.painter());
    let area = Rect::from_min_max(rect.min + vec2(32.0, 0.0), rect.max - vec2(NAMES_WIDTH, 16.0));
    let inner = area.shrink(8.0);
    let at =
        |index: usize, share: f64| inner.lerp_inside(vec2(index as f32 / (attempts - 1) as f32, 1.0 - share as f32));
    painter.rect_filled(area, RADIUS, palette.canvas);
    for share in [0.0, 0.5, 1.0] {
        let y = at(0, share).y;
        painter.hline(area.x_range(), y, (1.0, palette.line));
        painter.text(pos2(area.left() - 4.0, y), Align2::RIGHT_CENTER, percent(share), theme::tiny(), palette.weak);
    }
    for attempt in (1..=attempts).filter(|attempt| *attempt == 1 || attempt % 5 == 0) {
        let place = pos2(at(attempt - 1, 0.0).x, area.bottom() + 2.0);
        painter.text(place, Align2::CENTER_TOP, attempt, theme::tiny(), palette.weak);
    }
    painter.text(area.right_bottom() + vec2(6.0, 2.0), Align2::LEFT_TOP, "attempt", theme::tiny(), palette.weak);
    let mut ends = Vec::new();
    for &(player, wins) in &curves {
        let points: Vec<Pos2> = wins.iter().enumerate().map(|(index, &share)| at(index, share)).collect();
        ends.push((points[points.len() - 1].y, player));
        painter.line(points, (2.0, colour(palette, player)));
    }
    names(ui, area, ends);
    let Some(pointer) = response.hover_pos().filter(|&pointer| area.contains(pointer)) else { return };
    let index =
        (((pointer.x - inner.left()) / inner.width() * (attempts - 1) as f32).round() as usize).min(attempts - 1);
    painter.vline(at(index, 0.0).x, area.y_range(), (1.0, palette.accent));
    response.on_hover_ui_at_pointer(|ui| {
        ui.label(widgets::strong(ui, format!("Attempt {}", index + 1)));
        curves
            .iter()
            .for_each(|(player, wins)| drop(ui.label(format!("{}: {}", player.title(), percent(wins[index])))));
    });
}

/// Each curve is named at its end, and the names keep apart.
fn names(ui: &Ui, area: Rect, mut ends: Vec<(f32, Player)>) {
    ends.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut free = area.top();
    for (index, &(y, player)) in ends.iter().enumerate() {
        let lowest = area.bottom() - LINE_HEIGHT * ((ends.len() - index) as f32 - 0.5);
        let at = pos2(area.right() + 6.0, y.min(lowest).max(free));
        ui.painter().text(at, Align2::LEFT_CENTER, player.title(), theme::bold(11.0), colour(Palette::of(ui), player));
        free = at.y + LINE_HEIGHT;
    }
}

fn colour(palette: &Palette, player: Player) -> Color32 {
    match player {
        Player::Novice => palette.state(State::Broken),
        Player::Average => palette.state(State::Guard),
        Player::Expert => palette.pass,
        Player::Me => palette.baseline,
        _ => palette.unblockable,
    }
}
