//! The solver's progress, then its proposal, to apply as one undo step.

use std::time::Duration;

use eframe::egui::{Label, ProgressBar, Ui};
use lucide_icons::Icon;

use super::{Flow, buttons, suggested, tall};
use crate::analysis::Proposal;
use crate::editor::Edit;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, pane: &mut Pane) -> Flow {
    let job = pane.editor.proposal();
    let locked: Vec<&str> = pane.editor.focus.locked.iter().map(|&key| key.row().title).collect();
    if !locked.is_empty() {
        widgets::hint(ui, format!("Locked: {}", locked.join(", ")));
    }
    let progress = job.progress;
    let Some(proposal) = job.fresh() else {
        let Some(fraction) = progress else { return Flow::Close };
        ui.label("Searching the slider steps for the nearest values that pass…");
        ui.add(ProgressBar::new(fraction).desired_height(6.0).fill(Palette::of(ui).accent))
            .accessible_name("Searching");
        ui.ctx().request_repaint_after(Duration::from_millis(100));
        return buttons(ui, "Cancel", |_| false);
    };
    tall(ui, |ui| describe(ui, pane, &proposal));
    buttons(ui, "Close", |ui| {
        let applied =
            !proposal.changes.is_empty() && suggested(ui, if proposal.solved { "Apply" } else { "Apply the closest" });
        pane.act_if(applied, Edit::Values(proposal.changes.iter().map(|change| (change.key, change.to)).collect()));
        applied
    })
}

fn describe(ui: &mut Ui, pane: &Pane, proposal: &Proposal) {
    let palette = Palette::of(ui);
    ui.add(Label::new(proposal.headline()).wrap());
    if !proposal.conflicts.is_empty() && !proposal.changes.is_empty() {
        widgets::hint(ui, "The closest set, which fails nothing that passes now:");
    }
    for change in &proposal.changes {
        let info = change.key.row();
        let [from, to] = [change.from, change.to].map(|amount| pane.editor.show_amount(info.unit, amount));
        item(
            ui,
            (Icon::ArrowRight, palette.accent),
            format!("{}: {from} → {to}", info.title),
            match change.mends.as_slice() {
                [] => "Brings failing goals nearer to passing".into(),
                mends => format!("Mends: {}", mends.join("; ")),
            },
        );
    }
    for conflict in &proposal.conflicts {
        let mut words = conflict.words();
        words[..1].make_ascii_uppercase();
        item(ui, (Icon::CircleX, palette.fail), format!("Still fails: {}", conflict.name), words);
    }
    for unsettled in &proposal.unsettled {
        let title = format!("Not settled: {}", unsettled.goal.name);
        item(ui, (Icon::TriangleAlert, palette.caution), title, unsettled.words());
    }
    if !proposal.solved {
        widgets::hint(ui, proposal.reach(|unit, amount| pane.editor.show_amount(unit, amount)));
    }
}

fn item(ui: &mut Ui, (symbol, colour): (Icon, eframe::egui::Color32), title: String, detail: String) {
    ui.horizontal_top(|ui| {
        ui.label(widgets::icon(symbol).color(colour));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(widgets::strong(ui, title)).wrap());
            widgets::hint(ui, detail);
        });
    });
}
