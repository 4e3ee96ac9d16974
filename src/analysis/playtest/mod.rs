//! Where real presses fell around the hits of a playtest.

mod fit;

pub use fit::{ENOUGH_ATTEMPTS, FARTHEST_ATTEMPT, Fit, share_interval};

use crate::format::table::log::{Attempt, Hit, Log, nearest};
use crate::model::{MeasuredTiming, Tuning};
use crate::sim::parry_aim;
use crate::units::number::rounded;
use crate::units::ticks;

/// What goes with the shares of other windows, wherever they are shown.
pub const ADAPTING: &str = "These are the same presses held against other windows. People would adapt to another \
                            window, so a real change would differ.";
/// Seconds before the hit that the windows and the histograms reach, and seconds after it.
const BEFORE: f64 = 0.5;
const AFTER: f64 = 0.25;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Study {
    pub rate: u32,
    /// The tuning's parry window, in ticks.
    pub window: u32,
    pub everyone: Group,
    /// Those who met a hit, in the log's order.
    pub testers: Vec<Group>,
    /// The least often parried first; none if the log names no move.
    pub moves: Vec<Group>,
    /// For each window from 1 tick up, the share of hits whose last press came that early or less.
    pub windows: Vec<f64>,
    pub bars: Bars,
}

/// The bars of every histogram of a study.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Bars {
    /// In each bar.
    pub ticks: u32,
    /// How many bars lie before the hit's tick, and how many there are.
    pub before: usize,
    pub count: usize,
}

/// The hits that one tester met, or those of one move.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Group {
    pub name: String,
    pub hits: usize,
    /// Those whose last press came within the tuning's window.
    pub parried: usize,
    /// Those with no press near them and no button held.
    pub lapses: usize,
    pub fit: Option<Fit>,
    /// The attempts in each bar.
    pub histogram: Vec<u32>,
    errors: Vec<f64>,
}

/// How one hit was met.
struct Meeting {
    played: usize,
    /// Seconds from the hit to the press that was meant for it.
    attempt: Option<f64>,
    /// Ticks from the last press to the hit.
    lead: Option<f64>,
    is_lapse: bool,
}

impl Study {
    pub fn of(log: &Log, tuning: &Tuning) -> Self {
        let (rate, window) = (tuning.tick_rate, ticks::in_length(tuning.values.parry_window, tuning.tick_rate));
        let (per_second, bars) = (f64::from(rate), Bars::at(rate));
        let aim = parry_aim(0, window) / per_second;
        let group = |name: &String| Group { name: name.clone(), histogram: vec![0; bars.count], ..Group::default() };
        let mut testers = Vec::from_iter(log.testers.iter().map(group));
        let mut moves = Vec::from_iter(log.moves.iter().map(|played| group(&played.name)));
        let mut everyone = group(&"Everyone".into());
        let mut leads = vec![0_usize; ticks::in_length(BEFORE, rate).max(window) as usize + 1];
        for session in &log.attempts {
            for meeting in meetings(session, aim, per_second) {
                if let Some(count) = meeting.lead.and_then(|lead| leads.get_mut(lead as usize)) {
                    *count += 1;
                }
                let is_parried = meeting.lead.is_some_and(|lead| (1.0..=f64::from(window)).contains(&lead));
                for group in [&mut everyone, &mut testers[session.tester], &mut moves[meeting.played]] {
                    group.hits += 1;
                    group.parried += usize::from(is_parried);
                    group.lapses += usize::from(meeting.is_lapse);
                    if let Some(offset) = meeting.attempt {
                        group.errors.push(offset - aim);
                        group.histogram[bars.holding(offset * per_second)] += 1;
                    }
                }
            }
        }
        testers.retain(|group| group.hits > 0);
        if log.moves.iter().all(|played| played.name.is_empty()) {
            moves.clear();
        }
        for group in testers.iter_mut().chain(&mut moves).chain([&mut everyone]) {
            group.fit = Fit::of(&std::mem::take(&mut group.errors));
        }
        moves.sort_by(|one, other| one.parry_share().total_cmp(&other.parry_share()));
        let share = |parried: &mut usize, count: &usize| {
            *parried += count;
            Some(*parried as f64 / everyone.hits as f64)
        };
        let windows = leads[1..].iter().scan(0, share).collect();
        Self { rate, window, everyone, testers, moves, windows, bars }
    }

