//! Attackers at their angles: their poses, and the ground that each wind-up will cover.

use eframe::egui::emath::Rot2;
use eframe::egui::{Align2, FontId, Pos2, Shape, Stroke, vec2};

use super::{Scene, parts};
use crate::model::Attack;
use crate::sim::{HitOutcome, HitRecord};
use crate::ui::widgets;
use crate::units::ticks;

const DISTANCE: f32 = 0.7;
const BODY: f32 = 0.085;
/// More than this would only hide one another.
const MOST_DRAWN: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Pose {
    Waiting,
    /// How far along it is, from 0 to 1.
    Startup(f32),
    Active,
    Recovery(f32),
    Stunned,
}

struct Actor<'a> {
    attacker: usize,
    attack: &'a Attack,
    pose: Pose,
}

pub fn show(scene: &Scene) {
    let actors = cast(scene);
    let places: Vec<Pos2> =
        actors.iter().enumerate().map(|(index, actor)| place(scene, actor, &actors[..index])).collect();
    actors.iter().zip(&places).for_each(|(actor, &place)| wind_up(scene, actor, place));
    for (actor, &place) in actors.iter().zip(&places) {
        // Where names would run into each other, only the one who is attacking has one.
        let apart = places.iter().filter(|other| other.distance(place) < 0.4 * scene.radius).count() == 1;
        let named = match actor.pose {
            Pose::Startup(_) | Pose::Active => true,
            Pose::Waiting | Pose::Recovery(_) => apart && actors.len() <= 4,
            Pose::Stunned => false,
        };
        figure(scene, actor, place, named && scene.radius >= 100.0);
    }
}

/// One actor for each attack under way, and one for each attacker who has none.
fn cast<'a>(scene: &'a Scene) -> Vec<Actor<'a>> {
    let (replay, trace) = (&scene.editor.replay, &scene.editor.replay.trace);
    let stun = ticks::in_length(scene.fight.stun(&scene.editor.shown.values), trace.rate);
    let mut stunned = vec![false; replay.attackers.names.len()];
    let parries = trace
        .hits_in(scene.next_tick.saturating_sub(stun)..scene.next_tick)
        .iter()
        .filter(|hit| hit.outcome == HitOutcome::Parried);
    parries.for_each(|hit| stunned[replay.attackers.of_attack[hit.strike.attack]] = true);

    let mut actors: Vec<Actor> = Vec::new();
    let mut nearest: Vec<Option<(f64, &Attack)>> = vec![None; replay.attackers.names.len()];
    for hit in &trace.hits {
        let (attacker, attack) =
            (replay.attackers.of_attack[hit.strike.attack], &scene.fight.attacks[hit.strike.attack]);
        let since = scene.seconds - trace.seconds(hit.strike.tick);
        if nearest[attacker].is_none_or(|(gap, _)| since.abs() < gap) {
            nearest[attacker] = Some((since.abs(), attack));
        }
        let pose = pose(scene, hit, attack, since, stunned[attacker]);
        if pose != Pose::Waiting && actors.len() < MOST_DRAWN {
            // In a string, the next wind-up takes over from the last recovery.
            match actors
                .iter_mut()
                .find(|actor| actor.attacker == attacker && (actor.attack.angle - attack.angle).abs() < 45.0)
            {
                Some(actor) if matches!(actor.pose, Pose::Recovery(_)) => (actor.attack, actor.pose) = (attack, pose),
                Some(_) => {}
                None => actors.push(Actor { attacker, attack, pose }),
            }
        }
    }
    for (attacker, attack) in
        nearest.into_iter().enumerate().filter_map(|(attacker, nearest)| Some((attacker, nearest?.1)))
    {
        if actors.len() < MOST_DRAWN && actors.iter().all(|actor| actor.attacker != attacker) {
            actors.push(Actor {
                attacker,
                attack,
                pose: if stunned[attacker] { Pose::Stunned } else { Pose::Waiting },
            });
        }
    }
    actors.sort_by_key(|actor| actor.attacker);
    actors
}

