use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::destination::TuningDestination;
use super::input::Input;
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::{Conflict, Proposal, ProposedChange, solve};
use crate::model::{Param, Tuning, lookup};
use crate::report::amount;
use crate::units::number::counted;

/// Write a tuning file with the nearest values that pass; exit 1 if none is found
#[derive(Args)]
#[command(after_help = "\
Nearest means the least sum of changes, each over its slider's width. The answer passes on the file's own
random draws and on fresh ones. With --variant, the changes go into that variant.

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
        let proposal = terminal::with_progress("Searching", |progress| solve(tuning, None, &locked, progress))?;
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
        let tried = counted(proposal.tried, "set");
        page.line(match (proposal.solved, proposal.changes.is_empty()) {
            (true, true) => Cell::good("The values pass as they are."),
            (true, false) => Cell::good(format!("Found values that pass, among {tried} tried.")),
            (false, _) => Cell::bad(format!("Found no values that pass among {tried} tried. Some may still exist.")),
        });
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
        } else {
            let row = |conflict: &Conflict| {
                let why = match conflict.conflicts_with.as_slice() {
                    [] => "no set tried passes it".into(),
                    others => format!("conflicts with {}", others.join("; ")),
                };
                vec![conflict.name.as_str().into(), why.into()]
            };
            page.heading("Still failing").table(&["", ""], proposal.conflicts.iter().map(row));
            page.gap().line("Nothing was written.");
        }
        page
    }
}

fn as_json(proposal: &Proposal) -> Value {
    let change = |change: &ProposedChange| json!({ "key": change.key.name(), "from": change.from, "to": change.to, "mends": change.mends });
    let conflict = |conflict: &Conflict| json!({ "name": conflict.name, "conflictsWith": conflict.conflicts_with });
    json!({
        "solved": proposal.solved,
        "values": json::values(proposal.values),
        "changes": Value::from_iter(proposal.changes.iter().map(change)),
        "conflicts": Value::from_iter(proposal.conflicts.iter().map(conflict)),
        "tried": proposal.tried,
    })
}
