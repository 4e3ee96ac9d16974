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

const IN_A_TAKE: [(&str, &str); 2] = [("Guard", "Space, or click the stage"), ("Turn", "Left, Right")];

pub fn show(ui: &mut Ui) -> Flow {
    tall(ui, |ui| {
        // Room for the scroll bar.
        ui.set_max_width(ui.available_width() - 10.0);
        ui.spacing_mut().item_spacing.x = 28.0;
        ui.columns_const(|columns: &mut [Ui; 3]| {
            for (&(title, commands), column) in Command::GROUPS.iter().zip([0, 0, 1, 1]) {
                let ctx = columns[column].ctx().clone();
                let bound = commands.iter().filter(|command| command.shortcut().is_some());
                section(
                    &mut columns[column],
                    title,
                    bound.map(|command| (command.label().trim_end_matches('…'), command.keys(&ctx))),
                );
            }
            section(&mut columns[2], "On the timeline", GESTURES.into_iter().map(|(what, how)| (what, how.into())));
            section(&mut columns[2], "While you play", IN_A_TAKE.into_iter().map(|(what, how)| (what, how.into())));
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
