//! Reads single cells: damage, times and lengths in any notation, angles and switches.

use super::header::Header;
use super::notation::{self, Link, Listed, Term};
use super::notes::Note;
use super::numbers::{Cell, Numbers};
use super::role::Role;
use crate::model::{Bounds, FollowUp, limits};
use crate::units::number;
use crate::units::quantity::{self, TimeUnit};
use crate::units::wording::{figure, quoted};

pub struct Cells<'a> {
    pub header: &'a Header,
    pub numbers: &'a Numbers,
}

/// What was assumed in reading a cell.
pub type Assumed = Vec<Note>;

impl Cells<'_> {
    fn listed(&self, cell: &str, role: Role, assumed: &mut Assumed) -> Listed {
        let unit = role.is_time().then(|| self.header.unit(role));
        let (commas_list, is_guess) = self.numbers.lists_with_commas(cell, role, unit);
        assumed.extend(is_guess.then_some(if commas_list { Note::CommaAsList } else { Note::CommaAsDecimal }));
        let is_unit = |suffix: &str| ["", "hp", "dmg"].contains(&suffix) || TimeUnit::named(suffix).is_some();
        let is_plain = !commas_list && self.numbers.read(cell, unit).is_ok_and(|written| is_unit(&written.suffix));
        // In a table of attacks a fault stops the import, so words after a number are worth stopping for.
        let is_allowed = |listed: &Listed| self.header.is_move_list() || !listed.has_remark;
        let listed = if is_plain { None } else { notation::read(cell, commas_list).filter(is_allowed) };
        // What is no notation is read as one number, which names the fault if it is not that either.
        let plain = || Listed {
            terms: vec![Term { link: Link::Next, number: cell.into() }],
            has_aside: false,
            has_remark: false,
        };
        let listed = listed.unwrap_or_else(plain);
        assumed.extend((listed.has_aside || listed.has_remark).then_some(Note::PartLeftOut));
        listed
    }

    fn points(&self, text: &str, bounds: Bounds) -> Cell<f64> {
        let written = self.numbers.read(text, None)?;
        if !["", "hp", "dmg"].contains(&written.suffix.as_str()) {
            return Err(written.error("is not a plain number").into());
        }
        within(bounds, written.scaled(0)?)
    }

    fn seconds(&self, text: &str, role: Role) -> Cell<f64> {
        let unit = self.header.unit(role);
        let is_bounded = role != Role::Time && (self.header.is_move_list() || role == Role::Blind);
        let seconds = match quantity::clock(text) {
            Some(seconds) => seconds,
            None => self.numbers.read(text, Some(unit))?.seconds(unit, self.header.fps(role))?,
        };
        within(if is_bounded { Bounds::LENGTH } else { Bounds::NOT_NEGATIVE }, seconds)
    }

    /// Each hit's.
    pub fn damages(&self, cell: &str, role: Role, assumed: &mut Assumed) -> Cell<Vec<f64>> {
        let terms = self.listed(cell, role, assumed).terms;
        let is_chain = terms.windows(2).any(|pair| pair.iter().all(|term| term.link == Link::Star));
        let mut hits: Vec<f64> = Vec::new();
        for term in terms.iter().filter(|term| term.link != Link::Pause) {
            let (amount, before) = (self.points(&term.number, Bounds::DAMAGE)?, hits.last().copied().unwrap_or(0.0));
            // `240*2` is two hits of 240, and `50*40` a hit of 50 and one of 40.
            let is_count = !is_chain
                && amount.fract() == 0.0
                && amount > 0.0
                && (amount < 10.0 || amount <= (before / 8.0).min(50.0));
            if term.link == Link::Star && !is_chain {
                assumed.push(if is_count { Note::StarAsTimes } else { Note::StarAsList });
            }
            match term.link {
                Link::Times if before < 10.0 && amount >= 10.0 && !cell.contains(&format!(" x{amount}")) => {
                    return Err(format!("{} is ambiguous; write the damage first, as 20 x3", quoted(cell)).into());
                }
                Link::Times => repeat(&mut hits, amount)?,
                Link::Star if is_count => repeat(&mut hits, amount)?,
                _ => hits.push(amount),
            }
            check_hit_count(hits.len())?;
        }
        Ok(hits)
    }

    /// The first length, with any that are added to it as in `12+3`.
    pub fn length(&self, cell: &str, role: Role, assumed: &mut Assumed) -> Cell<f64> {
        let terms = self.listed(cell, role, assumed).terms;
        let summed = 1 + terms[1..].iter().take_while(|term| term.link == Link::Plus).count();
        assumed.extend((summed < terms.len()).then_some(Note::PartLeftOut));
        assumed.extend((summed > 1).then_some(Note::Summed));
        let lengths = terms[..summed].iter().map(|term| self.seconds(&term.number, role));
        Ok(sum(&lengths.collect::<Cell<Vec<_>>>()?))
    }

    /// For `2(2)5` or `4, 4, 4`: the time from each stretch's start to the next one's, and the last one's length.
    pub fn stretches(&self, cell: &str, assumed: &mut Assumed) -> Cell<Vec<f64>> {
        let mut stretches: Vec<f64> = Vec::new();
        for Term { link, number } in self.listed(cell, Role::Active, assumed).terms {
            match (link, stretches.last_mut()) {
                (Link::Times, _) => repeat(&mut stretches, self.points(&number, Bounds::POSITIVE)?)?,
                (Link::Pause | Link::Plus, Some(last)) => *last = sum(&[*last, self.seconds(&number, Role::Active)?]),
                _ => stretches.push(self.seconds(&number, Role::Active)?),
            }
            check_hit_count(stretches.len())?;
        }
        Ok(stretches)
    }

    /// When each hit lands.
    pub fn moments(&self, cell: &str, assumed: &mut Assumed) -> Cell<Vec<f64>> {
        let terms = self.listed(cell, Role::Time, assumed).terms;
        let moments = terms.iter().map(|term| self.seconds(&term.number, Role::Time)).collect::<Cell<Vec<_>>>()?;
        if terms.iter().any(|term| term.link != Link::Next) || !moments.is_sorted_by(|one, other| one < other) {
            return Err(format!("{} is not a time, or a list of times in order", quoted(cell)).into());
        }
        check_hit_count(moments.len())?;
        let limit = limits::FIGHT_SECONDS;
        if let Some(&at) = moments.last().filter(|&&at| at > limit) {
            let hint = "if the times are not seconds, put their unit in the header, as Time (ms)";
            return Err(
                format!("{} s is past the limit of {limit} s for a fight's duration; {hint}", figure(at)).into()
            );
        }
        Ok(moments)
    }

    /// `8f: 12, 0.2s: 15/30`: each gap, then the damage, then any guard damage.
    pub fn follow_ups(&self, cell: &str) -> Cell<Vec<FollowUp>> {
        let hit = |text: &str| {
            let fault = || format!("{} is not a follow-up; write its gap and damage, as 8f: 12", quoted(text));
            let (after, amounts) = text.split_once(':').ok_or_else(fault)?;
            let (damage, guard) =
                amounts.split_once('/').map_or((amounts, None), |(damage, guard)| (damage, Some(guard)));
            Ok(FollowUp {
                after: self.seconds(after, Role::FollowUps)?,
                damage: self.points(damage, Bounds::DAMAGE)?,
                guard_damage: guard.map(|amount| self.points(amount, Bounds::DAMAGE)).transpose()?,
            })
        };
        let hits = cell.split(';').flat_map(|part| part.split(", ")).map(hit).collect::<Cell<Vec<_>>>()?;
        check_hit_count(hits.len() + 1).map(|()| hits)
    }

    pub fn weight(&self, cell: &str) -> Cell<f64> {
        self.points(cell.trim_end_matches('%'), Bounds::WEIGHT)
    }

    pub fn angle(&self, cell: &str) -> Cell<f64> {
        match cell.to_lowercase().as_str() {
            "front" => Ok(0.0),
            "side" | "right" => Ok(90.0),
            "left" => Ok(-90.0),
            "back" | "behind" | "rear" => Ok(180.0),
            word if word.starts_with(char::is_alphabetic) => {
                let valid = "front, side, left, right, back, behind, or an angle in degrees";
                Err(format!("{} is not a direction; write {valid}", quoted(cell)).into())
            }
            _ => Ok(self.numbers.read(cell, None)?.degrees()?),
        }
    }
}

