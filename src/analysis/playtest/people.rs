//! Fits a playtest's people: what each did about each move, whether they mash, and how fast they improved.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::meeting::{Meeting, SLOWEST_TAP};
use super::replay::Replayer;
use super::share::Tally;
use crate::format::table::log::Attempt;
use crate::model::{Learning, MeasuredTiming, Meetings, PlayedWith, Player, Population, Response, Tester, Tuning};

/// What a person mostly does about a move's first hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Way {
    Nothing,
    Dodges,
    Holds,
    Blocks,
    Parries,
    Mashes,
}

impl Way {
    pub fn of<'a>(meetings: impl Iterator<Item = &'a Meeting>, with: PlayedWith) -> Self {
        let mut counts = BTreeMap::<Self, usize>::new();
        for response in meetings.filter(|it| it.part == 0).filter_map(|it| it.response) {
            let way = match response {
                Response::Press(lead) if i64::from(lead) > i64::from(with.raise + with.window) => Self::Blocks,
                Response::Press(_) | Response::Tap(_) => Self::Parries,
                Response::Dodge(_) => Self::Dodges,
                Response::Held => Self::Holds,
                Response::Missed => Self::Nothing,
            };
            *counts.entry(way).or_default() += 1;
        }
        let all = counts.values().sum::<usize>();
        let done = counts.into_iter().filter(|&(way, count)| way != Self::Nothing || 2 * count > all);
        done.max_by_key(|&(_, count)| count).map_or(Self::Nothing, |(way, _)| way)
    }
}

/// The player `testers`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitted {
    /// Of everyone together, for the habits that they did not play.
    pub timing: MeasuredTiming,
    pub population: Population,
}

impl Fitted {
    pub fn is_in(&self, tuning: &Tuning) -> bool {
        tuning.players.testers == Some(self.timing) && tuning.population.as_ref() == Some(&self.population)
    }

    pub fn put_in(&self, tuning: &mut Tuning) {
        (tuning.players.testers, tuning.population) = (Some(self.timing), Some(self.population.clone()));
    }
}

/// The built-in player whose goals the testers would take: the average one, if any goal names it. Goals that hold
/// a new player and an expert apart would contradict each other with one player in both.
pub fn stand_in_for(tuning: &Tuning) -> Option<Player> {
    let is_named =
        |player: Player| tuning.goals.iter().any(|goal| goal.player == player || goal.against == Some(player));
    [Player::Average, Player::Novice, Player::Expert]
        .into_iter()
        .find(|&player| is_named(player))
        .filter(|_| !is_named(Player::Testers))
}

/// Returns how many goals now name the testers.
pub fn put_testers_in_goals(tuning: &mut Tuning) -> usize {
    let Some(replaced) = stand_in_for(tuning) else { return 0 };
    let players = tuning.goals.iter_mut().flat_map(|goal| [&mut goal.player].into_iter().chain(&mut goal.against));
    players.filter(|player| **player == replaced).map(|player| *player = Player::Testers).count()
}

/// The window under which the fewest of the game's parries and blocks are wrong, and among those the nearest to `tuned`.
pub fn played_window(meetings: &[Meeting], raise: u32, tuned: u32, rate: u32) -> u32 {
    // By lead: how many more of the hits were parried than were not.
    let mut gains = vec![0_i64; rate.max(tuned) as usize + 1];
    for meeting in meetings {
        let lead = meeting.judged_lead.and_then(|lead| lead.checked_sub(raise));
        if let Some(gain) = lead.and_then(|lead| gains.get_mut(lead as usize)) {
            *gain += if meeting.parried == Some(true) { 1 } else { -1 };
        }
    }
    let sums = gains.iter().scan(0, |sum, gain| Some(std::mem::replace(sum, *sum + gain) + gain));
    sums.zip(0..).min_by_key(|&(sum, window): &(i64, u32)| (-sum, window.abs_diff(tuned))).map_or(tuned, |(_, it)| it)
}

pub struct Person {
    pub tester: Tester,
    pub way: Way,
    pub parries: Tally,
}

