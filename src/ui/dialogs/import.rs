//! How a table's columns were read, and its first rows, before anything is imported.

use eframe::egui::{Context, Grid, RichText, Ui};
use guardsmith_runtime::inside_arc;

use super::{Flow, buttons, modal, suggested, tall};
use crate::editor::{Action, Edit, ImportPreview, TimelineEdit};
use crate::model::{Attack, Fight};
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::Unit;
use crate::units::number::{counted, points, rounded};

const ROWS_SHOWN: usize = 6;

pub fn show(ctx: &Context, pane: &mut Pane, preview: &ImportPreview) -> Flow {
    modal(ctx, "Import attacks", 560.0, |ui| body(ui, pane, preview))
}

fn body(ui: &mut Ui, pane: &mut Pane, ImportPreview { name, table }: &ImportPreview) -> Flow {
    let palette = Palette::of(ui);
    tall(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        Grid::new("columns").spacing([16.0, 2.0]).max_col_width(240.0).show(ui, |ui| {
            for column in &table.columns {
                widgets::line(ui, RichText::new(&column.header).color(palette.strong));
                let (words, colour) = column
                    .read_as
                    .as_ref()
                    .map_or(("ignored".into(), palette.caution), |field| (format!("read as {field}"), palette.text));
                ui.colored_label(colour, words);
                ui.end_row();
            }
        });
        table.warnings.iter().for_each(|warning| drop(widgets::note(ui, warning, palette.caution)));
        let arc = Fight::new("", 1.0).arc(&pane.editor.shown.values);
        let outside = table.attacks.iter().filter(|attack| !inside_arc(attack.angle, arc)).count();
        if outside > 0 {
            widgets::hint(
                ui,
                format!(
                    "From the side or behind, where a new fight's {arc}° arc does not guard: {}.",
                    counted(outside, "attack")
                ),
            );
        }
        ui.separator();
        first_rows(ui, &table.attacks);
    });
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
            pane.act(answer(Edit::Import(name.clone(), table.attacks.clone())));
        }
        if pane.editor.can_edit_fight() && ui.button("Add to this fight").clicked() {
            pane.act(answer(Edit::Timeline(TimelineEdit::Insert(table.attacks.clone(), Vec::new()))));
        }
        false
    })
}

fn first_rows(ui: &mut Ui, attacks: &[Attack]) {
    ui.style_mut().override_font_id = Some(theme::small());
    Grid::new("rows").spacing([20.0, 2.0]).max_col_width(110.0).show(ui, |ui| {
        ["Lands at", "Damage", "Angle", "Startup", "Attacker", "Name", ""]
            .into_iter()
            .for_each(|title| drop(ui.weak(title)));
        ui.end_row();
        for attack in attacks.iter().take(ROWS_SHOWN) {
            let [at, startup] = [attack.at, attack.swing.startup].map(|seconds| Unit::Seconds.show(seconds));
            let cells = [
                at,
                points(attack.swing.damage),
                rounded(attack.angle, 1) + "°",
                startup,
                attack.attacker.clone(),
                attack.name.clone(),
            ];
            cells.into_iter().for_each(|cell| drop(widgets::line(ui, RichText::new(cell))));
            ui.colored_label(Palette::of(ui).unblockable, if attack.swing.unblockable { "unblockable" } else { "" });
            ui.end_row();
        }
    });
}
