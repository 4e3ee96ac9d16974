//! The fighters: a silhouette for each kind, a pose for each phase, and the ground that each attack will hit.

use std::f32::consts::TAU;

use eframe::egui::emath::Rot2;
use eframe::egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{Floor, parts};
use crate::model::{HeroAttack, Point, Swing};
use crate::sim::arena::{Area, BODY, Body};
use crate::sim::{Act, Cut, Deed, Entry, Foe};

/// How a figure stands: its lean forwards in body radii, its weapon's turn from straight ahead in degrees, and how
/// much of the weapon's length shows.
#[derive(Clone, Copy)]
struct Pose(f32, f32, f32);

impl Pose {
    const READY: Self = Self(0.0, 20.0, 0.65);
    const STRIKING: Self = Self(0.35, -8.0, 1.0);
    const LIMP: Self = Self(-0.3, 125.0, 0.5);

    fn wound(progress: f32) -> Self {
        Self(-0.35 * progress, 35.0 + 95.0 * progress, 0.7)
    }

    fn spent(progress: f32) -> Self {
        Self(0.35 * (1.0 - progress), -65.0, 0.6)
    }
}

pub fn show(floor: &Floor) {
    let (combat, entries) = (&floor.round.combat, &floor.round.laid_out.entries);
    for ((body, foe), entry) in combat.stage.bodies.iter().zip(&combat.foes).zip(entries) {
        if !foe.is_standing() {
            let outline = silhouette(entry, floor.at(body.at), floor.ray(body.facing * BODY));
            floor.painter.add(Shape::convex_polygon(outline, floor.palette.control, (1.0, floor.palette.hover)));
        } else if let Some((cut, area)) = body.attack {
            telegraph(floor, cut, area, &entry.repertoire.enemy.moves[cut.played].swing);
        }
    }
    player_swing(floor);
    for (index, foe) in combat.foes.iter().enumerate().filter(|(_, foe)| foe.is_standing()) {
        opponent(floor, index, (&combat.stage.bodies[index], foe), &entries[index]);
    }
    player(floor);
}

/// The outline is all that will be hit. The fill reaches it as the hit lands, unless the move hides its timing.
fn telegraph(floor: &Floor, cut: Cut, area: Area, swing: &Swing) {
    if floor.moment > f64::from(cut.recovers.max(cut.last_lands + 1)) {
        return;
    }
    let (painter, colour, origin) = (&floor.painter, parts::threat_colour(floor.palette, swing), floor.at(area.origin));
    let (mut rim, shade) = (floor.rim(area, 1.0), |opacity| colour.gamma_multiply(opacity));
    parts::fan(painter, origin, &rim, shade(0.03), shade(0.1));
    let opacity = if floor.moment >= f64::from(cut.lands) { 0.55 } else { 0.34 };
    parts::fan(
        painter,
        origin,
        &floor.rim(area, cut.shown_progress(floor.moment)),
        shade(opacity * 0.4),
        shade(opacity),
    );
    rim.extend((area.arc < 360.0).then_some(origin));
    painter.add(Shape::closed_line(rim, (1.3, shade(0.8))));
}

/// Each of the tuning's enemies has a shape of its own, which points the way that it faces.
fn silhouette(entry: &Entry, centre: Pos2, ahead: Vec2) -> Vec<Pos2> {
    // Corners, the turn of the first in parts of a side, and size.
    const SHAPES: [(u8, f32, f32); 6] =
        [(5, 0.0, 1.1), (3, 0.0, 1.25), (4, 0.5, 1.2), (6, 0.0, 1.1), (4, 0.0, 1.2), (8, 0.5, 1.1)];
    let (corners, offset, size) = SHAPES[entry.repertoire.index % SHAPES.len()];
    let corner =
        |index| centre + Rot2::from_angle((f32::from(index) + offset) * TAU / f32::from(corners)) * ahead * size;
    (0..corners).map(corner).collect()
}

