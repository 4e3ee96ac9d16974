//! Who wins, on which attempt, and what kills.

use crate::analysis::fairness::{Fairness, percent};
use crate::model::Metric;
use crate::sim::MOST_ATTEMPTS;
use crate::units::number::rounded;

/// Both of the sentences below.
pub fn outcome(fare: &Fairness) -> String {
    what_kills(fare).map_or_else(|| who_wins(fare), |killer| format!("{} {killer}", who_wins(fare)))
}

/// "An average player first wins on about the 3rd attempt, and then 64% of the time, in 48 s."
pub fn who_wins(fare: &Fairness) -> String {
    let subject = fare.player.subject();
    let who = subject[..1].to_uppercase() + &subject[1..];
    let [wins, deaths, damage] = [Metric::WinShare, Metric::DeathShare, Metric::DamageThrough].map(|it| fare.mean(it));
    if fare.can_be_won {
        return match wins {
            0.0 if deaths < 0.5 => format!("{who} never wins: the time runs out."),
            0.0 => format!("{who} never wins."),
            _ => format!("{who} wins {}, and {} with practice.", on_attempt(fare.mean(Metric::Attempts)), often(wins)),
        };
    }
    match fare.runs {
        _ if fare.moves.is_empty() => "No attack lands in this fight.".into(),
        1 if deaths > 0.0 => format!("{who} dies."),
        _ if deaths == 1.0 => format!("{who} dies in every run."),
        _ if deaths > 0.0 => format!("{who} dies in {} of runs.", percent(deaths)),
        _ if damage == 0.0 => format!("{who} takes no damage."),
        1 => format!("{who} survives, and takes {} damage.", Metric::DamageThrough.show(damage)),
        _ => format!("{who} survives every run, and takes {} damage.", Metric::DamageThrough.show(damage)),
    }
}

fn often(share: f64) -> String {
    if share == 1.0 { "every time".into() } else { format!("{} of the time", percent(share)) }
}

/// "on about the 3rd attempt", from the mean number of attempts.
pub fn on_attempt(attempts: f64) -> String {
    let count = attempts.round() as u32;
    let ending = match (count % 100, count % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    match count {
        ..=1 => "on the first attempt".into(),
        // Those who never won count as the most, so the mean is then too low.
        _ if 5 * count > 4 * MOST_ATTEMPTS => format!("only after {} attempts or more", rounded(attempts, 0)),
        _ => format!("on about the {count}{ending} attempt"),
    }
}

/// "Knight: Overhead does most of the killing (62% of deaths)." Where few die, what does the damage.
pub fn what_kills(fare: &Fairness) -> Option<String> {
    let is_alone = fare.moves.iter().all(|it| it.source.attacker == fare.moves[0].source.attacker);
    let (figures, share, (harm, whole)) = match fare.killer() {
        Some(it) => (it, it.kills / fare.mean(Metric::DeathShare), ("killing", "deaths")),
        None => {
            let worst = fare.moves.first().filter(|it| it.damage_through > 0.0)?;
            (worst, worst.damage_through / fare.mean(Metric::DamageThrough), ("damage", "it"))
        }
    };
    let name = if is_alone && !figures.source.name.is_empty() { figures.source.name.clone() } else { figures.title() };
    Some(match percent(share) {
        all if all == "100%" => format!("{name} does all of the {harm}."),
        part if share > 0.5 => format!("{name} does most of the {harm} ({part} of {whole})."),
        part => format!("{name} does the most {harm} ({part} of {whole})."),
    })
}
