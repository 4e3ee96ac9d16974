//! The solver's answer in words.

use crate::analysis::{Conflict, Proposal, Unsettled};
use crate::model::limits::grouped;
use crate::units::Unit;
use crate::units::number::counted;

pub fn headline(proposal: &Proposal) -> String {
    let tried = format!("{} {}", grouped(proposal.tried), if proposal.tried == 1 { "set" } else { "sets" });
    let by_luck = "pass on this tuning's random draws, but not on fresh ones";
    let everywhere = match proposal.combinations {
        0 => String::new(),
        1 => ", with the variant too".into(),
        count => format!(", in all {count} combinations"),
    };
    match (proposal.solved, proposal.changes.is_empty()) {
        (true, true) => {
            format!("The values pass as they are{everywhere}, on this tuning's random draws and on fresh ones.")
        }
        (true, false) if proposal.started_lucky => {
            format!("The current values {by_luck}. With these changes they pass on both.")
        }
        (true, false) => {
            let changes = if proposal.changes.len() == 1 { "this change" } else { "these changes" };
            format!("With {changes} everything passes{everywhere}, on fresh random draws too ({tried} tried).")
        }
        (false, _) if proposal.unsettled.is_empty() => {
            format!("Found no values that pass among {tried} tried. That is no proof that there are none.")
        }
        (false, unchanged) => {
            let which = if unchanged { "The current values" } else { "With these changes the values" };
            format!("{which} {by_luck}. None of the {tried} tried passes on both.")
        }
    }
}

/// "Searched: Guard meter 1 to 1200; Re-guard delay 0 s to 6 s."
pub fn reach(proposal: &Proposal, show: impl Fn(Unit, f64) -> String) -> String {
    const MOST_LISTED: usize = 12;
    let spans = proposal.searched.iter().map(|(key, ends)| {
        let [least, most] = ends.map(|amount| show(key.row().unit, amount));
        format!("{} {least} to {most}", key.title())
    });
    match proposal.searched.len() {
        0 => "No value was free to move.".into(),
        1..=MOST_LISTED => format!("Searched: {}.", Vec::from_iter(spans).join("; ")),
        count => format!("Searched {}, each along its slider and beyond.", counted(count, "number")),
    }
}

/// Its name, and the combination in which it fails if the base values pass it.
pub fn title(conflict: &Conflict) -> String {
    match conflict.variants.as_slice() {
        [] => conflict.name.clone(),
        variants => format!("{} (with {})", conflict.name, variants.join(", ")),
    }
}

pub fn why(conflict: &Conflict) -> String {
    match (&conflict.unjudged, conflict.conflicts_with.as_slice()) {
        (Some(why), _) => why.clone(),
        _ if !conflict.is_in_reach => "nothing that was free to move has a part in it".into(),
        (None, []) if conflict.ever_passed => "some sets tried pass it, but only narrowly or by luck".into(),
        (None, []) => "no set tried passes it".into(),
        (None, others) => {
            let which = if conflict.one_of { " one of" } else { "" };
            format!("every set tried that passes it fails{which}: {}", others.join("; "))
        }
    }
}

pub fn doubt(unsettled: &Unsettled) -> String {
    let Unsettled { goal, own, fresh } = unsettled;
    format!(
        "Wants {}. The tuning's {} runs give {}; {} fresh ones give {} ({}). \
         About {} runs would tell which is right. If it then fails, widen the goal.",
        goal.bounds(),
        grouped(own.0 as usize),
        own.1.shown(goal),
        grouped(fresh.0 as usize),
        fresh.1.shown(goal),
        fresh.1.margin_words(goal),
        grouped(unsettled.runs_to_settle() as usize),
    )
}
