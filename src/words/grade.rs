//! Whether a fight is right, in a few words.

use crate::analysis::fairness::percent;
use crate::analysis::overview::{Cell, Grade, Leaning};
use crate::analysis::{GoalResult, PlayerChange};
use crate::model::{Goal, Metric};
use crate::sim::{Ending, MOST_ATTEMPTS, Stats, Trace};
use crate::units::Unit;
use crate::units::number::{counted, rounded};

/// "Knight is too hard".
pub fn grade(fight: &str, grade: &Grade) -> String {
    match (grade.leaning, grade.failing.len(), grade.goals) {
        (Some(_), ..) => format!("{fight} is {}", short_grade(grade)),
        (None, _, 0) => format!("{fight} has no goals"),
        (None, 0, 1) => format!("{fight} meets its goal"),
        (None, 0, goals) => format!("{fight} meets its {goals} goals"),
        (None, failing, goals) => format!("{fight} fails {failing} of {}", counted(goals, "goal")),
    }
}

/// "too hard", or "4 of 5 goals".
pub fn short_grade(grade: &Grade) -> String {
    match (grade.leaning, grade.goals) {
        (Some(Leaning::TooHard), _) => "too hard".into(),
        (Some(Leaning::TooEasy), _) => "too easy".into(),
        (None, 0) => "no goals".into(),
        (None, goals) => format!("{} of {}", goals - grade.failing.len(), counted(goals, "goal")),
    }
}

/// "64% win, 8 attempts" or, where there is no winning, "41% die".
pub fn short_outcome(cell: &Cell) -> String {
    let (metric, verb) = if cell.can_be_won { (Metric::WinShare, "win") } else { (Metric::DeathShare, "die") };
    let share = match cell.stats[metric].mean {
        0.0 => return format!("none {verb}"),
        1.0 => "all".into(),
        share => percent(share),
    };
    match roughly(Metric::Attempts, cell.stats[Metric::Attempts].mean).as_str() {
        _ if !cell.can_be_won => format!("{share} {verb}"),
        "1" => format!("{share} {verb}, 1 attempt"),
        attempts => format!("{share} {verb}, {attempts} attempts"),
    }
}

/// "Most players survive: an average player dies in 52.5% of runs; wanted at most 20%".
pub fn failure(goal: &Goal, result: &GoalResult) -> String {
    let (subject, wanted) = (goal.player.subject(), goal.bounds());
    let (verb, rest) = goal.metric.around();
    match goal.against {
        None if result.never == 0.0 => {
            format!("{}: {subject} {verb} {}{rest}; wanted {wanted}", goal.name, result.shown(goal))
        }
        _ => format!("{}: {}", goal.name, result.margin_words(goal)),
    }
}

/// As exactly as it is worth reading at a glance.
pub fn roughly(metric: Metric, amount: f64) -> String {
    match metric.unit() {
        Unit::Share => percent(amount),
        Unit::Seconds => rounded(amount, 0) + " s",
        // Those who never won count as the most, so the mean is then too low.
        _ if metric == Metric::Attempts && amount > 0.8 * f64::from(MOST_ATTEMPTS) => rounded(amount, 0) + "+",
        _ => rounded(amount, usize::from(metric == Metric::Attempts && amount < 10.0)),
    }
}

/// "Attempts to win 8 → 5, wins 64% → 80%."
pub fn effect(change: &PlayerChange, can_be_won: bool) -> String {
    let effect = effect_between([&change.before, &change.after], can_be_won, |metric| change.moved(metric));
    effect.unwrap_or_else(|| "No clear effect.".into())
}

/// As [`effect`], if any of its figures `moved`.
pub fn effect_between(sides: [&Stats; 2], can_be_won: bool, moved: impl Fn(Metric) -> bool) -> Option<String> {
    let metrics =
        if can_be_won { [Metric::Attempts, Metric::WinShare] } else { [Metric::DeathShare, Metric::DamageShare] };
    let moved = metrics.into_iter().filter(|&metric| moved(metric)).enumerate().map(|(index, metric)| {
        let [before, after] = sides.map(|stats| roughly(metric, stats[metric].mean));
        let title = if index == 0 { metric.title().into() } else { metric.title().to_lowercase() };
        format!("{title} {before} → {after}")
    });
    Some(Vec::from_iter(moved).join(", ") + ".").filter(|words| words != ".")
}

/// Of a fight that can be won: "Attempts to win 8 and wins 64%, as before."
pub fn no_effect(stats: &Stats) -> String {
    let [attempts, wins] = [Metric::Attempts, Metric::WinShare].map(|metric| roughly(metric, stats[metric].mean));
    format!("Attempts to win {attempts} and wins {wins}, as before.")
}

/// "wins in 48 s".
pub fn ending(run: &Trace) -> String {
    let verb = match run.ending {
        Ending::Won => "wins in",
        Ending::Died => "dies at",
        Ending::Timeout => "lasts the",
    };
    format!("{verb} {}", roughly(Metric::FightTime, run.seconds(run.last_tick)))
}
