//! The solver's progress, then its proposal, to apply as one undo step.

use std::time::Duration;

use eframe::egui::{Label, ProgressBar, Ui};
use lucide_icons::Icon;

use super::{Flow, buttons, suggested, tall};
use crate::analysis::Proposal;
use crate::editor::{Edit, Editor};
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::words::solver as words;

pub fn title(editor: &Editor) -> String {
    match editor.focus.mending.as_slice() {
        [] => "Find values that pass".into(),
        [enemy] => format!("Mend {enemy}"),
        _ => "Mend these enemies".into(),
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane) -> Flow {
    let job = pane.editor.proposal();
    let locked: Vec<&str> = pane.editor.focus.locked.iter().map(|&key| key.row().title).collect();
    if !pane.editor.focus.mending.is_empty() {
        widgets::hint(ui, "The guard and the hero stay as they are.");
    } else if !locked.is_empty() {
        widgets::hint(ui, format!("Locked: {}", locked.join(", ")));
    }
    let progress = job.progress;
    let Some(proposal) = job.fresh() else {
        let Some(fraction) = progress else { return Flow::Close };
        ui.label("Searching for the fewest and smallest changes that pass…");
        ui.add(ProgressBar::new(fraction).desired_height(6.0).fill(Palette::of(ui).accent))
            .accessible_name("Searching");
        ui.ctx().request_repaint_after(Duration::from_millis(100));
        return buttons(ui, "Cancel", |_| false);
    };
    tall(ui, |ui| describe(ui, pane, &proposal));
    buttons(ui, "Close", |ui| {
        let applied =
            !proposal.changes.is_empty() && suggested(ui, if proposal.solved { "Apply" } else { "Apply the closest" });
        if applied {
            pane.act(Edit::Rewrite("Solve", Box::new(proposal.applied_to(pane.editor.document.tuning()))));
        }
        applied
    })
}

fn describe(ui: &mut Ui, pane: &Pane, proposal: &Proposal) {
    let palette = Palette::of(ui);
    ui.add(Label::new(words::headline(proposal)).wrap());
    if !proposal.conflicts.is_empty() && !proposal.changes.is_empty() {
        widgets::hint(ui, "These mend what can be mended:");
    }
    for change in &proposal.changes {
        let amounts = pane.editor.show_change(change.key.row().unit, [change.from, change.to]);
        item(
            ui,
            (Icon::ArrowRight, palette.accent),
            format!("{}: {amounts}", change.key.title()),
            match change.mends.as_slice() {
                [] => "Brings failing goals nearer to passing".into(),
                mends => format!("Mends: {}", mends.join("; ")),
            },
        );
    }
    for conflict in &proposal.conflicts {
        let mut why = words::why(conflict);
        why[..1].make_ascii_uppercase();
        item(ui, (Icon::CircleX, palette.fail), format!("Still fails: {}", words::title(conflict)), why);
    }
    for unsettled in &proposal.unsettled {
        let title = format!("Not settled: {}", unsettled.goal.name);
        item(ui, (Icon::TriangleAlert, palette.caution), title, words::doubt(unsettled));
    }
    if !proposal.solved {
        widgets::hint(ui, words::reach(proposal, |unit, amount| pane.editor.show_amount(unit, amount)));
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
