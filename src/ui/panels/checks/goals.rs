//! The goals, failures first, each with its measured value and margin.

use eframe::egui::{Align, Label, Layout, RichText, Ui};
use lucide_icons::Icon;

use super::goal_form;
use crate::analysis::GoalResult;
use crate::editor::Edit;
use crate::model::{Goal, Metric};
use crate::ui::theme::{self, Palette};
use crate::ui::view::{Pane, View};
use crate::ui::widgets;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (editor, goals) = (pane.editor, &pane.editor.shown.goals);
    if let Some(fight) = editor.shown.fights.get(editor.focus.fight) {
        ui.horizontal_wrapped(|ui| add_buttons(ui, pane, &fight.name));
        ui.add_space(2.0);
    }
    pane.view.open_goal.take_if(|index| *index > goals.len());
    let results: Vec<_> = (0..goals.len()).map(|index| editor.goal_result(index)).collect();
    let failing = results.iter().flatten().filter(|(result, _)| !result.passed()).count();
    if widgets::changed(ui, "failing goals", failing) && failing > 0 && pane.view.open_goal.is_none() {
        ui.scroll_to_rect(ui.min_rect().expand(8.0), Some(Align::TOP));
    }
    let just_opened = widgets::changed(ui, "open goal", (pane.view.open_goal, goals.len()));
    let fight = editor.shown.fights.get(editor.focus.fight);
    let is_here = |index: usize| fight.is_some_and(|fight| fight.name == goals[index].fight);
    for index in order(pane.view, &results, is_here) {
        let result = results[index];
        let goal = ui.scope_builder(eframe::egui::UiBuilder::new().scope_id(ui.scope_id().with(index)), |ui| {
            row(ui, pane, index, result);
            if pane.view.open_goal == Some(index) {
                goal_form::show(ui, pane, index);
            }
        });
        if just_opened && pane.view.open_goal == Some(index) {
            goal.response.scroll_to_me(None);
        }
    }
    if goals.is_empty() {
        widgets::hint(
            ui,
            "A goal says what a kind of player should get out of a fight. The green band under each slider is where all goals pass.",
        );
    }
}

/// Failures, then those too close to call, then the rest; of each, those of the fight on show first.
/// A goal that has just been added goes on top.
fn order(view: &mut View, results: &[Option<(GoalResult, bool)>], is_here: impl Fn(usize) -> bool) -> Vec<usize> {
    let order = &mut view.goal_order;
    if view.open_goal.is_some() && order.len() <= results.len() {
        order.splice(..0, order.len()..results.len());
    } else {
        *order = (0..results.len()).collect();
        order.sort_by_key(|&index| {
            (results[index].map_or((true, true), |(result, _)| (result.passed(), !result.too_close())), !is_here(index))
        });
    }
    order.clone()
}

fn row(ui: &mut Ui, pane: &mut Pane, index: usize, measured: Option<(GoalResult, bool)>) {
    let (palette, goal) = (Palette::of(ui), &pane.editor.shown.goals[index]);
    let result = measured.map(|(result, _)| result);
    let opacity = widgets::freshness(ui, "goal", measured.is_none_or(|(_, fresh)| !fresh));
    let (symbol, colour) = match result {
        None => (Icon::Ellipsis, palette.weak),
        Some(result) if !result.passed() => (Icon::CircleX, palette.fail),
        Some(result) if result.too_close() => (Icon::CircleQuestionMark, palette.caution),
        Some(_) => (Icon::CircleCheck, palette.pass),
    };
    let open = pane.view.open_goal == Some(index);
    let response = widgets::list_row(ui, &goal.name, open, (symbol, colour.gamma_multiply(opacity)), |ui| {
        // The line below names the fight.
        let name = goal.name.strip_suffix(&Goal::name_suffix(&goal.fight)).unwrap_or(&goal.name);
        ui.with_layout(Layout::right_to_left(Align::TOP), |ui| {
            // A goal's name may speak of the others, as "Most players survive" does.
            let noun = match goal.metric {
                Metric::DeathShare if goal.against.is_none() => " die",
                Metric::WinShare if goal.against.is_none() => " win",
                _ => "",
            };
            let figure = result.map(|result| result.shown(goal) + noun).unwrap_or_default();
            ui.label(RichText::new(figure).font(theme::digits()).color(colour.gamma_multiply(opacity)));
            ui.vertical(|ui| ui.add(Label::new(RichText::new(name).color(palette.strong)).wrap()));
        });
        let margin = result.map(|result| {
            let doubt = if result.too_close() { ", too close to call" } else { "" };
            // A line may break before the margin, but not inside it.
            format!(" · {}{doubt}", result.margin_words(goal).replace(' ', "\u{a0}"))
        });
        // A goal that is well met needs no explaining until it is opened.
        if open || result.is_some_and(|result| !result.passed() || result.too_close()) {
            widgets::hint(ui, goal.sentence() + &margin.unwrap_or_default());
        } else {
            let wanted = format!("{} · {}", goal.fight, goal.bounds());
            widgets::line(ui, RichText::new(wanted).font(theme::small()).color(palette.weak));
        }
        let comparison = pane.editor.comparison();
        if let Some((change, baseline)) = comparison
            .latest
            .as_deref()
            .and_then(|all| Some((all.goals.iter().find(|change| change.goal == *goal)?, &all.baseline)))
            .filter(|(change, _)| change.is_news())
        {
            let verdict = if change.before.passed() { "" } else { ", failing" };
            let before = format!("{}{verdict}", change.before.shown(&change.earlier_goal));
            let words = match change.words() {
                Some(amount) => format!("{amount} against {} ({before})", baseline.name),
                None => format!("With {}: {before}", baseline.name),
            };
            widgets::note(
                ui,
                words,
                palette.baseline.gamma_multiply(widgets::freshness(ui, "change", comparison.is_stale)),
            );
        }
    });
    if response.on_hover_ui(|ui| drop(ui.label(goal.sentence()))).clicked() {
        pane.view.open_goal = (!open).then_some(index);
    }
}

fn add_buttons(ui: &mut Ui, pane: &mut Pane, fight: &str) {
    let (editor, goals) = (pane.editor, &pane.editor.shown.goals);
    if widgets::labelled_button(ui, Icon::Plus, "Add goal").clicked() {
        let (player, metric) = (editor.focus.player, Metric::DamageShare);
        pane.act(Edit::AddGoals(vec![Goal { max: Some(0.5), ..Goal::new("New goal", fight, player, metric) }]));
        pane.view.open_goal = Some(goals.len());
    }
}
