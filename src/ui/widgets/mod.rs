//! Small parts that several panels use.

mod bars;
mod fields;
mod hero;
pub mod marks;

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Align2, Button, Color32, ComboBox, FontId, Frame, Galley, Label, Layout, Margin, Painter, Pos2, Rect,
    Response, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, TextFormat, Ui, UiBuilder, WidgetInfo, vec2,
};
use lucide_icons::Icon;

pub use bars::{Bar, Bars};
pub use fields::{Field, Form};
pub use hero::hero_form;

use super::theme::{self, PADDING, Palette, RADIUS};
use crate::words::band::Phrase;

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(14.0))
}

/// With no text, it has no frame until it is hovered.
pub fn button<'a>(symbol: Icon, text: &str) -> Button<'a> {
    match text {
        "" => Button::new(icon(symbol)).frame_when_inactive(false),
        text => Button::new((icon(symbol), text)),
    }
}

pub fn labelled_button(ui: &mut Ui, symbol: Icon, text: &str) -> Response {
    ui.add(button(symbol, text)).accessible_name(text)
}

/// A compact icon whose `name` is both its help and what a screen reader says.
pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    highlight(ui, &response, false);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, symbol.unicode(), theme::icons(13.0), colour);
    response.on_hover_text(name)
}

/// The button that a dialog suggests.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let accent = Palette::of(ui).accent;
    let response =
        ui.add(Button::new(RichText::new(text).font(theme::bold(13.0)).color(Palette::ink_on(accent))).fill(accent));
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect.expand(2.0), RADIUS + 2, (1.0, accent), StrokeKind::Outside);
    }
    response
}

pub fn strong(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(13.0)).color(Palette::of(ui).strong)
}

/// Small wrapped text.
pub fn note(ui: &mut Ui, text: impl Into<String>, colour: Color32) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::small()).color(colour)).wrap())
}

pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    note(ui, text, Palette::of(ui).weak)
}

/// Evidence, with the names of goals and checks set off.
pub fn phrases(ui: &mut Ui, phrases: &[Phrase]) {
    let (palette, mut job) = (Palette::of(ui), LayoutJob::default());
    for phrase in phrases {
        let format = match phrase {
            Phrase::Words(_) => TextFormat::simple(FontId::proportional(12.0), palette.text),
            Phrase::Name(_) => TextFormat::simple(theme::bold(12.0), palette.strong),
        };
        job.append(phrase.text(), 0.0, format);
    }
    ui.add(Label::new(job).wrap());
}

/// One line: `right` is laid out from the right edge, and `left` gets the rest.
pub fn split_row<T>(
    ui: &mut Ui,
    height: f32,
    shared: &mut T,
    left: impl FnOnce(&mut Ui, &mut T),
    right: impl FnOnce(&mut Ui, &mut T),
) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), height));
    let side = |rect, layout| UiBuilder::new().max_rect(rect).layout(layout);
    let mut right_ui = ui.new_child(side(rect, Layout::right_to_left(Align::Center)));
    right_ui.spacing_mut().item_spacing.x = 4.0;
    right(&mut right_ui, shared);
    let rest = rect.with_max_x((right_ui.min_rect().left() - 4.0).max(rect.left()));
    left(&mut ui.new_child(side(rest, Layout::left_to_right(Align::Center))), shared);
}

/// Text cut with an ellipsis to the room that is left.
pub fn line(ui: &mut Ui, text: RichText) -> Response {
    ui.add(Label::new(text).truncate())
}

/// Fills the rest of a panel with padded content that scrolls.
pub fn scrolled(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        Frame::NONE.inner_margin(Margin::symmetric(PADDING, 8)).show(ui, |ui| {
            ui.take_available_width();
            content(ui);
        });
    });
}

pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, tabs: &[(T, &str)]) {
    let palette = Palette::of(ui);
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), 32.0));
    ui.painter().hline(bar.x_range(), bar.bottom() - 0.5, (1.0, palette.line));
    let mut left = bar.left() + 4.0;
    for &(tab, title) in tabs {
        let text = ui.painter().layout_no_wrap(title.into(), theme::bold(12.5), Color32::PLACEHOLDER);
        let rect = Rect::from_x_y_ranges(left..=left + text.size().x + 16.0, bar.y_range());
        let response = ui.interact(rect.shrink2(vec2(0.0, 4.0)), ui.scope_id().with(("tab", title)), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, *current == tab, title));
        if response.clicked() {
            *current = tab;
        }
        highlight(ui, &response, false);
        ui.painter().galley(
            rect.center() - text.size() / 2.0,
            text,
            if *current == tab { palette.strong } else { palette.weak },
        );
        if *current == tab {
            ui.painter().hline(rect.x_range().shrink(8.0), bar.bottom() - 1.0, (2.0, palette.accent));
        }
        left = rect.right();
    }
}

