//! What stands out in the fight on show. A click replays the run that shows it.

use eframe::egui::{Label, RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::Finding;
use crate::editor::{Action, PlayAction};
use crate::sim::Pick;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::words::finding as words;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let job = pane.editor.findings();
    let Some(findings) = job.latest.as_deref() else { return };
    ui.multiply_opacity(widgets::freshness(ui, "findings", job.is_stale));
    findings.iter().for_each(|finding| row(ui, pane, finding, job.is_stale));
    ui.add_space(4.0);
    widgets::hint(
        ui,
        if findings.is_empty() {
            "Nothing stands out in this fight."
        } else {
            "These may be just what you intend. Click one to watch it."
        },
    );
}

fn row(ui: &mut Ui, pane: &mut Pane, finding: &Finding, is_stale: bool) {
    let (palette, title, rate) = (Palette::of(ui), words::title(&finding.flaw), pane.editor.shown.tick_rate);
    let response = widgets::list_row(ui, title, false, (Icon::Lightbulb, palette.caution), |ui| {
        ui.add(Label::new(RichText::new(title).color(palette.strong)).wrap());
        widgets::hint(ui, words::detail(finding, rate));
        if let Some(mend) = &finding.mend {
            ui.add_space(3.0);
            // A stale change was tried on other values, or in another fight.
            let button = ui.add_enabled(!is_stale, widgets::button(Icon::Wrench, "Apply"));
            if button.accessible_name(format!("Apply: {title}")).clicked() {
                pane.act(pane.editor.mending(mend));
            }
        }
    });
    if response.clicked() {
        let player = finding.player;
        pane.act(finding.run.map_or(Action::ShowPlayer(player, Pick::Typical), |run| Action::ShowRun(player, run)));
        pane.act(PlayAction::PlayFrom(finding.tick.saturating_sub(rate)));
    }
}
