//! Results that are worked out only while a panel shows them.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::Editor;
use super::results::Inputs;
use crate::host::{AnyJob, Job};
use crate::model::Tuning;
use crate::sim::{Cancelled, Mistake, Progress, Setup};

/// Something to work out in the background about the tuning on show. Each type of question has one job.
pub trait Question: Clone + PartialEq + Send + 'static {
    type Answer: Send + Sync + 'static;

    fn answer(&self, asked: &Asked, progress: &Progress) -> Result<Self::Answer, Cancelled>;
}

/// What every question is asked about. Anything else that its answer depends on belongs in the question.
pub struct Asked {
    pub tuning: Arc<Tuning>,
    pub mistake: Option<Mistake>,
}

impl Asked {
    pub fn setup(&self) -> Setup {
        Setup::new(&self.tuning, self.mistake)
    }
}

pub struct Answer<T> {
    /// The last answer, which is for earlier inputs while it is stale.
    pub latest: Option<Arc<T>>,
    pub is_stale: bool,
}

type QuestionJob<Q> = Job<(Inputs, Q), Arc<<Q as Question>::Answer>>;

pub(super) trait Slot: AnyJob + Any {}

impl<T: AnyJob + Any> Slot for T {}

pub(super) type Questions = RefCell<HashMap<TypeId, Box<dyn Slot>>>;

impl Editor {
    /// Starts the work if the inputs have changed. Panels call it on every frame on which they need the answer.
    pub fn answer<Q: Question>(&self, question: Q) -> Answer<Q::Answer> {
        self.answer_for(self.results.inputs(), question)
    }

    /// As [`Self::answer`], for work that moves `params` itself and so need not start again when they change.
    pub fn answer_sweeping<Q: Question>(&self, params: &[crate::model::Param], question: Q) -> Answer<Q::Answer> {
        self.answer_for(self.results.inputs().sweeping(&self.shown, params), question)
    }

    fn answer_for<Q: Question>(&self, inputs: Inputs, question: Q) -> Answer<Q::Answer> {
        let mut questions = self.results.questions.borrow_mut();
        let slot = questions.entry(TypeId::of::<Q>()).or_insert_with(|| Box::new(QuestionJob::<Q>::default()));
        let job: &mut QuestionJob<Q> = (&mut **slot as &mut dyn Any).downcast_mut().expect("slots are keyed by type");
        job.want((inputs, question.clone()), &self.results.quick, || {
            let asked = Asked { tuning: self.shown.clone(), mistake: self.focus.mistake };
            move |progress: &Progress| question.answer(&asked, progress).map(Arc::new)
        });
        Answer { latest: job.latest().cloned(), is_stale: job.is_stale() }
    }
}
