//! Where everyone walks.

use std::f64::consts::TAU;

use super::{BODY, Body, Floor};
use crate::model::{Formation, Point};
use crate::sim::{Act, Foe, Hero, Schedule, State};

/// How far beyond its reach an enemy waits.
const WAITING_GAP: f64 = 0.2;
/// Further than this from where it waits, or when the hero runs, it gives up surrounding and gives chase.
const CIRCLING_GAP: f64 = 1.2;
const SHOULDER_GAP: f64 = 0.95;
/// It notices a hero this near even behind it.
const HEARING: f64 = 1.2;
/// How near a simulated player keeps to the nearest foe.
const CLOSE: f64 = 2.0 * BODY + 0.1;
/// Of full speed: on patrol, and with the guard up.
const PATROL_SPEED: f64 = 0.5;
const GUARDED_SPEED: f64 = 1.0 / 3.0;
const RETREAT_SECONDS: f64 = 0.7;
/// How much of a throw is covered in a second, at its start.
const THROW_RATE: f64 = 12.0;

impl Floor {
    /// Wakes every watcher once one of them sees the hero.
    pub(super) fn keep_watch(&mut self, fight: &Schedule) {
        let sees = |(body, entry): (&Body, &crate::sim::Entry)| {
            let (to_hero, sight) = (self.hero - body.at, entry.repertoire.enemy.build.sight.unwrap_or_default());
            let range = if body.facing.dot(to_hero) > 0.0 { sight } else { sight.min(HEARING) };
            body.watching.is_some() && to_hero.length() <= range
        };
        if self.bodies.iter().zip(&fight.entries).any(sees) {
            self.wake();
        }
    }

    pub(super) fn wake(&mut self) {
        self.bodies.iter_mut().for_each(|body| body.watching = None);
    }

