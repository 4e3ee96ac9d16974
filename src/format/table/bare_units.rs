//! Settles the unit of bare numbers, in the columns of times and lengths whose header gives none.
//!
//! A table keeps to one unit, so its lengths are judged together. A column leaves that unit only where its numbers
//! cannot be believed in it, and is then named.

use super::header::Header;
use super::notation;
use super::numbers::Numbers;
use super::role::Role;
use super::rows::Rows;
use crate::units::quantity::TimeUnit::{self, Frames, Milliseconds, Seconds};
use crate::units::quantity::Written;

const OTHERWISE: &str = "to say otherwise, choose the unit (--unit) or put it in the header";
/// No part of a move is likely to be longer.
const LONGEST_SECONDS: f64 = 5.0;

/// The first number of each cell in a column.
struct Amounts {
    role: Role,
    /// Those above 0 with no unit, in rising order.
    bare: Vec<f64>,
    units: Vec<TimeUnit>,
}

impl Amounts {
    fn of(rows: &Rows, role: Role, numbers: &Numbers) -> Self {
        let first = |cell| {
            let listed = notation::read(cell, numbers.lists_with_commas(cell, role, None).0);
            listed.map_or_else(|| cell.into(), |mut listed| listed.terms.swap_remove(0).number)
        };
        let firsts: Vec<String> = rows.cells(role).map(first).collect();
        let by_last_mark = |first| Written::read(first, str::chars(first).rfind(|it| ['.', ','].contains(it))).ok();
        Self::new(
            role,
            firsts.iter().filter_map(|first| numbers.read(first, None).ok().or_else(|| by_last_mark(first))),
        )
    }

    fn new<'a>(role: Role, firsts: impl Iterator<Item = Written<'a>>) -> Self {
        let (mut bare, mut units) = (Vec::new(), Vec::new());
        for written in firsts {
            units.extend(TimeUnit::named(&written.suffix));
            bare.extend(written.scaled(0).ok().filter(|&amount| amount > 0.0 && written.suffix.is_empty()));
        }
        bare.sort_by(f64::total_cmp);
        Self { role, bare, units }
    }

    fn fractions(&self) -> usize {
        self.bare.iter().filter(|amount| amount.fract() != 0.0).count()
    }

    fn middle(&self) -> f64 {
        self.bare.get(self.bare.len() / 2).copied().unwrap_or(0.0)
    }

    /// The time between moves, which games count in seconds even where they count a move in frames.
    fn is_a_wait(&self) -> bool {
        self.role == Role::Cooldown || self.role.is_of_enemy()
    }

    /// That of its other cells, or else the table's, if its numbers can be in it.
    fn unit(&self, usual: TimeUnit) -> TimeUnit {
        let mut candidates = self.units.first().copied().into_iter().chain([usual, Seconds, Frames, Milliseconds]);
        candidates.find(|&unit| self.bare.is_empty() || self.can_be_in(unit)).unwrap_or(usual)
    }

    fn can_be_in(&self, unit: TimeUnit) -> bool {
        let (middle, is_brief) = (self.middle(), matches!(self.role, Role::Active | Role::BlockStun));
        match unit {
            Seconds if self.is_a_wait() => middle <= 60.0,
            Seconds if is_brief => middle < 2.0,
            Seconds => middle <= LONGEST_SECONDS,
            Frames if self.is_a_wait() => middle >= 30.0,
            Frames => {
                let has_seconds = if is_brief { self.bare.first() < Some(&1.0) } else { self.fractions() > 0 };
                (1.0..=300.0).contains(&middle)
                    && !(has_seconds && middle <= if is_brief { 1.0 } else { LONGEST_SECONDS })
            }
            Milliseconds => middle >= if self.is_a_wait() { 200.0 } else { 30.0 },
        }
    }
}

