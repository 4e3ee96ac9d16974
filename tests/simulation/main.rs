//! Fights, players, checks, goals, ranges, the solver and the bundled tunings.

mod agreement;
mod arbitrary;
mod arena;
mod bundled;
mod cancelling;
mod cases;
mod checks;
mod combat;
mod comparing;
mod encounters;
mod explanations;
mod extra_rules;
mod fairness;
mod findings;
mod goals;
mod laws;
mod learning;
mod mending;
mod mistakes;
mod perfect;
mod plain;
mod players;
mod playtests;
mod questions;
mod ranges;
mod repeats;
mod replay;
mod sliders;
mod solver;
mod variants;

use guardsmith::analysis::{Verdict, verdict};
use guardsmith::model::{Attack, Fight, Goal, Hold, Metric, Param, Player, Tuning};
use guardsmith::sim::{Progress, Schedule, Setup, Stats, Trace, measure, trace};
use guardsmith::units::ticks;

/// A fight at 60 Hz, from each attack's tick and damage and each hold's ticks.
fn fight(attacks: &[(u32, f64)], holds: &[(u32, u32)]) -> Fight {
    let last = attacks.iter().map(|attack| attack.0).max().unwrap_or(0);
    Fight {
        attacks: attacks.iter().map(|&(tick, damage)| Attack::new(ticks::to_seconds(tick, 60), damage)).collect(),
        holds: holds.iter().map(|&(from, to)| Hold::of_ticks(from..to, 60)).collect(),
        ..Fight::new("Fight", f64::from(last / 60 + 2))
    }
}

/// The default values, with one fight.
fn with_fight(fight: Fight) -> Tuning {
    Tuning { fights: vec![fight], ..Tuning::default() }
}

fn set(tuning: &Tuning, changes: &[(Param, f64)]) -> Tuning {
    let values = changes.iter().fold(tuning.values, |values, &(key, value)| values.with(key, value));
    Tuning { values, ..tuning.clone() }
}

fn goal(name: &str, player: Player, metric: Metric, min: Option<f64>, max: Option<f64>) -> Goal {
    Goal { min, max, ..Goal::new(name, "Fight", player, metric) }
}

fn schedule(tuning: &Tuning) -> Schedule {
    Schedule::of(tuning, &tuning.fights[0])
}

/// From RON.
fn parsed(text: &str) -> Tuning {
    guardsmith::format::read::parse(text.as_bytes(), None).unwrap().tuning
}

fn played(tuning: &Tuning, player: Player) -> Trace {
    trace(&schedule(tuning), &Setup::new(tuning, None), player, 0)
}

fn measured(tuning: &Tuning, player: Player) -> Stats {
    measure(&schedule(tuning), &Setup::new(tuning, None), player, &Progress::default()).unwrap()
}

fn judged(tuning: &Tuning) -> Verdict {
    verdict(tuning, None, &Progress::default()).unwrap()
}

fn failing(tuning: &Tuning) -> Vec<String> {
    judged(tuning).failing().iter().map(|criterion| criterion.name(&tuning.goals).to_owned()).collect()
}

fn outcomes(trace: &Trace) -> Vec<&'static str> {
    trace.hits.iter().map(|hit| hit.outcome.name()).collect()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-6, "{actual} is not {expected}");
}
