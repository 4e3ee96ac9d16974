//! Why each value is what it is: the designer's note, and where along its slider everything passes.

use super::figure::Figure;
use super::plots::band;
use super::{SheetInput, name};
use crate::analysis::{Detail, Sweep, sweep_each};
use crate::model::{Address, Part, Tuning};
use crate::report::text::{clipped, shown};
use crate::sim::{Cancelled, Progress};
use crate::words::band::{Phrase, evidence};

/// How many changed values the first screen explains. No more of the hero's and the enemies' are swept.
pub const MOST_CHANGED: usize = 4;
const MOST_NOTED: usize = 12;
/// In letters: on the first screen, and in the fold.
const LONGEST_NOTE: (usize, usize) = (280, 1_500);

pub struct Value {
    pub title: String,
    pub amount: String,
    /// The baseline's amount, where it acts differently.
    pub was: Option<String>,
    pub brief_note: String,
    pub note: String,
    /// The amount that the note was written for, where the value has moved since.
    pub written_for: Option<String>,
    pub range: Option<Range>,
}

pub struct Range {
    pub words: String,
    pub evidence: Vec<Phrase>,
    pub band: Figure,
}

/// The guard's values, and those of the hero's and the enemies' numbers that changed or have a note.
pub fn values(input: &SheetInput, with_ranges: bool, progress: &Progress) -> Result<Vec<Value>, Cancelled> {
    let (tuning, changed) = (&input.tuning, changed(input));
    let noted = tuning.number_reasons.iter().map(|reason| reason.number.clone()).take(MOST_NOTED);
    let mut keys = Vec::from_iter(tuning.values.tunable().map(Address::Value));
    for key in changed.iter().map(|(key, _)| key.clone()).chain(noted) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    let sweeps = sweep_each(tuning, if with_ranges { &keys } else { &[] }, None, Detail::Edges, progress)?;
    let value = |(index, key): (usize, &Address)| {
        let (amount, note) = (tuning.number(key), tuning.reason(key).unwrap_or_default());
        let was = changed.iter().find(|it| it.0 == *key).map(|it| it.1);
        Value {
            title: name(&key.title()),
            amount: shown(key.row(), amount, tuning.tick_rate),
            was: was.zip(input.baseline.as_ref()).map(|(was, baseline)| shown(key.row(), was, baseline.tick_rate)),
            brief_note: clipped(note, LONGEST_NOTE.0),
            note: clipped(note, LONGEST_NOTE.1),
            written_for: written_for(input, key).map(|earlier| shown(key.row(), Some(earlier), tuning.tick_rate)),
            range: sweeps.get(index).map(|sweep| Range::new(sweep, amount, was.flatten())),
        }
    };
    Ok(keys.iter().enumerate().map(value).collect())
}

/// Each with its amount in the baseline.
fn changed(SheetInput { tuning, baseline, .. }: &SheetInput) -> Vec<(Address, Option<f64>)> {
    let Some(baseline) = baseline else { return Vec::new() };
    let earlier: Tuning = baseline.applied_to(tuning);
    let is_alike = (&earlier.hero, &earlier.enemies) == (&tuning.hero, &tuning.enemies);
    let parts: Vec<Part> = if is_alike { Vec::new() } else { tuning.parts().collect() };
    let differs = |key: &Address| {
        let [before, after] = [&earlier, tuning].map(|side| side.number(key));
        key.row().is_tuned
            && before.is_some()
            && shown(key.row(), before, tuning.tick_rate) != shown(key.row(), after, tuning.tick_rate)
    };
    let numbers = parts.iter().flat_map(Part::addresses).filter(differs).take(MOST_CHANGED);
    let values = baseline.changes(tuning).into_iter().map(|change| Address::Value(change.key));
    values.chain(numbers).map(|key| (key.clone(), earlier.number(&key))).collect()
}

fn written_for(SheetInput { tuning, document, variants, .. }: &SheetInput, key: &Address) -> Option<f64> {
    // The base values' note does not speak for a variant's other amount.
    let borrowed = || {
        let &Address::Value(key) = key else { return None };
        let has_own = variants.iter().filter_map(|it| document.variant(it)).any(|it| it.reasons.contains_key(&key));
        let base = document.values.get(key);
        let is_borrowed =
            !has_own && tuning.reasons.contains_key(&key) && !tuning.reasons_written_for.contains_key(&key);
        (is_borrowed && !tuning.same_value(key, base, tuning.values.get(key))).then_some(base)
    };
    tuning.outdated_reason(key).or_else(borrowed)
}

impl Range {
    fn new(sweep: &Sweep, amount: Option<f64>, was: Option<f64>) -> Self {
        let (fewest, ranges) = sweep.least_failing();
        let ranges = Vec::from_iter(ranges.iter().map(|range| sweep.range_words(range))).join(", ");
        let shortened = |phrase| match phrase {
            Phrase::Name(text) => Phrase::Name(name(&text)),
            words => words,
        };
        Self {
            words: name(&format!("{} at {ranges}", if fewest == 0 { "Passes" } else { "Fewest fail" })),
            evidence: evidence(sweep, amount).into_iter().map(shortened).collect(),
            band: band(sweep, amount, was),
        }
    }
}
