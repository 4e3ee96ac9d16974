//! Strips across the window for what must not be overlooked: a mistake that is on, and a comparison.
//! They lie along the bottom, so that switching one on does not move what is under the pointer.

use eframe::egui::{Color32, Frame, Margin, Panel, RichText, Ui};
use lucide_icons::Icon;

use crate::analysis::{Baseline, Difference};
use crate::editor::{Action, Edit, Editor};
use crate::model::{Param, Tuning};
use crate::report::what_differs;
use crate::ui::commands::Command;
use crate::ui::theme::{PADDING, Palette, ROW};
use crate::ui::view::Pane;
use crate::ui::{changes, widgets};
use crate::units::number::counted;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let palette = Palette::of(ui);
    if let Some(mistake) = pane.editor.focus.mistake {
        let words = (
            format!("Mistake on: {}", mistake.fault().to_lowercase()),
            "Every result is bent by it. It is never saved or exported.".into(),
            String::new(),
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
        let differences = changes::differences(ui, pane.editor, rival);
        let words =
            (title, in_brief(pane.editor, rival, &differences), changes::listed(ui, pane.editor, rival).join("\n"));
        banner(ui, pane, "baseline", (Icon::Pin, palette.baseline), words, |ui, pane| {
            Command::ClearBaseline.button(ui, pane, Icon::X, "");
            Command::CopySummary.button(ui, pane, Icon::Copy, "Copy summary");
            Command::Swap.button(ui, pane, Icon::ArrowLeftRight, "Swap");
            let help = "Takes the baseline's values and extra rules. Your enemies and fights stay as they are.";
            if swapped && ui.button("Use these values").on_hover_text(help).clicked() {
                pane.act(Edit::Rewrite("Use the baseline's values", with_values_on_show(pane.editor).into()));
            }
        });
    }
}

fn with_values_on_show(editor: &Editor) -> Tuning {
    let (mut document, variants, wanted) =
        (Tuning::clone(editor.document.tuning()), &editor.focus.variants, editor.shown.values);
    document.values.refill_while_recovering = wanted.refill_while_recovering;
    for key in Param::ALL {
        if variants.is_empty() && !wanted.has(key) {
            document.values = document.values.without(key);
        } else if document.values_of(variants).get(key) != wanted.get(key) {
            document.set_value(variants, key, wanted.get(key));
        }
    }
    document
}

fn in_brief(editor: &Editor, rival: &Baseline, differences: &[Difference]) -> String {
    let shown = &editor.shown;
    let mut words = match (differences, what_differs(shown, rival, differences)) {
        (_, None) => return "Nothing differs.".into(),
        ([only], _) if rival.values == shown.values => format!("{only}."),
        (_, Some(differing)) => format!("Changed: {differing}."),
    };
    match editor.replay.ghost.as_ref().map_or(0, |ghost| ghost.changed.len()) {
        0 => {}
        hits => words += &format!(" {} {} another way.", counted(hits, "hit"), if hits == 1 { "goes" } else { "go" }),
    }
    if rival.tick_rate != shown.tick_rate {
        words += &format!(" {} runs at its own {} Hz.", rival.name, rival.tick_rate);
    }
    words
}

fn banner(
    ui: &mut Ui,
    pane: &mut Pane,
    name: &str,
    (symbol, colour): (Icon, Color32),
    (title, detail, help): (String, String, String),
    buttons: impl FnOnce(&mut Ui, &mut Pane),
) {
    let frame = Frame::NONE.fill(Palette::of(ui).tint(colour)).inner_margin(Margin::symmetric(PADDING, 4));
    Panel::bottom(name).frame(frame).show(ui, |ui| {
        let words = |ui: &mut Ui, _: &mut Pane| {
            ui.label(widgets::icon(symbol).color(colour));
            widgets::line(ui, widgets::strong(ui, title));
            let detail = widgets::line(ui, RichText::new(detail));
            if !help.is_empty() {
                detail.on_hover_text(help);
            }
        };
        widgets::split_row(ui, ROW, pane, words, buttons);
    });
}
