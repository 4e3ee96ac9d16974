//! The verdict, and the rows of goals and rule checks behind it.

use super::values::ValueSection;
use super::{name, sentence};
use crate::analysis::robustness::Hanging;
use crate::analysis::{Baseline, Comparison, GoalResult, RuleCheck, Verdict};
use crate::model::{Goal, Tuning};
use crate::report::rule_changes;
use crate::report::text::{goal_figure, pass_or_fail};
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
    pub fn new(tuning: &Tuning, verdict: &Verdict, values: &[ValueSection]) -> Self {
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
        let outdated = values.iter().filter(|value| value.written_for.is_some());
        remark(outdated.count(), "note", "about a value that has since changed");
        Self {
            passed: failing.is_empty(),
            title,
            failing: failing.iter().take(MOST_NAMED).map(|criterion| name(criterion.name(&tuning.goals))).collect(),
            more_failing: failing.len().saturating_sub(MOST_NAMED),
            remarks,
        }
    }
}

pub struct GoalRow {
    pub verdict: &'static str,
    pub name: String,
    pub sentence: String,
    pub measured: String,
    pub margin: String,
    pub too_close: bool,
    /// How its verdict turns with the players' skill, if it does.
    pub hangs: Option<String>,
    pub earlier: Option<EarlierGoal>,
}

/// A goal under the baseline, where it fares differently.
pub struct EarlierGoal {
    pub verdict: &'static str,
    pub mean: String,
    /// Its bounds, where they were others.
    pub wanted: Option<String>,
    pub change: Option<String>,
}

/// Failures first, then close calls.
pub fn goal_rows(
    tuning: &Tuning,
    verdict: &Verdict,
    hanging: &[Hanging],
    comparison: Option<&Comparison>,
) -> Vec<GoalRow> {
    let mut goals: Vec<_> = tuning.goals.iter().zip(&verdict.goals).enumerate().collect();
    goals.sort_by_key(|(_, (_, result))| (result.passed(), !result.too_close()));
    let row = |(index, (goal, result)): (usize, (&Goal, &GoalResult))| GoalRow {
        verdict: pass_or_fail(result.passed()),
        name: name(&goal.name),
        sentence: sentence(&goal.sentence()),
        measured: goal_figure(goal, result),
        margin: name(&result.margin_words(goal)),
        too_close: result.too_close(),
        hangs: hanging.iter().find(|it| it.goal == index).map(Hanging::words),
        earlier: comparison.map(|it| &it.goals[index]).filter(|it| it.is_news()).map(|compared| EarlierGoal {
            verdict: pass_or_fail(compared.before.passed()),
            mean: compared.before.shown(goal),
            wanted: (compared.earlier_goal != *goal).then(|| name(&compared.earlier_goal.bounds())),
            change: compared.words(),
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
