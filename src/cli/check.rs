use clap::Args;
use serde_json::{Value, json};

use super::input::{self, Draws, Input, InputFile, Overrides};
use super::page::{Cell, Page};
use super::{Outcome, Refusal, Status, json, terminal};
use crate::analysis::{GoalResult, Judged, RuleCheck, Verdict, judge_each};
use crate::model::{Goal, Tuning};
use crate::report::{assumptions, goal_figure};
use crate::sim::Mistake;
use crate::units::number::counted;

/// Run the rule checks and the file's goals; exit 1 if any fails
#[derive(Args)]
#[command(after_help = "\
It judges the base values and every combination of variants, unless --variant or --base names one.

Examples:
  guardsmith check duel.tuning.ron
  guardsmith check duel.tuning.ron --variant Hard --json
  guardsmith check duel.tuning.ron --mistake overdraw")]
pub struct Check {
    #[command(flatten)]
    input: Input,
    /// Check the base values alone
    #[arg(long, conflicts_with = "variant")]
    base: bool,
    /// Apply --set on top of every combination, and not to the base values that they start from
    #[arg(long, conflicts_with_all = ["variant", "base"])]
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

impl Check {
    pub fn run(self) -> Outcome {
        let file = self.draws.apply(self.input.open()?)?;
        let (overrides, has_variants) = (&self.input.overrides, !file.tuning.variants.is_empty());
        let covers_all = self.all_variants || has_variants && !self.base && overrides.variant.is_empty();
        let mut views = vec![(file.tuning.clone(), overrides.variant.clone())];
        if covers_all {
            views.extend(self.combinations(&file)?);
        }
        let judged = terminal::with_progress("Checking", |progress| judge_each(views, self.mistake, progress))?;
        let (Judged { tuning, verdict, .. }, combinations) = (&judged[0], &judged[1..]);
        let passed = judged.iter().all(|it| it.verdict.passed());
        if self.json {
            let mut results = as_json(tuning, verdict);
            if covers_all {
                results["passed"] = passed.into();
                results["basePassed"] = verdict.passed().into();
                results["combinations"] = combinations.iter().map(combination_json).collect();
            }
            json::print(results)?;
        } else {
            let mut page = as_page(tuning, self.mistake, verdict);
            if covers_all {
                list(&mut page, verdict.passed(), combinations);
            }
            page.print()?;
        }
        Ok(if passed { Status::Done } else { Status::Failed })
    }

    /// Each combination's view, and its names.
    fn combinations(&self, file: &InputFile) -> Result<Vec<(Tuning, Vec<String>)>, Refusal> {
        let (overrides, Tuning { runs, seed, .. }) = (&self.input.overrides, &file.tuning);
        let document = Tuning { runs: *runs, seed: *seed, ..file.loaded.tuning.clone() };
        let (document, set) = match self.all_variants {
            true => (document, overrides.set.clone()),
            false => (overrides.store(&document, &file.tuning)?, Vec::new()),
        };
        let view =
            |variant: Vec<String>| match (Overrides { variant: variant.clone(), set: set.clone() }).view(&document) {
                Ok(view) => Ok((view, variant)),
                Err(refusal) => Err(format!("with {}: {refusal}", variant.join(", ")).into()),
            };
        document.combinations().into_iter().map(view).collect()
    }
}

fn combination_json(it: &Judged) -> Value {
    let (passed, goals) = (it.verdict.passed(), as_json(&it.tuning, &it.verdict)["goals"].take());
    json!({ "variants": it.variants, "passed": passed, "failing": it.failing(), "goals": goals })
}

fn list(page: &mut Page, base_passed: bool, combinations: &[Judged]) {
    if combinations.is_empty() {
        page.line("The file has no variants.");
        return;
    }
    let row =
        |it: &Judged| vec![mark(it.verdict.passed()), it.variants.join(", ").into(), it.failing().join("; ").into()];
    let passing = combinations.iter().filter(|it| it.verdict.passed()).count();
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
            "unjudged": result.unjudged.map(|unjudged| unjudged.words(goal)),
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
