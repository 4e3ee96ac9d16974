//! What a finding says.

use crate::analysis::fairness::percent;
use crate::analysis::{Finding, Flaw, Mend};
use crate::model::Address;
use crate::units::number::{points, rounded};
use crate::units::{Unit, ticks};

pub fn title(flaw: &Flaw) -> &'static str {
    match flaw {
        Flaw::NoAnswer { .. } => "A move has no answer",
        Flaw::TooFast { .. } => "An opener is too fast for the average player",
        Flaw::DeadGap { .. } => "Two hits fall in the dead gap",
        Flaw::OverMeter { .. } => "An attack is larger than the meter",
        Flaw::Killer { .. } => "One move does most of the killing",
        Flaw::TimeRunsOut { .. } => "The time runs out",
        Flaw::Tapping { .. } => "Blind tapping beats honest blocking",
    }
}

pub fn complaint(flaw: &Flaw) -> String {
    match *flaw {
        Flaw::NoAnswer { ref hit, hero_dodges: true } => format!("No guard stops {hit}, and it cannot be dodged."),
        Flaw::NoAnswer { ref hit, .. } => format!("No guard stops {hit}, and the hero has no dodge."),
        Flaw::TooFast { ref hit, wind_up, caught } => {
            format!(
                "{hit} gives {wind_up} f of warning, and catches an average player {} of the time.",
                percent(caught)
            )
        }
        Flaw::DeadGap { ref hit, gap, dead: (from, to) } => {
            format!("{hit} lands {gap} f after the hit before, and nobody can parry two hits {from} to {to} f apart.")
        }
        Flaw::OverMeter { ref hit, cost, meter, breaks } => format!(
            "{hit} costs {} to block, and the meter holds {}. It breaks an average player's guard {} of the time.",
            points(cost),
            points(meter),
            percent(breaks)
        ),
        Flaw::Killer { ref name, share, deaths } => {
            format!("An average player dies in {} of runs, {} of them to {name}.", percent(deaths), percent(share))
        }
        Flaw::TimeRunsOut { share, seconds } => {
            format!(
                "An average player is still fighting after {} s in {} of runs.",
                rounded(seconds, 1),
                percent(share)
            )
        }
        Flaw::Tapping { tapper, blocker, can_be_won } => {
            let (verb, whole) = if can_be_won { ("wins", "runs") } else { ("takes", "the damage") };
            format!(
                "A player who mashes {verb} {} of {whole}; one who only blocks {verb} {}.",
                percent(tapper),
                percent(blocker)
            )
        }
    }
}

/// "With re-guard after parry at 6 f, an expert parries both 74% of the time."
pub fn advice(flaw: &Flaw, mend: &Mend, rate: u32) -> String {
    let after = percent(mend.after);
    let effect = match flaw {
        Flaw::NoAnswer { .. } | Flaw::TooFast { .. } => format!("it catches an average player {after} of the time"),
        Flaw::DeadGap { .. } => format!("an expert parries both {after} of the time"),
        Flaw::OverMeter { .. } | Flaw::TimeRunsOut { .. } => format!("that falls to {after}"),
        Flaw::Killer { .. } => format!("deaths fall to {after}"),
        Flaw::Tapping { can_be_won: true, .. } => format!("mashing wins {after}"),
        Flaw::Tapping { .. } => format!("mashing takes {after}"),
    };
    let change = |(address, amount): &(Address, f64)| {
        let row = address.row();
        let owner = match (flaw, address) {
            (Flaw::TimeRunsOut { .. }, Address::Number(part, _)) => format!("{}'s ", part.title()),
            (_, Address::Number(..)) => "its ".into(),
            _ => String::new(),
        };
        match row.unit {
            Unit::Switch => format!("“{}” {}", row.title, if row.is_on(*amount) { "on" } else { "off" }),
            _ => format!("{owner}{} at {}", row.title.to_lowercase(), shown(address, *amount, rate)),
        }
    };
    let changes = match (flaw, &mend.changes[..]) {
        (Flaw::Killer { .. }, [_, _, ..]) => {
            format!("its hits at {}", Vec::from_iter(mend.changes.iter().map(|it| points(it.1))).join(", "))
        }
        (_, changes) => Vec::from_iter(changes.iter().map(change)).join(" and "),
    };
    format!("With {changes}, {effect}.")
}

/// The complaint, and the advice if there is any.
pub fn detail(Finding { flaw, mend, .. }: &Finding, rate: u32) -> String {
    complaint(flaw) + &mend.as_ref().map_or_else(String::new, |mend| format!(" {}", advice(flaw, mend, rate)))
}

/// Each change as `--set` takes it: `Warden/Cut/startup=26f`.
pub fn assignments(mend: &Mend, rate: u32) -> Vec<String> {
    mend.changes
        .iter()
        .map(|(address, amount)| format!("{address}={}", shown(address, *amount, rate).replace(' ', "")))
        .collect()
}

fn shown(address: &Address, amount: f64, rate: u32) -> String {
    match address.row().unit {
        Unit::Seconds => format!("{} f", ticks::in_length(amount, rate)),
        Unit::Switch => (amount != 0.0).to_string(),
        unit => unit.show(amount),
    }
}
