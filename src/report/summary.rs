//! A comparison as Markdown, for a pull request.

use std::iter::once;

use super::changes::{RuleChange, caveats, rule_changes, what_differs};
use super::text::{amount, and_list, assumptions, has_a_row, pass_or_fail, plain};
use crate::analysis::{Comparison, Difference, GoalChange, GoalResult, PlayerChange, ValueChange, table_metrics};
use crate::model::{Goal, Metric, Player, Tuning};
use crate::units::number::counted;
use crate::words;

const MOST_LISTED: usize = 40;
const METRICS: [Metric; 6] = [
    Metric::DeathShare,
    Metric::DamageThrough,
    Metric::DamageShare,
    Metric::SurvivalTime,
    Metric::ParryShare,
    Metric::BreaksPerMinute,
];

/// What differs, and its effect on rule checks, goals and players. What is unchanged is counted and not listed.
pub fn summary(tuning: &Tuning, comparison: &Comparison) -> String {
    let baseline = &comparison.baseline;
    let ([before, after], differences) = (&labels(&baseline.name, &tuning.name), baseline.differences(tuning));
    let mut blocks = vec![format!("### {before} → {after}")];
    let Some(differing) = what_differs(tuning, baseline, &differences) else {
        return blocks.remove(0) + "\n\nNothing differs.\n";
    };
    blocks.extend(who_wins(tuning, comparison));
    blocks.push(format!("Changed: {differing}."));
    let value = |change: &ValueChange| {
        vec![
            change.key.row().title.into(),
            amount(change.key, change.before, baseline.tick_rate),
            amount(change.key, change.after, tuning.tick_rate),
        ]
    };
    blocks.extend(table(&["Value", before, after], comparison.values.iter().map(value)));
    blocks.extend(list(&differences));
    blocks.extend(caveats(tuning, baseline, &differences));

    let rule = |rule: RuleChange| {
        vec![format!("{}. {}", rule.number, rule.name), verdict(!rule.passes_now), verdict(rule.passes_now)]
    };
    blocks.extend(table(&["Rule check", before, after], rule_changes(tuning, baseline).into_iter().map(rule)));
    blocks.extend(goals("Goals that pass", &comparison.goals, [before, after]));
    for variant in &comparison.variants {
        let lead = format!("With {}, from its own change alone, goals that pass", escaped(&variant.name));
        blocks.extend(goals(&lead, &variant.goals, ["Before", "After"]));
    }
    blocks.extend(players(tuning, comparison));
    if !comparison.goals.is_empty() || !comparison.players.is_empty() {
        blocks.push(format!(
            "Both sides see the same random draws ({}, seed {}). What is not listed is unchanged, or moved by less \
             than two standard errors. {}",
            counted(tuning.runs as usize, "run"),
            tuning.seed,
            assumptions(&tuning.players)
        ));
    }
    blocks.join("\n\n") + "\n"
}

