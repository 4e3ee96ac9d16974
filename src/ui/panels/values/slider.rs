//! One number's slider. Drawing it never changes the value, so one that lies between steps stays there.

use eframe::egui::accesskit::{self, ActionData};
use eframe::egui::{
    EventFilter, Key as KeyCode, Modifiers, Rangef, Rect, Response, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use crate::analysis::Slider;
use crate::editor::{Action, Edit};
use crate::model::{Address, Tuning};
use crate::ui::theme::Palette;
use crate::ui::view::Pane;

const KNOB: f32 = 6.5;

/// A slider's steps, laid across the screen.
pub struct Track {
    pub slider: Slider,
    pub pixels: Rangef,
}

impl Track {
    pub fn x(&self, value: f64) -> f32 {
        self.pixels.min
            + self.pixels.span() * ((value - self.slider.first()) / self.slider.width()).clamp(0.0, 1.0) as f32
    }

    pub fn value_at(&self, x: f32) -> f64 {
        self.slider.first() + self.slider.width() * f64::from((x - self.pixels.min) / self.pixels.span())
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane, key: &Address) -> Track {
    let tuning = &*pane.editor.shown;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click_and_drag());
    // A widened slider keeps its width until it is let go, or it would shrink under the pointer.
    let held = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
    let slider = ui.data_mut(|data| {
        let slider = data.get_temp(response.id).filter(|_| held).unwrap_or_else(|| Slider::new(tuning, key.clone()));
        data.insert_temp(response.id, slider.clone());
        slider
    });
    let track = Track { slider, pixels: rect.x_range().shrink(KNOB) };
    let mut value = tuning.number(key);
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| !pane.view.drag_cancelled && (held || response.clicked()))
    {
        response.request_focus();
        let step = track.slider.steps[track.slider.nearest(track.value_at(pointer.x))];
        // Taking hold of the knob is not yet a change.
        let is_taking_hold = !response.dragged() && !pane.editor.document.in_gesture();
        let stays = |value| {
            is_taking_hold && (pointer.x - track.x(value)).abs() <= KNOB || track.slider.same(tuning, step, value)
        };
        if !value.is_some_and(stays) {
            pane.act(Action::Adjust(Edit::value(key.clone(), step)));
            value = Some(step);
        }
    }
    if response.has_focus() {
        pane.view.focused_slider = Some(response.id);
    }
    // Focus alone does not choose the value, or Tab would always arrive at the last one's reason.
    if let (&Address::Value(key), true) = (key, held || response.clicked()) {
        pane.view.value = key;
    }
    if let Some(stepped) = keyboard(ui, &response, &track.slider, tuning).filter(|_| ui.is_enabled()) {
        pane.act(Edit::value(key.clone(), stepped));
    }
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), value.unwrap_or(0.0), key.title()));
    ui.ctx().accesskit_node_builder(response.id, |node| {
        node.set_min_numeric_value(track.slider.first());
        node.set_max_numeric_value(track.slider.last());
        [accesskit::Action::SetValue, accesskit::Action::Increment, accesskit::Action::Decrement]
            .into_iter()
            .for_each(|action| node.add_action(action));
    });
    paint(ui, pane, &response, &track, value);
    track
}

