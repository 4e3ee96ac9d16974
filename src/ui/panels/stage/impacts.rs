//! Hits that have just landed: a shape for the outcome, sparks, and the cause beside each.

use eframe::egui::{Pos2, Rect, StrokeKind, pos2, vec2};

use super::Scene;
use super::parts::{self, SPARK_TIME};
use crate::sim::{HitOutcome, HitRecord};
use crate::ui::theme;
use crate::ui::widgets::marks;
use crate::units::ticks;

/// How long each part stays, in seconds of the fight.
const LABEL_TIME: f64 = 2.0;
const MARK_TIME: f32 = 0.7;
const MOST_DRAWN: usize = 6;

pub fn show(scene: &Scene) {
    let trace = &scene.editor.replay.trace;
    let recent =
        trace.hits_in(scene.next_tick.saturating_sub(ticks::in_length(LABEL_TIME, trace.rate))..scene.next_tick);
    let mut labels: Vec<Rect> = Vec::new();
    for hit in recent.iter().rev().take(MOST_DRAWN) {
        let age = (scene.seconds - trace.seconds(hit.strike.tick)).max(0.0) as f32;
        let angle = scene.fight.attacks[hit.strike.attack].angle;
        let on_shield = matches!(hit.outcome, HitOutcome::Parried | HitOutcome::Blocked | HitOutcome::Broke);
        let contact = scene.at(angle, if on_shield { Scene::SHIELD + 0.02 } else { Scene::BODY });
        if age < MARK_TIME {
            mark(scene, hit, contact, age);
        }
        if age < SPARK_TIME && !scene.editor.settings.reduce_motion && (on_shield || hit.through > 0.0) {
            parts::sparks(&scene.painter, scene.palette, (contact, scene.radius), hit.outcome, hit.strike.tick, age);
        }
        if labels.len() < 2 && (labels.is_empty() || age < MARK_TIME) {
            labels.extend(label(scene, hit, contact, &labels));
        }
    }
}

fn mark(scene: &Scene, hit: &HitRecord, contact: Pos2, age: f32) {
    let (size, opacity) = (scene.radius * 0.1, (3.0 * (1.0 - age / MARK_TIME)).min(1.0));
    marks::outcome(&scene.painter, contact, size + 2.5, hit.outcome, scene.palette.canvas.gamma_multiply(opacity));
    marks::outcome(
        &scene.painter,
        contact,
        size,
        hit.outcome,
        scene.palette.outcome(hit.outcome).gamma_multiply(opacity),
    );
}

/// Beside the contact, on the side away from the attacker. An older label is fainter, and left out if it would cover a newer.
fn label(scene: &Scene, hit: &HitRecord, contact: Pos2, taken: &[Rect]) -> Option<Rect> {
    let (painter, palette, colour) = (&scene.painter, scene.palette, scene.palette.outcome(hit.outcome));
    let (title, detail) =
        (parts::verdict(hit.outcome, hit.through)?, parts::detail(hit, scene.editor.replay.cause(hit)));
    let title = painter.layout_no_wrap(title, theme::bold(12.5), colour);
    let has_detail = !detail.is_empty();
    let detail = painter.layout(detail, theme::small(), palette.strong, (scene.rect.width() / 2.0 - 28.0).max(70.0));
    let detail_height = if has_detail { detail.size().y } else { 0.0 };
    let size = vec2(title.size().x.max(detail.size().x), title.size().y + detail_height) + vec2(12.0, 8.0);
    let (reach, right) = (scene.radius * (Scene::SHIELD + 0.1), contact.x <= scene.centre.x + 1.0);
    let places = [right, !right].map(|right| {
        let left = if right { scene.centre.x + reach } else { scene.centre.x - reach - size.x };
        let left = left.min(scene.rect.right() - size.x - 2.0).max(scene.rect.left() + 2.0);
        let beside = Rect::from_min_size(pos2(left, contact.y - size.y / 4.0), size);
        // On a small stage there is no room beside the defender, so it goes across from the hit.
        let across = if contact.y <= scene.centre.y { 1.0 } else { -1.0 };
        let crowded = beside.distance_to_pos(scene.centre) < scene.radius * Scene::SHIELD;
        if crowded {
            Rect::from_center_size(pos2(beside.center().x, scene.centre.y + across * (reach + size.y / 2.0)), size)
        } else {
            beside
        }
    });
    let card = places.into_iter().find(|card| taken.iter().all(|other| !other.intersects(*card)))?;
    let mut painter = painter.clone();
    painter.multiply_opacity(if taken.is_empty() { 1.0 } else { 0.5 });
    painter.rect(card, 5, palette.canvas.gamma_multiply(0.92), (1.0, colour.gamma_multiply(0.7)), StrokeKind::Inside);
    painter.galley(card.min + vec2(6.0, 4.0 + title.size().y), detail, palette.strong);
    painter.galley(card.min + vec2(6.0, 4.0), title, colour);
    Some(card)
}
