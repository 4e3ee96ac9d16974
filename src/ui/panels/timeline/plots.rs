//! The meter and the damage taken, with a baseline's ghost curves behind.

use eframe::egui::{Align2, Color32, FontId, Rect, Response, Ui, UiBuilder, pos2, vec2};
use egui_plot::{Line, LineStyle, Plot, PlotBounds, PlotTransform};

use super::rows::Rows;
use crate::model::Metric;
use crate::sim::{State, Trace, state_title};
use crate::ui::theme::Palette;
use crate::ui::time_axis::TimeAxis;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, marks};
use crate::units::number::{points, rounded};

type Curve = Vec<[f64; 2]>;

pub fn show(ui: &mut Ui, pane: &Pane, rows: &Rows, axis: &TimeAxis) {
    let (palette, replay) = (Palette::of(ui), &pane.editor.replay);
    let (trace, ghost) = (&replay.trace, replay.ghost.as_ref().map(|ghost| &ghost.trace));
    let highest = |of: fn(&Trace) -> f64| ghost.map_or(0.0, of).max(of(trace));
    let line =
        |curve: Curve, colour: Color32| Line::new("", thinned(curve, axis)).allow_band(false).color(colour).width(1.5);
    let ghostly = |curve: Curve| {
        line(curve, palette.baseline).style(if axis.pixels_per_tick() < 8.0 {
            LineStyle::dashed_dense()
        } else {
            LineStyle::Solid
        })
    };

    let (full, guard) = (highest(|trace| trace.full_meter), palette.state(State::Guard));
    let lines = ghost
        .map(|ghost| ghostly(meter(ghost)))
        .into_iter()
        .chain([line(meter(trace), guard).fill(0.0).fill_alpha(0.14)]);
    plot(ui, rows, axis, rows.meter, full, lines.collect());
    let ghost_name = ghost.map(|_| if pane.editor.rival.is_some() { "Baseline" } else { "Real rules" });
    legend(
        ui,
        rows,
        rows.meter,
        &Vec::from_iter([("Meter", guard)].into_iter().chain(ghost_name.map(|name| (name, palette.baseline)))),
    );

    let most = highest(|trace| trace.totals[Metric::DamageThrough]).max(pane.editor.shown.typical_hit);
    let lines = ghost.map(|ghost| ghostly(total(ghost))).into_iter().chain([line(total(trace), palette.fail)]);
    let transform = plot(ui, rows, axis, rows.damage, most, lines.collect());
    legend(ui, rows, rows.damage, &[("Damage", palette.fail), ("taken", palette.fail)]);
    each_hit(ui, trace, rows.damage, axis, &transform);
}

fn meter(trace: &Trace) -> Curve {
    trace.meter.iter().map(|&(tick, level)| [trace.seconds(tick), level]).collect()
}

fn total(trace: &Trace) -> Curve {
    let (mut curve, mut level) = (vec![[0.0, 0.0]], 0.0);
    for hit in trace.hits.iter().filter(|hit| hit.through > 0.0) {
        let seconds = trace.seconds(hit.strike.tick);
        curve.extend([[seconds, level], [seconds, hit.total_through]]);
        level = hit.total_through;
    }
    curve.push([trace.seconds(trace.last_tick), level]);
    curve
}

/// The part on show, with only the ends and extremes of each column of pixels.
fn thinned(curve: Curve, axis: &TimeAxis) -> Curve {
    let visible = axis.visible();
    let first = curve.partition_point(|point| point[0] < *visible.start()).saturating_sub(1);
    let last = curve.partition_point(|point| point[0] <= *visible.end()).min(curve.len() - 1);
    let (mut kept, scale) = (Curve::new(), axis.pixels_per_second());
    for column in curve[first..=last].chunk_by(|one, next| (one[0] * scale) as i64 == (next[0] * scale) as i64) {
        let (low, high) =
            column.iter().fold((f64::MAX, f64::MIN), |(low, high), point| (low.min(point[1]), high.max(point[1])));
        match column {
            [start, _, _, _, .., end] => kept.extend([*start, [start[0], low], [end[0], high], *end]),
            few => kept.extend(few),
        }
    }
    kept.dedup();
    kept
}