/// Arrows move a step, ten with Shift; Home and End go to the ends.
fn keyboard(ui: &Ui, response: &Response, slider: &Slider, tuning: &Tuning) -> Option<f64> {
    let (mut steps, mut exact) = (0, None);
    if response.has_focus() {
        ui.memory_mut(|memory| {
            memory.set_focus_lock_filter(response.id, EventFilter { horizontal_arrows: true, ..Default::default() })
        });
        let far = slider.steps.len() as isize;
        let (plain, shift) = (Modifiers::NONE, Modifiers::SHIFT);
        let moves = [
            (shift, KeyCode::ArrowLeft, -10),
            (shift, KeyCode::ArrowRight, 10),
            (plain, KeyCode::ArrowLeft, -1),
            (plain, KeyCode::ArrowRight, 1),
            (plain, KeyCode::Home, -far),
            (plain, KeyCode::End, far),
        ];
        steps = ui.input_mut(|input| {
            moves.iter().map(|&(modifiers, key, by)| by * input.count_and_consume_key(modifiers, key) as isize).sum()
        });
    }
    ui.input(|input| {
        steps += input.num_accesskit_action_requests(response.id, accesskit::Action::Increment) as isize;
        steps -= input.num_accesskit_action_requests(response.id, accesskit::Action::Decrement) as isize;
        for request in input.accesskit_action_requests(response.id, accesskit::Action::SetValue) {
            if let Some(ActionData::NumericValue(value)) = request.data {
                exact = Some(value);
            }
        }
    });
    exact.or_else(|| (steps != 0).then(|| stepped(slider, tuning, steps)))
}

/// From between two steps, the first move is to the one on that side.
fn stepped(slider: &Slider, tuning: &Tuning, by: isize) -> f64 {
    let value = tuning.number(&slider.key).unwrap_or(slider.first());
    let position = slider.position(tuning, value);
    let nearest = slider.steps[position];
    let is_a_move = !slider.same(tuning, nearest, value) && (nearest > value) == (by > 0);
    let by = if is_a_move { by - by.signum() } else { by };
    slider.steps[position.saturating_add_signed(by).min(slider.steps.len() - 1)]
}

/// A number that is not set has no knob.
fn paint(ui: &Ui, pane: &Pane, response: &Response, track: &Track, value: Option<f64>) {
    let (palette, painter, key) = (Palette::of(ui), ui.painter(), &track.slider.key);
    let y = response.rect.center().y + 2.0;
    let rail = Rect::from_x_y_ranges(track.pixels.expand(2.0), y - 2.0..=y + 2.0);
    painter.rect_filled(rail, 2, palette.hover);
    let shown = |amount| pane.editor.show_amount(key.row().unit, amount);
    let mut help = Vec::from_iter(Some(key.row().meaning).filter(|it| !it.is_empty()).map(|it| format!("{it}.")));
    let (default, rivals) = match *key {
        Address::Value(key) => {
            (Some(Slider::default_value(key)), pane.editor.rival.as_ref().map(|it| it.values.get(key)))
        }
        _ => (None, pane.editor.rival.as_ref().and_then(|rival| rival.rest.number(key))),
    };
    if let Some(default) = default {
        painter.vline(track.x(default), y - 6.0..=y + 6.0, (1.5, palette.weak));
        help.push(format!("The line marks the default, {}.", shown(default)));
    }
    if let Some(x) = value.map(|value| track.x(value)) {
        let origin = if track.slider.first() < 0.0 { track.x(0.0) } else { rail.left() };
        painter.rect_filled(rail.with_min_x(origin.min(x)).with_max_x(origin.max(x)), 2, palette.weak);
        let radius = KNOB + if response.hovered() { 1.0 } else { 0.0 };
        painter.circle(pos2(x, y), radius, palette.strong, (2.0, palette.panel));
        if response.has_focus() {
            painter.circle_stroke(pos2(x, y), KNOB + 1.5, (2.0, palette.accent));
        }
    }
    if let Some((rival, amount)) = pane.editor.rival.as_ref().zip(rivals) {
        let tip = pos2(track.x(amount), y - 4.0);
        let arrow = vec![tip, tip + vec2(-4.5, -7.0), tip + vec2(4.5, -7.0)];
        painter.add(Shape::convex_polygon(arrow, palette.baseline, Stroke::NONE));
        help.push(format!("The arrow marks {}, {}.", rival.name, shown(amount)));
    }
    // Once it is in hand, help would only cover the next slider.
    if !response.has_focus() && pane.view.dialog.is_none() && !help.is_empty() {
        response.clone().on_hover_text(help.join("\n"));
    }
}
