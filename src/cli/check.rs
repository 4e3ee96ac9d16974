use clap::Args;
use serde_json::{Value, json};

use super::input::{self, Draws, Input};
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::{GoalResult, RuleCheck, Verdict, verdict};
use crate::model::{Goal, Tuning};
use crate::report::{assumptions, measured};
use crate::sim::Mistake;

/// Run the twelve rule checks and the file's goals; exit 1 if any fails
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith check duel.tuning.ron
  guardsmith check duel.tuning.ron --variant Hard --json
  guardsmith check duel.tuning.ron --mistake overdraw")]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// See what catches a game with this fault
    #[arg(long, value_name = "NAME", value_parser = input::mistake())]
    mistake: Option<Mistake>,
    #[command(flatten)]
    draws: Draws,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let tuning = self.draws.apply(self.input.open()?)?.tuning;
        let verdict = terminal::with_progress("Checking", |progress| verdict(&tuning, self.mistake, progress))?;
        if self.json {
            json::print(as_json(&tuning, &verdict))?;
        } else {
            as_page(&tuning, self.mistake, &verdict).print()?;
        }
        Ok(if verdict.failing().is_empty() { Status::Done } else { Status::Failed })
    }
}

fn as_json(tuning: &Tuning, verdict: &Verdict) -> Value {
    let rule = |rule: &RuleCheck| {
        json!({
            "number": rule.number,
            "name": rule.name,
            "passed": rule.passed(),
            "detail": rule.detail(),
            "waived": rule.waived,
        })
    };
    let goal = |(goal, result): (&Goal, &GoalResult)| {
        json!({
            "name": goal.name,
            "passed": result.passed(),
            "value": result.value.mean,
            "error": result.value.error,
            "margin": result.margin,
            "tooClose": result.too_close(),
            "never": result.never,
        })
    };
    json!({
        "passed": verdict.failing().is_empty(),
        "rules": Value::from_iter(verdict.rules.iter().map(rule)),
        "goals": Value::from_iter(tuning.goals.iter().zip(&verdict.goals).map(goal)),
    })
}

fn as_page(tuning: &Tuning, mistake: Option<Mistake>, verdict: &Verdict) -> Page {
    let mut page = Page::default();
    page.heading(format!("{} at {} Hz", tuning.name, tuning.tick_rate));
    page.mistake(mistake);
    page.heading("Rule checks").table(&["", ">", "", ""], verdict.rules.iter().map(rule_row));
    let mut goals: Vec<_> = tuning.goals.iter().zip(&verdict.goals).collect();
    goals.sort_by_key(|(_, result)| result.passed());
    if !goals.is_empty() {
        page.heading("Goals").table(&["", "Goal", "Measured", "Wanted", "Margin"], goals.iter().map(goal_row));
    }
    let is_timed = |player| tuning.players.skill(player).is_some();
    if tuning.goals.iter().any(|goal| is_timed(goal.player) || goal.against.is_some_and(is_timed)) {
        page.gap().line(Cell::faint(assumptions(&tuning.players)));
    }
    let passing = verdict.rules.iter().filter(|rule| rule.passed()).count();
    let rules = format!("{passing} of {} rule checks", verdict.rules.len());
    let tally = match goals.iter().filter(|(_, result)| result.passed()).count() {
        _ if goals.is_empty() => format!("{rules} pass. The file has no goals."),
        passing => format!("{rules} and {passing} of {} goals pass.", goals.len()),
    };
    page.gap().line(if verdict.failing().is_empty() { Cell::good(tally) } else { Cell::bad(tally) });
    page
}

fn mark(passed: bool) -> Cell {
    if passed { Cell::good("pass") } else { Cell::bad("FAIL") }
}

fn rule_row(rule: &RuleCheck) -> Vec<Cell> {
    let mark = if rule.waived { Cell::unsure("waived") } else { mark(rule.held) };
    let detail = if rule.held { Cell::faint(&rule.actual) } else { rule.detail().into() };
    vec![mark, rule.number.to_string().into(), rule.name.into(), detail]
}

fn goal_row(&(goal, result): &(&Goal, &GoalResult)) -> Vec<Cell> {
    let against = goal.against.map(|other| format!(" against {}", other.name())).unwrap_or_default();
    let margin = result.margin_words(goal);
    vec![
        mark(result.passed()),
        goal.name.as_str().into(),
        if result.never >= 1.0 { result.shown(goal) } else { measured(goal.metric, result.value) }.into(),
        (goal.bounds() + &against).into(),
        if result.too_close() { Cell::unsure(margin + ", too close to call") } else { margin.into() },
    ]
}
