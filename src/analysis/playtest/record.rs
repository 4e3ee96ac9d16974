//! Writes a played run as the rows of a log.

use crate::format::table::text_cell;
use crate::model::Attack;
use crate::sim::{Act, Ending, HitOutcome, Trace};
use crate::units::number::tidy;

/// Whose run it was.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry<'a> {
    pub tester: &'a str,
    /// Differs for each attempt in one file.
    pub attempt: u32,
    /// Empty where there is only one.
    pub side: &'a str,
    pub has_dropped_frames: bool,
}

pub fn log_header(rate: u32) -> String {
    format!("tester,tick ({rate}fps),event,enemy,move,damage,guardDamage,angle,outcome,side,attempt\n")
}

/// For a run that is over. `attacks` are what its strikes' `attack` indexes: those of [`Trace::script`].
pub fn log_rows(entry: Entry, trace: &Trace, attacks: &[Attack]) -> String {
    let death = trace.hits.iter().find(|hit| hit.kills).map(|hit| hit.strike.tick);
    let (last, ending) = death.map_or((trace.last_tick, trace.ending), |tick| (tick, Ending::Died));
    // Each a tick, a place within that tick, an event and its further cells.
    let mut events: Vec<(u32, u8, &str, Vec<String>)> = Vec::new();
    let mut ends = vec![None; attacks.len()];
    for hit in &trace.hits {
        let (strike, attack) = (&hit.strike, &attacks[hit.strike.attack]);
        let names = Vec::from([&attack.attacker, attack.label()].map(|name| text_cell(name).to_string()));
        let is_landed = hit.outcome != HitOutcome::Cancelled;
        if let Some(began) = strike.tick.checked_sub(strike.wind_up).filter(|_| strike.part == 0 && is_landed) {
            events.push((began, 1, "begin", names.clone()));
            ends[strike.attack] = Some((strike.ends, names.clone()));
        }
        if is_landed {
            let amounts = [strike.damage, strike.guard_damage, strike.angle].map(|amount| tidy(amount).to_string());
            let cells = names.into_iter().chain(amounts).chain([hit.outcome.name().into()]);
            events.push((strike.tick, 2, "hit", cells.collect()));
        } else {
            ends[strike.attack] = None;
        }
    }
    events.extend(ends.into_iter().flatten().map(|(tick, names)| (tick, 3, "end", names)));
    let buttons = trace.holds.iter().flat_map(|hold| [(hold.start, "press"), (hold.end, "release")]);
    let dodges = trace.deeds.iter().filter(|deed| deed.act == Act::Dodge).map(|deed| (deed.began, "dodge"));
    let mark = entry.has_dropped_frames.then_some((last, "dropped"));
    events.extend(buttons.chain(dodges).chain(mark).map(|(tick, event)| (tick, 4, event, Vec::new())));
    events.push((last, 5, ending.name(), Vec::new()));
    events.retain(|event| event.0 <= last);
    events.sort_by_key(|event| (event.0, event.1));

    let mut writer = csv::Writer::from_writer(Vec::new());
    let tester = if entry.tester.trim().is_empty() { "Tester" } else { entry.tester };
    for (tick, _, event, mut cells) in events {
        cells.resize(6, String::new());
        let start = [text_cell(tester).to_string(), tick.to_string(), event.into()];
        let end = [text_cell(entry.side).to_string(), entry.attempt.to_string()];
        writer.write_record(start.into_iter().chain(cells).chain(end)).expect("every row has the same cells");
    }
    String::from_utf8(writer.into_inner().expect("memory takes every byte")).expect("the cells were text")
}
