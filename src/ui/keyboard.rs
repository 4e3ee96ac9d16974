//! Turns keys and buttons into commands and, during a take, into the guard button.

use eframe::egui::{Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers};

use super::commands::Command;
use super::panels::TimelineView;
use super::view::Pane;
use super::widgets::Field;
use crate::editor::{Action, PlayAction};

pub fn is_blocked(pane: &Pane) -> bool {
    pane.editor.prompt.is_some() || pane.view.dialog.is_some()
}

/// Reads events in order, not key levels, so that a tap within one frame is seen.
pub fn play(ctx: &Context, pane: &mut Pane, gamepad: Option<Vec<bool>>) {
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

/// Enter and Escape give the keyboard back to the shortcuts. Tab then goes on from where it was, not from the top.
pub fn resume_tabbing(ctx: &Context, pane: &mut Pane) {
    let (tabbed, clicked) = ctx.input(|input| (input.key_pressed(Key::Tab), input.pointer.any_pressed()));
    match ctx.memory(|memory| memory.focused()) {
        _ if is_blocked(pane) => {}
        Some(focused) => pane.view.last_focus = Some(focused),
        None if clicked => pane.view.last_focus = None,
        None => {
            if let Some(last) = pane.view.last_focus.filter(|&last| tabbed && ctx.read_response(last).is_some()) {
                ctx.memory_mut(|memory| memory.request_focus(last));
            }
        }
    }
}

/// The commands whose keys were pressed. Keys that the focused control needs are left to it.
pub fn commands(ctx: &Context, pane: &mut Pane, typing: bool) -> Vec<Command> {
    if is_blocked(pane) || ctx.any_popup_open() || ctx.dragged_id().is_some() && pane.editor.take.is_none() {
        return Vec::new();
    }
    let focused = ctx.memory(|memory| memory.focused());
    let free = focused.is_none_or(|id| id == TimelineView::id());
    let on_slider = focused.is_some() && focused == pane.view.focused_slider;
    let is_ours = |command: Command, keys: &KeyboardShortcut| match keys.logical_key {
        _ if typing => match command {
            Command::Undo | Command::Redo => !Field::has_draft(ctx),
            Command::SelectAll => false,
            _ => keys.modifiers.command,
        },
        Key::Space => free || on_slider,
        Key::ArrowLeft | Key::ArrowRight | Key::Home | Key::Enter | Key::Delete => free,
        _ => true,
    };
    let mut bindings: Vec<(Command, KeyboardShortcut)> = Command::all()
        .filter(|command| !command.is_clipboard() && command.is_enabled(pane.editor))
        .filter_map(|command| Some((command, command.shortcut()?)))
        .chain([(Command::Redo, KeyboardShortcut::new(Modifiers::COMMAND, Key::Y))])
        .filter(|(command, keys)| is_ours(*command, keys))
        .collect();
    // egui lets an extra Shift pass, so the longer chords go first.
    bindings.sort_by_key(|(_, keys)| !keys.modifiers.shift);
    let mut commands = Vec::new();
    ctx.input_mut(|input| {
        for (command, keys) in bindings {
            let is_repeat =
                |event: &&Event| matches!(event, Event::Key { key, repeat: true, .. } if *key == keys.logical_key);
            let unwanted = if command.repeats() { 0 } else { input.events.iter().filter(is_repeat).count() };
            let presses = input.count_and_consume_key(keys.modifiers, keys.logical_key).saturating_sub(unwanted);
            commands.extend(std::iter::repeat_n(command, presses));
        }
        for event in input.events.iter().filter(|_| !typing) {
            match event {
                Event::Copy => commands.push(Command::Copy),
                Event::Cut => commands.push(Command::Cut),
                Event::Paste(text) => pane.act(Action::Paste(text.clone())),
                _ => {}
            }
        }
    });
    if typing && !commands.is_empty() {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
    commands
}
