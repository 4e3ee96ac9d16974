//! One value's sweep: each goal's figure against it, with bounds and error. A click sets the value.

use eframe::egui::{Align2, FontId, Rect, Sense, Stroke, Ui, UiBuilder, pos2, vec2};
use egui_plot::{FilledArea, HLine, Line, LineStyle, Plot, PlotBounds, Span, VLine};

use crate::analysis::Sweep;
use crate::editor::Edit;
use crate::model::Param;
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::view::Pane;
use crate::ui::widgets;

const CHART_HEIGHT: f32 = 104.0;
const GAP: f32 = 12.0;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    widgets::scrolled(ui, "sweep", |ui| {
        let job = pane.editor.sweep(pane.view.value);
        ui.horizontal(|ui| {
            pick_value(ui, pane);
            widgets::line(
                ui,
                eframe::egui::RichText::new(job.latest.as_deref().map_or("Simulating…".into(), summary))
                    .font(theme::small()),
            );
        });
        let Some(sweep) = job.latest.as_deref() else { return };
        ui.multiply_opacity(widgets::freshness(ui, "charts", job.is_stale));
        // The goals that limit the value come first.
        let mut goals: Vec<usize> = (0..sweep.goals.len()).filter(|&goal| sweep.moves(goal)).collect();
        goals.sort_by_key(|&goal| {
            std::cmp::Reverse(sweep.steps.iter().filter(|step| !step.goals[goal].passed()).count())
        });
        if goals.is_empty() {
            widgets::hint(ui, "This value moves no goal's figure. Add a goal that it should answer to.");
        }
        let columns = ((ui.available_width() / 230.0) as usize).clamp(1, goals.len().max(1));
        let width = (ui.available_width() + GAP) / columns as f32 - GAP;
        for goals in goals.chunks(columns) {
            let (_, row) = ui.allocate_space(vec2(ui.available_width(), CHART_HEIGHT));
            for (column, &goal) in goals.iter().enumerate() {
                let rect =
                    Rect::from_min_size(row.min + vec2(column as f32 * (width + GAP), 0.0), vec2(width, CHART_HEIGHT));
                if ui.is_rect_visible(rect) {
                    chart(&mut ui.new_child(UiBuilder::new().id_salt(goal).max_rect(rect)), pane, sweep, goal);
                }
            }
        }
    });
}

fn pick_value(ui: &mut Ui, pane: &mut Pane) {
    let sliders = pane.editor.sliders();
    let current = Some(pane.view.value).filter(|key| sliders.contains(key)).unwrap_or(Param::ParryWindow);
    let options = sliders.into_iter().map(|key| (key, key.row().title.to_owned()));
    pane.view.value = widgets::choice(ui, "Value", 140.0, &current, options).unwrap_or(current);
}

fn summary(sweep: &Sweep) -> String {
    let (fewest, ranges) = sweep.least_failing();
    let ranges = ranges.iter().map(|range| sweep.range_words(range)).collect::<Vec<_>>().join(", ");
    if fewest == 0 {
        format!("All pass at {ranges}, shaded. Click to set.")
    } else if fewest == sweep.out_of_reach.len() {
        format!("Out of its reach: {}. The rest pass at {ranges}.", sweep.names(&sweep.out_of_reach).join("; "))
    } else {
        format!("Nothing passes; the fewest fail at {ranges}")
    }
}

