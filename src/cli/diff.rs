use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde_json::{Value, json};

use super::against::Against;
use super::input::Input;
use super::{Outcome, Status, json, terminal};
use crate::analysis::{Baseline, Change, Comparison, GoalChange, GoalResult, PlayerChange, ValueChange, compare};
use crate::model::{Tuning, lookup};
use crate::report::{RuleChange, caveats, rule_changes, summary};

/// Show what differs in values and results, as Markdown for a pull request
#[derive(Args)]
#[command(group = ArgGroup::new("comparison").multiple(true).required(true))]
#[command(override_usage = "guardsmith diff [OPTIONS] <FILE> [OTHER]")]
#[command(after_help = "\
FILE is before and OTHER is after. Both run OTHER's fights and goals, or FILE's if OTHER has no fights.

Examples:
  guardsmith diff old.tuning.ron new.tuning.ron
  guardsmith diff duel.tuning.ron --against-variant Hard
  guardsmith diff duel.tuning.ron --against-set parryWindow=0.2 --json")]
pub struct Diff {
    #[command(flatten)]
    input: Input,
    /// The tuning file or preset to compare it with
    #[arg(group = "comparison")]
    other: Option<PathBuf>,
    #[command(flatten)]
    against: Against,
    /// The fight of the player table [default: the first]
    #[arg(long, value_name = "NAME")]
    fight: Option<String>,
    /// Print the differences as JSON
    #[arg(long)]
    json: bool,
}

impl Diff {
    pub fn run(self) -> Outcome {
        let document = self.input.open()?;
        let after = self.against.open(self.other.as_deref(), &document)?.ok_or("give OTHER")?;
        let (baseline, notes) = (Baseline::of(&document.tuning), notes(&document.tuning, &after));
        let tuning = if after.fights.is_empty() && !document.tuning.fights.is_empty() {
            Tuning { typical_hit: after.typical_hit, ..Baseline::of(&after).applied_to(&document.tuning) }
        } else {
            after
        };
        let fight = match &self.fight {
            Some(name) => Some(lookup::fight(&tuning, name)?),
            None => (!tuning.fights.is_empty()).then_some(0),
        };
        let comparison = terminal::with_progress("Comparing", |progress| {
            compare(&tuning, &baseline, None, fight.as_slice(), progress)
        })?;
        if self.json {
            json::print(as_json(&tuning, &comparison, notes))?;
        } else {
            let notes: String = notes.iter().map(|note| format!("\n{note}\n")).collect();
            terminal::print(&(summary(&tuning, &comparison) + &notes))?;
        }
        Ok(Status::Done)
    }
}

/// What else differs between the two files, and so which file's the comparison used.
fn notes(before: &Tuning, after: &Tuning) -> Vec<String> {
    let both_fight = !before.fights.is_empty() && !after.fights.is_empty();
    let differences = [
        ("fights", both_fight && before.fights != after.fights),
        ("goals", both_fight && before.goals != after.goals),
        ("players' assumptions", both_fight && before.players != after.players),
        ("runs or seeds", both_fight && (before.runs, before.seed) != (after.runs, after.seed)),
        ("waived checks", both_fight && before.skip_checks != after.skip_checks),
        ("typical hits", before.typical_hit != after.typical_hit),
    ];
    let differing = differences.into_iter().filter(|&(_, differs)| differs);
    let mut notes: Vec<_> =
        differing.map(|(what, _)| format!("The two files' {what} differ; both sides use the second file's.")).collect();
    match (before.fights.is_empty(), after.fights.is_empty()) {
        (true, true) => notes.push("Neither file has fights, so no goals or players are compared.".into()),
        (true, false) => notes.push("The first file has no fights; both sides use the second file's.".into()),
        (false, true) => notes.push("The second file has no fights; both sides use the first file's.".into()),
        (false, false) => {}
    }
    notes
}

fn as_json(tuning: &Tuning, comparison: &Comparison, notes: Vec<String>) -> Value {
    let side = |side: &Baseline| {
        json!({
            "name": side.name,
            "tickRate": side.tick_rate,
            "refillWhileRecovering": side.values.refill_while_recovering,
            "values": json::values(side.values),
        })
    };
    let value = |it: &ValueChange| (it.key.name(), json!({ "before": it.before, "after": it.after }));
    let rule = |it: RuleChange| json!({ "number": it.number, "name": it.name, "passedBefore": !it.passes_now, "passedAfter": it.passes_now });
    let result = |it: GoalResult| json!({ "passed": it.passed(), "value": it.value.mean, "error": it.value.error });
    let change = |it: Change| json!({ "mean": it.0.mean, "error": it.0.error, "tie": it.is_tie() });
    let goal = |it: &GoalChange| {
        let (before, after) = (result(it.before), result(it.after));
        json!({ "name": it.goal.name, "before": before, "after": after, "change": change(it.change) })
    };
    let player = |it: &PlayerChange| {
        let figures = json::by_metric(|metric| {
            let (before, after) = (json::estimate(it.before[metric]), json::estimate(it.after[metric]));
            json!({ "before": before, "after": after, "change": change(it.change(metric)) })
        });
        (it.player.name(), figures)
    };
    let table = comparison.players.first();
    json!({
        "before": side(&comparison.baseline),
        "after": side(&Baseline::of(tuning)),
        "values": json::object(comparison.values.iter().map(value)),
        "rules": Value::from_iter(rule_changes(tuning, &comparison.baseline).into_iter().map(rule)),
        "goals": Value::from_iter(comparison.goals.iter().map(goal)),
        "fight": table.map(|&(fight, _)| &tuning.fights[fight].name),
        "players": json::object(table.into_iter().flat_map(|(_, players)| players).map(player)),
        "notes": Value::from_iter(caveats(tuning, &comparison.baseline).into_iter().chain(notes)),
    })
}
