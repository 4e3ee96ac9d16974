//! Replays a file from `guardsmith vectors`. To test a guard of your own, put it in place of `Guard`.
//!
//! `cargo run --example replay --features json,serde -- VECTORS.json`

use std::error::Error;
use std::process::ExitCode;

use guardsmith_runtime::{Blow, Guard, Outcome, Preset, State, Transition, inside_arc};
use serde::Deserialize;

const WITHIN: f64 = 0.001;
const NEWEST_VERSION: u32 = 3;

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Deserialize)]
struct Vectors {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Case {
    name: String,
    preset: serde_json::Value,
    start_meter: f64,
    front_arc: f64,
    ticks: Vec<Tick>,
}

#[derive(Deserialize)]
struct Tick {
    held: bool,
    hits: Vec<Hit>,
    through: f64,
    state: State,
    meter: f64,
    #[serde(default)]
    transitions: Vec<Transition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Hit {
    damage: Option<f64>,
    guard_damage: Option<f64>,
    parryable: Option<bool>,
    #[serde(default)]
    parry_only: bool,
    chip: Option<f64>,
    block_stun: Option<f64>,
    angle: f64,
    unblockable: bool,
    guardable: bool,
    outcome: Outcome,
}

fn expect<T: std::fmt::Debug>(what: &str, agrees: bool, actual: T, expected: T) -> Result<(), String> {
    if agrees { Ok(()) } else { Err(format!("{what} is {actual:?}, expected {expected:?}")) }
}

fn replay_tick(guard: &mut Guard, tick: &Tick, front_arc: f64, frame_time: f64) -> Result<(), String> {
    let mut through = 0.0;
    for hit in &tick.hits {
        let guardable = !hit.unblockable && inside_arc(hit.angle, front_arc);
        expect("guardable", guardable == hit.guardable, guardable, hit.guardable)?;
        let damage = hit.damage.unwrap_or(f64::NAN);
        let blow = Blow::new(damage)
            .with_guard_damage(hit.guard_damage.unwrap_or(damage))
            .with_parryable(hit.parryable.unwrap_or(true))
            .with_parry_only(hit.parry_only)
            .with_chip(hit.chip)
            .with_block_stun(hit.block_stun);
        let landed = guard.take(blow, guardable);
        expect("outcome", landed.outcome == hit.outcome, landed.outcome, hit.outcome)?;
        through += landed.through;
    }
    let edges: Vec<_> = guard.step(tick.held, frame_time).collect();
    expect("through", (through - tick.through).abs() <= WITHIN, through, tick.through)?;
    expect("state", guard.state() == tick.state, guard.state(), tick.state)?;
    expect("meter", (guard.meter() - tick.meter).abs() <= WITHIN, guard.meter(), tick.meter)?;
    expect("transitions", edges == tick.transitions, &edges, &tick.transitions)
}

fn replay() -> Result<String, Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a file from `guardsmith vectors`")?;
    let text = std::fs::read_to_string(path)?;
    let Version { version } = serde_json::from_str(&text)?;
    if !(1..=NEWEST_VERSION).contains(&version) {
        return Err(format!("version is {version}, but this replayer reads up to {NEWEST_VERSION}").into());
    }
    let Vectors { cases } = serde_json::from_str(&text)?;
    for case in &cases {
        let preset = Preset::from_json(&case.preset.to_string())?;
        let mut guard = Guard::new(preset.values).with_meter(case.start_meter);
        for (number, tick) in case.ticks.iter().enumerate() {
            replay_tick(&mut guard, tick, case.front_arc, 1.0 / f64::from(preset.tick_rate))
                .map_err(|fault| format!("{}, tick {number}: {fault}", case.name))?;
        }
    }
    match cases.iter().map(|case| case.ticks.len()).sum::<usize>() {
        0 => Err("the file has no ticks".into()),
        ticks => Ok(format!("{} cases, {ticks} ticks", cases.len())),
    }
}

fn main() -> ExitCode {
    match replay() {
        Ok(summary) => println!("PASS {summary}"),
        Err(fault) => {
            println!("FAIL {fault}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
