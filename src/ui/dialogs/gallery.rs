//! The bundled tunings, each with what it is for.

use std::sync::LazyLock;

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::{Flow, buttons, tall};
use crate::editor::FileAction;
use crate::model::Tuning;
use crate::presets::BUNDLED;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::counted;

/// In the order of `BUNDLED`, read once.
pub fn bundled() -> &'static [Tuning] {
    static TUNINGS: LazyLock<Vec<Tuning>> = LazyLock::new(|| BUNDLED.iter().map(|bundled| bundled.tuning()).collect());
    &TUNINGS
}

pub fn show(ui: &mut Ui, pane: &mut Pane) -> Flow {
    let (palette, mut opened) = (Palette::of(ui), false);
    tall(ui, |ui| {
        for (index, tuning) in bundled().iter().enumerate() {
            let row =
                widgets::list_row(ui, &format!("Open {}", tuning.name), false, (Icon::Shield, palette.accent), |ui| {
                    let facts = format!(
                        "{} Hz · {} · {}",
                        tuning.tick_rate,
                        counted(tuning.fights.len(), "fight"),
                        counted(tuning.goals.len(), "goal")
                    );
                    widgets::split_row(
                        ui,
                        18.0,
                        &mut (),
                        |ui, ()| drop(ui.label(widgets::strong(ui, &tuning.name))),
                        |ui, ()| drop(widgets::hint(ui, facts)),
                    );
                    widgets::note(ui, &tuning.about, palette.text);
                });
            opened |= row.clicked();
            pane.act_if(row.clicked(), FileAction::OpenBundled(index));
        }
    });
    buttons(ui, "Cancel", |_| opened)
}
