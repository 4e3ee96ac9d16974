//! Reads single cells: damage, times and lengths in any notation, angles and switches.

use super::habits::{Habits, MINUS, unsigned};
use super::header::Header;
use super::marks::Mark;
use super::notation::{self, Link, Listed, Term};
use super::notes::Note;
use super::numbers::{Cell, Numbers};
use super::role::Role;
use super::rows::Rows;
use super::said::InPhases;
use crate::model::{Bounds, FollowUp, Pause, limits};
use crate::units::quantity::{self, TimeUnit};
use crate::units::wording::{figure, quoted};
use crate::units::{number, ticks};

pub struct Cells<'a> {
    pub header: &'a Header,
    numbers: &'a Numbers,
    /// By role, how its column is written.
    habits: [Habits; Role::ALL.len()],
}

/// What was assumed in reading a cell.
pub type Assumed = Vec<Note>;

impl<'a> Cells<'a> {
    pub fn new(rows: &Rows, header: &'a Header, numbers: &'a Numbers) -> Self {
        Self { header, numbers, habits: Role::ALL.map(|role| Habits::of(rows, role, header)) }
    }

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
            terms: vec![Term { link: Link::Next, number: cell.into(), until: None }],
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

    fn seconds(&self, text: &str, role: Role, assumed: &mut Assumed) -> Cell<f64> {
        let (unit, fps) = (self.header.unit(role), self.header.fps(role));
        let is_bounded = role != Role::Time && (self.header.is_move_list() || role == Role::Blind);
        let seconds = match quantity::clock(text) {
            Some(seconds) => seconds,
            None => {
                let written = self.numbers.read(text, Some(unit))?;
                let (is_frames, count) =
                    (TimeUnit::named(&written.suffix).unwrap_or(unit) == TimeUnit::Frames, written.scaled(0)?);
                let is_between = role != Role::Time && is_frames && count > 1.0 && count.fract() != 0.0;
                if is_between && written.suffix.is_empty() {
                    assumed.push(Note::WholeFrames);
                    ticks::to_seconds(count.round() as u32, fps)
                } else {
                    written.seconds(unit, fps)?
                }
            }
        };
        within(if is_bounded { Bounds::LENGTH } else { Bounds::NOT_NEGATIVE }, seconds)
    }

    /// Exact for one length.
    pub fn sum(&self, lengths: &[f64]) -> f64 {
        if let [only] = lengths { *only } else { snapped(lengths.iter().sum(), self.header.fps(Role::Active)) }
    }

    /// Each hit's.
    pub fn damages(&self, cell: &str, role: Role, assumed: &mut Assumed) -> Cell<Vec<f64>> {
        let is_negative = self.habits[role as usize].is_negative && cell.starts_with(MINUS);
        assumed.extend(is_negative.then_some(Note::Negative));
        let cell = &*if is_negative { unsigned(cell) } else { cell.into() };
        let terms = self.listed(cell, role, assumed).terms;
        // Where commas list the hits, a star is left to mean times.
        let has_commas = self.numbers.has_lists(role) || terms[1..].iter().any(|term| term.link == Link::Next);
        let is_chain = terms.windows(2).any(|pair| pair.iter().all(|term| term.link == Link::Star));
        let mut hits: Vec<f64> = Vec::new();
        for term in terms.iter().filter(|term| term.link != Link::Pause) {
            let (amount, before) = (self.points(&term.number, Bounds::DAMAGE)?, hits.last().copied().unwrap_or(0.0));
            // `240*2` is two hits of 240, and `50*40` a hit of 50 and one of 40.
            let is_count = !is_chain
                && amount.fract() == 0.0
                && amount > 0.0
                && (amount < 10.0 || amount <= if has_commas { 100.0 } else { (before / 4.0).min(50.0) });
            if term.link == Link::Star && !is_chain {
                assumed.push(if is_count { Note::StarAsTimes } else { Note::StarAsList });
            }
            match term.link {
                Link::Times if before < 10.0 && amount >= 10.0 && !cell.contains(&format!(" x{amount}")) => {
                    return Err(format!("{} is ambiguous; write the damage first, as 20 x3", quoted(cell)).into());
                }
                Link::Times => repeat(&mut hits, amount)?,
                Link::Star if amount.fract() != 0.0 => {
                    return Err(format!("{} may be a product; write its result", quoted(cell)).into());
                }
                Link::Star if is_count => repeat(&mut hits, amount)?,
                _ => hits.push(amount),
            }
            check_hit_count(hits.len())?;
        }
        if hits.iter().any(|&amount| amount < 0.0) && !self.header.is_exported() {
            return Err(format!("{} is negative, unlike the others; write its size, or 0", quoted(cell)).into());
        }
        Ok(hits)
    }