/// The backdrop of something that is hovered, focused or selected.
pub fn highlight(ui: &Ui, response: &Response, selected: bool) {
    ui.painter().add(backdrop(ui, response, selected));
}

fn backdrop(ui: &Ui, response: &Response, selected: bool) -> eframe::egui::Shape {
    let palette = Palette::of(ui);
    let fill = match (selected, response.hovered()) {
        (true, _) => palette.tint(palette.accent),
        (false, true) => palette.control,
        (false, false) => Color32::TRANSPARENT,
    };
    let ring = if response.has_focus() { Stroke::new(1.0, palette.accent) } else { Stroke::NONE };
    eframe::egui::epaint::RectShape::new(response.rect, RADIUS, fill, ring, StrokeKind::Inside).into()
}

/// A block of a list that is clicked as a whole: an icon, and `content` beside it.
pub fn list_row(
    ui: &mut Ui,
    name: &str,
    selected: bool,
    mark: (Icon, Color32),
    content: impl FnOnce(&mut Ui),
) -> Response {
    let behind = ui.painter().add(eframe::egui::Shape::Noop);
    let margin = Margin { left: 26, right: 6, top: 4, bottom: 5 };
    let row = ui.scope_builder(UiBuilder::new().id_salt(name).sense(Sense::click()), |ui| {
        Frame::NONE.inner_margin(margin).show(ui, |ui| {
            ui.take_available_width();
            ui.spacing_mut().item_spacing.y = 1.0;
            content(ui);
        });
    });
    let response = row.response;
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, name));
    ui.painter().set(behind, backdrop(ui, &response, selected));
    ui.painter().text(
        response.rect.min + vec2(13.0, 13.0),
        Align2::CENTER_CENTER,
        mark.0.unicode(),
        theme::icons(14.0),
        mark.1,
    );
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
}

/// A drop-down list. Returns the option that was picked, if it is another one.
pub fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    current: &T,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let options: Vec<(T, String)> = options.into_iter().collect();
    let text = options.iter().find(|(option, _)| option == current).map_or("", |(_, text)| text);
    let mut picked = current.clone();
    ui.allocate_ui(vec2(width, theme::ROW), |ui| {
        let chevron = |ui: &Ui, rect: Rect, _: &_, _| {
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                Icon::ChevronDown.unicode(),
                theme::icons(14.0),
                Palette::of(ui).weak,
            );
        };
        let list =
            ComboBox::from_id_salt(name).icon(chevron).width(width).truncate().selected_text(text).show_ui(ui, |ui| {
                ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
                for (option, text) in &options {
                    if ui.selectable_value(&mut picked, option.clone(), text).clicked() {
                        ui.close();
                    }
                }
            });
        list.response.accessible_name(name);
    });
    (picked != *current).then_some(picked)
}

/// How opaque a result should be. It fades while out of date, slowly enough that a quick update does not flicker.
pub fn freshness(ui: &Ui, name: impl Hash + Debug, stale: bool) -> f32 {
    let staleness = ui.ctx().animate_bool_with_time(ui.scope_id().with(name), stale, 0.2);
    if stale { 1.0 - 0.6 * staleness } else { 1.0 }
}

/// Whether `value` differs from the last time that this was asked under `name`.
pub fn changed<T: Clone + PartialEq + Send + Sync + 'static>(ui: &Ui, name: &str, value: T) -> bool {
    let id = ui.scope_id().with(name);
    ui.data_mut(|data| {
        let changed = data.get_temp::<T>(id).is_some_and(|earlier| earlier != value);
        data.insert_temp(id, value);
        changed
    })
}

/// One line of text, cut with an ellipsis to `width`.
pub fn fitted(painter: &Painter, text: impl Into<String>, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    painter.layout_job(job)
}

/// Paints [`fitted`] text, and returns where.
pub fn paint_fitted(
    painter: &Painter,
    (at, anchor): (Pos2, Align2),
    text: impl Into<String>,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Rect {
    let galley = fitted(painter, text, font, colour, width);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, colour);
    rect
}

/// Names a painted area for screen readers.
pub fn describe(response: &Response, name: impl Fn() -> String) {
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name()));
}

/// A plot that only draws its items: bounds, labels and gestures are the caller's.
pub fn bare_plot(plot: egui_plot::Plot<'_>, size: eframe::egui::Vec2) -> egui_plot::Plot<'_> {
    let plot = plot.min_size(vec2(1.0, 1.0)).width(size.x).height(size.y).sense(Sense::hover());
    let plot = plot.show_axes(false).show_grid(false).show_background(false).show_x(false).show_y(false);
    plot.allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false).allow_double_click_reset(false)
}