    /// A simulated player dodges on the spot, so that only the dodge's timing counts, as in the figures.
    pub(super) fn move_hero(&mut self, fight: &Schedule, hero: &Hero, tick: u32) {
        let state = hero.guard().state();
        let is_slowed = state.is_raised() || state == State::Broken;
        let stride = self.stride(fight.kit.hero.speed, is_slowed);
        let chase = || {
            let way = self.nearest(|_| true).map_or(Point::ZERO, |foe| self.bodies[foe].at - self.hero);
            way.unit() * ((way.length() - CLOSE) / stride.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
        };
        let walk = if tick < hero.free_from { Point::ZERO } else { self.walk.map_or_else(chase, |it| it.at_most(1.0)) };
        let begins_dodge = hero.deed.is_some_and(|deed| deed.act == Act::Dodge && deed.began == tick);
        if let Some((steered, dodge)) = self.walk.zip(fight.kit.hero.dodge).filter(|_| begins_dodge) {
            let way = if steered == Point::ZERO { Point::towards(hero.facing) * -1.0 } else { steered.unit() };
            self.thrown = way * dodge.distance;
        }
        self.is_running = !is_slowed && walk.length() > 0.5;
        self.hero += walk * stride + flight(&mut self.thrown, self.frame_time);
    }

    pub(super) fn move_foe(&mut self, fight: &Schedule, foes: &[Foe], index: usize, tick: u32) {
        let (body, foe, entry) = (&self.bodies[index], &foes[index], &fight.entries[index]);
        let (build, to_hero) = (&entry.repertoire.enemy.build, (self.hero - body.at).unit());
        let (stride, mut watching) = (self.stride(build.speed, body.is_guarding), body.watching);
        let retreats = || {
            let is_after_attack = foe.busy_until > 0 && foe.busy_until > foe.stunned_until;
            build.retreats
                && is_after_attack
                && !foe.is_defensive(&entry.repertoire)
                && tick < foe.busy_until + fight.ticks(RETREAT_SECONDS)
        };
        let (step, looks) = match (body.watching, body.attack) {
            _ if !body.is_standing || tick < foe.stunned_until => (Point::ZERO, body.facing),
            (Some(next), _) if entry.patrol.len() > 1 => {
                let way = entry.patrol[next].on_floor() - body.at;
                watching = Some(if way.length() < BODY { (next + 1) % entry.patrol.len() } else { next });
                (way.at_most(stride * PATROL_SPEED), way.unit())
            }
            (Some(_), _) => (Point::ZERO, body.facing),
            // It arrives before the blind time, through which it must not move.
            (_, Some((cut, area))) => {
                let ticks_left = cut.blind_from.saturating_sub(tick).max(1);
                ((area.origin - body.at) * f64::from(ticks_left).recip(), body.facing)
            }
            _ if retreats() => (to_hero * -stride, to_hero),
            _ => (self.way_to_place(fight, foes, index).at_most(stride), to_hero),
        };
        let body = &mut self.bodies[index];
        body.at += step + flight(&mut body.thrown, self.frame_time);
        (body.facing, body.watching) =
            (body.facing.turned_to(looks, self.turns[usize::from(body.is_guarding)]), watching);
    }

    fn stride(&self, speed: f64, is_guarding: bool) -> f64 {
        speed * self.frame_time * if is_guarding { GUARDED_SPEED } else { 1.0 }
    }

    /// From where a foe stands to where it wants to.
    fn way_to_place(&self, fight: &Schedule, foes: &[Foe], index: usize) -> Point {
        let formation = |index: usize| {
            let kind = &*fight.entries[index].repertoire;
            if foes[index].is_defensive(kind) { Formation::Surround } else { kind.enemy.build.formation }
        };
        let (at, kind) = (self.bodies[index].at, &*fight.entries[index].repertoire);
        let (outwards, distance) = ((at - self.hero).unit(), (at - self.hero).length());
        let gap = if foes[index].is_defensive(kind) { -WAITING_GAP } else { WAITING_GAP };
        let waits_at = (kind.enemy.build.reach + gap).max(2.0 * BODY);
        // It does not back away from a hero who comes to it.
        let inwards = outwards * (waits_at - distance).min(0.0);
        let engaged =
            || (0..foes.len()).filter(|&it| self.bodies[it].is_standing && self.bodies[it].watching.is_none());
        match formation(index) {
            Formation::Surround if distance < waits_at + CIRCLING_GAP && !self.is_running => {
                inwards + outwards.right() * self.crowding(index, engaged().filter(|&other| other != index))
            }
            Formation::Wall => {
                let wall = engaged().filter(|&other| formation(other) == Formation::Wall);
                self.hero + self.place_in_wall(index, wall, waits_at) * waits_at.min(distance) - at
            }
            Formation::Loose | Formation::Surround => inwards,
        }
    }

    /// How far round the hero a foe must go to get its share of the circle.
    fn crowding(&self, index: usize, company: impl Iterator<Item = usize> + Clone) -> f64 {
        let outwards = (self.bodies[index].at - self.hero).unit();
        let share = libm::cos(TAU / (company.clone().count() + 1) as f64);
        let push = |other: usize| {
            let theirs = (self.bodies[other].at - self.hero).unit();
            let side = outwards.right().dot(theirs);
            let away = if side == 0.0 { index as f64 - other as f64 } else { -side };
            ((outwards.dot(theirs) - share) / (1.0 - share)).max(0.0).copysign(away)
        };
        company.map(push).sum::<f64>() * BODY
    }

    /// The direction from the hero to a foe's place in the wall.
    fn place_in_wall(&self, index: usize, wall: impl Iterator<Item = usize> + Clone, distance: f64) -> Point {
        let axis = wall.clone().fold(Point::ZERO, |sum, other| sum + (self.bodies[other].at - self.hero)).unit();
        let along = |other: usize| (axis.right().dot(self.bodies[other].at), other);
        let rank = wall.clone().filter(|&other| along(other) < along(index)).count();
        let offset = (rank as f64 - (wall.count() - 1) as f64 / 2.0) * SHOULDER_GAP;
        (axis * distance + axis.right() * offset).unit()
    }

    /// Keeps bodies apart and on the floor. An attacker or a raised shield holds its ground, and a dodge passes through.
    pub(super) fn jostle(&mut self, is_dodging: bool) {
        let overlap = |offset: Point| {
            (offset.dot(offset) < 4.0 * BODY * BODY).then(|| offset.unit() * (2.0 * BODY - offset.length()))
        };
        for index in 0..self.bodies.len() {
            let Some((body, later)) = self.bodies[index..].split_first_mut().filter(|(it, _)| it.is_standing) else {
                continue;
            };
            for other in later.iter_mut().filter(|other| other.is_standing) {
                // The nudge parts two who begin on one spot side by side, not in a file.
                let Some(push) = overlap(other.at - body.at + Point { x: 1e-6, y: 0.0 }) else { continue };
                for (body, share) in [(&mut *body, -0.5), (other, 0.5)] {
                    if body.attack.is_none() {
                        body.at += push * share;
                    }
                }
            }
            if let Some(push) = overlap(self.hero - body.at).filter(|_| !is_dodging) {
                let yields = if body.attack.is_some() || body.is_guarding { 0.0 } else { 0.5 };
                self.hero += push * (1.0 - yields);
                body.at += push * -yields;
            }
            body.at = body.at.on_floor();
        }
        self.hero = self.hero.on_floor();
    }
}

/// Takes one tick's part out of what is left of a throw.
fn flight(thrown: &mut Point, frame_time: f64) -> Point {
    let part = if thrown.dot(*thrown) < 1e-6 { *thrown } else { *thrown * (THROW_RATE * frame_time).min(1.0) };
    *thrown = *thrown - part;
    part
}
