//! In place of the timeline, while the tuning has no fight.

use eframe::egui::{Label, Rect, RichText, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use crate::ui::commands::Command;
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, pane: &mut Pane) {
    let (palette, (_, rect)) = (Palette::of(ui), ui.allocate_space(ui.available_size()));
    ui.painter().rect_filled(rect, 0, palette.canvas);
    let card = Rect::from_center_size(rect.center(), vec2(400.0_f32.min(rect.width() - 32.0), 260.0));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(card));
    ui.spacing_mut().item_spacing.y = 10.0;
    ui.label(widgets::strong(ui, "Bring in your enemies' moves").size(18.0));
    let words = format!(
        "Copy the move list from your spreadsheet and press {} here, or drop its file on the window. \
         Each enemy gets an encounter and goals to start from.",
        Command::Paste.keys(ui.ctx())
    );
    ui.add(Label::new(words).wrap());
    let example =
        "Enemy    Move      Startup   Damage\nKnight   Slash     28        22\nKnight   Overhead  44        35";
    ui.label(RichText::new(example).font(theme::digits()).color(palette.weak));
    ui.horizontal_wrapped(|ui| {
        Command::Import.button(ui, pane, Icon::Table, "Import a table…");
        Command::ShowEnemies.button(ui, pane, Icon::Pencil, "Type them in");
        Command::NewFight.button(ui, pane, Icon::Plus, "Script a fight");
    });
}
