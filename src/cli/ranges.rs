use clap::Args;
use serde_json::{Value, json};

use super::input::{Draws, Input};
use super::page::{Cell, Page};
use super::{Outcome, Refusal, Status, json, terminal};
use crate::analysis::{Detail, PassingRange, Sweep, sweep_each};
use crate::model::{Address, Tuning};
use crate::report::csv;
use crate::words::band::{Phrase, evidence};

/// Show where each value, or any other number, passes, and what fails beyond
#[derive(Args)]
#[command(after_help = "\
Each value is moved along its slider while the others stay as they are. The six values come first,
then each extra rule that is on.

Examples:
  guardsmith ranges duel.tuning.ron
  guardsmith ranges duel.tuning.ron --key Knight/Slash/startup --key Knight/health
  guardsmith ranges duel.tuning.ron --set tickRate=30 --json
  guardsmith ranges duel.tuning.ron --csv > sweeps.csv")]
pub struct Ranges {
    #[command(flatten)]
    input: Input,
    /// Show this number alone, as in parryWindow, Warden/Cut/startup or hero/dodge/invulnerable; repeatable
    #[arg(long, value_name = "PATH")]
    key: Vec<String>,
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
        let (names, keys): (Vec<String>, Vec<Address>) = self.keys(&tuning)?.into_iter().unzip();
        let detail = if self.csv { Detail::Whole } else { Detail::Edges };
        let sweeps = terminal::with_progress("Sweeping", |it| sweep_each(&tuning, &keys, None, detail, it))?;
        if self.csv {
            terminal::print(&csv::sweeps(&sweeps))?;
        } else if self.json {
            json::print(as_json(&names, &sweeps))?;
        } else {
            as_page(&tuning, &sweeps).print()?;
        }
        Ok(Status::Done)
    }

    /// Each with the name that the JSON lists it under, which is the path as it was typed.
    fn keys(&self, tuning: &Tuning) -> Result<Vec<(String, Address)>, Refusal> {
        if self.key.is_empty() {
            return Ok(tuning.values.tunable().map(|key| (key.name().into(), key.into())).collect());
        }
        let parsed = |path: &String| match Address::parse(path, tuning) {
            Ok(address) => Ok((path.clone(), address)),
            Err(problem) => Err(format!("there is no range for {path}: {problem}").into()),
        };
        self.key.iter().map(parsed).collect()
    }
}

fn as_json(names: &[String], sweeps: &[Sweep]) -> Value {
    let range =
        |PassingRange { from, to, below, above }| json!({ "from": from, "to": to, "below": below, "above": above });
    let list = |ranges: Vec<PassingRange>| Value::from_iter(ranges.into_iter().map(range));
    let named = || names.iter().map(String::as_str).zip(sweeps);
    let rest = |sweep: &Sweep| json!({ "failing": sweep.names(&sweep.out_of_reach), "ranges": list(sweep.band()) });
    let hindered = named().filter(|(_, sweep)| !sweep.out_of_reach.is_empty());
    json!({
        "ranges": json::object(named().map(|(name, sweep)| (name, list(sweep.passing())))),
        "outOfReach": json::object(hindered.map(|(name, sweep)| (name, rest(sweep)))),
    })
}

fn as_page(tuning: &Tuning, sweeps: &[Sweep]) -> Page {
    let mut page = Page::default();
    page.heading(format!("{} at {} Hz: where all checks and goals pass", tuning.name, tuning.tick_rate));
    for sweep in sweeps {
        let value = tuning.number(&sweep.key);
        let row = sweep.key.row();
        let amount = value.map_or_else(|| row.show(None), |value| row.unit.show_with_ticks(value, tuning.tick_rate));
        let heading = format!("{:<15} {amount}", sweep.key.to_string());
        let is_inside = sweep.band().iter().any(|range| value.is_none_or(|value| sweep.contains(range, value)));
        page.gap().line(if is_inside { Cell::strong(heading) } else { Cell::bad(heading) });
        let words = evidence(sweep, value).into_iter().map(|phrase| match phrase {
            Phrase::Words(words) => words,
            Phrase::Name(name) => format!("\"{name}\""),
        });
        page.line(format!("  {}  {}", band(sweep, value), words.collect::<String>()));
    }
    page
}

/// The slider in characters: `···====|===·····`, with `=` in the band and `|` at the value.
fn band(sweep: &Sweep, value: Option<f64>) -> String {
    const WIDTH: usize = 24;
    let count = sweep.steps.len();
    let at_value = value.map(|value| sweep.steps.partition_point(|step| step.value < value).min(count - 1));
    let letter = |place: usize| {
        let start = place * count / WIDTH;
        let steps = &sweep.steps[start..((place + 1) * count / WIDTH).max(start + 1)];
        match steps.iter().any(|step| step.failing == sweep.out_of_reach) {
            _ if at_value.is_some_and(|step| place == (2 * step + 1) * WIDTH / (2 * count)) => '|',
            true => '=',
            false => '·',
        }
    };
    (0..WIDTH).map(letter).collect()
}
