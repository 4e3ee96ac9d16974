//! The buttons over each table, and what a tuning with no enemies shows.

use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Align, Frame, Layout, Margin, PopupCloseBehavior, RichText, TextEdit, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::headings::{self, Heading};
use super::order::Change;
use super::state::{EnemiesView, Grid, Lower};
use crate::editor::{Action, Edit, EnemyEdit, EnemyTable, FileAction, Purpose, Settings};
use crate::model::{Factor, Player};
use crate::ui::theme::{self, PADDING, Palette, ROW};
use crate::ui::view::Pane;
use crate::ui::widgets;
use crate::units::number::{self, counted, plural};

const MOVES: usize = EnemyTable::Moves as usize;

pub fn upper(ui: &mut Ui, pane: &mut Pane, view: &mut EnemiesView) {
    Frame::NONE.inner_margin(Margin { left: PADDING, right: 8, top: 6, bottom: 0 }).show(ui, |ui| {
        widgets::split_row(
            ui,
            ROW,
            &mut (&mut *pane, view),
            |ui, (_, view)| filter(ui, view),
            |ui, (pane, view)| {
                player(ui, pane, view);
                ui.add_space(8.0);
                let save = MenuButton::from_button(widgets::button(Icon::Download, "")).ui(ui, |ui| {
                    for (label, purpose) in
                        [("Moves as CSV…", Purpose::MoveTable), ("Moves as JSON…", Purpose::MoveJson)]
                    {
                        pane.act_if(ui.button(label).clicked(), FileAction::Ask(purpose));
                    }
                });
                save.0.on_hover_text("Export the moves").accessible_name("Export the moves");
                let import = widgets::labelled_button(ui, Icon::Sheet, "Import…");
                pane.act_if(import.clicked(), FileAction::Ask(Purpose::Import));
                ui.add_space(8.0);
                row_buttons(ui, pane, &mut view.grids[MOVES], EnemyTable::Moves);
                if widgets::labelled_button(ui, Icon::Plus, "New move").clicked() {
                    // A selected enemy that has no move yet could get one in no other way.
                    let enemy = view.grids[EnemyTable::Enemies as usize].current().filter(|row| {
                        let enemy = row.enemy().and_then(|enemy| pane.editor.document.tuning().enemies.get(enemy));
                        enemy.is_some_and(|enemy| enemy.moves.is_empty())
                    });
                    let beside = enemy.or(view.grids[MOVES].current());
                    view.filter.clear();
                    view.grids[MOVES].add(pane, EnemyTable::Moves, beside);
                }
                ui.add_space(8.0);
                let (settings, units) = (&pane.editor.settings, [(false, "Seconds".into()), (true, "Frames".into())]);
                if let Some(frames) = widgets::choice(ui, "Unit of lengths", 88.0, &settings.frames, units) {
                    pane.act(Action::Configure(Settings { frames, ..settings.clone() }));
                }
            },
        );
        scaling_note(ui, pane);
    });
}

fn player(ui: &mut Ui, pane: &Pane, view: &mut EnemiesView) {
    let has_presses = |player: &Player| !matches!(player, Player::Script | Player::Perfect);
    let players = pane.editor.shown.players.players().filter(has_presses).map(|it| (Some(it), it.title().to_owned()));
    view.player = widgets::choice(ui, "Whose results", 136.0, &view.player, players).unwrap_or(view.player);
}

fn filter(ui: &mut Ui, view: &mut EnemiesView) {
    let order = &view.grids[MOVES].order;
    let count = match (order.rows.len(), order.all.len()) {
        (shown, all) if shown == all => counted(all, "move"),
        (shown, all) => format!("{shown} of {}", counted(all, "move")),
    };
    let field = TextEdit::singleline(&mut view.filter).hint_text("Filter by name").margin(vec2(6.0, 3.0));
    if ui.add(field.desired_width((ui.available_width() * 0.6).min(180.0))).accessible_name("Filter").changed() {
        ui.ctx().request_repaint();
    }
    widgets::line(ui, RichText::new(count).font(theme::small()).color(Palette::of(ui).weak));
}

fn scaling_note(ui: &mut Ui, pane: &Pane) {
    let (editor, variants) = (pane.editor, &pane.editor.focus.variants);
    if editor.shows_scaled_enemies() {
        let factors =
            [Factor::EnemyDamage, Factor::EnemySpeed].map(|it| (it, editor.document.tuning().factor(variants, it)));
        let scaled = factors.into_iter().filter(|&(_, by)| by != 1.0);
        let scaled =
            Vec::from_iter(scaled.map(|(it, by)| format!("{} ×{}", it.title().to_lowercase(), number::rounded(by, 3))));
        let (names, scaled) = (variants.join(", "), scaled.join(" and "));
        let words = format!("These are the tuning's own numbers. The results are for {names}, with {scaled}.");
        widgets::note(ui, words, Palette::of(ui).caution);
    }
}

