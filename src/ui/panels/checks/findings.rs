//! What stands out in the fight on show. A click replays the run that shows it.

use eframe::egui::{Label, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::{Action, PlayAction};
use crate::sim::Pick;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (palette, job) = (Palette::of(ui), pane.editor.player_results());
    let Some((_, findings)) = job.latest.as_deref() else { return };
    ui.multiply_opacity(widgets::freshness(ui, "findings", job.is_stale));
    for finding in findings {
        let title = finding.kind.title();
        let response = widgets::list_row(ui, title, false, (Icon::Lightbulb, palette.caution), |ui| {
            ui.add(Label::new(RichText::new(title).color(palette.strong)).wrap());
            widgets::hint(ui, finding.words());
        });
        if response.clicked() {
            pane.act(
                finding.run.map_or(Action::ShowPlayer(finding.player, Pick::Typical), |run| {
                    Action::ShowRun(finding.player, run)
                }),
            );
            pane.act(PlayAction::PlayFrom(finding.tick.saturating_sub(pane.editor.shown.tick_rate)));
        }
    }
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
