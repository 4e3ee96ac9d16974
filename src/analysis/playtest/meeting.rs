//! How each logged hit was met.

use super::fit::FARTHEST_ATTEMPT;
use super::replay::Replayer;
use super::share::Tally;
use crate::format::table::log::{Attempt, Outcome, nearest};
use crate::model::Response;
use crate::sim::{HitOutcome, HitRecord, Setup, State, Trace, parry_aim};

/// A guard that rose more seconds ahead of a hit than this was being held.
const LONGEST_LEAD: f64 = 1.0;
/// Presses that follow each other within this many seconds are quick taps.
pub const SLOWEST_TAP: f64 = 0.75;
/// A press or a dodge up to this many seconds after a hit may have been meant for it.
const LATEST: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// Indices into the log's attempts and testers, and the replayer's moves.
    pub attempt: usize,
    pub tester: usize,
    pub played: usize,
    pub part: u16,
    pub after_parry: bool,
    pub wind_up: u32,
    pub unblockable: bool,
    /// Whether it was parried, by the game's word or else by the rules. None if it could not have been.
    pub parried: Option<bool>,
    /// For a hit that met a guard which was up, and whose outcome the game gave: the ticks since the guard rose.
    pub judged_lead: Option<u32>,
    /// None where the guard was broken, and the tester had no say.
    pub response: Option<Response>,
    /// Of the last quick tap before the one that met it: the ticks of open window, out of those until the next rise.
    pub tap: Tally,
    /// Whether the press was in time for a window that mashing had shrunk.
    pub was_penalised: bool,
    pub timing: Timing,
}

/// By the button alone, whatever state the guard was in.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Seconds from the hit to the press that was meant for it.
    pub offset: Option<f64>,
    /// Ticks from the last press to the hit.
    pub lead: Option<u32>,
    pub is_lapse: bool,
}

/// The ticks ahead of a hit at which the window's middle lies.
pub fn middle_lead(raise: u32, window: u32) -> f64 {
    f64::from(raise) - parry_aim(0, window)
}

/// Also gives the replay, which is on the tuning's ticks.
pub fn meetings(replayer: &Replayer, index: usize, setup: &Setup) -> (Vec<Meeting>, Trace) {
    let (attempt, rate) = (&replayer.log.attempts[index], replayer.tuning.tick_rate);
    let staged = replayer.stage(attempt, rate, 0).immortal();
    let trace = staged.play(setup);
    let rises = Vec::from_iter(trace.edges.iter().filter(|edge| edge.to == State::Parry).map(|edge| edge.tick));
    let hands =
        Hands { trace: &trace, rises, dodges: &staged.dodges, invulnerable: staged.schedule.kit.invulnerable() };
    let aim = -middle_lead(trace.raise_ticks, trace.window_ticks) / f64::from(rate);
    let meeting = |((hit, record), timing): ((&crate::format::table::log::Hit, &HitRecord), Timing)| {
        let (strike, is_guarded) =
            (&record.strike, |it| matches!(it, Outcome::Parried | Outcome::Blocked | Outcome::Broke));
        let is_parried = hit.outcome.map_or(record.outcome == HitOutcome::Parried, |it| it == Outcome::Parried);
        let is_judged = strike.parryable() && record.state.is_raised() && hit.outcome.is_some_and(is_guarded);
        Meeting {
            attempt: index,
            tester: attempt.tester,
            played: replayer.places[hit.played],
            part: strike.part,
            after_parry: strike.part > 0 && hands.had_just_parried(strike.tick),
            wind_up: strike.wind_up,
            unblockable: strike.unblockable,
            parried: (strike.parryable() || is_parried).then_some(is_parried),
            judged_lead: hands.last_rise(strike.tick).filter(|_| is_judged).map(|rise| strike.tick - rise),
            response: hands.response(record),
            tap: hands.tap_before(strike.tick).unwrap_or_default(),
            was_penalised: record.state == State::Guard
                && hands
                    .last_rise(strike.tick)
                    .is_some_and(|rise| strike.tick - rise <= trace.raise_ticks + trace.window_ticks),
            timing,
        }
    };
    let meetings = attempt.hits.iter().zip(&trace.hits).zip(timings(attempt, aim, rate.into())).map(meeting).collect();
    (meetings, trace)
}

struct Hands<'a> {
    trace: &'a Trace,
    /// The ticks on which the guard rose.
    rises: Vec<u32>,
    dodges: &'a [u32],
    invulnerable: u32,
}

fn last_before(ticks: &[u32], tick: u32) -> Option<u32> {
    ticks[..ticks.partition_point(|&other| other < tick)].last().copied()
}

