//! The questions behind the bands and the solver.

use serde::{Deserialize, Serialize};

use super::question::{Answer, Asked, Question};
use super::{Editor, Workspace};
use crate::analysis::{self, Detail, Judge, Proposal, Slider, Snapshot, Sweep, Task, is_on_perfect_play};
use crate::host::Lane;
use crate::model::{Address, Param, Tuning};
use crate::sim::{Cancelled, Progress};

/// A number's band. Goals on perfect play are far slower than the rest, so it is first worked out without them.
#[derive(PartialEq, Serialize, Deserialize)]
struct Band<const WITH_PERFECT_PLAY: bool>(Address);

/// Each value has a band of its own, and the other numbers share one.
fn topic(key: &Address) -> &'static str {
    if let Address::Value(key) = key { key.name() } else { "" }
}

impl<const WITH_PERFECT_PLAY: bool> Question for Band<WITH_PERFECT_PLAY> {
    type Answer = Sweep;
    const LANE: Lane = Lane::Slow;

    fn topic(&self) -> &str {
        topic(&self.0)
    }

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Sweep, Cancelled> {
        let mut tuning = Tuning::clone(asked.tuning);
        tuning.goals.retain(|goal| WITH_PERFECT_PLAY || !is_on_perfect_play(goal));
        let (judge, slider) = (Judge::new(&tuning, asked.setup()), Slider::tried(&tuning, self.0.clone()));
        progress.plan(judge.runs_per_verdict() * slider.steps.len() as u64);
        analysis::sweep(&judge, &slider, Detail::Edges, asked.so_far, progress)
    }
}

/// Solves for the real rules, even while a mistake is switched on.
#[derive(PartialEq, Serialize, Deserialize)]
struct Solve {
    document: Snapshot,
    task: Task,
}

impl Question for Solve {
    type Answer = Proposal;
    const LANE: Lane = Lane::Slow;

    fn answer(&self, _: &Asked<Self>, progress: &Progress) -> Result<Proposal, Cancelled> {
        analysis::solve(&self.document, &self.task, progress)
    }
}

impl Editor {
    /// How a number's band stands. Those of the values are always asked for; [`Self::ask_for_band`] asks for another.
    pub fn sweep(&self, key: impl Into<Address>) -> Answer<Sweep> {
        let key = key.into();
        let first = self.questions.last::<Band<false>>(topic(&key));
        let mut answer = match self.questions.last::<Band<true>>(topic(&key)) {
            _ if !self.has_goal_on_perfect_play() || first.is_stale => first,
            whole if !whole.is_stale || whole.is_partial => whole,
            whole => Answer { latest: first.latest, is_partial: true, has_fallen_behind: false, ..whole },
        };
        answer.latest.take_if(|sweep| sweep.key != key);
        answer
    }

    /// Call it on every frame on which a number's band is on show.
    pub fn ask_for_band(&self, key: &Address) {
        // A drag of the number itself changes nothing that its band depends on.
        if !self.document.in_gesture() || self.sweep(key.clone()).latest.is_none() {
            self.ask_for_bands(std::slice::from_ref(key));
        }
    }

    pub(super) fn request_sweeps(&mut self) {
        let sliders = if self.focus.workspace == Workspace::Enemies { Vec::new() } else { self.sliders() };
        for key in Param::ALL.into_iter().filter(|key| !sliders.contains(key)) {
            self.questions.forget::<Band<false>>(key.name());
            self.questions.forget::<Band<true>>(key.name());
        }
        // Outdated searches would keep the threads from the first bands.
        for topic in sliders.iter().map(|key| key.name()).chain([""]) {
            if self.questions.last::<Band<false>>(topic).is_stale || !self.has_goal_on_perfect_play() {
                self.questions.forget::<Band<true>>(topic);
            }
        }
        self.ask_for_bands(&Vec::from_iter(sliders.into_iter().map(Address::Value)));
    }

    fn ask_for_bands(&self, keys: &[Address]) {
        let swept = |key: &Address| Vec::from_iter(if let Address::Value(key) = *key { Some(key) } else { None });
        let first = |key: &Address| self.questions.last::<Band<false>>(topic(key));
        // Started afresh at every step of a drag, no sweep would ever finish.
        for key in keys.iter().filter(|key| !self.document.in_gesture() || first(key).progress.is_none()) {
            self.answer_sweeping(&swept(key), Band::<false>(key.clone()));
        }
        if self.has_goal_on_perfect_play() && keys.iter().all(|key| !first(key).is_stale) {
            keys.iter().for_each(|key| drop(self.answer_sweeping(&swept(key), Band::<true>(key.clone()))));
        }
    }

    fn has_goal_on_perfect_play(&self) -> bool {
        self.shown.goals.iter().any(is_on_perfect_play)
    }

    pub fn proposal(&self) -> Answer<Proposal> {
        self.questions.last::<Solve>("")
    }

    /// Frees these enemies or, with none, the values that are not locked.
    pub(super) fn solve(&mut self, enemies: &[String]) {
        self.focus.swapped = false;
        self.refresh();
        self.dismiss_proposal();
        let values = self.shown.values.tunable().filter(|key| enemies.is_empty() && !self.focus.locked.contains(key));
        // An enemy's name may be a path to something else too.
        let is_theirs = |key: &Address| matches!(key, Address::Number(part, _) if part.enemy().is_some());
        let numbers = enemies.iter().flat_map(|name| self.shown.freed(name).unwrap_or_default()).filter(is_theirs);
        let free = values.map(Address::Value).chain(numbers).collect();
        let combination = Some(self.focus.variants.clone()).filter(|variants| !variants.is_empty());
        self.focus.mending = enemies.into();
        self.answer(Solve { document: self.document.tuning().clone().into(), task: Task { free, combination } });
    }

    pub(super) fn dismiss_proposal(&mut self) {
        self.questions.forget::<Solve>("");
    }
}
