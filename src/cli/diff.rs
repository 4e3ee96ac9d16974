use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde_json::{Value, json};

use super::against::Against;
use super::input::Input;
use super::{Outcome, Status, json, terminal};
use crate::analysis::{
    Baseline, Change, Comparison, Difference, GoalChange, GoalResult, PlayerChange, ValueChange, VariantChange,
    compare, variant_changes,
};
use crate::model::{Tuning, lookup};
use crate::report::{RuleChange, caveats, main_fights, rule_changes, summary, what_differs};
use crate::sim::Cancelled;

/// Each costs a table of every player on both sides.
const MOST_FIGHTS: usize = 12;
/// How many fights that can be won are played though they did not change.
const MOST_WON: usize = 3;

/// Show what differs, and what that does to the results, as Markdown for a pull request
#[derive(Args)]
#[command(group = ArgGroup::new("comparison").multiple(true).required(true))]
#[command(override_usage = "guardsmith diff [OPTIONS] <FILE> [OTHER]")]
#[command(after_help = "\
FILE is before and OTHER is after. Each side plays its own enemies and fights; a preset borrows the other's.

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
    /// The fight of the player table, besides those that changed or can be won [default: the first]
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
        let (baseline, notes) = (Baseline::of(&document.tuning), Vec::from_iter(note(&document.tuning, &after)));
        let tuning = if after.fights.is_empty() && !document.tuning.fights.is_empty() {
            let borrowed = Baseline::of(&after).applied_to(&document.tuning);
            let variants = if after.variants.is_empty() { borrowed.variants } else { after.variants };
            Tuning { typical_hit: after.typical_hit, variants, ..borrowed }
        } else {
            after
        };
        let first = match &self.fight {
            Some(name) => Some(lookup::fight(&tuning, name)?),
            None => (!tuning.fights.is_empty()).then_some(0),
        };
        let changed = baseline.changed_fights(&tuning);
        let won = main_fights(&tuning, Some(&baseline)).into_iter().filter(|&it| tuning.can_be_won(&tuning.fights[it]));
        let unchanged = won.take(MOST_WON).filter(|fight| !changed.contains(fight));
        let others = changed.iter().copied().chain(unchanged).filter(|&fight| Some(fight) != first);
        let fights = Vec::from_iter(first.into_iter().chain(others).take(MOST_FIGHTS));
        let comparison = terminal::with_progress("Comparing", |progress| {
            let mut comparison = compare(&tuning, &baseline, None, &fights, progress)?;
            if self.against.against_variant.is_empty() {
                comparison.variants = variant_changes(&tuning, &baseline, progress)?;
            }
            Ok::<_, Cancelled>(comparison)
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

/// Whose fights are played, when a side has none.
fn note(before: &Tuning, after: &Tuning) -> Option<String> {
    let note = match (before.fights.is_empty(), after.fights.is_empty()) {
        (true, true) => "Neither file has fights, so no goals or players are compared.",
        (true, false) => "The first file has no fights; both sides use the second file's.",
        (false, true) => "The second file has no fights; both sides use the first file's.",
        (false, false) => return None,
    };
    Some(note.into())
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
    let result = |it: GoalResult| json!({ "passed": it.passed(), "value": it.value.mean, "error": it.value.error, "never": it.never });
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
    let difference = |it: &Difference| json!({ "topic": it.topic.name(), "subject": it.subject, "change": it.change });
    let variant = |it: &VariantChange| json!({ "name": it.name, "goals": Value::from_iter(it.goals.iter().map(goal)) });
    let fight = |(fight, players): &(usize, Vec<PlayerChange>)| json!({ "name": tuning.fights[*fight].name, "players": json::object(players.iter().map(player)) });
    let (table, baseline) = (comparison.players.first(), &comparison.baseline);
    let differences = baseline.differences(tuning);
    let tally = what_differs(tuning, baseline, &differences).filter(|_| !differences.is_empty());
    let tally = tally.map(|differing| format!("Changed: {differing}."));
    json!({
        "before": side(&comparison.baseline),
        "after": side(&Baseline::of(tuning)),
        "values": json::object(comparison.values.iter().map(value)),
        "rules": Value::from_iter(rule_changes(tuning, &comparison.baseline).into_iter().map(rule)),
        "goals": Value::from_iter(comparison.goals.iter().map(goal)),
        "fight": table.map(|&(fight, _)| &tuning.fights[fight].name),
        "players": json::object(table.into_iter().flat_map(|(_, players)| players).map(player)),
        "notes": Value::from_iter(caveats(tuning, baseline, &differences).into_iter().chain(notes).chain(tally)),
        "differences": Value::from_iter(differences.iter().map(difference)),
        "fights": Value::from_iter(comparison.players.iter().map(fight)),
        "variants": Value::from_iter(comparison.variants.iter().map(variant)),
    })
}
