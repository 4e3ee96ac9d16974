//! What the figures rest on: the hero's and the enemies' numbers, the players and the draws.

use super::name;
use super::table::{Cell, Table};
use crate::model::{Address, Param, Part, Tuning};
use crate::report::text::{amount, on_or_off, shown};
use crate::units::Unit;
use crate::units::number::rounded;

const MOST_PARTS: usize = 400;

/// A row for each action, enemy, phase, move and follow-up, with those of its numbers that do something.
pub fn cast(tuning: &Tuning) -> Table {
    let parts = Vec::from_iter(tuning.parts().take(MOST_PARTS));
    let row = |parts: &[Part]| {
        let mut numbers = Vec::from_iter(parts.iter().flat_map(Part::addresses).filter_map(|it| number(tuning, &it)));
        if let Part::Swing(enemy, played) = &parts[0] {
            let played = tuning
                .enemies
                .iter()
                .filter(|it| it.name == *enemy)
                .flat_map(|it| &it.moves)
                .find(|it| it.name == *played);
            let phases = Vec::from_iter(played?.phases.iter().map(u32::to_string));
            numbers.extend((!phases.is_empty()).then(|| format!("in phase {}", phases.join(" and "))));
        }
        (!numbers.is_empty()).then(|| vec![name(&parts[0].title()).into(), numbers.join(", ").into()])
    };
    Table::new(&[], parts.chunk_by(|one, next| one.title() == next.title()).filter_map(row))
}

fn number(tuning: &Tuning, address: &Address) -> Option<String> {
    let (row, amount) = (address.row(), tuning.number(address)?);
    let is_idle = match (address, row.key) {
        (Address::Number(part @ Part::Enemy(_), _), "stagger") => tuning.number(&part.address("posture")?).is_none(),
        (_, "weight") => amount == 1.0,
        _ if row.unit == Unit::Switch => !row.is_on(amount),
        _ => amount == 0.0 && row.unset.is_none(),
    };
    let title = row.title.to_lowercase();
    match row.unit {
        _ if is_idle || row.is_for_arena => None,
        Unit::Switch => Some(title),
        _ => Some(format!("{title} {}", shown(row, Some(amount), tuning.tick_rate))),
    }
}

pub fn settings(tuning: &Tuning) -> Table {
    let millis = |seconds: f64| format!("{} ms", rounded(seconds * 1000.0, 1));
    let (players, values, rate) = (&tuning.players, tuning.values, tuning.tick_rate);
    let mut rows = vec![
        ("Tick rate", format!("{rate} Hz; one frame (f) is one tick")),
        ("Refill while recovering", on_or_off(values.refill_while_recovering).into()),
    ];
    let settings = Param::SETTINGS.into_iter().filter(|&key| values.has(key));
    rows.extend(settings.map(|key| (key.row().title, amount(key, values.get(key), rate))));
    rows.extend(players.players().filter_map(|player| {
        let skill = players.skill(player)?;
        Some((player.title(), format!("timing spread {}, reaction {}", millis(skill.spread), millis(skill.reaction))))
    }));
    rows.push(("Runs", format!("{}, with seed {}; ± is a standard error", tuning.runs, tuning.seed)));
    rows.push(("Program", concat!("Guardsmith ", env!("CARGO_PKG_VERSION")).into()));
    Table::new(&[], rows.into_iter().map(|(title, detail)| vec![Cell::from(title), detail.into()]))
}
