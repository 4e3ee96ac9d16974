use std::path::PathBuf;

use clap::Args;
use serde_json::{Value, json};

use super::destination::TuningDestination;
use super::input::Input;
use super::page::{Cell, Page};
use super::{Outcome, Refusal, Status, json, terminal};
use crate::analysis::{Conflict, Proposal, ProposedChange, Task, Unsettled, solve};
use crate::model::{Address, Tuning};
use crate::units::Unit;
use crate::words::solver as words;

/// Write a tuning file with the fewest and smallest changes that pass; exit 1 if none is found
#[derive(Args)]
#[command(after_help = "\
It changes as few numbers as it can, by as little as it can, and switches no extra rule on. The answer passes
on the file's own random draws and on fresh ones, for the base values and every combination of variants. With
--variant, that combination alone is judged, and changes of the guard go into it.

Examples:
  guardsmith solve duel.tuning.ron solved.tuning.ron
  guardsmith solve duel.tuning.ron solved.tuning.ron --free Knight
  guardsmith solve duel.tuning.ron duel.tuning.ron --set parryWindow=12f --lock parryWindow")]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    /// The tuning file to write, ending in .ron or .json; it may be FILE itself
    out: PathBuf,
    /// Move only this: guard, hero, an enemy, a move as Warden/Cut, or one number; repeatable [default: guard]
    #[arg(long, value_name = "PATH")]
    free: Vec<String>,
    /// Leave this as it is, though it is within what is freed; repeatable
    #[arg(long, value_name = "PATH")]
    lock: Vec<String>,
    /// Judge the base values alone
    #[arg(long, conflicts_with = "variant")]
    base: bool,
    /// Replace OUT if it is another file that exists
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let file = self.input.open()?;
        let destination = TuningDestination::new(&self.out, &file, self.force)?;
        let (document, task) =
            (self.input.overrides.store(&file.loaded.tuning, &file.tuning)?, self.task(&file.tuning)?);
        let proposal = terminal::with_progress("Searching", |progress| solve(&document, &task, progress))?;
        if proposal.solved {
            destination.save(proposal.applied_to(&document))?;
        }
        if self.json {
            json::print(as_json(&proposal))?;
        } else {
            self.as_page(document.tick_rate, &proposal).print()?;
        }
        Ok(if proposal.solved { Status::Done } else { Status::Failed })
    }

    fn task(&self, view: &Tuning) -> Result<Task, Refusal> {
        let numbers = |verb: &str, paths: &[String]| {
            let freed = |path: &String| view.freed(path).map_err(|problem| format!("cannot {verb} {path}: {problem}"));
            paths.iter().map(freed).collect::<Result<Vec<Vec<Address>>, _>>().map(|lists| lists.concat())
        };
        let (mut free, locked) = (numbers("free", &self.free)?, numbers("lock", &self.lock)?);
        if self.free.is_empty() {
            free.extend(view.values.tunable().map(Address::Value));
        }
        free.retain(|key| !locked.contains(key));
        let combination = view.combination(&self.input.overrides.variant)?;
        Ok(Task { free, combination: Some(combination).filter(|named| self.base || !named.is_empty()) })
    }

    fn as_page(&self, rate: u32, proposal: &Proposal) -> Page {
        let mut page = Page::default();
        page.line(if proposal.solved {
            Cell::good(words::headline(proposal))
        } else {
            Cell::bad(words::headline(proposal))
        });
        if !proposal.changes.is_empty() {
            let row = |change: &ProposedChange| {
                let [from, to] =
                    [change.from, change.to].map(|value| change.key.row().unit.show_with_ticks(value, rate).into());
                vec![change.key.to_string().into(), from, to, change.mends.join("; ").into()]
            };
            page.heading(if proposal.solved { "Changes" } else { "The closest set" });
            page.table(&["Number", "From", "To", "Mends"], proposal.changes.iter().map(row));
        }
        if proposal.solved {
            page.gap().line(format!("Wrote {}", self.out.display()));
            return page;
        }
        if !proposal.conflicts.is_empty() {
            let row = |conflict: &Conflict| vec![words::title(conflict).into(), words::why(conflict).into()];
            page.heading("Still failing").table(&["", ""], proposal.conflicts.iter().map(row));
        }
        for unsettled in &proposal.unsettled {
            page.heading(format!("Not settled: {}", unsettled.goal.name)).line(words::doubt(unsettled));
        }
        page.gap().line(words::reach(proposal, Unit::show)).line("Nothing was written.");
        page
    }
}

fn as_json(proposal: &Proposal) -> Value {
    let change = |change: &ProposedChange| json!({ "key": change.key.to_string(), "from": change.from, "to": change.to, "mends": change.mends });
    let conflict = |conflict: &Conflict| {
        json!({
            "name": conflict.name,
            "variants": conflict.variants,
            "conflictsWith": conflict.conflicts_with,
            "oneOf": conflict.one_of,
            "everPassed": conflict.ever_passed,
        })
    };
    let unsettled = |it: &Unsettled| {
        let [own, fresh] = [it.own, it.fresh]
            .map(|(runs, result)| json!({ "runs": runs, "mean": result.value.mean, "error": result.value.error }));
        json!({ "name": it.goal.name, "own": own, "fresh": fresh, "runsToSettle": it.runs_to_settle() })
    };
    let searched =
        proposal.searched.iter().map(|(key, [from, to])| (key.to_string(), json!({ "from": from, "to": to })));
    json!({
        "solved": proposal.solved,
        "values": json::values(proposal.values),
        "changes": Value::from_iter(proposal.changes.iter().map(change)),
        "conflicts": Value::from_iter(proposal.conflicts.iter().map(conflict)),
        "unsettled": Value::from_iter(proposal.unsettled.iter().map(unsettled)),
        "tried": proposal.tried,
        "searched": Value::Object(searched.collect()),
    })
}
