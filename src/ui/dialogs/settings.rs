//! The tuning's own settings, and what is assumed about the simulated players.

use eframe::egui::Ui;

use super::{Flow, buttons, tall};
use crate::editor::Edit;
use crate::model::PlayerSettings;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field, Form};
use crate::units::Unit;

const LABEL: f32 = 104.0;

pub fn show(ui: &mut Ui, pane: &mut Pane) -> Flow {
    tall(ui, |ui| {
        let tuning = pane.editor.document.tuning();
        let name = Form::new(1, LABEL)
            .cell(ui, "Name", "", |ui, width| Field::new("Tuning name", width).text(ui, &tuning.name));
        let about =
            Field::new("About", ui.available_width()).rows(2).hint("What this tuning is for").text(ui, &tuning.about);
        let mut form = Form::new(2, LABEL);
        let edits = [
            name.map(Edit::Name),
            about.map(Edit::About),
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
        widgets::hint(
            ui,
            "These are assumptions, not playtest data. An error is the standard deviation of a press; an attack with a startup under the reaction time is only blocked.",
        );
        let players = players(ui, pane, tuning.players);
        pane.act_if(players != tuning.players, Edit::Players(players));
    });
    if let Some(problem) = pane.editor.problem() {
        widgets::note(ui, problem, Palette::of(ui).caution);
    }
    buttons(ui, "Close", |_| false)
}

fn players(ui: &mut Ui, pane: &mut Pane, mut players: PlayerSettings) -> PlayerSettings {
    let mut form = Form::new(2, LABEL);
    let mut lengths = vec![
        ("Novice's error", &mut players.novice_error),
        ("Average error", &mut players.average_error),
        ("Expert's error", &mut players.expert_error),
        ("Reaction time", &mut players.reaction_time),
    ];
    lengths.extend(players.me.iter_mut().flat_map(|me| [("My bias", &mut me.bias), ("My error", &mut me.spread)]));
    for (label, seconds) in lengths {
        *seconds =
            form.field(ui, label, "", |field, ui| field.amount(ui, pane, *seconds, Unit::Seconds)).unwrap_or(*seconds);
    }
    if players.me.is_some() && ui.button("Remove the player “me”").clicked() {
        players.me = None;
    }
    players
}
