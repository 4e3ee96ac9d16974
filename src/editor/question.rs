//! The one way to have something worked out in the background. New inputs cancel the work, and a late answer is dropped.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::analysis::{Slider, Snapshot};
use crate::host::{Arrival, Lane, Plain, Running, SoFar, Stopwatch, Waker, Work, Workers};
use crate::model::{Param, Tuning, Values};
use crate::sim::{Cancelled, Mistake, Progress, Setup};

/// Something to work out about the tuning on show.
pub trait Question: PartialEq + Plain {
    type Answer: Plain;

    /// Work that takes more than a moment goes in the slow lane.
    const LANE: Lane = Lane::Quick;

    /// Questions of one type replace each other, unless their topics differ.
    fn topic(&self) -> &str {
        ""
    }

    fn answer(&self, asked: &Asked<Self>, progress: &Progress) -> Result<Self::Answer, Cancelled>;
}

/// What every question is asked about. Anything else that its answer depends on belongs in the question.
pub struct Asked<'a, Q: Question> {
    pub tuning: &'a Tuning,
    pub mistake: Option<Mistake>,
    /// Shows the answer as far as it has come, in place of the one before.
    pub so_far: SoFar<'a, Q::Answer>,
}

impl<Q: Question> Asked<'_, Q> {
    pub fn setup(&self) -> Setup {
        Setup::new(self.tuning, self.mistake)
    }
}

pub struct Answer<T> {
    /// The last to come in. While it is stale, it is for earlier inputs or is only a part.
    pub latest: Option<Arc<T>>,
    pub is_stale: bool,
    /// Whether `latest` is a part of the answer for the present inputs.
    pub is_partial: bool,
    /// Stale, and nothing has come for a while, so that it cannot be said to be following its inputs.
    pub has_fallen_behind: bool,
    /// From 0 to 1, while the work runs.
    pub progress: Option<f32>,
}

impl<T> Answer<T> {
    /// The whole answer for the present inputs, if it is in.
    pub fn fresh(self) -> Option<Arc<T>> {
        self.latest.filter(|_| !self.is_stale)
    }
}

/// Stands for all that an answer depends on, but for its question.
#[derive(Clone, Copy, PartialEq)]
struct Inputs {
    /// Rises when anything but the values changes what would be measured.
    context: u64,
    values: Values,
    mistake: Option<Mistake>,
}

/// Every question that has been asked, each with its work and its last answer.
pub struct Questions {
    jobs: RefCell<HashMap<(TypeId, String), Box<dyn AnyJob>>>,
    inputs: Inputs,
    tuning: Arc<Tuning>,
    pub(super) workers: Workers,
}

impl Questions {
    pub(super) fn new(waker: Waker) -> Self {
        let inputs = Inputs { context: 0, values: Values::default(), mistake: None };
        Self { jobs: RefCell::default(), inputs, tuning: Arc::default(), workers: Workers::new(waker) }
    }

    /// Sets what is asked about from now on. Returns whether that outdates the answers.
    pub(super) fn follow(&mut self, tuning: &Arc<Tuning>, mistake: Option<Mistake>) -> bool {
        let same = Arc::ptr_eq(&self.tuning, tuning) || measured(&self.tuning) == measured(tuning);
        let inputs = Inputs { context: self.inputs.context + u64::from(!same), values: tuning.values, mistake };
        self.tuning = tuning.clone();
        std::mem::replace(&mut self.inputs, inputs) != inputs
    }

    /// Starts the work if the inputs have changed. It moves the values in `swept` itself, so of those it depends only
    /// on how far their sliders reach.
    pub(super) fn ask<Q: Question>(&self, question: Q, swept: &[Param]) -> Answer<Q::Answer> {
        let sweeping = |values: Values, &key| values.with(key, Slider::identity(&self.tuning, key));
        let inputs = Inputs { values: swept.iter().fold(self.inputs.values, sweeping), ..self.inputs };
        let mut jobs = self.jobs.borrow_mut();
        let job = jobs.entry(place::<Q>(question.topic())).or_insert_with(|| Box::new(Job::<Q>::default()));
        let job: &mut Job<Q> = (&mut **job as &mut dyn Any).downcast_mut().expect("jobs are kept by type");
        job.want((inputs, Arc::new(question).into()), |question| {
            self.workers.start(Posed { question, tuning: self.tuning.clone().into(), mistake: inputs.mistake }, Q::LANE)
        });
        job.answer()
    }

    /// How the last question of this type and topic stands. It starts nothing.
    pub(super) fn last<Q: Question>(&self, topic: &str) -> Answer<Q::Answer> {
        let jobs = self.jobs.borrow();
        let job = jobs.get(&place::<Q>(topic)).and_then(|job| (&**job as &dyn Any).downcast_ref::<Job<Q>>());
        job.unwrap_or(&Job::default()).answer()
    }

    /// Stops the work, and drops its answer.
    pub(super) fn forget<Q: Question>(&mut self, topic: &str) {
        self.jobs.get_mut().remove(&place::<Q>(topic));
    }

    pub(super) fn forget_all_but<Q: Question>(&mut self) {
        self.jobs.get_mut().retain(|(kind, _), _| *kind == TypeId::of::<Q>());
    }

