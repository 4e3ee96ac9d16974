//! Edits one goal, under its row.

use eframe::egui::{Frame, Margin, Ui};
use lucide_icons::Icon;

use crate::editor::{Action, Edit, PlayAction};
use crate::model::{Goal, Habit, Metric, Player, Tuning};
use crate::sim::Pick;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field, Form};

const LABEL: f32 = 56.0;

pub fn show(ui: &mut Ui, pane: &mut Pane, index: usize) {
    Frame::NONE.inner_margin(Margin { left: 6, right: 6, top: 4, bottom: 8 }).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let original = &pane.editor.shown.goals[index];
        let goal = fields(ui, pane, original.clone());
        pane.act_if(goal != *original, Edit::Goal(original.name.clone(), goal));
        if let Some((result, _)) = pane.editor.goal_result(index).filter(|(result, _)| result.value.error > 0.0) {
            let [mean, error] = [result.value.mean, result.value.error].map(|amount| original.metric.show(amount));
            widgets::hint(ui, format!("{mean} ± {error} standard error, over {} runs", pane.editor.shown.runs));
        }
        if let Some(why) = original.why_unjudged(&pane.editor.shown) {
            widgets::note(ui, format!("This goal cannot be judged: {why}."), Palette::of(ui).caution);
        }
        ui.horizontal(|ui| {
            if widgets::labelled_button(ui, Icon::Play, "Watch").clicked() {
                pane.actions.extend(pane.editor.shown.fight_index(&original.fight).map(Action::ShowFight));
                pane.act(Action::ShowPlayer(original.player, Pick::Typical));
                pane.act(Action::ShowHabit(original.habit()));
                pane.act(PlayAction::PlayFrom(0));
            }
            if widgets::labelled_button(ui, Icon::Trash2, "Remove goal").clicked() {
                pane.act(Edit::RemoveGoal(original.name.clone()));
                pane.view.open_goal = None;
            }
        });
    });
}

fn fields(ui: &mut Ui, pane: &mut Pane, mut goal: Goal) -> Goal {
    let tuning = &pane.editor.shown;
    let players =
        || tuning.players.players().chain([Player::Perfect]).map(|player| (player, player.title().to_owned()));
    let mut form = Form::new(1, LABEL);
    let renamed = |name| Edit::Goal(goal.name.clone(), Goal { name, ..goal.clone() });
    form.cell(ui, "Name", "", |ui, width| Field::new("Goal name", width).edits(ui, pane, &goal.name, renamed));
    goal.player = form
        .cell(ui, "Player", "", |ui, width| widgets::choice(ui, "Goal player", width, &goal.player, players()))
        .unwrap_or(goal.player);
    let is_timed = |player| tuning.players.skill(player).is_some();
    if is_timed(goal.player) || goal.against.is_some_and(is_timed) {
        let habits = Habit::ALL.into_iter().filter(|habit| habit.lacking(&tuning.hero).is_none());
        let habits = habits.map(|habit| (habit, habit.title().to_owned()));
        let pick = |ui: &mut Ui, width| widgets::choice(ui, "Goal habit", width, &goal.habit(), habits);
        goal.habit = form.cell(ui, "Habit", goal.habit().description(), pick).or(goal.habit);
    }
    let metrics = Metric::ALL.map(|metric| (metric, metric.title().to_owned()));
    goal.metric = form
        .cell(ui, "Figure", "", |ui, width| widgets::choice(ui, "Goal metric", width, &goal.metric, metrics))
        .unwrap_or(goal.metric);
    let fights = tuning.fights.iter().map(|fight| (fight.name.clone(), fight.name.clone()));
    if let Some(fight) =
        form.cell(ui, "Fight", "", |ui, width| widgets::choice(ui, "Goal fight", width, &goal.fight, fights))
    {
        goal.fight = fight;
    }
    let others = std::iter::once((None, "No other player".to_owned()))
        .chain(players().map(|(player, title)| (Some(player), title)));
    let help = "The bounds then apply to how much more this player has than the other";
    goal.against = form
        .cell(ui, "Versus", help, |ui, width| widgets::choice(ui, "Goal against", width, &goal.against, others))
        .unwrap_or(goal.against);
    let (mut form, unit) = (Form::new(2, LABEL), goal.metric.unit());
    goal.min = form
        .field(ui, "At least", "", |field, ui| field.hint("any").optional(ui, pane, goal.min, unit))
        .unwrap_or(goal.min);
    goal.max = form
        .field(ui, "At most", "", |field, ui| field.hint("any").optional(ui, pane, goal.max, unit))
        .unwrap_or(goal.max);
    // Only a timed player has a habit.
    goal.habit = goal.habit.filter(|_| is_timed(goal.player) || goal.against.is_some_and(is_timed));
    if !tuning.variants.is_empty() {
        let Goal { only, except, .. } = &mut goal;
        variants(ui, tuning, ["Only", "Any", "The variants to which it applies"], only, except);
        variants(ui, tuning, ["Except", "None", "The variants to which it does not apply"], except, only);
    }
    goal
}

/// A variant that is ticked here leaves the `opposite` list.
fn variants(
    ui: &mut Ui,
    tuning: &Tuning,
    [label, empty, help]: [&str; 3],
    ticked: &mut Vec<String>,
    opposite: &mut Vec<String>,
) {
    let text = if ticked.is_empty() { empty.into() } else { ticked.join(", ") };
    Form::new(1, LABEL).cell(ui, label, help, |ui, _| {
        let menu = ui.menu_button(text, |ui| {
            for name in tuning.variants.iter().map(|variant| &variant.name) {
                let mut is_ticked = ticked.contains(name);
                if ui.checkbox(&mut is_ticked, name).accessible_name(format!("{label} {name}")).changed() {
                    [&mut *ticked, &mut *opposite].into_iter().for_each(|list| list.retain(|other| other != name));
                    ticked.extend(is_ticked.then(|| name.clone()));
                }
            }
        });
        menu.response.accessible_name(format!("Goal {}", label.to_lowercase()));
    });
}