/// Returns where the body leans to.
fn weapon(
    floor: &Floor,
    centre: Pos2,
    ahead: Vec2,
    reach: f64,
    Pose(lean, turn, length): Pose,
    colour: Color32,
) -> Pos2 {
    let (centre, way) = (centre + ahead * lean, Rot2::from_angle(turn.to_radians()) * ahead.normalized());
    let (hand, size) = (centre - ahead.rot90() * 0.6, ahead.length());
    let tip = hand + way * (reach as f32 * floor.scale - size * 0.5) * length;
    let side = way.rot90() * size * 0.16;
    floor.painter.line_segment([hand, tip - way * size * 0.5], (size * 0.16, colour));
    let point = vec![tip, tip - way * size * 0.6 + side, tip - way * size * 0.6 - side];
    floor.painter.add(Shape::convex_polygon(point, colour, Stroke::NONE));
    floor.painter.circle_filled(centre + vec2(0.0, size * 0.22), size * 1.12, Color32::from_black_alpha(50));
    centre
}

fn share(floor: &Floor, from: u32, to: u32) -> f32 {
    ((floor.moment - f64::from(from)) / f64::from(to.saturating_sub(from).max(1))).clamp(0.0, 1.0) as f32
}

fn spin(floor: &Floor) -> f32 {
    if floor.is_still { 0.0 } else { floor.seconds_since(0) * 5.0 }
}

fn opponent(floor: &Floor, index: usize, (body, foe): (&Body, &Foe), entry: &Entry) {
    let (painter, palette, ahead) = (&floor.painter, floor.palette, floor.ray(body.facing * BODY));
    let (size, calm) = (ahead.length(), palette.weak.lerp_to_gamma(palette.caution, 0.45));
    let (kind, tick) = (&*entry.repertoire, floor.round.combat.tick);
    let mut threat = None;
    // A hollow body is one that is open.
    let (pose, fill) = match body.attack {
        Some((cut, _)) if floor.moment > f64::from(cut.recovers.max(cut.last_lands + 1)) => {
            (Pose::spent(share(floor, cut.recovers, cut.ends)), palette.canvas)
        }
        Some((cut, _)) => {
            let swing = threat.insert(&kind.enemy.moves[cut.played].swing);
            let progress = cut.shown_progress(floor.moment) as f32;
            (if progress < 1.0 { Pose::wound(progress) } else { Pose::STRIKING }, parts::threat_colour(palette, swing))
        }
        None if tick < foe.stunned_until => (Pose::LIMP, palette.canvas),
        None if body.watching.is_some() => (Pose(0.0, 5.0, 0.4), palette.weak),
        None if foe.is_defensive(kind) => (Pose(-0.2, 5.0, 0.45), calm),
        None => (Pose::READY, calm),
    };
    let stands = floor.between_ticks(index, body.at);
    let centre = weapon(floor, stands, ahead, kind.enemy.build.reach, pose, palette.text);
    let edge = if fill == palette.canvas { calm } else { palette.canvas };
    painter.add(Shape::convex_polygon(silhouette(entry, centre, ahead), fill, (1.5, edge)));
    painter.line_segment([-0.35, 0.35].map(|side| centre + ahead * 0.4 + ahead.rot90() * side), (size * 0.18, edge));
    if let Some(shield) = &foe.shield {
        parts::shield(painter, palette, centre, ahead * 1.45, floor.round.laid_out.arc, shield.guard.state());
    }
    if let Some(swing) = threat {
        parts::badge(painter, palette, centre, size * 0.75, swing);
    }
    // A flinch is too short to be worth stars.
    if foe.stunned_until > tick + floor.round.laid_out.ticks(0.3) {
        parts::stars(painter, palette, centre, size * 0.8, spin(floor));
    }
    let health = kind.enemy.health.map(|full| (foe.health / full, palette.text)).filter(|bar| bar.0 < 1.0);
    let posture =
        kind.enemy.posture.map(|full| (foe.posture_at(kind, tick) / full, palette.caution)).filter(|bar| bar.0 > 0.0);
    for (bar, lift) in [(health, 6.0), (posture, 0.0)] {
        let Some((level, colour)) = bar else { continue };
        let bar = Rect::from_center_size(stands - vec2(0.0, size * 1.8 + lift), vec2(size * 2.6, 3.0));
        painter.rect_filled(bar.expand(1.0), 2, palette.canvas);
        painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * level as f32), 1, colour);
    }
}