pub fn lower(ui: &mut Ui, pane: &mut Pane, view: &mut EnemiesView) {
    let tuning = pane.editor.document.tuning();
    let mut tabs = vec![
        (Lower::Table(EnemyTable::Enemies), "Enemies"),
        (Lower::Table(EnemyTable::Combos), "Combos"),
        (Lower::Table(EnemyTable::Encounters), "Encounters"),
        (Lower::Hero, "Hero"),
    ];
    // A phase begins as health falls.
    let phases = Lower::Table(EnemyTable::Phases);
    if view.lower == phases || tuning.enemies.iter().any(|enemy| enemy.health.is_some()) {
        tabs.insert(1, (phases, "Phases"));
    }
    let bar = ui.available_rect_before_wrap();
    let bar = bar.with_max_y(bar.top() + 32.0).shrink2(vec2(8.0, 0.0));
    let shown = view.lower;
    widgets::tabs(ui, &mut view.lower, &tabs);
    if view.lower != shown {
        ui.ctx().request_repaint();
    }
    ui.add_space(-ui.spacing().item_spacing.y);

    let ui = &mut ui.new_child(UiBuilder::new().max_rect(bar).layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 4.0;
    if let Lower::Table(table) = shown {
        table_buttons(ui, pane, view, table);
    }
    if tuning.fights.iter().any(|fight| fight.is_encounter() && !tuning.can_be_won(fight)) {
        let button =
            widgets::labelled_button(ui, Icon::Swords, "Make it winnable").on_hover_text(EnemyEdit::WINNABLE_HELP);
        pane.act_if(button.clicked(), Edit::Enemies(EnemyEdit::MakeWinnable));
    }
}

fn table_buttons(ui: &mut Ui, pane: &mut Pane, view: &mut EnemiesView, table: EnemyTable) {
    let moves = view.grids[MOVES].selected();
    let grid = &mut view.grids[table as usize];
    row_buttons(ui, pane, grid, table);
    let (help, edit) = match table {
        EnemyTable::Combos if moves.len() > 1 => ("Of the selected moves", EnemyEdit::Combine(moves)),
        EnemyTable::Encounters if !moves.is_empty() => {
            ("With the enemies of the selected moves", EnemyEdit::Encounter(moves))
        }
        EnemyTable::Enemies => ("With a first move, and an encounter of its own", EnemyEdit::Add(table, 0)),
        _ => {
            let enemy = moves.first().and_then(|row| row.enemy()).unwrap_or_default();
            let is_phase = table == EnemyTable::Phases;
            (
                if is_phase {
                    "For the enemy of the selected move"
                } else {
                    "Select several moves first to make it of those"
                },
                EnemyEdit::Add(table, enemy),
            )
        }
    };
    if widgets::labelled_button(ui, Icon::Plus, &format!("New {}", table.noun())).on_hover_text(help).clicked() {
        grid.edit(pane, if table == EnemyTable::Phases { Change::NewRows } else { Change::BlankRow }, edit);
    }
}

fn row_buttons(ui: &mut Ui, pane: &mut Pane, grid: &mut Grid, table: EnemyTable) {
    column_menu(ui, grid, table);
    let has_rows = grid.current().is_some();
    let mut button = |symbol, verb: &str| {
        let name = format!("{verb} the selected {}", plural(table.noun()));
        ui.add_enabled(has_rows, widgets::button(symbol, "")).on_hover_text(&name).accessible_name(name).clicked()
    };
    if button(Icon::Trash, "Delete") {
        grid.remove(pane);
    }
    if table != EnemyTable::Phases && button(Icon::CopyPlus, "Duplicate") {
        grid.duplicate(pane);
    }
}

fn column_menu(ui: &mut Ui, grid: &mut Grid, table: EnemyTable) {
    let extras = Vec::from_iter(headings::of(table).into_iter().filter(|heading| heading.extra().is_some()));
    if extras.is_empty() {
        return;
    }
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let menu = MenuButton::from_button(widgets::button(Icon::Columns3, "Columns")).config(config).ui(ui, |ui| {
        for (column, Heading { help, .. }) in extras.iter().filter_map(|heading| Some((heading.extra()?, heading))) {
            let mut is_shown = grid.extras.contains(&column) && !grid.hidden.contains(&column);
            let switch = ui.checkbox(&mut is_shown, column.title()).on_hover_text(*help);
            if switch.accessible_name(format!("Show {}", column.title())).changed() {
                grid.extras.insert(column);
                if is_shown {
                    grid.hidden.remove(&column)
                } else {
                    grid.hidden.insert(column)
                };
                ui.ctx().request_repaint();
            }
        }
    });
    menu.0.on_hover_text("Show more numbers, or fewer").accessible_name(format!("Columns of {}", plural(table.noun())));
}

pub fn welcome(ui: &mut Ui, pane: &mut Pane) {
    let can_convert = pane.editor.fight_on_show().is_some_and(|fight| fight.attacks.len() > 1);
    ui.add_space(ui.available_height() * 0.3);
    ui.vertical_centered(|ui| {
        ui.set_max_width(420.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.label(widgets::strong(ui, "Bring in your enemies' moves").size(18.0));
        ui.label("Paste a move list from a spreadsheet here, or drop its file on the window. Each move needs a name, a wind-up and a damage.");
        pane.act_if(widgets::primary_button(ui, "Import a table…").clicked(), FileAction::Ask(Purpose::Import));
        let new = widgets::labelled_button(ui, Icon::Plus, "New enemy");
        pane.act_if(new.clicked(), Edit::Enemies(EnemyEdit::Add(EnemyTable::Enemies, 0)));
        let converted = can_convert && ui.button("Turn this fight's repeated attacks into moves").clicked();
        pane.act_if(converted, Edit::Enemies(EnemyEdit::MovesFromScript));
    });
}
