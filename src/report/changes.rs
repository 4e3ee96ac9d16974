//! What every account of a comparison says: in the summary, on the sheet and in the window.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::text::{and_list, on_or_off};
use crate::analysis::{Baseline, Difference, RuleCheck, Topic, rule_checks};
use crate::model::{Fight, Tuning};
use crate::sim::Setup;
use crate::units::number::counted;

/// A rule check that passes on one side only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleChange {
    pub number: u8,
    pub name: &'static str,
    pub passes_now: bool,
}

/// The check of an extra rule cannot fail on a side where that rule is off.
pub fn rule_changes(tuning: &Tuning, baseline: &Baseline) -> Vec<RuleChange> {
    let [before, after] = [&baseline.applied_to(tuning), tuning].map(|side| rule_checks(side, &Setup::new(side, None)));
    let passes = |side: &[RuleCheck], number| side.iter().all(|rule| rule.number != number || rule.passed());
    let names: BTreeMap<_, _> = before.iter().chain(&after).map(|rule| (rule.number, rule.name)).collect();
    let changed = names.into_iter().filter(|&(number, _)| passes(&before, number) != passes(&after, number));
    changed.map(|(number, name)| RuleChange { number, name, passes_now: passes(&after, number) }).collect()
}

/// The fights that a reader should hear of first: of those that changed or that goals are about, the ones that can be
/// won, then the rest of those, then other encounters. Failing all that, the first fight.
pub fn main_fights(tuning: &Tuning, baseline: Option<&Baseline>) -> Vec<usize> {
    let changed = baseline.map(|baseline| baseline.changed_fights(tuning)).unwrap_or_default();
    let rank = |(index, fight): (usize, &Fight)| {
        let (goals, is_changed) =
            (tuning.goals.iter().filter(|it| it.fight == fight.name).count(), changed.contains(&index));
        let is_news = goals > 0 || is_changed;
        let rank = (is_news && tuning.can_be_won(fight), is_changed, goals);
        (is_news || fight.is_encounter()).then_some((Reverse(rank), index))
    };
    let mut ranked = Vec::from_iter(tuning.fights.iter().enumerate().filter_map(rank));
    ranked.sort_unstable();
    if ranked.is_empty() { (0..tuning.fights.len().min(1)).collect() } else { ranked.iter().map(|it| it.1).collect() }
}

/// How the two sides were run, where that is not plain from the list of differences. A sentence each.
pub fn caveats(tuning: &Tuning, baseline: &Baseline, differences: &[Difference]) -> Vec<String> {
    let mut caveats = Vec::new();
    let (before, after) = (baseline.tick_rate, tuning.tick_rate);
    if before != after {
        caveats.push(format!("The tick rate goes from {before} Hz to {after} Hz. Each side runs at its own rate."));
    }
    let [before, after] = [baseline.values, tuning.values].map(|values| on_or_off(values.refill_while_recovering));
    if before != after {
        caveats.push(format!("The rule switch refillWhileRecovering goes from {before} to {after}."));
    }
    let own = &baseline.rest;
    if differences.is_empty() || own.fights.is_empty() || tuning.fights.is_empty() {
        return caveats;
    }
    if !baseline.is_version_of(tuning) {
        caveats.push("The two share no fight or enemy, so the figures show only what the values do.".into());
    } else if tuning.fights.iter().any(|fight| own.fight_index(&fight.name).is_none()) {
        caveats.push("A fight that was added is played on both sides.".into());
    }
    if (own.runs, own.seed) != (tuning.runs, tuning.seed) {
        caveats.push("Both sides use the later runs and seed, so that they meet the same random draws.".into());
    }
    caveats
}

/// `2 values, 1 move and the players`, or `None` when nothing differs.
pub fn what_differs(tuning: &Tuning, baseline: &Baseline, differences: &[Difference]) -> Option<String> {
    let mut counts: BTreeMap<Topic, usize> = BTreeMap::new();
    differences.iter().for_each(|difference| *counts.entry(difference.topic).or_default() += 1);
    let values = baseline.changes(tuning).len();
    let mut parts = Vec::from_iter((values > 0).then(|| counted(values, "value")));
    parts.extend((baseline.tick_rate != tuning.tick_rate).then(|| "the tick rate".into()));
    let refills = [baseline.values, tuning.values].map(|values| values.refill_while_recovering);
    parts.extend((refills[0] != refills[1]).then(|| "the refill rule".into()));
    parts.extend(counts.into_iter().map(|(topic, count)| match topic {
        Topic::Players | Topic::Settings => format!("the {}", topic.name()),
        _ => counted(count, topic.name()),
    }));
    (!parts.is_empty()).then(|| and_list(&parts))
}
