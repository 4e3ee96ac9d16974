//! Turns keys into commands.

use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Popup};

use super::commands::Command;
use super::view::{Pane, TimelineView};
use super::widgets::Field;
use crate::editor::{Action, Workspace};

pub fn is_blocked(pane: &Pane) -> bool {
    pane.editor.prompt.is_some() || pane.view.dialog.is_some()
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
    if is_blocked(pane) || Popup::is_any_open(ctx) || ctx.dragged_id().is_some() && pane.editor.take.is_none() {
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
        // A table of moves takes what is typed.
        _ if pane.editor.focus.workspace == Workspace::Enemies && !free && !on_slider => keys.modifiers.command,
        Key::ArrowLeft | Key::ArrowRight | Key::Home | Key::Enter | Key::Delete => free,
        _ => true,
    };
    let with_ctrl = |it: Command| Some((it, KeyboardShortcut::new(Modifiers::COMMAND, it.shortcut()?.logical_key)));
    let mut bindings: Vec<(Command, KeyboardShortcut)> = Command::all()
        .filter(|command| !command.is_clipboard() && command.is_enabled(pane.editor))
        .filter_map(|command| Some((command, command.shortcut()?)))
        .chain([(Command::Redo, KeyboardShortcut::new(Modifiers::COMMAND, Key::Y))])
        .chain(Command::all().filter(|it| it.workspace().is_some()).filter_map(with_ctrl))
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
        for event in input.events.iter().filter(|_| !typing && pane.editor.focus.workspace != Workspace::Enemies) {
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
