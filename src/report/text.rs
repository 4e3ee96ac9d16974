//! Words that the commands, the summary and the sheet share.

use crate::model::{Metric, Param, PlayerModel, PlayerSettings, ValueInfo};
use crate::sim::Estimate;
use crate::units::number::rounded;

/// `text` on one line, without anything that could steer a terminal or reverse the words after it.
pub fn plain(text: &str) -> String {
    text.replace(steers, " ")
}

fn steers(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A mean and its standard error: `79% ± 0.4%`, or the mean alone where chance plays no part.
pub fn measured(metric: Metric, estimate: Estimate) -> String {
    let (mean, error) = (metric.show(estimate.mean), metric.show(estimate.error));
    if error == metric.show(0.0) { mean } else { format!("{mean} ± {error}") }
}

/// One of the six values, with its ticks if it is a length: `0.15 s · 9 f`.
pub fn amount(key: Param, value: f64, rate: u32) -> String {
    ValueInfo::of(key).unit.show_with_ticks(value, rate)
}

/// What any figure about the timed players rests on.
pub fn assumptions(players: &PlayerSettings) -> String {
    if players.model == PlayerModel::Measured {
        return "The players are simulated, from people's timing in published studies of other tasks.".into();
    }
    let [novice, average, expert, reaction] =
        [players.novice_error, players.average_error, players.expert_error, players.reaction_time]
            .map(|seconds| rounded(seconds * 1000.0, 1));
    format!(
        "The players are simulated. Assumed timing error: novice {novice} ms, average {average} ms, \
         expert {expert} ms; reaction time {reaction} ms."
    )
}

/// [`plain`], cut to at most `most` letters and an ellipsis.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => plain(&text[..end]) + "…",
        None => plain(text),
    }
}

pub fn on_or_off(switch: bool) -> &'static str {
    if switch { "on" } else { "off" }
}

pub fn pass_or_fail(passed: bool) -> &'static str {
    if passed { "pass" } else { "fail" }
}
