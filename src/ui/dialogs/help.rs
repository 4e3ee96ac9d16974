//! Every shortcut, from the list of commands, and what the mouse does.

use eframe::egui::{RichText, Ui};

use super::{Flow, buttons, tall};
use crate::ui::commands::Command;
use crate::ui::theme::{self, Palette};
use crate::ui::widgets;

const GESTURES: [(&str, &str); 9] = [
    ("Add an attack or hold", "Double-click"),
    ("Draw a hold", "Drag in its lane"),
    ("Move, or change attacker", "Drag"),
    ("Resize", "Drag an edge"),
    ("Select several", "Drag a box, or Shift"),
    ("Cancel a drag", "Escape"),
    ("Scrub", "Drag the ruler or plots"),
    ("Zoom", "Wheel"),
    ("Pan", "Shift+wheel, middle drag"),
];

const IN_TABLES: [(&str, &str); 6] = [
    ("Edit a cell", "Type, or F2"),
    ("Select several rows", "Shift or Ctrl, and click"),
    ("New row", "Ctrl+Enter"),
    ("Duplicate rows", "Ctrl+D"),
    ("Empty cells, or delete rows", "Delete"),
    ("Leave the table", "Escape"),
];

const IN_THE_ARENA: [(&str, &str); 5] = [
    ("Guard", "Space, right click"),
    ("Move, or turn in a script", "WASD, arrows"),
    ("Light attack", "J, click"),
    ("Heavy attack", "K, E"),
    ("Dodge", "L, Shift"),
];

pub fn show(ui: &mut Ui) -> Flow {
    tall(ui, |ui| {
        // Room for the scroll bar.
        ui.set_max_width(ui.available_width() - 10.0);
        ui.spacing_mut().item_spacing.x = 28.0;
        ui.columns_const(|columns: &mut [Ui; 3]| {
            for (&(title, commands), column) in Command::GROUPS.iter().zip([0, 0, 1, 1]) {
                let ctx = columns[column].ctx().clone();
                let bound = commands.iter().filter(|command| command.is_offered() && command.shortcut().is_some());
                section(
                    &mut columns[column],
                    title,
                    bound.map(|command| (command.label().trim_end_matches('…'), command.keys(&ctx))),
                );
            }
            let others = [("On the timeline", &GESTURES[..]), ("In Enemies", &IN_TABLES), ("In Play", &IN_THE_ARENA)];
            for (title, rows) in others {
                section(&mut columns[2], title, rows.iter().map(|&(what, how)| (what, how.into())));
            }
            widgets::hint(
                &mut columns[2],
                format!("Tab reaches every control.\nGuardsmith {}", env!("CARGO_PKG_VERSION")),
            );
        });
    });
    buttons(ui, "Close", |_| false)
}

fn section(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (&'static str, String)>) {
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.label(widgets::strong(ui, title));
    ui.add_space(4.0);
    for (what, how) in rows {
        let what = |ui: &mut Ui, (): &mut ()| drop(widgets::line(ui, RichText::new(what).font(theme::small())));
        widgets::split_row(ui, 18.0, &mut (), what, |ui, ()| {
            drop(ui.label(RichText::new(how).font(theme::small()).color(palette.weak)))
        });
    }
    ui.add_space(12.0);
}
