//! A row for each of the table's columns, with menus for its role and its unit.

use eframe::egui::{RichText, ScrollArea, TextEdit, Ui};

use crate::editor::ImportAction;
use crate::format::table::{Column, Role};
use crate::ui::theme::{self, Palette};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::quantity::TimeUnit;

const FILTERED_FROM: usize = 16;
const ROLE_WIDTH: f32 = 136.0;
const UNIT_WIDTH: f32 = 84.0;

pub fn show(ui: &mut Ui, pane: &mut Pane, columns: &[Column]) {
    let wanted = heading(ui, columns).to_lowercase();
    let listed: Vec<_> =
        columns.iter().enumerate().filter(|(_, it)| it.header.to_lowercase().contains(&wanted)).collect();
    ui.spacing_mut().item_spacing.y = 3.0;
    ScrollArea::vertical().id_salt("columns").auto_shrink(false).show_rows(
        ui,
        theme::ROW,
        listed.len(),
        |ui, shown| {
            for &(index, column) in &listed[shown] {
                ui.push_id(index, |ui| row(ui, pane, index, column));
            }
        },
    );
}

/// Returns what is being searched for.
fn heading(ui: &mut Ui, columns: &[Column]) -> String {
    // Keyed by the headers, so that a search does not outlive its table.
    let id = ui.scope_id().with(columns.iter().map(|column| &column.header).collect::<Vec<_>>());
    let mut wanted: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let read = columns.iter().filter(|column| column.read_as.is_some()).count();
    let title = |ui: &mut Ui, _: &mut String| {
        ui.label(widgets::strong(ui, "Columns"));
        ui.weak(format!("{read} read, {} ignored", columns.len() - read));
    };
    widgets::split_row(ui, theme::ROW, &mut wanted, title, |ui, wanted| {
        if columns.len() >= FILTERED_FROM {
            let search = TextEdit::singleline(wanted).hint_text("Find a column").desired_width(ROLE_WIDTH + UNIT_WIDTH);
            ui.add(search).accessible_name("Find a column");
        }
    });
    ui.data_mut(|data| data.insert_temp(id, wanted.clone()));
    wanted
}

fn row(ui: &mut Ui, pane: &mut Pane, index: usize, column: &Column) {
    let palette = Palette::of(ui);
    let header =
        if column.header.is_empty() { format!("Column {}", index + 1) } else { column.header.replace('\n', " ") };
    let words = |ui: &mut Ui, _: &mut ()| {
        widgets::line(
            ui,
            RichText::new(&header).color(if column.read_as.is_some() { palette.strong } else { palette.weak }),
        );
        if ui.available_width() > 30.0 {
            widgets::line(ui, RichText::new(&column.sample).font(theme::small()).color(palette.weak));
        }
    };
    widgets::split_row(ui, theme::ROW, &mut (), words, |ui, ()| {
        ui.add_space(12.0);
        let units = [(TimeUnit::Frames, "frames"), (TimeUnit::Seconds, "seconds"), (TimeUnit::Milliseconds, "ms")];
        if let Some(unit) = column.unit {
            let units = units.map(|(unit, name)| (unit, name.to_owned()));
            if let Some(unit) = widgets::choice(ui, &format!("Unit of {header}"), UNIT_WIDTH, &unit, units) {
                pane.act(ImportAction::Column(index, column.role, Some(unit)));
            }
        } else {
            ui.add_space(UNIT_WIDTH + ui.spacing().item_spacing.x);
        }
        let none = if column.role.is_none() && column.read_as.is_some() { "Name, if empty" } else { "ignored" };
        let roles =
            [(None, none.to_owned())].into_iter().chain(Role::ALL.map(|role| (Some(role), role.title().into())));
        if column.read_as.is_none() {
            ui.visuals_mut().override_text_color = Some(palette.weak);
        }
        if let Some(role) = widgets::choice(ui, &format!("Role of {header}"), ROLE_WIDTH, &column.role, roles) {
            pane.act(ImportAction::Column(index, role, None));
        }
    });
}
