//! Traces and sweeps as tables for a spreadsheet.

use std::io::{self, Write};

use super::plain;
use crate::analysis::{GoalResult, Sweep};
use crate::format::table::text_cell;
use crate::model::Fight;
use crate::sim::{HitRecord, Trace};
use crate::units::number::{rounded, tidy};

/// A row a tick: the button, the hits, and then the state, meter and health at the tick's end.
pub fn trace(fight: &Fight, trace: &Trace) -> String {
    collected(|out| write_trace(out, fight, trace))
}

/// As [`trace`], without holding the table in memory.
pub fn write_trace(out: &mut dyn Write, fight: &Fight, trace: &Trace) -> io::Result<()> {
    const HEADER: [&str; 11] = [
        "tick",
        "seconds",
        "held",
        "attack",
        "damage",
        "outcome",
        "through",
        "totalThrough",
        "state",
        "meter",
        "health",
    ];
    let mut table = csv::Writer::from_writer(out);
    write_row(&mut table, &HEADER)?;
    for tick in 0..=trace.last_tick {
        let hits = trace.hits_in(tick..tick + 1);
        let names: Vec<_> = hits.iter().map(|hit| fight.attacks[hit.strike.attack].title()).collect();
        let outcomes: Vec<_> = hits.iter().map(|hit| hit.outcome.name()).collect();
        // Zero, negative and not-a-number damage counts for nothing.
        let sum = |amount: fn(&HitRecord) -> f64| figure(hits.iter().map(|hit| amount(hit).max(0.0)).sum());
        let row: [&str; 11] = [
            &tick.to_string(),
            &rounded(trace.seconds(tick), 6),
            if trace.held_at(tick) { "1" } else { "0" },
            &words(&names),
            &sum(|hit| hit.strike.damage),
            &outcomes.join("; "),
            &sum(|hit| hit.through),
            &figure(trace.latest_hit(tick).map_or(0.0, |hit| hit.total_through)),
            trace.state_at(tick + 1).name(),
            &figure(trace.meter_at(tick + 1)),
            &figure(trace.health_after(tick)),
        ];
        write_row(&mut table, &row)?;
    }
    table.flush()
}

/// A row a slider step: what fails there, and each goal's mean and standard error. The sweeps share their goals.
pub fn sweeps(sweeps: &[Sweep]) -> String {
    collected(|out| write_sweeps(out, sweeps))
}

fn write_sweeps(out: &mut dyn Write, sweeps: &[Sweep]) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let mut header = ["key", "value", "passed", "failing"].map(String::from).to_vec();
    for goal in sweeps.first().into_iter().flat_map(|sweep| &sweep.goals) {
        header.extend([words(&[&goal.name]), words(&[&format!("{} (error)", goal.name)])]);
    }
    write_row(&mut table, &header)?;
    for sweep in sweeps {
        for step in &sweep.steps {
            let failing: Vec<_> = step.failing.iter().map(|criterion| criterion.name(&sweep.goals)).collect();
            let passed = u8::from(failing.is_empty()).to_string();
            let mut row = vec![words(&[&sweep.key.to_string()]), figure(step.value), passed, words(&failing)];
            let mean = |goal: &GoalResult| if goal.never >= 1.0 { "never".into() } else { figure(goal.value.mean) };
            row.extend(step.goals.iter().flat_map(|goal| [mean(goal), figure(goal.value.error)]));
            write_row(&mut table, &row)?;
        }
    }
    table.flush()
}

/// Each name is guarded, since a spreadsheet that splits at semicolons starts a cell with each.
fn words(names: &[&str]) -> String {
    names.iter().map(|name| text_cell(&plain(name)).into_owned()).collect::<Vec<_>>().join("; ")
}

fn figure(amount: f64) -> String {
    // Most cells are whole, and tidying is slow.
    if amount.fract() == 0.0 { amount + 0.0 } else { tidy(amount) }.to_string()
}

/// Keeps the kind of an input/output error, by which a closed pipe is told from a full disk.
fn write_row(table: &mut csv::Writer<&mut dyn Write>, row: &[impl AsRef<[u8]>]) -> io::Result<()> {
    table.write_record(row).map_err(|error| match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    })
}

fn collected(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("a Vec grows, and the rows are equally long");
    String::from_utf8(bytes).expect("every cell is text")
}
