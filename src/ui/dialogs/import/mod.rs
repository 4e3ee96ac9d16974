//! How a table is being read, with the means to read it otherwise, before anything is imported.

mod columns;
mod rows;

use eframe::egui::{Align, Context, Layout, Ui, vec2};

use super::{Flow, buttons, modal, suggested};
use crate::editor::{Action, Edit, ImportAction, ImportOutcome, ImportPreview, TimelineEdit};
use crate::format::table::{MOST_WITH_GOALS, Role, Table};
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field};
use crate::units::number::{counted, points};
use crate::units::quantity::TimeUnit;

pub fn show(ctx: &Context, pane: &mut Pane, preview: &ImportPreview) -> Flow {
    modal(ctx, "Import a table", 1000.0, |ui| body(ui, pane, preview))
}

fn body(ui: &mut Ui, pane: &mut Pane, preview: &ImportPreview) -> Flow {
    const GAP: f32 = 16.0;
    ui.horizontal(|ui| settings(ui, pane, preview));
    ui.separator();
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
        side(&mut |ui| columns::show(ui, pane, &preview.reading.columns));
        side(&mut |ui| rows::show(ui, pane, preview));
    });
    ui.separator();
    match (&preview.reading.table, &preview.outcome) {
        (Ok(table), Some(outcome)) => take_moves(ui, pane, preview, table, outcome),
        (Ok(table), None) => take_attacks(ui, pane, &preview.options.title, table),
        (Err(_), _) => buttons(ui, "Cancel", |_| false),
    }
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

fn take_moves(ui: &mut Ui, pane: &mut Pane, preview: &ImportPreview, table: &Table, outcome: &ImportOutcome) -> Flow {
    let (palette, encounters) = (Palette::of(ui), outcome.merged.encounters.len());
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
    if let Some(hit) = outcome.other_scale {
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
    if let Some(problem) = &outcome.problem {
        widgets::note(ui, format!("This cannot be imported: {problem}."), palette.fail);
        return buttons(ui, "Cancel", |_| false);
    }
    widgets::hint(ui, format!("{}.", outcome.merged.summary(table)));
    buttons(ui, "Cancel", |ui| {
        pane.act_if(suggested(ui, "Import moves"), ImportAction::TakeMoves);
        false
    })
}

fn take_attacks(ui: &mut Ui, pane: &mut Pane, name: &str, table: &Table) -> Flow {
    let replaces = pane.editor.shown.fight_index(name).is_some();
    let outcome = if replaces {
        format!("They replace the attacks of the fight “{name}”.")
    } else {
        format!("The new fight is named “{name}”.")
    };
    widgets::hint(ui, format!("{} in all. {outcome}", counted(table.attacks.len(), "attack")));
    buttons(ui, "Cancel", |ui| {
        let answer = |edit: Edit| Action::Answer(Some(Box::new(edit.into())));
        if suggested(ui, if replaces { "Replace attacks" } else { "Make a fight" }) {
            pane.act(answer(Edit::Import(name.into(), table.attacks.clone())));
        }
        if pane.editor.can_edit_fight() && ui.button("Add to this fight").clicked() {
            pane.act(answer(Edit::Timeline(TimelineEdit::Insert(table.attacks.clone(), Vec::new()))));
        }
        false
    })
}
