//! A comparison as Markdown, for a pull request.

use std::iter::once;

use super::text::{amount, assumptions, on_or_off, pass_or_fail, plain};
use crate::analysis::{
    Baseline, Comparison, GoalChange, GoalResult, PlayerChange, TABLE_METRICS, ValueChange, rule_checks,
};
use crate::model::{Metric, Tuning, ValueInfo};
use crate::sim::Setup;
use crate::units::number::counted;

/// A rule check that passes on one side only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleChange {
    pub number: u8,
    pub name: &'static str,
    pub passes_now: bool,
}

pub fn rule_changes(tuning: &Tuning, baseline: &Baseline) -> Vec<RuleChange> {
    let [before, after] = [&baseline.applied_to(tuning), tuning].map(|side| rule_checks(side, &Setup::new(side, None)));
    let changed = before.iter().zip(&after).filter(|(before, after)| before.passed() != after.passed());
    changed.map(|(_, rule)| RuleChange { number: rule.number, name: rule.name, passes_now: rule.passed() }).collect()
}

/// What differs besides the six values, a sentence each.
pub fn caveats(tuning: &Tuning, baseline: &Baseline) -> Vec<String> {
    let mut caveats = Vec::new();
    let (before, after) = (baseline.tick_rate, tuning.tick_rate);
    if before != after {
        caveats.push(format!("The tick rate goes from {before} Hz to {after} Hz. Each side runs at its own rate."));
    }
    let [before, after] = [baseline.values, tuning.values].map(|values| on_or_off(values.refill_while_recovering));
    if before != after {
        caveats.push(format!("The rule switch refillWhileRecovering goes from {before} to {after}."));
    }
    caveats
}

/// The changed values, and their effect on rule checks, goals and players.
pub fn summary(tuning: &Tuning, comparison: &Comparison) -> String {
    let baseline = &comparison.baseline;
    let [before, after] = &labels(&baseline.name, &tuning.name);
    let mut blocks = vec![format!("### {before} → {after}")];

    let value = |change: &ValueChange| {
        vec![
            ValueInfo::of(change.key).title.into(),
            amount(change.key, change.before, baseline.tick_rate),
            amount(change.key, change.after, tuning.tick_rate),
        ]
    };
    blocks.push(match comparison.values.as_slice() {
        [] => "None of the six values differs.".into(),
        values => table(&["Value", before, after], values.iter().map(value)),
    });
    blocks.extend(caveats(tuning, baseline));

    let rules = rule_changes(tuning, baseline);
    if !rules.is_empty() {
        let row = |rule: &RuleChange| {
            vec![format!("{}. {}", rule.number, rule.name), verdict(!rule.passes_now), verdict(rule.passes_now)]
        };
        blocks.push(table(&["Rule check", before, after], rules.iter().map(row)));
    }
    if !comparison.goals.is_empty() {
        blocks.extend(goals(&comparison.goals, before, after));
    }
    for (fight, players) in &comparison.players {
        let title = format!("Players in {}", escaped(&tuning.fights[*fight].name));
        let titles: Vec<_> = once(title.as_str()).chain(TABLE_METRICS.map(Metric::title)).collect();
        blocks.push(table(&titles, players.iter().map(player_row)));
    }
    if !comparison.goals.is_empty() || !comparison.players.is_empty() {
        blocks.push(format!(
            "Both sides see the same random draws ({}, seed {}). A tie is a change within two standard errors. {}",
            counted(tuning.runs as usize, "run"),
            tuning.seed,
            assumptions(&tuning.players)
        ));
    }
    blocks.join("\n\n") + "\n"
}

fn labels(before: &str, after: &str) -> [String; 2] {
    let [before, after] = [before, after].map(escaped);
    if before == after { [before + " (before)", after + " (after)"] } else { [before, after] }
}

fn goals(goals: &[GoalChange], before: &str, after: &str) -> [String; 2] {
    let passing = |side: fn(&GoalChange) -> GoalResult| goals.iter().filter(|goal| side(goal).passed()).count();
    let (earlier, now, count) = (passing(|goal| goal.before), passing(|goal| goal.after), goals.len());
    let mut goals: Vec<_> = goals.iter().collect();
    goals.sort_by_key(|goal| (goal.before.passed() == goal.after.passed(), goal.after.passed()));
    [
        format!("Goals that pass: {earlier} of {count} before, {now} of {count} after."),
        table(&["Goal", "Wanted", before, after, "Change"], goals.into_iter().map(goal_row)),
    ]
}

fn goal_row(GoalChange { goal, before, after, change }: &GoalChange) -> Vec<String> {
    let side = |result: &GoalResult| {
        let doubt = if result.too_close() { ", too close to call" } else { "" };
        format!("{} ({}{doubt})", goal.metric.show(result.value.mean), verdict(result.passed()))
    };
    let against = goal.against.map(|other| format!(" against {}", other.name())).unwrap_or_default();
    vec![escaped(&goal.name), goal.bounds() + &against, side(before), side(after), change.words(goal.metric)]
}

fn player_row(row: &PlayerChange) -> Vec<String> {
    let cell = |metric: Metric| {
        let [before, after] = [row.before, row.after].map(|stats| metric.show(stats[metric].mean));
        if before == after { after } else { format!("{before} → {after} ({})", row.change(metric).words(metric)) }
    };
    once(row.player.name().into()).chain(TABLE_METRICS.map(cell)).collect()
}

fn verdict(passed: bool) -> String {
    let emphasis = if passed { "" } else { "**" };
    format!("{emphasis}{}{emphasis}", pass_or_fail(passed))
}

/// Padded, so that it also reads well unrendered.
fn table(titles: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    const WIDEST: usize = 48;
    let mut rows: Vec<Vec<String>> = once(titles.iter().map(|&title| title.into()).collect()).chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max).min(WIDEST);
    let widths: Vec<_> = (0..titles.len()).map(width).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        format!("| {} |", cells.join(" | "))
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Someone's text, in which nothing starts emphasis, a link, a tag or a new cell.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in plain(text).chars() {
        if r"\`*_[]<>|~&#$@:".contains(letter) || letter == '.' && escaped.ends_with("www") {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}
