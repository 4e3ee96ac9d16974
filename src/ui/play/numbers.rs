//! The arena's own numbers, for the player and for each enemy.

use eframe::egui::{Button, Ui};

use super::PlayView;
use crate::editor::Edit;
use crate::model::{Build, Formation, Numbers, Part, Point, Tuning, limits};
use crate::sim::Schedule;
use crate::sim::arena::Body;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Form};
use crate::units::Unit::{self, Degrees, Points, Share};

const LABEL_WIDTH: f32 = 136.0;
/// What a patrol gives an enemy that had no sight, and so would never have walked it.
const USUAL_SIGHT: f64 = 5.0;

/// A label, its help, its unit and the number.
type Row<'a> = (&'a str, &'a str, Unit, &'a mut f64);

fn rows<const N: usize>(ui: &mut Ui, pane: &mut Pane, rows: [Row; N]) {
    let mut form = Form::new(1, LABEL_WIDTH);
    for (label, help, unit, number) in rows {
        let typed = form.field(ui, label, help, |field, ui| match unit {
            Degrees => field.degrees(ui, pane, *number),
            unit => field.amount(ui, pane, *number, unit),
        });
        *number = typed.unwrap_or(*number);
    }
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(widgets::strong(ui, title));
}

fn rewrite(pane: &mut Pane, label: &'static str, change: impl FnOnce(&mut Tuning)) {
    let mut tuning = Tuning::clone(pane.editor.document.tuning());
    change(&mut tuning);
    pane.act(Edit::Rewrite(label, Box::new(tuning)));
}

pub fn player(ui: &mut Ui, pane: &mut Pane) {
    fn action<T: Numbers>(ui: &mut Ui, pane: &mut Pane, part: Part, action: &mut Option<T>) {
        if let Some(action) = action {
            heading(ui, &part.title());
            ui.push_id(part, |ui| Form::new(1, LABEL_WIDTH).numbers(ui, pane, action, |_| true));
        }
    }
    let saved = pane.editor.document.tuning().hero;
    let mut own = saved;
    Form::new(1, LABEL_WIDTH).numbers(ui, pane, &mut own, |_| true);
    action(ui, pane, Part::Light, &mut own.light);
    action(ui, pane, Part::Heavy, &mut own.heavy);
    action(ui, pane, Part::Dodge, &mut own.dodge);
    action(ui, pane, Part::Heal, &mut own.heal);
    if own != saved {
        rewrite(pane, "Hero", |tuning| tuning.hero = own);
    }
}

pub fn enemies(ui: &mut Ui, pane: &mut Pane, view: &mut PlayView) {
    let Some(live) = &pane.editor.sparring.live else { return };
    let (arena, width) = (&*live.round.laid_out, ui.available_width());
    let names = arena.entries.iter().map(|entry| entry.name.clone()).enumerate();
    view.foe = view.foe.min(arena.entries.len() - 1);
    view.foe = widgets::choice(ui, "Opponent", width, &view.foe, names).unwrap_or(view.foe);
    let index = arena.entries[view.foe].repertoire.index;
    let Some(enemy) = pane.editor.document.tuning().enemies.get(index) else { return };
    patrol(ui, pane, arena, view.foe);

    heading(ui, &format!("Every {}", enemy.name));
    let mut own = enemy.build;
    build(ui, pane, &mut own);
    if own != enemy.build {
        rewrite(pane, "Enemy in the arena", |tuning| tuning.enemies[index].build = own);
    }

    let Some(last) = enemy.moves.len().checked_sub(1) else { return };
    heading(ui, "Moves");
    let names = enemy.moves.iter().map(|played| played.name.clone()).enumerate();
    view.technique = view.technique.min(last);
    view.technique = widgets::choice(ui, "Move", width, &view.technique, names).unwrap_or(view.technique);
    let played = &enemy.moves[view.technique];
    let (mut arc, mut knockback) = (played.arc, played.knockback);
    rows(
        ui,
        pane,
        [
            ("Arc", "The width of what it hits", Degrees, &mut arc),
            ("Knockback (m)", "Half of this when it is blocked", Points, &mut knockback),
        ],
    );
    if (arc, knockback) != (played.arc, played.knockback) {
        rewrite(pane, "Move in the arena", |tuning| {
            let played = &mut tuning.enemies[index].moves[view.technique];
            (played.arc, played.knockback) = (arc, knockback);
        });
    }
}

fn build(ui: &mut Ui, pane: &mut Pane, build: &mut Build) {
    let defensive = "At this share of its health it attacks half as often, and boxes you in";
    rows(
        ui,
        pane,
        [
            ("Speed (m/s)", "", Points, &mut build.speed),
            ("Reach (m)", "", Points, &mut build.reach),
            ("Defensive below", defensive, Share, &mut build.defensive_below),
        ],
    );
    let mut form = Form::new(1, LABEL_WIDTH);
    let help = "It keeps to its post or patrol until you are this near and in front of it. Empty: it attacks at once.";
    let sight =
        form.field(ui, "Sight (m)", help, |field, ui| field.hint("no watch").optional(ui, pane, build.sight, Points));
    build.sight = sight.unwrap_or(build.sight);
    let picked = form.cell(ui, "In company", "In a wall, one attacks at a time", |ui, width| {
        let options = Formation::ALL.into_iter().zip(["Loose", "Surround", "Wall"].map(String::from));
        widgets::choice(ui, "Formation", width, &build.formation, options)
    });
    build.formation = picked.unwrap_or(build.formation);
    ui.checkbox(&mut build.retreats, "Retreats after attacking");
    ui.checkbox(&mut build.flinches, "Flinches when hit");
    ui.checkbox(&mut build.shield, "Carries a shield").on_hover_text("The same guard as yours, with the same values");
    if build.shield {
        let help = "The chance that, having blocked a blow, it tries to parry the next";
        rows(ui, pane, [("Tries to parry", help, Share, &mut build.parry_chance)]);
    }
}

fn patrol(ui: &mut Ui, pane: &mut Pane, arena: &Schedule, foe: usize) {
    let (entry, fight) = (&arena.entries[foe], pane.editor.focus.fight);
    let mut points = entry.patrol.clone();
    ui.horizontal(|ui| {
        if ui.add_enabled(points.len() < limits::PATROL_POINTS, Button::new("Add patrol point")).clicked() {
            let last = points.last().copied().unwrap_or(Body::start(entry));
            let next = Point { x: (last.x + if last.x > 4.0 { -2.0 } else { 2.0 }).round(), y: last.y.round() };
            points.extend(points.is_empty().then_some(Point { x: last.x.round(), ..next }).into_iter().chain([next]));
        }
        if ui.add_enabled(!points.is_empty(), Button::new("Remove last")).clicked() {
            points.pop();
        }
    });
    widgets::hint(ui, "Before a round, drag an enemy or its points.");
    if points != entry.patrol {
        rewrite(pane, "Patrol", |tuning| {
            if points.len() > entry.patrol.len() {
                tuning.enemies[entry.repertoire.index].build.sight.get_or_insert(USUAL_SIGHT);
            }
            tuning.fights[fight].enemies[foe].patrol = points;
        });
    }
}
