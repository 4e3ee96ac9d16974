//! Each value and extra rule: what it is, the designer's note, and the evidence.

use super::figure::Figure;
use super::sweep_plot::{GoalPlot, SweepPlots};
use super::{SheetInput, name, paragraphs};
use crate::analysis::robustness::robustness;
use crate::analysis::{Phrase, Sweep, consequence, evidence, stretch};
use crate::model::Row;
use crate::report::amount;
use crate::sim::{Cancelled, Progress};

pub struct ValueSection {
    pub key: &'static str,
    pub info: &'static Row,
    pub amount: String,
    /// The baseline's amount, where it acts differently.
    pub was: Option<String>,
    pub consequence: String,
    pub stretch: Option<String>,
    /// The passing ranges in words.
    pub passing: String,
    pub is_inside: bool,
    /// The part of those that passes for better and for worse players too, where that is less.
    pub firm: Option<String>,
    /// The same as a sentence.
    pub sureness: Option<String>,
    pub rests_on_players: bool,
    /// Whether no goal limits it.
    pub is_taste: bool,
    pub note: Vec<String>,
    /// The variant whose own note it is.
    pub note_from: Option<String>,
    /// The amount that the note was written for, where the value has moved since.
    pub written_for: Option<String>,
    pub evidence: Vec<Phrase>,
    pub small_band: Figure,
    pub band: Figure,
    pub plots: Vec<GoalPlot>,
}

impl ValueSection {
    pub fn new(input: &SheetInput, sweep: &Sweep, progress: &Progress) -> Result<Self, Cancelled> {
        let (tuning, document, baseline) = (&input.tuning, &input.document, input.baseline.as_ref());
        let crate::model::Address::Value(key) = sweep.key else { unreachable!("the sheet sweeps the values") };
        let rate = tuning.tick_rate;
        let value = tuning.values.get(key);
        let changed = baseline.filter(|baseline| baseline.changes(tuning).iter().any(|change| change.key == key));
        let ranges = sweep.passing();
        let sure = robustness(tuning, None, sweep, progress)?;
        let [passing, firm] = [&ranges, &sure.firm].map(|ranges| {
            let words: Vec<_> = ranges.iter().map(|range| sweep.range_words(range)).collect();
            if words.is_empty() { "nowhere".into() } else { name(&words.join(", ")) }
        });
        let plots = SweepPlots::new(sweep, &sure.firm, value, changed.map(|baseline| baseline.values.get(key)));
        let noted =
            document.variants.iter().rfind(|it| input.variants.contains(&it.name) && it.reasons.contains_key(&key));
        // The base values' note does not speak for a variant's other amount.
        let is_borrowed = noted.is_none() && !tuning.reasons_written_for.contains_key(&key);
        let base = Some(document.values.get(key))
            .filter(|&base| is_borrowed && tuning.reasons.contains_key(&key) && !tuning.same_value(key, base, value));
        let shortened = |phrase| match phrase {
            Phrase::Name(text) => Phrase::Name(name(&text)),
            words => words,
        };
        Ok(Self {
            key: key.name(),
            info: key.row(),
            amount: amount(key, value, rate),
            was: changed.map(|baseline| amount(key, baseline.values.get(key), baseline.tick_rate)),
            consequence: consequence(tuning, key, false),
            stretch: stretch(tuning, key),
            firm: (firm != passing).then_some(firm),
            passing,
            sureness: sure.words(sweep, value),
            rests_on_players: sure.rests_on_players,
            is_taste: sweep.steps.iter().all(|step| step.goals.iter().all(|goal| goal.passed())),
            note_from: noted.map(|variant| name(&variant.name)),
            is_inside: ranges.iter().any(|range| sweep.contains(range, value)),
            note: tuning.reasons.get(&key).map(|note| paragraphs(note)).unwrap_or_default(),
            written_for: tuning.outdated_reason(key).or(base).map(|earlier| amount(key, earlier, rate)),
            evidence: evidence(sweep, value).into_iter().map(shortened).collect(),
            small_band: plots.small_band(),
            band: plots.band(),
            plots: plots.goals(),
        })
    }
}
