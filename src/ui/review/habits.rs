//! Five one-track habits in each encounter: is any of them good everywhere?

use eframe::egui::{Align2, Rect, Sense, StrokeKind, Ui, pos2, vec2};

use crate::analysis::habits::{HabitRow, PURE, habit_table};
use crate::editor::{Asked, Question};
use crate::model::Fight;
use crate::sim::{Cancelled, Progress};
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::{counted, rounded};
use crate::words::habit_finding;

const ROW: f32 = 58.0;

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Habits;

impl Question for Habits {
    type Answer = Vec<HabitRow>;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Vec<HabitRow>, Cancelled> {
        habit_table(asked.tuning, progress)
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    widgets::scrolled(ui, "habits", |ui| {
        let (palette, tuning) = (Palette::of(ui), &pane.editor.shown);
        if !tuning.fights.iter().any(Fight::is_encounter) {
            return drop(widgets::hint(ui, "Habits are played in encounters. Make one in the Enemies workspace."));
        }
        let answer = pane.editor.answer(Habits);
        ui.multiply_opacity(widgets::freshness(ui, "habits", answer.is_stale));
        let Some(table) = &answer.latest else { return drop(widgets::hint(ui, "Sparring…")) };
        match habit_finding(table) {
            Some((title, detail)) => {
                ui.label(widgets::strong(ui, title).color(palette.caution));
                widgets::note(ui, detail, palette.text);
            }
            None if table.len() < 2 => drop(ui.label("Add a second encounter to see if one habit is best everywhere.")),
            None => drop(ui.label(widgets::strong(ui, "No habit is best everywhere"))),
        }
        ui.add_space(8.0);
        for (habit, rect) in PURE.into_iter().zip(&cells(ui, 20.0)[1..]) {
            let place = (rect.left_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER);
            widgets::paint_fitted(
                ui.painter(),
                place,
                habit.title(),
                theme::small(),
                palette.weak,
                rect.width() - 10.0,
            );
            let response = ui.interact(*rect, ui.scope_id().with(habit), Sense::hover());
            widgets::describe(&response, || habit.title().into());
            response.on_hover_text(habit.description());
        }
        table.iter().for_each(|row| encounter(ui, row));
        ui.add_space(8.0);
        let rounds = counted(tuning.runs as usize, "simulated round");
        let method = "at the average player's timing. The best wins most often, or as often with more health left.";
        widgets::hint(ui, format!("Each figure is over {rounds}, {method}"));
    });
}

/// The encounter's name, then one for each habit.
fn cells(ui: &mut Ui, height: f32) -> [Rect; 6] {
    let (_, row) = ui.allocate_space(vec2(ui.available_width().min(960.0), height));
    let width = row.width() / 6.0;
    std::array::from_fn(|column| {
        Rect::from_min_size(row.min + vec2(column as f32 * width, 0.0), vec2(width - 4.0, height))
    })
}

fn encounter(ui: &mut Ui, row: &HabitRow) {
    let (palette, [name, cells @ ..]) = (Palette::of(ui), cells(ui, ROW));
    let painter = ui.painter();
    let place = (name.left_center(), Align2::LEFT_CENTER);
    widgets::paint_fitted(painter, place, &row.fight, theme::bold(13.0), palette.strong, name.width());
    for ((habit, score), rect) in PURE.into_iter().map(|it| (it, row.score(it))).zip(cells) {
        let (is_best, inner) = (row.is_best(habit), rect.shrink2(vec2(10.0, 7.0)));
        let (fill, edge) =
            if is_best { (palette.tint(palette.pass), palette.pass) } else { (palette.canvas, palette.line) };
        painter.rect(rect, RADIUS, fill, (1.0, edge), StrokeKind::Inside);
        let wins = format!("{}% won{}", rounded(score.win_share * 100.0, 1), if is_best { " · best" } else { "" });
        let health = format!("{} health left", rounded(score.health_left, 1));
        let line = |down: f32| (inner.min + vec2(0.0, down), Align2::LEFT_TOP);
        widgets::paint_fitted(painter, line(0.0), &wins, theme::bold(13.0), palette.strong, inner.width());
        widgets::paint_fitted(painter, line(18.0), &health, theme::small(), palette.text, inner.width());
        let bar = Rect::from_min_max(pos2(inner.left(), inner.bottom() - 4.0), inner.max);
        painter.rect_filled(bar, 2, palette.control);
        let won = bar.with_max_x(bar.left() + bar.width() * score.win_share as f32);
        painter.rect_filled(won, 2, if is_best { palette.pass } else { palette.weak });
        let response = ui.interact(rect, ui.scope_id().with((&row.fight, habit)), Sense::hover());
        widgets::describe(&response, || format!("{}, {}: {wins}, {health}", row.fight, habit.title()));
        response.on_hover_text(format!("A round lasts {} s on average", rounded(score.seconds, 1)));
    }
}
