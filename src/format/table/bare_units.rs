//! Settles the unit of bare numbers, in the columns of times and lengths whose header gives none.

use super::header::Header;
use super::notation;
use super::numbers::Numbers;
use super::role::Role;
use super::rows::Rows;
use crate::units::quantity::{TimeUnit, Written};

const OTHERWISE: &str = "to say otherwise, choose the unit (--unit) or put it in the header";
/// No length is likely to be longer in seconds, or in frames.
const LONGEST_SECONDS: f64 = 5.0;
const LONGEST_FRAMES: f64 = 180.0;

/// The first number of each cell in a column.
struct Amounts {
    /// Those with no unit, in rising order.
    bare: Vec<f64>,
    units: Vec<TimeUnit>,
}

impl Amounts {
    fn of(rows: &Rows, role: Role, numbers: &Numbers) -> Self {
        let (mut bare, mut units) = (Vec::new(), Vec::new());
        for cell in rows.cells(role) {
            let listed = notation::read(cell, numbers.lists_with_commas(cell, role, None).0);
            let first = listed.as_ref().map_or(cell, |listed| &listed.terms[0].number);
            let Ok(written) = numbers
                .read(first, None)
                .or_else(|_| Written::read(first, first.chars().rfind(|it| ['.', ','].contains(it))))
            else {
                continue;
            };
            units.extend(TimeUnit::named(&written.suffix));
            bare.extend(written.scaled(0).ok().filter(|_| written.suffix.is_empty()));
        }
        bare.sort_by(f64::total_cmp);
        Self { bare, units }
    }

    fn are_whole(&self) -> bool {
        self.bare.iter().all(|amount| amount.fract() == 0.0)
    }

    fn most(&self) -> f64 {
        self.bare.last().copied().unwrap_or(0.0)
    }

    fn middle(&self) -> f64 {
        self.bare.get(self.bare.len() / 2).copied().unwrap_or(0.0)
    }
}

/// `chosen` is the user's unit for bare numbers. Returns a warning for whatever was assumed.
pub fn settle(header: &mut Header, rows: &Rows, numbers: &Numbers, chosen: Option<TimeUnit>) -> Vec<String> {
    let is_open = |&role: &Role| header.has(role) && header.units[role as usize].is_none();
    let lengths: Vec<_> =
        Role::LENGTHS.into_iter().filter(is_open).map(|role| (role, Amounts::of(rows, role, numbers))).collect();
    let has_bare_lengths = lengths.iter().any(|(_, amounts)| !amounts.bare.is_empty());
    let mut warnings = Vec::new();
    if is_open(&Role::Time) && (chosen.is_some() || !header.is_exported()) {
        let (unit, warning) = unit_of_times(&Amounts::of(rows, Role::Time, numbers), chosen, has_bare_lengths);
        header.units[Role::Time as usize] = Some(unit);
        warnings.extend(warning);
    }
    let whole = || lengths.iter().map(|(_, amounts)| amounts).filter(|amounts| amounts.are_whole());
    let longest_whole = whole().map(Amounts::most).fold(0.0, f64::max);
    let usual_whole = whole().map(Amounts::middle).fold(0.0, f64::max);
    let is_in_seconds = |amounts: &Amounts| !amounts.are_whole() && amounts.middle() <= LONGEST_SECONDS;
    let has_seconds = lengths.iter().any(|(_, amounts)| is_in_seconds(amounts));
    for (role, amounts) in &lengths {
        let (unit, is_doubtful) = match (chosen, header.is_move_list(), header.unit(Role::Time)) {
            (Some(unit), ..) => (unit, false),
            (_, true, _) if is_in_seconds(amounts) => (TimeUnit::Seconds, false),
            (_, true, _) if has_seconds && longest_whole <= LONGEST_SECONDS => (TimeUnit::Seconds, true),
            (_, true, _) => (TimeUnit::Frames, amounts.middle() > LONGEST_FRAMES),
            (_, _, TimeUnit::Seconds)
                if amounts.are_whole() && longest_whole > LONGEST_SECONDS && !header.is_exported() =>
            {
                (if usual_whole > LONGEST_FRAMES { TimeUnit::Milliseconds } else { TimeUnit::Frames }, true)
            }
            (_, _, unit) => (unit, false),
        };
        header.units[*role as usize] = Some(unit);
        if let Some(index) = header.column(*role).filter(|_| is_doubtful && amounts.most() > 0.0) {
            warnings.push(format!(
                "{} has no unit, and was read in {}; {OTHERWISE}",
                header.title(index),
                unit.words()
            ));
        }
    }
    warnings
}

fn unit_of_times(times: &Amounts, chosen: Option<TimeUnit>, has_bare_lengths: bool) -> (TimeUnit, Option<String>) {
    /// Mean gaps between attacks that are hard to believe of seconds, and that cannot be believed.
    const LONG_GAP: f64 = 20.0;
    const ABSURD_GAP: f64 = 150.0;
    let gap = if times.are_whole() { times.most() / times.bare.len().max(1) as f64 } else { 0.0 };
    let read_in =
        |unit: TimeUnit| Some(format!("the times have no unit, and were read in {}; {OTHERWISE}", unit.words()));
    match (chosen, times.units.first()) {
        (_, Some(&unit)) if times.bare.is_empty() && times.units.iter().all(|&other| other == unit) => {
            let warning = format!("lengths with no unit were read in {}, as the times are", unit.words());
            (unit, (has_bare_lengths && chosen.is_none() && unit != TimeUnit::Seconds).then_some(warning))
        }
        // The choice was made for the lengths, if the times are plainly seconds.
        (Some(unit), _) if !has_bare_lengths || gap > LONGEST_SECONDS => (unit, None),
        (None, _) if gap >= ABSURD_GAP => (TimeUnit::Milliseconds, read_in(TimeUnit::Milliseconds)),
        _ => (TimeUnit::Seconds, read_in(TimeUnit::Seconds).filter(|_| gap >= LONG_GAP)),
    }
}
