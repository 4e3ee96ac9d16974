//! The transport and editing buttons, and a line that says whose run is on show.

use eframe::egui::{Frame, Margin, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::{Action, Editor, PlayAction, Subject};
use crate::model::{Fight, Param, Player, ValueInfo};
use crate::sim::{Pick, Setup};
use crate::ui::commands::Command;
use crate::ui::theme::{self, Palette, ROW};
use crate::ui::view::Pane;
use crate::ui::widgets;

const SPEEDS: [(f64, &str); 4] = [(1.0, "1×"), (0.5, "½×"), (0.25, "¼×"), (0.1, "0.1×")];

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (palette, editor) = (Palette::of(ui), pane.editor);
    let frame = Frame::NONE.inner_margin(Margin::symmetric(8, 4));
    if editor.take.is_none() {
        let roomy = ui.available_width() > 680.0;
        frame.show(ui, |ui| widgets::split_row(ui, ROW, pane, transport, |ui, pane| editing(ui, pane, roomy)));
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
    let values = Param::SIX
        .map(|key| format!("{} {}", ValueInfo::of(key).title, ValueInfo::of(key).unit.show(tuning.values.get(key))));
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
    let readout = format!("{}tick {tick}", if ui.available_width() > 140.0 { &seconds } else { "" });
    widgets::line(ui, RichText::new(readout).font(theme::digits()));
}

fn editing(ui: &mut Ui, pane: &mut Pane, roomy: bool) {
    ui.spacing_mut().button_padding.x = 5.0;
    Command::ZoomToFit.button(ui, pane, Icon::Scan, "");
    Command::Repeat.button(ui, pane, Icon::CopyPlus, if roomy { "Repeat" } else { "" });
    if ui.available_width() > 440.0 {
        Command::AddHold.button(ui, pane, Icon::Plus, "Hold");
        Command::AddAttack.button(ui, pane, Icon::Plus, "Attack");
    }
}

fn subject(ui: &mut Ui, pane: &mut Pane) {
    let (editor, fight) = (pane.editor, &pane.editor.replay.fight().name);
    let words = match editor.focus.subject {
        _ if editor.take.is_some() => format!("You are playing {}", editor.shown.fights[editor.focus.fight].name),
        Subject::Check(_) => fight.clone(),
        Subject::Example(_) => format!("Example: {fight}"),
        Subject::Fight if editor.shown.fights.is_empty() => "This tuning has no fight yet".into(),
        Subject::Fight if runs_differ(editor) => {
            format!("{}, run {}", editor.focus.player.title(), editor.run_shown() + 1)
        }
        Subject::Fight => editor.focus.player.title().into(),
    };
    ui.add_space(4.0);
    widgets::line(ui, widgets::strong(ui, words));
}

fn subject_buttons(ui: &mut Ui, pane: &mut Pane) {
    let (editor, focus) = (pane.editor, &pane.editor.focus);
    if editor.take.is_some() {
        Command::Back.button(ui, pane, Icon::X, "Leave");
        Command::KeepTake.button(
            ui,
            pane,
            Icon::Plus,
            if ui.available_width() > 420.0 { "Keep as a fight" } else { "Keep" },
        );
        Command::Retry.button(ui, pane, Icon::RotateCcw, "Retry");
    } else if focus.subject != Subject::Fight {
        Command::Back.button(ui, pane, Icon::Undo2, "Back to the fight");
    } else if editor.shown.fights.is_empty() {
        Command::NewFight.button(ui, pane, Icon::Plus, "New fight");
    } else {
        let back = widgets::icon_button(ui, Icon::X, "Back to the fight's own holds", Palette::of(ui).text);
        pane.act_if(back.clicked(), Action::ShowPlayer(Player::Script, Pick::Typical));
        pane.act_if(
            ui.button("Copy to holds").on_hover_text("Makes this run the fight's own holds").clicked(),
            Action::KeepRunAsHolds,
        );
        let picks = [(Pick::Worst, "Worst"), (Pick::Best, "Best"), (Pick::Typical, "Typical")];
        for (pick, name) in picks.into_iter().filter(|_| runs_differ(editor)) {
            pane.act_if(
                ui.selectable_label(focus.pick == pick, name).clicked(),
                Action::ShowPlayer(focus.player, pick),
            );
        }
    }
}

fn runs_differ(editor: &Editor) -> bool {
    editor.fight_on_show().is_some_and(Fight::is_encounter)
        || Setup::new(&editor.shown, None).presses_vary(editor.focus.player)
}
