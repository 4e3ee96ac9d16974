//! Gathers events into attempts, and ties each hit to the move that it was part of.

use std::collections::HashMap;

use super::clock::Session;
use super::events::{Ending, Event, Kind, Outcome};
use super::names::Cast;
use crate::format::table::TableError;

/// One tester's try at a fight. Times are seconds on the game's clock, and each list is in their order.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Attempt {
    /// Indices into the log's testers and sides.
    pub tester: usize,
    pub side: usize,
    /// Its first event and its last.
    pub start: f64,
    pub end: f64,
    /// None if it is still being played, was given up, or the log does not say.
    pub ending: Option<Ending>,
    pub has_dropped_frames: bool,
    pub presses: Vec<Press>,
    pub dodges: Vec<f64>,
    pub uses: Vec<Use>,
    pub hits: Vec<Hit>,
}

/// Of the guard button.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Press {
    pub down: f64,
    pub up: Option<f64>,
}

/// One use of a move.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Use {
    /// An index into the log's moves.
    pub played: usize,
    pub begin: f64,
    /// None if it was cut short.
    pub end: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Hit {
    pub time: f64,
    /// An index into the log's moves.
    pub played: usize,
    /// An index into the attempt's uses, and how many of that use's hits came before.
    pub used: Option<usize>,
    pub part: u16,
    pub damage: Option<f64>,
    pub guard_damage: Option<f64>,
    pub angle: Option<f64>,
    pub outcome: Option<Outcome>,
}

/// Takes sessions whose events are in order. Stretches in which no enemy did anything are left out.
pub fn gather(sessions: Vec<Session>, cast: &mut Cast) -> Result<Vec<Attempt>, TableError> {
    let has_sides = sessions.iter().any(|session| session.side != sessions[0].side);
    let mut attempts = Vec::new();
    for Session { tester, side, events } in sessions {
        let (mut rest, mut held) = (events.as_slice(), None);
        while !rest.is_empty() {
            let events;
            (events, rest) = rest.split_at(first_length(rest));
            let (start, end) = (events[0].time, events[events.len() - 1].time);
            let mut gatherer =
                Gatherer { attempt: Attempt { tester, side, start, end, ..Attempt::default() }, ..Gatherer::default() };
            let first_button = events.iter().find(|event| matches!(event.kind, Kind::Press | Kind::Release));
            if first_button.is_none_or(|event| event.kind == Kind::Release) {
                gatherer.attempt.presses.extend(held);
            }
            for event in events {
                gatherer.take(event, cast)?;
            }
            let attempt = gatherer.attempt;
            held = attempt.presses.last().copied().filter(|press| press.up.is_none());
            if attempt.ending.is_some() || !attempt.hits.is_empty() || !attempt.uses.is_empty() {
                attempts.push((events[0].row, attempt));
            }
        }
    }
    if has_sides {
        attempts.sort_by_key(|(row, _)| *row);
    }
    Ok(attempts.into_iter().map(|(_, attempt)| attempt).collect())
}

/// An attempt runs to its ending or to a long silence. It takes what a game writes after the ending on the same tick,
/// such as the killing hit.
fn first_length(events: &[Event]) -> usize {
    const LONGEST_SILENCE: f64 = 600.0;
    let is_left =
        |index: usize| events.get(index + 1).is_none_or(|next| next.time - events[index].time > LONGEST_SILENCE);
    let over = (0..events.len()).find(|&index| events[index].kind.is_over() || is_left(index)).unwrap_or(0);
    if !events[over].kind.is_over() {
        return over + 1;
    }
    let is_aftermath = |event: &&Event| {
        event.time == events[over].time && !matches!(event.kind, Kind::Begin | Kind::Press | Kind::Dodge)
    };
    over + events[over..].iter().take_while(is_aftermath).count()
}

/// A foe and a move, as far as a row names them.
type Named = (Option<u16>, Option<u16>);

#[derive(Default)]
struct Gatherer {
    attempt: Attempt,
    /// The latest use and the one before it, by whichever of a foe and a move a row names.
    latest: HashMap<Named, (usize, Option<usize>)>,
    /// Of each use, so far.
    parts: Vec<u16>,
}

impl Gatherer {
    fn take(&mut self, event: &Event, cast: &mut Cast) -> Result<(), TableError> {
        let (attempt, time) = (&mut self.attempt, event.time);
        match event.kind {
            Kind::Press => attempt.presses.push(Press { down: time, up: None }),
            Kind::Release => {
                if let Some(press) = attempt.presses.last_mut() {
                    press.up.get_or_insert(time);
                }
            }
            Kind::Dodge => attempt.dodges.push(time),
            Kind::Dropped => attempt.has_dropped_frames = true,
            Kind::Over(ending) => attempt.ending = attempt.ending.or(Some(ending)),
            Kind::Begin => self.begin(event, cast.played(event.foe, event.played)?),
            Kind::End => {
                if let Some(used) = self.use_of(event) {
                    self.attempt.uses[used].end = Some(time);
                }
            }
            Kind::Hit => {
                let used = self.use_of(event);
                let (played, part) = match used {
                    Some(used) => {
                        let part = self.parts[used];
                        self.parts[used] = part.saturating_add(1);
                        (self.attempt.uses[used].played, part)
                    }
                    None => (cast.played(event.foe, event.played)?, 0),
                };
                let [damage, guard_damage, angle] = event.amounts.map(|it| Some(it).filter(|it| !it.is_nan()));
                let outcome = event.outcome;
                self.attempt.hits.push(Hit { time, played, used, part, damage, guard_damage, angle, outcome });
            }
        }
        Ok(())
    }

    fn begin(&mut self, event: &Event, played: usize) {
        let place = self.attempt.uses.len();
        for key in [(event.foe, event.played), (event.foe, None), (None, event.played), (None, None)] {
            let uses = self.latest.entry(key).or_insert((place, None));
            if uses.0 != place {
                *uses = (place, Some(uses.0));
            }
        }
        self.attempt.uses.push(Use { played, begin: event.time, end: None });
        self.parts.push(0);
    }

    /// The use that a hit or an end belongs to.
    fn use_of(&self, event: &Event) -> Option<usize> {
        let uses = &self.attempt.uses;
        let &(latest, before) = self.latest.get(&(event.foe, event.played))?;
        let is_running = |&place: &usize| uses[place].end.is_none_or(|end| end >= event.time);
        // A combo's next move may be written ahead of the last one's end.
        let is_overtaken = event.kind == Kind::End && uses[latest].begin == event.time;
        before.filter(|&before| is_overtaken && uses[before].end.is_none()).or(Some(latest).filter(is_running))
    }
}
