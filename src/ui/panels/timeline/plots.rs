//! The hero's meter, damage and health, and the enemies' health and posture, with a baseline's curves behind.

use eframe::egui::{Align2, Response, TextWrapMode, Ui, pos2, vec2};

use super::curve::{Curve, Plot};
use super::rows::Rows;
use crate::editor::Replay;
use crate::model::Metric;
use crate::sim::{Ending, FoeTrace, State, Trace, state_title};
use crate::ui::theme::{self, Palette};
use crate::ui::time_axis::TimeAxis;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, marks};
use crate::units::number::{points, rounded};

/// The run, and then its ghost.
fn traces(replay: &Replay) -> impl Iterator<Item = &Trace> {
    [&replay.trace].into_iter().chain(replay.ghost.as_ref().map(|ghost| &ghost.trace))
}

/// Whether the meter, and the damage, stay as they began.
pub fn are_flat(replay: &Replay) -> [bool; 2] {
    [
        traces(replay).all(|trace| trace.meter.iter().all(|corner| corner.1 == replay.trace.full_meter)),
        traces(replay).all(|trace| trace.totals[Metric::DamageThrough] == 0.0),
    ]
}

pub fn show(ui: &Ui, pane: &Pane, rows: &Rows, axis: &TimeAxis) {
    let (palette, replay) = (Palette::of(ui), &pane.editor.replay);
    let (trace, ghost) = (&replay.trace, replay.ghost.as_ref().map(|ghost| &ghost.trace));
    let plot = |area, look, top: &dyn Fn(&Trace) -> f64, curves: &dyn Fn(&Trace) -> Vec<Curve>, is_filled| {
        let plot = Plot::new(ui, (rows, axis), area, look, traces(replay).map(top).fold(0.0, f64::max));
        ghost.into_iter().flat_map(curves).for_each(|curve| plot.ghost(&curve, palette.baseline));
        curves(trace).iter().for_each(|curve| if is_filled { plot.filled(curve) } else { plot.line(curve) });
        plot
    };
    let look = ("Meter", palette.state(State::Guard));
    plot(rows.meter, look, &|trace| trace.full_meter, &|trace| vec![in_seconds(trace, &trace.meter)], true);

    let most = |trace: &Trace| trace.totals[Metric::DamageThrough].max(pane.editor.shown.typical_hit);
    let taken = plot(rows.damage, ("Damage", palette.fail), &most, &|trace| vec![damage(trace)], false);
    each_hit(&taken, palette, trace, axis);

    let own =
        plot(rows.health, ("Health", palette.pass), &|trace| trace.full_health, &|trace| vec![health(trace)], true);
    let (tick, words, colour) = match trace.hits.iter().find(|hit| hit.kills) {
        Some(fatal) => {
            let killer = replay.fight().attacks[fatal.strike.attack].title();
            (fatal.strike.tick, format!("killed by {killer}"), palette.fail)
        }
        None => (trace.last_tick, format!("{} left", rounded(trace.health_after(trace.last_tick), 0)), palette.strong),
    };
    own.remark(axis.x_of_tick(tick), words, colour, palette.canvas);

    let of_foes = |area, look, full: fn(&FoeTrace) -> Option<f64>, corners: fn(&FoeTrace) -> &[(u32, f64)]| {
        let top = |trace: &Trace| trace.foes.iter().filter_map(full).fold(0.0, f64::max);
        plot(area, look, &top, &|trace| trace.foes.iter().map(|foe| in_seconds(trace, corners(foe))).collect(), true)
    };
    if rows.foe_health.height() > 0.0 {
        let plot =
            of_foes(rows.foe_health, ("Enemy health", palette.caution), |foe| foe.full_health, |foe| &foe.health);
        phases(&plot, palette, trace, axis);
        let left: f64 = trace.foes.iter().filter_map(|foe| foe.health.last()).map(|corner| corner.1).sum();
        let words = if trace.ending == Ending::Won { "falls".into() } else { format!("{} left", rounded(left, 0)) };
        plot.remark(axis.x_of_tick(trace.last_tick), words, palette.strong, palette.canvas);
    }
    if rows.posture.height() > 0.0 {
        let plot =
            of_foes(rows.posture, ("Enemy posture", palette.unblockable), |foe| foe.full_posture, |foe| &foe.posture);
        let places = Vec::from_iter(trace.staggers.iter().map(|&(tick, _)| axis.x_of_tick(tick)));
        for (index, &x) in places.iter().enumerate() {
            plot.painter.vline(x, plot.area.y_range(), (1.5, palette.strong));
            if places.get(index + 1).copied().unwrap_or(plot.area.right()) - x > 56.0 {
                plot.remark(x, "stagger".into(), palette.strong, palette.canvas);
            }
        }
    }
}

