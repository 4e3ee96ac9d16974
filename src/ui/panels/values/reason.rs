//! Why the value in hand is what it is: Guardsmith's evidence, and the designer's note.

use std::sync::Arc;

use eframe::egui::Ui;

use crate::analysis::robustness::{Robustness, robustness};
use crate::analysis::{Snapshot, Sweep};
use crate::editor::{Asked, Edit, Editor, Question, Workspace};
use crate::host::Lane;
use crate::model::{Address, Param};
use crate::sim::{Cancelled, Progress};
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field};
use crate::words::band::{evidence, sureness};

pub fn of_value_in_hand(ui: &mut Ui, pane: &mut Pane) {
    // A note being typed belongs to the value that it was begun for, even as a press on another slider ends it.
    let id = ui.scope_id().with("value of the note");
    let key = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, pane.view.value), pane.view.value));
    if key != pane.view.value {
        ui.ctx().request_repaint();
    }
    let (info, amount) = (key.row(), pane.editor.shown.values.get(key));
    let title = format!("Why {} is {}", info.title.to_lowercase(), pane.editor.show_amount(info.unit, amount));
    widgets::line(ui, widgets::strong(ui, title));
    // Among the enemies, the time goes to the chosen number's band, and the values have none.
    if pane.editor.focus.workspace != Workspace::Enemies {
        findings(ui, pane.editor, &key.into());
    }
    note(ui, pane, key);
}

/// The evidence, and how sure it is.
pub fn findings(ui: &mut Ui, editor: &Editor, key: &Address) {
    let job = editor.sweep(key.clone());
    ui.scope(|ui| {
        ui.multiply_opacity(widgets::freshness(ui, "evidence", job.is_stale));
        match job.latest.as_deref() {
            Some(sweep) => widgets::phrases(ui, &evidence(sweep, editor.shown.number(key))),
            None => drop(widgets::hint(ui, "Working out where it passes…")),
        }
    });
    how_sure(ui, editor, key);
    ui.add_space(2.0);
}

/// What is left of a sweep's passing ranges if the players are not as assumed.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct HowSure(Snapshot<Sweep>);

impl Question for HowSure {
    type Answer = (Sweep, Robustness);
    const LANE: Lane = Lane::Slow;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        Ok((Sweep::clone(&self.0), robustness(asked.tuning, asked.mistake, &self.0, progress)?))
    }
}

fn how_sure(ui: &mut Ui, editor: &Editor, key: &Address) {
    // A stale sweep may be of other goals, so it is never asked about. Its words stay, so that the note does not jump.
    let ask = |sweep: Arc<Sweep>| match *key {
        Address::Value(key) => Some(editor.answer_sweeping(&[key], HowSure(sweep.into()))),
        _ => (!editor.document.in_gesture()).then(|| editor.answer(HowSure(sweep.into()))),
    };
    let answer = editor.sweep(key.clone()).fresh().and_then(ask);
    let (id, is_stale) = (ui.scope_id().with(("how sure", key)), answer.as_ref().is_none_or(|it| it.is_stale));
    if let Some((sweep, robustness)) = answer.and_then(|it| it.latest).as_deref().filter(|_| !is_stale) {
        ui.data_mut(|data| data.insert_temp(id, sureness(robustness, sweep, editor.shown.number(key))));
    }
    if let Some(words) = ui.data(|data| data.get_temp::<Option<String>>(id)).flatten() {
        ui.scope(|ui| {
            ui.multiply_opacity(widgets::freshness(ui, "how sure", is_stale));
            widgets::hint(ui, words);
        });
    }
}

/// With variants on show, the note is theirs. The base values' note is shown beside it, and cannot be changed here.
fn note(ui: &mut Ui, pane: &mut Pane, key: Param) {
    let (editor, info) = (pane.editor, key.row());
    let (tuning, variants) = (editor.document.tuning(), &editor.focus.variants);
    let noted = tuning.variants.iter().rfind(|it| variants.contains(&it.name) && it.reasons.contains_key(&key));
    let owner = noted.or_else(|| tuning.variant_holding(variants, key).map(|index| &tuning.variants[index]));
    let own = owner.map_or(&tuning.reasons, |variant| &variant.reasons).get(&key);
    let hint = owner.map_or("Your reason, for the review".into(), |it| format!("Your reason for {}", it.name));
    let name = format!("Reason for {}", info.title.to_lowercase());
    let field = Field::new(&name, ui.available_width()).rows(2).hint(&hint);
    field.edits(ui, pane, own.map_or("", String::as_str), |note| Edit::Reason(key.into(), note));
    match (own, tuning.reasons.get(&key)) {
        (Some(note), _) => {
            if let Some(variant) = owner {
                widgets::hint(ui, format!("This note belongs to {}.", variant.name));
            }
            if_outdated(ui, pane, &key.into(), note);
        }
        (None, Some(base)) => {
            let amount = editor.show_amount(info.unit, tuning.values.get(key));
            widgets::hint(ui, format!("For the base value of {amount}: {base}"));
        }
        (None, None) => {}
    }
}

/// The note on a number of the hero or an enemy, which holds for every variant.
pub fn of_number(ui: &mut Ui, pane: &mut Pane, key: &Address) {
    let (note, name) = (pane.editor.document.tuning().reason(key), format!("Reason for {}", key.title()));
    let field = Field::new(&name, ui.available_width()).hint("Your reason, for the review");
    field.edits(ui, pane, note.unwrap_or_default(), |note| Edit::Reason(key.clone(), note));
    note.into_iter().for_each(|note| if_outdated(ui, pane, key, note));
}

fn if_outdated(ui: &mut Ui, pane: &mut Pane, key: &Address, note: &str) {
    let editor = pane.editor;
    let Some(written_for) = editor.shown.outdated_reason(key).filter(|_| !editor.focus.swapped) else { return };
    let words = format!("Written for {}", editor.show_amount(key.row().unit, written_for));
    let words = |ui: &mut Ui, _: &mut Pane| drop(widgets::note(ui, words, Palette::of(ui).caution));
    widgets::split_row(ui, 24.0, pane, words, |ui, pane| {
        pane.act_if(ui.button("Still holds").clicked(), Edit::Reason(key.clone(), note.into()))
    });
}
