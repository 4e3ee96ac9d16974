//! How enemies behave: when they notice the player, whose turn it is, where they walk and when they raise a shield.

use std::f64::consts::TAU;

use super::opponent::Moment;
use super::{BODY, Doing, Entrant, Fighter, Opponent, Phase};
use crate::model::{Formation, Point};

/// Distances beyond its reach: where it waits, and from where it will begin an attack.
const WAITING_GAP: f64 = 0.2;
pub(super) const ATTACKING_GAP: f64 = 0.8;
/// Further than this from where it waits, or when the player runs, it gives up surrounding and gives chase.
const CIRCLING_GAP: f64 = 1.2;
const SHOULDER_GAP: f64 = 0.95;
/// It notices a player this near even behind it.
const HEARING: f64 = 1.2;
const PATROL_SPEED: f64 = 0.5;
/// Cosines: within 10° it faces the player, and beyond 35° it is flanked.
const FACING: f64 = 0.985;
const FLANKED: f64 = 0.82;
/// How long it takes to give up its shield and turn, in seconds.
const SLOWNESS: f64 = 0.5;

/// Wakes every watcher once one of them sees the player, or is hurt.
pub(super) fn keep_watch(opponents: &mut [Opponent], now: &Moment) {
    let notices = |(it, entrant): (&Opponent, &Entrant)| {
        let (to_player, sight) = (now.player - it.at, entrant.build.sight.unwrap_or_default());
        let range = if it.facing.dot(to_player) > 0.0 { sight } else { sight.min(HEARING) };
        it.health < entrant.health || matches!(it.phase, Phase::Watching(_)) && to_player.length() <= range
    };
    let is_watching = |it: &Opponent| matches!(it.phase, Phase::Watching(_));
    if opponents.iter().any(is_watching) && opponents.iter().zip(&now.arena.entrants).any(notices) {
        for (it, entrant) in opponents.iter_mut().zip(&now.arena.entrants).filter(|(it, _)| is_watching(it)) {
            it.phase = Phase::Stalking;
            it.rest(entrant, now);
        }
    }
}

/// Lets those attack who are ready and near enough, the longest waiter first, while there are turns.
pub(super) fn take_turns(opponents: &mut [Opponent], now: &Moment) {
    let entrants = &now.arena.entrants;
    let in_wall = |index: usize| entrants[index].build.formation == Formation::Wall;
    loop {
        let attackers = || (0..opponents.len()).filter(|&index| opponents[index].is_attacking());
        let may_attack = |&index: &usize| {
            let (it, to_player) = (&opponents[index], now.player - opponents[index].at);
            it.phase == Phase::Stalking
                && it.ready <= now.tick
                && to_player.length() <= entrants[index].build.reach + ATTACKING_GAP
                && it.facing.dot(to_player.unit()) >= if it.is_guarding() { FACING } else { FLANKED }
                && !(in_wall(index) && attackers().any(in_wall))
        };
        let next = (0..opponents.len()).filter(may_attack).min_by_key(|&index| opponents[index].ready);
        let is_turn_free = |_: &usize| now.arena.fight.at_once.is_none_or(|limit| attackers().count() < limit as usize);
        let Some(next) = next.filter(is_turn_free) else { return };
        opponents[next].attack(&entrants[next], now);
    }
}

/// Ends one enemy's tick: its shield, its turn and its step.
pub(super) fn act(opponents: &mut [Opponent], index: usize, player: &Fighter, now: &Moment) {
    let (arena, entrant) = (now.arena, &now.arena.entrants[index]);
    let way = if opponents[index].phase == Phase::Stalking {
        way_to_place(opponents, index, player, now)
    } else {
        Point::ZERO
    };
    let it = &mut opponents[index];
    if it.shield.is_some() {
        work_shield(it, player, now);
    }
    let (stride, to_player) = (arena.stride(entrant.build.speed, it.is_guarding()), (now.player - it.at).unit());
    let (step, looks) = match it.phase {
        Phase::Watching(next) if entrant.patrol.len() > 1 => {
            let way = entrant.patrol[next] - it.at;
            if way.length() < BODY {
                it.phase = Phase::Watching((next + 1) % entrant.patrol.len());
            }
            (way.at_most(stride * PATROL_SPEED), way.unit())
        }
        Phase::Stalking => (way.at_most(stride), to_player),
        Phase::Retreating { .. } => (to_player * -stride, to_player),
        // It arrives before the blind time, through which it must not move.
        Phase::Attacking(cut, area) => {
            let ticks_left = cut.blind_from.saturating_sub(now.tick).max(1);
            ((area.origin - it.at) * f64::from(ticks_left).recip(), it.facing)
        }
        Phase::Watching(_) | Phase::Stunned { .. } | Phase::Fallen { .. } => (Point::ZERO, it.facing),
    };
    it.at += step + arena.flight(&mut it.thrown);
    if !it.is_guarding() {
        it.facing = it.facing.turned_to(looks, arena.enemy_turn);
    }
}

