//! What a playtest kit shows: a question for a name, and then the fight with its keys.

use eframe::egui::{Button, CentralPanel, Frame, Key, Margin, Modifiers, Panel, TextEdit, Ui};
use lucide_icons::Icon;

use super::theme::{PADDING, Palette, ROW};
use super::view::Pane;
use super::{panels, widgets};
use crate::editor::{Kit, KitAction};
use crate::units::number::counted;

pub fn show(ui: &mut Ui, pane: &mut Pane, kit: &Kit) {
    let frame = Frame::NONE.fill(Palette::of(ui).panel);
    let Some(tester) = kit.tester() else {
        return drop(CentralPanel::no_frame().frame(frame.inner_margin(24)).show(ui, |ui| welcome(ui, pane)));
    };
    Panel::top("kit")
        .frame(frame.inner_margin(Margin::symmetric(PADDING, 6)))
        .show(ui, |ui| bar(ui, pane, kit, tester));
    CentralPanel::no_frame().show(ui, |ui| panels::stage(ui, pane));
}

fn welcome(ui: &mut Ui, pane: &mut Pane) {
    const WIDTH: f32 = 320.0;
    let id = ui.scope_id().with("tester");
    let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.add_space((ui.available_height() / 2.0 - 130.0).max(0.0));
        ui.label(widgets::strong(ui, "Playtest").size(24.0));
        ui.label("Play as many attempts as you like, then save the log and send it back.");
        let field = TextEdit::singleline(&mut name).hint_text("Your name").desired_width(WIDTH).margin(8);
        let field = ui.add(field).accessible_name("Your name");
        let has_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let begins = (widgets::primary_button(ui, "Begin").clicked() || has_entered) && !name.trim().is_empty();
        if begins {
            pane.act(KitAction::Begin(std::mem::take(&mut name)));
        } else if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        widgets::hint(ui, "You need a keyboard. The log holds your name and your presses, and nothing is sent.");
    });
    ui.data_mut(|data| data.insert_temp(id, name));
}

fn bar(ui: &mut Ui, pane: &mut Pane, kit: &Kit, tester: &str) {
    let (attempts, is_running) = (kit.attempts(), pane.editor.is_running());
    let state = match (attempts, kit.is_saved()) {
        (0, _) => String::new(),
        (_, true) => format!("{} saved. Send the file back.", counted(attempts as usize, "attempt")),
        _ if kit.cannot_be_kept => "Save before you leave: this browser keeps nothing.".into(),
        _ => format!("{} played", counted(attempts as usize, "attempt")),
    };
    let words = |ui: &mut Ui, _: &mut Pane| {
        widgets::line(ui, widgets::strong(ui, tester));
        widgets::line(ui, state.into());
    };
    widgets::split_row(ui, ROW, pane, words, |ui, pane| {
        let can_save = attempts > 0 && !is_running;
        let save = ui.add_enabled(can_save, widgets::button(Icon::Download, "Save the log"));
        let by_key = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S));
        pane.act_if(save.accessible_name("Save the log").clicked() || by_key && can_save, KitAction::SaveLog);
        let next = ui.add_enabled(kit.is_saved() && !is_running, Button::new("Next tester"));
        pane.act_if(next.on_disabled_hover_text("Save the log first").clicked(), KitAction::NextTester);
    });
}
