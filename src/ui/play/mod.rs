//! The Play workspace.

mod timing;

use eframe::egui::{Context, Event, FocusDirection, Frame, Key, Margin, Panel, Ui};
use lucide_icons::Icon;

use super::commands::Command;
use super::gamepad::Gamepad;
use super::keyboard::is_blocked;
use super::view::Pane;
use super::{panels, widgets};
use crate::editor::PlayAction;

/// What the workspace remembers between frames.
#[derive(Default)]
pub struct PlayView {
    gamepad: Gamepad,
}

/// Called on every frame ahead of the shortcuts, to take the keys that playing needs.
pub fn input(ctx: &Context, pane: &mut Pane, view: &mut PlayView) {
    take_keys(ctx, pane, pane.editor.take.as_ref().and_then(|_| view.gamepad.read()));
}

pub fn show(ui: &mut Ui, pane: &mut Pane, _view: &mut PlayView) {
    Panel::right("my timing")
        .frame(Frame::NONE)
        .resizable(false)
        .exact_size(280.0)
        .show(ui, |ui| timing::show(ui, pane));
    Frame::NONE.inner_margin(Margin::symmetric(8, 4)).show(ui, |ui| {
        ui.horizontal(|ui| {
            if pane.editor.take.is_none() {
                return Command::PlayIt.button(ui, pane, Icon::Play, "Start");
            }
            ui.label(widgets::strong(ui, format!("You are playing {}", pane.editor.replay.fight().name)));
            Command::Retry.button(ui, pane, Icon::RotateCcw, "Retry");
            Command::KeepTake.button(ui, pane, Icon::Plus, "Keep as a fight");
            Command::Back.button(ui, pane, Icon::X, "Leave");
        });
    });
    panels::stage(ui, pane);
}

/// Reads events in order, not key levels, so that a tap within one frame is seen.
fn take_keys(ctx: &Context, pane: &mut Pane, gamepad: Option<Vec<bool>>) {
    let Some(take) = &pane.editor.take else { return };
    let lost_focus = ctx.input(|input| input.events.contains(&Event::WindowFocused(false)));
    if lost_focus || is_blocked(pane) || ctx.text_edit_focused() {
        return pane.act_if(take.is_running() || take.is_button_down(), PlayAction::LoseFocus);
    }
    if take.is_over() && !take.is_button_down() {
        return;
    }
    ctx.memory_mut(|memory| {
        memory.move_focus(FocusDirection::None);
        memory.stop_text_input();
    });
    let (stage, menu_open) = (pane.view.stage_rect, ctx.any_popup_open());
    ctx.input_mut(|input| {
        let turn = i8::from(input.key_down(Key::ArrowRight)) - i8::from(input.key_down(Key::ArrowLeft));
        pane.act_if(turn != take.turning, PlayAction::Turn(turn));
        let space_down = input.key_down(Key::Space);
        input.events.retain(|event| {
            match *event {
                Event::Key { key: Key::Space, pressed, repeat, .. } => {
                    pane.act_if(!repeat, PlayAction::Button(pressed))
                }
                Event::Key { key: Key::ArrowLeft | Key::ArrowRight, .. } => {}
                Event::PointerButton { pos, pressed, .. } => {
                    let counts = if pressed { stage.contains(pos) && !menu_open } else { !space_down };
                    pane.act_if(counts, PlayAction::Button(pressed));
                    return true;
                }
                _ => return true,
            }
            false
        });
    });
    gamepad.into_iter().flatten().for_each(|down| pane.act(PlayAction::Button(down)));
}
