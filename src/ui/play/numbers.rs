//! The arena's own numbers, for the player and for each enemy.

use eframe::egui::{Button, Ui};

use super::PlayView;
use crate::editor::Edit;
use crate::model::{Enemy, Formation, Numbers, Point, Tuning, limits};
use crate::sim::Schedule;
use crate::sim::arena::Body;
use crate::ui::view::Pane;
use crate::ui::widgets::{self, Form};

const LABEL_WIDTH: f32 = 136.0;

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
    widgets::hero_form(std::slice::from_mut(ui), pane, LABEL_WIDTH, |_| true);
}

pub fn enemies(ui: &mut Ui, pane: &mut Pane, view: &mut PlayView) {
    let Some(live) = &pane.editor.sparring.live else { return };
    let (arena, width) = (&*live.round.laid_out, ui.available_width());
    let names = arena.entries.iter().map(|entry| entry.name.clone()).enumerate();
    view.foe = view.foe.min(arena.entries.len() - 1);
    view.foe = widgets::choice(ui, "Enemy", width, &view.foe, names).unwrap_or(view.foe);
    let index = arena.entries[view.foe].repertoire.index;
    let Some(enemy) = pane.editor.document.tuning().enemies.get(index) else { return };
    patrol(ui, pane, arena, view.foe);

    heading(ui, &format!("Every {}", enemy.name));
    let (mut own, mut form) = (enemy.clone(), Form::new(1, LABEL_WIDTH));
    form.numbers(ui, pane, &mut own, |row| match row.key {
        "parryChance" => enemy.build.shield,
        key => row.is_for_arena || ["health", "shield", "flinches", "defensiveBelow"].contains(&key),
    });
    let picked =
        form.cell(ui, "Formation", "Where it stands in company. In a wall, one attacks at a time", |ui, width| {
            let options = Formation::ALL.into_iter().zip(["Loose", "Surround", "Wall"].map(String::from));
            widgets::choice(ui, "Formation", width, &own.build.formation, options)
        });
    own.build.formation = picked.unwrap_or(own.build.formation);
    if own != *enemy {
        rewrite(pane, "Enemy in the arena", |tuning| tuning.enemies[index] = own);
    }

    let Some(last) = enemy.moves.len().checked_sub(1) else { return };
    heading(ui, "Moves");
    let names = enemy.moves.iter().map(|played| played.name.clone()).enumerate();
    view.technique = view.technique.min(last);
    view.technique = widgets::choice(ui, "Move", width, &view.technique, names).unwrap_or(view.technique);
    let mut played = enemy.moves[view.technique].clone();
    Form::new(1, LABEL_WIDTH).numbers(ui, pane, &mut played, |row| row.is_for_arena || row.key == "knockback");
    if played != enemy.moves[view.technique] {
        rewrite(pane, "Move in the arena", |tuning| tuning.enemies[index].moves[view.technique] = played);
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
    widgets::hint(ui, "Before an attempt, drag an enemy or its points.");
    if points != entry.patrol {
        rewrite(pane, "Patrol", |tuning| {
            if points.len() > entry.patrol.len() {
                // With no sight it would attack at once, and never walk its patrol.
                let sight = &mut tuning.enemies[entry.repertoire.index].build.sight;
                *sight = sight.or(Enemy::slot("sight").map(|slot| slot.start));
            }
            tuning.fights[fight].enemies[foe].patrol = points;
        });
    }
}
