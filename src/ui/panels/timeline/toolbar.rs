//! The transport and editing buttons, and a line that says whose run is on show.

use eframe::egui::{Frame, Margin, RichText, Ui};
use lucide_icons::Icon;

use super::moves;
use crate::editor::{Action, Editor, PlayAction, Subject};
use crate::model::{Fight, Habit, Metric, Player};
use crate::sim::{Pick, Setup, perfect};
use crate::ui::commands::Command;
use crate::ui::theme::{self, Palette, ROW};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::words;

const SPEEDS: [(f64, &str); 4] = [(1.0, "1×"), (0.5, "½×"), (0.25, "¼×"), (0.1, "0.1×")];

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (palette, editor) = (Palette::of(ui), pane.editor);
    let frame = Frame::NONE.inner_margin(Margin::symmetric(8, 4));
    frame.show(ui, |ui| widgets::split_row(ui, ROW, pane, transport, editing));
    if pane.view.timeline.shows_moves && editor.can_edit_fight() && !editor.shown.enemies.is_empty() {
        moves::palette(ui, pane);
    }
    if !editor.can_edit_holds() {
        frame
            .fill(palette.tint(palette.accent))
            .show(ui, |ui| widgets::split_row(ui, ROW, pane, subject, subject_buttons));
    }
}

/// Takes the toolbar's place in a saved picture, which must make sense by itself.
pub fn caption(ui: &mut Ui, pane: &Pane) {
    let (editor, tuning) = (pane.editor, &pane.editor.shown);
    let mut title = format!("{} · {} · {}", tuning.name, editor.replay.fight().name, editor.focus.player.title());
    title.extend(editor.rival.as_ref().map(|rival| format!(" · against {}", rival.name)));
    title.extend(editor.focus.mistake.map(|mistake| format!(" · with the mistake “{}”", mistake.name())));
    let values = Vec::from_iter(
        tuning
            .values
            .given()
            .map(|key| format!("{} {}", key.row().title, editor.show_amount(key.row().unit, tuning.values.get(key)))),
    );
    Frame::NONE.inner_margin(Margin::symmetric(12, 6)).show(ui, |ui| {
        widgets::line(ui, widgets::strong(ui, title));
        widgets::hint(ui, format!("{} · {} Hz", values.join(" · "), tuning.tick_rate));
    });
}

fn transport(ui: &mut Ui, pane: &mut Pane) {
    let (editor, tick) = (pane.editor, pane.editor.clock().tick());
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.spacing_mut().button_padding.x = 5.0;
    Command::HitBack.button(ui, pane, Icon::SkipBack, "");
    Command::TickBack.button(ui, pane, Icon::ChevronLeft, "");
    Command::PlayOrPause.button(ui, pane, if editor.playback.playing { Icon::Pause } else { Icon::Play }, "");
    Command::TickOn.button(ui, pane, Icon::ChevronRight, "");
    Command::HitOn.button(ui, pane, Icon::SkipForward, "");
    Command::Loop.button(ui, pane, Icon::Repeat, "");
    ui.add_space(4.0);
    if let Some(speed) =
        widgets::choice(ui, "Speed", 56.0, &editor.playback.speed, SPEEDS.map(|(speed, text)| (speed, text.to_owned())))
    {
        pane.act(PlayAction::SetSpeed(speed));
    }
    ui.add_space(10.0);
    let seconds = format!("{:.2} s  ", editor.replay.trace.seconds(tick));
    let readout =
        format!("{}frame {tick}", if ui.available_width() > 140.0 && !editor.settings.frames { &seconds } else { "" });
    widgets::line(ui, RichText::new(readout).font(theme::digits()));
}

fn editing(ui: &mut Ui, pane: &mut Pane) {
    ui.spacing_mut().button_padding.x = 5.0;
    Command::ZoomToFit.button(ui, pane, Icon::Scan, "");
    let roomy = ui.available_width() > 520.0;
    if pane.editor.fight_on_show().is_some_and(Fight::is_encounter) {
        Command::KeepRun.button(ui, pane, Icon::BookmarkPlus, if roomy { "Keep as a script" } else { "" });
        Command::AnotherRun.button(
            ui,
            pane,
            Icon::Dices,
            if ui.available_width() > 330.0 { "Another run" } else { "" },
        );
    } else if pane.editor.can_edit_fight() {
        if roomy {
            Command::AddHold.button(ui, pane, Icon::Plus, "Hold");
            Command::AddAttack.button(ui, pane, Icon::Plus, "Attack");
        }
        if !pane.editor.shown.enemies.is_empty() {
            let button = widgets::button(Icon::Swords, "Moves").selected(pane.view.timeline.shows_moves);
            let response = ui.add(button).on_hover_text("The enemies' moves, to drag onto the timeline");
            pane.view.timeline.shows_moves ^= response.accessible_name("Moves").clicked();
        }
    }
}

