//! Why the value in hand is what it is: Guardsmith's evidence, and the designer's note.

use eframe::egui::Ui;

use crate::analysis::evidence;
use crate::editor::Edit;
use crate::model::ValueInfo;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field};

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    // A note being typed belongs to the value that it was begun for, even as a press on another slider ends it.
    let id = ui.scope_id().with("value of the note");
    let key = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, pane.view.value), pane.view.value));
    if key != pane.view.value {
        ui.ctx().request_repaint();
    }
    let (palette, info, tuning) = (Palette::of(ui), ValueInfo::of(key), pane.editor.document.tuning());
    let (amount, job) = (pane.editor.shown.values.get(key), pane.editor.results.sweep(key));
    widgets::line(ui, widgets::strong(ui, format!("Why {} is {}", info.title.to_lowercase(), info.unit.show(amount))));
    ui.scope(|ui| {
        ui.multiply_opacity(widgets::freshness(ui, "evidence", job.is_stale()));
        match job.latest() {
            Some(sweep) => widgets::phrases(ui, &evidence(sweep, amount)),
            None => drop(widgets::hint(ui, "Working out where it passes…")),
        }
    });
    ui.add_space(2.0);
    let note = tuning.reasons.get(&key).map_or("", String::as_str);
    let name = format!("Reason for {}", info.title.to_lowercase());
    if let Some(note) =
        Field::new(&name, ui.available_width()).rows(2).hint("Your reason, for the review").text(ui, note)
    {
        pane.act(Edit::Reason(key, note));
    }
    if let Some(written_for) = tuning.outdated_reason(key) {
        let words = |ui: &mut Ui, _: &mut Pane| {
            drop(widgets::note(ui, format!("Written for {}", info.unit.show(written_for)), palette.caution))
        };
        widgets::split_row(ui, 24.0, pane, words, |ui, pane| {
            pane.act_if(ui.button("Still holds").clicked(), Edit::Reason(key, note.into()))
        });
    }
}
