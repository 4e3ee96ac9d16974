//! What a playtest showed.

use crate::analysis::fairness::percent;
use crate::analysis::playtest::{
    Cause, Difference, ENOUGH_PRESSES, Figure, Group, Mismatch, Share, Shortfall, Sides, Study, Way,
};
use crate::format::table::log::Log;
use crate::units::number::{counted, rounded};
use crate::units::wording::{excerpt, quoted};

pub const MOVE_TITLES: [&str; 5] = ["Hits", "Mostly", "Parried", "Predicted", "Built-in"];
pub const TESTER_TITLES: [&str; 6] = ["Hits", "Mostly", "Parried", "Usual press", "Spread", "Settles in"];
pub const LEGEND: &str = "Predicted: a player fitted to these testers. Built-in: the average player, who may choose to \
                          dodge or block. Brackets and ± are 95% intervals for other people like them.";

/// "412 hits, 23 attempts, 5 testers".
pub fn size(study: &Study) -> String {
    let counts = [(study.everyone.hits, "hit"), (study.attempts, "attempt"), (study.testers.len(), "tester")];
    counts.map(|(count, noun)| counted(count, noun)).join(", ")
}

/// Whether the built-in players can be trusted for this game, or what it would take to say.
pub fn verdict(study: &Study) -> String {
    if let Err(shortfall) = study.fitted {
        return too_small(shortfall);
    } else if study.is_of_other_values() {
        return "The game did not play by these values. The predictions are for these values.".into();
    }
    let (verb, observed, built_in) = match study.off {
        Some(Figure::Wins) => (["won", "win"], study.wins.observed, study.wins.built_in),
        _ => (["parried", "parry"], study.everyone.parried, study.everyone.built_in),
    };
    let Some((observed, built_in)) = observed.tally.share().zip(built_in) else {
        return "None of these hits could be parried.".into();
    };
    let figures = format!(
        "the testers {} {}, and an average player would {} {}.",
        verb[0],
        percent(observed),
        verb[1],
        percent(built_in)
    );
    match study.off {
        Some(_) => format!("The built-in players are off for this game: {figures}"),
        None => format!("This log does not show the built-in players to be off: {figures}"),
    }
}

pub fn too_small(shortfall: Shortfall) -> String {
    let Some(attempts) = shortfall.attempts else {
        return format!("Too small to fit: no press came near a hit, and a fit needs {ENOUGH_PRESSES}.");
    };
    let (answered, more) = (counted(shortfall.answered, "hit"), counted(attempts, "more attempt"));
    format!("Too small to fit: the testers answered {answered} of the {ENOUGH_PRESSES} needed. Play about {more}.")
}

/// What was left out or assumed, beside the reader's own warnings.
pub fn notes(log: &Log, study: &Study) -> Vec<String> {
    let dropped =
        (study.dropped > 0).then(|| format!("left out for dropped frames: {}", counted(study.dropped, "attempt")));
    let rate = log.rate.filter(|&rate| rate != study.tuned.rate);
    let rate = rate.map(|rate| format!("the log has {rate} ticks a second, and the tuning {}", study.tuned.rate));
    let sides = Vec::from_iter(study.own_sides.iter().map(|side| excerpt(side)));
    let sides = (!sides.is_empty())
        .then(|| format!("the figures are of side {}, whose outcomes follow this tuning", sides.join(" and ")));
    let unknown = study.unknown_moves.first().map(|first| {
        let count = counted(study.unknown_moves.len(), "move");
        format!("not in the tuning, and so taken to be open to a parry: {count}, such as {}", quoted(first))
    });
    log.warnings.iter().cloned().chain([dropped, rate, sides, unknown].into_iter().flatten()).collect()
}

/// None for a log without outcomes.
pub fn agreement(study: &Study) -> Option<String> {
    let (wrong, all) = (study.mismatches.len(), counted(study.judged, "outcome"));
    if wrong == 0 {
        return (study.judged > 0).then(|| format!("The game kept to the rules in all {all}."));
    }
    let cause = |cause: &Cause| match cause {
        Cause::Early => "the game's guard is a tick early, as when it steps before that tick's hits are applied".into(),
        Cause::Late => "the game's guard is a tick late, as when it gets the button a frame after the log does".into(),
        Cause::Window(ticks) => format!("the game's parry window is {ticks} f"),
    };
    let causes = Vec::from_iter(study.causes.iter().map(cause));
    let why = if causes.is_empty() { String::new() } else { format!(" Likely cause: {}.", causes.join("; or ")) };
    let replayed = study.replayed.map(|share| format!(", under which the same presses parry {}", percent(share)));
    let verb = if wrong == 1 { "differs" } else { "differ" };
    Some(format!("{wrong} of {all} {verb} from these values{}.{why}", replayed.unwrap_or_default()))
}

