//! How a table or a log is being read, with the means to read it otherwise, before anything is imported.

mod columns;
mod rows;

use eframe::egui::{Align, Context, Layout, Ui, vec2};

use super::{Flow, buttons, modal, suggested};
use crate::editor::{Action, Edit, ImportAction, ImportPreview, TimelineEdit};
use crate::format::table::{MOST_WITH_GOALS, Role, Table};
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field};
use crate::units::number::points;
use crate::units::quantity::TimeUnit;

pub fn show(ctx: &Context, pane: &mut Pane, preview: &ImportPreview) -> Flow {
    modal(ctx, if is_log(preview) { "Import a game’s log" } else { "Import a table" }, 1000.0, |ui| {
        body(ui, pane, preview)
    })
}

fn is_log(preview: &ImportPreview) -> bool {
    preview.reading.table.as_ref().is_ok_and(Table::is_from_a_log)
}

fn body(ui: &mut Ui, pane: &mut Pane, preview: &ImportPreview) -> Flow {
    const GAP: f32 = 16.0;
    if !is_log(preview) {
        ui.horizontal(|ui| settings(ui, pane, preview));
        ui.separator();
    }
    let height = (ui.ctx().content_rect().height() - 290.0).clamp(100.0, 420.0);
    let half = vec2((ui.available_width() - GAP) / 2.0, height);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let mut side = |content: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(half, Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                ui.set_min_size(half);
                content(ui);
            });
        };
        side(&mut |ui| match &preview.reading.table {
            Ok(table) if table.is_from_a_log() => rows::sightings(ui, table),
            _ => columns::show(ui, pane, &preview.reading.columns),
        });
        side(&mut |ui| rows::show(ui, pane, preview));
    });
    ui.separator();
    let Ok(table) = &preview.reading.table else { return buttons(ui, "Cancel", |_| false) };
    extras(ui, pane, preview);
    match &preview.outcome {
        Ok(imported) => widgets::hint(ui, format!("{}.", imported.merged.summary(table, &imported.tuning))),
        Err(problem) => widgets::note(ui, rows::sentence(&problem.to_string()), Palette::of(ui).fail),
    };
    buttons(ui, "Cancel", |ui| {
        if let Ok(imported) = &preview.outcome {
            let label = match imported.merged.script {
                None => "Import moves",
                Some(_) if imported.merged.fights.is_empty() => "Replace attacks",
                Some(_) => "Make a fight",
            };
            pane.act_if(suggested(ui, label), ImportAction::Take);
        }
        if table.is_from_a_log() {
            pane.act_if(ui.button("Review the presses").clicked(), ImportAction::ReviewPresses);
        } else if !table.is_move_list() && pane.editor.can_edit_fight() && ui.button("Add to this fight").clicked() {
            let edit = Edit::Timeline(TimelineEdit::Insert(table.attacks.clone(), Vec::new()));
            pane.act(Action::Answer(Some(Box::new(edit.into()))));
        }
        false
    })
}

fn settings(ui: &mut Ui, pane: &mut Pane, ImportPreview { source, options, reading, .. }: &ImportPreview) {
    if source.sheets.len() > 1 {
        ui.weak("Sheet");
        if let Some(index) =
            widgets::choice(ui, "Sheet", 150.0, &source.sheet, source.sheets.iter().cloned().enumerate())
        {
            pane.act(ImportAction::Sheet(index));
        }
        ui.add_space(8.0);
    }
    let has = |role| reading.columns.iter().any(|column| column.role == Some(role));
    if has(Role::Time) || !has(Role::Attacker) {
        let label = if has(Role::Time) { "Fight’s name" } else { "Enemy’s name" };
        ui.weak(label);
        if let Some(name) = Field::new(label, 180.0).text(ui, &options.title) {
            pane.act(ImportAction::Name(name));
        }
        ui.add_space(8.0);
    }
    if let Some(fps) = reading.columns.iter().find(|it| it.unit == Some(TimeUnit::Frames)).map(|it| it.fps) {
        ui.weak("The table’s frames a second");
        if let Some(fps) = Field::new("The table’s frames a second", 50.0).whole(ui, pane, fps) {
            pane.act(ImportAction::Fps(fps));
        }
    }
}

fn extras(ui: &mut Ui, pane: &mut Pane, preview: &ImportPreview) {
    let merged = preview.outcome.iter().map(|imported| &imported.merged).find(|merged| merged.script.is_none());
    let (palette, encounters) = (Palette::of(ui), merged.map_or(0, |merged| merged.fights.len()));
    if encounters > 0 {
        let label = match encounters {
            1 => "Give the new encounter starting goals".into(),
            ..=MOST_WITH_GOALS => "Give the new encounters starting goals".into(),
            _ => {
                format!("Give the first {MOST_WITH_GOALS} new encounters starting goals (more would slow the sliders)")
            }
        };
        let mut wanted = preview.wants_goals;
        pane.act_if(ui.checkbox(&mut wanted, label).changed(), ImportAction::StartingGoals(wanted));
    }
    if let Some(hit) = preview.other_scale {
        let (tuning, mut wanted) = (pane.editor.document.tuning(), preview.wants_rescaling);
        let [hit, usual] = [hit, tuning.typical_hit].map(points);
        let label = format!("Size the typical hit, meter, regen and the new fights’ health to hits of {hit}");
        let others =
            if wanted && !tuning.fights.is_empty() { " Your other fights keep their damage and health." } else { "" };
        ui.horizontal_wrapped(|ui| {
            pane.act_if(ui.checkbox(&mut wanted, label).changed(), ImportAction::Rescale(wanted));
            let colour = if wanted { palette.weak } else { palette.caution };
            widgets::note(ui, format!("The tuning is made for hits of {usual}.{others}"), colour);
        });
    }
}
