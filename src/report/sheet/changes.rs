//! Everything that differs from the baseline.

use super::{name, sentence};
use crate::analysis::{Comparison, GoalChange, ValueChange, VariantChange};
use crate::model::Tuning;
use crate::report::text::pass_or_fail;
use crate::report::{amount, caveats, what_differs};
use crate::units::number::counted;

const MOST_LISTED: usize = 40;
const MOST_EFFECTS: usize = 12;

pub struct ChangeSection {
    /// One sentence, for the verdict.
    pub headline: String,
    pub caveats: Vec<String>,
    /// What changed, and how.
    pub rows: Vec<(String, String)>,
    pub more: usize,
    /// What each changed variant's own change does: its name, and a sentence.
    pub effects: Vec<(String, String)>,
}

impl ChangeSection {
    pub fn new(tuning: &Tuning, comparison: &Comparison) -> Self {
        let (baseline, goals) = (&comparison.baseline, &comparison.goals);
        let differences = baseline.differences(tuning);
        let headline = match what_differs(tuning, baseline, &differences) {
            None => "Nothing differs from the baseline.".into(),
            Some(differing) if goals.is_empty() => format!("Changed from the baseline: {differing}."),
            Some(differing) => format!(
                "Changed from the baseline, which passes {} of {}: {differing}.",
                goals.iter().filter(|goal| goal.before.passed()).count(),
                counted(goals.len(), "goal")
            ),
        };
        let value = |&ValueChange { key, before, after }: &ValueChange| {
            let (before, after) = (amount(key, before, baseline.tick_rate), amount(key, after, tuning.tick_rate));
            (key.row().title.into(), format!("{before} → {after}"))
        };
        let others = differences.iter().take(MOST_LISTED).map(|it| match it.subject.as_str() {
            "" => (it.topic.title(), sentence(&it.change)),
            subject => (format!("{} “{}”", it.topic.title(), name(subject)), sentence(&it.change)),
        });
        Self {
            headline,
            caveats: caveats(tuning, baseline, &differences),
            rows: comparison.values.iter().map(value).chain(others).collect(),
            more: differences.len().saturating_sub(MOST_LISTED),
            effects: comparison.variants.iter().take(MOST_EFFECTS).map(effect).collect(),
        }
    }
}

fn effect(variant: &VariantChange) -> (String, String) {
    let mut moved = Vec::from_iter(variant.goals.iter().filter(|goal| goal.is_news()));
    moved.sort_by_key(|goal| goal.before.passed() == goal.after.passed());
    let words = |GoalChange { goal, before, after, .. }: &GoalChange| {
        let turned = if before.passed() == after.passed() {
            String::new()
        } else {
            format!(" ({})", pass_or_fail(after.passed()))
        };
        format!("{} {} → {}{turned}", name(&goal.name), before.shown(goal), after.shown(goal))
    };
    let moved = Vec::from_iter(moved.into_iter().map(words));
    (name(&variant.name), if moved.is_empty() { "No goal's figure moves.".into() } else { sentence(&moved.join("; ")) })
}
