//! The figures of one tester, of one move, or of everyone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::fit::Fit;
use super::meeting::{Meeting, middle_lead};
use super::people::Way;
use super::share::{Share, Tally};
use crate::model::{Learning, PlayedWith};
use crate::units::ticks;

/// Seconds before the hit that the windows and the histograms reach, and seconds after it.
const BEFORE: f64 = 0.5;
const AFTER: f64 = 0.25;

/// The bars of every histogram of a study.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bars {
    /// In each bar.
    pub ticks: u32,
    /// How many bars lie before the hit's tick, and how many there are.
    pub before: usize,
    pub count: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    /// For a move, where the log names it.
    pub enemy: String,
    pub hits: usize,
    /// Of the hits that could be parried.
    pub parried: Share,
    /// The same, for the fitted testers and for the average player.
    pub predicted: Option<f64>,
    pub built_in: Option<f64>,
    pub way: Way,
    /// For a tester.
    pub learning: Option<Learning>,
    /// The hits whose last press came within the tuning's window, whatever came of it.
    pub in_window: Tally,
    /// The hits with no press near them and no button held.
    pub lapses: Share,
    pub fit: Option<Fit>,
    /// The presses in each bar.
    pub histogram: Vec<u32>,
}

impl Bars {
    pub(super) fn at(rate: u32) -> Self {
        let ticks = rate.div_ceil(60);
        let [before, after] = [BEFORE, AFTER].map(|seconds| ticks::in_length(seconds, rate).div_ceil(ticks) as usize);
        Self { ticks, before, count: before + after }
    }

    /// The bar for a press this many ticks after the hit. The two at the ends take whatever lies beyond them.
    fn holding(self, ticks: f64) -> usize {
        (((ticks.round() / f64::from(self.ticks)).floor() + self.before as f64) as usize).min(self.count - 1)
    }
}

/// How many ticks into the window, counted back from the hit, the last press came.
fn depth(meeting: &Meeting, tuned: PlayedWith) -> Option<u32> {
    meeting.timing.lead?.checked_sub(tuned.raise).filter(|&depth| depth > 0)
}

/// For each window from 1 tick up, the share of hits whose last press came within it.
pub(super) fn windows(meetings: &[&Meeting], tuned: PlayedWith) -> Vec<f64> {
    let mut counts = vec![0_usize; ticks::in_length(BEFORE, tuned.rate).max(tuned.window) as usize];
    for depth in meetings.iter().filter_map(|meeting| depth(meeting, tuned)) {
        counts.get_mut(depth as usize - 1).into_iter().for_each(|count| *count += 1);
    }
    let share = |within: &mut usize, count: usize| {
        *within += count;
        Some(*within as f64 / meetings.len().max(1) as f64)
    };
    counts.into_iter().scan(0, share).collect()
}

impl Group {
    pub(super) fn of(name: &str, meetings: &[&Meeting], tuned: PlayedWith, played: PlayedWith) -> Self {
        let (rate, bars) = (f64::from(tuned.rate), Bars::at(tuned.rate));
        let (mut by_tester, mut in_window) = (BTreeMap::<usize, [Tally; 2]>::new(), Tally::default());
        let (mut errors, mut histogram) = (Vec::new(), vec![0; bars.count]);
        for meeting in meetings {
            let [parried, lapses] = by_tester.entry(meeting.tester).or_default();
            parried.note(meeting.parried);
            lapses.note(Some(meeting.timing.is_lapse));
            in_window.note(Some(depth(meeting, tuned).is_some_and(|depth| depth <= tuned.window)));
            if let Some(offset) = meeting.timing.offset {
                errors.push((offset + middle_lead(played.raise, played.window) / rate, meeting.tester));
                histogram[bars.holding(offset * rate)] += 1;
            }
        }
        let [parried, lapses] = [0, 1].map(|figure| Share::across(by_tester.values().map(|tallies| tallies[figure])));
        Self {
            name: name.into(),
            enemy: String::new(),
            hits: meetings.len(),
            parried,
            predicted: None,
            built_in: None,
            way: Way::of(meetings.iter().copied(), played),
            learning: None,
            in_window,
            lapses,
            fit: Fit::across(errors),
            histogram,
        }
    }
}
