//! Test vectors: what goes into a guard and what must come out, tick by tick, for one tuning's values.

mod random;

use std::io::{self, Read, Write};

use serde::Serialize;
use serde_json::Value;

use crate::analysis::rule_checks;
use crate::format::{Format, write};
use crate::model::limits::grouped;
use crate::model::{Fight, Player, Swing, Tuning};
use crate::sim::{HitOutcome, HitRecord, Progress, Schedule, Setup, Trace, script, trace};
use crate::units::ticks;

/// About 800 MB.
pub const MOST_TICKS: u64 = 10_000_000;
const NEWEST_VERSION: u32 = guardsmith_runtime::FORMAT;

#[derive(Debug, thiserror::Error)]
#[error(
    "the vectors would hold {} ticks, and the limit is {}; shorten the fights, or give a preset, which has none",
    grouped(self.ticks as usize),
    grouped(MOST_TICKS as usize)
)]
pub struct TooLarge {
    ticks: u64,
}

/// The rule checks' fights, the tuning's own and some random ones, counted and ready to write.
pub struct Vectors<'a> {
    tuning: &'a Tuning,
    version: u32,
    checks: Vec<Fight>,
    random: Vec<Fight>,
    pub summary: Summary,
}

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
#[serde(rename_all = "camelCase")]
struct Hit {
    /// JSON has `null` for one that is no number.
    damage: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    guard_damage: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parryable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parry_only: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chip: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    block_stun: Option<f64>,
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

impl<'a> Vectors<'a> {
    pub fn new(tuning: &'a Tuning) -> Result<Self, TooLarge> {
        let version = version_needed(tuning);
        let checks = rule_checks(tuning, &Setup::new(tuning, None));
        let checks: Vec<_> = checks.into_iter().flat_map(|check| check.fights).collect();
        let random = random::fights(tuning, version);
        let all = || checks.iter().chain(&tuning.fights).chain(&random);
        let ticks = all().map(|fight| u64::from(ticks::at_moment(fight.duration, tuning.tick_rate)) + 1).sum();
        if ticks > MOST_TICKS {
            return Err(TooLarge { ticks });
        }
        let summary = Summary { cases: all().count(), ticks };
        Ok(Self { tuning, version, checks, random, summary })
    }

    /// Writes JSON with a tick a line. Ticks go out as they are read from each fight's trace, so memory does not
    /// grow with a fight's length.
    pub fn write(&self, out: &mut impl Write, progress: &Progress) -> io::Result<()> {
        let tuning = self.tuning;
        let own = tuning
            .fights
            .iter()
            .map(|fight| Fight { name: format!("Fight: {}", fight.name), ..script(tuning, fight, 0).into_owned() });
        let preset: Value = serde_json::from_str(&write::preset(tuning, Format::Json))?;

        progress.plan(self.summary.ticks);
        out.write_all(opening(self.version).as_bytes())?;
        for (number, fight) in self.checks.iter().cloned().chain(own).chain(self.random.iter().cloned()).enumerate() {
            out.write_all(if number == 0 { b"\n" } else { b",\n" })?;
            write_case(tuning, &fight, &preset, out, progress)?;
        }
        out.write_all(b"\n]}\n")
    }
}

/// Whether a file is blank or begins as vectors do, white space aside: a project's formatter may have been over it.
pub fn is_blank_or_vectors(file: impl Read) -> io::Result<bool> {
    let marks = io::BufReader::new(file).bytes().filter(|byte| !byte.as_ref().is_ok_and(u8::is_ascii_whitespace));
    let start = marks.take(opening(NEWEST_VERSION).len()).collect::<io::Result<Vec<u8>>>()?;
    Ok(start.is_empty() || (1..=NEWEST_VERSION).any(|version| start == opening(version).as_bytes()))
}

fn opening(version: u32) -> String {
    format!(r#"{{"version":{version},"cases":["#)
}

/// A move counts even if no fight's first order draws it: the game will.
fn version_needed(tuning: &Tuning) -> u32 {
    let of_swing = |swing: &Swing| {
        if swing.parry_only || swing.chip.is_some() || swing.block_stun.is_some() {
            3
        } else if swing.has_guard_damage() || !swing.parryable {
            2
        } else {
            1
        }
    };
    let of_rules = tuning.values.rules().map(|rule| rule.row().preset_version);
    of_rules.chain(tuning.swings().map(of_swing)).fold(1, u32::max)
}

fn write_case(
    tuning: &Tuning,
    fight: &Fight,
    preset: &Value,
    out: &mut impl Write,
    progress: &Progress,
) -> io::Result<()> {
    let schedule = Schedule::new(fight, tuning.tick_rate, &tuning.values);
    let trace = trace(&schedule, &Setup::new(tuning, None), Player::Script, 0);
    let [name, start_meter, front_arc] =
        [Value::from(fight.name.as_str()), trace.meter_at(0).into(), fight.arc(&tuning.values).into()];
    write!(out, r#"{{"name":{name},"preset":{preset},"startMeter":{start_meter},"frontArc":{front_arc},"ticks":["#)?;
    for number in 0..=trace.last_tick {
        out.write_all(if number == 0 { b"\n " } else { b",\n " })?;
        serde_json::to_writer(&mut *out, &tick(fight, &trace, number))?;
        progress.advance(1).map_err(io::Error::other)?;
    }
    out.write_all(b"\n]}")
}

fn tick(fight: &Fight, trace: &Trace, number: u32) -> Tick {
    let records = trace.hits_in(number..number + 1);
    let hit = |HitRecord { strike, outcome, .. }: &HitRecord| Hit {
        damage: strike.damage,
        // A damage may be NaN, which `!=` would tell apart from itself.
        guard_damage: Some(strike.guard_damage).filter(|cost| cost.total_cmp(&strike.damage).is_ne()),
        parryable: strike.unparryable.then_some(false),
        parry_only: fight.attacks[strike.attack].swing.parry_only.then_some(true),
        chip: fight.attacks[strike.attack].swing.chip,
        block_stun: fight.attacks[strike.attack].swing.block_stun,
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
