//! A variant's name, group and factors. Its values are set with the sliders.

use eframe::egui::Ui;

use super::{Flow, buttons, tall};
use crate::editor::{Edit, VariantEdit};
use crate::model::Factor;
use crate::ui::theme::Palette;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field, Form};
use crate::units::{Unit, number, quantity};

pub fn show(ui: &mut Ui, pane: &mut Pane) -> Flow {
    let (editor, tuning) = (pane.editor, pane.editor.document.tuning());
    let Some(variant) = editor.focus.variants.last().and_then(|name| tuning.variant(name)) else { return Flow::Close };
    tall(ui, |ui| {
        let mut form = Form::new(2, 48.0);
        let renamed = |name: String| Edit::Variant(VariantEdit::Rename(name.trim().into()));
        form.cell(ui, "Name", "", |ui, width| {
            Field::new("Variant name", width).edits(ui, pane, &variant.name, renamed)
        });
        let regrouped = |group: String| Edit::Variant(VariantEdit::Group(group.trim().into()));
        form.field(ui, "Group", "", |field, ui| {
            field.hint("Shield, Difficulty…").edits(ui, pane, &variant.group, regrouped)
        });
        widgets::hint(
            ui,
            "One variant from each group combine: three shields and three difficulties make nine guards.",
        );
        if !variant.values.is_empty() {
            let titles = Vec::from_iter(variant.values.keys().map(|&key| Factor::Value(key).title().to_lowercase()));
            widgets::hint(ui, format!("With the sliders, it sets: {}.", titles.join(", ")));
        }
        ui.add_space(8.0);
        ui.label(widgets::strong(ui, "Multiply"));
        let values = editor.shown.values.given().map(Factor::Value);
        let mut form = Form::new(2, 112.0);
        for factor in [Factor::EnemyDamage, Factor::EnemySpeed].into_iter().chain(values) {
            let shown =
                variant.scale.get(&factor).map_or(String::new(), |&amount| format!("×{}", number::rounded(amount, 4)));
            let typed = form.cell(ui, factor.title(), "", |ui, width| {
                Field::new(&format!("{} factor", factor.title()), width).hint("×1").parsed(
                    ui,
                    pane,
                    &shown,
                    read_factor,
                )
            });
            pane.actions.extend(typed.map(|amount| Edit::Variant(VariantEdit::Scale(factor, amount)).into()));
        }
        widgets::hint(ui, "Factors apply after the values of all the combined variants, which the sliders set.");
    });
    if let Some(problem) = editor.problem() {
        widgets::note(ui, problem, Palette::of(ui).caution);
    }
    buttons(ui, "Close", |_| false)
}

fn read_factor(text: &str) -> Result<f64, quantity::QuantityError> {
    match text.trim_matches(['×', 'x', '*', ' ']) {
        "" => Ok(1.0),
        number => quantity::parse(number, Unit::Share, 1),
    }
}
