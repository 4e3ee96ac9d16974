use clap::Args;
use serde_json::{Value, json};

use super::input::{Draws, Input};
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::{PassingRange, Phrase, Sweep, evidence, sweeps};
use crate::model::Tuning;
use crate::report::{amount, csv};

/// Show where each value passes, and what fails beyond
#[derive(Args)]
#[command(after_help = "\
Each value is moved along its slider while the others stay as they are. The six values come first,
then each extra rule that is on.

Examples:
  guardsmith ranges duel.tuning.ron
  guardsmith ranges duel.tuning.ron --set tickRate=30 --json
  guardsmith ranges duel.tuning.ron --csv > sweeps.csv")]
pub struct Ranges {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    draws: Draws,
    /// Print a row a slider step, with every goal's figure
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print the ranges as JSON
    #[arg(long)]
    json: bool,
}

impl Ranges {
    pub fn run(self) -> Outcome {
        let tuning = self.draws.apply(self.input.open()?)?.tuning;
        let sweeps = terminal::with_progress("Sweeping", |progress| sweeps(&tuning, None, progress))?;
        if self.csv {
            terminal::print(&csv::sweeps(&sweeps))?;
        } else if self.json {
            json::print(as_json(&sweeps))?;
        } else {
            as_page(&tuning, &sweeps).print()?;
        }
        Ok(Status::Done)
    }
}

fn as_json(sweeps: &[Sweep]) -> Value {
    let range =
        |PassingRange { from, to, below, above }| json!({ "from": from, "to": to, "below": below, "above": above });
    let ranges = |sweep: &Sweep| (sweep.key.name(), sweep.passing().into_iter().map(range).collect());
    json!({ "ranges": json::object(sweeps.iter().map(ranges)) })
}

fn as_page(tuning: &Tuning, sweeps: &[Sweep]) -> Page {
    let mut page = Page::default();
    page.heading(format!("{} at {} Hz: where all checks and goals pass", tuning.name, tuning.tick_rate));
    for sweep in sweeps {
        let value = tuning.values.get(sweep.key);
        let passing = sweep.passing();
        let heading = format!("{:<15} {}", sweep.key.name(), amount(sweep.key, value, tuning.tick_rate));
        let is_inside = passing.iter().any(|range| sweep.contains(range, value));
        page.gap().line(if is_inside { Cell::strong(heading) } else { Cell::bad(heading) });
        let words = evidence(sweep, value).into_iter().map(|phrase| match phrase {
            Phrase::Words(words) => words,
            Phrase::Name(name) => format!("\"{name}\""),
        });
        page.line(format!("  {}  {}", band(sweep, value), words.collect::<String>()));
    }
    page
}

/// The slider in characters: `···====|===·····`, with `=` where a step passes and `|` at the value.
fn band(sweep: &Sweep, value: f64) -> String {
    const WIDTH: usize = 24;
    let count = sweep.steps.len();
    let at_value = sweep.steps.partition_point(|step| step.value < value).min(count - 1);
    let letter = |place: usize| {
        let start = place * count / WIDTH;
        let steps = &sweep.steps[start..((place + 1) * count / WIDTH).max(start + 1)];
        match steps.iter().any(|step| step.failing.is_empty()) {
            _ if place == (2 * at_value + 1) * WIDTH / (2 * count) => '|',
            true => '=',
            false => '·',
        }
    };
    (0..WIDTH).map(letter).collect()
}
