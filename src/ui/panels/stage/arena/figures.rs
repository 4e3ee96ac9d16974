//! The fighters: a silhouette for each kind, a pose for each phase, and the ground that each attack will hit.

use std::f32::consts::TAU;

use eframe::egui::emath::Rot2;
use eframe::egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::{Floor, parts};
use crate::arena::{Area, BODY, Cut, Doing, Entrant, Opponent, Phase};
use crate::model::Swing;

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
    let all = || floor.round.opponents.iter().zip(&floor.round.arena.entrants).enumerate();
    for (_, (it, entrant)) in all() {
        match it.phase {
            Phase::Fallen { .. } => {
                let outline = silhouette(entrant, floor.at(it.at), floor.ray(it.facing * BODY));
                floor.painter.add(Shape::convex_polygon(outline, floor.palette.control, (1.0, floor.palette.hover)));
            }
            Phase::Attacking(cut, area) => telegraph(floor, cut, area, &entrant.techniques[cut.technique].played.swing),
            _ => {}
        }
    }
    player_swing(floor);
    all()
        .filter(|(_, (it, _))| it.is_standing())
        .for_each(|(index, (it, entrant))| opponent(floor, index, it, entrant));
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
fn silhouette(entrant: &Entrant, centre: Pos2, ahead: Vec2) -> Vec<Pos2> {
    // Corners, the turn of the first in parts of a side, and size.
    const SHAPES: [(u8, f32, f32); 6] =
        [(5, 0.0, 1.1), (3, 0.0, 1.25), (4, 0.5, 1.2), (6, 0.0, 1.1), (4, 0.0, 1.2), (8, 0.5, 1.1)];
    let (corners, offset, size) = SHAPES[entrant.enemy % SHAPES.len()];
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

fn opponent(floor: &Floor, index: usize, it: &Opponent, entrant: &Entrant) {
    let (painter, palette, ahead) = (&floor.painter, floor.palette, floor.ray(it.facing * BODY));
    let (size, calm) = (ahead.length(), palette.weak.lerp_to_gamma(palette.caution, 0.45));
    let mut threat = None;
    // A hollow body is one that is open.
    let (pose, fill) = match it.phase {
        Phase::Attacking(cut, _) if floor.moment > f64::from(cut.recovers.max(cut.last_lands + 1)) => {
            (Pose::spent(share(floor, cut.recovers, cut.ends)), palette.canvas)
        }
        Phase::Attacking(cut, _) => {
            let swing = threat.insert(&entrant.techniques[cut.technique].played.swing);
            let progress = cut.shown_progress(floor.moment) as f32;
            (if progress < 1.0 { Pose::wound(progress) } else { Pose::STRIKING }, parts::threat_colour(palette, swing))
        }
        Phase::Stunned { .. } => (Pose::LIMP, palette.canvas),
        Phase::Watching(_) => (Pose(0.0, 5.0, 0.4), palette.weak),
        _ if it.is_defensive => (Pose(-0.2, 5.0, 0.45), calm),
        _ => (Pose::READY, calm),
    };
    let stands = floor.between_ticks(index, it.at);
    let centre = weapon(floor, stands, ahead, entrant.build.reach, pose, palette.text);
    let edge = if fill == palette.canvas { calm } else { palette.canvas };
    painter.add(Shape::convex_polygon(silhouette(entrant, centre, ahead), fill, (1.5, edge)));
    painter.line_segment([-0.35, 0.35].map(|side| centre + ahead * 0.4 + ahead.rot90() * side), (size * 0.18, edge));
    if let Some(shield) = &it.shield {
        parts::shield(painter, palette, centre, ahead * 1.45, floor.round.arena.arc, shield.state());
    }
    if let Some(swing) = threat {
        parts::badge(painter, palette, centre, size * 0.75, swing);
    }
    // A flinch is too short to be worth stars.
    if matches!(it.phase, Phase::Stunned { until } if until > floor.round.tick + floor.round.arena.ticks(0.3)) {
        parts::stars(painter, palette, centre, size * 0.8, spin(floor));
    }
    if it.health < entrant.health {
        let bar = Rect::from_center_size(stands - vec2(0.0, size * 1.9), vec2(size * 2.0, 3.0));
        painter.rect_filled(bar.expand(1.0), 2, palette.canvas);
        let left = bar.with_max_x(bar.left() + bar.width() * (it.health / entrant.health) as f32);
        painter.rect_filled(left, 1, if it.is_defensive { palette.caution } else { palette.text });
    }
}

fn player_swing(floor: &Floor) {
    let (player, ink) = (&floor.round.player, floor.palette.strong);
    if let Doing::Attacking { weight, lands, recovers, .. } = player.doing
        && floor.moment <= f64::from(recovers)
    {
        let (area, is_active) = (player.area(weight.of(&floor.round.arena.sparring)), floor.moment >= f64::from(lands));
        let outer = ink.gamma_multiply(if is_active { 0.3 } else { 0.05 });
        parts::fan(&floor.painter, floor.at(area.origin), &floor.rim(area, 1.0), Color32::TRANSPARENT, outer);
    }
}

fn player(floor: &Floor) {
    let (painter, palette, round) = (&floor.painter, floor.palette, floor.round);
    let (player, sparring) = (&round.player, &round.arena.sparring);
    let (stands, ahead) = (floor.between_ticks(round.opponents.len(), player.at), floor.ray(player.facing * BODY));
    let (size, state, is_safe) = (ahead.length(), player.guard.state(), player.is_invulnerable(round.tick));
    let (pose, reach) = match player.doing {
        _ if player.health == 0.0 => (Pose::LIMP, sparring.light.reach),
        Doing::Attacking { weight, began, lands, recovers, ends } => {
            let attack = weight.of(sparring);
            let pose = match floor.moment {
                moment if moment < f64::from(lands) => Pose::wound(share(floor, began, lands)),
                moment if moment > f64::from(recovers) => Pose::spent(share(floor, recovers, ends)),
                _ => Pose(0.35, attack.arc as f32 * (0.5 - share(floor, lands, recovers)), 1.0),
            };
            (pose, attack.reach)
        }
        Doing::Dodging { .. } | Doing::Stunned { .. } => (Pose::LIMP, sparring.light.reach),
        Doing::Nothing => (Pose::READY, sparring.light.reach),
    };
    if state.is_raised() {
        let cover = parts::rim(stands, ahead * 4.0, round.arena.arc);
        parts::fan(painter, stands, &cover, palette.state(state).gamma_multiply(0.25), Color32::TRANSPARENT);
    }
    let ink = if player.health > 0.0 { palette.strong } else { palette.weak };
    let centre = weapon(floor, stands, ahead, reach, pose, ink);
    let (fill, edge) = if is_safe { (palette.canvas, palette.baseline) } else { (ink, palette.canvas) };
    painter.circle(centre, size, fill, (if is_safe { 2.5 } else { 1.5 }, edge));
    let chevron =
        [(0.1, -0.4), (0.6, 0.0), (0.1, 0.4)].map(|(along, side)| centre + ahead * along + ahead.rot90() * side);
    painter.line(chevron.into(), (size * 0.18, edge));
    parts::shield(painter, palette, centre, ahead * 1.45, round.arena.arc, state);
    if matches!(player.doing, Doing::Stunned { .. }) {
        parts::stars(painter, palette, centre, size * 0.8, spin(floor));
    }
}
