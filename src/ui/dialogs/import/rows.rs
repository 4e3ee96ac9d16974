//! The table's first rows as they were read, what would change, and all that was assumed or skipped.

use eframe::egui::{Align2, Color32, ScrollArea, Sense, Ui, vec2};
use guardsmith_runtime::inside_arc;

use crate::analysis::import::Imported;
use crate::editor::{Editor, ImportPreview};
use crate::format::table::{Role, Table, without_flags};
use crate::model::{Fight, Swing};
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::{counted, points, rounded};
use crate::units::{Unit, ticks};

const ROWS_SHOWN: usize = 8;
const NOTES_SHOWN: usize = 100;

pub fn show(ui: &mut Ui, pane: &Pane, preview: &ImportPreview) {
    let palette = Palette::of(ui);
    let table = match &preview.reading.table {
        Ok(table) => table,
        Err(error) => {
            heading(ui, "Nothing can be imported yet");
            widgets::note(ui, sentence(&error.to_string()), palette.caution);
            return;
        }
    };
    ScrollArea::vertical().id_salt("rows").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let imported = preview.outcome.as_deref().ok();
        heading(ui, if table.is_move_list() { "First moves" } else { "First attacks" });
        first_rows(ui, table, imported, pane.editor);
        let of_result = imported.into_iter().flat_map(|imported| &imported.warnings).cloned();
        notes(ui, "Worth a look", of_result.chain(outside_arc(pane, table)), palette.caution);
        let skipped = format!("{} skipped", counted(table.skipped.len(), "row"));
        notes(ui, &skipped, table.skipped.iter().map(ToString::to_string), palette.caution);
        let has_damage = preview.reading.columns.iter().any(|column| column.role == Some(Role::Damage));
        let colour = if has_damage || table.is_from_a_log() { palette.text } else { palette.caution };
        notes(ui, "What was assumed", table.warnings.iter().cloned(), colour);
        match imported.map(|imported| &imported.changes[..]) {
            Some([]) => heading(ui, "Nothing will change"),
            Some(changes) => notes(ui, "What will change", changes.iter().map(ToString::to_string), palette.text),
            None => {}
        }
    });
}

/// How often a log shows each move.
pub fn sightings(ui: &mut Ui, table: &Table) {
    heading(ui, "Moves in the log");
    ui.spacing_mut().item_spacing.y = 3.0;
    let seen: Vec<_> = table.sightings().collect();
    ScrollArea::vertical().id_salt("sightings").auto_shrink(false).show_rows(
        ui,
        theme::ROW,
        seen.len(),
        |ui, shown| {
            for (enemy, name, times) in &seen[shown] {
                let words = |ui: &mut Ui, _: &mut ()| drop(widgets::line(ui, format!("{enemy}: {name}").into()));
                widgets::split_row(ui, theme::ROW, &mut (), words, |ui, ()| {
                    ui.add_space(12.0);
                    ui.weak(if *times == 1 { "seen once".into() } else { format!("seen {times} times") });
                });
            }
        },
    );
}

fn heading(ui: &mut Ui, title: &str) {
    widgets::split_row(ui, theme::ROW, &mut (), |ui, ()| drop(ui.label(widgets::strong(ui, title))), |_, ()| {});
}

fn notes(ui: &mut Ui, title: &str, notes: impl Iterator<Item = String>, colour: Color32) {
    for (index, note) in notes.take(NOTES_SHOWN + 1).enumerate() {
        if index == 0 {
            heading(ui, title);
        }
        widgets::note(ui, if index < NOTES_SHOWN { sentence(&note) } else { "And more.".into() }, colour);
    }
}

pub fn sentence(message: &str) -> String {
    let message = without_flags(message);
    let mut letters = message.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn outside_arc(pane: &Pane, table: &Table) -> Option<String> {
    let arc = Fight::new("", 1.0).arc(&pane.editor.shown.values);
    let outside = table.attacks.iter().filter(|attack| !inside_arc(attack.angle, arc)).count();
    let attacks = counted(outside, "attack");
    (outside > 0).then(|| format!("from the side or behind, where a new fight's {arc}° arc does not guard: {attacks}"))
}

fn first_rows(ui: &mut Ui, table: &Table, imported: Option<&Imported>, editor: &Editor) {
    let rate = editor.shown.tick_rate;
    let frames = |seconds| format!("{} f", ticks::in_length(seconds, rate));
    let titles = match !table.is_move_list() {
        true => ["Attacker", "Name", "Damage", "Wind-up", "Lands at", "Angle"],
        false => ["Enemy", "Move", "Damage", "Wind-up", "Active", "Recovery"],
    };
    line(ui, titles.map(String::from), true);
    for it in table.attacks.iter().take(ROWS_SHOWN) {
        let (at, angle) = (editor.show_amount(Unit::Seconds, it.at), rounded(it.angle, 1) + "°");
        line(ui, [it.attacker.clone(), it.name.clone(), damage(&it.swing), frames(it.swing.startup), at, angle], false);
    }
    for (enemy, it) in imported.into_iter().flat_map(|it| it.merged.moves(&it.tuning)).take(ROWS_SHOWN) {
        let [startup, active, recovery] = [it.swing.startup, it.swing.active, it.swing.recovery].map(frames);
        line(ui, [enemy.into(), it.name.clone(), damage(&it.swing), startup, active, recovery], false);
    }
}

fn damage(swing: &Swing) -> String {
    let hits = [swing.damage].into_iter().chain(swing.follow_ups.iter().map(|hit| hit.damage));
    let mut words = hits.map(points).collect::<Vec<_>>().join(" + ");
    words.extend(swing.guard_damage.map(|amount| format!(", guard {}", points(amount))));
    words.extend(swing.unblockable.then_some(", unblockable"));
    words.extend(swing.parry_only.then_some(", parry only"));
    words.extend((!swing.dodgeable).then_some(", undodgeable"));
    words.extend((!swing.parryable).then_some(", unparryable"));
    words
}

fn line(ui: &mut Ui, cells: [String; 6], is_title: bool) {
    const SHARES: [f32; 6] = [0.17, 0.25, 0.22, 0.12, 0.11, 0.13];
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 15.0), Sense::hover());
    widgets::describe(&response, || cells.join(", "));
    let (palette, mut at) = (Palette::of(ui), rect.left_center());
    for (cell, share) in cells.iter().zip(SHARES) {
        let (colour, width) = (if is_title { palette.weak } else { palette.text }, rect.width() * share);
        widgets::paint_fitted(
            ui.painter(),
            (at, Align2::LEFT_CENTER),
            cell.replace('\n', " "),
            theme::small(),
            colour,
            width - 4.0,
        );
        at.x += width;
    }
    response.on_hover_text(cells.join(" · "));
}
