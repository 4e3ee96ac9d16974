//! Each of the six values: what it is, the designer's note, and the evidence.

use super::figure::Figure;
use super::sweep_plot::{GoalPlot, SweepPlots};
use super::{name, paragraphs};
use crate::analysis::{Baseline, Phrase, Sweep, consequence, evidence, stretch};
use crate::model::{Tuning, ValueInfo};
use crate::report::amount;

pub struct ValueSection {
    pub key: &'static str,
    pub info: ValueInfo,
    pub amount: String,
    /// The baseline's amount, where it acts differently.
    pub was: Option<String>,
    pub consequence: String,
    pub stretch: Option<String>,
    /// The passing ranges in words.
    pub passing: String,
    pub is_inside: bool,
    pub note: Vec<String>,
    /// The amount that the note was written for, where the value has moved since.
    pub written_for: Option<String>,
    pub evidence: Vec<Phrase>,
    pub small_band: Figure,
    pub band: Figure,
    pub plots: Vec<GoalPlot>,
}

impl ValueSection {
    pub fn new(tuning: &Tuning, baseline: Option<&Baseline>, sweep: &Sweep) -> Self {
        let (key, rate) = (sweep.key, tuning.tick_rate);
        let value = tuning.values.get(key);
        let changed = baseline.filter(|baseline| baseline.changes(tuning).iter().any(|change| change.key == key));
        let ranges = sweep.passing();
        let words: Vec<_> = ranges.iter().map(|range| sweep.range_words(range)).collect();
        let plots = SweepPlots::new(sweep, value, changed.map(|baseline| baseline.values.get(key)));
        let shortened = |phrase| match phrase {
            Phrase::Name(text) => Phrase::Name(name(&text)),
            words => words,
        };
        Self {
            key: key.name(),
            info: ValueInfo::of(key),
            amount: amount(key, value, rate),
            was: changed.map(|baseline| amount(key, baseline.values.get(key), baseline.tick_rate)),
            consequence: consequence(tuning, key),
            stretch: stretch(tuning, key),
            passing: if words.is_empty() { "nowhere".into() } else { name(&words.join(", ")) },
            is_inside: ranges.iter().any(|range| sweep.contains(range, value)),
            note: tuning.reasons.get(&key).map(|note| paragraphs(note)).unwrap_or_default(),
            written_for: tuning.outdated_reason(key).map(|earlier| amount(key, earlier, rate)),
            evidence: evidence(sweep, value).into_iter().map(shortened).collect(),
            small_band: plots.small_band(),
            band: plots.band(),
            plots: plots.goals(),
        }
    }
}
