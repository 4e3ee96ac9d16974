//! Puts a log's events in order, on clocks that count seconds.

use crate::units::quantity::TimeUnit;

/// One tester's events on one clock, in order of time.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Session {
    /// An index into the log's testers.
    pub tester: usize,
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Event {
    /// In seconds.
    pub time: f64,
    pub kind: EventKind,
    /// For a hit, an index into the log's moves.
    pub played: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum EventKind {
    Press,
    Release,
    Hit,
}

impl EventKind {
    pub(super) fn named(cell: &str) -> Option<Self> {
        let names = [
            ("press", Self::Press),
            ("hit", Self::Hit),
            ("release", Self::Release),
            ("pressed", Self::Press),
            ("released", Self::Release),
        ];
        names.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(cell)).map(|(_, kind)| kind)
    }
}

impl Session {
    pub fn times_of(&self, kind: EventKind) -> Vec<f64> {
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
    let (before, mut ordered) = (sessions.len(), Vec::new());
    for session in sessions {
        match restarts(&session.events) {
            Some(runs) => {
                ordered.extend(runs.into_iter().map(|run| Session { tester: session.tester, events: run.into() }))
            }
            None => ordered.push(session),
        }
    }
    if ordered.len() > before {
        warnings.push(format!(
            "a tester's clock starts again ({} in all), and each stretch was read as a session of its own; a session \
             column says so for certain",
            ordered.len() - before
        ));
    }
    ordered.iter_mut().for_each(|session| session.events.sort_by(|one, other| one.time.total_cmp(&other.time)));
    ordered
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
    let whole = runs.iter().filter(|run| has(run, EventKind::Press) && has(run, EventKind::Hit)).count();
    let is_rising = |run: &&[Event]| run[0].time < run[run.len() - 1].time;
    let are_sessions = runs.len() > 1 && events.len() >= USUAL_LENGTH * runs.len() && 5 * whole >= 4 * runs.len();
    (are_sessions && runs.iter().all(is_rising)).then_some(runs)
}

/// For bare times. A press is usually a tenth of a second from a hit, which shows what the clock counts.
pub fn settle_unit(sessions: &mut [Session], fps: u32) -> Option<String> {
    let mut gaps = Vec::new();
    for session in sessions.iter() {
        let hits = session.times_of(EventKind::Hit);
        gaps.extend(
            session
                .times_of(EventKind::Press)
                .into_iter()
                .filter_map(|press| Some((hits[nearest(&hits, press)?] - press).abs())),
        );
    }
    let middle = gaps.len().checked_sub(1)? / 2;
    let usual_gap = *gaps.select_nth_unstable_by(middle, f64::total_cmp).1;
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