    /// The first length, with any that are added to it as in `12+3`.
    pub fn length(&self, cell: &str, role: Role, assumed: &mut Assumed) -> Cell<f64> {
        let terms = self.listed(cell, role, assumed).terms;
        let summed = 1 + terms[1..].iter().take_while(|term| term.link == Link::Plus).count();
        assumed.extend((summed < terms.len()).then_some(Note::PartLeftOut));
        assumed.extend((summed > 1).then_some(Note::Summed));
        let lengths = terms[..summed].iter().map(|term| self.seconds(&term.number, role, assumed));
        Ok(self.sum(&lengths.collect::<Cell<Vec<_>>>()?))
    }

    /// For `2(2)5` or `4, 4, 4`: the time from each stretch's start to the next one's, and the last one's length.
    pub fn stretches(&self, cell: &str, assumed: &mut Assumed) -> Cell<Vec<f64>> {
        let mut stretches: Vec<f64> = Vec::new();
        for Term { link, number, .. } in self.listed(cell, Role::Active, assumed).terms {
            match (link, stretches.last_mut()) {
                (Link::Times, _) => repeat(&mut stretches, self.points(&number, Bounds::POSITIVE)?)?,
                (Link::Pause | Link::Plus, Some(last)) => {
                    *last = self.sum(&[*last, self.seconds(&number, Role::Active, assumed)?])
                }
                _ => stretches.push(self.seconds(&number, Role::Active, assumed)?),
            }
            check_hit_count(stretches.len())?;
        }
        Ok(stretches)
    }

