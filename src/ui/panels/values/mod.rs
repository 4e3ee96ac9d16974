//! The six values, any extra rules, and why each is what it is.

mod band;
pub mod number;
mod reason;
mod rules;
mod slider;

use eframe::egui::{RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::{Slider, consequence, stretch};
use crate::editor::{Action, Edit};
use crate::model::{Factor, Param};
use crate::ui::commands::Command;
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field};
use crate::units::number::{rounded, tidy};
use crate::units::{Unit, ticks};

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    widgets::scrolled(ui, "values", |ui| {
        // Swapped-in values belong to the baseline, which is not being edited.
        if pane.editor.focus.swapped {
            ui.disable();
        }
        if !pane.editor.sliders().contains(&pane.view.value) {
            pane.view.value = Param::ParryWindow;
        }
        let gap = if ui.ctx().content_rect().height()
            > 800.0 + 80.0 * (pane.editor.sliders().len() - Param::SIX.len()) as f32
        {
            10.0
        } else {
            2.0
        };
        for key in pane.editor.sliders() {
            ui.push_id(key.name(), |ui| value(ui, pane, key));
            ui.add_space(gap);
        }
        rules::settings(ui, pane);
        let solve =
            |ui: &mut Ui, pane: &mut Pane| Command::Solve.button(ui, pane, Icon::WandSparkles, "Find values that pass");
        widgets::split_row(ui, theme::ROW, pane, solve, rules::add_menu);
        // Below the buttons, as it arrives with the bands and would move them from under the pointer.
        band::left_out(ui, pane.editor);
        ui.add_space(gap / 2.0);
        ui.separator();
        reason::of_value_in_hand(ui, pane);
    });
}

fn value(ui: &mut Ui, pane: &mut Pane, key: Param) {
    let (palette, info, tuning) = (Palette::of(ui), key.row(), &*pane.editor.shown);
    let (amount, actions_before) = (tuning.values.get(key), pane.actions.len());
    ui.spacing_mut().item_spacing.y = 0.0;
    let title = |ui: &mut Ui, pane: &mut Pane| {
        let colour = if pane.view.value == key { palette.strong } else { palette.text };
        let label =
            eframe::egui::Label::new(widgets::strong(ui, info.title).color(colour)).sense(eframe::egui::Sense::CLICK);
        if ui.add(label).on_hover_text(help(pane, key)).clicked() {
            pane.view.value = key;
        }
    };
    widgets::split_row(ui, 22.0, pane, title, |ui, pane| {
        if let Some(typed) = Field::new(&format!("{} value", info.title), 72.0).amount(ui, pane, amount, info.unit) {
            pane.act(Edit::value(key, typed));
        }
        if info.unit == Unit::Seconds {
            let (frames, shown) =
                (ticks::in_length(amount, tuning.tick_rate), pane.editor.show_amount(info.unit, amount));
            let seconds = f64::from(frames) / f64::from(tuning.tick_rate);
            // Whichever of the two the field does not show.
            let other = if shown.ends_with('f') { format!("{} s", rounded(seconds, 2)) } else { format!("{frames} f") };
            if !(pane.editor.settings.frames && shown.ends_with('f')) {
                ui.label(RichText::new(other).font(theme::digits()).color(palette.weak));
            }
        }
    });
    let track = slider::show(ui, pane, &key.into());
    band::show(ui, pane, &track);
    let consequence = |ui: &mut Ui, pane: &mut Pane| {
        let words = consequence(tuning, key, pane.editor.settings.frames);
        drop(widgets::line(ui, RichText::new(words).font(theme::small()).color(palette.weak)))
    };
    widgets::split_row(ui, 18.0, pane, consequence, |ui, pane| lock_and_reset(ui, pane, key));
    if let Some(stretch) = stretch(tuning, key).filter(|_| !pane.editor.settings.frames) {
        widgets::note(ui, stretch, palette.caution);
    }
    if pane.actions.len() > actions_before {
        pane.view.value = key;
    }
}

fn help(pane: &Pane, key: Param) -> String {
    let info = key.row();
    let forms = match info.unit {
        Unit::Seconds => "0.15, 150ms or 9f",
        Unit::Share => "0.8 or 80%",
        _ => "any number",
    };
    format!(
        "{}.\nDefault {}. Type {forms}. In files: {}.",
        info.meaning,
        pane.editor.show_amount(info.unit, Slider::default_value(key)),
        key.name()
    )
}

fn lock_and_reset(ui: &mut Ui, pane: &mut Pane, key: Param) {
    let (palette, editor, title) = (Palette::of(ui), pane.editor, key.row().title);
    ui.spacing_mut().item_spacing.x = 0.0;
    let locked = editor.focus.locked.contains(&key);
    let (symbol, verb, colour) = if locked {
        (Icon::Lock, "Unlock", palette.caution)
    } else {
        (Icon::LockOpen, "Lock", palette.weak.gamma_multiply(0.6))
    };
    let name = format!("{verb} {} for the solver", title.to_lowercase());
    pane.act_if(widgets::icon_button(ui, symbol, &name, colour).clicked(), Action::Lock(key, !locked));
    if Param::RULES.contains(&key) && editor.focus.variants.is_empty() {
        return rules::remove_button(ui, pane, key);
    }
    // A variant goes back to following the tuning's own value.
    let home = match editor.focus.variants.as_slice() {
        [] => Slider::default_value(key),
        variants => {
            let tuning = editor.document.tuning();
            key.bounds().nearest(tidy(tuning.values.get(key) * tuning.factor(variants, Factor::Value(key))))
        }
    };
    if home != editor.shown.values.get(key) {
        let name = format!("Reset {}", title.to_lowercase());
        pane.act_if(widgets::icon_button(ui, Icon::RotateCcw, &name, palette.weak).clicked(), Edit::value(key, home));
    }
}
