//! The last notice, background work, and the live link.

use std::time::Duration;

use eframe::egui::{ProgressBar, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::{Action, FileAction, Workspace};
use crate::ui::theme::{self, Palette, ROW};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::counted;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    ui.style_mut().override_font_id = Some(theme::small());
    ui.spacing_mut().button_padding.y = 1.0;
    ui.spacing_mut().interact_size.y = 18.0;
    widgets::split_row(ui, ROW - 2.0, pane, notice, |ui, pane| {
        ui.spacing_mut().item_spacing.x = 8.0;
        live_link(ui, pane);
        work(ui, pane);
    });
}

fn notice(ui: &mut Ui, pane: &mut Pane) {
    let palette = Palette::of(ui);
    let Some(notice) = &pane.editor.notice else {
        let words = match pane.editor.shown.about.lines().next().and_then(|line| line.split_inclusive(". ").next()) {
            Some(about) if pane.editor.focus.workspace != Workspace::Tune => about,
            _ => {
                "Drag a slider, and the fight follows. The green band under it is where every goal passes. F1 lists the keys."
            }
        };
        widgets::line(ui, RichText::new(words).color(palette.weak));
        return;
    };
    let (symbol, colour) =
        if notice.is_problem { (Icon::TriangleAlert, palette.caution) } else { (Icon::Check, palette.pass) };
    pane.act_if(widgets::icon_button(ui, symbol, "Dismiss the message", colour).clicked(), Action::DismissNotice);
    if let Some(offer) = &notice.offer {
        pane.act_if(ui.button(offer.label).clicked(), offer.action.clone());
    }
    widgets::line(ui, RichText::new(&notice.text).color(if notice.is_problem { colour } else { palette.text }));
}

fn live_link(ui: &mut Ui, pane: &mut Pane) {
    let (targets, mut on) = (pane.editor.document.tuning().exports.len(), pane.editor.files.export_on_change);
    if targets > 0 && !crate::host::IN_BROWSER {
        let help = format!("Rewrites {} as you edit, so that a running game follows", counted(targets, "export"));
        let changed = ui.checkbox(&mut on, "Export on change").on_hover_text(help).changed();
        pane.act_if(changed, FileAction::SetExportOnChange(on));
    }
}

fn work(ui: &mut Ui, pane: &mut Pane) {
    let (palette, results) = (Palette::of(ui), &pane.editor.questions);
    if let Some(fraction) = results.progress() {
        pane.act_if(widgets::icon_button(ui, Icon::X, "Cancel the work", palette.weak).clicked(), Action::CancelWork);
        ui.add(ProgressBar::new(fraction).desired_width(96.0).desired_height(4.0).fill(palette.accent))
            .accessible_name("Simulating");
        ui.label(RichText::new("Simulating").color(palette.weak));
        ui.ctx().request_repaint_after(Duration::from_millis(150));
    } else if results.was_cancelled() {
        pane.act_if(ui.button("Resume").clicked(), Action::ResumeWork);
        ui.label(RichText::new("Dimmed results are out of date").color(palette.caution));
    }
}
