//! The arena without a window. Ticks are at 60 Hz.

mod enemies;
mod habits;
mod player;
mod record;

use guardsmith::format::{Format, read};
use guardsmith::model::{Point, Tuning};
use guardsmith::sim::arena::{Body, Controls, HERO_START, Round};
use guardsmith::sim::{Act, HitOutcome, HitRecord};

const STILL: Controls = Controls { walk: Point::ZERO, face: None, guard: false, act: None };
const GUARD: Controls = Controls { guard: true, ..STILL };
const LIGHT: Controls = Controls { act: Some(Act::Light), ..STILL };
const HEAVY: Controls = Controls { act: Some(Act::Heavy), ..STILL };
const DODGE: Controls = Controls { act: Some(Act::Dodge), ..STILL };
const RIGHT: Point = Point { x: 1.0, y: 0.0 };

/// Its first wind-up begins on tick 60 and lands on tick 90.
const SLASHER: &str = r#"pause: (min: 1, max: 1), moves: [(name: "Slash", damage: 20, startup: 0.5)]"#;
/// 1.2 m ahead of the player.
const NEAR: &str = r#"enemies: [(enemy: "Foe", patrol: [(x: 0, y: -0.3)])]"#;

/// The default values, an armed hero, an enemy named Foe with these keys, and a fight with those.
fn tuning(enemy: &str, fight: &str) -> Tuning {
    let health = if enemy.contains("health") { "" } else { "health: 150," };
    let text = format!(
        r#"(version: 3, hero: (light: (), heavy: (), dodge: ()), enemies: [(name: "Foe", {health} {enemy})],
            fights: [(name: "Yard", duration: "120s", {fight})])"#
    );
    read::parse(text.as_bytes(), Some(Format::Ron)).unwrap().tuning
}

fn foes(angles: &[i32]) -> String {
    format!("enemies: [{}]", angles.iter().map(|it| format!(r#"(enemy: "Foe", angle: {it}),"#)).collect::<String>())
}

fn round_of(tuning: &Tuning) -> Round {
    Round::new(tuning, &tuning.fights[0], 0)
}

fn round(enemy: &str, fight: &str) -> Round {
    round_of(&tuning(enemy, fight))
}

/// Runs every tick before `tick`.
fn run_to(round: &mut Round, tick: u32, input: Controls) {
    (round.tick..tick).for_each(|_| round.step(input));
}

#[track_caller]
fn run_until(round: &mut Round, input: Controls, is_done: impl Fn(&Round) -> bool) {
    for _ in 0..3_000 {
        if is_done(round) {
            return;
        }
        round.step(input);
    }
    panic!("it never happened");
}

/// The hits that met the hero.
fn landed(round: &Round) -> Vec<HitRecord> {
    let met = |hit: &&HitRecord| !matches!(hit.outcome, HitOutcome::Cancelled | HitOutcome::Dodged);
    round.trace().hits.iter().filter(met).copied().collect()
}

fn outcomes(round: &Round) -> Vec<&'static str> {
    landed(round).iter().map(|hit| hit.outcome.name()).collect()
}

/// Of the hero's own blows.
fn blows(round: &Round) -> Vec<&'static str> {
    round.trace().blows.iter().map(|blow| blow.outcome.name()).collect()
}

fn body(round: &Round, index: usize) -> &Body {
    &round.combat.stage.bodies[index]
}

fn gap(round: &Round, index: usize) -> f64 {
    (body(round, index).at - round.combat.stage.hero).length()
}