impl Hands<'_> {
    fn last_rise(&self, tick: u32) -> Option<u32> {
        last_before(&self.rises, tick)
    }

    fn ticks(&self, seconds: f64) -> u32 {
        (seconds * f64::from(self.trace.rate)) as u32
    }

    fn response(&self, hit: &HitRecord) -> Option<Response> {
        let (trace, tick) = (self.trace, hit.strike.tick);
        let previous = trace.hits_in(0..tick).last().map(|it| it.strike.tick);
        let next = trace.hits_in(tick + 1..u32::MAX).first().map(|it| it.strike.tick);
        let lead = |moment: u32| (i64::from(tick) - i64::from(moment)) as i16;
        let is_own = |&moment: &u32| tick - moment <= self.ticks(LONGEST_LEAD) && Some(moment) >= previous;
        let late = |moments: &[u32], middle: f64| {
            let moment = *moments.get(moments.partition_point(|&other| other < tick))?;
            let miss = |hit: u32| (f64::from(hit) - middle - f64::from(moment)).abs();
            (moment - tick <= self.ticks(LATEST) && next.is_none_or(|next| miss(tick) <= miss(next))).then_some(moment)
        };
        let (dodge, rise) = (last_before(self.dodges, tick), self.last_rise(tick));
        Some(if hit.outcome == HitOutcome::Dodged {
            let safe = dodge.filter(|dodge| tick - dodge <= self.invulnerable);
            Response::Dodge(safe.map_or(self.invulnerable.div_ceil(2).max(1) as i16, lead))
        } else if hit.state == State::Broken || hit.release_owed || !hit.strike.harms() {
            return None;
        } else if hit.state.is_raised() {
            rise.filter(is_own).map_or(Response::Held, |rise| Response::Press(lead(rise)))
        } else if let Some(dodge) = late(self.dodges, middle_lead(0, self.invulnerable)).or(dodge.filter(is_own)) {
            Response::Dodge(lead(dodge))
        } else if let Some(rise) = late(&self.rises, middle_lead(trace.raise_ticks, trace.window_ticks)) {
            Response::Press(lead(rise))
        } else {
            let early = rise.filter(is_own).filter(|rise| tick - rise > trace.raise_ticks + trace.window_ticks);
            early.map_or(Response::Missed, |rise| Response::Tap(lead(rise)))
        })
    }

    /// Whether the guard that met the hit before had parried since it rose.
    fn had_just_parried(&self, tick: u32) -> bool {
        let previous = self.trace.hits_in(0..tick).last().filter(|hit| hit.state.is_raised());
        let rise = previous.and_then(|hit| self.last_rise(hit.strike.tick));
        let opening = |rise: u32| rise + 1..tick.min(rise + self.trace.raise_ticks + self.trace.window_ticks + 1);
        rise.is_some_and(|rise| self.trace.hits_in(opening(rise)).iter().any(|hit| hit.outcome == HitOutcome::Parried))
    }

    fn tap_before(&self, tick: u32) -> Option<Tally> {
        let (trace, next) = (self.trace, self.last_rise(tick)?);
        let rise = self.last_rise(next).filter(|rise| next - rise <= self.ticks(SLOWEST_TAP))?;
        let closes = trace.edges[trace.edges.partition_point(|edge| edge.tick < rise)..]
            .iter()
            .find(|edge| edge.from == State::Parry)?;
        Some(Tally {
            count: (closes.tick - rise).saturating_sub(trace.raise_ticks) as usize,
            of: (next - rise) as usize,
        })
    }
}

/// Each press belongs to the hit whose window's middle is nearest, and each hit keeps its nearest press. `aim` is that
/// middle, in seconds from the hit.
fn timings(attempt: &Attempt, aim: f64, rate: f64) -> Vec<Timing> {
    /// Times written to the millisecond are this far from their tick at most.
    const ROUNDING: f64 = 0.0011;
    let presses = Vec::from_iter(attempt.presses.iter().map(|press| press.down));
    let hits = Vec::from_iter(attempt.hits.iter().map(|hit| hit.time));
    let mut offsets: Vec<Option<f64>> = vec![None; hits.len()];
    for &press in &presses {
        let Some(index) = nearest(&hits, press - aim) else { break };
        let (miss, offset) = (|offset: f64| (offset - aim).abs(), press - hits[index]);
        if miss(offset) <= offsets[index].map_or(FARTHEST_ATTEMPT, miss) {
            offsets[index] = Some(offset);
        }
    }
    let on_tick = |offset: f64| (offset * rate).round() / rate;
    let is_in_ticks = offsets.iter().flatten().all(|&offset| (on_tick(offset) - offset).abs() <= ROUNDING);
    // A log without releases does not say that the button stayed down.
    let has_releases = attempt.presses.iter().any(|press| press.up.is_some()) || presses.len() == 1 && hits.len() > 2;
    let timing = |(&hit, offset): (&f64, Option<f64>)| {
        let last = attempt.presses[..presses.partition_point(|&press| press <= hit)].last();
        let is_held = last.is_some_and(|press| press.up.map_or(has_releases, |up| up > hit));
        let is_near = |place: usize| (presses[place] - hit - aim).abs() <= FARTHEST_ATTEMPT;
        Timing {
            offset: offset.map(|offset| if is_in_ticks { on_tick(offset) } else { offset }),
            lead: last.map(|press| ((hit - press.down) * rate).round() as u32),
            is_lapse: !is_held && !nearest(&presses, hit + aim).is_some_and(is_near),
        }
    };
    hits.iter().zip(offsets).map(timing).collect()
}
