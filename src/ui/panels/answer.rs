//! What the window leads with: whether the fight is right, who wins, and what kills.

use std::collections::BTreeSet;

use eframe::egui::{Frame, Label, Margin, RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::fairness::Fairness;
use crate::analysis::overview::Grade;
use crate::editor::{Action, Edit, Editor};
use crate::model::Fight;
use crate::ui::theme::{self, PADDING, Palette, ROW};
use crate::ui::view::{Dialog, Pane};
use crate::ui::{changes, widgets};
use crate::words;

/// At least two lines, so that nothing below moves as the words change.
const SENTENCE_HEIGHT: f32 = 36.0;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let editor = pane.editor;
    let Some(fight) = editor.shown.fights.get(editor.focus.fight) else { return };
    let (job, grade) = (editor.fare(editor.leading_player(), false), editor.grade());
    Frame::NONE.inner_margin(Margin::symmetric(PADDING, 6)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let heading = |ui: &mut Ui, _: &mut Pane| heading(ui, fight, grade.as_ref());
        widgets::split_row(ui, ROW, pane, heading, |ui, pane| {
            mend(ui, pane, fight, grade.as_ref().map(|(grade, _)| grade));
            watch(ui, pane, job.latest.as_deref());
        });
        let ink = Palette::of(ui).strong.gamma_multiply(widgets::freshness(ui, "outcome", job.is_stale));
        let words = job.latest.as_deref().map_or("Simulating…".into(), words::outcome);
        ui.vertical(|ui| {
            ui.set_min_height(SENTENCE_HEIGHT);
            ui.add(Label::new(RichText::new(words).size(14.0).color(ink)).wrap());
        });
        since_baseline(ui, editor, fight);
    });
}

fn heading(ui: &mut Ui, fight: &Fight, grade: Option<&(Grade, bool)>) {
    let palette = Palette::of(ui);
    let (symbol, colour) = match grade {
        Some((grade, _)) if !grade.failing.is_empty() => (Icon::CircleX, palette.fail),
        Some((grade, _)) if grade.goals > 0 => (Icon::CircleCheck, palette.pass),
        _ => (Icon::Swords, palette.weak),
    };
    ui.multiply_opacity(widgets::freshness(ui, "grade", grade.is_none_or(|(_, is_fresh)| !is_fresh)));
    ui.label(widgets::icon(symbol).size(16.0).color(colour));
    let words = grade.map_or_else(|| fight.name.clone(), |(grade, _)| words::grade(&fight.name, grade));
    widgets::line(ui, RichText::new(words).font(theme::bold(16.0)).color(palette.strong));
}

fn watch(ui: &mut Ui, pane: &mut Pane, fare: Option<&Fairness>) {
    let worst = fare.and_then(|fare| Some((fare.player, fare.killer().or(fare.moves.first())?)));
    let response = ui.add_enabled(worst.is_some(), widgets::button(Icon::Play, "Watch")).accessible_name("Watch");
    let Some((player, figures)) = worst else { return };
    if response.on_hover_text(format!("Plays {} at its worst", figures.title())).clicked() {
        pane.watch(player, figures);
    }
}

fn mend(ui: &mut Ui, pane: &mut Pane, fight: &Fight, grade: Option<&Grade>) {
    if grade.is_some_and(|grade| grade.goals == 0) {
        let button = widgets::labelled_button(ui, Icon::Plus, "Add the usual goals");
        let clicked = button.on_hover_text("Goals say what is too hard or too easy. Start from these").clicked();
        return pane.act_if(clicked, Edit::AddGoals(pane.editor.document.tuning().starting_goals(&fight.name)));
    }
    let button = widgets::button(Icon::WandSparkles, "Mend");
    let response = ui.add_enabled(grade.is_some_and(|grade| !grade.failing.is_empty()), button).accessible_name("Mend");
    let response = response.on_disabled_hover_text("No goal of this fight fails. Change a goal to ask for more");
    let what = if fight.is_encounter() { "its enemies" } else { "the guard" };
    if response.on_hover_text(format!("Looks for the least change to {what} that meets the goals")).clicked() {
        let enemies = BTreeSet::from_iter(fight.enemies.iter().map(|spawn| spawn.enemy.clone()));
        pane.view.dialog = Some(Dialog::Solver);
        pane.act(Action::Mend(enemies.into_iter().collect()));
    }
}

fn since_baseline(ui: &mut Ui, editor: &Editor, fight: &Fight) {
    let (Some(rival), job) = (&editor.rival, editor.comparison()) else { return };
    let (changes, can_be_won) = (changes::listed(ui, editor, rival), editor.shown.can_be_won(fight));
    let change = job.latest.as_deref().and_then(|all| all.of_player(editor.leading_player()));
    let words = match changes.as_slice() {
        [] => format!("Nothing has changed since {}.", rival.name),
        [first, rest @ ..] => {
            let effect = change.map_or("Comparing…".into(), |change| words::effect(change, can_be_won));
            format!("{effect} {first}{}.", if rest.is_empty() { "" } else { ", and more" })
        }
    };
    let ink = Palette::of(ui).baseline.gamma_multiply(widgets::freshness(ui, "effect", job.is_stale));
    widgets::line(ui, RichText::new(words).color(ink)).on_hover_text(changes.join("\n"));
}
