//! Strips across the window for what must not be overlooked: a mistake that is on, and a comparison.
//! They lie along the bottom, so that switching one on does not move what is under the pointer.

use eframe::egui::{Color32, Frame, Margin, Panel, RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::Baseline;
use crate::editor::{Action, Edit};
use crate::model::Param;
use crate::ui::commands::Command;
use crate::ui::theme::{PADDING, Palette, ROW};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::counted;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let palette = Palette::of(ui);
    if let Some(mistake) = pane.editor.focus.mistake {
        let words = (
            format!("Mistake on: {}", mistake.fault().to_lowercase()),
            "Every result is bent by it. It is never saved or exported.".into(),
        );
        banner(ui, pane, "mistake", (Icon::Bug, palette.fail), words, |ui, pane| {
            pane.act_if(ui.button("Switch off").clicked(), Action::SetMistake(None));
        });
    }
    if let Some(rival) = &pane.editor.rival {
        let (shown, swapped) = (&pane.editor.shown, pane.editor.focus.swapped);
        let title = if swapped {
            format!("Showing the baseline, {}", shown.name)
        } else {
            format!("Comparing with {}", rival.name)
        };
        banner(ui, pane, "baseline", (Icon::Pin, palette.baseline), (title, differences(pane, rival)), |ui, pane| {
            Command::ClearBaseline.button(ui, pane, Icon::X, "");
            Command::CopySummary.button(ui, pane, Icon::Copy, "Copy summary");
            Command::Swap.button(ui, pane, Icon::ArrowLeftRight, "Swap");
            if swapped && ui.button("Use these values").clicked() {
                pane.act(Edit::Values(Param::SIX.map(|key| (key, shown.values.get(key))).into()));
            }
        });
    }
}

fn differences(pane: &Pane, rival: &Baseline) -> String {
    let shown = &pane.editor.shown;
    let hits = pane.editor.replay.ghost.as_ref().map_or(0, |ghost| ghost.changed.len());
    let mut words = format!("{} and {} changed.", counted(rival.changes(shown).len(), "value"), counted(hits, "hit"));
    if rival.tick_rate != shown.tick_rate {
        words += &format!(" {} runs at its own {} Hz.", rival.name, rival.tick_rate);
    }
    if rival.values.refill_while_recovering != shown.values.refill_while_recovering {
        words += " The refill rule differs too.";
    }
    words
}

fn banner(
    ui: &mut Ui,
    pane: &mut Pane,
    name: &str,
    (symbol, colour): (Icon, Color32),
    (title, detail): (String, String),
    buttons: impl FnOnce(&mut Ui, &mut Pane),
) {
    let frame = Frame::NONE.fill(Palette::of(ui).tint(colour)).inner_margin(Margin::symmetric(PADDING, 4));
    Panel::bottom(name).frame(frame).show(ui, |ui| {
        let words = |ui: &mut Ui, _: &mut Pane| {
            ui.label(widgets::icon(symbol).color(colour));
            widgets::line(ui, widgets::strong(ui, title));
            widgets::line(ui, RichText::new(detail));
        };
        widgets::split_row(ui, ROW, pane, words, buttons);
    });
}
