//! The Play workspace.

mod keys;
mod numbers;
mod timing;
mod toolbar;

use eframe::egui::{Context, Frame, Key, Margin, Panel, Ui};

use super::gamepad::Gamepad;
use super::view::Pane;
use super::{panels, widgets};

/// What the workspace remembers between frames.
#[derive(Default)]
pub struct PlayView {
    gamepad: Gamepad,
    /// The places of the keys that are down.
    held: Vec<Key>,
    tab: Tab,
    /// The entry of the encounter, and the move of its enemy, whose numbers are on show.
    foe: usize,
    technique: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Timing,
    Player,
    Enemies,
}

/// Called on every frame ahead of the shortcuts, to take the keys that playing needs.
pub fn input(ctx: &Context, pane: &mut Pane, view: &mut PlayView) {
    if let Some(take) = &pane.editor.take {
        keys::in_take(ctx, pane, take, view.gamepad.read());
    } else if let Some(live) = &pane.editor.sparring.live {
        keys::in_round(ctx, pane, live, &mut view.held, view.gamepad.read());
    }
}

pub fn show(ui: &mut Ui, pane: &mut Pane, view: &mut PlayView) {
    Panel::right("beside the arena").frame(Frame::NONE).resizable(false).exact_size(264.0).show(ui, |ui| {
        if pane.editor.sparring.live.is_none() {
            return timing::show(ui, pane);
        }
        let tabs = [(Tab::Timing, "My timing"), (Tab::Player, "Hero"), (Tab::Enemies, "Enemies")];
        widgets::tabs(ui, &mut view.tab, &tabs);
        match view.tab {
            Tab::Timing => timing::show(ui, pane),
            Tab::Player => widgets::scrolled(ui, "your numbers", |ui| numbers::player(ui, pane)),
            Tab::Enemies => widgets::scrolled(ui, "their numbers", |ui| numbers::enemies(ui, pane, view)),
        }
    });
    Frame::NONE
        .inner_margin(Margin::symmetric(8, 4))
        .show(ui, |ui| ui.horizontal_wrapped(|ui| toolbar::show(ui, pane)));
    panels::stage(ui, pane);
}