fn in_seconds(trace: &Trace, corners: &[(u32, f64)]) -> Curve {
    corners.iter().map(|&(tick, level)| [trace.seconds(tick), level]).collect()
}

/// A level that jumps at each change, and holds to the run's end.
fn steps(trace: &Trace, mut level: f64, changes: impl IntoIterator<Item = (u32, f64)>) -> Curve {
    let mut curve = vec![[0.0, level]];
    for (tick, next) in changes {
        curve.extend([[trace.seconds(tick), level], [trace.seconds(tick), next]]);
        level = next;
    }
    curve.push([trace.seconds(trace.last_tick), level]);
    curve
}

fn damage(trace: &Trace) -> Curve {
    steps(trace, 0.0, trace.hits.iter().filter(|hit| hit.through > 0.0).map(|hit| (hit.strike.tick, hit.total_through)))
}

fn health(trace: &Trace) -> Curve {
    let losses = trace.hits.iter().filter(|hit| hit.through > 0.0).map(|hit| hit.strike.tick);
    let mut ticks = Vec::from_iter(losses.chain(trace.heals.iter().map(|heal| heal.0)));
    ticks.sort_unstable();
    steps(trace, trace.full_health, ticks.into_iter().map(|tick| (tick, trace.health_after(tick))))
}

/// Marks where a lone enemy's next phase begins.
fn phases(plot: &Plot, palette: &Palette, trace: &Trace, axis: &TimeAxis) {
    for pair in trace.played.windows(2).filter(|pair| trace.foes.len() == 1 && pair[1].phase > pair[0].phase) {
        let x = axis.x_of_tick(pair[1].cut.began);
        plot.painter.vline(x, plot.area.y_range(), (1.0, palette.text));
        if x + 110.0 < axis.x_of_tick(trace.last_tick).min(plot.area.right()) {
            plot.remark(x, format!("phase {}", pair[1].phase + 1), palette.text, palette.canvas);
        }
    }
}

/// A stem for what each hit let through, topped by its outcome's shape.
fn each_hit(plot: &Plot, palette: &Palette, trace: &Trace, axis: &TimeAxis) {
    let Plot { painter, area, .. } = plot;
    let hits = trace.hits_in(axis.tick_at(area.left())..axis.tick_at(area.right()).saturating_add(1));
    let hits = Vec::from_iter(hits.iter().filter(|hit| hit.through > 0.0));
    let (floor, roomy) = (plot.y(0.0), hits.len() as f32 * 8.0 < area.width());
    let mut labelled_to = f32::MIN;
    for column in hits.chunk_by(|one, next| {
        (axis.x_of_tick(one.strike.tick) / 2.0) as i32 == (axis.x_of_tick(next.strike.tick) / 2.0) as i32
    }) {
        let hit =
            column.iter().fold(column[0], |largest, hit| if hit.through > largest.through { hit } else { largest });
        let (tip, colour) = (pos2(axis.x_of_tick(hit.strike.tick), plot.y(hit.through)), palette.outcome(hit.outcome));
        painter.vline(tip.x, tip.y.min(floor - 1.0)..=floor, (if roomy { 2.0 } else { 1.0 }, colour));
        if roomy {
            marks::outcome(painter, tip, 3.5, hit.outcome, colour);
            let label = painter.layout_no_wrap(points(hit.through), theme::tiny(), palette.text);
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
    // Both last a few ticks, which can be less than a pixel.
    let near = axis.tick_at(pointer.x - 4.0)..=axis.tick_at(pointer.x + 4.0);
    response.on_hover_ui_at_pointer(|ui| {
        let through = trace.latest_hit(tick).map_or(0.0, |hit| hit.total_through);
        let [meter, through, health] =
            [trace.meter_at(tick), through, trace.health_after(tick)].map(|amount| rounded(amount, 1));
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.label(widgets::strong(ui, format!("Frame {tick}: {}", state_title(trace.state_at(tick)).to_lowercase())));
        ui.label(format!("meter {meter} · damage {through} · health {health}"));
        let caution = Palette::of(ui).caution;
        if let Some((_, window)) = trace.shrunken.iter().find(|(press, _)| near.contains(press)) {
            ui.colored_label(caution, format!("Mashing shrank this window to {window} f of {} f", trace.window_ticks));
        }
        if let Some(stun) = trace.stuns().find(|stun| stun.start <= *near.end() && *near.start() < stun.end) {
            ui.colored_label(caution, format!("Block stun keeps the guard up for {} f", stun.len()));
        }
    });
}
