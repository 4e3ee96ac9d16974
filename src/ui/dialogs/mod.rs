//! Whatever takes the whole window's attention: the editor's questions, and a few forms.

mod export;
mod gallery;
mod help;
mod import;
mod path;
mod repeat;
mod settings;
mod solver;
mod variant;

use eframe::egui::{Align, Context, Frame, Id, Key, Layout, Modal, ScrollArea, TextEdit, Ui};

pub use gallery::bundled;

use super::view::{Dialog, Pane};
use super::widgets;
use crate::editor::{Action, Choice, Edit, FightSetting, Prompt};

/// What a dialog's body returns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Stay,
    Close,
}

impl Flow {
    fn close_if(condition: bool) -> Self {
        if condition { Self::Close } else { Self::Stay }
    }
}

/// A question of the editor's goes in front of any dialog, which comes back once it is answered.
pub fn show(ctx: &Context, pane: &mut Pane) {
    if let Some(prompt) = &pane.editor.prompt {
        let actions_before = pane.actions.len();
        let flow = match prompt {
            Prompt::Question { title, message, choices, dismissal } => {
                modal(ctx, title, 440.0, |ui| question(ui, pane, message, choices, dismissal))
            }
            Prompt::Import(preview) => import::show(ctx, pane, preview),
        };
        return pane.act_if(flow == Flow::Close && pane.actions.len() == actions_before, Action::Answer(None));
    }
    let Some(mut dialog) = pane.view.dialog.take() else { return };
    let actions_before = pane.actions.len();
    let flow = match &mut dialog {
        Dialog::Export => modal(ctx, "Export", 680.0, |ui| export::show(ui, pane)),
        Dialog::Gallery => modal(ctx, "Bundled tunings", 560.0, |ui| gallery::show(ui, pane)),
        Dialog::Help => modal(ctx, "Keys and mouse", 820.0, help::show),
        Dialog::Path(path) => modal(ctx, path.purpose.title(), 560.0, |ui| path.show(ui, pane)),
        Dialog::RenameFight(name) => modal(ctx, "Rename the fight", 360.0, |ui| {
            rename(ui, pane, name, |name| Edit::Fight(FightSetting::Name(name)))
        }),
        Dialog::Variant => modal(ctx, "Variant", 460.0, |ui| variant::show(ui, pane)),
        Dialog::Repeat(repeat) => modal(ctx, "Repeat the selection", 380.0, |ui| repeat.show(ui, pane)),
        Dialog::Settings => modal(ctx, "Tuning settings", 500.0, |ui| settings::show(ui, pane)),
        Dialog::Solver => modal(ctx, &solver::title(pane.editor), 520.0, |ui| solver::show(ui, pane)),
    };
    match (flow, dialog) {
        (Flow::Stay, dialog) => pane.view.dialog = Some(dialog),
        (Flow::Close, Dialog::Solver) => pane.act(Action::DismissProposal),
        (Flow::Close, Dialog::Path(_)) if pane.actions.len() == actions_before => pane.act(Action::Answer(None)),
        (Flow::Close, _) => ctx.request_repaint(),
    }
}

fn modal(ctx: &Context, title: &str, width: f32, body: impl FnOnce(&mut Ui) -> Flow) -> Flow {
    let frame = Frame::window(&ctx.global_style());
    let shown = Modal::new(Id::unique(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 80.0));
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.add(eframe::egui::Label::new(widgets::strong(ui, title).size(16.0)).wrap());
        ui.add_space(4.0);
        body(ui)
    });
    Flow::close_if(shown.inner == Flow::Close || shown.should_close())
}

/// The part of a dialog that scrolls when the window is short.
fn tall(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let height = ui.ctx().content_rect().height() - 170.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show(ui, content);
}

/// A dialog's last row, filled from the right. `content` returns whether the dialog is done with.
fn last_row(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> bool) -> Flow {
    ui.add_space(8.0);
    let size = [ui.available_width(), 24.0].into();
    Flow::close_if(ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), content).inner)
}

/// A last row that `dismissal` ends. `choices` returns whether one was taken.
fn buttons(ui: &mut Ui, dismissal: &str, choices: impl FnOnce(&mut Ui) -> bool) -> Flow {
    last_row(ui, |ui| choices(ui) | ui.button(dismissal).clicked())
}

/// The suggested button. It takes the keyboard when nothing else in the dialog has it.
fn suggested(ui: &mut Ui, label: &str) -> bool {
    let response = widgets::primary_button(ui, label);
    if !ui.is_sizing_pass()
        && ui.memory(|memory| memory.focused().is_none())
        && ui.input(|input| input.keys_down.is_empty())
    {
        response.request_focus();
    }
    response.clicked()
}

/// A line of text that has the keyboard from the start. Returns whether Enter was pressed in it.
fn entry(ui: &mut Ui, name: &str, text: &mut String, select: impl FnOnce(&str) -> std::ops::Range<usize>) -> bool {
    use eframe::egui::text::{CCursor, CCursorRange};

    let id = ui.scope_id().with(name);
    let pass = ui.ctx().cumulative_pass_nr();
    let last_ready = ui.data_mut(|data| data.remove_temp::<u64>(id));
    let mut output = TextEdit::singleline(text)
        .id(id)
        .desired_width(f32::INFINITY)
        .margin(eframe::egui::Margin::symmetric(8, 5))
        .show(ui);
    let response = output.response.response.clone().accessible_name(name);
    if !ui.is_sizing_pass() {
        ui.data_mut(|data| data.insert_temp(id, pass));
    }
    if last_ready.is_none_or(|last| last + 1 < pass) {
        let range = select(text);
        response.request_focus();
        output.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(range.start), CCursor::new(range.end))));
        output.state.store(ui.ctx(), id);
    }
    response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

fn question(ui: &mut Ui, pane: &mut Pane, message: &str, choices: &[Choice], dismissal: &str) -> Flow {
    tall(ui, |ui| drop(ui.add(eframe::egui::Label::new(message).wrap().selectable(true))));
    if choices.is_empty() {
        return last_row(ui, |ui| suggested(ui, dismissal));
    }
    buttons(ui, dismissal, |ui| {
        for (index, choice) in choices.iter().enumerate() {
            let clicked = if index == 0 { suggested(ui, choice.label) } else { ui.button(choice.label).clicked() };
            pane.act_if(clicked, Action::Answer(Some(Box::new(choice.action.clone()))));
        }
        false
    })
}

fn rename(ui: &mut Ui, pane: &mut Pane, name: &mut String, edit: fn(String) -> Edit) -> Flow {
    let entered = entry(ui, "New name", name, |name| 0..name.chars().count());
    buttons(ui, "Cancel", |ui| {
        let confirmed = widgets::primary_button(ui, "Rename").clicked() || entered;
        pane.act_if(confirmed, edit(name.trim().into()));
        confirmed
    })
}
