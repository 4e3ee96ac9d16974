//! The keys, mouse buttons and gamepad of someone who is playing.
//!
//! Events are read in order, not as levels, so that a tap within one frame is seen.

use std::time::Duration;

use eframe::egui::{Context, Event, FocusDirection, InputState, Key, PointerButton};

use crate::editor::{Action, Aim, KitAction, LiveRound, PlayAction, SparAction, Take};
use crate::model::Point;
use crate::sim::Act;
use crate::ui::gamepad::Reading;
use crate::ui::keyboard::is_blocked;
use crate::ui::view::Pane;

/// Right, left, up and down. The letters are places on the keyboard, so on AZERTY they are D, Q, Z and S.
const WALKS: [[Key; 2]; 4] =
    [[Key::D, Key::ArrowRight], [Key::A, Key::ArrowLeft], [Key::W, Key::ArrowUp], [Key::S, Key::ArrowDown]];

fn is_elsewhere(ctx: &Context, pane: &Pane) -> bool {
    ctx.input(|input| input.events.contains(&Event::WindowFocused(false)))
        || is_blocked(pane)
        || ctx.text_edit_focused()
}

fn keep_focus_off_controls(ctx: &Context) {
    ctx.memory_mut(|memory| {
        memory.move_focus(FocusDirection::None);
        memory.stop_text_input();
    });
}

pub fn in_take(ctx: &Context, pane: &mut Pane, take: &Take, gamepad: Option<Reading>) {
    if is_elsewhere(ctx, pane) {
        return pane.act_if(take.is_running() || take.is_button_down(), PlayAction::LoseFocus);
    }
    if take.is_over() && !take.is_button_down() {
        return;
    }
    keep_focus_off_controls(ctx);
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
    gamepad.into_iter().flat_map(|it| it.buttons).for_each(|(_, down)| pane.act(PlayAction::Button(down)));
}

pub fn in_round(ctx: &Context, pane: &mut Pane, live: &LiveRound, held: &mut Vec<Key>, gamepad: Option<Reading>) {
    let (session, is_running) = (&pane.editor.sparring, live.is_running());
    if is_elsewhere(ctx, pane) || ctx.any_popup_open() {
        return pane.act_if(is_running || session.controls.guard, PlayAction::LoseFocus);
    }
    if is_running {
        keep_focus_off_controls(ctx);
    }
    let focused = ctx.memory(|memory| memory.focused());
    let is_free = focused.is_none() || focused == pane.view.focused_slider;
    let mut walk = ctx.input_mut(|input| {
        follow_places(input, held);
        input.events.retain(|event| !take_event(event, pane, is_running, is_free));
        if is_running && !input.modifiers.command { walk(held) } else { Point::ZERO }
    });
    if let Some(reading) = gamepad {
        // A gamepad does not wake the window.
        ctx.request_repaint_after(Duration::from_millis(50));
        pane.act_if(reading.start, PlayAction::StartTake);
        for (act, down) in reading.buttons {
            match act {
                Some(act) => pane.act_if(down && is_running, SparAction::Act(act)),
                None => pane.act(PlayAction::Button(down)),
            }
        }
        if reading.aim.length() > 0.5 {
            pane.act(SparAction::Aim(Aim::Along(reading.aim)));
        } else if reading.walk != Point::ZERO || matches!(session.controls.aim, Aim::Along(_)) {
            pane.act_if(session.controls.aim != Aim::Nearest, SparAction::Aim(Aim::Nearest));
        }
        walk += reading.walk;
    }
    pane.act_if(walk != session.controls.walk, SparAction::Walk(walk));
}

/// egui knows which letters are down, and not which places.
fn follow_places(input: &InputState, held: &mut Vec<Key>) {
    for event in &input.events {
        if let Event::Key { key, physical_key, pressed, .. } = *event {
            let place = physical_key.unwrap_or(key);
            held.retain(|&other| other != place);
            held.extend(pressed.then_some(place));
        }
    }
    // A release may have gone to another window.
    if input.keys_down.is_empty() {
        held.clear();
    }
}

fn walk(held: &[Key]) -> Point {
    let [right, left, up, down] = WALKS.map(|keys| f64::from(keys.iter().any(|key| held.contains(key))));
    Point { x: right - left, y: up - down }
}

/// Returns whether the event is used up. `is_free` says that no control is waiting for Space or Enter.
fn take_event(event: &Event, pane: &mut Pane, is_running: bool, is_free: bool) -> bool {
    let session = &pane.editor.sparring;
    match *event {
        Event::Key { key: Key::Space, pressed: false, .. }
        | Event::PointerButton { button: PointerButton::Secondary, pressed: false, .. } => {
            pane.act(PlayAction::Button(false));
            false
        }
        Event::Key { key, physical_key, pressed: true, repeat, modifiers } if !modifiers.command => {
            let action: Action = match (key, session.blind) {
                _ if is_running && WALKS.as_flattened().contains(&physical_key.unwrap_or(key)) => return true,
                (Key::Enter, _) if is_free && session.kit.is_some() => KitAction::NextAttempt.into(),
                (Key::R, _) => SparAction::Retry.into(),
                (Key::X, Some(test)) => SparAction::PlaySide(1 - test.side).into(),
                (Key::Enter, _) if is_free => PlayAction::KeepTake.into(),
                (Key::Space, _) if is_free => PlayAction::Button(true).into(),
                _ if !is_running => return false,
                (Key::J, _) => SparAction::Act(Act::Light).into(),
                (Key::K | Key::E, _) => SparAction::Act(Act::Heavy).into(),
                (Key::L | Key::ShiftLeft | Key::ShiftRight, _) => SparAction::Act(Act::Dodge).into(),
                (Key::H, _) => SparAction::Act(Act::Heal).into(),
                _ => return false,
            };
            // A hand on these keys is not on the mouse.
            pane.act_if(matches!(key, Key::J | Key::K | Key::L), SparAction::Aim(Aim::Nearest));
            pane.act_if(!repeat, action);
            true
        }
        Event::PointerButton { pos, button, pressed: true, .. } if is_running && pane.view.stage_rect.contains(pos) => {
            match button {
                PointerButton::Primary => pane.act(SparAction::Act(Act::Light)),
                PointerButton::Secondary => pane.act(PlayAction::Button(true)),
                _ => pane.act(SparAction::Act(Act::Heavy)),
            }
            false
        }
        _ => false,
    }
}
