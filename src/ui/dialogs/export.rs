//! The preset with a preview, the places that it is exported to, and the engines' runtimes.

use std::path::Path;

use eframe::egui::{Frame, Label, RichText, Ui};
use lucide_icons::Icon;

use super::{Flow, buttons, suggested, tall};
use crate::editor::{Action, Edit, FileAction, Purpose};
use crate::engines::Engine;
use crate::host::{IN_BROWSER, PresetForm, combination_path};
use crate::model::{Factor, Variant};
use crate::ui::commands::Command;
use crate::ui::theme::{self, Palette, RADIUS};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::counted;

pub fn show(ui: &mut Ui, pane: &mut Pane) -> Flow {
    let (editor, form) = (pane.editor, pane.editor.files.export_form);
    let name = editor.suggested_name(Purpose::Export(form));
    let example = editor.document.tuning().combinations().into_iter().next().filter(|_| editor.exports_all_variants());
    let text = match &example {
        Some(first) => form.text(&editor.exported(first), &combination_path(Path::new(&name), first)),
        None => form.text(&editor.exported(&editor.focus.variants), Path::new(&name)),
    };
    let mut asks = None;
    tall(ui, |ui| {
        if IN_BROWSER {
            return preview(ui, pane, &text);
        }
        ui.columns_const(|[left, right]| {
            left.vertical(|ui| preview(ui, pane, &text));
            right.vertical(|ui| {
                all_variants(ui, pane, Path::new(&name));
                targets(ui, pane);
                ui.add_space(12.0);
                asks = runtimes(ui);
            });
        });
    });
    let flow = buttons(ui, "Close", |ui| {
        if suggested(ui, "Export to a file…") {
            asks = Some(Purpose::Export(form));
        }
        if widgets::labelled_button(ui, Icon::Copy, "Copy to clipboard").clicked() {
            ui.copy_text(text);
            pane.act(Action::Tell(Ok("Copied the preset".into())));
        }
        asks.is_some()
    });
    pane.actions.extend(asks.map(|purpose| FileAction::Ask(purpose).into()));
    flow
}

fn preview(ui: &mut Ui, pane: &mut Pane, text: &str) {
    let forms = [
        (PresetForm::Json, "JSON", "for any engine"),
        (PresetForm::Ron, "RON", "for Rust and Bevy"),
        (PresetForm::Header, "C header", "for C, C++ and Unreal"),
    ];
    let chosen = pane.editor.files.export_form;
    ui.horizontal(|ui| {
        for (form, title, _) in forms {
            pane.act_if(ui.selectable_label(form == chosen, title).clicked(), FileAction::SetExportForm(form));
        }
        forms.iter().filter(|(form, ..)| *form == chosen).for_each(|(.., use_)| drop(widgets::hint(ui, *use_)));
    });
    Frame::NONE.fill(Palette::of(ui).canvas).corner_radius(RADIUS).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width() - 12.0);
        ui.add(Label::new(RichText::new(text.trim_end()).font(theme::digits())).selectable(true).wrap());
    });
}

fn all_variants(ui: &mut Ui, pane: &mut Pane, name: &Path) {
    let combinations = pane.editor.document.tuning().combinations();
    let Some(first) = combinations.first() else { return };
    let mut on = pane.editor.exports_all_variants();
    pane.act_if(ui.checkbox(&mut on, "All variants").changed(), FileAction::SetExportAllVariants(on));
    let (count, example) = (counted(combinations.len(), "file"), combination_path(name, first));
    let what = format!("Writes {count}, one for each combination, such as {}, shown here.", example.display());
    widgets::hint(ui, if on { &what } else { "Only the values on show are written." });
    let scales_enemies = |variant: &Variant| variant.scale.keys().any(|it| !matches!(it, Factor::Value(_)));
    if pane.editor.document.tuning().variants.iter().any(scales_enemies) {
        widgets::hint(ui, "A preset holds the guard alone. Export the moves too, for each variant's enemies.");
    }
    ui.add_space(12.0);
}

fn targets(ui: &mut Ui, pane: &mut Pane) {
    let (palette, editor) = (Palette::of(ui), pane.editor);
    let targets = &editor.document.tuning().exports;
    ui.label(widgets::strong(ui, "Exported to"));
    if targets.is_empty() {
        widgets::hint(
            ui,
            format!(
                "Nowhere yet. The tuning remembers each place, and {} exports there again.",
                Command::ExportAgain.keys(ui.ctx())
            ),
        );
        return;
    }
    for (index, target) in targets.iter().enumerate() {
        let path = Path::new(&target.path);
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let name = if target.all_variants {
            format!("A file for each combination, named after {file}")
        } else if target.variants.is_empty() {
            file.to_string()
        } else {
            format!("{file} ({})", target.variants.join(", "))
        };
        let label =
            |ui: &mut Ui, _: &mut Pane| drop(widgets::line(ui, RichText::new(&name)).on_hover_text(&target.path));
        widgets::split_row(ui, 20.0, pane, label, |ui, pane| {
            pane.act_if(
                widgets::icon_button(ui, Icon::X, &format!("Forget {name}"), palette.weak).clicked(),
                Edit::RemoveExport(index),
            );
        });
        ui.add_space(-6.0);
        widgets::hint(ui, format!("in {}", path.parent().unwrap_or(path).display()));
    }
    Command::ExportAgain.button(ui, pane, Icon::Upload, "Export again");
    let mut on = editor.files.export_on_change;
    pane.act_if(ui.checkbox(&mut on, "Export on change").changed(), FileAction::SetExportOnChange(on));
    widgets::hint(ui, "A game that reloads its preset then follows the sliders.");
}

fn runtimes(ui: &mut Ui) -> Option<Purpose> {
    ui.label(widgets::strong(ui, "Runtime for your game"));
    widgets::hint(
        ui,
        "Writes the code that runs the same rules as this editor. C# and Godot read JSON, and C reads the header. Rust games use the guardsmith-runtime crate.",
    );
    let chosen = ui.horizontal_wrapped(|ui| {
        Engine::ALL
            .map(|engine| ui.button(format!("{}…", engine.title())).clicked().then_some(Purpose::Runtime(engine)))
    });
    chosen.inner.into_iter().flatten().next()
}
