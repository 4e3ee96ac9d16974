//! A sweep put into words: why a number may lie where it does, and how sure that is.

use crate::analysis::robustness::{Hanging, Robustness};
use crate::analysis::{PassingRange, Sweep};
use crate::units::number::counted;

/// A piece of a sentence. Names are kept apart so that each medium can set them off, and keep them as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phrase {
    Words(String),
    Name(String),
}

impl Phrase {
    pub fn text(&self) -> &str {
        let (Self::Words(text) | Self::Name(text)) = self;
        text
    }
}

/// "50–70 passes. Below, A fails; above, B fails.", for the range that holds `value` or else the nearest.
/// A number that is not set has no value.
pub fn evidence(sweep: &Sweep, value: impl Into<Option<f64>>) -> Vec<Phrase> {
    let ((fewest, ranges), value) = (sweep.least_failing(), value.into());
    let distance = |range: &&PassingRange| match value {
        Some(value) if !sweep.contains(range, value) => (range.from - value).max(value - range.to),
        _ => 0.0,
    };
    let Some(range) = ranges.iter().min_by(|one, other| distance(one).total_cmp(&distance(other))) else {
        return Vec::new();
    };
    let words = |text: &str| Phrase::Words(text.into());
    let span = sweep.range_words(range);
    let mut phrases = Vec::new();
    if fewest > sweep.out_of_reach.len() {
        let step = sweep.steps.iter().find(|step| step.value == range.from).map(|step| sweep.names(&step.failing));
        phrases.push(words(&format!("Nothing on this slider passes. The fewest fail at {span}, where ")));
        push_failures(&mut phrases, &step.unwrap_or_default());
        phrases.push(words("."));
        return phrases;
    }
    if fewest > 0 {
        push_failures(&mut phrases, &sweep.names(&sweep.out_of_reach));
        phrases.push(words(&format!(" wherever this stands. The rest pass at {span}.")));
    } else {
        phrases.push(words(&format!("{span} passes.")));
    }
    let opened = phrases.len();
    let (both, below): (Vec<_>, Vec<_>) = range.below.iter().cloned().partition(|name| range.above.contains(name));
    let above = range.above.iter().filter(|name| !both.contains(name)).cloned().collect();
    let sides = [("On either side", both), ("Below", below), ("Above", above)];
    for (side, names) in sides.iter().filter(|(_, names)| !names.is_empty()) {
        let opening =
            if phrases.len() == opened { format!(" {side}, ") } else { format!("; {}, ", side.to_lowercase()) };
        phrases.push(words(&opening));
        push_failures(&mut phrases, names);
    }
    if phrases.len() > opened {
        phrases.push(words("."));
    }
    if value.is_some_and(|value| !sweep.contains(range, value)) {
        phrases.push(words(" The current value is outside that."));
    }
    if ranges.len() > 1 {
        let others: Vec<String> =
            ranges.iter().filter(|other| *other != range).map(|other| sweep.range_words(other)).collect();
        phrases.push(words(&format!(" Also passing: {}.", others.join(", "))));
    }
    if sweep.steps.iter().all(|step| step.goals.iter().all(|goal| goal.passed())) {
        phrases.push(words(" No goal limits this value: it is a matter of taste."));
    }
    phrases
}

fn push_failures(phrases: &mut Vec<Phrase>, names: &[String]) {
    const MOST_NAMED: usize = 3;
    let unnamed = names.len().saturating_sub(MOST_NAMED);
    for (index, name) in names.iter().take(MOST_NAMED).enumerate() {
        if index > 0 {
            phrases.push(Phrase::Words(if index + 1 == names.len() { " and " } else { ", " }.into()));
        }
        phrases.push(Phrase::Name(name.clone()));
    }
    phrases.push(Phrase::Words(match (names.len(), unnamed) {
        (1, _) => " fails".into(),
        (_, 0) => " fail".into(),
        _ => format!(" and {} fail", counted(unnamed, "other")),
    }));
}

/// What follows the evidence for `swept`, with the number standing at `value`. `None` when it has no band.
pub fn sureness(robustness: &Robustness, swept: &Sweep, value: Option<f64>) -> Option<String> {
    const IF: &str = "if players time and learn a quarter better or worse than assumed";
    let band = swept.band();
    if band.is_empty() {
        return None;
    }
    let spans = |ranges: &[PassingRange]| Vec::from_iter(ranges.iter().map(|it| swept.range_words(it))).join(", ");
    let holds = |ranges: &[PassingRange]| ranges.iter().any(|range| value.is_some_and(|it| swept.contains(range, it)));
    Some(match spans(&robustness.firm) {
        _ if !robustness.rests_on_players => "This does not rest on how well players time their presses.".into(),
        firm if firm.is_empty() => format!("None of it is sure to pass {IF}."),
        firm if firm == spans(&band) => format!("All of it still passes {IF}."),
        firm if holds(&band) && !holds(&robustness.firm) => {
            format!("Only {firm} still passes {IF}, so the current value hangs on that assumption.")
        }
        firm => format!("{firm} still passes {IF}."),
    })
}

/// "would fail if players time and learn a quarter worse than assumed".
pub fn would_turn(goal: &Hanging) -> String {
    let doubts = Vec::from_iter(goal.turns_if.iter().map(|doubt| doubt.name())).join(" or ");
    let other = if goal.passes { "fail" } else { "pass" };
    format!("would {other} if players time and learn a quarter {doubts} than assumed")
}
