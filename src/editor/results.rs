//! The questions that the editor asks itself, whichever panels are on show.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::files::Output;
use super::question::{Answer, Asked, Question};
use super::sides::{Sides, Stagings};
use super::{Editor, Focus};
use crate::analysis::{self, Baseline, Comparison, Finding, GoalResult};
use crate::model::{Goal, Habit, Param, Player, Tuning};
use crate::sim::perfect::Best;
use crate::sim::{Cancelled, Pick, Progress, Schedule, Setup, pick_run};

#[derive(PartialEq, Serialize, Deserialize)]
struct Goals;

impl Question for Goals {
    type Answer = Vec<(Goal, GoalResult)>;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        let judged = |tuning: &Tuning| {
            let verdict = analysis::verdict(tuning, asked.mistake, progress)?;
            Ok(Vec::from_iter(tuning.goals.iter().cloned().zip(verdict.goals)))
        };
        if asked.tuning.goals.iter().any(analysis::is_on_perfect_play) {
            let goals = asked.tuning.goals.iter().filter(|goal| !analysis::is_on_perfect_play(goal)).cloned().collect();
            (asked.so_far)(judged(&Tuning { goals, ..asked.tuning.clone() })?);
        }
        judged(asked.tuning)
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Findings {
    fight: usize,
}

impl Question for Findings {
    type Answer = Vec<Finding>;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Self::Answer, Cancelled> {
        analysis::findings(asked.tuning, &asked.tuning.fights[self.fight], &asked.setup(), &[], progress)
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
struct PickedRun {
    fight: usize,
    player: Player,
    habit: Habit,
    pick: Pick,
}

impl Question for PickedRun {
    type Answer = u32;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<u32, Cancelled> {
        let fight = Schedule::of(asked.tuning, &asked.tuning.fights[self.fight]);
        pick_run(&fight, &Setup { habit: self.habit, ..asked.setup() }, self.player, self.pick, progress)
    }
}

#[derive(Serialize, Deserialize)]
struct PerfectPlay {
    /// The fight, the run and the baseline, from which the stagings follow.
    of: (usize, u32, Option<Baseline>),
    stagings: Stagings,
}

impl PartialEq for PerfectPlay {
    fn eq(&self, other: &Self) -> bool {
        self.of == other.of
    }
}

impl Question for PerfectPlay {
    type Answer = Sides<Best>;

    fn answer(&self, _: &Asked<Self>, progress: &Progress) -> Result<Sides<Best>, Cancelled> {
        self.stagings.search(progress)
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Compare {
    fight: Option<usize>,
    rival: Baseline,
}

impl Question for Compare {
    type Answer = Comparison;

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Comparison, Cancelled> {
        analysis::compare(asked.tuning, &self.rival, asked.mistake, self.fight.as_slice(), progress)
    }
}

impl Editor {
    /// Starts the work if the inputs have changed. Panels call it on every frame on which they need the answer.
    pub fn answer<Q: Question>(&self, question: Q) -> Answer<Q::Answer> {
        self.questions.ask(question, &[])
    }

    /// As [`Self::answer`], for work that moves `params` itself and so need not start again when they change.
    pub fn answer_sweeping<Q: Question>(&self, params: &[Param], question: Q) -> Answer<Q::Answer> {
        self.questions.ask(question, params)
    }

    pub fn goal_results(&self) -> Answer<Vec<(Goal, GoalResult)>> {
        self.questions.last::<Goals>("")
    }

    /// For the fight on show.
    pub fn findings(&self) -> Answer<Vec<Finding>> {
        self.questions.last::<Findings>("")
    }

    /// For the fight and the run on show.
    pub fn perfect_play(&self) -> Answer<Sides<Best>> {
        self.questions.last::<PerfectPlay>("")
    }

    pub fn comparison(&self) -> Answer<Comparison> {
        self.questions.last::<Compare>("")
    }

    pub(super) fn picked_run(&self) -> Option<Arc<u32>> {
        self.questions.last::<PickedRun>("").latest
    }

    pub(super) fn cancel_work(&mut self) {
        self.dismiss_proposal();
        self.cancel_output();
        self.questions.cancel();
    }

    /// So that none of another document's results is shown, even dimmed.
    pub(super) fn clear_results(&mut self) {
        self.questions.forget_all_but::<Output>();
    }

    /// Starts whatever the inputs have outdated.
    pub(super) fn request_results(&mut self) {
        // A kit shows no figure, and its frames must not wait for any.
        if self.sparring.kit.is_some() {
            return;
        }
        if self.questions.follow(&self.shown, self.focus.mistake) {
            self.dismiss_proposal();
        }
        let fight = Some(self.focus.fight).filter(|&fight| fight < self.shown.fights.len());
        self.answer(Goals);
        self.ask_or_forget(fight.map(|fight| Findings { fight }));
        self.request_picked_run();
        self.ask_or_forget(self.rival.clone().map(|rival| Compare { fight, rival }));
        let of = || (self.focus.fight, self.run_shown(), self.rival.clone());
        self.ask_or_forget(self.replay.to_search.clone().map(|stagings| PerfectPlay { of: of(), stagings }));
        self.request_sweeps();
    }

    fn ask_or_forget<Q: Question>(&mut self, question: Option<Q>) {
        match question {
            Some(question) => drop(self.answer(question)),
            None => self.questions.forget::<Q>(""),
        }
    }

    fn request_picked_run(&mut self) {
        let Focus { fight, player, habit, pick, mistake, run, .. } = self.focus;
        let varies = |fight| Setup::new(&self.shown, mistake).has_run_to_pick(fight, player);
        if run.is_some() || !self.shown.fights.get(fight).is_some_and(varies) {
            self.questions.forget::<PickedRun>("");
        // During a drag the same run stays on show, so that only the drag changes the picture.
        } else if !self.document.in_gesture() {
            self.answer(PickedRun { fight, player, habit, pick });
        }
    }
}