fn plot(ui: &mut Ui, rows: &Rows, axis: &TimeAxis, area: Rect, top: f64, lines: Vec<Line>) -> PlotTransform {
    let (palette, visible) = (Palette::of(ui), axis.visible());
    rows.rule(ui, area.top());
    let margin = top * 8.0 / f64::from(area.height() - 16.0).max(8.0);
    let mut child = ui.new_child(UiBuilder::new().max_rect(area));
    let shown = widgets::bare_plot(Plot::new(area == rows.meter), area.size()).show(&mut child, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([*visible.start(), -margin], [*visible.end(), top + margin]));
        lines.into_iter().for_each(|line| plot.line(line));
    });
    widgets::describe(&shown.response, || if area == rows.meter { "Meter plot" } else { "Damage plot" }.into());
    for amount in [0.0, top].into_iter().filter(|_| area.height() > 48.0) {
        let at = pos2(area.left() - 5.0, shown.transform.position_from_point_y(amount));
        ui.painter().text(at, Align2::RIGHT_CENTER, rounded(amount, 0), FontId::proportional(10.0), palette.weak);
    }
    shown.transform
}

fn legend(ui: &Ui, rows: &Rows, area: Rect, entries: &[(&str, Color32)]) {
    for (index, &(name, colour)) in entries.iter().enumerate() {
        rows.name(ui, area.center().y + 15.0 * (index as f32 - (entries.len() - 1) as f32 / 2.0), name, colour);
    }
}

/// A stem for what each hit let through, topped by its outcome's shape.
fn each_hit(ui: &Ui, trace: &Trace, area: Rect, axis: &TimeAxis, transform: &PlotTransform) {
    let (palette, painter) = (Palette::of(ui), ui.painter_at(area));
    let hits = trace.hits_in(axis.tick_at(area.left())..axis.tick_at(area.right()).saturating_add(1));
    let (floor, roomy) = (transform.position_from_point_y(0.0), hits.len() as f32 * 8.0 < area.width());
    let mut labelled_to = f32::MIN;
    for column in hits.chunk_by(|one, next| {
        (axis.x_of_tick(one.strike.tick) / 2.0) as i32 == (axis.x_of_tick(next.strike.tick) / 2.0) as i32
    }) {
        let hit =
            column.iter().fold(&column[0], |largest, hit| if hit.through > largest.through { hit } else { largest });
        let (tip, colour) = (
            pos2(axis.x_of_tick(hit.strike.tick), transform.position_from_point_y(hit.through)),
            palette.outcome(hit.outcome),
        );
        painter.vline(tip.x, tip.y.min(floor - 1.0)..=floor, (if roomy { 2.0 } else { 1.0 }, colour));
        if roomy {
            marks::outcome(&painter, tip, 3.5, hit.outcome, colour);
        }
        if roomy && hit.through > 0.0 {
            let label = painter.layout_no_wrap(points(hit.through), FontId::proportional(10.0), palette.text);
            let place = Align2::CENTER_BOTTOM.anchor_size(tip - vec2(0.0, 5.0), label.size());
            if place.left() > labelled_to + 3.0 && place.top() >= area.top() {
                labelled_to = place.right();
                painter.rect_filled(place, 2, palette.canvas);
                painter.galley(place.min, label, palette.text);
            }
        }
    }
}

/// The figures at the pointer.
pub fn read_out(pane: &Pane, response: Response, axis: &TimeAxis) {
    let trace = &pane.editor.replay.trace;
    let Some(pointer) = response.hover_pos().filter(|_| pane.editor.take.is_none()) else { return };
    let tick = axis.tick_at(pointer.x).min(trace.last_tick);
    response.on_hover_ui_at_pointer(|ui| {
        let through = trace.latest_hit(tick).map_or(0.0, |hit| hit.total_through);
        let [meter, through, health] =
            [trace.meter_at(tick), through, trace.health_after(tick)].map(|amount| rounded(amount, 1));
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
        ui.label(widgets::strong(ui, format!("Frame {tick}: {}", state_title(trace.state_at(tick)).to_lowercase())));
        ui.label(format!("meter {meter} · damage {through} · health {health}"));
    });
}
