use clap::Args;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::input::{self, Draws, Input, Overrides};
use super::page::{Cell, Page};
use super::{Outcome, Status, json, terminal};
use crate::analysis::overview::row_title;
use crate::analysis::{GoalResult, RuleCheck, Verdict, verdict};
use crate::model::{Goal, Tuning};
use crate::report::{assumptions, goal_figure};
use crate::sim::{Cancelled, Mistake, Progress};
use crate::units::number::counted;

/// Run the rule checks and the file's goals; exit 1 if any fails
#[derive(Args)]
#[command(after_help = "\
Examples:
  guardsmith check duel.tuning.ron
  guardsmith check duel.tuning.ron --variant Hard --json
  guardsmith check duel.tuning.ron --all-variants
  guardsmith check duel.tuning.ron --mistake overdraw")]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// Check the base values and every combination of variants
    #[arg(long, conflicts_with = "variant")]
    all_variants: bool,
    /// See what catches a game with this fault
    #[arg(long, value_name = "NAME", value_parser = input::mistake())]
    mistake: Option<Mistake>,
    #[command(flatten)]
    draws: Draws,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

/// The verdict on one combination of variants.
struct Combination {
    variants: Vec<String>,
    /// The names of goals and rule checks.
    failing: Vec<String>,
    /// The figures, as `--json` gives them for the base values.
    results: Value,
}

impl Check {
    pub fn run(self) -> Outcome {
        let file = self.draws.apply(self.input.open()?)?;
        let tuning = &file.tuning;
        let document = Tuning { runs: tuning.runs, seed: tuning.seed, ..file.loaded.tuning };
        let wanted = if self.all_variants { document.combinations() } else { Vec::new() };
        let (verdict, combinations) = terminal::with_progress("Checking", |progress| {
            let combinations = wanted.par_iter().map(|variants| self.combination(&document, variants, progress));
            Ok::<_, Cancelled>((verdict(tuning, self.mistake, progress)?, combinations.collect::<Result<Vec<_>, _>>()?))
        })?;
        let combinations = combinations.into_iter().collect::<Result<Vec<_>, _>>()?;
        let passed = verdict.passed() && combinations.iter().all(|it| it.failing.is_empty());
        if self.json {
            let mut results = as_json(tuning, &verdict);
            if self.all_variants {
                results["passed"] = passed.into();
                results["basePassed"] = verdict.passed().into();
                results["combinations"] = combinations.into_iter().map(Combination::into_json).collect();
            }
            json::print(results)?;
        } else {
            let mut page = as_page(tuning, self.mistake, &verdict);
            if self.all_variants {
                list(&mut page, verdict.passed(), &combinations);
            }
            page.print()?;
        }
        Ok(if passed { Status::Done } else { Status::Failed })
    }

    /// What `--variant` with the same other flags would find, or why it would refuse them.
    fn combination(
        &self,
        document: &Tuning,
        variants: &[String],
        progress: &Progress,
    ) -> Result<Result<Combination, String>, Cancelled> {
        let overrides = Overrides { variant: variants.into(), set: self.input.overrides.set.clone() };
        let tuning = match overrides.view(document) {
            Ok(tuning) => tuning,
            Err(refusal) => return Ok(Err(format!("with {}: {refusal}", row_title(variants)))),
        };
        let verdict = verdict(&tuning, self.mistake, progress)?;
        let failing = verdict.failing().into_iter().map(|it| it.name(&tuning.goals).into()).collect();
        Ok(Ok(Combination { variants: variants.into(), failing, results: as_json(&tuning, &verdict) }))
    }
}

impl Combination {
    fn into_json(mut self) -> Value {
        let (passed, goals) = (self.failing.is_empty(), self.results["goals"].take());
        json!({ "variants": self.variants, "passed": passed, "failing": self.failing, "goals": goals })
    }
}

fn list(page: &mut Page, base_passed: bool, combinations: &[Combination]) {
    if combinations.is_empty() {
        page.line("The file has no variants.");
        return;
    }
    let row = |it: &Combination| {
        vec![mark(it.failing.is_empty()), row_title(&it.variants).into(), it.failing.join("; ").into()]
    };
    let passing = combinations.iter().filter(|it| it.failing.is_empty()).count();
    let titles = ["", "Variants", if passing < combinations.len() { "Failing" } else { "" }];
    page.heading("Combinations").table(&titles, combinations.iter().map(row));
    let tally = format!(
        "The base values {}. Of {}, {passing} {}.",
        if base_passed { "pass" } else { "fail" },
        counted(combinations.len(), "combination"),
        if passing == 1 { "passes" } else { "pass" }
    );
    page.gap().line(if base_passed && passing == combinations.len() { Cell::good(tally) } else { Cell::bad(tally) });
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
        goal_figure(goal, result).into(),
        (goal.bounds() + &against).into(),
        if result.too_close() { Cell::unsure(margin + ", too close to call") } else { margin.into() },
    ]
}