fn subject(ui: &mut Ui, pane: &mut Pane) {
    let (editor, fight) = (pane.editor, &pane.editor.replay.fight().name);
    let (player, run) = (editor.focus.player.title(), editor.run_shown().saturating_add(1));
    let words = match editor.focus.subject {
        Subject::Check(_) | Subject::Logged => fight.clone(),
        Subject::Example(_) => format!("Example: {fight}"),
        Subject::Fight if editor.fight_on_show().is_some_and(Fight::is_encounter) => {
            format!("{player}, run {run}: {}", words::ending(&editor.replay.trace))
        }
        Subject::Fight if editor.focus.swapped => format!("{player}; swap back to edit the attacks"),
        Subject::Fight if editor.shows_scaled_enemies() => {
            format!("{player}; show the base values to edit the attacks")
        }
        Subject::Fight if runs_differ(editor) => format!("{player}, run {run}"),
        Subject::Fight => player.into(),
    };
    ui.add_space(4.0);
    widgets::line(ui, widgets::strong(ui, words));
    let caution = |text| RichText::new(text).color(Palette::of(ui).caution);
    if editor.focus.player == Player::Perfect && editor.focus.subject == Subject::Fight {
        match editor.perfect_play().fresh() {
            None => drop(widgets::line(ui, caution("searching…"))),
            Some(found) if found.own.is_proven => {}
            Some(_) => drop(widgets::line(ui, caution("the best found, not proven")).on_hover_text(perfect::UNPROVEN)),
        }
    }
}

fn subject_buttons(ui: &mut Ui, pane: &mut Pane) {
    let (editor, focus) = (pane.editor, &pane.editor.focus);
    if focus.subject != Subject::Fight {
        return Command::Back.button(ui, pane, Icon::Undo2, "Back to the fight");
    }
    if editor.can_edit_fight() {
        let back = widgets::icon_button(ui, Icon::X, "Back to the scripted presses", Palette::of(ui).text);
        pane.act_if(back.clicked(), Action::ShowPlayer(Player::Script, Pick::Typical));
        let copy = ui.button("Keep these presses").on_hover_text("Makes them the script's own");
        pane.act_if(copy.clicked(), Action::KeepRunAsHolds);
    }
    let picks = [(Pick::Worst, "Worst"), (Pick::Best, "Best"), (Pick::Typical, "Typical")];
    for (pick, name) in picks.into_iter().filter(|_| runs_differ(editor)) {
        let is_shown = focus.pick == pick && focus.run.is_none();
        if ui.selectable_label(is_shown, name).clicked() {
            pane.act(Action::ShowPlayer(focus.player, pick));
            pane.act(Action::ShowHabit(focus.habit));
        }
    }
    if !editor.replay.habits.is_empty() && !editor.shown.hero.only_guards() {
        pane.actions.extend(habit(ui, editor).map(Action::ShowHabit));
    }
}

/// Each choice says how it fares, so that the list shows what keeping to one habit costs.
fn habit(ui: &mut Ui, editor: &Editor) -> Option<Habit> {
    let (figures, player) = (editor.habits(editor.focus.player).latest, editor.focus.player);
    let (best, can_be_won) = (editor.fare(player, false).latest, editor.shown.can_be_won(editor.fight_on_show()?));
    let (metric, verb) = if can_be_won { (Metric::WinShare, "win") } else { (Metric::DeathShare, "die") };
    let options = editor.replay.habits.iter().map(|&habit| {
        let stats = match habit {
            Habit::Best => best.as_ref().map(|fare| &fare.stats),
            _ => figures.as_deref().and_then(|all| all.iter().find(|it| it.0 == habit)).map(|it| &it.1),
        };
        let share = stats.map(|stats| format!(" · {} {verb}", words::roughly(metric, stats[metric].mean)));
        (habit, format!("{}{}", habit.title(), share.unwrap_or_default()))
    });
    widgets::choice(ui, "Habit", 212.0, &editor.focus.habit, options)
}

fn runs_differ(editor: &Editor) -> bool {
    editor
        .fight_on_show()
        .is_some_and(|fight| Setup::new(&editor.shown, None).has_run_to_pick(fight, editor.focus.player))
}
