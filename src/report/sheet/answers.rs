//! What a lead asks first, answered in plain words.

use super::fights::FightSection;
use super::values::ValueSection;
use super::{name, sentence};
use crate::analysis::Verdict;
use crate::analysis::fairness::wind_ups::{CAVEAT, CREDIT};
use crate::analysis::robustness::Hanging;
use crate::model::{Player, Tuning};
use crate::report::text::and_list;
use crate::units::number::{counted, rounded};

const MOST_POINTS: usize = 3;

pub struct Answer {
    pub question: &'static str,
    /// The section that has the detail.
    pub anchor: &'static str,
    pub lead: String,
    /// Each with its subject, which may be empty.
    pub points: Vec<(String, String)>,
    pub more: usize,
}

impl Answer {
    fn new(question: &'static str, anchor: &'static str, lead: String, mut points: Vec<(String, String)>) -> Self {
        let more = points.drain(points.len().min(MOST_POINTS)..).count();
        Self { question, anchor, lead, points, more }
    }
}

/// `2 of 5 fights`, out of those that the sheet played.
fn among(count: usize, fights: &[FightSection], tuning: &Tuning) -> String {
    match fights.len() {
        played if played < tuning.fights.len() => format!("{count} of the first {played} fights"),
        1 => "the fight".into(),
        played if played == count => format!("all {played} fights"),
        played => format!("{count} of {played} fights"),
    }
}

pub fn is_it_unfair(tuning: &Tuning, fights: &[FightSection]) -> Answer {
    let mut worst = Vec::from_iter(fights);
    worst.sort_by(|one, other| other.harm.damage_through.total_cmp(&one.harm.damage_through));
    worst.sort_by(|one, other| other.harm.death_share.total_cmp(&one.harm.death_share));
    let deadly = worst.iter().filter(|fight| fight.harm.death_share > 0.0).count();
    let lead = match deadly {
        0 => format!("The average player survives every run, in {}.", among(fights.len(), fights, tuning)),
        _ => format!("The average player can die in {}.", among(deadly, fights, tuning)),
    };
    let points =
        worst.iter().take(deadly.max(MOST_POINTS)).map(|fight| (fight.name.clone(), fight.harm.sentence.clone()));
    Answer::new("Is it unfair?", "unfair", lead, points.collect())
}

pub fn has_it_an_answer(tuning: &Tuning, fights: &[FightSection]) -> Answer {
    let count = |test: fn(&FightSection) -> bool| fights.iter().filter(|fight| test(fight)).count();
    let mut hurt = Vec::from_iter(fights.iter().filter(|fight| fight.perfect.most > 0.0));
    hurt.sort_by(|one, other| {
        other.perfect.dies.cmp(&one.perfect.dies).then(other.perfect.most.total_cmp(&one.perfect.most))
    });
    let fatal = count(|fight| fight.perfect.dies && fight.perfect.is_proven);
    let unknown = count(|fight| fight.perfect.dies && !fight.perfect.is_proven);
    let among = |count| among(count, fights, tuning);
    let mut lead = match (hurt.len(), fatal, unknown) {
        (0, ..) => format!("Yes. Perfect play takes no damage in {}.", among(fights.len())),
        (hurt, 0, 0) => format!("Perfect play survives, but takes damage in {}.", among(hurt)),
        (_, 0, _) => format!("Not known. The search found no presses that survive in {}.", among(unknown)),
        _ => format!("No. Even perfect play dies in {}.", among(fatal)),
    };
    if fights.iter().any(|fight| fight.perfect.orders > 1) {
        lead += " Encounters were tried in a few orders.";
    }
    let blame = |fight: &&FightSection| {
        let finding = fight.findings.iter().find(|finding| finding.is_unavoidable);
        (fight.name.clone(), finding.map_or_else(|| fight.perfect.sentence(), |finding| finding.detail.clone()))
    };
    Answer::new("Does it have an answer?", "findings", lead, hurt.iter().map(blame).collect())
}

pub fn how_sure(tuning: &Tuning, verdict: &Verdict, hanging: &[Hanging], values: &[ValueSection]) -> Answer {
    let close = Vec::from_iter((0..tuning.goals.len()).filter(|&goal| verdict.goals[goal].too_close()));
    let mut lead = match hanging.len() {
        _ if !values.iter().any(|value| value.rests_on_players) => {
            "No goal rests on how well players time their presses.".into()
        }
        0 => "Every verdict holds if players are a quarter better or worse than assumed.".into(),
        1 => "One verdict hangs on how good players are assumed to be.".into(),
        count => format!("{count} verdicts hang on how good players are assumed to be."),
    };
    if !close.is_empty() {
        lead += &format!(" Other random draws might turn {}.", counted(close.len(), "goal"));
    }
    let turning = hanging.iter().map(|it| {
        let also = if close.contains(&it.goal) { ", and is too close to call" } else { "" };
        (name(&it.name), format!("It {}{also}.", it.words()))
    });
    let only_close = close.iter().filter(|&&goal| hanging.iter().all(|it| it.goal != goal));
    let only_close = only_close.map(|&goal| (name(&tuning.goals[goal].name), "It is too close to call.".into()));
    let mut points = Vec::from_iter(turning.chain(only_close));
    let free =
        Vec::from_iter(values.iter().filter(|value| value.is_taste).map(|value| value.info.title.to_lowercase()));
    points.extend(
        (!free.is_empty()).then(|| ("A matter of taste".into(), format!("No goal limits {}.", and_list(&free)))),
    );
    Answer::new("How sure is it?", "why", lead, points)
}

pub fn what_is_real(tuning: &Tuning) -> Answer {
    let (players, millis) = (&tuning.players, |seconds: f64| rounded(seconds * 1000.0, 0));
    let mut points = Vec::new();
    for (player, timing, origin) in [
        (Player::Testers, players.testers, "in a playtest"),
        (Player::Me, players.me, "by the designer, in the editor"),
    ] {
        let Some(timing) = timing else { continue };
        let goals = tuning.goals.iter().filter(|goal| goal.player == player || goal.against == Some(player)).count();
        let words = format!(
            "Timed from {} {origin}: on average {} ms {}, with a spread of {} ms. Its fights are simulated, for {}.",
            counted(timing.attempts as usize, "real attempt"),
            millis(timing.bias.abs()),
            if timing.bias < 0.0 { "early" } else { "late" },
            millis(timing.spread),
            counted(goals, "goal")
        );
        points.push((player.title().into(), sentence(&words)));
    }
    let lead = match points.is_empty() {
        true => "Everything here is simulated. No playtest has been fitted.",
        false => "Some timing comes from real presses. All fights are simulated.",
    };
    let basis = format!("{CREDIT} {CAVEAT}");
    points.push(("New, average and expert players".into(), basis));
    Answer::new("Which evidence is real?", "basis", lead.into(), points)
}