impl Person {
    /// `meetings` are theirs, in the order that they were played. A meeting's move keeps the replayer's index.
    pub fn fit(replayer: &Replayer, meetings: &[&Meeting], with: PlayedWith) -> Self {
        let attempts = meetings.chunk_by(|one, next| one.attempt == next.attempt);
        let attempts = Vec::from_iter(attempts.map(|run| &replayer.log.attempts[run[0].attempt]));
        let taps = quick_taps(&attempts, with.rate);
        let mashes = mashes(&attempts, meetings, taps.len());
        let mut by_hit = BTreeMap::<(usize, u16, bool), Vec<&Meeting>>::new();
        let mut parries = Tally::default();
        for meeting in meetings {
            parries.note(meeting.parried);
            by_hit
                .entry((meeting.played, meeting.part, meeting.after_parry))
                .or_default()
                .extend(meeting.response.map(|_| *meeting));
        }
        by_hit.retain(|_, met| !met.is_empty());
        let mut kept = Vec::from_iter(by_hit.values().map(|met| summed_up(replayer, met, mashes.then_some(with))));
        let learning = learning(by_hit.values().zip(&kept), with);
        kept.sort_by_key(|met| std::cmp::Reverse(met.hits));
        kept.truncate(Population::MOST_MEETINGS);

        // Taps that are aimed too, as when they come in a burst, are better told by the responses that they gave.
        let keeps_rhythm = mashes && is_blind(meetings, parries);
        let way = if mashes { Way::Mashes } else { Way::of(meetings.iter().copied(), with) };
        let has_endings = attempts.iter().any(|attempt| attempt.ending.is_some());
        let tester = Tester {
            weight: if has_endings { attempts.len() } else { meetings.len() } as u32,
            learning: if way == Way::Mashes { Learning::NONE } else { learning },
            taps: if keeps_rhythm { even_sample(taps) } else { Vec::new() },
            meetings: kept,
        };
        Self { tester, way, parries }
    }
}

/// Whether a third of their presses are quick taps, and a third are for no hit.
fn mashes(attempts: &[&Attempt], meetings: &[&Meeting], quick_taps: usize) -> bool {
    let presses = attempts.iter().map(|attempt| attempt.presses.len()).sum::<usize>();
    let strays = presses.saturating_sub(meetings.iter().filter(|it| it.timing.offset.is_some()).count());
    2 * presses > meetings.len() && 3 * quick_taps.min(strays) > presses
}

/// Whether they parried just as often as their taps keep the window open.
fn is_blind(meetings: &[&Meeting], parries: Tally) -> bool {
    const CLOSE: f64 = 0.01;
    let [low, high] = parries.range();
    Tally::sum(meetings.iter().map(|it| it.tap))
        .share()
        .is_some_and(|open| (low - CLOSE..=high + CLOSE).contains(&open))
}

/// The presses that another soon followed: each the ticks down, and then up.
fn quick_taps(attempts: &[&Attempt], rate: u32) -> Vec<(u16, u16)> {
    let pairs = attempts.iter().flat_map(|attempt| attempt.presses.windows(2));
    let tap = |pair: &[crate::format::table::log::Press]| {
        let (down, next) = (pair[0].down, pair[1].down);
        let up = pair[0].up.unwrap_or(down.midpoint(next));
        let [down, up] = [up - down, next - up].map(|seconds| ((seconds * f64::from(rate)).round() as u16).max(1));
        (down, up)
    };
    pairs.filter(|pair| pair[1].down - pair[0].down <= SLOWEST_TAP).map(tap).collect()
}

/// In order, with every share kept to a point.
fn even_sample<T: Copy + Ord>(mut all: Vec<T>) -> Vec<T> {
    all.sort_unstable();
    let count = all.len().min(Population::MOST_SAMPLES);
    (0..count).map(|place| all[(2 * place + 1) * all.len() / (2 * count)]).collect()
}

/// `mashing` is for somebody whose taps between hits will not be played, so that what they cost must be in the responses.
fn summed_up(replayer: &Replayer, met: &[&Meeting], mashing: Option<PlayedWith>) -> Meetings {
    let response = |it: &&Meeting| match (it.response, mashing) {
        (Some(Response::Press(_)), Some(with)) if it.was_penalised => {
            Some(Response::Press((with.raise + with.window + 1) as i16))
        }
        (response, _) => response,
    };
    let (first, tuning) = (met[0], replayer.tuning);
    let (mut least, most) =
        met.iter().fold((u32::MAX, 0), |(least, most), it| (least.min(it.wind_up), most.max(it.wind_up)));
    // Without `begin` rows the log does not say how little warning they had, so it is the least that the tuning gives.
    if !met.iter().any(|it| !replayer.log.attempts[it.attempt].uses.is_empty()) {
        let fastest = |enemy: &crate::model::Enemy| enemy.phases.iter().map(|phase| phase.speed).fold(1.0, f64::max);
        least = match replayer.moves[first.played].tuned {
            Some((_, enemy)) => (f64::from(least) / enemy.map_or(1.0, |it| fastest(&tuning.enemies[it]))) as u32,
            None => replayer.shortest_wind_up.min(least),
        };
    }
    Meetings {
        played: first.played,
        part: first.part,
        after_parry: first.after_parry,
        unblockable: first.unblockable,
        wind_up: (least, most),
        hits: met.len() as u32,
        responses: even_sample(met.iter().filter_map(response).collect()),
    }
}

