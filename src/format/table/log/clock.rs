//! Puts a log's events in order, on clocks that count seconds.

use super::events::{Event, Kind};
use crate::units::quantity::TimeUnit;

/// One tester's events on one clock.
pub struct Session {
    pub tester: usize,
    pub side: usize,
    pub events: Vec<Event>,
}

impl Session {
    fn times_of(&self, kind: Kind) -> Vec<f64> {
        self.events.iter().filter(|event| event.kind == kind).map(|event| event.time).collect()
    }
}

pub fn per_second(unit: TimeUnit, fps: u32) -> f64 {
    match unit {
        TimeUnit::Seconds => 1.0,
        TimeUnit::Milliseconds => 1e3,
        TimeUnit::Frames => fps.into(),
    }
}

/// Sorts each session, after splitting it wherever its clock starts again.
pub fn in_order(sessions: Vec<Session>, warnings: &mut Vec<String>) -> Vec<Session> {
    let (mut ordered, mut guessed) = (Vec::new(), 0);
    for Session { tester, side, events } in sessions {
        let mut runs = Vec::new();
        for stretch in between_endings(&events) {
            let sessions = restarts(stretch).unwrap_or_else(|| vec![stretch]);
            guessed += sessions.len() - 1;
            runs.extend(sessions);
        }
        if runs.len() > 1 {
            ordered.extend(runs.into_iter().map(|run| Session { tester, side, events: run.into() }));
        } else {
            ordered.push(Session { tester, side, events });
        }
    }
    if guessed > 0 {
        warnings.push(format!(
            "a tester's clock starts again ({guessed} in all), and each stretch was read as a session of its own; a \
             session column says so for certain"
        ));
    }
    ordered.iter_mut().for_each(|session| session.events.sort_by(|one, other| one.time.total_cmp(&other.time)));
    ordered
}

/// Splits where the clock goes back after an attempt's ending, if nearly all rows are in the order of their times.
fn between_endings(events: &[Event]) -> Vec<&[Event]> {
    let (mut stretches, mut start, mut ended, mut other_steps_back) = (Vec::new(), 0, false, 0);
    for (index, pair) in events.windows(2).enumerate() {
        ended = pair[0].kind.is_over() || ended && pair[0].kind != Kind::Begin;
        if pair[1].time < pair[0].time && ended {
            stretches.push(&events[start..=index]);
            (start, ended) = (index + 1, false);
        } else if pair[1].time < pair[0].time {
            other_steps_back += 1;
        }
    }
    stretches.push(&events[start..]);
    // Rows that were sorted by event go back in time too, and leave stretches of one kind.
    let is_mixed = |run: &&[Event]| run.iter().any(|it| it.kind == Kind::Hit) && run.iter().any(|it| it.kind.is_over());
    let whole = stretches.iter().copied().filter(is_mixed).count();
    let is_by_event =
        events.chunk_by(|one, next| one.kind == next.kind).count() * 8 < events.len() && other_steps_back > 0;
    let are_clocks = 2 * whole >= stretches.len() && 10 * other_steps_back <= events.len() && !is_by_event;
    if are_clocks { stretches } else { vec![events] }
}

/// The stretches between long steps back in time, if they look like sessions and not like rows in another order.
fn restarts(events: &[Event]) -> Option<Vec<&[Event]>> {
    const USUAL_LENGTH: usize = 8;
    let (first, last) =
        events.iter().fold((f64::MAX, 0.0_f64), |(first, last), it| (first.min(it.time), last.max(it.time)));
    let has = |run: &[Event], kind| run.iter().any(|event| event.kind == kind);
    let runs: Vec<_> = events
        .chunk_by(|one, next| one.time - next.time <= (last - first) / 20.0 || next.time > (first + one.time) / 2.0)
        .collect();
    let whole = runs.iter().filter(|run| has(run, Kind::Press) && has(run, Kind::Hit)).count();
    let is_rising = |run: &&[Event]| run[0].time < run[run.len() - 1].time;
    let are_sessions = runs.len() > 1 && events.len() >= USUAL_LENGTH * runs.len() && 5 * whole >= 4 * runs.len();
    (are_sessions && runs.iter().all(is_rising)).then_some(runs)
}

/// For bare times. A press is usually a tenth of a second from a hit, and a move's start half a second, which shows
/// what the clock counts.
pub fn settle_unit(sessions: &mut [Session], fps: u32) -> Option<String> {
    let usual_gap = |kind| {
        let mut gaps = Vec::new();
        for session in sessions.iter() {
            let hits = session.times_of(Kind::Hit);
            let gap = |time: f64| Some((hits[nearest(&hits, time)?] - time).abs());
            gaps.extend(session.times_of(kind).into_iter().filter_map(gap));
        }
        let middle = gaps.len().checked_sub(1)? / 2;
        Some(*gaps.select_nth_unstable_by(middle, f64::total_cmp).1)
    };
    let usual_gap = usual_gap(Kind::Begin).map(|gap| gap / 5.0).or_else(|| usual_gap(Kind::Press))?;
    let are_whole = sessions.iter().flat_map(|session| &session.events).all(|event| event.time.fract() == 0.0);
    let unit = match usual_gap {
        30.0.. => TimeUnit::Milliseconds,
        2.0.. if are_whole => TimeUnit::Frames,
        _ => return None,
    };
    sessions.iter_mut().flat_map(|session| &mut session.events).for_each(|event| event.time /= per_second(unit, fps));
    let otherwise = "to say otherwise, put the unit in the header, as time (s) (--unit does the same)";
    Some(format!("the times have no unit, and were read in {}; {otherwise}", unit.words()))
}

/// The index of the one of `times`, which are in order, that is nearest to `time`.
pub fn nearest(times: &[f64], time: f64) -> Option<usize> {
    let after = times.partition_point(|&other| other < time);
    let distance = |index: &usize| (times[*index] - time).abs();
    (after.saturating_sub(1)..times.len().min(after + 1)).min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
