//! The person's own presses: how each attack of this take went, and their timing over all takes.

use eframe::egui::{Align2, FontId, Rect, Sense, Ui, pos2, vec2};

use crate::analysis::playtest::ENOUGH_PRESSES;
use crate::editor::PlayAction;
use crate::sim::HitOutcome;
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::view::Pane;
use crate::ui::widgets::{self, marks};
use crate::units::number::rounded;

/// The histogram spans this many seconds each side of the window's middle, in this many bars.
const REACH: f64 = 0.3;
const BARS: usize = 25;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let rows = ((ui.available_height() - 210.0) / 18.0).max(3.0) as usize;
    widgets::scrolled(ui, "timing", |ui| {
        histogram(ui, pane);
        summary(ui, pane);
        if pane.editor.take.is_some() {
            ui.separator();
            attempts(ui, pane, rows);
        }
    });
}

/// The newest first.
fn attempts(ui: &mut Ui, pane: &Pane, rows: usize) {
    let (palette, replay) = (Palette::of(ui), &pane.editor.replay);
    ui.spacing_mut().item_spacing.y = 0.0;
    for hit in pane.editor.hits_so_far().iter().rev().take(rows) {
        let words = format!("{} · {}", replay.fight().attacks[hit.strike.attack].title(), replay.cause(hit));
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        widgets::describe(&response, || words.clone());
        marks::outcome(
            ui.painter(),
            rect.left_center() + vec2(6.0, 0.0),
            4.5,
            hit.outcome,
            palette.outcome(hit.outcome),
        );
        widgets::paint_fitted(
            ui.painter(),
            (rect.left_center() + vec2(18.0, 0.0), Align2::LEFT_CENTER),
            &words,
            FontId::proportional(12.0),
            palette.text,
            rect.width() - 18.0,
        );
    }
}

fn histogram(ui: &mut Ui, pane: &Pane) {
    let (palette, errors, trace) = (Palette::of(ui), &pane.editor.timing.errors, &pane.editor.replay.trace);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 92.0), Sense::hover());
    widgets::describe(&response, || "Histogram of your presses".into());
    let (area, painter) = (rect.with_max_y(rect.bottom() - 16.0), ui.painter());
    let share = |seconds: f64| ((seconds + REACH) / (2.0 * REACH)).clamp(0.0, 1.0) as f32;
    let x = |seconds| area.left() + area.width() * share(seconds);
    let half_window = trace.seconds(trace.window_ticks) / 2.0;
    painter.rect_filled(area, RADIUS, palette.canvas);
    painter.rect_filled(
        area.with_min_x(x(-half_window)).with_max_x(x(half_window)),
        0,
        palette.outcome(HitOutcome::Parried).gamma_multiply(0.16),
    );
    let mut counts = [0_u32; BARS];
    errors.iter().for_each(|&error| counts[((share(error) * BARS as f32) as usize).min(BARS - 1)] += 1);
    let (tallest, width) = (counts.into_iter().fold(4, u32::max) as f32, area.width() / BARS as f32);
    for (index, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0) {
        let (left, height) = (area.left() + index as f32 * width, (area.height() - 6.0) * count as f32 / tallest);
        painter.rect_filled(
            Rect::from_x_y_ranges(left + 1.0..=left + width - 1.0, area.bottom() - height..=area.bottom()),
            1,
            palette.text,
        );
    }
    for (seconds, anchor, words) in [
        (-REACH, Align2::LEFT_TOP, "0.3 s early"),
        (0.0, Align2::CENTER_TOP, "parries"),
        (REACH, Align2::RIGHT_TOP, "0.3 s late"),
    ] {
        painter.text(pos2(x(seconds), area.bottom() + 2.0), anchor, words, theme::small(), palette.weak);
    }
}

fn summary(ui: &mut Ui, pane: &mut Pane) {
    let (log, saved) = (&pane.editor.timing, pane.editor.shown.players.me);
    let Some(fit) = log.fit() else {
        let words = format!(
            "{} of the {ENOUGH_PRESSES} presses needed to measure your timing. Attacks too fast to react to do not count.",
            log.errors.len()
        );
        widgets::hint(ui, words);
        return;
    };
    let me = fit.timing(None);
    let [bias, spread, bias_margin, spread_margin] =
        [me.bias.abs(), me.spread, fit.bias_margin.unwrap_or(0.0), fit.spread_margin.unwrap_or(0.0)]
            .map(|seconds| rounded(seconds * 1e3, 0));
    ui.label(widgets::strong(
        ui,
        format!("{bias} ms {}, spread {spread} ms", if me.bias < 0.0 { "early" } else { "late" }),
    ));
    widgets::hint(
        ui,
        format!(
            "Give or take {bias_margin} and {spread_margin} ms, over {} attempts, with your display's and keyboard's delay.",
            me.attempts
        ),
    );
    ui.horizontal_wrapped(|ui| {
        pane.act_if(
            ui.add_enabled(saved != Some(me), eframe::egui::Button::new("Save as player “me”")).clicked(),
            PlayAction::SaveTiming,
        );
        pane.act_if(ui.button("Start over").clicked(), PlayAction::ForgetTiming);
    });
}
