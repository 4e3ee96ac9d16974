//! Test vectors: what goes into a guard and what must come out, tick by tick, for one tuning's values.

mod random;
mod save;

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use crate::analysis::rule_checks;
use crate::format::{Format, write};
use crate::model::{Fight, Player, Tuning};
use crate::sim::{HitOutcome, HitRecord, Schedule, Setup, Trace, script, trace};

pub use save::{VectorsError, save};

/// How every file of vectors begins.
const OPENING: &str = "{\"version\":1,\"cases\":[";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub cases: usize,
    pub ticks: u64,
}

#[derive(Serialize)]
struct Tick {
    held: bool,
    hits: Vec<Hit>,
    through: f64,
    state: &'static str,
    meter: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    transitions: Vec<Transition>,
}

#[derive(Serialize)]
struct Hit {
    /// JSON has `null` for one that is no number.
    damage: f64,
    angle: f64,
    unblockable: bool,
    guardable: bool,
    outcome: &'static str,
}

#[derive(Serialize)]
struct Transition {
    from: &'static str,
    to: &'static str,
}

/// Writes the rule checks' fights, the tuning's own and some random ones, as JSON with a tick a line.
///
/// Ticks go out as they are read from each fight's trace, so memory does not grow with a fight's length.
pub fn write(tuning: &Tuning, out: &mut impl Write) -> io::Result<Summary> {
    let setup = Setup::new(tuning, None);
    let checks = rule_checks(tuning, &setup).into_iter().flat_map(|check| check.fights);
    let own = tuning
        .fights
        .iter()
        .map(|fight| Fight { name: format!("Fight: {}", fight.name), ..script(tuning, fight, 0).into_owned() });
    let preset: Value = serde_json::from_str(&write::preset(tuning, Format::Json))?;

    let mut summary = Summary::default();
    out.write_all(OPENING.as_bytes())?;
    for fight in checks.chain(own).chain(random::fights(tuning)) {
        let trace = trace(&Schedule::new(&fight, tuning.tick_rate, &tuning.values), &setup, Player::Script, 0);
        out.write_all(if summary.cases == 0 { b"\n" } else { b",\n" })?;
        write_case(&fight, fight.arc(&tuning.values), &preset, &trace, out)?;
        summary.cases += 1;
        summary.ticks += u64::from(trace.last_tick) + 1;
    }
    out.write_all(b"\n]}\n")?;
    Ok(summary)
}

fn write_case(fight: &Fight, arc: f64, preset: &Value, trace: &Trace, out: &mut impl Write) -> io::Result<()> {
    let [name, start_meter, front_arc] = [Value::from(fight.name.as_str()), trace.meter_at(0).into(), arc.into()];
    write!(out, r#"{{"name":{name},"preset":{preset},"startMeter":{start_meter},"frontArc":{front_arc},"ticks":["#)?;
    for number in 0..=trace.last_tick {
        out.write_all(if number == 0 { b"\n " } else { b",\n " })?;
        serde_json::to_writer(&mut *out, &tick(fight, trace, number))?;
    }
    out.write_all(b"\n]}")
}

fn tick(fight: &Fight, trace: &Trace, number: u32) -> Tick {
    let records = trace.hits_in(number..number + 1);
    let hit = |HitRecord { strike, outcome, .. }: &HitRecord| Hit {
        damage: strike.damage,
        angle: fight.attacks[strike.attack].angle,
        unblockable: strike.unblockable,
        guardable: strike.guardable(),
        outcome: outcome.name(),
    };
    let from_here = &trace.edges[trace.edges.partition_point(|edge| edge.tick < number)..];
    let edges = from_here.iter().take_while(|edge| edge.tick == number);
    Tick {
        held: trace.held_at(number),
        hits: records.iter().filter(|record| record.outcome != HitOutcome::Cancelled).map(hit).collect(),
        through: without_noise(records.iter().map(|record| record.through).sum()),
        state: trace.state_at(number + 1).name(),
        meter: without_noise(trace.meter_at(number + 1)),
        transitions: edges.map(|edge| Transition { from: edge.from.name(), to: edge.to.name() }).collect(),
    }
}

/// Six decimals: far finer than results are compared. Adding 0 turns −0 into 0.
fn without_noise(amount: f64) -> f64 {
    (amount * 1e6).round() / 1e6 + 0.0
}
