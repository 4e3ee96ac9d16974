//! The verdict, and the rows of goals and rule checks behind it.

use super::{name, sentence};
use crate::analysis::{Baseline, Comparison, GoalResult, RuleCheck, Verdict};
use crate::model::{Goal, Tuning};
use crate::report::summary::rule_changes;
use crate::report::text::{measured, pass_or_fail};
use crate::units::number::counted;

const MOST_NAMED: usize = 5;

pub struct Headline {
    pub passed: bool,
    pub title: String,
    /// The first few things that fail, and how many more do.
    pub failing: Vec<String>,
    pub more_failing: usize,
    pub remarks: Vec<String>,
}

impl Headline {
    pub fn new(tuning: &Tuning, verdict: &Verdict, comparison: Option<&Comparison>) -> Self {
        let failing = verdict.failing();
        let (goals, rules) = (verdict.goals.len(), verdict.rules.len());
        let goals_passing = verdict.goals.iter().filter(|goal| goal.passed()).count();
        let rules_passing = verdict.rules.iter().filter(|rule| rule.passed()).count();
        let title = match goals {
            0 => format!("{rules_passing} of {rules} rule checks pass"),
            _ => {
                format!("{goals_passing} of {} and {rules_passing} of {rules} rule checks pass", counted(goals, "goal"))
            }
        };
        let mut remarks = Vec::new();
        if goals == 0 {
            remarks.push("There are no goals, so little here says how the values play.".into());
        }
        let mut remark = |count: usize, noun: &str, what: &str| {
            if count > 0 {
                remarks.push(format!("{} {} {what}.", counted(count, noun), if count == 1 { "is" } else { "are" }));
            }
        };
        remark(verdict.goals.iter().filter(|goal| goal.too_close()).count(), "goal", "too close to call");
        remark(verdict.rules.iter().filter(|rule| rule.waived).count(), "rule check", "waived");
        let outdated = tuning.reasons.keys().filter(|&&key| tuning.outdated_reason(key).is_some());
        remark(outdated.count(), "note", "about a value that has since changed");
        remarks.extend(comparison.map(against));
        Self {
            passed: failing.is_empty(),
            title,
            failing: failing.iter().take(MOST_NAMED).map(|criterion| name(criterion.name(&tuning.goals))).collect(),
            more_failing: failing.len().saturating_sub(MOST_NAMED),
            remarks,
        }
    }
}

fn against(comparison: &Comparison) -> String {
    let (goals, changed) = (&comparison.goals, comparison.values.len());
    let verb = if changed == 1 { "differs" } else { "differ" };
    let values = format!("{changed} of the 6 values {verb} from the baseline");
    match goals.iter().filter(|goal| goal.before.passed()).count() {
        _ if goals.is_empty() => values + ".",
        passing => format!("{values}, which passes {passing} of {}.", counted(goals.len(), "goal")),
    }
}

pub struct GoalRow {
    pub verdict: &'static str,
    pub name: String,
    pub sentence: String,
    pub measured: String,
    pub margin: String,
    pub too_close: bool,
    pub earlier: Option<EarlierGoal>,
}

/// A goal under the baseline.
pub struct EarlierGoal {
    pub verdict: &'static str,
    pub mean: String,
    pub change: String,
}

/// Failures first, then close calls.
pub fn goal_rows(tuning: &Tuning, verdict: &Verdict, comparison: Option<&Comparison>) -> Vec<GoalRow> {
    let mut goals: Vec<_> = tuning.goals.iter().zip(&verdict.goals).enumerate().collect();
    goals.sort_by_key(|(_, (_, result))| (result.passed(), !result.too_close()));
    let row = |(index, (goal, result)): (usize, (&Goal, &GoalResult))| GoalRow {
        verdict: pass_or_fail(result.passed()),
        name: name(&goal.name),
        sentence: sentence(&goal.sentence()),
        measured: measured(goal.metric, result.value),
        margin: name(&result.margin_words(goal)),
        too_close: result.too_close(),
        earlier: comparison.map(|comparison| &comparison.goals[index]).map(|compared| EarlierGoal {
            verdict: pass_or_fail(compared.before.passed()),
            mean: goal.metric.show(compared.before.value.mean),
            change: compared.change.words(goal.metric),
        }),
    };
    goals.into_iter().map(row).collect()
}

pub struct RuleRow {
    pub verdict: &'static str,
    pub check: RuleCheck,
    /// The verdict under the baseline, where it is another.
    pub earlier: Option<&'static str>,
}

pub fn rule_rows(tuning: &Tuning, verdict: &Verdict, baseline: Option<&Baseline>) -> Vec<RuleRow> {
    let changes = baseline.map(|baseline| rule_changes(tuning, baseline)).unwrap_or_default();
    let row = |check: &RuleCheck| RuleRow {
        verdict: if check.waived { "waived" } else { pass_or_fail(check.held) },
        check: check.clone(),
        earlier: changes.iter().any(|change| change.number == check.number).then(|| pass_or_fail(!check.passed())),
    };
    verdict.rules.iter().map(row).collect()
}