    /// The player `testers`: everyone's presses together.
    pub fn timing(&self) -> Option<MeasuredTiming> {
        Some(self.everyone.fit?.timing(Some(self.everyone.lapse())))
    }

    /// Says so when there are too few presses to build on.
    pub fn doubt(&self) -> Option<String> {
        let attempts = self.everyone.attempts();
        (attempts < ENOUGH_ATTEMPTS).then(|| {
            format!("only {attempts} of the hits had a press near them; a fit needs {ENOUGH_ATTEMPTS} to say much")
        })
    }
}

impl Bars {
    fn at(rate: u32) -> Self {
        let ticks = rate.div_ceil(60);
        let [before, after] = [BEFORE, AFTER].map(|seconds| ticks::in_length(seconds, rate).div_ceil(ticks) as usize);
        Self { ticks, before, count: before + after }
    }

    /// The bar for a press this many ticks after the hit. The two at the ends take whatever lies beyond them.
    fn holding(self, ticks: f64) -> usize {
        (((ticks.round() / f64::from(self.ticks)).floor() + self.before as f64) as usize).min(self.count - 1)
    }
}

impl Group {
    pub fn title(&self) -> &str {
        if self.name.is_empty() { "(no name)" } else { &self.name }
    }

    pub fn attempts(&self) -> usize {
        self.fit.map_or(0, |fit| fit.attempts)
    }

    pub fn parry_share(&self) -> f64 {
        self.parried as f64 / self.hits.max(1) as f64
    }

    pub fn lapse(&self) -> f64 {
        self.lapses as f64 / self.hits.max(1) as f64
    }

    /// Its figures under [`Self::TITLES`].
    pub fn words(&self) -> [String; 5] {
        let share = |count: usize| {
            let [low, high] = share_interval(count, self.hits).map(|end| rounded(end * 100.0, 0));
            format!("{}% ({low}–{high})", rounded(count as f64 * 100.0 / self.hits.max(1) as f64, 0))
        };
        let [bias, spread] =
            self.fit.map_or(["–".into(), "–".into()], |fit| [fit.bias_words(), fit.spread_words()]);
        [self.hits.to_string(), share(self.parried), bias, spread, share(self.lapses)]
    }

    pub const TITLES: [&str; 5] = ["Hits", "In the window", "Usual press", "Spread", "No press"];
}

/// `aim` is the middle of the window, in seconds from the hit.
fn meetings(session: &Attempt, aim: f64, rate: f64) -> Vec<Meeting> {
    /// Times written to the millisecond are this far from their tick at most.
    const ROUNDING: f64 = 0.0011;
    let presses = Vec::from_iter(session.presses.iter().map(|press| press.down));
    let releases = Vec::from_iter(session.presses.iter().filter_map(|press| press.up));
    let hits = Vec::from_iter(session.hits.iter().map(|hit| hit.time));
    let mut attempts: Vec<Option<f64>> = vec![None; hits.len()];
    for &press in &presses {
        let Some(index) = nearest(&hits, press - aim) else { break };
        let miss = |offset: f64| (offset - aim).abs();
        let offset = press - hits[index];
        if miss(offset) <= attempts[index].map_or(FARTHEST_ATTEMPT, miss) {
            attempts[index] = Some(offset);
        }
    }
    let on_tick = |offset: f64| (offset * rate).round() / rate;
    let is_in_ticks = attempts.iter().flatten().all(|&offset| (on_tick(offset) - offset).abs() <= ROUNDING);
    let events = session.hits.iter();
    let last_by = |times: &[f64], time: f64| times[..times.partition_point(|&other| other <= time)].last().copied();
    let meeting = |(hit, attempt): (&Hit, Option<f64>)| {
        let last_press = last_by(&presses, hit.time);
        // A log without releases does not say that the button stayed down.
        let is_held = !releases.is_empty() && last_press > last_by(&releases, hit.time);
        let has_press_near = nearest(&presses, hit.time + aim)
            .is_some_and(|it| (presses[it] - hit.time - aim).abs() <= FARTHEST_ATTEMPT);
        Meeting {
            played: hit.played,
            attempt: attempt.map(|offset| if is_in_ticks { on_tick(offset) } else { offset }),
            lead: last_press.map(|press| ((hit.time - press) * rate).round()),
            is_lapse: !is_held && !has_press_near,
        }
    };
    events.zip(attempts).map(meeting).collect()
}
