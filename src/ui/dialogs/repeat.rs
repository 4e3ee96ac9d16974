//! "Repeat n times every x s", at an even pace or speeding up.

use eframe::egui::Ui;

use super::{Flow, buttons, suggested};
use crate::editor::{Edit, TimelineEdit};
use crate::model::{limits, repeat};
use crate::ui::theme::Palette;
use crate::ui::view::{Pane, RepeatDialog};
use crate::ui::widgets::{self, Form};
use crate::units::{Unit, ticks};

impl RepeatDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, pane: &mut Pane) -> Flow {
        let (mut form, rate) = (Form::new(2, 52.0), pane.editor.shown.tick_rate);
        self.copies = form
            .field(ui, "Times", "", |field, ui| field.whole(ui, pane, self.copies))
            .unwrap_or(self.copies)
            .clamp(1, limits::ATTACKS as u32);
        self.first_gap = form
            .field(ui, "Every", "", |field, ui| field.amount(ui, pane, self.first_gap, Unit::Seconds))
            .unwrap_or(self.first_gap);
        let mut ramps = self.floor.is_some();
        if ui.checkbox(&mut ramps, "Speed up along a smooth curve").changed() {
            self.floor = ramps.then_some(self.first_gap / 2.0);
        }
        if let Some(floor) = &mut self.floor {
            *floor = form
                .field(ui, "Down to", "The last gap", |field, ui| field.amount(ui, pane, *floor, Unit::Seconds))
                .unwrap_or(*floor);
        }
        let (copies, first_gap, last_gap) = (self.copies, self.first_gap, self.floor.unwrap_or(self.first_gap));
        let fits = [first_gap, last_gap].iter().all(|&gap| gap > 0.0 && gap <= limits::FIGHT_SECONDS);
        match fits.then(|| repeat::offsets(copies, first_gap, last_gap, rate)).as_deref() {
            Some([.., last]) => widgets::hint(
                ui,
                format!(
                    "The last copy comes {} after the original.",
                    pane.editor.show_amount(Unit::Seconds, ticks::to_seconds(*last, rate))
                ),
            ),
            _ => widgets::note(
                ui,
                format!("A gap must be above 0 and at most {} s.", limits::FIGHT_SECONDS),
                Palette::of(ui).caution,
            ),
        };
        buttons(ui, "Cancel", |ui| {
            let confirmed = suggested(ui, "Repeat") && fits;
            pane.act_if(confirmed, Edit::Timeline(TimelineEdit::Repeat { copies, first_gap, last_gap }));
            confirmed
        })
    }
}
