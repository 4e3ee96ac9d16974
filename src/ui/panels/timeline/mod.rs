//! Attacks, what the hero does, states and plots, one above another on one time axis.

mod curve;
mod gestures;
mod lanes;
mod moves;
mod plots;
mod rows;
mod strips;
mod toolbar;

use eframe::egui::{PointerButton, Rangef, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::editor::{Editor, Item, PlayAction};
use crate::ui::theme::{self, Palette};
use crate::ui::time_axis::TimeAxis;
use crate::ui::view::{Pane, TimelineView};
use crate::ui::widgets;
use rows::{Contents, Rows};

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let top = ui.cursor().top();
    if pane.view.taking_picture {
        toolbar::caption(ui, pane)
    } else {
        toolbar::show(ui, pane)
    }
    let (editor, palette) = (pane.editor, Palette::of(ui));
    let (_, rect) = ui.allocate_space(ui.available_size());
    pane.view.plots_rect = rect.with_min_y(top);
    let (fight, rate) = (editor.replay.fight(), editor.replay.trace.rate);
    let view = &mut pane.view.timeline;
    let (attackers, end) = view.frozen.clone().unwrap_or_else(|| {
        let last_landing =
            fight.attacks.iter().map(|attack| attack.at).fold(fight.duration, f64::max).min(2.0 * fight.duration);
        (editor.replay.lanes().names.clone(), last_landing)
    });
    let is_flat = plots::are_flat(&editor.replay);
    view.extent = match editor.document.in_gesture() {
        true => (end.max(view.extent.0), [0, 1].map(|plot| is_flat[plot] && view.extent.1[plot])),
        false => (end, is_flat),
    };
    let (end, is_flat) = view.extent;
    let selected_lane = editor.focus.selection.first().and_then(|&item| match item {
        Item::Attack(index) => attackers.iter().position(|name| *name == fight.attacks[index].attacker),
        Item::Hold(_) => None,
    });
    let reveal = widgets::changed(ui, "selected lane", selected_lane) && view.drag.is_none();
    let rows = Rows::new(
        rect,
        contents(ui, editor, attackers, is_flat),
        &mut view.first_lane,
        selected_lane.filter(|_| reveal),
    );
    if widgets::changed(ui, "subject", (editor.focus.fight, editor.focus.subject, editor.document_name())) {
        view.axis.show_all();
    }
    view.axis.place(rows.body.x_range(), end, rate);
    let playhead = editor.clock().seconds(rate);
    if widgets::changed(ui, "playhead", editor.clock().tick()) && ui.ctx().dragged_id().is_none() {
        view.axis.reveal(playhead);
    }
    navigate(ui, view, &rows);
    let axis = view.axis.clone();

    ui.painter().rect_filled(rows.body, 0, palette.canvas);
    strips::ruler(ui, editor, &rows, &axis);
    lanes::show(ui, pane, &rows, &axis);
    strips::deeds(ui, editor, &rows, &axis);
    strips::states(ui, pane, &rows, &axis);
    plots::show(ui, pane, &rows, &axis);
    // What lies past the end counts nowhere.
    let past_the_end = rows.body.with_min_x(axis.x(fight.duration));
    ui.painter_at(rows.body).rect_filled(past_the_end, 0, palette.panel.gamma_multiply(0.6));
    if pane.view.taking_picture {
        return;
    }
    paint_playhead(ui, &rows, axis.x(playhead));

    describe_lanes(ui, editor, &rows, Rangef::new(axis.x(0.0), axis.x(fight.duration)));
    gestures::handle(ui, pane, &rows, end);
    moves::take_drop(ui, pane, &rows, &axis);
    for (name, area) in [("Ruler", rows.ruler), ("Plots", rows.body.with_min_y(rows.states.top()))] {
        let response = ui.interact(area, TimelineView::id().with(name), Sense::CLICK | Sense::DRAG);
        widgets::describe(&response, || name.into());
        scrub(pane, &response, &axis);
        plots::read_out(pane, response, &axis);
    }
}

fn contents(ui: &Ui, editor: &Editor, lanes: Vec<String>, is_flat: [bool; 2]) -> Contents {
    let (foes, lanes_are_moves) = (&editor.replay.trace.foes, editor.replay.moves.is_some());
    let width =
        |name: &String| ui.painter().layout_no_wrap(name.clone(), theme::small(), Palette::of(ui).text).size().x;
    let names = lanes.iter().filter(|_| lanes_are_moves).map(width).fold(0.0, f32::max);
    let has_deeds = lanes_are_moves && !editor.shown.hero.only_guards();
    Contents {
        gutter: (names + lanes::ANSWER_WIDTH + 18.0).max(if has_deeds { 124.0 } else { 100.0 }),
        has_foe_plots: [
            has_deeds && foes.iter().any(|foe| foe.full_health.is_some()),
            foes.iter().any(|foe| foe.full_posture.is_some()),
        ],
        lanes,
        lanes_are_moves,
        has_deeds,
        is_flat,
    }
}

/// `span` is that of the fight, from its start to its end.
fn describe_lanes(ui: &Ui, editor: &Editor, rows: &Rows, span: Rangef) {
    let lanes = rows.lanes_on_show().map(|index| (Some(index), rows.names[index].as_str(), rows.lane(index)));
    for (index, name, height) in lanes.chain([(None, "Button", rows.button.y_range())]) {
        let lane =
            ui.interact(Rect::from_x_y_ranges(span, height), TimelineView::id().with(("lane", index)), Sense::hover());
        let answer = index.and_then(|index| editor.replay.lanes().answers.get(index));
        widgets::describe(&lane, || {
            format!("Lane: {name}{}", answer.map_or(String::new(), |it| format!(", {}", it.name())))
        });
    }
}

/// The wheel zooms, or scrolls lanes that do not all fit; sideways scrolling and the middle button pan.
fn navigate(ui: &Ui, view: &mut TimelineView, rows: &Rows) {
    let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(rows.whole)) else { return };
    let (scroll, zoom, dragged) = ui.input(|input| {
        let dragged = if input.pointer.middle_down() { input.pointer.delta().x } else { 0.0 };
        (input.smooth_scroll_delta(), input.zoom_delta(), dragged)
    });
    let scrolls_lanes = rows.lanes_overflow() && rows.lanes.y_range().contains(pointer.y);
    if scrolls_lanes {
        view.first_lane -= scroll.y / rows.lane_height;
    }
    let factor = zoom * if scrolls_lanes { 1.0 } else { (scroll.y / 200.0).exp() };
    if factor != 1.0 {
        view.axis.zoom(factor.into(), view.axis.seconds_at(pointer.x.max(rows.body.left())));
    }
    view.axis.pan(scroll.x + dragged);
}

fn scrub(pane: &mut Pane, response: &Response, axis: &TimeAxis) {
    let pressed = response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| pressed || response.clicked_by(PointerButton::Primary))
    {
        let tick = axis.tick_at(pointer.x).min(pane.editor.replay.trace.last_tick);
        pane.act_if(tick != pane.editor.clock().tick(), PlayAction::Seek(tick));
    }
}

fn paint_playhead(ui: &Ui, rows: &Rows, x: f32) {
    let (colour, painter) = (Palette::of(ui).strong, ui.painter_at(Rect::union(rows.ruler, rows.body)));
    let tip = pos2(x, rows.ruler.bottom());
    painter.vline(x, rows.body.y_range(), (1.0, colour));
    painter.add(Shape::convex_polygon(vec![tip, tip + vec2(-5.0, -7.0), tip + vec2(5.0, -7.0)], colour, Stroke::NONE));
}