    /// When each hit lands.
    pub fn moments(&self, cell: &str, assumed: &mut Assumed) -> Cell<Vec<f64>> {
        let terms = self.listed(cell, Role::Time, assumed).terms;
        let moments =
            terms.iter().map(|term| self.seconds(&term.number, Role::Time, assumed)).collect::<Cell<Vec<_>>>()?;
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

    /// For `7-9, 15-17` or `7, 15`: the moment within the move at which each hit begins, and any at which it ends.
    pub fn spans(&self, cell: &str, role: Role, assumed: &mut Assumed) -> Cell<Vec<(f64, Option<f64>)>> {
        let mut own = Vec::new();
        let listed = self.listed(&cell.replace('/', ", "), role, &mut own);
        let is_whole = role == Role::ActiveFrames && !listed.has_remark && !cell.contains(['(', '[']);
        assumed.extend(own.into_iter().filter(|&note| note != Note::PartLeftOut || !is_whole));
        let mut moment = |text: &str| self.seconds(text, role, assumed).map(|it| snapped(it, self.header.fps(role)));
        let mut spans = Vec::new();
        for term in listed.terms.iter().filter(|term| term.link != Link::Pause) {
            spans.push((moment(&term.number)?, term.until.as_deref().map(&mut moment).transpose()?));
        }
        if !spans.is_sorted_by(|one, next| one.0 < next.0) {
            return Err(format!("{} is not a moment, or a list of moments in order", quoted(cell)).into());
        }
        check_hit_count(spans.len()).map(|()| spans)
    }

    /// The first number.
    pub fn amount(&self, cell: &str, role: Role, assumed: &mut Assumed) -> Cell<f64> {
        if let Ok(amount) = self.points(cell.trim_end_matches(['°', 'm']).trim_end_matches("deg"), Bounds::FINITE) {
            return Ok(amount);
        }
        assumed.push(Note::PartLeftOut);
        self.points(&self.listed(cell, role, assumed).terms[0].number, Bounds::FINITE)
    }

    /// `0.25` or `25%`.
    pub fn share(&self, cell: &str, role: Role) -> Cell<f64> {
        let written = self.numbers.read(cell, None)?;
        let is_in_percent = self.header.column(role).is_some_and(|index| self.header.layout.is_in_percent(index));
        match written.suffix.as_str() {
            "%" => Ok(written.scaled(-2)?),
            "" => Ok(written.scaled(if is_in_percent { -2 } else { 0 })?),
            _ => Err(written.error("is not a share").into()),
        }
    }

    /// One share or factor for each phase after the first.
    pub fn list(&self, cell: &str, role: Role, bounds: Bounds) -> Cell<Vec<f64>> {
        by_phase(cell).map(|part| within(bounds, self.share(part, role)?)).collect()
    }

    /// `0.4s-1s, usual`: for each later phase, its own pause or none.
    pub fn pauses(&self, cell: &str) -> Cell<Vec<Option<Pause>>> {
        let pause = |text: &str| {
            if text.eq_ignore_ascii_case("usual") {
                return Ok(None);
            }
            let (min, max) = text.split_once(MINUS).unwrap_or((text, text));
            let [min, max] = [min, max].map(|end| self.seconds(end.trim(), Role::PauseMin, &mut Vec::new()));
            let (min, max) = (min?, max?);
            Ok(Some(Pause { min: min.min(max), max: min.max(max) }))
        };
        by_phase(cell).map(pause).collect()
    }

    pub fn switch(&self, cell: &str, role: Role) -> Cell<bool> {
        let mark = Mark::of(cell).or(cell.eq_ignore_ascii_case(role.name()).then_some(Mark::Yes));
        let fault = || format!("{} is neither yes nor no; write yes, no, true, false, 1, 0 or x", quoted(cell));
        Ok(mark.ok_or_else(fault)?.is_yes(self.habits[role as usize].has_ticks))
    }

    pub fn blank_is_no(&self, role: Role) -> bool {
        self.habits[role as usize].has_only_yes
    }

    /// `8f: 12, 0.2s: 15/30`: each gap, then the damage, then any guard damage.
    pub fn follow_ups(&self, cell: &str) -> Cell<Vec<FollowUp>> {
        let hit = |text: &str| {
            let fault = || format!("{} is not a follow-up; write its gap and damage, as 8f: 12", quoted(text));
            let (after, amounts) = text.split_once(':').ok_or_else(fault)?;
            let (damage, guard) =
                amounts.split_once('/').map_or((amounts, None), |(damage, guard)| (damage, Some(guard)));
            Ok(FollowUp {
                after: self.seconds(after, Role::FollowUps, &mut Vec::new())?,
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

/// A length that was worked out, or written to three decimals, as the whole frames that it stands for.
pub fn snapped(seconds: f64, fps: u32) -> f64 {
    let frames = ticks::at_moment(seconds, fps);
    let is_near = (f64::from(frames) / f64::from(fps) - seconds).abs() < 5e-4_f64.min(0.15 / f64::from(fps));
    if is_near { ticks::to_seconds(frames, fps) } else { number::tidy(seconds) }
}

/// `2`, `1, 3`, `1-2`, `2+`, `P2` or `all`.
pub fn phases(cell: &str) -> Cell<InPhases> {
    let text = cell.to_lowercase().replace("phases", "").replace("phase", "").replace("only", "").replace("and", ",");
    let mut phases = InPhases { listed: Vec::new(), and_later: text.ends_with('+') };
    if ["all", "any", "both"].contains(&text.trim()) {
        return Ok(phases);
    }
    let number = |part: &str| {
        Ok::<_, Box<dyn std::error::Error>>(within(
            Bounds::PHASE,
            part.trim_matches([' ', 'p', '+']).parse::<u8>()?.into(),
        )? as u32)
    };
    for part in text.split([',', ';', '/', '&']) {
        let (first, last) = part.split_once(MINUS).unwrap_or((part, part));
        for phase in number(first)?..=number(last)? {
            phases.listed.extend((!phases.listed.contains(&phase)).then_some(phase));
        }
    }
    Ok(phases)
}

/// `Jab > Slam`, or a list in JSON.
pub fn combo(cell: &str) -> Cell<Vec<String>> {
    let moves: Vec<String> =
        serde_json::from_str(cell).unwrap_or_else(|_| cell.split('>').map(|it| it.trim().into()).collect());
    match moves.len() {
        1..=limits::COMBO_MOVES => Ok(moves),
        _ => Err(format!("a combo has from 1 to {} moves", limits::COMBO_MOVES).into()),
    }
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

pub fn check_hit_count(hits: usize) -> Cell<()> {
    let limit = limits::FOLLOW_UPS + 1;
    if hits <= limit { Ok(()) } else { Err(format!("too many hits: the limit is {limit} in one move").into()) }
}

pub fn within(range: Bounds, value: f64) -> Cell<f64> {
    if range.contains(value) { Ok(value) } else { Err(range.refusal(value).into()) }
}

/// A comma with no space after it may be a decimal one.
fn by_phase(cell: &str) -> impl Iterator<Item = &str> {
    let parts = cell.split(';').flat_map(|part| part.split(", ")).flat_map(|part| part.split(",\u{a0}"));
    parts.take(limits::PHASES + 1).map(str::trim)
}
