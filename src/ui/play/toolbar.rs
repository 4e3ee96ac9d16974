//! The buttons above the arena.

use eframe::egui::{Button, Response, Ui};
use lucide_icons::Icon;

use crate::editor::{Action, BlindTest, LiveRound, PlayAction, RoundStatus, SparAction};
use crate::ui::commands::Command;
use crate::ui::view::Pane;
use crate::ui::widgets;

const SIDES: [&str; 2] = ["A", "B"];

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let editor = pane.editor;
    if let Some(live) = &editor.sparring.live {
        round(ui, pane, live);
    } else if editor.take.is_some() {
        ui.label(widgets::strong(ui, format!("You are playing {}", editor.replay.fight().name)));
        Command::Retry.button(ui, pane, Icon::RotateCcw, "Retry");
        Command::KeepTake.button(ui, pane, Icon::Plus, "Keep as a fight");
        Command::Back.button(ui, pane, Icon::X, "Leave");
    } else {
        Command::PlayIt.button(ui, pane, Icon::Play, "Start");
        let encounter = editor.shown.fights.iter().position(|fight| fight.is_encounter());
        widgets::hint(ui, "In a script you stand and guard. In an encounter you also move and strike back.");
        if let Some(index) = encounter
            && ui.button(format!("Play {}", editor.shown.fights[index].name)).clicked()
        {
            pane.act(Action::ShowFight(index));
        }
    }
}

fn button(ui: &mut Ui, (icon, text): (Icon, &str), help: &str, enabled: bool, selected: bool) -> Response {
    let response = ui.add_enabled(enabled, widgets::button(icon, text).selected(selected));
    response.on_hover_text(help).on_disabled_hover_text(help).accessible_name(text)
}

fn round(ui: &mut Ui, pane: &mut Pane, live: &LiveRound) {
    let session = &pane.editor.sparring;
    if live.status == RoundStatus::Ready {
        Command::PlayIt.button(ui, pane, Icon::Play, "Start");
    } else {
        let retry = button(ui, (Icon::RotateCcw, "Retry"), "The same moves again   R", true, false);
        pane.act_if(retry.clicked(), SparAction::Retry);
        Command::PlayIt.button(ui, pane, Icon::Shuffle, "New attempt");
    }
    if let Some(test) = session.blind {
        return blind_test(ui, pane, test);
    }
    let help = "Add this attempt as a script: the hits that met you, and your guard   Enter";
    let keep = button(ui, (Icon::Plus, "Keep as a fight"), help, session.can_keep(), false);
    pane.act_if(keep.clicked(), PlayAction::KeepTake);
    let help = "Play these values and a baseline without knowing which is which. Pin a baseline first (B).";
    let blind = button(ui, (Icon::EyeOff, "Blind test"), help, pane.editor.rival.is_some(), false);
    // The microsecond of a click is as good as a coin.
    pane.act_if(blind.clicked(), SparAction::BeginBlindTest((ui.time() * 1e6) as u64 % 2 == 1));
}

fn blind_test(ui: &mut Ui, pane: &mut Pane, test: BlindTest) {
    ui.separator();
    for (side, letter) in SIDES.into_iter().enumerate() {
        let response = ui.add(Button::new(letter).selected(test.side == side)).on_hover_text("Switch sides   X");
        pane.act_if(response.accessible_name(format!("Side {letter}")).clicked(), SparAction::PlaySide(side));
    }
    if let (Some(side), Some(rival)) = (test.preferred, &pane.editor.rival) {
        let name = if side == test.baseline_side { &rival.name } else { &pane.editor.shown.name };
        ui.label(widgets::strong(ui, format!("You preferred {}: {name}", SIDES[side])));
    } else {
        for (side, letter) in SIDES.into_iter().enumerate() {
            let prefer = ui.add_enabled(test.played == [true; 2], Button::new(format!("I prefer {letter}")));
            pane.act_if(prefer.on_disabled_hover_text("Play both first").clicked(), SparAction::Prefer(side));
        }
    }
    pane.act_if(
        button(ui, (Icon::X, "End test"), "End the blind test", true, false).clicked(),
        SparAction::EndBlindTest,
    );
}
