//! The arena without a window. Ticks are at 60 Hz.

mod enemies;
mod habits;
mod player;
mod record;

use std::sync::Arc;

use guardsmith::arena::{Act, Area, Arena, Cut, Input, Phase, Round, Struck, Weight};
use guardsmith::format::{Format, read};
use guardsmith::model::{Point, Tuning};

const STILL: Input = Input { walk: Point::ZERO, face: None, guard: false, act: None };
const GUARD: Input = Input { guard: true, ..STILL };
const LIGHT: Input = Input { act: Some(Act::Attack(Weight::Light)), ..STILL };
const HEAVY: Input = Input { act: Some(Act::Attack(Weight::Heavy)), ..STILL };
const DODGE: Input = Input { act: Some(Act::Dodge), ..STILL };
const RIGHT: Point = Point { x: 1.0, y: 0.0 };

/// Its first wind-up begins on tick 60 and lands on tick 90.
const SLASHER: &str = r#"pause: (min: 1, max: 1), moves: [(name: "Slash", damage: 20, startup: 0.5)]"#;
/// 1.2 m ahead of the player.
const NEAR: &str = r#"enemies: [(enemy: "Foe", patrol: [(x: 0, y: -0.3)])]"#;

/// The default values, an enemy named Foe with these keys, and a fight with those.
fn tuning(enemy: &str, fight: &str) -> Tuning {
    let text = format!(
        r#"(players: (model: "measured"), enemies: [(name: "Foe", {enemy})], fights: [(name: "Yard", duration: 9, {fight})])"#
    );
    read::parse(text.as_bytes(), Some(Format::Ron)).unwrap().tuning
}

fn foes(angles: &[i32]) -> String {
    format!("enemies: [{}]", angles.iter().map(|it| format!(r#"(enemy: "Foe", angle: {it}),"#)).collect::<String>())
}

fn round_of(tuning: &Tuning) -> Round {
    Round::new(Arc::new(Arena::new(tuning, &tuning.fights[0])), 0, false)
}

fn round(enemy: &str, fight: &str) -> Round {
    round_of(&tuning(enemy, fight))
}

/// Runs every tick before `tick`.
fn run_to(round: &mut Round, tick: u32, input: Input) {
    (round.tick..tick).for_each(|_| round.step(input));
}

#[track_caller]
fn run_until(round: &mut Round, input: Input, is_done: impl Fn(&Round) -> bool) {
    for _ in 0..3_000 {
        if is_done(round) {
            return;
        }
        round.step(input);
    }
    panic!("it never happened");
}

fn outcomes(round: &Round) -> Vec<&'static str> {
    round.landed.iter().map(|landed| landed.hit.outcome.name()).collect()
}

/// Of the player's own blows.
fn blows(round: &Round) -> Vec<&'static str> {
    let outcome = |struck| if let Struck::Opponent(_, hit) = struck { Some(hit.outcome.name()) } else { None };
    round.impacts.iter().filter_map(|impact| outcome(impact.struck)).collect()
}

fn attack_of(round: &Round, index: usize) -> Option<(Cut, Area)> {
    if let Phase::Attacking(cut, area) = round.opponents[index].phase { Some((cut, area)) } else { None }
}

fn gap(round: &Round, index: usize) -> f64 {
    (round.opponents[index].at - round.player.at).length()
}
