//! Posts and patrols: what a watcher sees, and the points that a designer drags.

use eframe::egui::{Align2, Color32, CursorIcon, Rect, Role, Sense, Shape, Ui, Vec2, WidgetInfo, vec2};

use super::{Floor, parts};
use crate::editor::{Action, Edit};
use crate::model::{Point, Tuning};
use crate::sim::arena::{Area, BODY, Body};
use crate::ui::theme;
use crate::ui::view::Pane;
use crate::ui::widgets;

pub fn watches(floor: &Floor) {
    let (painter, ink) = (floor.painter.with_clip_rect(floor.rect), floor.palette.caution);
    let all = floor.round.combat.stage.bodies.iter().zip(&floor.round.laid_out.entries);
    for (it, entry) in all.filter(|(it, _)| it.watching.is_some()) {
        let sight = Area {
            origin: it.at,
            facing: it.facing,
            reach: entry.repertoire.enemy.build.sight.unwrap_or_default(),
            arc: 180.0,
        };
        parts::fan(&painter, floor.at(it.at), &floor.rim(sight, 1.0), Color32::TRANSPARENT, ink.gamma_multiply(0.06));
        let closes = entry.patrol.first().filter(|_| entry.patrol.len() > 2);
        let route: Vec<_> = entry.patrol.iter().chain(closes).map(|&point| floor.at(point)).collect();
        if route.len() > 1 {
            painter.extend(Shape::dashed_line(&route, (1.0, floor.palette.weak), 4.0, 5.0));
        }
    }
}

/// An enemy with no patrol has one handle, and dragging it gives it a post.
pub fn handles(ui: &mut Ui, pane: &mut Pane, floor: &Floor) {
    let (painter, palette, body) = (&floor.painter, floor.palette, BODY as f32 * floor.scale);
    let entries = &floor.round.laid_out.entries;
    for (foe, entry) in entries.iter().enumerate() {
        let start = Body::start(entry);
        let points = if entry.patrol.is_empty() { std::slice::from_ref(&start) } else { &entry.patrol };
        if entries.iter().filter(|other| (Body::start(other) - start).length() < 2.0).count() == 1 {
            let above = (floor.at(start) - vec2(0.0, body * 1.7), Align2::CENTER_BOTTOM);
            widgets::paint_fitted(painter, above, &entry.name, theme::small(), palette.weak, floor.scale * 2.5);
        }
        for (index, &point) in points.iter().enumerate() {
            let (centre, radius) = (floor.at(point), if index == 0 { body * 1.3 } else { 6.0 });
            let rect = Rect::from_center_size(centre, Vec2::splat(2.0 * radius.max(10.0)));
            let response = ui.interact(rect, ui.scope_id().with(("patrol", foe, index)), Sense::DRAG);
            let name = || format!("{}, point {}", entry.name, index + 1);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name()));
            if index > 0 {
                painter.circle(centre, radius, palette.canvas, (1.5, palette.text));
            }
            if response.hovered() || response.dragged() {
                painter.circle_stroke(centre, radius + 3.0, (1.5, palette.accent));
            }
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO) {
                let Point { x, y } = floor.place(pointer).on_floor();
                let mut tuning = Tuning::clone(pane.editor.document.tuning());
                let patrol = &mut tuning.fights[pane.editor.focus.fight].enemies[foe].patrol;
                patrol.resize(points.len(), point);
                patrol[index] = Point { x: (x * 10.0).round() / 10.0 + 0.0, y: (y * 10.0).round() / 10.0 + 0.0 };
                pane.act(Action::Adjust(Edit::Rewrite("Patrol", Box::new(tuning))));
            }
            response.on_hover_cursor(CursorIcon::Grab);
        }
    }
}