/// Exact for one length, and without floating-point noise for more.
pub fn sum(lengths: &[f64]) -> f64 {
    if let [only] = lengths { *only } else { number::tidy(lengths.iter().sum()) }
}

/// Makes the last of `items` appear `count` times.
fn repeat(items: &mut Vec<f64>, count: f64) -> Cell<()> {
    if count < 1.0 || count.fract() != 0.0 {
        return Err(format!("{} is not a number of hits", figure(count)).into());
    }
    check_hit_count(count as usize)?;
    items.extend(items.last().copied().into_iter().cycle().take(count as usize - 1));
    Ok(())
}

fn check_hit_count(hits: usize) -> Cell<()> {
    let limit = limits::FOLLOW_UPS + 1;
    if hits <= limit { Ok(()) } else { Err(format!("too many hits: the limit is {limit} in one move").into()) }
}

pub fn within(range: Bounds, value: f64) -> Cell<f64> {
    if range.contains(value) { Ok(value) } else { Err(range.refusal(value).into()) }
}

pub fn switch(cell: &str, role: Role) -> Cell<bool> {
    // Spreadsheets save a tick box in the language that they run in.
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "1.0" | "1,0" | "x" | "✓" | "✔" | "wahr" | "vrai" | "verdadero" => Ok(true),
        "no" | "n" | "false" | "0" | "0.0" | "0,0" | "✗" | "falsch" | "faux" | "falso" => Ok(false),
        word if word == role.name() => Ok(true),
        _ => Err(format!("{} is neither yes nor no; write yes, no, true, false, 1, 0 or x", quoted(cell)).into()),
    }
}
