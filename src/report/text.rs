//! Words that the commands, the summary and the sheet share.

use crate::analysis::GoalResult;
use crate::model::{Fight, Goal, Metric, Param, Player, PlayerSettings, Row};
use crate::sim::Estimate;
use crate::units::number::{counted, rounded};
use crate::units::{Unit, ticks};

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

/// A goal's figure and its error, or `never`.
pub fn goal_figure(goal: &Goal, result: &GoalResult) -> String {
    if result.never >= 1.0 { result.shown(goal) } else { measured(goal.metric, result.value) }
}

/// A value, with its ticks if it is a length: `0.15 s · 9 f`.
pub fn amount(key: Param, value: f64, rate: u32) -> String {
    key.row().unit.show_with_ticks(value, rate)
}

/// Any number, briefly: `9 f`, `1.2 s`, `80%`, `none`.
pub fn shown(row: &Row, amount: Option<f64>, rate: u32) -> String {
    match amount {
        Some(seconds) if row.unit == Unit::Seconds && !row.is_in_seconds => {
            format!("{} f", ticks::in_length(seconds, rate))
        }
        _ => row.show(amount),
    }
}

/// What any figure about the timed players rests on.
pub fn assumptions(players: &PlayerSettings) -> String {
    let lag = rounded(players.lag * 1000.0, 1);
    let mut words = format!(
        "The players are simulated, from people's timing in published studies of other tasks{}. The model has not been \
         tried against real parries.",
        if players.lag > 0.0 { format!(", with {lag} ms of lag in the game") } else { String::new() }
    );
    let fitted = [(players.testers, Player::Testers), (players.me, Player::Me)];
    for (timing, player) in fitted.into_iter().filter_map(|(timing, player)| Some((timing?, player))) {
        let attempts = counted(timing.attempts as usize, "real attempt");
        words += &format!(" The player \"{}\" is fitted to {attempts}.", player.title());
    }
    words
}

/// In a fight without holds, the row for its own holds would repeat that of the player who never guards.
pub fn has_a_row(fight: &Fight, player: Player) -> bool {
    player != Player::Script || !fight.holds.is_empty()
}

/// `A, B and C`, with only the first few of a long list.
pub fn and_list(items: &[String]) -> String {
    const MOST_NAMED: usize = 12;
    match items {
        [] => String::new(),
        [only] => only.clone(),
        _ if items.len() > MOST_NAMED => {
            format!("{} and {} more", items[..MOST_NAMED].join(", "), items.len() - MOST_NAMED)
        }
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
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