fn pose(scene: &Scene, hit: &HitRecord, attack: &Attack, since: f64, stunned: bool) -> Pose {
    let (landed, cancelled) = (hit.strike.tick < scene.next_tick, hit.outcome == HitOutcome::Cancelled);
    let (swing, part) = (&attack.swing, usize::from(hit.strike.part));
    if !landed {
        // A follow-up winds up from the hit before. Through a blind time the wind-up stands still.
        let startup = part.checked_sub(1).map_or(swing.startup, |index| swing.follow_ups[index].after);
        let winding = -since <= startup && !(cancelled && stunned);
        let shown = 1.0 + since.min(if part == 0 { -swing.blind } else { 0.0 }) / startup.max(1e-9);
        return if winding { Pose::Startup(shown.max(0.0) as f32) } else { Pose::Waiting };
    }
    if let Some(next) = swing.follow_ups.get(part) {
        return if since < next.after / 3.0 && !cancelled { Pose::Active } else { Pose::Waiting };
    }
    match since - attack.swing.active {
        _ if cancelled => Pose::Waiting,
        ..=0.0 => Pose::Active,
        after if after <= attack.swing.recovery && !stunned => Pose::Recovery((after / attack.swing.recovery) as f32),
        _ => Pose::Waiting,
    }
}

/// Those who share an angle stand side by side.
fn place(scene: &Scene, actor: &Actor, earlier: &[Actor]) -> Pos2 {
    let beside = earlier.iter().filter(|other| (other.attack.bearing() - actor.attack.bearing()).abs() < 10.0).count();
    let side = beside.div_ceil(2) as f64 * if beside % 2 == 0 { -1.0 } else { 1.0 };
    scene.at(actor.attack.angle + side * 18.0, DISTANCE)
}

fn wind_up(scene: &Scene, actor: &Actor, place: Pos2) {
    let (grown, opacity) = match actor.pose {
        Pose::Startup(progress) => (progress, 0.3),
        Pose::Active => (1.0, 0.42),
        _ => return,
    };
    // It reaches the defender as it lands, and a heavier attack is wider.
    let half_width = (actor.attack.swing.damage / scene.editor.shown.typical_hit * 0.2).clamp(0.12, 0.45) as f32;
    let wedge = |reach: f32| -> Vec<Pos2> {
        let rim = (-4..=4)
            .map(|step| place + Rot2::from_angle(half_width * step as f32 / 4.0) * (scene.centre - place) * reach);
        std::iter::once(place).chain(rim).collect()
    };
    let colour = parts::threat_colour(scene.palette, &actor.attack.swing);
    scene.painter.add(Shape::convex_polygon(
        wedge(1.0),
        colour.gamma_multiply(0.06),
        (1.0, colour.gamma_multiply(0.55)),
    ));
    scene.painter.add(Shape::convex_polygon(
        wedge(grown.clamp(0.02, 1.0)),
        colour.gamma_multiply(opacity),
        Stroke::NONE,
    ));
}

fn figure(scene: &Scene, actor: &Actor, place: Pos2, named: bool) {
    let (painter, palette, size) = (&scene.painter, scene.palette, BODY * scene.radius);
    let (forwards, threat) = ((scene.centre - place).normalized(), parts::threat_colour(palette, &actor.attack.swing));
    // The step forwards, in body radii; the weapon's turn from straight ahead, in degrees; its length; and the colour.
    let (step, turn, length, colour) = match actor.pose {
        Pose::Waiting => (0.0, 35.0, 2.0, palette.weak),
        Pose::Startup(progress) => (-0.7 * progress, 60.0 + 90.0 * progress, 2.6, threat),
        Pose::Active => (1.8, 0.0, 3.4, threat),
        Pose::Recovery(progress) => (1.8 * (1.0 - progress), -70.0, 2.2, palette.weak),
        Pose::Stunned => (-1.0, -120.0, 1.8, palette.weak),
    };
    let centre = place + forwards * step * size;
    let weapon = Rot2::from_angle(f32::to_radians(turn)) * forwards * size;
    painter.line_segment([centre + weapon * 0.9, centre + weapon * length], (size * 0.28, palette.text));
    let hollow = matches!(actor.pose, Pose::Recovery(_) | Pose::Stunned);
    painter.circle(centre, size, if hollow { palette.canvas } else { colour }, (1.5, colour));
    if actor.pose == Pose::Stunned {
        let spin = if scene.editor.settings.reduce_motion { 0.0 } else { scene.seconds as f32 * 5.0 };
        parts::stars(painter, palette, centre, size, spin);
    }
    if matches!(actor.pose, Pose::Startup(_) | Pose::Active) {
        parts::badge(painter, palette, centre, size * 1.3, &actor.attack.swing);
    }
    if named {
        let above = place.y < scene.centre.y + 1.0;
        let (offset, anchor) = if above { (-1.9, Align2::CENTER_BOTTOM) } else { (1.9, Align2::CENTER_TOP) };
        widgets::paint_fitted(
            painter,
            (place + vec2(0.0, offset * size), anchor),
            &actor.attack.attacker,
            FontId::proportional(10.5),
            palette.weak,
            scene.radius * 0.6,
        );
    }
}