/// The hero's blow under way, if any.
fn blow<'a>(floor: &Floor<'a>) -> Option<(Deed, &'a HeroAttack)> {
    let deed = floor.round.combat.hero.deed.filter(|deed| floor.round.combat.tick <= deed.ends)?;
    Some((deed, floor.round.laid_out.kit.attack(deed.act)?))
}

fn player_swing(floor: &Floor) {
    let Some((deed, attack)) = blow(floor).filter(|(deed, _)| floor.moment <= f64::from(deed.recovers)) else { return };
    let (origin, facing) = (floor.round.combat.stage.hero, Point::towards(floor.round.combat.hero.facing));
    let rim = floor.rim(Area { origin, facing, reach: attack.reach, arc: attack.arc }, 1.0);
    let outer = floor.palette.strong.gamma_multiply(if floor.moment >= f64::from(deed.works) { 0.3 } else { 0.05 });
    parts::fan(&floor.painter, floor.at(origin), &rim, Color32::TRANSPARENT, outer);
}

fn player(floor: &Floor) {
    let (painter, palette, combat, arc) =
        (&floor.painter, floor.palette, &floor.round.combat, floor.round.laid_out.arc);
    let (hero, is_alive) = (&combat.hero, combat.health() > 0.0);
    let stands = floor.between_ticks(combat.foes.len(), combat.stage.hero);
    let ahead = floor.ray(Point::towards(hero.facing) * BODY);
    let (size, state, is_safe) = (ahead.length(), hero.guard().state(), hero.is_invulnerable(combat.tick));
    let is_busy = combat.tick < hero.free_from;
    let (pose, reach) = match blow(floor).filter(|_| is_alive) {
        Some((Deed { began, works, recovers, ends, .. }, attack)) => {
            let pose = match floor.moment {
                moment if moment < f64::from(works) => Pose::wound(share(floor, began, works)),
                moment if moment > f64::from(recovers) => Pose::spent(share(floor, recovers, ends)),
                _ => Pose(0.35, attack.arc as f32 * (0.5 - share(floor, works, recovers)), 1.0),
            };
            (pose, attack.reach)
        }
        None => (if is_busy || !is_alive { Pose::LIMP } else { Pose::READY }, HeroAttack::LIGHT.reach),
    };
    if state.is_raised() {
        let cover = parts::rim(stands, ahead * 4.0, arc);
        parts::fan(painter, stands, &cover, palette.state(state).gamma_multiply(0.25), Color32::TRANSPARENT);
    }
    let ink = if is_alive { palette.strong } else { palette.weak };
    let centre = weapon(floor, stands, ahead, reach, pose, ink);
    let (fill, edge) = if is_safe { (palette.canvas, palette.baseline) } else { (ink, palette.canvas) };
    painter.circle(centre, size, fill, (if is_safe { 2.5 } else { 1.5 }, edge));
    let chevron =
        [(0.1, -0.4), (0.6, 0.0), (0.1, 0.4)].map(|(along, side)| centre + ahead * along + ahead.rot90() * side);
    painter.line(chevron.into(), (size * 0.18, edge));
    parts::shield(painter, palette, centre, ahead * 1.45, arc, state);
    match hero.deed.filter(|_| is_busy) {
        Some(deed) if deed.act == Act::Heal => {
            painter.circle_stroke(centre, size * (2.4 - share(floor, deed.began, deed.ends)), (2.0, palette.pass));
        }
        None if is_busy => parts::stars(painter, palette, centre, size * 0.8, spin(floor)),
        _ => {}
    }
}