/// The likeliest curve for the sizes of their errors, drawn towards the built-in one as far as they leave it open. It is
/// flat unless the errors speak against that.
fn learning<'a>(moves: impl Iterator<Item = (&'a Vec<&'a Meeting>, &'a Meetings)>, with: PlayedWith) -> Learning {
    const SETTLED: usize = 100;
    /// In the logarithm of the likelihood.
    const EVIDENCE: f64 = 1.0;
    const BUILT_IN: Learning = Learning { unease: 1.4, sights: 5.7 };
    // By the number of sights before: how many errors there are, and their sum.
    let mut errors = vec![(0.0, 0.0); SETTLED + 1];
    for (met, summary) in moves {
        for (seen, response) in met.iter().filter_map(|it| it.response).enumerate() {
            let Some((lead, usual)) = response.lead().zip(summary.usual_lead(matches!(response, Response::Dodge(_))))
            else {
                continue;
            };
            // A press on the usual tick was still somewhere within it, and a stray one must not decide the fit.
            let size = (f64::from(lead) - usual).abs().clamp(0.25, (0.25 * f64::from(with.rate)).max(0.25));
            let (count, sum) = &mut errors[seen.min(SETTLED)];
            (*count, *sum) = (*count + 1.0, *sum + size);
        }
    }
    let count = errors.iter().map(|it| it.0).sum::<f64>();
    let misfit = |curve: Learning| {
        let sights = errors.iter().zip(0..).filter(|(it, _)| it.0 > 0.0).map(|(it, seen)| (it, curve.factor(seen)));
        let (logs, sizes) = sights.fold((0.0, 0.0), |(logs, sizes), (&(count, sum), factor)| {
            (logs + count * libm::log(factor), sizes + sum / factor)
        });
        logs + count * libm::log(f64::max(sizes, 1e-9))
    };
    let cost = |curve: Learning| {
        let doubts = [curve.unease - BUILT_IN.unease, libm::log(curve.sights / BUILT_IN.sights) / 0.6];
        misfit(curve) + doubts.iter().map(|it| it * it / 2.0).sum::<f64>()
    };
    let speeds = [2.0, 3.0, 4.0, 5.7, 8.0, 11.0, 15.0, 21.0];
    let curves = (0..=15).flat_map(|step| speeds.map(|sights| Learning { unease: f64::from(step * 2) / 10.0, sights }));
    let best = curves.map(|curve| (cost(curve), curve)).min_by(|one, other| one.0.total_cmp(&other.0));
    best.filter(|&(_, curve)| misfit(Learning::NONE) - misfit(curve) > EVIDENCE)
        .map_or(Learning::NONE, |(_, curve)| curve)
}

/// Of many people an even sample is kept, from the least often parrying to the most. Also gives the place of each who is kept.
pub fn population(
    replayer: &Replayer,
    people: &BTreeMap<usize, Person>,
    played_with: PlayedWith,
) -> (Population, HashMap<usize, usize>) {
    let mut kept = Vec::from_iter(people.iter().filter(|(_, person)| !person.tester.meetings.is_empty()));
    let is_sample = kept.len() > Population::MOST_TESTERS;
    if is_sample {
        kept.sort_by(|one, other| {
            one.1.parries.share().partial_cmp(&other.1.parries.share()).expect("shares are numbers")
        });
        let sums = Vec::from_iter(kept.iter().scan(0, |sum, (_, it)| {
            *sum += u64::from(it.tester.weight);
            Some(*sum)
        }));
        let (count, total) = (Population::MOST_TESTERS as u64, sums[sums.len() - 1]);
        kept = (0..count)
            .map(|place| kept[sums.partition_point(|&sum| sum <= (2 * place + 1) * total / (2 * count))])
            .collect();
    }
    // Moves are numbered as they first appear, as they will be when the file is read again.
    let (mut moves, mut places) = (Vec::new(), HashMap::new());
    let mut renumbered = |(_, person): &(&usize, &Person)| {
        let mut tester = Tester { weight: if is_sample { 1 } else { person.tester.weight }, ..person.tester.clone() };
        tester.meetings.sort_by_key(Meetings::key);
        for met in &mut tester.meetings {
            met.played = *places.entry(met.played).or_insert_with(|| {
                moves.push(replayer.moves[met.played].met.clone());
                moves.len() - 1
            });
        }
        tester.meetings.sort_by_key(Meetings::key);
        tester
    };
    let testers = kept.iter().map(&mut renumbered).collect();
    (
        Population { played_with, is_bold: false, moves, testers },
        kept.iter().map(|(tester, _)| **tester).zip(0..).collect(),
    )
}
