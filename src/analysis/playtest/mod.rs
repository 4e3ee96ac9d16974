//! What real people did in a game's log, whether the game kept to the rules, and a player who plays as they did.

mod fit;
mod group;
mod meeting;
mod mismatch;
mod people;
mod prediction;
mod record;
mod replay;
mod share;
mod sides;

pub use fit::{ENOUGH_PRESSES, FARTHEST_ATTEMPT, Fit};
pub use group::{Bars, Group};
pub use mismatch::{Cause, Mismatch};
pub use people::{Fitted, Way, put_testers_in_goals, stand_in_for};
pub use record::{Entry, log_header, log_rows};
pub use replay::{Replayer, Staged};
pub use share::{Difference, Share, Tally};
pub use sides::Sides;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::format::table::log::{Ending, Log};
use crate::model::{MeasuredTiming, PlayedWith, Player, Response, Skill, Tuning};
use crate::sim::{Cancelled, HitOutcome, Kit, Progress, Setup};
use crate::units::ticks;
use meeting::Meeting;
use people::Person;
use prediction::{Prediction, Predictor};

/// The built-in players are off where they miss the testers by this share, and by more than noise.
const FAR_OFF: f64 = 0.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study {
    /// The tuning's lengths.
    pub tuned: PlayedWith,
    pub bars: Bars,
    /// How many the figures are of, and how many were left out for dropped frames.
    pub attempts: usize,
    pub dropped: usize,
    /// Where a log has several sides and only some were played under this tuning's rules: those.
    pub own_sides: Vec<String>,
    /// The named moves that the tuning lacks, which are taken for plain ones.
    pub unknown_moves: Vec<String>,
    pub everyone: Group,
    /// Those who met a hit, in the log's order.
    pub testers: Vec<Group>,
    /// The least often parried first; none if the log names no move.
    pub moves: Vec<Group>,
    pub wins: Wins,
    /// For each window from 1 tick up, the share of hits whose last press came within it.
    pub windows: Vec<f64>,
    /// The share that the logged presses parry under this tuning's values.
    pub replayed: Option<f64>,
    /// How many hits have an outcome in the log.
    pub judged: usize,
    pub mismatches: Vec<Mismatch>,
    pub causes: Vec<Cause>,
    pub sides: Vec<Sides>,
    pub fitted: Result<Fitted, Shortfall>,
    /// The figure in which the average player is far from the testers, if there is one.
    pub off: Option<Figure>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Wins {
    /// Of the attempts that have an ending.
    pub observed: Share,
    pub predicted: Option<f64>,
    pub built_in: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Figure {
    Parries,
    Wins,
}

/// A log that is too small to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shortfall {
    /// The hits that something was done about.
    pub answered: usize,
    /// How many more attempts like those so far it needs; none while no hit has been answered.
    pub attempts: Option<usize>,
}

/// What came of replaying one side's attempts.
#[derive(Default)]
struct Side {
    attempts: Vec<usize>,
    judged: usize,
    mismatches: Vec<Mismatch>,
    replayed: Tally,
}

impl Study {
    pub fn of(log: &Log, tuning: &Tuning, progress: &Progress) -> Result<Self, Cancelled> {
        let (replayer, setup) = (Replayer::new(log, tuning), Setup::new(tuning, None));
        progress.plan(prediction::WORK);
        let (meetings, mut sides) = replay_all(&replayer, &setup, progress)?;
        let is_sound = |&index: &usize| !log.attempts[index].has_dropped_frames;
        let sound = Vec::from_iter((0..log.attempts.len()).filter(is_sound));
        let compared = Sides::of(log, &sound, &meetings);

        let all_sides = sides.len();
        let wrong = |side: &Side| side.mismatches.len() as f64 / side.judged.max(1) as f64;
        let least_wrong = sides.values().map(wrong).fold(f64::MAX, f64::min);
        sides.retain(|_, side| wrong(side) <= least_wrong);
        let meetings =
            Vec::from_iter(meetings.into_iter().filter(|it| sides.contains_key(&log.attempts[it.attempt].side)));
        let played = Vec::from_iter(sides.values().flat_map(|side| side.attempts.iter().copied()));
        let attempts = Vec::from_iter(played.iter().copied().filter(is_sound));

        let rate = tuning.tick_rate;
        let [raise, window] =
            [tuning.values.raise_time, tuning.values.parry_window].map(|it| ticks::in_length(it, rate));
        let tuned = PlayedWith { rate, raise, window, invulnerable: Kit::new(&tuning.hero, rate).invulnerable() };
        let mismatches = Vec::from_iter(sides.values_mut().flat_map(|side| std::mem::take(&mut side.mismatches)));
        let window = if mismatches.is_empty() { window } else { people::played_window(&meetings, raise, window, rate) };
        let all = Vec::from_iter(&meetings);
        let mut study = Self {
            tuned,
            bars: Bars::at(rate),
            attempts: attempts.len(),
            dropped: log.attempts.len() - sound.len(),
            own_sides: sides.keys().filter(|_| sides.len() < all_sides).map(|&side| log.sides[side].clone()).collect(),
            unknown_moves: replayer
                .moves
                .iter()
                .filter(|it| it.tuned.is_none() && !it.met.name.is_empty())
                .map(|it| it.met.name.clone())
                .collect(),
            everyone: Group::of("Everyone", &all, tuned, PlayedWith { window, ..tuned }),
            testers: Vec::new(),
            moves: Vec::new(),
            wins: Wins { observed: wins(log, &attempts), ..Wins::default() },
            windows: group::windows(&all, tuned),
            replayed: Tally::sum(sides.values().map(|side| side.replayed)).share(),
            judged: sides.values().map(|side| side.judged).sum(),
            causes: if mismatches.is_empty() {
                Vec::new()
            } else {
                replayer.causes(&played, &setup, window, progress)?
            },
            mismatches,
            sides: compared,
            fitted: Err(Shortfall::of(&meetings, attempts.len())),
            off: None,
        };
        study.fit(&replayer, (&meetings, &attempts), PlayedWith { window, ..tuned }, progress)?;
        Ok(study)
    }

    fn fit(
        &mut self,
        replayer: &Replayer,
        (meetings, attempts): (&[Meeting], &[usize]),
        played: PlayedWith,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let (log, mut people) = (replayer.log, BTreeMap::new());
        for (tester, own) in grouped(meetings, |it| it.tester) {
            progress.advance(own.len() as u64)?;
            let person = Person::fit(replayer, &own, played);
            let group = Group::of(&log.testers[tester], &own, self.tuned, played);
            self.testers.push(Group { way: person.way, learning: Some(person.tester.learning), ..group });
            people.insert(tester, person);
        }
        let has_names = replayer.moves.iter().any(|it| !it.met.name.is_empty());
        let mut moves = BTreeMap::new();
        for (place, own) in grouped(meetings, |it| it.played).into_iter().filter(|_| has_names) {
            let met = &replayer.moves[place].met;
            moves.insert(place, Group { enemy: met.enemy.clone(), ..Group::of(&met.name, &own, self.tuned, played) });
        }
        if self.fitted.as_ref().is_err_and(|it| it.answered >= ENOUGH_PRESSES) {
            let (mut population, places) = people::population(replayer, &people, played);
            let setup = Setup::new(replayer.tuning, None);
            let timing = self.timing();
            let setup =
                Setup { players: crate::model::PlayerSettings { testers: Some(timing), ..setup.players }, ..setup };
            let mut predictor = Predictor::new(replayer, attempts, &setup, (&population, &places));
            let mut testers = predictor.predict(Player::Testers, false, progress)?;
            if testers.win_share.is_some() {
                predictor.make_testers_bold();
                let bold = predictor.predict(Player::Testers, false, progress)?;
                population.is_bold = self.miss(&bold, &moves) < self.miss(&testers, &moves);
                testers = if population.is_bold { bold } else { testers };
            }
            let average = predictor.predict(Player::Average, false, progress)?;
            let newcomer = if predictor.has_encounter() {
                predictor.predict(Player::Average, true, progress)?
            } else {
                average.clone()
            };
            for (&place, group) in &mut moves {
                (group.predicted, group.built_in) = (testers.moves[place].share(), average.moves[place].share());
            }
            (self.everyone.predicted, self.everyone.built_in) = (testers.parry_share, average.parry_share);
            (self.wins.predicted, self.wins.built_in) = (testers.win_share, average.win_share);
            let parries = is_off(self.everyone.parried, [average.parry_share, newcomer.parry_share]);
            let wins = is_off(self.wins.observed, [average.win_share, newcomer.win_share]);
            let off = parries.then_some(Figure::Parries).or(wins.then_some(Figure::Wins));
            self.off = off.filter(|_| !self.is_of_other_values());
            self.fitted = Ok(Fitted { timing, population });
        }
        self.moves = moves.into_values().collect();
        self.moves.sort_by(|one, other| {
            let [one, other] = [one, other].map(|group| group.parried.tally.share().unwrap_or(f64::INFINITY));
            one.total_cmp(&other)
        });
        Ok(())
    }

    /// Whether so many outcomes differ from the rules that the log cannot be held against this tuning's players.
    pub fn is_of_other_values(&self) -> bool {
        const ONE_IN: usize = 20;
        ONE_IN * self.mismatches.len() > self.judged
    }

    /// How far a prediction is from the log. Parries rest on many more cases than wins, and count for more.
    fn miss(&self, prediction: &Prediction, moves: &BTreeMap<usize, Group>) -> f64 {
        const WORTH_OF_PARRIES: f64 = 8.0;
        let gap = |observed: Share, predicted: Option<f64>| {
            observed.tally.share().zip(predicted).map_or(0.0, |(one, other)| (one - other).abs())
        };
        let by_move = moves
            .iter()
            .map(|(&place, it)| it.parried.tally.of as f64 * gap(it.parried, prediction.moves[place].share()));
        let parries = by_move.sum::<f64>() / self.everyone.parried.tally.of.max(1) as f64;
        WORTH_OF_PARRIES * parries + gap(self.wins.observed, prediction.win_share)
    }

    /// People who only hold the guard show no timing, and get the average player's.
    fn timing(&self) -> MeasuredTiming {
        let lapse = self.everyone.lapses.tally.share();
        let average = MeasuredTiming { bias: 0.0, spread: Skill::AVERAGE.spread, lapse: None, attempts: 0 };
        self.everyone.fit.map_or(average, |fit| fit.timing(lapse))
    }
}

/// The meetings of the attempts without dropped frames, and what came of each side.
fn replay_all(
    replayer: &Replayer,
    setup: &Setup,
    progress: &Progress,
) -> Result<(Vec<Meeting>, BTreeMap<usize, Side>), Cancelled> {
    let attempts = &replayer.log.attempts;
    progress.plan(attempts.iter().map(|attempt| 2 * attempt.hits.len() as u64).sum());
    let (mut all, mut sides) = (Vec::new(), BTreeMap::<usize, Side>::new());
    for (index, attempt) in attempts.iter().enumerate() {
        progress.advance(attempt.hits.len() as u64)?;
        let (meetings, trace) = meeting::meetings(replayer, index, setup);
        let trace = if trace.rate == replayer.rate() { trace } else { replayer.replay(attempt, setup, 0) };
        let side = sides.entry(attempt.side).or_default();
        side.attempts.push(index);
        side.judged += attempt.hits.iter().filter(|hit| hit.outcome.is_some()).count();
        side.mismatches.extend(replayer.mismatches(index, &trace));
        if !attempt.has_dropped_frames {
            let parried =
                trace.hits.iter().map(|hit| hit.strike.parryable().then_some(hit.outcome == HitOutcome::Parried));
            parried.for_each(|parried| side.replayed.note(parried));
            all.extend(meetings);
        }
    }
    Ok((all, sides))
}

fn grouped(meetings: &[Meeting], key: impl Fn(&Meeting) -> usize) -> BTreeMap<usize, Vec<&Meeting>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    meetings.iter().for_each(|meeting| groups.entry(key(meeting)).or_default().push(meeting));
    groups
}

fn wins(log: &Log, attempts: &[usize]) -> Share {
    let mut by_tester = vec![Tally::default(); log.testers.len()];
    for attempt in attempts.iter().map(|&index| &log.attempts[index]) {
        by_tester[attempt.tester].note(attempt.ending.map(|ending| ending == Ending::Won));
    }
    Share::across(by_tester.into_iter())
}

/// The testers may have known the fight or been new to it, so anything between those two predictions is near.
fn is_off(observed: Share, [knowing, new]: [Option<f64>; 2]) -> bool {
    let (Some(share), Some(knowing), Some(new)) = (observed.tally.share(), knowing, new) else { return false };
    let (nearest, [low, high]) = (share.clamp(knowing.min(new), knowing.max(new)), observed.tally.range());
    (nearest - share).abs() >= FAR_OFF && !(low..=high).contains(&nearest)
}

impl Shortfall {
    fn of(meetings: &[Meeting], attempts: usize) -> Self {
        let answered = meetings.iter().filter(|it| it.response.is_some_and(|it| it != Response::Missed)).count();
        let lacking = ENOUGH_PRESSES.saturating_sub(answered);
        Self { answered, attempts: (answered > 0).then(|| (lacking * attempts).div_ceil(answered)) }
    }
}
