//! What differs from the baseline, and what that does.

use super::fights::FightSection;
use super::table::{Cell, Table};
use super::{SheetInput, name, sentence};
use crate::analysis::{Baseline, Difference, GoalChange, ValueChange, compare, variant_changes};
use crate::report::text::shown;
use crate::report::{amount, caveats, rule_changes};
use crate::sim::{Cancelled, Progress};

/// Of each list, on the first screen.
const MOST_SHOWN: usize = 6;

/// A subject, and what became of it.
type Line = (String, String);

pub struct Changes {
    changed: Vec<Line>,
    /// Who wins, then verdicts that turned, then figures that moved.
    effects: Vec<Line>,
    pub caveats: Vec<String>,
}

impl Changes {
    pub fn new(
        input: &SheetInput,
        baseline: &Baseline,
        fights: &[FightSection],
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let (tuning, differences) = (&input.tuning, baseline.differences(&input.tuning));
        let comparison = compare(tuning, baseline, None, &[], progress)?;
        let value = |&ValueChange { key, before, after }: &ValueChange| {
            // Frames alone would mislead between two tick rates.
            let [before, after] = [(before, baseline.tick_rate), (after, tuning.tick_rate)].map(|(value, rate)| {
                if baseline.tick_rate == tuning.tick_rate {
                    shown(key.row(), Some(value), rate)
                } else {
                    amount(key, value, rate)
                }
            });
            (key.row().title.into(), format!("{before} → {after}"))
        };
        let other = |it: &Difference| match it.subject.as_str() {
            "" => (it.topic.title(), sentence(&it.change)),
            subject => (name(subject), sentence(&it.change)),
        };
        let mut goals = Vec::from_iter(comparison.goals.iter().map(|goal| (String::new(), goal)));
        let variants = variant_changes(&input.document, baseline, progress)?;
        goals.extend(variants.iter().flat_map(|it| it.goals.iter().map(|goal| (format!(" ({})", it.name), goal))));
        goals.retain(|(_, goal)| goal.is_news());
        let (turned, moved): (Vec<_>, Vec<_>) =
            goals.iter().partition(|(_, it)| it.before.passed() != it.after.passed());
        let goal = |(place, GoalChange { goal, before, after, .. }): &(String, &GoalChange)| {
            let turn = if before.passed() == after.passed() { "" } else { now(after.passed()) };
            (name(&format!("{}{place}", goal.name)), format!("{} → {}{turn}", before.shown(goal), after.shown(goal)))
        };
        let outcome = |fight: &FightSection| Some((fight.name.clone(), fight.change.clone()?));
        let (first, later) = fights.split_at(fights.len().min(2));
        let rules = rule_changes(tuning, baseline).into_iter();
        let mut effects = Vec::from_iter(first.iter().filter_map(outcome));
        effects.extend(rules.map(|it| (format!("Check {}", it.number), format!("{}{}", it.name, now(it.passes_now)))));
        effects.extend(turned.into_iter().map(goal).chain(later.iter().filter_map(outcome)));
        effects.extend(moved.into_iter().map(goal));
        let changed = comparison.values.iter().map(value).chain(differences.iter().map(other)).collect();
        Ok(Self { changed, effects, caveats: caveats(tuning, baseline, &differences) })
    }

    /// For each list: its title, its first lines, how many more it has, and what to say if it has none.
    pub fn lists(&self) -> [(&str, &[Line], usize, &str); 2] {
        let lists = [
            ("What changed", &self.changed, "No value, enemy, fight or goal."),
            ("What that did", &self.effects, "No figure moved by more than chance."),
        ];
        lists.map(|(title, lines, empty)| {
            let (first, rest) = lines.split_at(lines.len().min(MOST_SHOWN));
            (title, first, rest.len(), empty)
        })
    }

    /// Empty when the first screen has it all.
    pub fn in_full(&self) -> Table {
        let lines = [&self.changed, &self.effects].into_iter().filter(|lines| lines.len() > MOST_SHOWN).flatten();
        Table::new(&[], lines.map(|(subject, change)| vec![Cell::from(subject), change.into()]))
    }
}

fn now(passes: bool) -> &'static str {
    if passes { ", now passes" } else { ", now fails" }
}