fn chart(ui: &mut Ui, pane: &mut Pane, sweep: &Sweep, index: usize) {
    let (palette, goal, rect, unit) = (Palette::of(ui), &sweep.goals[index], ui.max_rect(), sweep.key.row().unit);
    let area = Rect::from_min_max(rect.min + vec2(40.0, 18.0), rect.max - vec2(0.0, 16.0));
    let xs: Vec<f64> = sweep.steps.iter().map(|step| step.value).collect();
    let with_error = |errors: f64| -> Vec<f64> {
        sweep.steps.iter().map(|step| step.goals[index].value).map(|value| value.mean + errors * value.error).collect()
    };
    let (low, mean, high) = (with_error(-2.0), with_error(0.0), with_error(2.0));
    let bounds = [goal.min, goal.max].into_iter().flatten();
    let (least, most) = mean
        .iter()
        .copied()
        .chain(bounds.clone())
        .fold((f64::MAX, f64::MIN), |(least, most), y| (least.min(y), most.max(y)));
    let (first, last, pad) = (xs[0], xs[xs.len() - 1], (most - least).max(1e-6) * 0.1);
    let half_step = (last - first) / xs.len() as f64 / 2.0;

    ui.painter().rect_filled(area, RADIUS, palette.canvas);
    let plot = widgets::bare_plot(Plot::new("chart"), area.size()).sense(Sense::CLICK);
    let shown = plot.show(&mut ui.new_child(UiBuilder::new().max_rect(area)), |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([first, least - pad], [last, most + pad]));
        for range in sweep.band() {
            plot.span(
                Span::new("", range.from - half_step..=range.to + half_step)
                    .fill(palette.pass.gamma_multiply(0.16))
                    .border(Stroke::NONE),
            );
        }
        bounds.for_each(|bound| plot.hline(HLine::new("", bound).color(palette.weak).style(LineStyle::dashed_dense())));
        plot.add(FilledArea::new("", &xs, &low, &high).fill_color(palette.text.gamma_multiply(0.2)));
        let point = |step: usize| [xs[step], mean[step]];
        plot.line(Line::new("", (0..xs.len()).map(point).collect::<Vec<_>>()).color(palette.fail).width(1.5));
        let steps: Vec<usize> = (0..xs.len()).collect();
        let passes = |step: &usize| sweep.steps[*step].goals[index].passed();
        for run in steps.chunk_by(|one, next| passes(one) == passes(next)).filter(|run| passes(&run[0])) {
            plot.line(Line::new("", run.iter().copied().map(point).collect::<Vec<_>>()).color(palette.pass).width(2.0));
        }
        if let Some(rival) = &pane.editor.rival {
            plot.vline(VLine::new("", rival.values.get(pane.view.value)).color(palette.baseline));
        }
        plot.vline(VLine::new("", pane.editor.shown.values.get(pane.view.value)).color(palette.strong));
    });

    let (painter, font) = (ui.painter(), FontId::proportional(10.5));
    widgets::paint_fitted(
        painter,
        (rect.min, Align2::LEFT_TOP),
        &goal.name,
        theme::bold(11.5),
        palette.text,
        rect.width(),
    );
    for amount in [least, most] {
        let at = pos2(area.left() - 4.0, shown.transform.position_from_point_y(amount));
        painter.text(at, Align2::RIGHT_CENTER, goal.metric.show(amount), font.clone(), palette.weak);
    }
    painter.text(
        area.left_bottom() + vec2(0.0, 2.0),
        Align2::LEFT_TOP,
        pane.editor.show_amount(unit, first),
        font.clone(),
        palette.weak,
    );
    painter.text(
        area.right_bottom() + vec2(0.0, 2.0),
        Align2::RIGHT_TOP,
        pane.editor.show_amount(unit, last),
        font.clone(),
        palette.weak,
    );
    widgets::paint_fitted(
        painter,
        (area.center_bottom() + vec2(0.0, 2.0), Align2::CENTER_TOP),
        format!("wants {}", goal.bounds()),
        font,
        palette.weak,
        area.width() - 70.0,
    );
    widgets::describe(&shown.response, || format!("Sweep of {}", goal.name));

    if let Some(pointer) = shown.response.hover_pos() {
        let pointed = shown.transform.value_from_position(pointer).x;
        let step = &sweep.steps[xs.partition_point(|&x| x + half_step < pointed).min(xs.len() - 1)];
        painter.vline(shown.transform.position_from_point_x(step.value), area.y_range(), (1.0, palette.accent));
        pane.act_if(shown.response.clicked(), Edit::value(sweep.key.clone(), step.value));
        let value = step.goals[index].value;
        let words = format!(
            "{}\nAt {}: {} ± {}",
            goal.sentence(),
            pane.editor.show_amount(unit, step.value),
            goal.metric.show(value.mean),
            goal.metric.show(value.error)
        );
        shown.response.on_hover_text_at_pointer(words);
    }
}
