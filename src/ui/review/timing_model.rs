//! The players' model as a picture: the chance to parry against wind-up, by skill, with this tuning's moves on it.

use eframe::egui::{Align2, Color32, FontId, Label, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::analysis::fairness::percent;
use crate::analysis::fairness::wind_ups::{CAVEAT, CREDIT, Mark, WindUps, wind_ups};
use crate::editor::{Asked, Question};
use crate::model::Player;
use crate::sim::{Cancelled, Progress, State};
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::{counted, rounded};

/// To the right of the plot, for the curves' names.
const NAMES_WIDTH: f32 = 104.0;
const LINE_HEIGHT: f32 = 14.0;
const DOT_RADIUS: f32 = 10.0;

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Picture;

impl Question for Picture {
    type Answer = WindUps;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<WindUps, Cancelled> {
        wind_ups(asked.tuning, &asked.setup(), progress)
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let height = (ui.available_height() * 0.55).clamp(180.0, 420.0);
    widgets::scrolled(ui, "wind-ups", |ui| {
        let palette = Palette::of(ui);
        ui.label(
            RichText::new("The chance to parry a lone attack, by its wind-up")
                .font(theme::bold(15.0))
                .color(palette.strong),
        );
        let answer = pane.editor.answer(Picture);
        let Some(picture) = &answer.latest else {
            widgets::hint(ui, "Simulating…");
            return;
        };
        ui.multiply_opacity(widgets::freshness(ui, "picture", answer.is_stale));
        plot(ui, picture, height);
        widgets::hint(ui, "A hump is where players have time to react, but none to press too early.");
        widgets::hint(ui, format!("{CREDIT} {CAVEAT}"));
        ui.add_space(4.0);
        key(ui, picture);
    });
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

/// Where shares and wind-ups fall on the screen.
struct Axes {
    area: Rect,
    last: u32,
}

impl Axes {
    /// A wind-up past the end stands at the end, where the curves are flat.
    fn at(&self, ticks: u32, share: f64) -> Pos2 {
        let inner = self.area.shrink(10.0);
        inner.lerp_inside(vec2(ticks.min(self.last) as f32 / self.last as f32, 1.0 - share as f32))
    }
}

fn plot(ui: &mut Ui, picture: &WindUps, height: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    widgets::describe(&response, || "Chance to parry by wind-up".into());
    let area = Rect::from_min_max(rect.min + vec2(36.0, 4.0), rect.max - vec2(NAMES_WIDTH, 18.0));
    let axes = Axes { area, last: picture.ticks.last().copied().unwrap_or(1) };
    grid(ui, &axes, picture);
    curves(ui, &axes, picture);
    let (palette, painter) = (Palette::of(ui), ui.painter());
    for (centre, numbers) in dots(&axes, &picture.marks) {
        painter.circle(centre, DOT_RADIUS, palette.strong, (1.5, palette.canvas));
        let label = format!("{}{}", numbers[0] + 1, if numbers.len() > 1 { "+" } else { "" });
        painter.text(centre, Align2::CENTER_CENTER, label, theme::bold(9.0), palette.canvas);
    }
    let Some(pointer) = response.hover_pos().filter(|&pointer| area.contains(pointer)) else { return };
    let distance = |index: &usize| (axes.at(picture.ticks[*index], 0.0).x - pointer.x).abs() as u32;
    let Some(nearest) = (0..picture.ticks.len()).min_by_key(distance) else { return };
    let wind_up = picture.ticks[nearest];
    painter.vline(axes.at(wind_up, 0.0).x, area.y_range(), (1.0, palette.accent));
    response.on_hover_ui_at_pointer(|ui| {
        let seconds = rounded(f64::from(wind_up) / f64::from(picture.rate), 2);
        ui.label(widgets::strong(ui, format!("A wind-up of {wind_up} f ({seconds} s)")));
        for curve in &picture.curves {
            ui.label(format!("{} parries {}", curve.player.title(), percent(curve.parried[nearest])));
        }
        for mark in
            picture.marks.iter().filter(|mark| axes.at(mark.ticks, mark.parried).distance(pointer) < 16.0).take(8)
        {
            widgets::hint(ui, mark_words(mark));
        }
    });
}

fn grid(ui: &Ui, axes: &Axes, picture: &WindUps) {
    let (palette, painter, font) = (Palette::of(ui), ui.painter(), FontId::proportional(10.5));
    painter.rect_filled(axes.area, RADIUS, palette.canvas);
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let y = axes.at(0, share).y;
        painter.hline(axes.area.x_range(), y, (1.0, palette.line));
        painter.text(pos2(axes.area.left() - 4.0, y), Align2::RIGHT_CENTER, percent(share), font.clone(), palette.weak);
    }
    for wind_up in (0..=axes.last).step_by(axes.last.div_ceil(6) as usize) {
        let x = axes.at(wind_up, 0.0).x;
        let is_open = wind_up == axes.last && picture.marks.iter().any(|mark| mark.ticks > axes.last);
        let label = format!("{wind_up} f{}", if is_open { " and more" } else { "" });
        painter.vline(x, axes.area.y_range(), (1.0, palette.line));
        painter.text(pos2(x, axes.area.bottom() + 3.0), Align2::CENTER_TOP, label, font.clone(), palette.weak);
    }
}

/// Each is named at its end, and the names keep apart.
fn curves(ui: &Ui, axes: &Axes, picture: &WindUps) {
    let mut names = Vec::new();
    for curve in &picture.curves {
        let points =
            Vec::from_iter(picture.ticks.iter().zip(&curve.parried).map(|(&ticks, &share)| axes.at(ticks, share)));
        names.extend(points.last().map(|end| (end.y, curve.player)));
        ui.painter().add(Shape::line(points, Stroke::new(2.0, colour(Palette::of(ui), curve.player))));
    }
    names.sort_by(|one, other| one.0.total_cmp(&other.0));
    let mut free = axes.area.top();
    for (y, player) in names {
        let lowest = axes.area.bottom() - LINE_HEIGHT * picture.curves.len() as f32;
        let at = pos2(axes.area.right() + 6.0, y.min(lowest).max(free));
        ui.painter().text(at, Align2::LEFT_CENTER, player.title(), theme::bold(11.5), colour(Palette::of(ui), player));
        free = at.y + LINE_HEIGHT;
    }
}

/// Each dot, and the indices of its marks. Marks that would overlap share one.
fn dots(axes: &Axes, marks: &[Mark]) -> Vec<(Pos2, Vec<usize>)> {
    let mut dots: Vec<(Pos2, Vec<usize>)> = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        let centre = axes.at(mark.ticks, mark.parried);
        match dots.iter_mut().find(|dot| dot.0.distance(centre) < 2.0 * DOT_RADIUS) {
            Some(dot) => dot.1.push(index),
            None => dots.push((centre, vec![index])),
        }
    }
    dots
}

fn mark_words(mark: &Mark) -> String {
    let note = if mark.note.is_empty() { String::new() } else { format!(" ({})", mark.note) };
    format!("{}, {} f: {}{note}", mark.title, mark.ticks, percent(mark.parried))
}

fn key(ui: &mut Ui, picture: &WindUps) {
    if picture.marks.is_empty() {
        return;
    }
    ui.label(widgets::strong(ui, "Your moves, each alone, against the average player"));
    let columns = ((ui.available_width() / 400.0) as usize).max(1);
    let rows = picture.marks.len().div_ceil(columns);
    ui.columns(columns, |columns| {
        for (index, mark) in picture.marks.iter().enumerate() {
            let words = RichText::new(format!("{}. {}", index + 1, mark_words(mark))).font(theme::small());
            columns[index / rows].add(Label::new(words).truncate());
        }
    });
    if picture.unmarked > 0 {
        widgets::hint(ui, format!("And {} with longer wind-ups.", counted(picture.unmarked, "move")));
    }
}