    /// How far the running work has come, if there is any.
    pub fn progress(&self) -> Option<f32> {
        self.jobs.borrow().values().filter_map(|job| job.progress()).reduce(f32::min)
    }

    pub fn was_cancelled(&self) -> bool {
        self.jobs.borrow().values().any(|job| job.was_cancelled())
    }

    pub(super) fn poll(&mut self) {
        self.jobs.get_mut().values_mut().for_each(|job| job.poll());
    }

    pub(super) fn cancel(&mut self) {
        self.jobs.get_mut().values_mut().for_each(|job| job.cancel());
    }

    /// Lets cancelled work be asked for again.
    pub(super) fn resume(&mut self) {
        self.jobs.get_mut().values_mut().for_each(|job| job.resume());
    }
}

fn place<Q: Question>(topic: &str) -> (TypeId, String) {
    (TypeId::of::<Q>(), topic.into())
}

/// A question with all that it is about.
#[derive(Serialize, Deserialize)]
struct Posed<Q> {
    question: Snapshot<Q>,
    tuning: Snapshot,
    mistake: Option<Mistake>,
}

impl<Q: Question> Work for Posed<Q> {
    type Output = Q::Answer;

    fn run(&self, progress: &Progress, so_far: SoFar<Q::Answer>) -> Result<Q::Answer, Cancelled> {
        self.question.answer(&Asked { tuning: &self.tuning, mistake: self.mistake, so_far }, progress)
    }
}

type Key<Q> = (Inputs, Snapshot<Q>);

struct Job<Q: Question> {
    wanted: Option<Key<Q>>,
    running: Option<Running<Q::Answer>>,
    latest: Option<Arc<Q::Answer>>,
    /// What `latest` wholly answers.
    answered: Option<Key<Q>>,
    is_partial: bool,
    /// Since work was first asked for after an answer last came in.
    waiting: Option<Stopwatch>,
}

impl<Q: Question> Default for Job<Q> {
    fn default() -> Self {
        Self { wanted: None, running: None, latest: None, answered: None, is_partial: false, waiting: None }
    }
}

impl<Q: Question> Job<Q> {
    fn is_stale(&self) -> bool {
        self.answered.is_none() || self.answered != self.wanted
    }

    fn want(&mut self, key: Key<Q>, start: impl FnOnce(Snapshot<Q>) -> Running<Q::Answer>) {
        if self.wanted.as_ref() == Some(&key) {
            return;
        }
        let question = key.1.clone();
        (self.wanted, self.running, self.is_partial) = (Some(key), None, false);
        self.waiting = self.is_stale().then(|| self.waiting.unwrap_or_else(Stopwatch::start));
        self.running = self.is_stale().then(|| start(question));
    }

    fn answer(&self) -> Answer<Q::Answer> {
        const PATIENCE: Duration = Duration::from_millis(600);
        let is_late = self.running.is_none() || self.waiting.is_some_and(|waiting| waiting.elapsed() > PATIENCE);
        Answer {
            latest: self.latest.clone(),
            is_stale: self.is_stale(),
            is_partial: self.is_partial,
            has_fallen_behind: self.is_stale() && is_late,
            progress: self.progress(),
        }
    }
}

/// What all jobs can do, whatever they work out.
trait AnyJob: Any {
    fn poll(&mut self);
    fn progress(&self) -> Option<f32>;
    fn cancel(&mut self);
    fn was_cancelled(&self) -> bool;
    fn resume(&mut self);
}

impl<Q: Question> AnyJob for Job<Q> {
    fn poll(&mut self) {
        while let Some(arrival) = self.running.as_ref().and_then(Running::next_arrival) {
            match arrival {
                Arrival::Part(part) => {
                    (self.latest, self.answered, self.is_partial) = (Some(Arc::new(part)), None, true);
                    self.waiting = None;
                }
                Arrival::Whole(whole) => {
                    let (wanted, answered) = (self.wanted.clone(), self.wanted.clone());
                    *self = Self { wanted, answered, latest: Some(Arc::new(whole)), ..Self::default() };
                }
                Arrival::Lost => self.running = None,
            }
        }
    }

    fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(Running::progress)
    }

    fn cancel(&mut self) {
        self.running = None;
    }

    fn was_cancelled(&self) -> bool {
        self.wanted.is_some() && self.running.is_none() && self.is_stale()
    }

    fn resume(&mut self) {
        if self.was_cancelled() {
            self.wanted = None;
        }
    }
}

/// The parts of a tuning, other than its values, that results depend on.
fn measured(tuning: &Tuning) -> impl PartialEq + '_ {
    let Tuning {
        tick_rate,
        typical_hit,
        runs,
        seed,
        skip_checks,
        players,
        population,
        hero,
        enemies,
        fights,
        goals,
        values: _,
        name: _,
        about: _,
        reasons: _,
        reasons_written_for: _,
        number_reasons: _,
        variants: _,
        exports: _,
    } = tuning;
    (tick_rate, typical_hit, runs, seed, skip_checks, players, population, hero, goals, enemies, fights)
}