/// `chosen` is the user's unit for bare numbers. Returns a warning for whatever was assumed.
pub fn settle(header: &mut Header, rows: &Rows, numbers: &Numbers, chosen: Option<TimeUnit>) -> Vec<String> {
    let roles = Role::ALL.into_iter().filter(|&role| role.is_time() && role != Role::Time && header.has(role));
    let (stated, open): (Vec<_>, Vec<_>) = roles.partition(|&role| header.units[role as usize].is_some());
    let open: Vec<_> = open.into_iter().map(|role| Amounts::of(rows, role, numbers)).collect();
    let parts: Vec<_> = open.iter().filter(|it| !it.bare.is_empty() && !it.is_a_wait()).collect();
    let mut warnings = Vec::new();
    if header.has(Role::Time)
        && header.units[Role::Time as usize].is_none()
        && (chosen.is_some() || !header.is_exported())
    {
        let (unit, warning) = unit_of_times(&Amounts::of(rows, Role::Time, numbers), chosen, !parts.is_empty());
        header.units[Role::Time as usize] = Some(unit);
        warnings.extend(warning);
    }
    let of_times = header.has(Role::Time).then(|| header.unit(Role::Time));
    let of_others = stated.into_iter().filter(|role| role.tells_of_a_move()).map(|role| header.unit(role));
    let given =
        of_times.into_iter().chain(of_others).chain(open.iter().flat_map(|it| it.units.first().copied())).next();
    let (usual, is_doubtful) = match given {
        Some(unit) if parts.iter().all(|amounts| amounts.can_be_in(unit)) => (unit, false),
        _ => (guess(&parts), given.is_some() || is_in_doubt(&parts)),
    };
    let mut named: Vec<(TimeUnit, String)> = Vec::new();
    for amounts in &open {
        let sure = chosen.or(header.is_exported().then_some(Seconds));
        let unit = sure.unwrap_or_else(|| amounts.unit(usual));
        header.units[amounts.role as usize] = Some(unit);
        let could_be_frames =
            unit == Seconds && amounts.fractions() == 0 && header.is_move_list() && !amounts.is_a_wait();
        let is_named = is_doubtful && Some(unit) != given || unit != usual || could_be_frames;
        if let Some(index) =
            header.column(amounts.role).filter(|_| is_named && sure.is_none() && !amounts.bare.is_empty())
        {
            named.push((unit, header.title(index)));
        }
    }
    for same in named.chunk_by(|one, next| one.0 == next.0) {
        let (titles, unit) =
            (Vec::from_iter(same.iter().map(|(_, title)| title.as_str())).join(", "), same[0].0.words());
        let verbs = if same.len() == 1 { "has no unit, and was" } else { "have no unit, and were" };
        warnings.push(format!("{titles} {verbs} read in {unit}; {OTHERWISE}"));
    }
    warnings
}

/// The unit of each of these columns of cells, judged apart from any others: for one table of a page.
pub fn likeliest(columns: &[(Role, Vec<&str>)]) -> Vec<TimeUnit> {
    let amounts = |(role, cells): &(Role, Vec<&str>)| {
        let firsts = cells.iter().filter_map(|cell| Some(notation::read(cell, false)?.terms.swap_remove(0).number));
        Amounts::new(*role, Vec::from_iter(firsts).iter().filter_map(|first| Written::read(first, None).ok()))
    };
    let columns: Vec<_> = columns.iter().map(amounts).collect();
    let usual = guess(&Vec::from_iter(columns.iter().filter(|it| !it.bare.is_empty() && !it.is_a_wait())));
    columns.iter().map(|amounts| amounts.unit(usual)).collect()
}

/// The usual length of a move's parts, in the table's own numbers.
fn typical(parts: &[&Amounts]) -> f64 {
    let is_main = |amounts: &Amounts| amounts.role.tells_of_a_move();
    let has_main = parts.iter().any(|it| is_main(it));
    let middles: Vec<f64> = parts.iter().filter(|it| is_main(it) || !has_main).map(|it| it.middle()).collect();
    middles.iter().sum::<f64>() / middles.len().max(1) as f64
}

fn guess(parts: &[&Amounts]) -> TimeUnit {
    let are_round = parts.iter().flat_map(|it| &it.bare).all(|amount| amount % 5.0 == 0.0);
    if parts.iter().all(|it| it.middle() <= LONGEST_SECONDS) && parts.iter().any(|it| !it.can_be_in(Frames)) {
        Seconds
    } else if typical(parts) > 150.0 || typical(parts) >= 80.0 && are_round {
        Milliseconds
    } else {
        Frames
    }
}

/// Lengths of a second or more in frames would be brisk ones in milliseconds, and 1 or 2 may be seconds.
fn is_in_doubt(parts: &[&Amounts]) -> bool {
    typical(parts) > 60.0 || typical(parts) <= 2.0 && guess(parts) == Frames
}

fn unit_of_times(times: &Amounts, chosen: Option<TimeUnit>, has_bare_lengths: bool) -> (TimeUnit, Option<String>) {
    /// Mean gaps between attacks that are hard to believe of seconds, and that cannot be believed.
    const LONG_GAP: f64 = 20.0;
    const ABSURD_GAP: f64 = 150.0;
    let last = times.bare.last().filter(|_| times.fractions() == 0);
    let gap = last.map_or(0.0, |last| last / times.bare.len() as f64);
    let read_in =
        |unit: TimeUnit| Some(format!("the times have no unit, and were read in {}; {OTHERWISE}", unit.words()));
    match (chosen, times.units.first()) {
        (_, Some(&unit)) if times.bare.is_empty() && times.units.iter().all(|&other| other == unit) => {
            let warning = format!("lengths with no unit were read in {}, as the times are", unit.words());
            (unit, (has_bare_lengths && chosen.is_none() && unit != Seconds).then_some(warning))
        }
        // The choice was made for the lengths, if the times are plainly seconds.
        (Some(unit), _) if !has_bare_lengths || gap > LONGEST_SECONDS => (unit, None),
        (None, _) if gap >= ABSURD_GAP => (Milliseconds, read_in(Milliseconds)),
        _ => (Seconds, read_in(Seconds).filter(|_| gap >= LONG_GAP)),
    }
}