/// "Ann, 12.4 s, Slash: blocked in the game, parried by the rules".
pub fn mismatch(it: &Mismatch) -> String {
    let name = if it.name.is_empty() { String::new() } else { format!(", {}", excerpt(&it.name)) };
    let (game, rules) = (it.game.name(), it.rules.name());
    format!("{}, {} s{name}: {game} in the game, {rules} by the rules", excerpt(&it.tester), rounded(it.time, 3))
}

/// A line for each figure.
pub fn sides(sides: &Sides) -> Vec<String> {
    let [first, second] = sides.names.each_ref().map(|name| excerpt(name));
    let line = |(figure, difference): (&str, Option<Difference>)| {
        let it = difference?;
        let ([one, other], [gap, margin]) =
            (it.shares.map(percent), [it.amount().abs(), it.margin].map(|it| rounded(it * 100.0, 0)));
        let judgement = match it.is_more_than_noise() {
            true if sides.is_across_testers => "is more than noise",
            true => "is more than noise, for these few testers",
            false => "could be noise",
        };
        Some(format!(
            "{figure}: {one} on {first}, {other} on {second}. The gap of {gap} ± {margin} points {judgement}."
        ))
    };
    [("Won", sides.wins), ("Parried", sides.parries)].into_iter().filter_map(line).collect()
}

pub fn way(way: Way) -> &'static str {
    match way {
        Way::Nothing => "nothing",
        Way::Dodges => "dodges",
        Way::Holds => "holds",
        Way::Blocks => "blocks",
        Way::Parries => "parries",
        Way::Mashes => "mashes",
    }
}

/// The enemy is named only where there are several.
pub fn move_title(study: &Study, group: &Group) -> String {
    let name = if group.name.is_empty() { "(no name)" } else { &group.name };
    let is_only_enemy = study.moves.iter().all(|other| other.enemy == group.enemy);
    if group.enemy.is_empty() || is_only_enemy { name.into() } else { format!("{}: {name}", group.enemy) }
}

const NONE: &str = "–";

fn share(share: Option<f64>) -> String {
    share.map_or(NONE.into(), percent)
}

fn with_range(it: Share) -> String {
    let [low, high] = it.range.map(|end| rounded(end * 100.0, 0));
    it.tally.share().map_or(NONE.into(), |share| format!("{} ({low}–{high})", percent(share)))
}

/// Under [`MOVE_TITLES`].
pub fn move_cells(group: &Group) -> [String; 5] {
    let (predicted, built_in) = (share(group.predicted), share(group.built_in));
    [group.hits.to_string(), way(group.way).into(), with_range(group.parried), predicted, built_in]
}

/// Likewise, where attempts have endings.
pub fn win_cells(study: &Study) -> Option<[String; 5]> {
    let wins = Some(study.wins).filter(|wins| wins.observed.tally.of > 0)?;
    Some([String::new(), String::new(), with_range(wins.observed), share(wins.predicted), share(wins.built_in)])
}

/// Under [`TESTER_TITLES`].
pub fn tester_cells(group: &Group) -> [String; 6] {
    /// Less unease than this at the start is no improvement to speak of.
    const SLIGHT: f64 = 0.5;
    let is_timed = !matches!(group.way, Way::Mashes | Way::Holds);
    let fit = group.fit.filter(|_| is_timed);
    let [bias, spread] = fit.map_or([NONE.into(), NONE.into()], |fit| [fit.bias_words(), fit.spread_words()]);
    // Until the errors are within a tenth of where they end.
    let learning = group.learning.filter(|it| is_timed && it.unease >= SLIGHT && group.hits >= ENOUGH_PRESSES);
    let settles =
        learning.map_or(NONE.into(), |it| counted((it.sights * libm::log(it.unease * 10.0)).round() as usize, "sight"));
    [group.hits.to_string(), way(group.way).into(), with_range(group.parried), bias, spread, settles]
}
