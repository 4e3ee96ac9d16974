use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::destination::TuningDestination;
use super::input::Input;
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::{Conflict, Proposal, ProposedChange, Unsettled, solve_combination};
use crate::model::{Param, Tuning, lookup};
use crate::report::amount;
use crate::units::Unit;

/// Write a tuning file with the nearest values that pass; exit 1 if none is found
#[derive(Args)]
#[command(after_help = "\
Nearest means the least sum of changes, each over its slider's width. The answer passes on the file's own
random draws and on fresh ones. Extra rules that are on may move; none is switched on. With --variant, the
changes go into that variant.

Examples:
  guardsmith solve duel.tuning.ron solved.tuning.ron
  guardsmith solve duel.tuning.ron duel.tuning.ron --set parryWindow=12f --lock parryWindow")]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    /// The tuning file to write, ending in .ron or .json; it may be FILE itself
    out: PathBuf,
    /// Leave this value as it is; repeatable
    #[arg(long, value_name = "KEY", value_parser = lookup::key)]
    lock: Vec<Param>,
    /// Replace OUT if it is another file that exists
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let document = self.input.open()?;
        let destination = TuningDestination::new(&self.out, &document, self.force)?;
        let (tuning, locked) = (&document.tuning, self.lock.iter().copied().collect());
        let combination = tuning.combination(&self.input.overrides.variant)?;
        let proposal = terminal::with_progress("Searching", |progress| {
            solve_combination(tuning, &combination, None, &locked, progress)
        })?;
        if proposal.solved {
            let solved = Tuning { values: proposal.values, ..tuning.clone() };
            destination.save(self.input.overrides.store(&document.loaded.tuning, &solved)?)?;
        }
        if self.json {
            json::print(as_json(&proposal))?;
        } else {
            self.as_page(tuning.tick_rate, &proposal).print()?;
        }
        Ok(if proposal.solved { Status::Done } else { Status::Failed })
    }

    fn as_page(&self, rate: u32, proposal: &Proposal) -> Page {
        let mut page = Page::default();
        page.line(if proposal.solved { Cell::good(proposal.headline()) } else { Cell::bad(proposal.headline()) });
        if !proposal.changes.is_empty() {
            let row = |change: &ProposedChange| {
                let [from, to] = [change.from, change.to].map(|value| amount(change.key, value, rate).into());
                vec![change.key.name().into(), from, to, change.mends.join("; ").into()]
            };
            page.heading(if proposal.solved { "Changes" } else { "The closest set" });
            page.table(&["Value", "From", "To", "Mends"], proposal.changes.iter().map(row));
        }
        if proposal.solved {
            page.gap().line(format!("Wrote {}", self.out.display()));
            return page;
        }
        if !proposal.conflicts.is_empty() {
            let row = |conflict: &Conflict| vec![conflict.name.as_str().into(), conflict.words().into()];
            page.heading("Still failing").table(&["", ""], proposal.conflicts.iter().map(row));
        }
        for unsettled in &proposal.unsettled {
            page.heading(format!("Not settled: {}", unsettled.goal.name)).line(unsettled.words());
        }
        page.gap().line(proposal.reach(Unit::show)).line("Nothing was written.");
        page
    }
}

fn as_json(proposal: &Proposal) -> Value {
    let change = |change: &ProposedChange| json!({ "key": change.key.name(), "from": change.from, "to": change.to, "mends": change.mends });
    let conflict = |conflict: &Conflict| json!({ "name": conflict.name, "conflictsWith": conflict.conflicts_with, "everPassed": conflict.ever_passed });
    let unsettled = |it: &Unsettled| {
        let [own, fresh] = [it.own, it.fresh]
            .map(|(runs, result)| json!({ "runs": runs, "mean": result.value.mean, "error": result.value.error }));
        json!({ "name": it.goal.name, "own": own, "fresh": fresh, "runsToSettle": it.runs_to_settle() })
    };
    let searched = proposal.searched.iter().map(|(key, [from, to])| (key.name(), json!({ "from": from, "to": to })));
    json!({
        "solved": proposal.solved,
        "values": json::values(proposal.values),
        "changes": Value::from_iter(proposal.changes.iter().map(change)),
        "conflicts": Value::from_iter(proposal.conflicts.iter().map(conflict)),
        "unsettled": Value::from_iter(proposal.unsettled.iter().map(unsettled)),
        "tried": proposal.tried,
        "searched": json::object(searched),
    })
}
