//! The tuning's own settings, and what is assumed about the simulated players.

use eframe::egui::Ui;

use super::{Flow, buttons, tall};
use crate::editor::Edit;
use crate::model::PlayerSettings;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field, Form};
use crate::units::Unit;

const LABEL: f32 = 120.0;

pub fn show(ui: &mut Ui, pane: &mut Pane) -> Flow {
    tall(ui, |ui| {
        let tuning = pane.editor.document.tuning();
        Form::new(1, LABEL).cell(ui, "Name", "", |ui, width| {
            Field::new("Tuning name", width).edits(ui, pane, &tuning.name, Edit::Name)
        });
        let about = Field::new("About", ui.available_width()).rows(2).hint("What this tuning is for");
        about.edits(ui, pane, &tuning.about, Edit::About);
        let mut form = Form::new(2, LABEL);
        let edits = [
            form.field(ui, "Ticks a second", "The game's fixed rate. Changing it keeps the seconds", |field, ui| {
                field.whole(ui, pane, tuning.tick_rate)
            })
            .map(Edit::TickRate),
            form.field(ui, "Typical hit", "Sizes the rule checks, and the meter and regen sliders", |field, ui| {
                field.amount(ui, pane, tuning.typical_hit, Unit::Points)
            })
            .map(Edit::TypicalHit),
            form.field(ui, "Runs", "For each player who has randomness", |field, ui| {
                field.whole(ui, pane, tuning.runs)
            })
            .map(Edit::Runs),
            form.field(ui, "Seed", "Every set of values sees the same random draws", |field, ui| {
                field.whole(ui, pane, tuning.seed)
            })
            .map(Edit::Seed),
        ];
        edits.into_iter().flatten().for_each(|edit| pane.act(edit));
        ui.add_space(8.0);
        ui.label(widgets::strong(ui, "Simulated players"));
        let players = players(ui, pane, tuning.players);
        pane.act_if(players != tuning.players, Edit::Players(players));
    });
    if let Some(problem) = pane.editor.problem() {
        widgets::note(ui, problem, Palette::of(ui).caution);
    }
    buttons(ui, "Close", |_| false)
}

fn players(ui: &mut Ui, pane: &mut Pane, mut players: PlayerSettings) -> PlayerSettings {
    widgets::hint(ui, crate::words::CREDIT);
    let mut form = Form::new(2, LABEL);
    form.numbers(ui, pane, &mut players, |_| true);
    let mut lengths = Vec::new();
    lengths.extend(players.me.iter_mut().flat_map(|me| {
        [("My bias", "How late my presses fall", &mut me.bias), ("My error", "How widely they fall", &mut me.spread)]
    }));
    for (label, help, seconds) in lengths {
        *seconds = form
            .field(ui, label, help, |field, ui| field.amount(ui, pane, *seconds, Unit::Seconds))
            .unwrap_or(*seconds);
    }
    for (name, timing) in [("me", &mut players.me), ("testers", &mut players.testers)] {
        if timing.is_some() && ui.button(format!("Remove the player “{name}”")).clicked() {
            *timing = None;
        }
    }
    players
}
