//! Adding and removing what only some games have: the extra rules, the arc, the stun and refilling while recovering.

use eframe::egui::containers::menu::MenuButton;
use eframe::egui::{Button, RichText, Ui};
use lucide_icons::Icon;

use crate::editor::{Action, Edit};
use crate::model::Param;
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Field};

const REFILL: &str = "Refill while recovering";
const REFILL_HELP: &str = "The meter also refills while lowering and while broken";

pub fn add_menu(ui: &mut Ui, pane: &mut Pane) {
    let (editor, weak) = (pane.editor, Palette::of(ui).weak);
    let button = Button::new(RichText::new("Add a rule").font(theme::small()).color(weak)).frame_when_inactive(false);
    MenuButton::from_button(button).ui(ui, |ui| {
        ui.set_width(280.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let offer = |ui: &mut Ui, title: &str, meaning: &str| {
            let row = widgets::list_row(ui, title, false, (Icon::Plus, weak), |ui| {
                ui.label(widgets::strong(ui, title));
                widgets::hint(ui, meaning);
            });
            row.clicked()
        };
        // The mash reset comes with the penalty.
        let is_absent =
            |key: &Param| !editor.shown.values.has(*key) && !editor.sliders().contains(key) && *key != Param::MashReset;
        for key in Param::RULES.into_iter().chain(Param::SETTINGS).filter(is_absent) {
            if offer(ui, key.row().title, key.row().meaning) {
                pane.act(Edit::value(key, key.row().first_amount(editor.shown.typical_hit)));
                pane.view.value = key;
            }
        }
        let refills = editor.shown.values.refill_while_recovering;
        pane.act_if(!refills && offer(ui, REFILL, REFILL_HELP), Edit::RefillWhileRecovering(true));
    });
}

/// The arc, the stun and the refill switch, where the guard has them. They have no slider.
pub fn settings(ui: &mut Ui, pane: &mut Pane) {
    let values = pane.editor.shown.values;
    for key in Param::SETTINGS.into_iter().filter(|&key| values.has(key)) {
        let info = key.row();
        let title =
            |ui: &mut Ui, _: &mut Pane| drop(ui.label(widgets::strong(ui, info.title)).on_hover_text(info.meaning));
        widgets::split_row(ui, 22.0, pane, title, |ui, pane| {
            let typed = Field::new(&format!("{} value", info.title), 72.0).amount(ui, pane, values.get(key), info.unit);
            pane.actions.extend(typed.map(|amount| Edit::value(key, amount).into()));
            if pane.editor.focus.variants.is_empty() {
                remove_button(ui, pane, key);
            }
        });
    }
    if values.refill_while_recovering {
        let switch = ui.checkbox(&mut { true }, REFILL).on_hover_text(REFILL_HELP);
        pane.act_if(switch.changed(), Edit::RefillWhileRecovering(false));
    }
}

pub fn remove_button(ui: &mut Ui, pane: &mut Pane, key: Param) {
    let name = format!("Remove {}", key.row().title.to_lowercase());
    pane.act_if(widgets::icon_button(ui, Icon::X, &name, Palette::of(ui).weak).clicked(), Action::RemoveRule(key));
}