fn work_shield(it: &mut Opponent, player: &Fighter, now: &Moment) {
    let (arena, alignment) = (now.arena, it.facing.dot((now.player - it.at).unit()));
    let wants_to_attack = it.phase == Phase::Stalking && it.ready <= now.tick;
    it.flanked_for = if alignment < if wants_to_attack { FACING } else { FLANKED } { it.flanked_for + 1 } else { 0 };
    let window = arena.ticks(arena.setup.values.parry_window);
    let blow_is_near = matches!(player.doing, Doing::Attacking { lands, .. } if (1..=window.max(1)).contains(&lands.saturating_sub(now.tick)));
    let wanted = match it.phase {
        Phase::Watching(_) | Phase::Stunned { .. } | Phase::Fallen { .. } => false,
        // The last hit leaves it open.
        Phase::Attacking(..) => it.is_striking(),
        _ if now.tick < it.baits_until => blow_is_near,
        _ if it.is_guarding() => it.flanked_for < arena.ticks(SLOWNESS),
        _ => alignment >= FACING,
    };
    if let Some(shield) = &mut it.shield {
        shield.step(wanted && !shield.release_owed(), arena.frame_time);
    }
}

/// From where it stands to where it wants to.
fn way_to_place(opponents: &[Opponent], index: usize, player: &Fighter, now: &Moment) -> Point {
    let (it, build) = (&opponents[index], &now.arena.entrants[index].build);
    let (outwards, distance) = ((it.at - now.player).unit(), (it.at - now.player).length());
    let waits_at = (build.reach + if it.is_defensive { -WAITING_GAP } else { WAITING_GAP }).max(2.0 * BODY);
    // It does not back away from a player who comes to it.
    let inwards = outwards * (waits_at - distance).min(0.0);
    match if it.is_defensive { Formation::Surround } else { build.formation } {
        Formation::Surround if distance < waits_at + CIRCLING_GAP && !player.is_running => {
            inwards + outwards.right() * crowding(opponents, index, now)
        }
        Formation::Wall => now.player + place_in_wall(opponents, index, waits_at, now) * waits_at.min(distance) - it.at,
        Formation::Loose | Formation::Surround => inwards,
    }
}

/// How far round the player it must go to get its share of the circle.
fn crowding(opponents: &[Opponent], index: usize, now: &Moment) -> f64 {
    let company = || opponents.iter().enumerate().filter(|(other, it)| *other != index && it.is_engaged());
    let (outwards, share) = ((opponents[index].at - now.player).unit(), (TAU / (company().count() + 1) as f64).cos());
    let push = |(other, it): (usize, &Opponent)| {
        let theirs = (it.at - now.player).unit();
        let side = outwards.right().dot(theirs);
        let away = if side == 0.0 { index as f64 - other as f64 } else { -side };
        ((outwards.dot(theirs) - share) / (1.0 - share)).max(0.0).copysign(away)
    };
    company().map(push).sum::<f64>() * BODY
}

/// The direction from the player to its place.
fn place_in_wall(opponents: &[Opponent], index: usize, distance: f64, now: &Moment) -> Point {
    let is_member = |&other: &usize| {
        let it = &opponents[other];
        now.arena.entrants[other].build.formation == Formation::Wall && it.is_engaged() && !it.is_defensive
    };
    let members = || (0..opponents.len()).filter(is_member);
    let axis = members().fold(Point::ZERO, |sum, other| sum + (opponents[other].at - now.player)).unit();
    let along = |other: usize| (axis.right().dot(opponents[other].at), other);
    let rank = members().filter(|&other| along(other) < along(index)).count();
    let offset = (rank as f64 - (members().count() - 1) as f64 / 2.0) * SHOULDER_GAP;
    (axis * distance + axis.right() * offset).unit()
}

/// Keeps bodies apart and on the floor. An attacker or a raised shield holds its ground, and a dodge passes through.
pub(super) fn jostle(opponents: &mut [Opponent], player: &mut Fighter, tick: u32) {
    let overlap = |offset: Point| {
        (offset.dot(offset) < 4.0 * BODY * BODY).then(|| offset.unit() * (2.0 * BODY - offset.length()))
    };
    for index in 0..opponents.len() {
        let Some((it, later)) = opponents[index..].split_first_mut().filter(|(it, _)| it.is_standing()) else {
            continue;
        };
        for other in later.iter_mut().filter(|other| other.is_standing()) {
            // The nudge parts two who begin on one spot side by side, not in a file.
            let Some(push) = overlap(other.at - it.at + Point { x: 1e-6, y: 0.0 }) else { continue };
            for (body, share) in [(&mut *it, -0.5), (other, 0.5)] {
                if !body.is_attacking() {
                    body.at += push * share;
                }
            }
        }
        if let Some(push) = overlap(player.at - it.at).filter(|_| !player.is_invulnerable(tick)) {
            let yields = if it.is_attacking() || it.is_guarding() { 0.0 } else { 0.5 };
            player.at += push * (1.0 - yields);
            it.at += push * -yields;
        }
        it.at = it.at.on_floor();
    }
    player.at = player.at.on_floor();
}