/// A line for each fight that can be won.
fn who_wins(tuning: &Tuning, comparison: &Comparison) -> Option<String> {
    let line = |(fight, rows): &(usize, Vec<PlayerChange>)| {
        let fight = Some(&tuning.fights[*fight]).filter(|fight| tuning.can_be_won(fight))?;
        let row = rows.iter().find(|row| row.player == Player::Average)?;
        let has_moved = row.moved(Metric::Attempts) || row.moved(Metric::WinShare);
        let effect = words::effect_between([&row.before, &row.after], true, |_| has_moved);
        let words = effect.unwrap_or_else(|| words::no_effect(&row.after));
        Some(format!("- **{}**, for {}. {words}", escaped(fight.name.trim()), row.player.subject()))
    };
    let lines = Vec::from_iter(comparison.players.iter().filter_map(line));
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn list(differences: &[Difference]) -> Option<String> {
    let line = |Difference { topic, subject, change }: &Difference| match subject.trim() {
        "" => format!("- {}: {}", topic.title(), escaped(change)),
        subject => format!("- {} \"{}\": {}", topic.title(), escaped(subject), escaped(change)),
    };
    let mut lines = Vec::from_iter(differences.iter().take(MOST_LISTED).map(line));
    let more = differences.len() - lines.len();
    lines.extend((more > 0).then(|| format!("- and {more} more, which `guardsmith diff --json` lists")));
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn labels(before: &str, after: &str) -> [String; 2] {
    let [before, after] = [before, after].map(escaped);
    if before == after { [before + " (before)", after + " (after)"] } else { [before, after] }
}

fn goals(lead: &str, goals: &[GoalChange], [before, after]: [&str; 2]) -> Vec<String> {
    if goals.is_empty() {
        return Vec::new();
    }
    let passing = |side: fn(&GoalChange) -> GoalResult| goals.iter().filter(|goal| side(goal).passed()).count();
    let (earlier, now, count) = (passing(|goal| goal.before), passing(|goal| goal.after), goals.len());
    let mut shown = Vec::from_iter(goals.iter().filter(|goal| goal.is_news() || !goal.after.passed()));
    shown.sort_by_key(|goal| (goal.before.passed() == goal.after.passed(), goal.after.passed()));
    let rest = match count - shown.len() {
        0 => String::new(),
        _ if shown.is_empty() => " None of their figures changes.".into(),
        1 => " One is unchanged.".into(),
        rest => format!(" {rest} are unchanged."),
    };
    let tally = format!("{lead}: {earlier} of {count} before, {now} of {count} after.{rest}");
    once(tally).chain(table(&["Goal", "Wanted", before, after, "Change"], shown.into_iter().map(goal_row))).collect()
}

fn goal_row(compared: &GoalChange) -> Vec<String> {
    let GoalChange { goal, earlier_goal, before, after, .. } = compared;
    let side = |goal: &Goal, result: &GoalResult| {
        let doubt = if result.too_close() { ", too close to call" } else { "" };
        format!("{} ({}{doubt})", result.shown(goal), verdict(result.passed()))
    };
    let was = if goal == earlier_goal { String::new() } else { format!("{} → ", earlier_goal.bounds()) };
    let against = goal.against.map(|other| format!(" against {}", other.subject())).unwrap_or_default();
    let wanted = was + &goal.bounds() + &against;
    let change = compared.words().unwrap_or_default();
    vec![escaped(&goal.name), wanted, side(earlier_goal, before), side(goal, after), change]
}

fn players(tuning: &Tuning, comparison: &Comparison) -> Vec<String> {
    let (mut blocks, mut unchanged) = (Vec::new(), Vec::new());
    let name = |fight: usize| escaped(&tuning.fights[fight].name);
    for (fight, rows) in &comparison.players {
        let rows = Vec::from_iter(rows.iter().filter(|row| has_a_row(&tuning.fights[*fight], row.player)));
        let metrics = if tuning.can_be_won(&tuning.fights[*fight]) { &table_metrics(true)[..] } else { &METRICS };
        let metrics =
            Vec::from_iter(metrics.iter().copied().filter(|&metric| rows.iter().any(|row| row.moved(metric))));
        let title = format!("Players in {}", name(*fight));
        let titles: Vec<_> = once(title.as_str()).chain(metrics.iter().map(|metric| metric.title())).collect();
        let moved = rows.iter().filter(|row| metrics.iter().any(|&metric| row.moved(metric)));
        match table(&titles, moved.map(|row| player_row(row, &metrics))) {
            Some(table) => blocks.push(table),
            None => unchanged.push(name(*fight)),
        }
    }
    blocks.extend((!unchanged.is_empty()).then(|| format!("No player fares differently in {}.", and_list(&unchanged))));
    let mut left_out = comparison.baseline.changed_fights(tuning);
    left_out.retain(|&fight| comparison.players.iter().all(|(shown, _)| *shown != fight));
    if !left_out.is_empty() {
        let names = Vec::from_iter(left_out.into_iter().map(name));
        blocks.push(format!("Changed too, with no table of players here: {}.", and_list(&names)));
    }
    blocks
}

fn player_row(row: &PlayerChange, metrics: &[Metric]) -> Vec<String> {
    let cell = |&metric: &Metric| {
        let [before, after] = [row.before, row.after].map(|stats| metric.show(stats[metric].mean));
        if row.moved(metric) { format!("{before} → {after} ({})", row.change(metric).words(metric)) } else { after }
    };
    once(row.player.title().into()).chain(metrics.iter().map(cell)).collect()
}

fn verdict(passed: bool) -> String {
    let emphasis = if passed { "" } else { "**" };
    format!("{emphasis}{}{emphasis}", pass_or_fail(passed))
}

/// Padded, so that it also reads well unrendered. There is none without rows.
fn table(titles: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Option<String> {
    const WIDEST: usize = 48;
    let mut rows: Vec<Vec<String>> = once(titles.iter().map(|&title| title.into()).collect()).chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max).min(WIDEST);
    let widths: Vec<_> = (0..titles.len()).map(width).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        format!("| {} |", cells.join(" | "))
    };
    (rows.len() > 2).then(|| rows.iter().map(line).collect::<Vec<_>>().join("\n"))
}

/// Someone's text, in which nothing starts emphasis, a link, a tag, a mention or a new cell.
fn escaped(text: &str) -> String {
    let (text, mut escaped) = (plain(text), String::new());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        // A colon starts a link or an emoji only when something follows it at once.
        let is_harmless = letter == ':' && letters.peek() == Some(&' ');
        if r"\`*_[]<>|~&#$@:".contains(letter) && !is_harmless || letter == '.' && escaped.ends_with("www") {
            escaped.push('\\');
        }
        escaped.push(letter);
        // GitHub looks for mentions and issues after the backslashes are gone. A zero-width space hides them.
        let is_issue = letter == '-' && escaped.to_lowercase().ends_with("gh-");
        if (is_issue || "#@".contains(letter)) && letters.peek().is_some_and(|next| next.is_alphanumeric()) {
            escaped.push_str("&#8203;");
        }
    }
    escaped
}
