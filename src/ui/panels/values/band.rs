//! Under a slider: where every check and goal passes, with the other values as they are.

use eframe::egui::{CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::slider::Track;
use crate::analysis::Sweep;
use crate::editor::{Action, Editor, Workspace};
use crate::model::{Address, Param};
use crate::ui::theme::Palette;
use crate::ui::view::{Pane, ReviewTab};
use crate::ui::widgets;
use crate::words::band::evidence;

pub fn show(ui: &mut Ui, pane: &mut Pane, track: &Track) {
    let (palette, key) = (Palette::of(ui), &track.slider.key);
    let (job, value) = (pane.editor.sweep(key.clone()), pane.editor.shown.number(key));
    let has_plots = matches!(key, Address::Value(_));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} passing range", key.title())));
    if let (&Address::Value(key), true) = (key, response.clicked()) {
        (pane.view.value, pane.view.review) = (key, ReviewTab::Sweep);
        pane.act(Action::ShowWorkspace(Workspace::Review));
    }
    widgets::highlight(ui, &response, false);
    let opacity = widgets::freshness(ui, "band", job.has_fallen_behind);
    let Some(sweep) = job.latest.as_deref() else { return };
    let (fewest, ranges) = sweep.least_failing();
    let (colour, thickness) = match fewest {
        // With no goal, green would praise values that nothing has judged.
        0 if sweep.goals.is_empty() => (palette.weak.gamma_multiply(0.5), 1.0),
        _ if fewest <= out_of_reach(pane.editor, sweep).len() => (palette.pass, 2.0),
        // What fails all along this slider can be mended on another.
        _ if fewest == sweep.out_of_reach.len() => (palette.pass.gamma_multiply(0.6), 1.0),
        _ => (palette.caution.gamma_multiply(0.7), 1.0),
    };
    for range in ranges {
        let band = Rect::from_x_y_ranges(
            track.x(range.from) - 2.0..=track.x(range.to) + 2.0,
            rect.center().y - thickness..=rect.center().y + thickness,
        );
        ui.painter().rect_filled(band, 2, colour.gamma_multiply(opacity));
    }
    let pointed = response.hover_pos().map(|pointer| track.value_at(pointer.x));
    let cursor = if has_plots { CursorIcon::PointingHand } else { CursorIcon::Default };
    response.on_hover_cursor(cursor).on_hover_ui_at_pointer(|ui| {
        ui.set_max_width(300.0);
        widgets::phrases(ui, &evidence(sweep, value));
        if let Some(words) = pointed.and_then(|pointed| verdict_near(pane.editor, sweep, pointed)) {
            widgets::note(ui, words, palette.fail);
        }
        if has_plots {
            widgets::hint(ui, "Click for the sweep");
        }
    });
}

/// Names what no slider can mend by itself, which the bands leave out.
pub fn left_out(ui: &mut Ui, editor: &Editor) {
    let names = editor.sweep(Param::SIX[0]).latest.map(|sweep| out_of_reach(editor, &sweep)).unwrap_or_default();
    if let [first, others @ ..] = names.as_slice() {
        let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        let words = format!("No slider alone meets “{first}”{more}. The bands are for the rest.");
        widgets::note(ui, words, Palette::of(ui).caution).on_hover_text(names.join("\n"));
    }
}

/// What fails all along this slider and, for a value, all along the others too.
fn out_of_reach(editor: &Editor, sweep: &Sweep) -> Vec<String> {
    let mut names = sweep.names(&sweep.out_of_reach);
    if !names.is_empty() && matches!(sweep.key, Address::Value(_)) {
        for other in editor.sliders().into_iter().filter_map(|key| editor.sweep(key).latest) {
            names.retain(|name| other.names(&other.out_of_reach).contains(name));
        }
    }
    names
}

fn verdict_near(editor: &Editor, sweep: &Sweep, value: f64) -> Option<String> {
    let step =
        sweep.steps.iter().min_by(|one, other| (one.value - value).abs().total_cmp(&(other.value - value).abs()))?;
    let amount = editor.show_amount(sweep.key.row().unit, step.value);
    (!step.failing.is_empty()).then(|| format!("Failing at {amount}: {}", sweep.names(&step.failing).join("; ")))
}
