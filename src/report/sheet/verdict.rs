//! The verdict, and the goals, rule checks and variants behind it.

use super::table::{Cell, Table};
use super::{SheetInput, name, sentence};
use crate::analysis::robustness::hanging_goals;
use crate::analysis::{GoalResult, Judged, RuleCheck, every_combination, judge_each};
use crate::model::{Factor, Goal, Param, Tuning, Variant};
use crate::report::text::{amount, and_list, goal_figure};
use crate::sim::{Cancelled, Progress};
use crate::units::number::{counted, rounded};
use crate::words::band::would_turn;

const MOST_NAMED: usize = 3;

/// The combination that the sheet is about, if one was named. Otherwise the base values, and then every combination.
pub fn judge(input: &SheetInput, progress: &Progress) -> Result<Vec<Judged>, Cancelled> {
    match input.variants[..] {
        [] => every_combination(&input.document, None, progress),
        _ => judge_each(vec![(input.tuning.clone(), input.variants.clone())], None, progress),
    }
}

pub struct Headline {
    pub passed: bool,
    pub title: String,
    pub lines: Vec<String>,
}

impl Headline {
    pub fn new(judged: &[Judged]) -> Self {
        let (own, others) = (&judged[0].verdict, &judged[1..]);
        let goals = own.goals.iter().filter(|goal| goal.passed()).count();
        let rules = own.rules.iter().filter(|rule| rule.passed()).count();
        let mut title = format!("{rules} of {} rule checks pass", own.rules.len());
        if !own.goals.is_empty() {
            title = format!("{goals} of {} and {title}", counted(own.goals.len(), "goal"));
        }
        if !others.is_empty() {
            let noun = if others.iter().all(|it| it.variants.len() == 1) { "variant" } else { "combination" };
            let passing = others.iter().filter(|it| it.verdict.passed()).count();
            title += &format!(
                "; {passing} of {} {} everything",
                counted(others.len(), noun),
                if passing == 1 || others.len() == 1 { "passes" } else { "pass" }
            );
        }
        let failing = Vec::from_iter(judged.iter().filter(|it| !it.verdict.passed()));
        let line = |it: &&Judged| {
            let mut names = Vec::from_iter(it.failing().into_iter().map(name));
            let more = names.drain(names.len().min(MOST_NAMED)..).count();
            names.extend((more > 0).then(|| format!("and {more} more")));
            let place = if it.variants.is_empty() { String::new() } else { format!(" in {}", it.variants.join(", ")) };
            sentence(&format!("Failing{place}: {}.", names.join("; ")))
        };
        let mut lines = Vec::from_iter(failing.iter().take(MOST_NAMED).map(line));
        let unnamed = Vec::from_iter(failing.iter().skip(MOST_NAMED).map(|it| it.variants.join(" + ")));
        lines.extend((!unnamed.is_empty()).then(|| sentence(&format!("Also failing: {}.", and_list(&unnamed)))));
        lines.extend(own.goals.is_empty().then(|| "There are no goals, so this says little of how it plays.".into()));
        let close = own.goals.iter().filter(|goal| goal.too_close()).count();
        let waived = own.rules.iter().filter(|rule| rule.waived).count();
        for (count, noun, what) in [(close, "goal", "too close to call"), (waived, "rule check", "waived")] {
            let verb = if count == 1 { "is" } else { "are" };
            lines.extend((count > 0).then(|| format!("{} {verb} {what}.", counted(count, noun))));
        }
        Self { passed: failing.is_empty(), title, lines }
    }
}

/// The rule checks that do not hold, and then the goals: failures first, then close calls.
pub fn results(Judged { tuning, verdict, .. }: &Judged, progress: &Progress) -> Result<Table, Cancelled> {
    let hanging = hanging_goals(tuning, None, progress)?;
    let rule = |rule: &RuleCheck| {
        let title = Cell::from(format!("Check {}: {}", rule.number, rule.name)).over(rule.detail());
        vec![title, Cell::default(), if rule.waived { "waived".into() } else { Cell::verdict(false) }]
    };
    let goal = |(goal, result): (&Goal, &GoalResult)| {
        let doubt = if result.too_close() { ", too close to call" } else { "" };
        let hangs = hanging.iter().find(|it| it.name == goal.name).map(|it| format!("; it {}", would_turn(it)));
        let measured =
            Cell::from(goal_figure(goal, result)).over(result.margin_words(goal) + doubt + &hangs.unwrap_or_default());
        vec![Cell::from(name(&goal.name)).over(goal.sentence()), measured, Cell::verdict(result.passed())]
    };
    let mut goals = Vec::from_iter(tuning.goals.iter().zip(&verdict.goals));
    goals.sort_by_key(|(_, result)| (result.passed(), !result.too_close()));
    let rules = verdict.rules.iter().filter(|rule| !rule.held).map(rule);
    Ok(Table::new(&["Goal", "Measured", "Result"], rules.chain(goals.into_iter().map(goal))))
}

pub fn variants(document: &Tuning) -> Table {
    let set =
        |(&key, &value): (&Param, &f64)| format!("{} {}", key.row().title, amount(key, value, document.tick_rate));
    let scaled = |(factor, &by): (&Factor, &f64)| format!("{} ×{}", factor.title(), rounded(by, 4));
    let row = |variant: &Variant| {
        let changes = Vec::from_iter(variant.values.iter().map(set).chain(variant.scale.iter().map(scaled)));
        let changes = if changes.is_empty() { "The base values".into() } else { changes.join("; ") };
        let notes = Vec::from_iter(variant.reasons.iter().map(|(key, note)| format!("{}: {note}", key.row().title)));
        vec![Cell::from(name(&variant.name)).over(name(&variant.group)), Cell::from(changes).over(notes.join(" "))]
    };
    Table::new(&["Variant", "What it changes"], document.variants.iter().map(row))
}
