//! The pass/fail panel: goals, rule checks, findings, and the mistakes that can be switched on.

mod findings;
mod goal_form;
mod goals;
mod mistakes;
mod rules;

use eframe::egui::{Align2, Color32, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::ui::theme::{self, Palette};
use crate::ui::view::{ChecksTab, Pane};
use crate::ui::widgets;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    tiles(ui, pane);
    let (name, draw): (&str, fn(&mut Ui, &mut Pane)) = match pane.view.checks {
        ChecksTab::Goals => ("goals", goals::show),
        ChecksTab::Rules => ("rules", |ui, pane| {
            rules::show(ui, pane);
            mistakes::show(ui, pane);
        }),
        ChecksTab::Findings => ("findings", findings::show),
    };
    widgets::scrolled(ui, name, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        draw(ui, pane);
    });
}

/// Tabs that each show their own verdict, so that a failure is seen whichever is open.
fn tiles(ui: &mut Ui, pane: &mut Pane) {
    let (palette, editor) = (Palette::of(ui), pane.editor);
    let tally = |passed: usize, all: usize| {
        if all == 0 {
            ("None".into(), palette.weak)
        } else {
            (format!("{passed}/{all}"), palette.verdict(passed == all))
        }
    };
    let waiting = ("…".to_owned(), palette.weak);
    let results: Option<Vec<_>> = (0..editor.shown.goals.len()).map(|index| editor.goal_result(index)).collect();
    let goals = results.map_or(waiting.clone(), |results| {
        let (text, colour) = tally(results.iter().filter(|(result, _)| result.passed()).count(), results.len());
        (text, colour.gamma_multiply(widgets::freshness(ui, "goal tally", results.iter().any(|(_, fresh)| !fresh))))
    });
    let waiting = if editor.shown.fights.is_empty() { ("0".into(), palette.weak) } else { waiting };
    let findings = editor.findings().latest.as_deref().map_or(waiting, |findings| {
        (findings.len().to_string(), if findings.is_empty() { palette.weak } else { palette.caution })
    });
    // That the rules hold says nothing about the tuning, so their tile is never green.
    let rules = match editor.replay.rules.iter().filter(|rule| !rule.passed()).count() {
        0 => ("OK".to_owned(), palette.weak),
        failing => (format!("{failing} fail{}", if failing == 1 { "s" } else { "" }), palette.fail),
    };
    let tiles: [(ChecksTab, &str, (String, Color32)); 3] = [
        (ChecksTab::Goals, "Goals", goals),
        (ChecksTab::Findings, "Findings", findings),
        (ChecksTab::Rules, "Rules", rules),
    ];
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), 52.0));
    ui.painter().hline(bar.x_range(), bar.bottom() - 0.5, (1.0, palette.line));
    let width = (bar.width() - 16.0) / tiles.len() as f32;
    for (index, (tab, title, (figure, colour))) in tiles.into_iter().enumerate() {
        let rect = Rect::from_min_size(bar.min + vec2(8.0 + index as f32 * width, 4.0), vec2(width, 44.0));
        let response = ui.interact(rect, ui.scope_id().with(title), Sense::click());
        if response.clicked() {
            pane.view.checks = tab;
        }
        let open = pane.view.checks == tab;
        response.widget_info(|| WidgetInfo::selected(Role::Tab, true, open, format!("{title} {figure}")));
        widgets::highlight(ui, &response, false);
        ui.painter().text(rect.center() + vec2(0.0, 3.0), Align2::CENTER_BOTTOM, &figure, theme::bold(16.0), colour);
        ui.painter().text(
            rect.center() + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            title,
            theme::small(),
            if open { palette.strong } else { palette.weak },
        );
        if open {
            ui.painter().hline(rect.x_range().shrink(8.0), bar.bottom() - 1.0, (2.0, palette.accent));
        }
    }
}
